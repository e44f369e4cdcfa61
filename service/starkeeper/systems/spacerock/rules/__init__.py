"""Ships, attacks and damage, and what is done between battles."""
