"""Maps ships onto cards and rosters."""

from collections import Counter
from collections.abc import Iterable, Sequence

from starkeeper.core.errors import within
from starkeeper.core.wording import counted
from starkeeper.engine.about import about
from starkeeper.engine.art import art_block
from starkeeper.gen.empires.v1.ship_pb import Commander, Damage, Ship
from starkeeper.secrecy.withheld import UNKNOWN, withheld_fields
from starkeeper.systems.empires.catalog import BANDS, Chart
from starkeeper.systems.empires.rules.budgets import MLS, settle, upkeep_items
from starkeeper.systems.empires.rules.gunnery import damage_of, table_number
from starkeeper.systems.empires.rules.ships import FIELD_REPAIRS, Part, Vessel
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
from starkeeper_pdf.report import Report, Section

_CRITICALS = {**FIELD_REPAIRS, "shield_damaged": "absorptive shield", "crew_lost": "crew"}
_FOR_THE_RULES = {"hull", "orbital_base", "drive", "electronics", "fittings", "damage_order", "damage"}
_NAMELESS = "Unknown ship"
_WEAPON_COLUMNS = [
    Column("2d6 at or under", bold=True),
    *(Column(title, "centre") for title in ("PB", "S", "M", "L", "E", "Damage")),
]
_SYSTEMS = Heading("Systems", 2, "cross off in order, after armour")
_LINES = WriteIn(0, fill=True)


def class_of(ship: Ship) -> str:
    return f"{ship.hull or 'Orbital'} base" if ship.orbital_base else ship.hull or UNKNOWN


def condition_of(ship: Ship) -> str:
    damage = ship.damage or Damage()
    lost = [words for flag, words in _CRITICALS.items() if getattr(damage, flag)]
    return f"Critical damage: {', '.join(lost)}" if lost and not damage.destroyed else ""


def commander_of(commander: Commander | None) -> str:
    if commander is None:
        return ""
    fate = ["killed"] if commander.killed else ["escaped"] * commander.escaped + ["wounded"] * commander.wounded
    facts = [f"rating {commander.rating}", *fate] if commander.has_field("rating") else fate
    return (commander.name or "Commander") + (f" ({', '.join(facts)})" if facts else "")


def _levelled(part: Part) -> str:
    return f"{part.label} {part.fitting.level}" if part.weapon or part.fitting.level > 1 else part.label


def _as_known(ships: Sequence[Ship], chart: Chart) -> list[Vessel | Ship]:
    """A player's view of a ship stays as it is, since figures worked out from part of one would be wrong."""
    fleet: list[Vessel | Ship] = []
    for place, ship in enumerate(ships):
        with within(f"ships[{place}]"):
            fleet.append(ship if withheld_fields(ship) & _FOR_THE_RULES else Vessel(ship, chart))
    return fleet


def _wrecked(ship: Ship) -> bool:
    return ship.damage is not None and ship.damage.destroyed


def _numbers(ship: Ship, electronics_known: bool = True) -> dict[str, str]:
    figures = ship.figures
    return {
        "Speed": str(figures.speed) if figures else UNKNOWN,
        "Electronics": str(ship.electronics) if electronics_known else UNKNOWN,
        "Boxes": f"{figures.boxes}/{figures.max_boxes}" if figures else UNKNOWN,
        "Cost": str(figures.cost) if figures else UNKNOWN,
        "Upkeep": "–" if _wrecked(ship) else str(figures.upkeep) if figures else UNKNOWN,
    }


def _tally(names: Iterable[str]) -> str:
    return ", ".join(f"{count} × {name}" if count > 1 else name for name, count in Counter(names).items())


class _Glimpse:
    """What a player knows of a concealed ship."""

    def __init__(self, ship: Ship) -> None:
        withheld = withheld_fields(ship)
        self.numbers = _numbers(ship, "electronics" not in withheld)
        self.drive = UNKNOWN if "drive" in withheld else ship.drive or "–"
        fittings = (
            " ".join(filter(None, [each.name, each.weapon, str(each.level or ""), "(hit)" * bool(each.lost)]))
            for each in ship.fittings
        )
        self.fittings = UNKNOWN if "fittings" in withheld else _tally(fittings)


