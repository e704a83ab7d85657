"""The screen on which a fight ends."""
