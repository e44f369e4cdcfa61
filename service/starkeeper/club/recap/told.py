"""Reads from one reader's log what no record keeps: how checks went, and how concealed foes fell."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from starkeeper.club.kinds import unpack_stored
from starkeeper.club.log import read_event
from starkeeper.club.session import Session
from starkeeper.club.story import sentences
from starkeeper.engine.purposes import methods_with_a_purpose, purpose_line
from starkeeper.gen.v1.club_pb import Event, EventKind
from starkeeper.gen.v1.view_pb import Scene


class Check(NamedTuple):
    aim: str
    """Such as `Grey tries to force the airlock`."""
    outcome: str


def checks_among(session: Session, events: Iterable[Event]) -> Iterator[Check]:
    """Yield the checks that are not undone, and whose purpose the reader was told."""
    numbers = (one.number for one in events if one.kind == EventKind.PLAY and one.method in methods_with_a_purpose())
    for number in sorted(numbers):
        event = read_event(session, number, with_result=False)
        if not event.undone and event.trace and (lead := purpose_line(event.trace)):
            event.summary = event.summary.removeprefix(lead).strip()
            yield Check(lead.removesuffix(":"), sentences(event))


def fates_in(
    session: Session, scene: Scene, played: Sequence[int], fates: Callable[[Any], dict[str, str]]
) -> dict[str, str]:
    """Return how each fallen piece fell, as the reader last heard it, for the pieces whose view says only that they are
    down.
    """
    wanted = {piece.id for piece in scene.pieces if piece.down and [one.key for one in piece.conditions] == ["down"]}
    found: dict[str, str] = {}
    for number in reversed(played):
        if wanted <= found.keys():
            break
        if (result := read_event(session, number).result) is not None:
            found = fates(unpack_stored(result)) | found
    return {piece_id: fate for piece_id, fate in found.items() if piece_id in wanted}
