"""Safe reading and writing, backups and versioned formats. Knows nothing of what is stored."""
