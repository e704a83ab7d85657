"""The Content page: the compendium, the editor of entries, and the packs."""
