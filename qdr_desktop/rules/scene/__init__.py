"""A map of the table, and whom a blast on it catches. No game's rule belongs here."""
