"""The RPCs that belong to no game."""
