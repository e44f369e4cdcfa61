"""What a crew is told of the place where their ship lies (pp.125-132)."""

import re
from collections.abc import Iterator

from starkeeper.core.wording import listing
from starkeeper.gen.onedice.v1.character_pb import Gravity
from starkeeper.gen.onedice.v1.equipment_pb import Weapon
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.gen.onedice.v1.voyage_service_pb import BannedWeapon, Briefing
from starkeeper.systems.onedice.rules.campaign import ports
from starkeeper.systems.onedice.rules.campaign.aboard import people_aboard
from starkeeper.systems.onedice.rules.campaign.whereabouts import place_name
from starkeeper.systems.onedice.rules.campaign.worlds import gravity_of
from starkeeper.systems.onedice.rules.characters import called
from starkeeper.systems.onedice.rules.sectors.chart import label_of
from starkeeper.systems.onedice.rules.sectors.explain import air_words, as_sentence, location_words
from starkeeper.systems.onedice.rules.sectors.tables import WORDS

PORT = "Port"
_GRAVITIES = {
    Gravity.ZERO: "None: -2 to physical rolls, which Zero-G offsets, and +20 Move.",
    Gravity.LOW: "Low: -2 to physical rolls, and +20 Move.",
    Gravity.STANDARD: "Standard.",
    Gravity.HIGH: "High: -2 to physical rolls and -20 Move, except for its natives.",
}
_FORBIDDEN = ("heavy, explosive", "bio/gas", "automatic", "concealed", "bladed")
_NAMES_FORBIDDEN = {
    1: re.compile("heavy machine gun|grenade|rocket", re.IGNORECASE),
    2: re.compile("machine gun|combat rifle|gauss rifle|auto shotgun", re.IGNORECASE),
    3: re.compile("pistol|knife|dagger|cosh|knuckles", re.IGNORECASE),
}
"""Weapon names, by the lowest Security Rating that forbids them (ruling `weapon-laws`)."""
_NO_BLADES = 4
_NO_WEAPONS = 5


def _is_forbidden(weapon: Weapon, security: int) -> bool:
    if weapon.natural:
        return False
    if security >= _NO_WEAPONS or (security >= _NO_BLADES and weapon.skill == "Blades"):
        return True
    return any(security >= least and names.search(weapon.name) for least, names in _NAMES_FORBIDDEN.items())


def _weapon_laws(security: int) -> str:
    if not security:
        return "No weapon is forbidden."
    if security >= _NO_WEAPONS:
        return as_sentence(WORDS.codes["security"][security])
    return f"No {listing(_FORBIDDEN[: security + 1], 'or')} weapons outside the port."


def briefing_for(ship: Ship) -> Briefing:
    """Return the briefing for where a ship is. It leaves out concealed officers."""
    assert ship.position is not None
    briefing = Briefing(summary=f"At {place_name(ship.position)}.", port=ports.port_at(ship) or 0)
    if not ship.position.in_space:
        briefing.port_services = as_sentence(WORDS.codes["port"][briefing.port])
    if (world := ports.world_at(ship)) is not None:
        briefing.gravity = gravity_of(world)
        briefing.air = as_sentence(air_words(world))
    if world is not None and world.has_field("security"):
        briefing.security = world.security
        briefing.weapon_laws = _weapon_laws(world.security)
        briefing.banned_weapons = [
            BannedWeapon(name=called(character), weapon=weapon.name)
            for character in people_aboard(ship)
            for weapon in character.weapons
            if character.secrecy is None and _is_forbidden(weapon, world.security)
        ]
    briefing.lines = [f"{topic}: {text}" for topic, text in topics(briefing, ship)]
    return briefing


def topics(briefing: Briefing, ship: Ship) -> Iterator[tuple[str, str]]:
    """Yield the heading and the text of each topic that has something to say."""
    assert ship.position is not None
    world = ports.world_at(ship)
    said = {
        "Gravity": _GRAVITIES.get(briefing.gravity, ""),
        "Air": briefing.air,
        "Weapon laws": briefing.weapon_laws,
        "Leave aboard": as_sentence(listing(f"{one.name}'s {one.weapon}" for one in briefing.banned_weapons)),
        PORT: briefing.port_services,
        "Facilities": as_sentence(listing(world.facilities if world else ())),
    }
    yield from ((topic, text) for topic, text in said.items() if text)
    for location in ship.position.special_locations:
        yield label_of(location), location_words(location)
