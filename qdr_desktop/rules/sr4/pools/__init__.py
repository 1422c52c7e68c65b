"""A test of one pool of dice: its set-up, roll, odds and words."""
