"""The library and the log in one SQLite file, and the files that come from outside."""
