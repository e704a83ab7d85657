"""Merging two copies of a character that were edited apart. `core/stamps.py` gives the idea."""
