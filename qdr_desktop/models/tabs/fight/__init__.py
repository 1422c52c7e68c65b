"""The Fight tab: it sends commands to the engine, stores what comes back, and can undo it."""
