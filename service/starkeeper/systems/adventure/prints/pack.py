"""The Adventure System's part of a pack."""

from collections.abc import Iterator, Sequence
from typing import Any

from protobuf import Enum, Message

from starkeeper.core.collation import sorted_items
from starkeeper.core.messages import enum_words
from starkeeper.engine.about import about
from starkeeper.engine.prints import GamePack, Glance, Person, vehicle_cards
from starkeeper.gen.adventure.v1.challenge_pb import Challenge
from starkeeper.gen.adventure.v1.character_pb import Character, Vehicle
from starkeeper.gen.adventure.v1.options_pb import Options
from starkeeper.systems.adventure.catalog import GUIDES, role_for, skills_for
from starkeeper.systems.adventure.challenge.setup import game_of
from starkeeper.systems.adventure.prints.aids import BOARD_FOR, aid, board
from starkeeper.systems.adventure.prints.reference import reference
from starkeeper.systems.adventure.prints.sheets import ATTRIBUTES, character_sheet, role_names
from starkeeper.systems.adventure.rules.characters import attribute_score, pool_for
from starkeeper_pdf import blocks as b
from starkeeper_pdf.cards import Card
from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.report import Report, report_pages
from starkeeper_pdf.shapes import Drawing
from starkeeper_pdf.theme import theme_for

_GAME = about("adventure")
_NOT_SETTINGS = ("id", "record", "external_id", "secrecy", "portrait", "set_by_hand")


def _people(party: Sequence[Any]) -> list[Person]:
    return [Person(one.name or "Adventurer", one) for one in party if isinstance(one, Character)]


def _sheet(person: Person, options: Options | None, page: PageSetup) -> list[Drawing]:
    return report_pages(Report(_GAME.name, [character_sheet(person.value, skills_for(options))], _GAME.notice), page)


def _character_glance(character: Character, options: Options | None) -> Glance:
    skills = skills_for(options)
    figures = {enum_words(one): str(attribute_score(character, one)) for one in ATTRIBUTES}
    trained = (name for name, rank in sorted_items(character.skills) if rank)
    details = {
        "Roles": role_names(character),
        "Red dice": ", ".join(f"{name}\xa0{pool_for(character, skills.find(name))[0]}" for name in trained),
        "In a fight": f"attack {character.attack}, defence {character.defence}, Movement {character.movement}",
    }
    return Glance(figures, details)


def _vehicle_glance(vehicle: Vehicle, _: Options | None) -> Glance:
    figures = {"Hull": vehicle.max_hull, "Armour": vehicle.armour, "Speed": vehicle.max_speed}
    figures |= {"Manoeuvrability": vehicle.manoeuvrability, "Weapon": vehicle.weapon, "Turret": vehicle.turret}
    return Glance({label: str(figure) for label, figure in figures.items()}, {})


def _opponent_card(character: Character, options: Options | None) -> Card:
    glance = _character_glance(character, options)
    hurt = character.hit_points if character.hit_points < character.max_hit_points else None
    blocks: list[b.Block] = [
        b.Figures([b.Figure(name[:3], score) for name, score in glance.figures.items()]),
        b.Track("Hit Points", character.max_hit_points, hurt),
        *(b.Paragraph(text, lead=f"{lead}:") for lead, text in glance.details.items() if text),
    ]
    return Card(character.name, blocks)


def _settings(setup: Message[Any]) -> Iterator[tuple[str, str]]:
    for field in setup:
        if field.name not in _NOT_SETTINGS and (words := _words(setup[field])):
            yield field.name.replace("_", " ").capitalize().replace("Ecm", "ECM"), words


def _words(value: Any) -> str:
    match value:
        case bool():
            return "Yes" if value else "No"
        case Enum():
            return enum_words(value)
        case list():
            between = "\n" if any(isinstance(one, Message) for one in value) else ", "
            return between.join(map(_words, value))
        case dict():
            return ", ".join(f"{key} {_words(value[key])}" for key in sorted(value))
        case Message():
            return "; ".join(f"{label}: {words}" for label, words in _settings(value))
    return str(value)


def _opening(_: object, challenge: Challenge) -> Iterator[tuple[str, str]]:
    """Yield the whole set-up with its defaults filled in, because a Gamekeeper who plays on paper cannot look it up."""
    key = game_of(challenge).key
    guide = GUIDES.find(key)
    role = role_for(guide)
    yield "Challenge", f"{guide.title}, for the {role.name}: {' and '.join(role.skills)}"
    yield "Vehicle", challenge.vehicle.name if challenge.vehicle else ""
    yield from _settings(getattr(challenge, key).setup)


def _aids(challenge: Challenge, page: PageSetup) -> Report:
    guide = GUIDES.find(game_of(challenge).key)
    theme = theme_for(page)
    boards = [board(BOARD_FOR[guide.name], theme)] if guide.name in BOARD_FOR else []
    return Report("Challenge aid", [aid(guide, theme), *boards], _GAME.notice)


PACK = GamePack(
    people=_people,
    sheet=_sheet,
    glances={Character: _character_glance, Vehicle: _vehicle_glance},
    stat_cards={Character: _opponent_card, Vehicle: lambda vehicle, options: vehicle_cards(vehicle, options)[0]},
    opening=_opening,
    rules=reference,
    aids=_aids,
)