def deck(ships: Sequence[Ship], blanks: int, chart: Chart) -> Deck:
    cards = [
        _card(each, chart) if isinstance(each, Vessel) else _glimpse_card(each) for each in _as_known(ships, chart)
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
    seen = _Glimpse(ship)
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
        ship.name or _NAMELESS,
        [*blocks, _LINES],
        subtitle="Known in part",
        badge="Destroyed" * _wrecked(ship),
        art=art_block(ship),
    )


def _card(vessel: Vessel, chart: Chart) -> Card:
    ship, figures, wrecked = vessel.ship, vessel.figures, vessel.damage.destroyed
    numbers = _numbers(ship)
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


def roster(name: str, ships: Sequence[Ship], chart: Chart) -> Report:
    fleet = _as_known(ships, chart)
    afloat = [each for each in fleet if isinstance(each, Vessel) and not each.damage.destroyed]
    glimpsed = sum(isinstance(each, Ship) and not _wrecked(each) for each in fleet)
    upkeep, working = settle(upkeep_items(afloat), MLS, chart.marginal_multipliers)
    totals = [
        Figure("Boxes", str(sum(vessel.figures.boxes for vessel in afloat))),
        Figure("Cost", str(sum(vessel.figures.cost for vessel in afloat))),
        Figure("Upkeep", str(upkeep.total), f"{working}, if this is the whole navy"),
    ]
    if glimpsed:
        note = f"without {counted(glimpsed, 'ship')} known only in part"
        totals = [Figure(total.label, f"{total.value} + {UNKNOWN}" if afloat else UNKNOWN, note) for total in totals]
    count = len(afloat) + glimpsed
    totals.insert(0, Figure("Ships", str(count)))
    columns = [
        Column("Ship", bold=True, weight=3),
        Column("Class", weight=2.4),
        Column("Drive", weight=1.8),
        *(Column(title, "centre", weight=1.2) for title in ("Speed", "Elec.", "Boxes", "Cost", "Upkeep")),
        Column("Fittings", weight=7),
        Column("Commander and damage", weight=4),
    ]
    table = Table(columns, [_roster_row(each) for each in fleet], spare_rows=2)
    section = Section(name, [Figures(totals), table], subtitle=counted(count, "ship"))
    return Report(name, [section], about("empires").notice, landscape=True)


def narrow_roster(ships: Sequence[Ship], chart: Chart) -> list[Block]:
    """Return a roster that is narrow enough for an upright page. The ships' cards have what it leaves out."""
    columns = [
        Column("Ship", bold=True, weight=3),
        Column("Class", weight=2.2),
        Column("Drive", weight=1.9),
        *(Column(title, "centre", weight=1.3) for title in ("Boxes", "Cost", "Upkeep")),
        Column("Commander and damage", weight=4.5),
    ]
    fleet = _as_known(ships, chart)
    afloat = [each for each in fleet if isinstance(each, Vessel) and not each.damage.destroyed]
    _, working = settle(upkeep_items(afloat), MLS, chart.marginal_multipliers)
    rows = map(_roster_row, fleet)
    kept = [[name, hull, drive, *figures, remarks] for name, hull, drive, _, _, *figures, _, remarks in rows]
    return [Heading("Ships", note=f"Upkeep: {working}" if afloat else ""), Table(columns, kept, spare_rows=3)]


def _roster_row(known: Vessel | Ship) -> list[str]:
    if isinstance(known, Vessel):
        ship, drive, numbers = known.ship, known.ship.drive or "–", _numbers(known.ship)
        fittings = _tally(_levelled(part) + ("" if part.working else " (lost)") for part in known.parts)
    else:
        ship, seen = known, _Glimpse(known)
        drive, numbers, fittings = seen.drive, seen.numbers, seen.fittings
    remarks = filter(None, [commander_of(ship.commander), "Destroyed" if _wrecked(ship) else condition_of(ship)])
    return [ship.name or _NAMELESS, class_of(ship), drive, *numbers.values(), fittings, "\n".join(remarks)]
