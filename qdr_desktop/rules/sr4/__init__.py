"""Shadowrun 4."""
