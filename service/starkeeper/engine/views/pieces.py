"""What every game's pieces and sheets are made of. Each function takes a viewer's copy."""

from typing import Any

from starkeeper.engine.silhouettes import plan_of
from starkeeper.engine.stations import crew_of
from starkeeper.gen.v1.board_pb import Fact, Section
from starkeeper.gen.v1.view_pb import Bar, Piece
from starkeeper.secrecy.concealment import controllers_of
from starkeeper.secrecy.subjects import is_nameless, subject_of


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
    return piece


def own_id(thing: Any) -> str:
    """Return the id of the piece on a thing's own sheet."""
    return str((thing.record and thing.record.id) or thing.external_id or "self")


def _name(thing: Any, piece_id: str) -> str:
    if name := getattr(thing, "name", ""):
        return str(name)
    if not is_nameless(thing) or thing.secrecy.hidden:
        return f"Unnamed {thing.desc().name.removeprefix('Star').lower()}"
    stand_in = subject_of(thing).stand_ins.for_id(piece_id)
    return stand_in[0].upper() + stand_in[1:]


def put_first(piece: Piece, *keys: str) -> None:
    """Move the conditions with these keys to the front. If a piece is down, its first condition must say why."""
    piece.conditions = sorted(piece.conditions, key=lambda condition: condition.key not in keys)


def bar(key: str, label: str, value: int, most: int) -> Bar:
    return Bar(key=key, label=label, value=max(0, min(value, most)), max=most)


def section(title: str, *lines: tuple[str, object]) -> Section:
    """Return a section of facts from pairs of a label and a value. A value of None or "" is left out."""
    facts = [Fact(label=label, text=str(says)) for label, says in lines if says is not None and says != ""]
    return Section(title=title, facts=facts)
