"""Exact probability distributions. Knows no game, and never samples."""
