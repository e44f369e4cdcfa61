"""Fills in what a battle's state leaves out, and refuses one that contradicts itself (Battlespaces)."""

from starkeeper.core.errors import Problems
from starkeeper.core.messages import enum_words
from starkeeper.core.wording import quoted
from starkeeper.engine.ids import by_path, participant_id, require_distinct
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.spacerock.v1.battle_pb import Battle, Combatant, Facing, Hazard, HazardKind, ShipStatus
from starkeeper.secrecy.subjects import NOBODY, subject_of
from starkeeper.systems.spacerock.rules.figures import ready
from starkeeper.systems.spacerock.rules.ids import check_ids, give_ids

_GIANT = 5
MOST_SHIPS = MOST_HAZARDS = _MOST_SIDES = 30


def ready_battle(state: Battle, roll: Narrator, *, enlisted: bool = False) -> Battle:
    """Fill in what the caller left out, and refuse a battle that contradicts itself.

    Pass `enlisted` if every ship has just been through `enlist`, so that their figures are not worked out twice.
    """
    problems = Problems()
    if len(state.combatants) > MOST_SHIPS or len(state.hazards) > MOST_HAZARDS or len(state.sides) > _MOST_SIDES:
        problems.add("", f"A battle holds {MOST_SHIPS} ships and {MOST_HAZARDS} hazards at most.")
    if state.sides and not state.side:  # A player's view names no side while a hidden one has the turn.
        state.side = state.sides[0]
    if state.side not in state.sides or len(set(state.sides)) != len(state.sides):
        problems.add("side", "The battle must list each side once in sides, and side must be one of them.")
    taken = check_ids(state.combatants, "combatants", problems) | {hazard.id for hazard in state.hazards}
    for combatant in state.combatants:
        combatant.id = combatant.id or participant_id(combatant.ship, taken, "ship", roll)
    ready_hazards(state.hazards, problems, [combatant.id for combatant in state.combatants])
    for number, combatant in enumerate(state.combatants):
        path = f"combatants[{number}]"
        assert combatant.ship is not None
        ship = combatant.ship if enlisted else ready(combatant.ship, state.options, f"{path}.ship")
        if combatant.side not in state.sides:
            problems.add(f"{path}.side", f"The side {quoted(combatant.side)} is not among the battle's sides.")
        combatant.band = combatant.band or 0
        combatant.facing = combatant.facing or Facing.RIGHT
        combatant.status = combatant.status or ShipStatus.ACTIVE
        settle_status(combatant)
        modules = {module.id for module in ship.modules}
        crew = {member.id for member in ship.crew}
        combatant.spent_modules = sorted(modules.intersection(combatant.spent_modules))
        combatant.lost_turns = {
            member: turns for member, turns in sorted(combatant.lost_turns.items()) if member in crew
        }
    bands = [combatant.band for combatant in state.combatants if combatant.status == ShipStatus.ACTIVE]
    for number, hazard in enumerate(state.hazards):
        if hazard.kind == HazardKind.PLANET and bands and min(bands) <= hazard.band <= max(bands):
            message = f"The planet in band {hazard.band} must be at one end, with every ship to one side of it."
            problems.add(f"hazards[{number}].band", message)
    with problems.catching():
        require_distinct(by_path("combatants", (combatant.ship for combatant in state.combatants), "ship"))
    problems.refuse("INVALID_STATE")
    in_view = (combatant for combatant in state.combatants if NOBODY.sees(subject_of(combatant.ship)))
    bands = [combatant.band for combatant in in_view if combatant.status == ShipStatus.ACTIVE]
    bands += [band for hazard in state.hazards for band in (hazard.band, hazard.last_band)]
    bands += [state.first_band, state.last_band]
    state.first_band = min(bands)
    state.last_band = max(bands)
    return state


def ready_hazards(hazards: list[Hazard], problems: Problems, taken: list[str]) -> None:
    check_ids(hazards, "hazards", problems, taken)
    give_ids(hazards, lambda hazard: hazard.name or enum_words(hazard.kind), taken)
    for number, hazard in enumerate(hazards):
        path = f"hazards[{number}].lastBand"
        if not hazard.has_field("last_band"):
            hazard.last_band = hazard.band
        if hazard.last_band < hazard.band:
            problems.add(path, f"A hazard's lastBand, {hazard.last_band}, cannot be left of its band, {hazard.band}.")
        elif hazard.last_band > hazard.band and hazard.kind in (HazardKind.PLANET, HazardKind.BLACK_HOLE):
            problems.add(path, "A planet or a black hole fills one band. Leave out lastBand.")
        if hazard.kind == HazardKind.ASTEROID_FIELD:
            hazard.level = hazard.level or 1
        elif hazard.kind == HazardKind.STRUCTURE:
            hazard.size_class = hazard.size_class or _GIANT


def settle_status(combatant: Combatant) -> None:
    """Mark a ship as destroyed if it has no HUL, or as disabled if it has neither ENG nor SYS."""
    assert combatant.ship is not None
    if not combatant.ship.hull:
        combatant.status = ShipStatus.DESTROYED
    elif combatant.status == ShipStatus.ACTIVE and not (combatant.ship.engines or combatant.ship.systems):
        combatant.status = ShipStatus.DISABLED
