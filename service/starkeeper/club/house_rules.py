"""A table's house rules and homebrew: at most one `Options` for each system, which every member can read."""

from collections.abc import Iterator
from typing import Any

from protobuf import Message
from protobuf.wkt import Any as Packed

from starkeeper.club.kinds import keepables, unpack_given, unpack_stored
from starkeeper.core.errors import Problems, invalid
from starkeeper.core.names import name_key
from starkeeper.core.validation import validate
from starkeeper.core.views import player_view
from starkeeper.core.wording import quoted
from starkeeper.gen.v1.club_pb import Table


def options_for(table: Table, system: str) -> Any:
    wanted = f"starkeeper.{system}.v1.Options"
    return next((unpack_stored(packed) for packed in table.options if packed.is_type(wanted)), None)


def checked_options(packed: Packed) -> Packed:
    options = unpack_given(packed)
    if options.desc().name != "Options":
        message = 'House rules are a system\'s Options, with an "@type" such as "onedice.Options".'
        raise invalid("INVALID_FIELD", message)
    for _, value in keepables(options):
        value.record = None  # Homebrew is a pattern to copy, even if it was taken from a stored record.
    validate(options)
    problems, names = Problems(), set()
    for path, place, entry in _homebrew(options):
        name = getattr(entry, "name", "")
        if player_view(entry) != entry:
            advice = "Take out its secrecy and notes, or keep it as a hidden record."
            message = f"Every member can read homebrew, and {quoted(name)} has secrets. {advice}"
            problems.add(f"{path}[{place}]", message)
        if name and (path, name_key(name)) in names:
            problems.add(f"{path}[{place}].name", f"Two entries are called {quoted(name)}. Rename or remove one.")
        names.add((path, name_key(name)))
    problems.refuse("INVALID_FIELD")
    return Packed.pack(options)


def _homebrew(options: Any) -> Iterator[tuple[str, int, Message[Any]]]:
    homebrew = getattr(options, "homebrew", None)
    for field in homebrew or ():
        entries = homebrew[field]  # type: ignore[index]
        for place, entry in enumerate(entries) if isinstance(entries, list) else ():
            if isinstance(entry, Message):
                yield f"homebrew.{field.json_name}", place, entry
