"""Validates a request that holds a player's copies.

A field that the Gamekeeper has concealed is not the caller's mistake.
"""

from collections.abc import Iterator
from typing import Any

from protobuf import DescField, Message, ScalarType
from protovalidate._gen.buf.validate.validate_pb import ext_field

from starkeeper.core.errors import CallError, join_path, not_allowed
from starkeeper.core.messages import element_of
from starkeeper.secrecy.views import children_by_path
from starkeeper.secrecy.withheld import withheld_fields
from starkeeper.wire.validation import validate

_NOTES = frozenset({"notes", "gamekeeper_notes", "portrait"})
_CONTENTS = {"StarSector": "clusters", "StarCluster": "systems", "Battle": "combatants"}
"""The field that a map or a battle is made of."""
_STAND_IN = 1
"""A figure that is within the bounds of every ability."""


def is_known_in_part(thing: Any) -> bool:
    """Whether a player's copy lacks more than its notes and its portrait."""
    return bool(withheld_fields(thing) - _NOTES)


def concealed_error(view: Any, path: str) -> CallError:
    name = getattr(view, "name", "") or "something here"
    return not_allowed("CONCEALED", f"This needs more of {name} than the Gamekeeper has revealed. Ask them.", path)


def require_contents(view: Any, path: str) -> None:
    """Refuse a map or a battle whose contents are withheld, since it would be shown as empty."""
    if _CONTENTS.get(view.desc().name) in withheld_fields(view):
        raise concealed_error(view, path)


def validate_read(request: Message[Any], *, needs_all_figures: bool) -> None:
    """Validate what is known. Refuse as `CONCEALED` a request that cannot do without the rest."""
    views = dict(_views(request))
    for path, view in _outermost_records(request):
        require_contents(view, path)
        if needs_all_figures and is_known_in_part(view):
            raise concealed_error(view, path)
    abilities = [(view, field) for view in views.values() for field in _withheld_abilities(view)]
    for view, field in abilities:
        view[field] = _STAND_IN
    try:
        validate(request)
    except CallError as error:
        refusal = error
    else:
        return
    finally:
        for view, field in abilities:
            del view[field]
    for path, view in views.items():
        gaps = {join_path(path, field.json_name) for field in _withheld(view)}
        if any(violation.field in gaps for violation in refusal.violations):
            raise concealed_error(view, path)
    raise refusal


def _withheld(view: Any) -> list[DescField]:
    names = withheld_fields(view)
    return [field for field in view.desc().fields if field.name in names]


def _withheld_abilities(view: Any) -> list[DescField]:
    """Return the withheld figures that a record must have to be valid."""
    if not hasattr(view, "record"):
        return []
    return [field for field in _withheld(view) if element_of(field) == ScalarType.INT32 and _is_required(field)]


def _is_required(field: DescField) -> bool:
    return field.proto.options is not None and field.proto.options[ext_field].required


def _views(message: Message[Any], path: str = "") -> Iterator[tuple[str, Any]]:
    for here, part in children_by_path(message, path):
        if getattr(part, "secrecy", None) is not None and withheld_fields(part):
            yield here, part
        yield from _views(part, here)


def _outermost_records(message: Message[Any], path: str = "") -> Iterator[tuple[str, Any]]:
    for here, part in children_by_path(message, path):
        if hasattr(part, "record") and hasattr(part, "secrecy"):
            yield here, part
        else:
            yield from _outermost_records(part, here)
