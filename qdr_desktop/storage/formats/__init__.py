"""Readers and writers of outside files. None of them touches the library."""
