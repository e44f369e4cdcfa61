"""Vehicles as the book writes them (p.105): `Airboat, S 3 Q 4 H 10 D 5 Mv 50 Cr 1/8 Cost 30,000+`."""

import re

from starkeeper.core.messages import copy_of
from starkeeper.core.names import name_key
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.vehicle_pb import Vehicle
from starkeeper.systems.onedice.rules.amounts import (
    NUMBER,
    PRICE,
    hold_to_bounds,
    price_text,
    read_number,
    read_price,
    unreadable,
)
from starkeeper.systems.onedice.rules.stat_blocks.spelling import name_text, without_ligatures
from starkeeper.systems.onedice.rules.vehicles import VEHICLES, ready_vehicle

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
"""It needs a crew or a cost, or else a character who lacks Clever would be read as a vehicle."""
_HEADING = re.compile(r".*\b(?:vehicles|vessels)[:.]? (?=\w)", re.IGNORECASE)


def _spellings(name: str) -> list[str]:
    """Return each rotation of a name's words, since the book puts the noun first: `Hover Car, Small`."""
    words = name.split()
    return [" ".join(words[cut:] + words[:cut]) for cut in range(len(words))]


VEHICLE_NAMES = {key: vehicle.name for vehicle in VEHICLES for key in without_ligatures(_spellings(vehicle.name))}


def heading_length(name: str) -> int:
    """Return how much of a name is a heading that was pasted before it, as in `Ground Vehicles Airboat`."""
    heading = _HEADING.match(name)
    return heading.end() if heading else 0


def _named_after(name: str) -> str | None:
    """Return the book's vehicle whose name ends this one, as in `Rusty Gunboat`."""
    tails = (name[gap.end() :] for gap in re.finditer(" ", name))
    return next((VEHICLE_NAMES[key] for key in map(name_key, tails) if key in VEHICLE_NAMES), None)


def _book_vehicle(name: str, block: re.Match[str]) -> Vehicle | None:
    """Return the book's vehicle of this name. A longer name, such as `Rusty Gunboat`, needs its figures too."""
    if known := VEHICLE_NAMES.get(name_key(name)):
        return copy_of(VEHICLES.find(known))
    if known := _named_after(name):
        vehicle = copy_of(VEHICLES.find(known))
        vehicle.name = name
        if all(getattr(vehicle, figure) == read_number(block[figure]) for figure in _FIGURES):
            return vehicle
    return None


def name_doubts(name: str, block: re.Match[str]) -> list[str]:
    """Warn of words before one of the book's names, since they may be a heading and not part of the name."""
    if name_key(name) in VEHICLE_NAMES or not (known := _named_after(name)):
        return []
    taken = "is taken" if _book_vehicle(name, block) else "has other figures, so it is not taken"
    return [f"It {taken} for the book's {known}. If its name starts with a heading, take that off."]


def parse_vehicle(name: str, block: re.Match[str], options: Options | None) -> Vehicle:
    """Read a vehicle's block. One of the book's also gets its weapons and `enclosed` from the catalogue."""
    if not name:
        raise unreadable("A vehicle needs a name before its figures.")
    vehicle = _book_vehicle(name, block) or Vehicle(name=name)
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
    return f"{name_text(vehicle.name)}, {figures} Cr {crew}{cost}"
