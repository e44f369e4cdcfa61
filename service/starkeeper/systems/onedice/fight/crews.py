"""The ships whose crews are in a fight, and what each death costs them (p.35)."""

from collections.abc import Sequence

from starkeeper.core.errors import invalid, within
from starkeeper.core.names import best_named, suggestion
from starkeeper.core.wording import quoted
from starkeeper.engine.ids import by_path, record_id, require_distinct
from starkeeper.gen.onedice.v1.character_pb import Condition
from starkeeper.gen.onedice.v1.combatant_pb import Combatant
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.systems.onedice.fight.fighters import Fighter
from starkeeper.systems.onedice.fight.scene import Scene
from starkeeper.systems.onedice.rules.campaign.aboard import is_same, treat_as_one
from starkeeper.systems.onedice.rules.ships import small_crews
from starkeeper.systems.onedice.rules.ships.figures import crew_penalty, crew_strong, headcount, ready_ship
from starkeeper.systems.onedice.rules.ships.vessels import Vessel


def ready_ships(ships: Sequence[Ship], options: Options | None) -> None:
    require_distinct(by_path("ships", ships))
    for place, ship in enumerate(ships):
        ready_ship(ship, options, f"ships[{place}]")


def _ship_of(state: Combatant, ships: Sequence[Ship]) -> Ship:
    wanted = state.crew_of
    by_id = [ship for ship in ships if wanted in (record_id(ship), ship.external_id)]
    fitting = by_id or best_named(wanted, ships, lambda ship: ship.name)
    if len(fitting) > 1:
        message = f"Several ships answer to {quoted(wanted)}. Give each its own name or externalId."
        raise invalid("UNKNOWN_NAME", message, "crewOf")
    if not fitting:
        hint = suggestion(wanted, (ship.name for ship in ships))
        raise invalid("UNKNOWN_NAME", f"There is no {quoted(wanted)} among the fight's `ships`.{hint}", "crewOf")
    return fitting[0]


def sign_on(state: Combatant, ships: Sequence[Ship]) -> None:
    """Check a newcomer's `crewOf`. A stored ship is then named by its record's id, so that it can be renamed later."""
    if not state.crew_of:
        return
    ship = _ship_of(state, ships)
    if state.vehicle is not None:
        raise invalid("INVALID_FIELD", "A vehicle is not one of a crew. Give `crewOf` to those aboard it.", "crewOf")
    if ship.crew is None:
        raise invalid("INVALID_FIELD", f"{ship.name} has no crew.", "crewOf")
    state.crew_of = record_id(ship) or state.crew_of
    if state.character and state.character.condition == Condition.DEAD:
        state.clear_field("crew_of")


def check_crews(combatants: Sequence[Combatant], ships: Sequence[Ship]) -> None:
    for place, state in enumerate(combatants):
        if state.crew_of:
            with within(f"combatants[{place}]"):
                _ship_of(state, ships)


def count_dead(scene: Scene, victim: Fighter, heads: int) -> None:
    """Take the dead off their ship's crew for good. They are not added to its casualties, who can be healed."""
    if not (scene.ships and victim.state.crew_of):
        return
    ship = _ship_of(victim.state, scene.ships)
    if victim.character:
        victim.state.clear_field("crew_of")  # One who is revived and dies again is not lost twice.
    crew = ship.crew
    if crew is None:
        return
    was_short_handed = bool(crew_penalty(ship))
    officers = small_crews.counted_officers(ship) if crew.officers else []
    if victim.character and any(is_same(victim.character, one) for one in officers):
        lost = 1
        treat_as_one(victim.character, ship)
        small_crews.recount(ship)
    elif lost := min(heads, small_crews.hands(crew)):
        crew.health -= lost
    else:
        return
    left = f"{headcount(crew)}, with Strong {crew_strong(ship)}"
    line = f"{ship.name} loses {lost:,} crew for good: {left}."
    if crew.health and crew_penalty(ship) and not was_short_handed:
        line += " At half crew or less, its rolls are at -2."
    scene.roll.cite("crew-killed")
    scene.say(line, Vessel(ship), victim)
