"""Stat blocks, which are NPCs made of final numbers, and the lines in which a GM types them."""
