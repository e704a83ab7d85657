"""Making NPCs, and looking after many characters at once."""
