"""Writes replies as proto JSON."""

from typing import Any

import msgspec

from starkeeper.core.names import name_key
from starkeeper.wire.json_input import objects_in
from starkeeper.wire.schema import registry

_ALWAYS_SHOWN = frozenset({"type", "record", "id", "externalid", "secrecy"})


def reply_json(reply: Any) -> bytes:
    """Return a reply's JSON. Zero values are written out, except in place of something that is withheld."""
    trace = getattr(reply, "trace", None)
    text: str = reply.to_json(always_emit_implicit=trace is None or not trace.withheld, registry=registry())
    if '"revealedFields"' not in text:
        return text.encode()
    value = msgspec.json.decode(text)
    for fields in objects_in(value):
        _leave_out_withheld(fields)
    return msgspec.json.encode(value)


def _leave_out_withheld(value: dict[str, Any]) -> None:
    """Delete the concealed fields from an object that is a player's copy.

    A copy is recognised by having only zeros in those fields.
    """
    if isinstance(secrecy := value.get("secrecy"), dict) and not secrecy.get("hidden"):
        shown = _ALWAYS_SHOWN.union(map(name_key, secrecy.get("revealedFields", ())))
        concealed = [name for name in value if name_key(name) not in shown]
        if all(_is_zero(value[name]) for name in concealed):
            for name in concealed:
                del value[name]


def _is_zero(value: Any) -> bool:
    return not value or value == "0" or (isinstance(value, str) and value.endswith("_UNSPECIFIED"))
