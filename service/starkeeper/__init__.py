"""Starkeeper: a rules service for science-fiction tabletop games."""
