"""Places and distances on a fight's plane, in metres. A `position` of 20 means the place (20, 0)."""

from math import dist

from starkeeper.core.errors import invalid
from starkeeper.gen.onedice.v1.combatant_pb import Combatant
from starkeeper.gen.onedice.v1.fight_action_pb import FightMove, FightOverride
from starkeeper.gen.onedice.v1.power_pb import PowerUse
from starkeeper.gen.v1.place_pb import Place

FURTHEST = 1_000_000
_A_HAIR = 0.001
Spot = tuple[float, float]
"""The x and y of a place."""


def metres_between(here: Spot, there: Spot) -> int:
    """Return the whole metres between two spots, after rounding to a centimetre. 0 means hand to hand."""
    return int(dist(here, there) + 0.005)


def is_same(here: Spot, there: Spot) -> bool:
    """Whether two spots are so close that there is no direction from one to the other."""
    return dist(here, there) <= _A_HAIR


def towards(here: Spot, there: Spot, metres: float) -> Spot:
    """Return the spot that is `metres` from here in the direction of there. A negative distance goes the other way."""
    share = metres / dist(here, there)
    x, y = (round(start + (end - start) * share, 3) for start, end in zip(here, there, strict=True))
    return on_the_plane(x), on_the_plane(y)


def on_the_plane(coordinate: float) -> float:
    return max(-FURTHEST, min(coordinate, FURTHEST)) + 0.0  # The sum turns -0.0 into 0.0.


def is_on_the_line(spot: Spot) -> bool:
    x, y = spot
    return not y and x == round(x)


def in_words(spot: Spot) -> str:
    """Return `(12.5, -8)`."""
    x, y = (f"{round(coordinate, 1) + 0.0:.1f}".removesuffix(".0") for coordinate in spot)
    return f"({x}, {y})"


def as_place(spot: Spot) -> Place:
    return Place(x=spot[0], y=spot[1])


def move_to(spot: Spot) -> FightMove:
    return FightMove(to=round(spot[0])) if is_on_the_line(spot) else FightMove(place=as_place(spot))


def spot_of(state: Combatant) -> Spot:
    return (state.position, 0) if state.place is None else (state.place.x, state.place.y)


def put(state: Combatant, spot: Spot) -> None:
    state.place = as_place(spot)
    state.position = state.last_position = round(spot[0])


def reconcile(state: Combatant) -> None:
    """Make a combatant's `place` and `position` agree. The one that the caller gave or changed wins."""
    if state.place is None:
        if state.has_field("position"):
            put(state, (state.position, 0))
        return
    x, y = checked(state.place, "place")
    if state.position != round(x) and state.has_field("position"):
        was = state.last_position if state.has_field("last_position") else None
        if round(x) == was:
            x = state.position
        elif state.position != was:
            message = f"`position` is {state.position:,}, but `place` has an x of {x:g}. Leave one of them out."
            raise invalid("INVALID_FIELD", message, "position")
    put(state, (x, y))


def goal_of(order: FightMove | FightOverride | PowerUse, path: str) -> Spot | None:
    """Return the spot that an order gives as a place or a position, if any.

    `path` is the prefix for an error's field.
    """
    if isinstance(order, FightOverride):
        position = order.position if order.has_field("position") else None
    else:
        position = order.to if order.has_field("to") else None
    if order.place is None:
        return None if position is None else (position, 0)
    if position is not None:
        raise invalid("INVALID_FIELD", "Give a place or a position, not both.", f"{path}place")
    return checked(order.place, f"{path}place")


def checked(place: Place, field: str) -> Spot:
    if max(abs(place.x), abs(place.y)) > FURTHEST:
        raise invalid("INVALID_FIELD", f"In a fight, x and y run from -{FURTHEST:,} to {FURTHEST:,} metres.", field)
    return place.x, place.y
