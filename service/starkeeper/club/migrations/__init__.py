"""Alembic's scripts, in `versions`, and what they need to read older formats."""
