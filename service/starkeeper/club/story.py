"""Words each event of a night for its report. It is given only what the reader may see."""

import re

from starkeeper.core.wording import listing
from starkeeper.gen.v1.club_pb import Event, EventKind
from starkeeper.gen.v1.records_pb import Visibility

_FORMAT_1_PLAY = re.compile(r" called [\w/]+:\w+\.")
_FORMAT_1_RECORD = re.compile(r" (\w+) a record\.")
"""Format 1 summed an event up as `Pia called dice:roll.` or `Pia made a record.`"""
_MOST_LINES = 4
_TERM = r"[0-9,]{1,15}(?: \([^()]{1,200}\))?"
_SUM = re.compile(rf"(?:(?<=: )|(?<= is )){_TERM}(?: [+-] {_TERM}){{1,30}} = ")


def is_in_the_story(event: Event) -> bool:
    return event.kind in (EventKind.PLAY, EventKind.RECORD) and not event.undone


def sentences(event: Event) -> str:
    """Tell an event with its totals alone: `rolls Climb: 4 + 2 (Quick) = 6` becomes `rolls Climb: 6`."""
    return _SUM.sub(lambda found: "" if "(" in found[0] else found[0], _summary(event))


def _summary(event: Event) -> str:
    """Return an event's summary. One that could hold a route, a field or an id is reworded."""
    who = event.member_name
    rest = event.summary.removeprefix(event.member_name)
    if event.kind == EventKind.ATTEMPT:
        return f"{who} tried a roll, which was refused or needed a physical die."
    if event.kind == EventKind.UNDO:
        return f"{who} took back no. {event.undoes}."
    if event.kind == EventKind.RECORD and (did := _FORMAT_1_RECORD.fullmatch(rest)):
        return f"{who} {did[1]} {_what_changed(event)}."
    if event.kind == EventKind.PLAY and _FORMAT_1_PLAY.fullmatch(rest):
        lines = event.trace.lines if event.trace else []
        kept = lines if len(lines) <= _MOST_LINES else [*lines[: _MOST_LINES - 1], "…", lines[-1]]
        return " ".join(kept) or (f"{who} changed {_what_changed(event)}." if event.changes else f"{who} played.")
    return event.summary


def _what_changed(event: Event) -> str:
    def name(given: str, kind: str) -> str:
        return given or f"a {kind.rpartition('.')[2].removeprefix('Star').lower()}"

    return listing(dict.fromkeys(name(change.name, change.kind) for change in event.changes))


def workings(event: Event) -> str:
    """Return an event's lines with their arithmetic, or its summary if it has none."""
    if event.trace and event.trace.lines:
        secret = set(event.trace.secret_lines) if event.visibility == Visibility.PUBLIC else set()
        lines = (f"Secret: {line}" if place in secret else line for place, line in enumerate(event.trace.lines))
        return "\n".join(lines)
    return _summary(event)
