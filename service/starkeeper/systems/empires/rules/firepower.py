"""What a ship's guns can do at each range. It is cached for each set of guns."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from starkeeper.gen.empires.v1.catalog_pb import Weapon
from starkeeper.systems.empires.catalog import BANDS, Chart, Range
from starkeeper.systems.empires.rules.gunnery import EXPOSURE, chance_to_hit, damage_of, table_number
from starkeeper.systems.empires.rules.ships import Part

_MOST_KEPT = 2000


class Gun(Struct, frozen=True):
    """One shot a round, at one range. A weapon fitting has a gun for each of its boxes."""

    id: str
    """The id of its fitting."""
    label: str
    weapon: Weapon
    axial: bool
    number: int
    damage: int

    def chance(self, *, exposed: bool = False) -> float:
        bonus = EXPOSURE if exposed and not self.weapon.ignores_exposure else 0
        return chance_to_hit(self.weapon, self.number + bonus)


class Firepower:
    """The average result of a round's fire at each range, before electronics. Automatic play decides by it."""

    def __init__(self, damage: list[float], damage_if_exposed: list[float], hits_if_exposed: list[float]) -> None:
        self.damage = damage
        self.damage_if_exposed = damage_if_exposed
        self.hits_if_exposed = hits_if_exposed
        self.threat = [here + damage[0] / 10 + 0.01 for here in damage]
        """The damage, with a little added for guns that do not reach yet. It is never 0, even for an unarmed ship."""


class Armament(NamedTuple):
    guns: list[list[Gun]]
    """The guns that reach each range, from Point Blank outwards."""
    firepower: Firepower


def armament_of(parts: Sequence[Part], chart: Chart) -> Armament:
    key = tuple(
        [
            (part.fitting.id, part.fitting.name, part.fitting.weapon, part.fitting.level, part.fitting.lost)
            for part in parts
        ]
    )
    armament: Armament | None = chart.armaments.get(key)
    if armament is None:
        if len(chart.armaments) >= _MOST_KEPT:
            chart.armaments.clear()
        armament = chart.armaments[key] = _worked_out(parts, chart)
    return armament


def _worked_out(parts: Sequence[Part], chart: Chart) -> Armament:
    by_range = [list(_guns(parts, at, chart)) for at in BANDS]
    firepower = Firepower(
        [sum(gun.chance() * gun.damage for gun in guns) for guns in by_range],
        [sum(gun.chance(exposed=True) * gun.damage for gun in guns) for guns in by_range],
        [sum(gun.chance(exposed=True) for gun in guns) for guns in by_range],
    )
    return Armament(by_range, firepower)


def _guns(parts: Sequence[Part], at: Range, chart: Chart) -> Iterator[Gun]:
    for part in parts:
        weapon = part.weapon
        level = part.fitting.level
        assert weapon is not None
        if (number := table_number(weapon, level, at)) is not None:
            damage = damage_of(weapon, level, part.axial, chart)
            gun = Gun(part.fitting.id, f"{part.label} {level}", weapon, part.axial, number, damage)
            yield from [gun] * part.working


@lru_cache(maxsize=1024)
def combined(*ships: Firepower) -> Firepower:
    """Add up several ships' firepower. It is cached, because a forecast meets the same fleets in every run."""
    return Firepower(
        _added([ship.damage for ship in ships]),
        _added([ship.damage_if_exposed for ship in ships]),
        _added([ship.hits_if_exposed for ship in ships]),
    )


def _added(figures: Sequence[Sequence[float]]) -> list[float]:
    return [sum(at_one_range) for at_one_range in zip(*figures, strict=True)]
