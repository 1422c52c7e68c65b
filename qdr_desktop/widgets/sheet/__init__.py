"""The 2D6 Sheet tab."""
