"""The entries that an Arpijia pack can hold, and how they read in words."""
