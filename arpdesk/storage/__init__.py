"""Campaigns and characters on disk."""
