"""The spirits, drones and vehicles that a character has, and their figures."""
