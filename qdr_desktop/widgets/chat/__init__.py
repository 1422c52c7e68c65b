"""The chat in the window: its set-up, its switch, and its marks in the log."""
