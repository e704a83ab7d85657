"""Entries and the levels of classes as tables, to edit, import and export."""
