"""Reads the footnote that names the gear behind a stat block's `D 9/11*`."""

import re

from starkeeper.core.names import Catalog
from starkeeper.gen.onedice.v1.equipment_pb import Gear, GearEffects
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.rules.amounts import unreadable
from starkeeper.systems.onedice.rules.equipment import ENERGY_SHIELD

LONGEST_NAME = 80
_AND = re.compile(r",? (?:and|&|plus) ")


def read_footnote(footnote: str, defence: int, options: Options | None) -> list[Gear]:
    """Return gear that adds `defence` in all. An energy shield is returned apart from any armour."""
    known = catalog.gear(options)
    parts = _AND.split(footnote)
    shield = next((part for part in parts if ENERGY_SHIELD.search(part)), "")
    if not shield:
        return [_gear(footnote, defence, known)]
    others = " and ".join(part for part in parts if part != shield)
    if not others or len(footnote) > 2 * LONGEST_NAME:
        return [_shield(footnote, defence, known)]
    if grade := re.search(r"\+(\d{1,2})\b", shield):
        share = int(grade[1])
    elif (armour := known.get(others)) and armour.effects:
        share = defence - armour.effects.defence
    else:
        raise unreadable("Its footnote must say how much of the Defence is the shield's, such as Energy Shield +1.")
    return [_gear(others, defence - share, known), _shield(shield, share, known)]


def _shield(words: str, defence: int, known: Catalog[Gear]) -> Gear:
    shield = _gear(words, defence, known)
    if shield.effects is not None:
        shield.effects.energy_only = True
    return shield


def _gear(words: str, defence: int, known: Catalog[Gear]) -> Gear:
    """Return the catalogue's gear if the words start with its name and it adds `defence`, or else new gear."""
    first = words.split()[:8]
    for length in range(len(first), 0, -1):
        start = " ".join(first[:length])
        for name in (f"{start} +{defence}", start):
            entry = known.get(name)
            if entry and entry.effects and entry.effects.defence == defence:
                return Gear(name=entry.name)
    return Gear(name=words if 0 < len(words) <= LONGEST_NAME else "Armour", effects=GearEffects(defence=defence))
