"""Readers and writers of outside files. None of them touches the library."""

OWN_ENDING, QDR_ENDING = ".qdrpresets", ".qdr.json"
