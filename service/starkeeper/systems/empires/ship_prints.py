"""Maps ships onto cards and rosters."""

from collections import Counter
from collections.abc import Sequence

from starkeeper.core.about import about
from starkeeper.core.wording import counted
from starkeeper.gen.empires.v1.ship_pb import Commander, Damage, Ship
from starkeeper.systems.empires.budgets import MLS, settle, upkeep_items
from starkeeper.systems.empires.chart import BANDS, Chart
from starkeeper.systems.empires.gunnery import damage_of, table_number
from starkeeper.systems.empires.ships import FIELD_REPAIRS, Part, Vessel
from starkeeper_pdf.blocks import Block, Box, BoxGrid, Column, Figure, Figures, Heading, Paragraph, Table, Track
from starkeeper_pdf.cards import Card, Deck
from starkeeper_pdf.report import Report, Section

_CRITICALS = {**FIELD_REPAIRS, "shield_damaged": "absorptive shield", "crew_lost": "crew"}


def class_of(ship: Ship) -> str:
    return f"{ship.hull} base" if ship.orbital_base else ship.hull


def condition_of(ship: Ship) -> str:
    damage = ship.damage or Damage()
    lost = [words for flag, words in _CRITICALS.items() if getattr(damage, flag)]
    return f"Critical damage: {', '.join(lost)}" if lost and not damage.destroyed else ""


def commander_of(commander: Commander | None) -> str:
    if commander is None:
        return ""
    fate = ["killed"] if commander.killed else ["escaped"] * commander.escaped + ["wounded"] * commander.wounded
    return (commander.name or "Commander") + (f" ({', '.join(fate)})" if fate else "")


def _levelled(part: Part) -> str:
    return f"{part.label} {part.fitting.level}" if part.weapon or part.fitting.level > 1 else part.label


def deck(fleet: Sequence[Vessel], chart: Chart) -> Deck:
    return Deck("Ship cards", [_card(vessel, chart) for vessel in fleet], footer=about("empires").notice)


def _card(vessel: Vessel, chart: Chart) -> Card:
    ship, figures, wrecked = vessel.ship, vessel.figures, vessel.damage.destroyed
    numbers = {
        "Speed": figures.speed,
        "Electronics": ship.electronics,
        "Boxes": figures.boxes if figures.boxes == figures.max_boxes else f"{figures.boxes}/{figures.max_boxes}",
        "Cost": figures.cost,
        "Upkeep": figures.upkeep,
    }
    blocks: list[Block] = [Figures([Figure(label, str(value)) for label, value in numbers.items()])]
    if rows := _weapon_rows(vessel, chart):
        ranges = [Column(title, "centre") for title in ("PB", "S", "M", "L", "E")]
        blocks.append(Table([Column("2d6 at or under", bold=True), *ranges, Column("Damage", "centre")], rows))
    if figures.shield:
        blocks.append(Track("Shield, if raised", figures.shield))
    if figures.armour:
        left = 0 if wrecked else figures.armour - vessel.damage.armour_lost
        blocks.append(Track("Armour", figures.armour, left if left < figures.armour else None))
    blocks += [Heading("Systems", 2, "cross off in order, after armour"), BoxGrid(_system_boxes(vessel), 4, 0)]
    boxless = [part.label for part in vessel.parts if not part.technology.boxes + part.technology.armour]
    notes = {"Also fitted": ", ".join(boxless), "Commander": commander_of(ship.commander), "Notes": ship.notes}
    blocks += [Paragraph(text, "small", lead=f"{lead}:") for lead, text in notes.items() if text]
    if condition := condition_of(ship):
        blocks.append(Paragraph(condition, "bold"))
    drive = f"{ship.drive}, jump range {vessel.drive.jump_range}" if vessel.drive else "no drive"
    return Card(ship.name, blocks, subtitle=f"{class_of(ship)}, {drive}", badge="Destroyed" if wrecked else "")


def _weapon_rows(vessel: Vessel, chart: Chart) -> list[list[str]]:
    rows: Counter[tuple[str, ...]] = Counter()
    for part in vessel.parts:
        if part.weapon:
            level = part.fitting.level
            numbers = [str(table_number(part.weapon, level, at) or "–") for at in BANDS]
            name = f"{part.label if part.axial else part.weapon.name} {level}"
            rows[name, *numbers, str(damage_of(part.weapon, level, part.axial, chart))] += part.technology.boxes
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


def roster(name: str, fleet: Sequence[Vessel], chart: Chart) -> Report:
    afloat = [vessel for vessel in fleet if not vessel.damage.destroyed]
    upkeep, working = settle(upkeep_items(fleet), MLS, chart.marginal_multipliers)
    totals = [
        Figure("Ships", str(len(afloat))),
        Figure("Boxes", str(sum(vessel.figures.boxes for vessel in afloat))),
        Figure("Cost", str(sum(vessel.figures.cost for vessel in afloat))),
        Figure("Upkeep", str(upkeep.total), f"{working}, if this is the whole navy"),
    ]
    columns = [
        Column("Ship", bold=True, weight=3),
        Column("Class", weight=2.4),
        Column("Drive", weight=1.8),
        *(Column(title, "centre", weight=1.2) for title in ("Speed", "Elec.", "Boxes", "Cost", "Upkeep")),
        Column("Fittings", weight=7),
        Column("Commander and damage", weight=4),
    ]
    table = Table(columns, [_roster_row(vessel) for vessel in fleet], spare_rows=2)
    section = Section(name, [Figures(totals), table], subtitle=counted(len(afloat), "ship"))
    return Report(name, [section], about("empires").notice, landscape=True)


def _roster_row(vessel: Vessel) -> list[str]:
    ship, figures, wrecked = vessel.ship, vessel.figures, vessel.damage.destroyed
    fitted = Counter(_levelled(part) + ("" if part.works else " (lost)") for part in vessel.parts)
    remarks = [commander_of(ship.commander), "Destroyed" if wrecked else condition_of(ship)]
    return [
        ship.name,
        class_of(ship),
        ship.drive or "–",
        str(figures.speed),
        str(ship.electronics),
        f"{figures.boxes}/{figures.max_boxes}",
        str(figures.cost),
        "–" if wrecked else str(figures.upkeep),
        ", ".join(f"{count} × {name}" if count > 1 else name for name, count in fitted.items()),
        "\n".join(filter(None, remarks)),
    ]
