"""Reads the things and house rules that a call takes in a `google.protobuf.Any`."""

from typing import Any

from protobuf.wkt import Any as Packed

from starkeeper.club.kinds import kind_of, require_kind, unpack_given
from starkeeper.core.errors import invalid, within
from starkeeper.core.messages import system_of
from starkeeper.core.wording import listing, quoted
from starkeeper.gen.v1.encounter_pb import Encounter
from starkeeper.secrecy.gaps import validate_read
from starkeeper.systems import SYSTEMS
from starkeeper.wire.validation import validate


def given_thing(packed: Packed | None, field: str, *, validated: bool = True) -> Any:
    """Unpack a value of any kind that a table could keep, such as a character or a fight."""
    assert packed is not None
    with within(field):
        value = unpack_given(packed)
        require_kind(kind_of(value.desc()), "@type")
        if validated:
            validate(value)
    return value


def given_things(request: Any) -> tuple[list[Any], Any]:
    """Return a request's `values` and its house rules. A value may be known only in part."""
    values = unpacked_values(request)
    for place, value in enumerate(values):
        with within(f"values[{place}]"):
            validate_read(value, needs_all_figures=False)
    game = game_for(request, values)
    return values, given_as(request.options, f"{game}.Options", "options") if game else None


def unpacked_values(request: Any) -> list[Any]:
    return [given_thing(packed, f"values[{place}]", validated=False) for place, packed in enumerate(request.values)]


def game_for(request: Any, values: list[Any]) -> str:
    """Return the game of a request's values, or else the one that its `system` names."""
    game = game_of(values)
    named = getattr(request, "system", "")
    if named and named not in SYSTEMS:
        raise invalid("INVALID_FIELD", f"There is no game {quoted(named)}. Give {listing(SYSTEMS, 'or')}.", "system")
    if named and game and named != game:
        raise invalid("INVALID_FIELD", f"These values belong to {game}, not to {named}.", "system")
    return game or named


def game_of(values: list[Any]) -> str:
    """Return the one game that these things belong to. A note belongs to no game, and an encounter to its scene's."""
    games = {one.scene_kind.partition(".")[0] if isinstance(one, Encounter) else system_of(one) for one in values}
    games.discard("")
    if len(games) > 1:
        message = f"These belong to more than one game: {listing(sorted(games))}. Print each game's by itself."
        raise invalid("INVALID_FIELD", message, "values")
    return games.pop() if games else ""


def given_options(packed: Packed | None, value: Any, field: str = "options") -> Any:
    if packed is not None and not system_of(value):
        raise invalid("INVALID_FIELD", f"A {kind_of(value.desc())} belongs to no game. Leave {field} out.", field)
    return given_as(packed, f"{system_of(value)}.Options", field)


def given_as(packed: Packed | None, kind: str, field: str) -> Any:
    """Unpack a value that must be of one kind. Return None if the caller left it out."""
    if packed is None:
        return None
    with within(field):
        message = unpack_given(packed)
        if kind_of(message.desc()) != kind:
            raise invalid("INVALID_FIELD", f"To go with this value, {field} must be a {kind}.", "@type")
        validate(message)
    return message
