"""Automatic play. `damage` rates an attack, `plans` a weapon, `targets` picks the best, and `actions` acts on it."""
