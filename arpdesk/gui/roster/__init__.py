"""The roster: the table of all characters, and what is done to a selection."""
