"""OneDice Space's part of a pack."""

from collections.abc import Iterator, Sequence
from typing import Any

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import listing
from starkeeper.engine.about import about
from starkeeper.engine.prints import GameMaps, GamePack, Glance, Person, vehicle_cards
from starkeeper.gen.onedice.v1.battle_service_pb import StartBattleRequest
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.fight_service_pb import StartFightRequest
from starkeeper.gen.onedice.v1.mooks_pb import Mooks
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.sector_pb import StarCluster, StarSector
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.gen.onedice.v1.vehicle_pb import Vehicle
from starkeeper.secrecy.gaps import is_known_in_part
from starkeeper.systems.onedice.prints import places, ship_cards
from starkeeper.systems.onedice.prints.opponent_cards import mook_card, opponent_card
from starkeeper.systems.onedice.prints.reference import quick_reference
from starkeeper.systems.onedice.prints.sheets import gear_rows, sheet_for, skill_rows, weapon_rows
from starkeeper.systems.onedice.rules.characters import called, effective_move, effective_strong, unshielded_defence
from starkeeper.systems.onedice.rules.ships.figures import ready_ship
from starkeeper_pdf.cards import Card
from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.report import Report
from starkeeper_pdf.shapes import Drawing
from starkeeper_pdf.sheet import SheetWeapon, sheet_pages

_GAME = about("onedice")


def _people(party: Sequence[Any]) -> list[Person]:
    """Return the people who get a bundle: the characters, and any Adventurer who exists only as a ship's officer."""
    characters = [one for one in party if isinstance(one, Character)]
    names = {one.name for one in characters}
    aboard = (officer.character for ship in party if isinstance(ship, Ship) for officer in ship.officers)
    characters += [one for one in aboard if one and not (one.npc or one.record or one.name in names)]
    return [Person(one.name or "Unnamed adventurer", one) for one in characters]


def _sheet(person: Person, _: Options | None, page: PageSetup) -> list[Drawing]:
    return sheet_pages([sheet_for(person.value)], page)


def _drop_strangers(thing: Any) -> None:
    """Remove a ship's partly known officers, because their skills would show in its rolls."""
    if isinstance(thing, Ship):
        thing.officers = [one for one in thing.officers if one.character and not is_known_in_part(one.character)]


def _ships(party: Sequence[Any], _: Options | None) -> Report:
    return Report(_GAME.name, [ship_cards.sheet(one) for one in party if isinstance(one, Ship)], _GAME.notice)


def _character_glance(character: Character, _: Options | None) -> Glance:
    figures = {"Strong": effective_strong(character), "Clever": character.clever, "Quick": character.quick}
    figures |= {"Psi": character.psi} if character.psi else {}
    figures |= {"Health": character.max_health, "Defence": unshielded_defence(character)}
    figures |= {"Move": effective_move(character), "Stunt Points": character.stunt_points}
    weapons = (weapon for weapon in weapon_rows(character) if weapon.attack is not None)
    details = {
        "Rolls": ", ".join(f"{skill.name}\xa0{skill.bonus:+}" for skill in skill_rows(character)),
        "Attacks": ", ".join(map(_attack, weapons)),
        "Gear": ", ".join(item.name for item in gear_rows(character)),
    }
    return Glance({label: str(figure) for label, figure in figures.items()}, details, "stunt-points")


def _attack(weapon: SheetWeapon) -> str:
    damage = f" (damage\xa0{weapon.damage})" if weapon.damage else ""
    return f"{weapon.name}\xa0{weapon.attack:+}{damage}"


def _handling(craft: Ship | Vehicle) -> dict[str, str]:
    figures = {"Strong": craft.strong, "Quick": craft.quick, "Health": craft.max_health, "Defence": craft.defence}
    return {label: f"{figure:,}" for label, figure in {**figures, "Move": craft.move}.items()}


def _ship_glance(ship: Ship, _: Options | None) -> Glance:
    posts = []
    for officer in ship.officers:
        stations = listing(enum_words(station).lower() for station in officer.stations)
        posts += [called(officer.character) + (f" ({stations})" if stations else "")] if officer.character else []
    details = {"Weapons": ", ".join(weapon.name for weapon in ship.weapons), "Officers": ", ".join(posts)}
    return Glance({**_handling(ship), "Shields": f"{ship.shields:,}", "Jump": str(ship.jump)}, details)


def _vehicle_glance(vehicle: Vehicle, _: Options | None) -> Glance:
    return Glance(_handling(vehicle), {"Weapons": ", ".join(weapon.name for weapon in vehicle.weapons)})


def _ship_card(ship: Ship, options: Options | None) -> Card:
    return ship_cards.card(ready_ship(ship, options, ""), large=True)


def _opening(start: StartFightRequest | StartBattleRequest, _: object) -> Iterator[tuple[str, str]]:
    if isinstance(start, StartBattleRequest):
        yield "Range", enum_words(start.range).capitalize() if start.range else "Long"
        yield "Sensors", "Everyone has been detected" if start.detected else "Each ship rolls to detect its foes"
        return
    if not any(one.place or one.has_field("position") for one in start.combatants):
        yield "Distance", f"{start.distance:,} m" if start.distance else "Hand to hand"
    yield "Surprised", listing(start.surprised)
    if any(one.aboard for one in start.combatants):
        yield "Aboard", "Those in a vehicle add its Quick to their initiative, and not their own."


def _rules(options: Options | None, page: PageSetup) -> Report:
    return Report(_GAME.name, [quick_reference(options or Options(), is_folded=page.booklet)], _GAME.notice)


PACK = GamePack(
    people=_people,
    sheet=_sheet,
    glances={Character: _character_glance, Ship: _ship_glance, Vehicle: _vehicle_glance},
    ships=_ships,
    stat_cards={
        Character: lambda character, _: opponent_card(character),
        Mooks: lambda mooks, _: mook_card(mooks),
        Ship: _ship_card,
        Vehicle: lambda vehicle, options: vehicle_cards(vehicle, options)[0],
    },
    opening=_opening,
    drop_strangers=_drop_strangers,
    rules=_rules,
    maps=GameMaps((StarSector, StarCluster), places.places, places.atlas),
)
