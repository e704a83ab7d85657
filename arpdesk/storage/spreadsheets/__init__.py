"""Characters to and from the rows of a spreadsheet."""
