"""A table's portraits. Each picture is stored once, and records, revisions and events hold only its digest.

A digest is an ordinary field, so whoever's copy of a record has it may see the picture, and nobody else.
"""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from protobuf import Message
from sqlalchemy import insert, select

from starkeeper.club.kinds import id_of, keepables
from starkeeper.club.records import Records
from starkeeper.club.schema import portraits
from starkeeper.club.session import Session
from starkeeper.core.errors import invalid, join_path
from starkeeper.gen.v1.portrait_pb import Portrait

_MOST_IN_A_CALL = 20
"""The most pictures that one call may bring. Other writers wait while they are decoded."""


def portraits_in(message: Message[Any]) -> Iterator[Portrait]:
    """Yield a thing's own portrait, and that of everyone in it."""
    if (portrait := getattr(message, "portrait", None)) is not None:
        yield portrait
    for _, inner in keepables(message):
        yield from portraits_in(inner)


def _given(message: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Yield each thing that a caller has written out with a portrait, and the portrait's path."""
    if getattr(message, "portrait", None) is not None:
        yield join_path(path, "portrait"), message
    for inner_path, inner in keepables(message, path):
        if not id_of(inner):
            yield from _given(inner, inner_path)


def check_digests(session: Session, message: Message[Any]) -> None:
    """Refuse a digest with no picture, unless the caller can already see that picture at this table."""
    bare = {one.portrait.digest: path for path, one in _given(message) if not one.portrait.image}
    bare.pop("", None)
    if unknown := bare and bare.keys() - _seen_among(session, bare.keys()):
        text = "This table has no such portrait. Send it with its image, or leave the portrait out."
        raise invalid("UNKNOWN_PORTRAIT", text, bare[min(unknown)])


def _seen_among(session: Session, digests: Collection[str]) -> set[str]:
    if session.is_gamekeeper:
        return _stored_among(session, digests)
    records = Records(session)
    seen = set[str]()
    for kept in records.listed():
        # Most records are ruled out without being read.
        if any(digest.encode() in kept.data for digest in digests) and (copy := records.copy_for(kept, session.reader)):
            seen.update(portrait.digest for portrait in portraits_in(copy))
    return seen


def _stored_among(session: Session, digests: Collection[str]) -> set[str]:
    here = (portraits.c.table_id == session.table.id, portraits.c.digest.in_(list(digests)))
    return set(session.db.scalars(select(portraits.c.digest).where(*here)))


def take_pictures(session: Session, message: Message[Any]) -> list[Portrait]:
    """Replace each picture that a caller has sent with its digest, and return the pictures for `keep_pictures`."""
    if not (given := list(_given(message))):
        return []
    check_digests(session, message)
    paths = {one.portrait.image: join_path(path, "image") for path, one in given if one.portrait.image}
    if len(paths) > _MOST_IN_A_CALL:
        text = f"A call may bring {_MOST_IN_A_CALL} pictures to a table. Store these characters and ships one by one."
        raise invalid("INVALID_FIELD", text)
    from starkeeper.core.pictures import portrait_from  # A worker loads Pillow only if it must.

    taken = {image: portrait_from(image, path, is_prepared=True) for image, path in paths.items()}
    for _, one in given:
        digest = taken.get(one.portrait.image, one.portrait).digest
        one.portrait = Portrait(digest=digest) if digest else None
    return list(taken.values())


def keep_pictures(session: Session, pictures: Iterable[Portrait]) -> None:
    """Store the pictures that the table lacks. Their bytes count towards the limit on its log."""
    if not (images := {picture.digest: picture.image for picture in pictures}):
        return
    for digest in sorted(images.keys() - _stored_among(session, images)):
        session.db.execute(insert(portraits), {"table_id": session.table.id, "digest": digest, "image": images[digest]})
        session.log_bytes += len(images[digest])


def stored_pictures(session: Session, digests: Collection[str]) -> dict[str, bytes]:
    here = (portraits.c.table_id == session.table.id, portraits.c.digest.in_(list(digests)))
    return {row.digest: bytes(row.image) for row in session.db.execute(select(portraits).where(*here))}


def fill_portraits(session: Session, seen: Message[Any]) -> None:
    """Put the pictures in a viewer's copy, for a print."""
    if bare := [portrait for portrait in portraits_in(seen) if not portrait.image]:
        images = stored_pictures(session, {portrait.digest for portrait in bare})
        for portrait in bare:
            portrait.image = images.get(portrait.digest, b"")
