"""Arcanis's Play tab."""
