"""Bringing a ship into a battle, at its start or later."""

from starkeeper.core.names import spelt_as
from starkeeper.gen.spacerock.v1.battle_pb import Battle, Combatant, Facing
from starkeeper.systems.spacerock.rules.crew import staff
from starkeeper.systems.spacerock.rules.figures import ready


def side_of(combatant: Combatant) -> str:
    return combatant.side or ("enemy" if combatant.ship and combatant.ship.npc else "crew")


def enlist(state: Battle, combatant: Combatant) -> None:
    """Bring a ship into the battle, with its crew at their stations."""
    assert combatant.ship is not None
    ship = ready(combatant.ship, state.options, "ship")
    staff(ship, 0 if ship.crew else min(max(1, ship.min_crew), ship.max_crew))
    combatant.side = spelt_as(side_of(combatant), state.sides)
    combatant.external_id = combatant.external_id or ship.external_id
    if combatant.side not in state.sides:
        state.sides.append(combatant.side)
    crew = combatant.side == state.sides[0]
    if not combatant.has_field("band"):
        inset = 1 if state.last_band - state.first_band > 2 else 0
        combatant.band = state.first_band + inset if crew else state.last_band - inset
    combatant.facing = combatant.facing or (Facing.RIGHT if crew else Facing.LEFT)
    state.combatants.append(combatant)
