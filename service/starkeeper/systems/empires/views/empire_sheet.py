"""An empire as a piece and as a sheet. Each function takes a viewer's copy, which lacks whatever is concealed."""

from collections.abc import Iterator

from starkeeper.core.collation import sorted_items
from starkeeper.core.wording import listing
from starkeeper.engine.views.pieces import piece_of, section
from starkeeper.gen.empires.v1.empire_pb import Empire
from starkeeper.gen.empires.v1.ground_service_pb import Troops
from starkeeper.gen.empires.v1.options_pb import Options
from starkeeper.gen.v1.board_pb import Section
from starkeeper.gen.v1.view_pb import Piece
from starkeeper.systems.empires.catalog import shared_chart
from starkeeper.systems.empires.rules.empires import check_empire


def complete(empire: Empire, options: Options | None) -> None:
    check_empire(empire, shared_chart(options))


def piece(empire: Empire) -> Piece:
    shown = piece_of(empire)
    shown.subtitle = empire.government
    return shown


def facts(empire: Empire, _: Options | None) -> Iterator[Section]:
    income = f"{empire.income:,} a year" if empire.has_field("income") else None
    yield section("Empire", ("Government", empire.government), ("Income", income))
    yield section("Technology", *((name, f"Level {level}") for name, level in sorted_items(empire.technology)))
    yield section("Armies", *((army.name, listing(map(_troops, army.units)) or "No troops") for army in empire.armies))
    yield section("Notes", ("Notes", empire.notes))


def _troops(troops: Troops) -> str:
    weakened = f" ({troops.lost} strength lost)" if troops.lost else ""
    return f"{troops.count or 1} × {troops.name}{weakened}"
