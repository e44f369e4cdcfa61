"""Challenges. `turns` drives them, and `games` holds the seventeen."""
