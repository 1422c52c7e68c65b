"""Shadowrun 4 in the Fight tab."""
