"""A card for each role aboard a ship. Anyone may take any of them, so each card has everyone's dice (Crew Rules)."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from starkeeper.engine.prints import StationCard, completed
from starkeeper.gen.serenity.v1.character_pb import Attribute, Character
from starkeeper.gen.serenity.v1.options_pb import Options
from starkeeper.gen.serenity.v1.ship_pb import Ship
from starkeeper.systems.serenity.prints.wording import dice
from starkeeper.systems.serenity.rules.characters import ATTRIBUTES, die_of
from starkeeper.systems.serenity.rules.crew import FLYING, REPAIRING, TECHNICAL_ENGINEERING
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.pools import attribute_part, second_part
from starkeeper.systems.serenity.rules.steps import EXTRAORDINARY, HARD, NAMES
from starkeeper_pdf import blocks as b
from starkeeper_pdf.cards import Card
from starkeeper_pdf.cutouts import cut_short

_MOST_LISTED = 6
_NAME_WIDTH = 88.0
"""The width of the first column, in points. A longer name is cut short."""
_NAME_SIZE = 8.0
_SHIP_NAME_WIDTH = 150.0
_SUPPORT = f"{HARD} gives them +1 skill step, and {HARD + EXTRAORDINARY} gives +2. A botch is -1."
_SUPPORTERS = "Each who supports you may add 1 or 2 steps to your skill die."
_COLUMNS = [b.Column("Who", weight=3.4), b.Column("Rolls", "right", bold=True, weight=2.1)]


class _Role(NamedTuple):
    title: str
    attribute: Attribute
    """Unspecified if a die chooses it."""
    second: str | Attribute
    duty: str
    uses_ship: bool = False
    """The attribute is the ship's."""


_ROLES = [
    _Role("Pilot", Attribute.AGILITY, FLYING.skill, f"Make the ship's manoeuvres. {_SUPPORTERS}", True),
    _Role(
        "Co-pilot", Attribute.AGILITY, FLYING.skill, f"Support the pilot, or lead if you are better. {_SUPPORT}", True
    ),
    _Role("Navigator", Attribute.ALERTNESS, FLYING.skill, f"Support the pilot. {_SUPPORT}", True),
    _Role("Sensors", Attribute.ALERTNESS, TECHNICAL_ENGINEERING, f"Support the pilot. {_SUPPORT}", True),
    _Role("Captain", Attribute.WILLPOWER, "Influence", f"Support the pilot or the engineer. {_SUPPORT}"),
    _Role("Engineer", Attribute.INTELLIGENCE, REPAIRING.skill, f"Repair the ship, against its stun. {_SUPPORTERS}"),
    _Role(
        "Mechanic",
        Attribute.INTELLIGENCE,
        REPAIRING.skill,
        f"Support the engineer, or lead if you are better. {_SUPPORT}",
    ),
    _Role("Helping hands", Attribute.UNSPECIFIED, "Discipline", f"Support the engineer. {_SUPPORT}"),
    _Role("Damage control", Attribute.AGILITY, Attribute.ALERTNESS, f"Support the engineer. {_SUPPORT}"),
]


def _recipe(role: _Role, ship: Ship) -> str:
    second = role.second if isinstance(role.second, str) else ATTRIBUTES[role.second]
    if not role.attribute:
        faces = ", ".join(f"{face}\xa0{name[:3]}" for face, name in enumerate(ATTRIBUTES.values(), 1))
        return f"{second} + an attribute by d6: {faces}"
    name = ATTRIBUTES[role.attribute]
    return f"The ship's {name} ({die_of(ship, role.attribute)}) + {second}" if role.uses_ship else f"{name} + {second}"


def _own_roll(role: _Role, ship: Ship, character: Character, house: House) -> tuple[int, str]:
    """Return the steps that the character brings to a role, and their dice for it."""
    part = second_part(character, role.second)
    if role.attribute and not role.uses_ship:
        steps = part.step + attribute_part(character, role.attribute).step
        return steps, dice(character, role.attribute, role.second, house)
    first = die_of(ship, role.attribute) if role.attribute else "attr."
    return part.step, f"{first} + {NAMES[part.step]}" if part.step else first


def _card(role: _Role, ship: Ship, crew: Sequence[Character], house: House) -> Card:
    rolls = [(character.name, *_own_roll(role, ship, character, house)) for character in crew]
    best = sorted(rolls, key=lambda roll: -roll[1])[:_MOST_LISTED]
    rows = [[cut_short(name, _NAME_WIDTH, _NAME_SIZE, "regular"), rolled] for name, _, rolled in best]
    blocks: list[b.Block] = [
        b.Paragraph(_recipe(role, ship), "bold"),
        b.Paragraph(role.duty),
        b.Table(_COLUMNS, rows, fill=True),
    ]
    return Card(role.title, blocks, cut_short(ship.name, _SHIP_NAME_WIDTH, _NAME_SIZE, "regular"))


def station_cards(ship: Ship, company: Sequence[Any], options: Options | None) -> list[StationCard]:
    known = (completed(one, options) for one in company if isinstance(one, Character) and not one.npc)
    crew = [character for character in known if character is not None]
    return [StationCard(None, _card(role, ship, crew, House(options))) for role in _ROLES]
