"""A character, their gear and their condition."""
