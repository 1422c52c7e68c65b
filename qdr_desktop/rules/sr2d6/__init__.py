"""Shadowrun 2D6, a house rule for SR3 by Graht."""
