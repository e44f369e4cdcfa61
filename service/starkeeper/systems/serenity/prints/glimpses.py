"""Prints a partly concealed character or ship for a player: the revealed figures, and nothing derived from them."""

from starkeeper.core.collation import sorted_items
from starkeeper.core.messages import enum_words
from starkeeper.engine.art import beside_art
from starkeeper.gen.serenity.v1.character_pb import Character
from starkeeper.gen.serenity.v1.ship_pb import Ship
from starkeeper.secrecy.withheld import UNKNOWN, withheld_fields
from starkeeper.systems.serenity.prints.wording import trait_die
from starkeeper.systems.serenity.rules.characters import ATTRIBUTES, STORIED_PAST, die_of
from starkeeper_pdf import blocks as b
from starkeeper_pdf.cards import Card
from starkeeper_pdf.report import Section

_HARM = {"life_points": "Life Points", "wounds": "Wounds", "stun": "Stun"}
_MAY_BE_ZERO = {"wounds", "stun", "shock", "plot_points"}
_NO_BEARING = {"gamekeeper_notes", "notes", "portrait", "set_by_hand"}


def is_glimpse(owner: Character | Ship) -> bool:
    return bool(withheld_fields(owner) - _NO_BEARING)


def _blocks(owner: Character | Ship, numbers: dict[str, str], facts: dict[str, str]) -> list[b.Block]:
    withheld = withheld_fields(owner)

    def shown(field: str) -> str:
        number = getattr(owner, field)
        return str(number) if field not in withheld and (number or field in _MAY_BE_ZERO) else UNKNOWN

    figures: list[b.Block] = [
        b.Figures([b.Figure(name, die_of(owner, which) or UNKNOWN) for which, name in ATTRIBUTES.items()]),
        b.BoxGrid([b.Box(label, shown(field)) for field, label in numbers.items()], 3),
    ]
    return [
        beside_art(owner, figures, 0.4 if isinstance(owner, Ship) else 0.21),
        *(b.Paragraph(text, lead=f"{lead}:") for lead, text in {**facts, "Notes": owner.notes}.items() if text),
        b.Paragraph("The rest is not known.", "italic"),
        b.WriteIn(0, fill=True),
    ]


def character_glimpse(character: Character) -> Section:
    facts = {
        "Condition": enum_words(character.condition) if character.condition else "",
        "Skills": ", ".join(f"{skill} {die}" for skill, die in sorted_items(character.skills)),
        "Styles": ", ".join(f"{style.name} {style.die}" for style in character.styles),
        STORIED_PAST: character.storied_past,
        "Traits": ", ".join(f"{trait.name} {trait_die(trait)}" for trait in character.traits),
        "Weapons": ", ".join(weapon.name for weapon in character.weapons),
        "Armour": ", ".join(armour.name for armour in character.armour),
        "Gear": ", ".join(character.gear),
    }
    blocks = _blocks(character, {**_HARM, "shock": "Shock", "plot_points": "Plot points"}, facts)
    level = enum_words(character.level) if character.level else ""
    return Section(character.name or "A stranger", blocks, subtitle=level, one_page=True)


def ship_glimpse(ship: Ship) -> Card:
    numbers = {**_HARM, "speed": "Speed Class", "tank_tons": "Fuel, tons", "cargo_tons": "Cargo, tons"}
    return Card(
        ship.name or "Unknown ship", _blocks(ship, numbers, {"Crew": ", ".join(ship.crew)}), subtitle=ship.model
    )
