"""The Fight tab: one roster and one order, and the rules of a game."""
