"""Shows a vehicle as a piece and as a sheet. Each function takes a viewer's copy, which lacks concealed figures."""

from collections.abc import Iterator

from starkeeper.engine.views.pieces import piece_of, section
from starkeeper.gen.adventure.v1.character_pb import Vehicle
from starkeeper.gen.adventure.v1.options_pb import Options
from starkeeper.gen.v1.board_pb import Section
from starkeeper.gen.v1.view_pb import Condition, Piece
from starkeeper.systems.adventure.rules.characters import ready_vehicle
from starkeeper.systems.adventure.views.figures import Figures
from starkeeper.systems.adventure.views.wording import dice


def complete(vehicle: Vehicle, options: Options | None) -> None:
    ready_vehicle(vehicle, "")


def piece(vehicle: Vehicle) -> Piece:
    shown = piece_of(vehicle)
    figures = Figures(vehicle)
    shown.subtitle = "Vehicle"
    shown.bars = [*figures.bar("hull", "max_hull", "Hull Points"), *figures.stress_bar()]
    shown.down = figures["hull"] == 0
    if shown.down:
        shown.conditions.append(Condition(key="wrecked", label="Wrecked", help="It cannot move until it is repaired."))
    return shown


def facts(vehicle: Vehicle, options: Options | None) -> Iterator[Section]:
    figures = Figures(vehicle)
    yield section(
        "Condition",
        ("Hull Points", figures.out_of("hull", "max_hull")),
        ("Stress", figures.out_of("stress", "stress_limit")),
        ("Critical Damage", figures["critical_damage"]),
        ("System Damage", figures["system_damage"]),
    )
    yield section(
        "Handling",
        ("Maximum Speed", figures["max_speed"]),
        ("Manoeuvrability", figures["manoeuvrability"]),
        ("Armour", figures["armour"]),
    )
    yield section("Weapons", ("Primary Weapon", _gun(figures["weapon"])), ("Turret", _gun(figures["turret"])))


def _gun(red: int | None) -> str | None:
    if red is None:
        return None
    return dice(red) if red else "Not fitted"
