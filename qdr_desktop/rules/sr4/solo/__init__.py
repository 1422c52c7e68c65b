"""One player's side of a fight that the game master keeps: their attacks, and those on them."""
