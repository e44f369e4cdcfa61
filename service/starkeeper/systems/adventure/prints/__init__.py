"""The challenge aids and boards."""
