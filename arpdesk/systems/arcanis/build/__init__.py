"""What a character chooses and owns, and the sheet that follows from it."""
