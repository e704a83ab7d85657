"""The Play tab, which lays a character out as cards on a table."""
