"""The party, in a fight or outside one: its tests, and its care afterwards."""
