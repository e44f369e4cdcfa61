"""Finding things out: spies, and patrols."""

from collections.abc import Sequence
from typing import NamedTuple

from starkeeper.core.names import Catalog
from starkeeper.core.wording import counted
from starkeeper.engine.data import DieTable
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.empires.v1.campaign_service_pb import (
    Detection,
    Intruder,
    Patrol,
    ResolveEspionageRequest,
    ResolveEspionageResponse,
    ResolvePatrolsResponse,
    SectorCover,
    Sighting,
)
from starkeeper.secrecy.subjects import NOBODY
from starkeeper.systems.empires.catalog import Chart
from starkeeper.systems.empires.rules.throws import Throw, applying

SYSTEMS_PER_JUMP = 5


class _Report(NamedTuple):
    success: bool
    detected: bool


class _Sector(NamedTuple):
    name: str


_ESPIONAGE = DieTable(
    {"1-3": _Report(True, False), "4": _Report(True, True), "5": _Report(False, False), "6": _Report(False, True)}
)
_COMPASS = {
    "North": "N",
    "Northeast": "NE",
    "East": "E",
    "Southeast": "SE",
    "South": "S",
    "Southwest": "SW",
    "West": "W",
    "Northwest": "NW",
}
_SECTORS = Catalog("sector", [_Sector(name) for name in _COMPASS.values()], _COMPASS)


def spy(request: ResolveEspionageRequest, roll: Narrator) -> ResolveEspionageResponse:
    terms = applying(
        ("counter-intelligence", 1, request.counter_intelligence),
        ("war", 1, request.at_war),
        ("trade", -1, request.trading),
        extra=request.modifiers,
    )
    throw = Throw(_ESPIONAGE, 1, terms)
    roll.cite("one-die-tables")
    with roll.secretly():
        total, report, working = throw.roll(roll, "the espionage")
        roll.say(f"Espionage succeeds on 4 or less, and the roll is {working}.", about=())
    roll.say(
        f"The attempt {'succeeds' if report.success else 'fails'}, {'' if report.detected else 'un'}detected.", about=()
    )
    return ResolveEspionageResponse(
        success=report.success,
        detected=report.detected,
        total=total,
        chance=throw.chance(lambda each: each.success),
        detection_chance=throw.chance(lambda each: each.detected),
    )


def _finds_on(ships: int) -> int:
    """Return the highest face of a d6 on which so many patrol ships find an intruder."""
    return (0, 3, 5)[min(ships, 2)]


def patrol(
    patrols: Sequence[Patrol], intruders: Sequence[Intruder], chart: Chart, roll: Narrator
) -> ResolvePatrolsResponse:
    roll.cite("patrol")
    watch: dict[str, list[Patrol]] = {sector.name: [] for sector in _SECTORS}
    areas = dict.fromkeys(watch, 0)
    for place, ship in enumerate(patrols):
        sector = _SECTORS.find(ship.sector, f"patrols[{place}].sector").name
        watch[sector].append(ship)
        areas[sector] += SYSTEMS_PER_JUMP * chart.drives.find(ship.drive, f"patrols[{place}].drive").jumps_per_year
    reply = ResolvePatrolsResponse()
    for sector, ships in watch.items():
        if count := len(ships):
            cover = f"{counted(count, 'ship')}, covering {areas[sector]} systems a year"
            roll.say(f"{sector}: {cover}; an intruder is found on 1-{_finds_on(count)}.", about=())
            reply.sectors.append(
                SectorCover(sector=sector, ships=count, area=areas[sector], chance=_finds_on(count) / 6)
            )
    for place, intruder in enumerate(intruders):
        intruder.sector = _SECTORS.find(intruder.sector, f"intruders[{place}].sector").name
    reply.sightings = [_look_for(intruder, watch[intruder.sector], roll) for intruder in intruders]
    return reply


def _look_for(intruder: Intruder, ships: list[Patrol], roll: Narrator) -> Sighting:
    needed = _finds_on(len(ships))
    who = f"{intruder.name or 'An intruder'} in {intruder.sector}"
    sighting = Sighting(intruder=intruder, chance=needed / 6, secret=True)
    with roll.secretly():  # Even the fact of a roll would tell the player that something is there.
        if not ships:
            roll.say(f"{who} meets no patrol.", about=())
            return sighting
        face = roll.die(6, "finding an intruder", by=NOBODY)
        if face > needed:
            roll.say(f"{who} slips by, on a {face}.", about=())
            return sighting
        means = roll.die(6, "how the intruder is found", by=NOBODY)
    sighting.detected = True
    sighting.secret = False
    sighting.detection = Detection.CONTACT if means == 6 else Detection.PROBE
    roll.tell(lambda _: f"{who} is found on a {face}, by {'direct contact' if means == 6 else 'probe'} ({means}).")
    if stayer := next((ship for ship in ships if ship.stays), None):
        ships.remove(stayer)
        roll.say(f"{stayer.name or 'A patrol ship'} stays with it.", about=())
    return sighting
