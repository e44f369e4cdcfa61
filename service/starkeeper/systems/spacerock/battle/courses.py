"""Where a piloting action would take a ship, worked out without dice (Piloting Action, Large structures, Planets)."""

from starkeeper.core.errors import not_allowed
from starkeeper.gen.spacerock.v1.battle_pb import Hazard, HazardKind
from starkeeper.gen.spacerock.v1.order_pb import Fly, Manoeuvre
from starkeeper.systems.spacerock.battle.battlespace import FARTHEST_BAND, Battlespace, Course, overlaps
from starkeeper.systems.spacerock.rules.scene import Warship


def at_rest(warship: Warship) -> Course:
    return Course(warship.state.band, warship.heading)


def plot(space: Battlespace, warship: Warship, fly: Fly, start: Course) -> Course:
    """Return where these legs lead from the end of `start`. Refuse them if the ship cannot fly them."""
    ship = warship.ship
    course = Course(start.band, start.heading, start.boosted or fly.manoeuvre == Manoeuvre.BOOST, start.stopped)
    movement = ship.movement * (2 if course.boosted else 1)
    if fly.manoeuvre == Manoeuvre.EVADE:
        course.spent = movement // 2
    for place, leg in enumerate(fly.legs):
        path = f"fly.legs[{place}]"
        if leg.flip:
            _spend(warship, course, ship.inertia, movement, path)
            course.heading = -course.heading
        for _ in range(leg.bands):
            _step(space, warship, course, movement, path)
        course.stops.append((leg.flip, course.band))
    if (
        course.atmospheres
        and fly.manoeuvre not in (Manoeuvre.BOOST, Manoeuvre.EVADE)
        and sum(leg.bands + leg.flip for leg in fly.legs) == 1
    ):
        course.atmospheres = []  # The ship's whole Movement went on that one band.
    course.stopped = course.stopped or fly.manoeuvre == Manoeuvre.RAM
    return course


def _spend(warship: Warship, course: Course, cost: int, movement: int, path: str) -> None:
    if course.stopped:
        message = f"A collision in band {course.band} ends {warship.name}'s movement. End the course there."
        raise not_allowed("OUT_OF_RANGE", message, path)
    course.spent += cost
    if course.spent > movement:
        costs = f"a band costs 1, a flip {warship.ship.inertia} and evading {movement // 2}"
        message = f"That course needs more than {warship.name}'s Movement of {movement}: {costs}. Shorten it, or boost."
        raise not_allowed("OUT_OF_RANGE", message, path)


def _step(space: Battlespace, warship: Warship, course: Course, movement: int, path: str) -> None:
    last = course.band
    band = course.band + course.heading
    _spend(warship, course, 1, movement, path)
    if not space.is_open(band):
        why = "The line ends" if abs(band) > FARTHEST_BAND else "A planet blocks the way"
        raise not_allowed("OUT_OF_RANGE", f"{why} at band {band}. Stop at band {last}, or flip.", path)
    course.band = band
    if space.state.hazards:
        course.fields += [each for each in space.at(HazardKind.ASTEROID_FIELD, band) if not overlaps(each, last, last)]
        planets = space.hazards(HazardKind.PLANET)
        course.atmospheres += [planet for planet in planets if planet.atmosphere and abs(planet.band - band) == 1]
    if structures := structures_at(space, warship, band):
        slowing = max(0, warship.ship.inertia - 1)
        if course.spent + slowing <= movement:
            course.spent += slowing
        else:
            course.spent = movement
            course.crash = structures[0]
            course.stopped = True


def structures_at(space: Battlespace, warship: Warship, band: int) -> list[Hazard | Warship]:
    found: list[Hazard | Warship] = [*space.at(HazardKind.STRUCTURE, band)] if space.state.hazards else []
    for other in space.warships.values():
        if (
            other.state.structure
            and other is not warship
            and other.on_the_line
            and other.state.band == band
            and warship.sees(other)
        ):
            found.append(other)
    return found
