"""Maps the game's messages onto the print package's models."""
