"""The Fight tab: the roster and the order, around the page of a game."""
