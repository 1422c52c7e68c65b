"""The log of rolls."""
