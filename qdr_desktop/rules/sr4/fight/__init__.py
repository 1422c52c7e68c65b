"""Shadowrun 4 fights: initiative, attacks, damage, grenades and magic, with their exact odds."""
