"""Dice, odds, names, wording and errors. It knows no game."""
