"""What the editor, the compendium and the check of a pack know of entries."""
