"""Empires: the tables of a space-empire wargame, from its player aid chart."""
