"""Reads what format 1 stored, for the migration to format 2 alone."""
