"""Chummer's Shadowrun 4 characters, *.chum. `reader.read_save` is the way in."""
