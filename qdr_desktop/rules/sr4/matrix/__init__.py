"""The Matrix: a user's persona, the common tasks, and hacking a node."""
