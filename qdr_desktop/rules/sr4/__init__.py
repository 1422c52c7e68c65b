"""Shadowrun 4 dice pools."""
