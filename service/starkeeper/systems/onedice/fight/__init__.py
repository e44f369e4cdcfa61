"""Fights between people, mooks and vehicles (pp.22-28, 36-38, 91-92).

A `Scene` holds the combatants, and any steps that are waiting for a reaction. Each kind of action has a `plan_`
function, which checks the action without changing anything and returns a function that plays it. `turns.FightRules`
adds turns and rounds. Single attacks, powers and hazards outside a fight use a scene without them.
"""
