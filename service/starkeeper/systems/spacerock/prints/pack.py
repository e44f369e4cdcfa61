"""Space Rock's part of a pack. Each player is one of a ship's crew."""

from collections.abc import Iterator, Sequence
from typing import Any

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import listing
from starkeeper.engine.about import about
from starkeeper.engine.prints import GamePack, Glance, Person
from starkeeper.gen.spacerock.v1.battle_pb import Battle
from starkeeper.gen.spacerock.v1.battle_service_pb import StartBattleRequest
from starkeeper.gen.spacerock.v1.options_pb import Options
from starkeeper.gen.spacerock.v1.ship_pb import CrewFate, CrewMember, Ship
from starkeeper.systems.spacerock.battle.setup import STARTING_BANDS
from starkeeper.systems.spacerock.prints.cards import card_for
from starkeeper.systems.spacerock.prints.mat import mat, rules_alone
from starkeeper.systems.spacerock.rules import ships
from starkeeper_pdf import blocks as b
from starkeeper_pdf.cards import Deck
from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.report import Report, Section, report_pages
from starkeeper_pdf.shapes import Drawing

_GAME = about("spacerock")
_MOST_BANDS_ON_A_MAT = 24


def _players_aboard(ship: Ship) -> list[CrewMember]:
    return [one for one in ship.crew if one.fate != CrewFate.DEAD and (one.controllers or not one.hired)]


def _people(party: Sequence[Any]) -> list[Person]:
    """Return a person for each played crew member. A ship with only hired hands counts as one person."""
    people = []
    for ship in party:
        crew = [Person(member.name or "Crew member", ship, member) for member in _players_aboard(ship)]
        people += crew or [Person(ships.called(ship), ship)]
    return people


def _sheet(person: Person, _: Options | None, page: PageSetup) -> list[Drawing]:
    """Draw a player's page, with their own scores above their ship's card."""
    card = card_for(person.value)
    member: CrewMember | None = person.officer
    if member is None:
        blocks = list(card.blocks)
        subtitle = card.subtitle
    else:
        scores = {"STR": member.strength, "DEX": member.dexterity, "WIL": member.willpower}
        repairs = listing(ships.SCORE_NAMES[score] for score in member.repair_skills)
        worn_out = b.Mark(ships.MOST_FATIGUE, "cannot encourage")
        fatigue = b.Track("Fatigue", max(ships.MOST_FATIGUE, member.fatigue), member.fatigue or None, [worn_out], True)
        figures = b.Figures([b.Figure(label, str(score), "to save") for label, score in scores.items()])
        blocks = [b.Columns([[figures], [fatigue, b.Paragraph(repairs or "Nothing", lead="Trained to repair:")]])]
        blocks += [b.Heading(card.title, note=card.subtitle), *card.blocks]
        department = enum_words(member.department) if member.department else "Crew"
        subtitle = f"{department}, aboard {card.title}"
    blocks += [b.Heading("Notes"), b.WriteIn(2, fill=True)]
    return report_pages(Report(_GAME.name, [Section(person.name, blocks, subtitle, one_page=True)], _GAME.notice), page)


def _ships(party: Sequence[Any], _: Options | None) -> Deck:
    return Deck("Ship cards", [card_for(ship) for ship in party], "large", _GAME.notice)


def _glance(ship: Ship, _: Options | None) -> Glance:
    figures = {"SHI": ship.shields, "HUL": ship.hull, "ENG": ship.engines, "SYS": ship.systems, "Energy": ship.energy}
    figures |= {"Armour": ship.armour, "Movement": ship.movement, "Inertia": ship.inertia}
    details = {"Modules": ", ".join(module.name for module in ship.modules)}
    for member in _players_aboard(ship):
        department = f"{enum_words(member.department)}. " if member.department else ""
        details[member.name] = f"{department}STR {member.strength}, DEX {member.dexterity}, WIL {member.willpower}"
    return Glance({label: str(figure) for label, figure in figures.items()}, details)


def _opening(start: StartBattleRequest, battle: Battle) -> Iterator[tuple[str, str]]:
    yield "Bands", str(start.bands or STARTING_BANDS)
    for hazard in start.hazards:
        first = hazard.band
        last = hazard.last_band
        bands = f"Bands {first} to {last}" if last > first else f"Band {first}"
        yield bands, enum_words(hazard.kind).capitalize() + (f", level {hazard.level}" if hazard.level else "")
    places: dict[tuple[int, str], list[str]] = {}
    for one in battle.combatants:
        assert one.ship is not None
        places.setdefault((one.band, enum_words(one.facing).lower()), []).append(ships.called(one.ship))
    lines = (f"Band {band}, facing {way}: {listing(names)}" for (band, way), names in sorted(places.items()))
    yield "Starting in", "\n".join(lines)


def _hazards_mat(battle: Battle, page: PageSetup) -> Report | None:
    """Return a mat with this battle's hazards on it. A battle with none needs no mat of its own."""
    if not battle.hazards:
        return None
    report = mat("Battlespace", min(battle.last_band, _MOST_BANDS_ON_A_MAT), battle.hazards, page)
    return Report(report.title, report.sections[:-1], report.footer, report.landscape)


PACK = GamePack(
    people=_people,
    sheet=_sheet,
    glances={Ship: _glance},
    ships=_ships,
    stat_cards={Ship: lambda ship, _: card_for(ship)},
    opening=_opening,
    rules=lambda _, page: mat("Battlespace", STARTING_BANDS, (), page),
    run_book_rules=lambda *_: rules_alone(),
    aids=_hazards_mat,
)
