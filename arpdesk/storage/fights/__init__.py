"""A campaign's encounters on disk, and what passes between them and the sheets."""
