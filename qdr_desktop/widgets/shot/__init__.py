"""The Ballistic Shot tab."""
