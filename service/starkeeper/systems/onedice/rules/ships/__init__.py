"""Spaceships: their figures, their battles and their upkeep (pp.28-36, 95-105)."""
