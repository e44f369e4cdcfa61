"""Updates the figures that depend on others, after an edit of a character, a vehicle or a challenge."""

from typing import Any

from starkeeper.core.errors import invalid, within
from starkeeper.core.messages import copy_of
from starkeeper.core.wording import camel_case
from starkeeper.engine.edits import Edit, follow
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.play import checked_state
from starkeeper.gen.adventure.v1.challenge_pb import Challenge
from starkeeper.gen.adventure.v1.character_pb import Character, Vehicle
from starkeeper.systems.adventure.catalog import skills_for
from starkeeper.systems.adventure.challenge.setup import CHALLENGES, game_of
from starkeeper.systems.adventure.rules.characters import HULL, POINTS, ready, ready_vehicle


def revise(edit: Edit[Any]) -> None:
    match edit.value:
        case Character():
            _revise_character(edit)
        case Vehicle():
            _revise_vehicle(edit)
        case Challenge():
            _revise_challenge(edit)


def _revise_character(edit: Edit[Character]) -> None:
    _keep_damage(edit, "hit_points", "max_hit_points", POINTS)
    _keep_damage(edit, "stun_points", "max_stun_points", POINTS)
    ready(edit.value, skills_for(edit.options), "")


def _revise_vehicle(edit: Edit[Vehicle]) -> None:
    _keep_damage(edit, "hull", "max_hull", HULL)
    ready_vehicle(edit.value, "")


def _keep_damage(edit: Edit[Any], points: str, maximum: str, default: int) -> None:
    """Keep the damage taken when a maximum changes, unless the edit also sets the points left.

    Points at 0 stay at 0.
    """
    value = edit.value
    before = edit.before
    if before is None or not value.has_field(points):
        return
    old = getattr(before, maximum) if before.has_field(maximum) else default
    new = getattr(value, maximum) if value.has_field(maximum) else default
    left = getattr(before, points) if before.has_field(points) else old
    if getattr(value, points) != left or not 0 < left <= old:
        return
    if old - left >= new:
        message = (
            f"{old - left} points are lost already, so that maximum would leave none. Set the points left as well."
        )
        raise invalid("INVALID_STATE", message, camel_case(maximum))
    setattr(value, points, left + new - old)


def _revise_challenge(edit: Edit[Challenge]) -> None:
    challenge = edit.value
    if not challenge.outcome:
        challenge.options = edit.options
    edit = edit._replace(options=challenge.options)
    for place, one in enumerate(edit.parts("participants", known_by="id")):
        with within(f"participants[{place}].character"):
            _revise_character(one.part(one.value.character, one.before and one.before.character))
    if challenge.vehicle is not None:
        with within("vehicle"):
            _revise_vehicle(edit.part(challenge.vehicle, getattr(edit.before, "vehicle", None)))
    _follow_setup(edit)
    # Loading the challenge as an advance does both checks it and works out its remaining figures.
    checked_state(CHALLENGES, challenge, Narrator.for_trial()).write_back()


def _follow_setup(edit: Edit[Challenge]) -> None:
    """Update a target when its difficulty changes, and a counter when its allowance does."""
    game = game_of(edit.value)
    state = getattr(edit.value, game.key)
    earlier = getattr(edit.before, game.key, None)
    follow(edit.part(state.setup, earlier and earlier.setup), game.figures, lambda setup, _: game.work_out(setup))
    if earlier is None or edit.value.outcome:
        return
    old_setup = copy_of(earlier.setup)
    game.work_out(old_setup)
    for counter, allowance in game.allowances(state.setup).items():
        if getattr(state, counter) == getattr(earlier, counter):
            used = game.allowances(old_setup)[counter] - getattr(earlier, counter)
            if used > allowance:
                message = f"That allows {allowance}, but {used} are used. Set {camel_case(counter)} as well."
                raise invalid("INVALID_STATE", message, f"{camel_case(game.key)}.setup")
            setattr(state, counter, allowance - used)
