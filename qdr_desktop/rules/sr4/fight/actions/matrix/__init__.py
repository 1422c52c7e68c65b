"""The actions of the Matrix."""
