"""Vehicles as the book writes them (p.105): `Airboat, S 3 Q 4 H 10 D 5 Mv 50 Cr 1/8 Cost 30,000+`."""

import re

from starkeeper.core.messages import copy_of
from starkeeper.core.names import name_key
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.vehicle_pb import Vehicle
from starkeeper.systems.onedice.stat_blocks.amounts import (
    NUMBER,
    PRICE,
    hold_to_bounds,
    price_text,
    read_number,
    read_price,
    unreadable,
)
from starkeeper.systems.onedice.stat_blocks.spelling import without_ligatures
from starkeeper.systems.onedice.vehicles import VEHICLES, ready_vehicle

_GAP = r"[\s,;|]{0,8}"
_FIGURES = {"strong": "S", "quick": "Q", "max_health": "H", "defence": "D", "move": "Mv"}
VEHICLE = re.compile(
    _GAP.join(rf"{label}:?\s?(?P<{name}>{NUMBER})" for name, label in _FIGURES.items())
    + rf"(?={_GAP}(?:Cr|Cost):?\s?\d)"
    + rf"(?:{_GAP}Cr:?\s?(?P<crew>{NUMBER})"
    + rf"(?:\s?/\s?(?P<passengers>{NUMBER})|\s?(?:or|-)\s?(?P<most>{NUMBER})|(?P<fewer>\sor\s(?:less|fewer)))?)?"
    + rf"(?:{_GAP}Cost:?\s?(?P<cost>{PRICE}))?",
    re.IGNORECASE,
)
"""A crew or a cost tells a vehicle from a character who lacks Clever."""


def _spellings(name: str) -> list[str]:
    """The book puts the noun first: `Hover Car, Small`."""
    words = name.split()
    return [" ".join(words[cut:] + words[:cut]) for cut in range(len(words))]


VEHICLE_NAMES = {key: vehicle.name for vehicle in VEHICLES for key in without_ligatures(_spellings(vehicle.name))}


def parse_vehicle(name: str, block: re.Match[str], options: Options | None) -> Vehicle:
    """A vehicle of the book's also takes what a block has no place for: its weapons, and whether it is enclosed."""
    if not name:
        raise unreadable("A vehicle needs a name before its figures.")
    known = VEHICLE_NAMES.get(name_key(name))
    vehicle = copy_of(VEHICLES.find(known)) if known else Vehicle(name=name)
    for figure in _FIGURES:
        setattr(vehicle, figure, read_number(block[figure]))
    if block["crew"]:
        heads = read_number(block["crew"])
        vehicle.crew = 1 if block["fewer"] else heads
        vehicle.clear_field("passengers")
        if block["passengers"]:
            vehicle.passengers = read_number(block["passengers"])
        elif block["most"] or block["fewer"]:
            vehicle.passengers = read_number(block["most"] or block["crew"]) - vehicle.crew
    if block["cost"]:
        vehicle.cost = read_price(block["cost"])
    hold_to_bounds(vehicle)
    return ready_vehicle(vehicle, options or Options())


def format_vehicle(vehicle: Vehicle) -> str:
    figures = " ".join(f"{label} {getattr(vehicle, figure)}" for figure, label in _FIGURES.items())
    crew = f"{vehicle.crew}/{vehicle.passengers}" if vehicle.passengers else vehicle.crew
    cost = f" Cost {price_text(vehicle.cost)}" if vehicle.has_field("cost") else ""
    return f"{' '.join(vehicle.name.split())}, {figures} Cr {crew}{cost}"
