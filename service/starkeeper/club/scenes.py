"""Stops players from changing those who are in a scene (a fight, a battle or a challenge) other than by playing it."""

from typing import Any

from protobuf import Message

from starkeeper.club.kept import Kept
from starkeeper.club.kinds import all_references, id_of
from starkeeper.club.records import Records
from starkeeper.club.viewer import Viewer
from starkeeper.core.errors import CallError, Status
from starkeeper.core.wording import quoted
from starkeeper.secrecy.concealment import held_by
from starkeeper.secrecy.views import is_hidden, is_over, is_scene, walk


def id_in_play(records: Records, record_id: str) -> str:
    """Return a record's id in a scene that players are watching, or "" if it is in none."""
    for holder in records.all_holders([record_id]):
        scene = holder.message()
        if not is_scene(scene) or is_over(scene) or holder.set_aside or scene.secrecy is not None:
            continue
        for part in walk(scene):
            if not is_hidden(part) and record_id in map(id_of, held_by(part)):
                return str(getattr(part, "id", ""))
    return ""


def refuse_those_in_play(records: Records, record_ids: list[str], viewer: Viewer) -> None:
    """Refuse a player's call on anyone who is in a scene in play.

    Scenes that are hidden from the player are ignored.
    """
    known = [one for one in record_ids if records.may_know_of(records.seen[one])]
    for holder in records.all_holders(known):
        scene = holder.message()
        if not is_scene(scene) or is_over(scene) or holder.set_aside or holder.pending:
            continue
        if (view := viewer.see(scene)) is not None:
            noun = holder.kind.partition(".")[2].lower()
            named = f"the {noun} {quoted(view.name)}" if view.name else f"the {noun}"
            advice = "Act there on your turn, or ask the Gamekeeper to end it or set it aside."
            message = f"This involves someone in {named}, which is not over. {advice}"
            raise CallError(Status.FAILED_PRECONDITION, "IN_SCENE", message, metadata={"recordId": holder.id})


def is_scene_set_aside(kept: Kept) -> bool:
    return kept.set_aside and is_scene(kept.message())


def refuse_if_set_aside(records: Records, request: Message[Any]) -> None:
    for value in all_references(request):
        if is_scene_set_aside(records.seen[id_of(value)]):
            message = "The Gamekeeper has set this aside. Ask them to take it up again."
            raise CallError(Status.FAILED_PRECONDITION, "SET_ASIDE", message, metadata={"recordId": id_of(value)})
