"""What every game's pieces and sheets are made of. Each function takes a viewer's copy."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from starkeeper.engine.silhouettes import plan_of
from starkeeper.engine.stations import crew_of
from starkeeper.gen.v1.board_pb import Fact, Section
from starkeeper.gen.v1.view_pb import Bar, Piece
from starkeeper.secrecy.concealment import controllers_of
from starkeeper.secrecy.subjects import is_nameless, subject_of
from starkeeper_pdf.initials import UNKNOWN, Initials


def is_of_the_party(thing: Any) -> bool:
    """Whether a player has it, or it is in full view and not the Gamekeeper's."""
    piece = piece_of(thing)
    return bool(piece.controllers) or not (piece.concealed or getattr(thing, "npc", False))


def piece_of(thing: Any, participant: Any = None) -> Piece:
    """Begin the piece of a character or a ship, with ids, name, art and secrecy. In a scene, give its participant."""
    record_id = thing.record.id if thing.record else ""
    piece_id = participant.id if participant is not None else own_id(thing)
    secrecies = [one.secrecy for one in (thing, participant) if getattr(one, "secrecy", None) is not None]
    piece = Piece(
        id=piece_id,
        record_id=record_id,
        external_id=getattr(participant, "external_id", "") or thing.external_id,
        name=_name(thing, piece_id),
        side=getattr(participant, "side", ""),
        controllers=sorted({*controllers_of(thing), *crew_of(thing)}),
        concealed=bool(secrecies),
        hidden=any(secrecy.hidden for secrecy in secrecies),
    )
    if (portrait := getattr(thing, "portrait", None)) is not None and portrait.digest:
        piece.portrait = portrait.digest
    if (plan := plan_of(thing)) is not None:
        piece.silhouette = plan.code()
    if participant is not None:
        mark_party(piece, thing)
        if _has_a_stand_in(thing):
            piece.initials = UNKNOWN
    return piece


def mark_party(piece: Piece, thing: Any) -> None:
    if piece.controllers or not (piece.concealed or getattr(thing, "npc", True)):
        piece.party = True


def give_initials(pieces: Iterable[Piece]) -> None:
    """Letter a scene's pieces in the order in which printed tokens are lettered, so that clashes end the same way.

    A printed token with a picture has no letters, so those pieces come last.
    """

    def rank(piece: Piece) -> tuple[object, ...]:
        return bool(piece.portrait or piece.silhouette), piece.hidden, not piece.party, piece.name

    initials = Initials()
    for piece in sorted(pieces, key=rank):
        piece.initials = piece.initials or initials.of(piece.name)


def own_id(thing: Any) -> str:
    """Return the id of the piece on a thing's own sheet."""
    return str((thing.record and thing.record.id) or thing.external_id or "self")


def _has_a_stand_in(thing: Any) -> bool:
    return not getattr(thing, "name", "") and is_nameless(thing) and not thing.secrecy.hidden


def _name(thing: Any, piece_id: str) -> str:
    if not _has_a_stand_in(thing):
        return getattr(thing, "name", "") or f"Unnamed {thing.desc().name.removeprefix('Star').lower()}"
    stand_in = subject_of(thing).stand_ins.for_id(piece_id)
    return stand_in[0].upper() + stand_in[1:]


def put_first(piece: Piece, *keys: str) -> None:
    """Move the conditions with these keys to the front. If a piece is down, its first condition must say why."""
    piece.conditions = sorted(piece.conditions, key=lambda condition: condition.key not in keys)


def bar(key: str, label: str, value: int, most: int) -> Bar:
    return Bar(key=key, label=label, value=max(0, min(value, most)), max=most)


class KeyedLine(NamedTuple):
    """A line of a section, with the key by which a client finds it."""

    label: str
    says: object
    key: str


def section(title: str, *lines: tuple[str, object] | KeyedLine, key: str | None = None) -> Section:
    """Return a section of facts from pairs of a label and a value. A value of None or "" is left out."""
    return Section(title=title, key=key, facts=[_fact(*line) for line in lines if line[1] not in (None, "")])


def _fact(label: str, says: object, key: str | None = None) -> Fact:
    return Fact(label=label, text=str(says), key=key)
