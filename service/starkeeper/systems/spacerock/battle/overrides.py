"""The Gamekeeper's changes to a battle in play."""

from starkeeper.core.errors import invalid, within
from starkeeper.core.messages import enum_words
from starkeeper.core.wording import listing, quoted
from starkeeper.gen.spacerock.v1.battle_service_pb import Override
from starkeeper.gen.spacerock.v1.event_pb import EventKind
from starkeeper.gen.spacerock.v1.ship_pb import Score
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.spacerock.battle.arrivals import enlist
from starkeeper.systems.spacerock.battle.battlespace import Battlespace, hazard_name
from starkeeper.systems.spacerock.battle.consistency import ready_battle
from starkeeper.systems.spacerock.battle.jamming import allow_for_new_sides
from starkeeper.systems.spacerock.rules import ships
from starkeeper.systems.spacerock.rules.building import roll_shields
from starkeeper.systems.spacerock.rules.ids import find_parts
from starkeeper.systems.spacerock.rules.scene import Scene, Warship

_IN_PLAIN_VIEW = ("band", "surprised", "facing", "status")


def override(scene: Scene, space: Battlespace, warship: Warship, change: Override) -> None:
    state = space.state
    status = change.status or warship.state.status
    changes = _change_ship(warship, change)
    for number, hazard_id in enumerate(change.remove_hazards):
        hazard = next((hazard for hazard in state.hazards if hazard.id == hazard_id), None)
        if hazard is None:
            message = f"No hazard has the id {quoted(hazard_id)}. Use the id of one in this battle."
            raise invalid("UNKNOWN_ID", message, f"override.removeHazards[{number}]")
        state.hazards.remove(hazard)
        _announce(scene, f"The Gamekeeper removes {hazard_name(hazard)}.")
    state.hazards += change.add_hazards
    space.best_courses = {}
    sides_before = len(state.sides)
    for number, combatant in enumerate(change.join):
        with within(f"override.join[{number}]"):
            enlist(state, combatant)
    with within("override"):
        ready_battle(state, scene.roll)
    allow_for_new_sides(state, sides_before)
    if changes or not change.join:  # A ship that joins has its own line, which is as hidden as the ship.
        _tell_of_changes(scene, warship, changes)
    if change.module:
        roll_shields(scene, warship)
    if warship.state.status != status:
        scene.roll.tell(warship.sentence(f"is {enum_words(warship.state.status).lower()}"))
    for hazard in change.add_hazards:
        _announce(scene, f"The Gamekeeper puts {hazard_name(hazard)} in band {hazard.band}.")
    for combatant in change.join:
        joiner = space.warships[combatant.id] = Warship(combatant)
        scene.tell(EventKind.OVERRIDE, joiner.sentence(f"arrives in band {combatant.band}"), joiner)
        roll_shields(scene, joiner)


def _announce(scene: Scene, line: str) -> None:
    scene.roll.tell(lambda _: line)


def _tell_of_changes(scene: Scene, warship: Warship, changes: list[tuple[str, str]]) -> None:
    def words(reader: Reader) -> str:
        shown = [change for field, change in changes if field in _IN_PLAIN_VIEW or reader.knows(warship)]
        return f"The Gamekeeper sets {reader.whose(warship)} {listing(shown)}." if shown else "The Gamekeeper steps in."

    with scene.roll.if_seen(warship):
        scene.tell(EventKind.OVERRIDE, words, warship)


def _change_ship(warship: Warship, change: Override) -> list[tuple[str, str]]:
    """Return each field that is changed, with the words for its change."""
    ship = warship.ship
    place = warship.state
    changes = []
    if bool(change.module) != bool(change.module_condition):
        raise invalid("INVALID_FIELD", "Give module and moduleCondition together.", "override.module")
    if change.module:
        module = find_parts(ship.modules, change.module, "module", "override.module")[0]
        with ships.refitting(ship):
            module.condition = change.module_condition
        changes.append(("module", f"{module.name} to {enum_words(module.condition).lower()}"))
    if change.has_field("systems"):
        ships.set_score(ship, Score.SYSTEMS, min(change.systems, 1))  # Frying or unfrying moves the other figures.
    for figure in ("hull", "engines", "systems", "shields", "energy", "band", "surprised"):
        if change.has_field(figure):
            setattr(place if figure in ("band", "surprised") else ship, figure, getattr(change, figure))
            changes.append((figure, f"{figure} to {str(getattr(change, figure)).lower()}"))
    for figure in ("facing", "status"):
        if value := getattr(change, figure):
            setattr(place, figure, value)
            changes.append((figure, f"{figure} to {enum_words(value).lower()}"))
    return changes
