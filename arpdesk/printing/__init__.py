"""Sheets on paper, through the typst templates in resources/print."""
