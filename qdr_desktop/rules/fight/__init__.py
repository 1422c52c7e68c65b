"""Who is in a fight and whose action it is, whatever the game."""
