"""Play in any game, for a fight and a lone sheet alike: commands, prompts, events and undo."""
