"""The SR4 Pool tab."""
