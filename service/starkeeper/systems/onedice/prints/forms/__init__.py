"""Reads filled-in character sheets."""
