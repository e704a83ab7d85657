"""Safe reading and writing, backups and versioned formats, for any kind of document."""
