"""Battles on a line of bands."""
