"""Who characters are and what they own: species, equipment, creation and experience."""
