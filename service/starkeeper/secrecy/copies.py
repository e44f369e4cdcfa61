"""The one function that makes a viewer's copy. Replies, records, events, exports and prints all come through it."""

from collections.abc import Sequence
from typing import Any, TypeVar

from protobuf import Message

from starkeeper.core.messages import copy_of
from starkeeper.gen.v1.note_pb import Note
from starkeeper.gen.v1.play_pb import PlainEvent, Turn
from starkeeper.gen.v1.trace_pb import Trace
from starkeeper.secrecy.audience import Edit, Told, version_for
from starkeeper.secrecy.concealment import (
    Concealed,
    controllers_of,
    find_concealed,
    forget_ids,
    forget_sides,
    held_by,
    ids_in,
    sides_in,
)
from starkeeper.secrecy.open_play import in_the_open
from starkeeper.secrecy.subjects import EVERYONE, Subject
from starkeeper.secrecy.views import children, keep_only, plain_of, redact, walk

M = TypeVar("M", bound=Message[Any])


def viewers_copy(
    message: M, member_id: str = EVERYONE, told: Told | None = None, in_request: Sequence[Concealed] = ()
) -> M | None:
    """Return what a player or a spectator may know of a message, or None if that is nothing.

    For a reply, also give what its narrator `told`, and the concealed things that were in its request.
    """
    copy = copy_of(message)
    if isinstance(message, Note) and member_id != EVERYONE and member_id == message.author_id:
        return copy  # An author reads their note's private part, and sees whether it is hidden.
    narrated = _retell(message, copy, told, member_id) if told else []
    kept_back = [one for one in (*in_request, *find_concealed(message)) if member_id not in one.controllers]
    if member_id != EVERYONE:
        _show_their_own(copy, member_id)
    if not kept_back:
        return redact(copy, hide_derived=False)
    if redact(copy, hide_derived=True, spared=[*narrated, *in_the_open(copy)]) is None:
        return None
    if hidden := {one for thing in kept_back for one in thing.hidden_ids}:
        rolls = trace.rolls if (trace := getattr(copy, "trace", None)) else []
        forget_ids(copy, hidden - ids_in(copy), {id(part) for part in (*narrated, *rolls)})
        forget_sides(copy, sides_in(message) - sides_in(copy))
    return copy


def _show_their_own(copy: Message[Any], member_id: str) -> None:
    """Clear the secrecy of everything that this member controls, so that they see all of it."""
    for part in walk(copy):
        is_concealed = getattr(part, "secrecy", None) is not None
        if is_concealed and any(member_id in controllers_of(one) for one in (part, *held_by(part))):
            part.clear_field("secrecy")


def _retell(reply: Message[Any], copy: Message[Any], told: Told, member_id: str) -> list[Message[Any]]:
    """Put the reader's versions in their copy. Return the parts of it that the narrator wrote."""
    narrated = []
    for (_, part), (_, own) in zip(children(reply), children(copy), strict=True):
        if isinstance(own, Trace):
            versions = {place: version_for(one, member_id) for place, one in told.lines.items()}
            own.plain_lines = {place: text for place, text in versions.items() if text is not None}
        elif (edit := told.edit_of(part, member_id)) is not None:
            _apply(edit, own)
            narrated.append(own)
    return narrated


def plain_event(event: Any, public: Edit, subjects: Sequence[Subject]) -> PlainEvent | None:
    """Return everyone's version of an event, for the Gamekeeper's to carry; None if the two are alike."""
    summary = public.texts.get("summary", event.summary)
    if public.only is None and summary == event.summary and not event.secret:
        return None
    shown = {field.name for field in event.desc().fields if field in event} - {"summary", "secret"}
    if public.only is not None:
        shown &= public.only
    hidden = {one.id for one in subjects if one.is_hidden()}
    shown -= {role for role in ("actor", "target") if getattr(event, role) in hidden}
    return PlainEvent(
        summary=summary,
        fields=sorted(shown),
        concealed=[one.id for one in subjects if one.id],
        nameless=[one.id for one in subjects if one.id and one.is_nameless()],
        despite_secret=event.secret,
    )


def _apply(edit: Edit, part: Any) -> None:
    if plain_of(part) is not None:
        part.clear_field("plain")  # The reader has their own.
    if edit.only is not None:
        keep_only(part, edit.only)
    for name, text in edit.texts.items():
        setattr(part, name, text)
    for name in edit.cleared:
        part.clear_field(name)
    if isinstance(part, Turn):
        part.clear_field("plain_summary")  # The reader has their own.
    if edit.dropped:
        part.secret = True
    elif hasattr(part, "secret"):
        part.clear_field("secret")
