"""The rules of play, for a fight and for a lone sheet alike."""
