"""Lays out ship cards."""

from collections import Counter
from collections.abc import Sequence

from starkeeper.engine.about import about
from starkeeper.engine.art import art_block
from starkeeper.gen.empires.v1.ship_pb import Ship
from starkeeper.systems.empires.catalog import BANDS, Chart
from starkeeper.systems.empires.prints.glimpses import (
    NAMELESS,
    Glimpse,
    checked_if_known,
    is_wrecked,
    numbers_of,
)
from starkeeper.systems.empires.prints.wording import class_of, commander_of, condition_of
from starkeeper.systems.empires.rules.gunnery import damage_of, table_number
from starkeeper.systems.empires.rules.ships import Vessel
from starkeeper_pdf.blocks import (
    Art,
    Block,
    Box,
    BoxGrid,
    Column,
    Figure,
    Figures,
    Heading,
    Paragraph,
    Table,
    Together,
    Track,
    WriteIn,
)
from starkeeper_pdf.cards import Card, Deck

_WEAPON_COLUMNS = [
    Column("2d6 at or under", bold=True),
    *(Column(title, "centre") for title in ("PB", "S", "M", "L", "E", "Damage")),
]
_SYSTEMS = Heading("Systems", 2, "cross off in order, after armour")
_LINES = WriteIn(0, fill=True)


def deck(ships: Sequence[Ship], blanks: int, chart: Chart) -> Deck:
    cards = [
        _card(each, chart) if isinstance(each, Vessel) else _glimpse_card(each)
        for each in checked_if_known(ships, chart)
    ]
    return Deck("Ship cards", cards + [_blank_card()] * blanks, footer=about("empires").notice)


def _blank_card() -> Card:
    name = Together([BoxGrid([Box("Name")], 1), BoxGrid([Box("Hull"), Box("Drive")], 2)])
    figures = BoxGrid([Box(label) for label in ("Speed", "Electronics", "Armour", "Shield")], 4)
    systems = BoxGrid([Box(str(place)) for place in range(1, 17)], 4)
    return Card(
        "Ship", [name, figures, Table(_WEAPON_COLUMNS, [], spare_rows=3), _SYSTEMS, systems], art=Art(label="Picture")
    )


def _glimpse_card(ship: Ship) -> Card:
    seen = Glimpse(ship)
    facts = {
        "Class": class_of(ship),
        "Drive": seen.drive,
        "Fittings": seen.fittings,
        "Commander": commander_of(ship.commander),
        "Notes": ship.notes,
    }
    blocks: list[Block] = [Figures([Figure(label, value) for label, value in seen.numbers.items()])]
    blocks += [Paragraph(text, lead=f"{lead}:") for lead, text in facts.items() if text]
    if condition := condition_of(ship):
        blocks.append(Paragraph(condition, "bold"))
    return Card(
        ship.name or NAMELESS,
        [*blocks, _LINES],
        subtitle="Known in part",
        badge="Destroyed" if is_wrecked(ship) else "",
        art=art_block(ship),
    )


def _card(vessel: Vessel, chart: Chart) -> Card:
    ship = vessel.ship
    figures = vessel.figures
    wrecked = vessel.damage.destroyed
    numbers = numbers_of(ship)
    if figures.boxes == figures.max_boxes:
        numbers["Boxes"] = str(figures.boxes)
    blocks: list[Block] = [Figures([Figure(label, value) for label, value in numbers.items()])]
    if rows := _weapon_rows(vessel, chart):
        blocks.append(Table(_WEAPON_COLUMNS, rows))
    if figures.shield:
        blocks.append(Track("Shield, if raised", figures.shield))
    if figures.armour:
        left = 0 if wrecked else figures.armour - vessel.damage.armour_lost
        blocks.append(Track("Armour", figures.armour, left if left < figures.armour else None))
    blocks += [_SYSTEMS, BoxGrid(_system_boxes(vessel), 4, 0)]
    boxless = [part.label for part in vessel.parts if not part.technology.boxes + part.technology.armour]
    notes = {"Also fitted": ", ".join(boxless), "Commander": commander_of(ship.commander), "Notes": ship.notes}
    blocks += [Paragraph(text, "small", lead=f"{lead}:") for lead, text in notes.items() if text]
    if condition := condition_of(ship):
        blocks.append(Paragraph(condition, "bold"))
    drive = f"{ship.drive}, jump range {vessel.drive.jump_range}" if vessel.drive else "no drive"
    return Card(
        ship.name,
        [*blocks, _LINES],
        subtitle=f"{class_of(ship)}, {drive}",
        badge="Destroyed" if wrecked else "",
        art=art_block(ship),
    )


def _weapon_rows(vessel: Vessel, chart: Chart) -> list[list[str]]:
    rows: Counter[tuple[str, ...]] = Counter()
    for part in vessel.parts:
        if part.weapon:
            level = part.fitting.level
            numbers = [str(table_number(part.weapon, level, at) or "–") for at in BANDS]
            name = f"{part.label if part.axial else part.weapon.name} {level}"
            rows[name, *numbers, str(damage_of(part.weapon, level, part.axial, chart))] += part.technology.boxes or 1
    return [[f"{count} × {name}" if count > 1 else name, *rest] for (name, *rest), count in rows.items()]


def _system_boxes(vessel: Vessel) -> list[Box]:
    boxes: list[tuple[str, bool]] = []
    for part in vessel.damage_order:
        if part is None:
            boxes.append(("Quantum Generator", vessel.damage.generator_lost))
        else:
            name = part.weapon.name if part.weapon and not part.axial else part.label
            boxes += [(name, box < part.fitting.lost) for box in range(part.technology.boxes)]
    return [Box(str(place), name, lost or vessel.damage.destroyed) for place, (name, lost) in enumerate(boxes, 1)]
