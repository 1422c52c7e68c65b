"""Dice with endings. A die wraps a die, and a pool of them is kept from, then summed or counted."""
