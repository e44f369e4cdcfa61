"""Writes the line that says what a check is for. It serves every game's request that has a `purpose`."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from starkeeper.engine.narrator import Narrator
from starkeeper.gen.v1.marks_pb import ext_actor
from starkeeper.gen.v1.trace_pb import Trace
from starkeeper.secrecy.subjects import is_nameless
from starkeeper.secrecy.views import children, marked
from starkeeper.wire.schema import own_files


@cache
def methods_with_a_purpose() -> frozenset[str]:
    """Return the gRPC names of the calls that take a `purpose`."""
    return frozenset(
        f"{service.type_name}/{method.name}"
        for file in own_files()
        for service in file.services
        for method in service.methods
        if any(field.name == "purpose" for field in method.input.fields)
    )


def purpose_line(trace: Trace) -> str:
    """Return the line that leads a check, if it has one. No other line of a check ends in a colon."""
    return trace.lines[0] if trace.lines and trace.lines[0].endswith(":") else ""


def tell_purpose(request: Any, roll: Narrator) -> None:
    """Write the line that leads a check. Like a die, it is secret if the name of anyone in the check is."""
    if not request.purpose.strip():
        return
    aim = " ".join(request.purpose.split()).removeprefix("to ").removeprefix("To ").rstrip(".:")
    if aim[1:2].islower():
        aim = aim[0].lower() + aim[1:]
    actors = (child for field, child in children(request) if marked(field, ext_actor))
    roller = next((one for actor in actors for one in _things_in(actor)), None)
    with roll.if_known(*filter(is_nameless, _things_in(request))):
        if roller is None or not roller.name:
            roll.tell(lambda _: f"The aim is to {aim}:")
        else:
            roll.tell(lambda reader: f"{reader.name(roller)} tries to {aim}:")


def _things_in(message: Any) -> Iterator[Any]:
    """Yield the outermost characters and ships. Homebrew takes no part."""
    if hasattr(message, "record"):
        yield message
        return
    for field, child in children(message):
        if field.name != "options":
            yield from _things_in(child)
