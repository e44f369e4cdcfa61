"""Messages as they arrive and leave: JSON, size limits, validation and the schema."""
