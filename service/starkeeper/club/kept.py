"""One record as the store holds it."""

from functools import cached_property
from typing import Any

from msgspec import Struct
from protobuf import Message

from starkeeper.club.kinds import become, id_of, kinds, reduce_to_reference, references
from starkeeper.club.people import AnyRow
from starkeeper.core.cancellation import stop_if_too_large
from starkeeper.core.errors import CallError, Status, not_allowed
from starkeeper.core.messages import copy_of
from starkeeper.gen.v1.records_pb import Record
from starkeeper.secrecy.views import is_over, is_scene

STATE_COLUMNS = ("controllers", "pending", "deleted", "set_aside", "data")
"""The columns of a record that an undo puts back."""


class Kept(Struct, frozen=True, dict=True):
    """A record as it is stored."""

    id: str
    kind: str
    etag: str
    controllers: list[str]
    pending: bool
    deleted: bool
    data: bytes
    set_aside: bool = False
    undos: int = 0

    @classmethod
    def of(cls, row: AnyRow) -> "Kept":
        return cls(**{name: getattr(row, name) for name in cls.__struct_fields__})

    def message(self) -> Any:
        """Parse and return its value. The records inside it are not filled in."""
        stop_if_too_large(len(self.data))
        message: Any = kinds()[self.kind].from_binary(self.data)
        message.record = self.record()
        return message

    @cached_property
    def parsed(self) -> Any:
        """Its value, parsed once and shared. Do not change it, or put it inside another message."""
        return self.message()

    def record(self) -> Record:
        return Record(id=self.id, etag=self.etag, controllers=list(self.controllers))

    def state(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in STATE_COLUMNS}

    def check_etag(self, etag: str) -> None:
        if etag and etag != self.etag:
            message = "This has changed since it was read. Read it again, and try again."
            raise CallError(Status.ABORTED, "STALE_ETAG", message, metadata={"recordId": self.id})


def stored_form(message: Any, before: Kept | None = None) -> bytes:
    """Return the bytes to store.

    Records inside become bare references, but a finished scene keeps their final figures.
    """
    stored = copy_of(message)
    stored.record = None
    inside = [reference for _, reference in references(stored)]
    if not is_finished(stored):
        for reference in inside:
            reduce_to_reference(reference)
    elif before is not None and is_finished(before.parsed):
        ended_with = {id_of(reference): reference for _, reference in references(before.message())}
        for reference in inside:
            become(reference, ended_with.get(id_of(reference), reference))
    data: bytes = stored.to_binary()
    return data


def is_finished(message: Message[Any]) -> bool:
    return is_scene(message) and is_over(message)


def require_playable(kept: Kept, field: str = "") -> None:
    if kept.deleted:
        raise not_allowed("RECORD_DELETED", "That has been deleted. Restore it first.", field)
    if kept.pending:
        raise not_allowed("RECORD_PENDING", "This awaits a Gamekeeper's approval.", field)
