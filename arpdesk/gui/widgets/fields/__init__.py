"""Controls that are made from the shape of an entry."""
