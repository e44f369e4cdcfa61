"""What every game system shares: dice, odds, names, data and errors. It knows no game."""
