"""Fights between people, mooks and vehicles (pp.22-28, 36-38, 91-92).

A `Scene` holds those present and whatever waits on a reaction. Each kind of action is a function that checks it,
changing nothing, and returns the function that plays it. `turns.FightRules` adds turns and rounds; single attacks,
powers and hazards use a scene alone.
"""
