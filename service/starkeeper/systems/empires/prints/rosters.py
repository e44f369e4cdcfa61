"""Lays out a fleet's roster."""

from collections.abc import Sequence

from starkeeper.core.wording import counted
from starkeeper.engine.about import about
from starkeeper.gen.empires.v1.ship_pb import Ship
from starkeeper.secrecy.withheld import UNKNOWN
from starkeeper.systems.empires.catalog import Chart
from starkeeper.systems.empires.prints.glimpses import (
    NAMELESS,
    Glimpse,
    checked_if_known,
    is_wrecked,
    numbers_of,
    tally,
)
from starkeeper.systems.empires.prints.wording import class_of, commander_of, condition_of
from starkeeper.systems.empires.rules.budgets import MLS, account_for, upkeep_items
from starkeeper.systems.empires.rules.ships import Part, Vessel
from starkeeper_pdf.blocks import (
    Block,
    Column,
    Figure,
    Figures,
    Heading,
    Table,
)
from starkeeper_pdf.report import Report, Section


def _levelled(part: Part) -> str:
    return f"{part.label} {part.fitting.level}" if part.weapon or part.fitting.level > 1 else part.label


def roster(name: str, ships: Sequence[Ship], chart: Chart) -> Report:
    fleet = checked_if_known(ships, chart)
    afloat = [each for each in fleet if isinstance(each, Vessel) and not each.damage.destroyed]
    glimpsed = sum(isinstance(each, Ship) and not is_wrecked(each) for each in fleet)
    upkeep, working = account_for(upkeep_items(afloat), MLS, chart.marginal_multipliers)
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
    fleet = checked_if_known(ships, chart)
    afloat = [each for each in fleet if isinstance(each, Vessel) and not each.damage.destroyed]
    _, working = account_for(upkeep_items(afloat), MLS, chart.marginal_multipliers)
    rows = map(_roster_row, fleet)
    kept = [[name, hull, drive, *figures, remarks] for name, hull, drive, _, _, *figures, _, remarks in rows]
    return [Heading("Ships", note=f"Upkeep: {working}" if afloat else ""), Table(columns, kept, spare_rows=3)]


def _roster_row(known: Vessel | Ship) -> list[str]:
    if isinstance(known, Vessel):
        ship = known.ship
        drive = known.ship.drive or "–"
        numbers = numbers_of(known.ship)
        fittings = tally(_levelled(part) + ("" if part.working else " (lost)") for part in known.parts)
    else:
        ship = known
        seen = Glimpse(known)
        drive = seen.drive
        numbers = seen.numbers
        fittings = seen.fittings
    remarks = filter(None, [commander_of(ship.commander), "Destroyed" if is_wrecked(ship) else condition_of(ship)])
    return [ship.name or NAMELESS, class_of(ship), drive, *numbers.values(), fittings, "\n".join(remarks)]
