"""Battles between ships (pp.28-36). `turns` drives them, and `actions` lists what a ship may do."""
