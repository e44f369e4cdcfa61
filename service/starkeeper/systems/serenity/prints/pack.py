"""What Serenity adds to a printed pack."""

from collections.abc import Iterator, Sequence
from typing import Any

from starkeeper.core.collation import sorted_items
from starkeeper.core.messages import enum_words
from starkeeper.engine.about import about
from starkeeper.engine.prints import GamePack, Glance, Person
from starkeeper.gen.serenity.v1.character_pb import Character
from starkeeper.gen.serenity.v1.fight_service_pb import StartFightRequest
from starkeeper.gen.serenity.v1.options_pb import Options
from starkeeper.gen.serenity.v1.ship_pb import Ship
from starkeeper.systems.serenity.fight.setup import STARTING_DISTANCE
from starkeeper.systems.serenity.prints.reference import reference
from starkeeper.systems.serenity.prints.sheets import armour_words, character_sheet, ship_card, usual_rolls, weapon_row
from starkeeper.systems.serenity.prints.wording import trait_die
from starkeeper.systems.serenity.rules.characters import ATTRIBUTES, die_of
from starkeeper.systems.serenity.rules.house import House
from starkeeper_pdf import blocks as b
from starkeeper_pdf.cards import Card, Deck
from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.report import Report, report_pages
from starkeeper_pdf.shapes import Drawing

_GAME = about("serenity")
_WEAPON_COLUMNS = [b.Column("Weapon", bold=True), *map(b.Column, ("Skill", "Damage", "Range", "Shots"))]


def _people(party: Sequence[Any]) -> list[Person]:
    return [Person(one.name or "Crew member", one) for one in party if isinstance(one, Character)]


def _sheet(person: Person, options: Options | None, page: PageSetup) -> list[Drawing]:
    return report_pages(Report(_GAME.name, [character_sheet(person.value, House(options))], _GAME.notice), page)


def _ships(party: Sequence[Any], _: Options | None) -> Deck:
    return Deck("Ships", [ship_card(one) for one in party if isinstance(one, Ship)], "large", _GAME.notice)


def _attributes(owner: Character | Ship) -> dict[str, str]:
    return {name: die_of(owner, which) for which, name in ATTRIBUTES.items()}


def _details(character: Character) -> dict[str, str]:
    rolls = usual_rolls(character)
    return {
        "Rolls": ", ".join(f"{name} {rolls[name]}" for name in ("Initiative", "Endurance", "Dodge")),
        "Skills": ", ".join(f"{skill}\xa0{die}" for skill, die in sorted_items(character.skills)),
        "Traits": ", ".join(f"{one.name}\xa0{trait_die(one)}" for one in character.traits),
        "Armour": "; ".join(map(armour_words, character.armour)),
    }


def _character_glance(character: Character, _: Options | None) -> Glance:
    points = {"Life Points": str(character.life_points), "Plot points": str(character.plot_points)}
    weapons = ", ".join(weapon.name for weapon in character.weapons)
    return Glance({**_attributes(character), **points}, {**_details(character), "Weapons": weapons})


def _ship_glance(ship: Ship, _: Options | None) -> Glance:
    figures = {"Life Points": str(ship.life_points), "Speed Class": str(ship.speed or "–")}
    return Glance({**_attributes(ship), **figures}, {"Crew": ", ".join(ship.crew)})


def _opponent_card(character: Character, _: Options | None) -> Card:
    blocks: list[b.Block] = [
        b.Figures([b.Figure(name[:3], die) for name, die in _attributes(character).items()]),
        b.Track("Stun and wounds", character.life_points, character.stun + character.wounds or None, counts_up=True),
    ]
    if character.weapons:
        blocks.append(b.Table(_WEAPON_COLUMNS, [weapon_row(character, weapon) for weapon in character.weapons]))
    details = {**_details(character), "Notes": character.notes}
    blocks += [b.Paragraph(text, lead=f"{lead}:") for lead, text in details.items() if text]
    level = enum_words(character.level) if character.level else ""
    return Card(character.name, blocks, level, "Minion" if character.minion else "")


def _opening(start: StartFightRequest, _: object) -> Iterator[tuple[str, str]]:
    if not any(one.position for one in start.combatants):
        yield "Distance", f"{start.distance if start.has_field('distance') else STARTING_DISTANCE:,} ft"


PACK = GamePack(
    people=_people,
    sheet=_sheet,
    glances={Character: _character_glance, Ship: _ship_glance},
    ships=_ships,
    stat_cards={Character: _opponent_card, Ship: lambda ship, _: ship_card(ship)},
    opening=_opening,
    rules=reference,
)
