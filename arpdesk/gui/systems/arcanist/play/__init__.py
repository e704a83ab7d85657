"""The Play tab, and its parts. These load the engine, so they are imported late."""
