"""The Campaign page, and the menu under the campaign's name."""
