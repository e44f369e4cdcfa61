"""One shot: the space combat table, its modifiers, the weapons table and the critical table."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from starkeeper.core.wording import Term, arithmetic, counted
from starkeeper.engine.data import DieTable
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.empires.v1.battle_pb import Critical
from starkeeper.gen.empires.v1.catalog_pb import Weapon
from starkeeper.gen.v1.dice_pb import Modifier
from starkeeper.secrecy.subjects import Subject
from starkeeper.systems.empires.catalog import Chart, Range
from starkeeper.systems.empires.rules.throws import D6, applying

LONG_REACH_LEVEL = 6
EXPOSURE = 2
"""The bonus to hit a ship whose EM shield is lost, or whose absorptive shield is raised."""
_DAMAGE_RISES_AT = (5, 9)
CRITICALS = DieTable(
    {
        "2": (Critical.DESTROYED, "catastrophic damage"),
        "3": (Critical.DRIVE, "drive damaged"),
        "4": (Critical.FIRE_CONTROL, "fire control out"),
        "5": (Critical.ON_FIRE, "on fire"),
        "6": (Critical.EM_SHIELD, "EM shield lost"),
        "7": (Critical.DOUBLE_DAMAGE, "double damage"),
        "8": (Critical.SCANNERS, "scanners lost"),
        "9": (Critical.ECM, "countermeasures lost"),
        "10": (Critical.GENERATOR, "quantum generator damaged"),
        "11": (Critical.ABSORPTIVE_SHIELD, "absorptive shield damaged"),
        "12": (Critical.CREW, "crew lost"),
    }
)


def table_number(weapon: Weapon, level: int, at: Range) -> int | None:
    """Return the table's to-hit number, or None where the weapon cannot fire."""
    reach = len(weapon.to_hit)
    if weapon.last_range_needs_level and level < LONG_REACH_LEVEL:
        reach -= 1
    return weapon.to_hit[at.steps] if at.steps < reach else None


def damage_of(weapon: Weapon, level: int, axial: bool, chart: Chart) -> int:
    damage = weapon.damage[bisect_right(_DAMAGE_RISES_AT, level)]
    return damage * chart.axial_factor if axial else damage


@cache
def at_or_under(number: int) -> float:
    return D6[2].chance(lambda total: total <= number)


def chance_to_hit(weapon: Weapon, needed: int) -> float:
    """Return the chance of rolling `needed` or less, or else a critical hit, which always lands."""
    return at_or_under(max(needed, weapon.critical_on or 2))


class Conditions(Struct, frozen=True):
    """All that modifies a shot."""

    electronics: int
    """The firer's level less the target's."""
    scanners_lost: bool
    ecm_lost: bool
    exposed: bool

    def terms(self, weapon: Weapon, extra: Iterable[Modifier] = ()) -> list[Term]:
        if not (self.electronics or self.exposed or extra):
            return []
        return applying(
            ("better electronics", 1, self.electronics > 0 and not self.scanners_lost),
            ("worse electronics", -1, self.electronics < 0 and not self.ecm_lost),
            ("exposed target", EXPOSURE, self.exposed and not weapon.ignores_exposure),
            extra=extra,
        )

    def cite(self, roll: Narrator) -> None:
        roll.cite("to-hit")
        if self.electronics:
            roll.cite("electronics")
        if self.exposed:
            roll.cite("exposed-target")


class Shot(Struct, frozen=True):
    total: int
    needed: int
    chance: float
    hit: bool
    critical: bool
    working: str


def shoot(weapon: Weapon, number: int, terms: list[Term], roll: Narrator, *, by: Subject | None = None) -> Shot:
    needed = number + sum([value for _, value in terms]) if terms else number
    critical_on = weapon.critical_on or 2
    total = sum(roll.dice(2, 6, "the shot", by=by))
    critical = total <= critical_on
    hit = critical or total <= needed
    if not roll.explains:
        return Shot(total, needed, 0, hit, critical, "")
    result = "a hit" if hit else "a miss"
    if critical:
        result = "a critical hit"
    working = f"needs {arithmetic(number, terms, needed) if terms else needed} or less, rolls {total}: {result}"
    return Shot(total, needed, chance_to_hit(weapon, needed), hit, critical, working)


class CriticalHit(NamedTuple):
    row: int
    kind: Critical
    rounds: int | None
    words: str


def critical_hit(roll: Narrator, *, row: int = 0, by: Subject | None = None) -> CriticalHit:
    """Roll on the critical table, unless the row is given, and then for any duration."""
    roll.cite("critical")
    row = row or sum(roll.dice(2, 6, "the critical hit", by=by))
    kind, words = CRITICALS[row]
    if kind not in (Critical.FIRE_CONTROL, Critical.ON_FIRE):
        return CriticalHit(row, kind, None, words)
    roll.cite("critical-durations")
    rounds = roll.die(6, "the rounds that the critical hit lasts", by=by)
    return CriticalHit(row, kind, rounds, f"{words} for {counted(rounds, 'round')}")
