"""Parts that several games reuse, and that no game has to."""
