"""The Combat page, for any game."""
