"""Arpijia's Play tab, and its dialogs for rest and duels."""
