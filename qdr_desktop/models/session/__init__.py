"""What the whole window shares: the library, the log, undo and the chat."""
