"""A campaign's packs: reading, checking and editing them."""
