"""The `starkeeper` command."""
