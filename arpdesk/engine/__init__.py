"""Fights, for any game: who is in them, whose turn it is, and actions that ask."""
