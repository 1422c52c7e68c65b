"""The party's window."""
