"""What Empires adds to a printed pack. Each player has an empire, with its ships."""

from collections.abc import Iterator, Sequence
from typing import Any

from starkeeper.core.collation import sorted_items
from starkeeper.core.names import name_key
from starkeeper.core.wording import listing
from starkeeper.engine.about import about
from starkeeper.engine.prints import GamePack, Glance, Person
from starkeeper.gen.empires.v1.battle_service_pb import StartBattleRequest
from starkeeper.gen.empires.v1.empire_pb import Empire
from starkeeper.gen.empires.v1.options_pb import Options
from starkeeper.gen.empires.v1.ship_pb import Ship, ShipFigures
from starkeeper.systems.empires.catalog import Chart
from starkeeper.systems.empires.prints.reference import reference
from starkeeper.systems.empires.prints.rosters import narrow_roster
from starkeeper.systems.empires.prints.ship_cards import deck
from starkeeper.systems.empires.prints.wording import class_of, commander_of
from starkeeper_pdf import blocks as b
from starkeeper_pdf.cards import Deck
from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.report import Report, Section, report_pages
from starkeeper_pdf.shapes import Drawing

_GAME = about("empires")
_YEAR_COLUMNS = [b.Column(title, weight=1) for title in ("Year", "Income", "Upkeep", "Research", "Building", "Left")]


def _people(party: Sequence[Any]) -> list[Person]:
    """Return a person for each empire, including each that is named by ships but has no record."""
    fleets: dict[str, list[Ship]] = {}
    for ship in party:
        if isinstance(ship, Ship):
            fleets.setdefault(name_key(ship.empire), []).append(ship)
    empires = [one for one in party if isinstance(one, Empire)]
    people = [Person(one.name or "An empire", one, ships=fleets.pop(name_key(one.name), [])) for one in empires]
    return people + [Person(ships[0].empire or "The fleet", ships[0], ships=ships) for ships in fleets.values()]


def _armies(empire: Empire) -> list[tuple[str, str]]:
    return [
        (army.name, listing(f"{troops.count or 1} × {troops.name}" for troops in army.units) or "No troops")
        for army in empire.armies
    ]


def _empire_sheet(empire: Empire, name: str, fleet: Sequence[b.Block]) -> Section:
    income = f"{empire.income:,}" if empire.has_field("income") else ""
    levels = [[technology, str(level)] for technology, level in sorted_items(empire.technology)]
    technology = b.Table([b.Column("Technology", weight=3), b.Column("Level", "centre", True, 1)], levels, 6)
    armies = b.Table([b.Column("Army", bold=True, weight=1), b.Column("Troops", weight=2)], _armies(empire), 6)
    blocks: list[b.Block] = [
        b.BoxGrid([b.Box("Government", empire.government, weight=2), b.Box("Income a year", income)], 2),
        b.Columns([[b.Heading("Technology"), technology], [b.Heading("Armies"), armies]], (2, 3)),
        *fleet,
        b.Heading("Budgets"),
        b.Table(_YEAR_COLUMNS, [], spare_rows=8),
        b.Heading("Notes"),
        b.WriteIn(2, empire.notes, fill=True),
    ]
    return Section(name, blocks, "Empire", one_page=True)


def _sheet(person: Person, options: Options | None, page: PageSetup) -> list[Drawing]:
    """Lay out an empire's sheet. One with no record gets a blank sheet, with its ships listed."""
    empire = person.value if isinstance(person.value, Empire) else Empire()
    sheet = _empire_sheet(empire, person.name, narrow_roster(person.ships, Chart(options)))
    return report_pages(Report(_GAME.name, [sheet], _GAME.notice), page)


def _ships(party: Sequence[Any], options: Options | None) -> Deck:
    return deck([one for one in party if isinstance(one, Ship)], 0, Chart(options))


def _empire_glance(empire: Empire, _: Options | None) -> Glance:
    figures = {"Government": empire.government, "Income": f"{empire.income:,}" if empire.has_field("income") else "–"}
    technology = ", ".join(f"{name}\xa0{level}" for name, level in sorted_items(empire.technology))
    return Glance(figures, {"Technology": technology, **dict(_armies(empire))})


def _ship_glance(ship: Ship, _: Options | None) -> Glance:
    figures = ship.figures or ShipFigures()
    row = {"Empire": ship.empire, "Class": class_of(ship), "Speed": str(figures.speed)}
    row |= {"Electronics": str(ship.electronics), "Armour": str(figures.armour), "Boxes": str(figures.boxes)}
    fittings = ", ".join(f"{fitting.name}\xa0{fitting.level}" for fitting in ship.fittings)
    return Glance(row, {"Fittings": fittings, "Commander": commander_of(ship.commander)})


def _opening(start: StartBattleRequest, _: object) -> Iterator[tuple[str, str]]:
    yield "Range", start.range or "Extreme"


PACK = GamePack(
    people=_people,
    sheet=_sheet,
    glances={Empire: _empire_glance, Ship: _ship_glance},
    ships=_ships,
    stat_cards={Ship: lambda ship, options: _ships([ship], options).cards[0]},
    opening=_opening,
    rules=reference,
)
