"""Painted and composed widgets that any game can use."""
