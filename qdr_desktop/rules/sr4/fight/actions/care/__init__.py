"""Healing: by a medic, by a spell, and by rest."""
