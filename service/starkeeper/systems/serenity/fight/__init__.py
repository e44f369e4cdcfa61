"""Fights. `turns` drives them."""
