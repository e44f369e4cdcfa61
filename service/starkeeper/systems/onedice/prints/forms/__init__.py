"""Reading filled-in character sheets."""
