"""The SQLite file: opening, migrating, backing up and recovering it."""
