"""Writes replies as proto JSON."""

from typing import Any

import msgspec

from starkeeper.core.names import name_key
from starkeeper.wire.schema import registry

_ALWAYS_SHOWN = frozenset({"type", "record", "id", "externalid", "secrecy"})


def reply_json(reply: Any) -> bytes:
    """Zero values are written out, except where one would stand for something that is withheld."""
    trace = getattr(reply, "trace", None)
    text: str = reply.to_json(always_emit_implicit=trace is None or not trace.withheld, registry=registry())
    if '"revealedFields"' not in text:
        return text.encode()
    value = msgspec.json.decode(text)
    _leave_out_withheld(value)
    return msgspec.json.encode(value)


def _leave_out_withheld(value: Any) -> None:
    """A player's view of something concealed is told from the whole by having nothing but zeros where it is so."""
    if isinstance(value, dict) and isinstance(secrecy := value.get("secrecy"), dict) and not secrecy.get("hidden"):
        shown = _ALWAYS_SHOWN.union(map(name_key, secrecy.get("revealedFields", ())))
        concealed = [name for name in value if name_key(name) not in shown]
        if all(_is_zero(value[name]) for name in concealed):
            for name in concealed:
                del value[name]
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        _leave_out_withheld(part)


def _is_zero(value: Any) -> bool:
    return not value or value == "0" or (isinstance(value, str) and value.endswith("_UNSPECIFIED"))
