"""Prints sheets and cards as PDF, through the typst templates in resources/print."""
