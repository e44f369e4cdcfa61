"""Battles between ships (pp.28-36). `procedure` drives them, and `moves` lists what a ship may do."""
