"""Readers and writers of outside files. None of them touches the library."""

OWN_ENDING, QDR_ENDING = ".qdrpresets", ".qdr.json"
MAP_ENDINGS = (".dd2vtt", ".uvtt", ".df2vtt")
PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".webp")
