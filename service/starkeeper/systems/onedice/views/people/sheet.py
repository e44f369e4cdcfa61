"""A character, mooks or a vehicle as a piece and as a sheet. A viewer's copy lacks whatever is concealed."""

from collections.abc import Iterator

from starkeeper.engine.views.pieces import bar, piece_of
from starkeeper.gen.onedice.v1.character_pb import Character, Condition
from starkeeper.gen.onedice.v1.combatant_pb import Combatant
from starkeeper.gen.onedice.v1.mooks_pb import Mooks
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.vehicle_pb import Vehicle
from starkeeper.gen.v1.board_pb import Section
from starkeeper.gen.v1.view_pb import Bar, Piece
from starkeeper.systems.onedice.rules.characters import ready
from starkeeper.systems.onedice.rules.mooks import ready_mooks
from starkeeper.systems.onedice.rules.vehicles import ready_vehicle
from starkeeper.systems.onedice.views.people import conditions
from starkeeper.systems.onedice.views.people.sections import character_facts, mook_facts, vehicle_facts

Thing = Character | Mooks | Vehicle


def complete(thing: Thing, options: Options | None) -> None:
    if isinstance(thing, Character):
        ready(thing, "", options)
    elif isinstance(thing, Mooks):
        ready_mooks(thing)
    else:
        ready_vehicle(thing, options)


def piece(thing: Thing, combatant: Combatant | None = None) -> Piece:
    """Return the piece's name, bars and lasting conditions. A fight's board adds its place and its other conditions."""
    shown = piece_of(thing, combatant)
    if isinstance(thing, Character):
        _draw_character(shown, thing)
    elif isinstance(thing, Mooks):
        _draw_mooks(shown, thing, combatant.mooks_lost if combatant else 0)
    else:
        _draw_vehicle(shown, thing)
    if combatant is not None and combatant.down:
        shown.down = True
    return shown


def facts(thing: Thing, options: Options | None) -> Iterator[Section]:
    if isinstance(thing, Character):
        return character_facts(thing, options)
    return mook_facts(thing) if isinstance(thing, Mooks) else vehicle_facts(thing)


def _draw_character(shown: Piece, character: Character) -> None:
    level = f"Level {character.level}" if character.level and not character.npc else ""
    shown.subtitle = " ".join(filter(None, (level, character.species, character.job)))
    shown.bars = _health(character)
    if character.has_field("stunt_points") and character.max_stunt_points:
        shown.bars.append(bar("stunt-points", "Stunt Points", character.stunt_points, character.max_stunt_points))
    shown.conditions = list(conditions.of_character(character))
    shown.down = character.condition not in (Condition.UNSPECIFIED, Condition.ACTIVE) or _has_no_health(character)


def _draw_mooks(shown: Piece, mooks: Mooks, lost: int) -> None:
    if mooks.has_field("count"):
        shown.subtitle = "Mook" if mooks.count + lost == 1 else "Mooks"
        shown.bars = [bar("mooks", "Still standing", mooks.count, max(mooks.count + lost, 1))]
        shown.down = not mooks.count
        shown.conditions = [conditions.taken_out()] if shown.down else []


def _draw_vehicle(shown: Piece, vehicle: Vehicle) -> None:
    shown.subtitle = "Vehicle"
    shown.bars = _health(vehicle)
    shown.down = _has_no_health(vehicle)
    shown.conditions = [conditions.wrecked()] if shown.down else []


def _health(thing: Character | Vehicle) -> list[Bar]:
    is_known = thing.has_field("health") and thing.has_field("max_health")
    return [bar("health", "Health", thing.health, thing.max_health)] if is_known else []


def _has_no_health(thing: Character | Vehicle) -> bool:
    return thing.has_field("health") and not thing.health
