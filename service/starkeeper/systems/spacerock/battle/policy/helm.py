"""The courses that a pilot with no orders flies."""

from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from functools import lru_cache

from starkeeper.core.errors import CallError
from starkeeper.gen.spacerock.v1.battle_pb import HazardKind
from starkeeper.gen.spacerock.v1.order_pb import Fly, Leg, Manoeuvre
from starkeeper.systems.spacerock.battle.actions import Plan
from starkeeper.systems.spacerock.battle.battlespace import FARTHEST_BAND, Course, towards
from starkeeper.systems.spacerock.battle.courses import plot
from starkeeper.systems.spacerock.battle.offers import plain_courses
from starkeeper.systems.spacerock.rules.scene import Warship

FATAL = 100
"""The `danger` of ending within reach of a black hole's pull. It outweighs every other danger."""
_COLLISION = 5


class Stance(Enum):
    DUEL = auto()
    """Keep out of hazards, and seek the enemy's tail."""
    CLOSE = auto()
    """Get near the enemy, through fields if need be."""
    SHELTER = auto()
    """Keep out of hazards, and put a field or a cloud in the way of the enemy's fire."""


def danger(plan: Plan, course: Course, *, fields: bool = True) -> int:
    """Estimate the HUL that a course would cost by the start of the ship's next turn."""
    space = plan.space
    cost = _COLLISION * (len(course.atmospheres) + bool(course.crash))
    if not space.state.hazards:
        return cost
    if fields:
        cost += sum(field.level for field in (*course.fields, *space.at(HazardKind.ASTEROID_FIELD, course.band)))
    for hole in space.hazards(HazardKind.BLACK_HOLE):
        if abs(hole.band - course.band) <= plan.ship.inertia:
            cost += FATAL
    return cost


def best_course(plan: Plan, target: Warship, manoeuvre: Manoeuvre, stance: Stance) -> tuple[list[Leg], int]:
    """Return the legs of the best course, and its danger. The list is shared, so copy it for an order."""
    ship = plan.ship
    start = plan.course
    space = plan.space
    reach = 2 * ship.movement if manoeuvre == Manoeuvre.BOOST else ship.movement
    if manoeuvre == Manoeuvre.EVADE:
        reach -= ship.movement // 2
    gap = (target.state.band - start.band) * start.heading
    ranked = _by_position(reach, ship.inertia, gap, target.heading * start.heading, closing=stance == Stance.CLOSE)
    if any(combatant.structure for combatant in space.state.combatants):  # It moves, so skip the cache.
        return _safest(plan, target, ranked, manoeuvre, stance)
    if not space.state.hazards and abs(start.band) + reach <= FARTHEST_BAND:
        return ranked[0], 0
    known = space.best_courses
    key = manoeuvre, stance, ship.movement, ship.inertia, start.band, start.heading, gap, target.heading
    if key not in known:
        known[key] = _safest(plan, target, ranked, manoeuvre, stance)
    return known[key]


@lru_cache(maxsize=4096)
def _by_position(reach: int, inertia: int, there: int, facing: int, *, closing: bool) -> list[list[Leg]]:
    return sorted(plain_courses(reach, inertia), key=lambda legs: rank(legs, inertia, there, facing, closing=closing))


def rank(legs: list[Leg], inertia: int, there: int, facing: int, *, closing: bool = False) -> tuple[int, ...]:
    """Return a course's sort key, with the best lowest.

    It is worked out for a ship in band 0 that faces right. The enemy is in band `there`, with the heading `facing`.
    """
    band = 0
    heading = 1
    spent = 0
    for leg in legs:
        heading = -heading if leg.flip else heading
        band += heading * leg.bands
        spent += leg.bands + inertia * leg.flip
    bearing = towards(band, there)
    distance = abs(abs(there - band) - 1)
    turns_its_tail = bearing == -heading
    if closing:
        return distance + inertia * turns_its_tail, bearing != facing, spent
    return bearing != facing, turns_its_tail, distance, spent


def _safest(
    plan: Plan, target: Warship, ranked: list[list[Leg]], manoeuvre: Manoeuvre, stance: Stance
) -> tuple[list[Leg], int]:
    options: list[tuple[int, int, int, list[Leg]]] = []
    for legs, course in flyable(plan, ranked, manoeuvre):
        cost = danger(plan, course, fields=stance != Stance.CLOSE)
        if not cost and stance != Stance.SHELTER:
            return legs, 0
        cover, dust = plan.space.shelter(target.state.band, course.band) if stance == Stance.SHELTER else (0, False)
        options.append((cost, -cover - dust, len(options), legs))
    cost, _, _, legs = min(options)
    return legs, cost


def flyable(plan: Plan, courses: list[list[Leg]], manoeuvre: Manoeuvre) -> Iterator[tuple[list[Leg], Course]]:
    for legs in courses:
        with suppress(CallError):
            yield legs, plot(plan.space, plan.warship, Fly(legs=legs, manoeuvre=manoeuvre), plan.course)


def course_to_jump(plan: Plan, obstacles: list[Warship]) -> list[Leg] | None:
    """Return a course that the ship is sure to survive, and that ends with nothing ahead."""
    courses = list(plain_courses(plan.ship.movement, plan.ship.inertia))
    for legs, course in flyable(plan, courses, Manoeuvre.JUMP):
        met = (*plan.space.at(HazardKind.ASTEROID_FIELD, plan.course.band), *course.fields)
        survives = sum(field.level for field in met) < plan.ship.hull and not course.crash
        if survives and plan.space.clear_to_jump(course.band, course.heading, obstacles):
            return legs
    return None


def course_to_ram(plan: Plan, target: Warship) -> list[Leg] | None:
    """Return the straight course to the enemy's band, if the ship can fly it without falling into a black hole."""
    gap = (target.state.band - plan.course.band) * plan.course.heading
    if abs(gap) > plan.ship.movement:
        return None
    straight = [Leg(flip=gap < 0, bands=abs(gap))] if gap else []
    for legs, course in flyable(plan, [straight], Manoeuvre.RAM):
        if not danger(plan, course, fields=False):
            return legs
    return None


def meets_field(plan: Plan, legs: list[Leg]) -> bool:
    """Whether the ship starts its turn in a field, or would enter one on this course."""
    if not plan.space.state.hazards or not plan.space.hazards(HazardKind.ASTEROID_FIELD):
        return False
    if plan.space.at(HazardKind.ASTEROID_FIELD, plan.course.band):
        return True
    return bool(plot(plan.space, plan.warship, Fly(legs=legs), plan.course).fields)
