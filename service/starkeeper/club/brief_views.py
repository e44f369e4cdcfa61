"""Works out a stored record's brief view for each reader.

A scene's views are cached, because the state after one event is the state before the next, and an undo returns to it.
"""

from copy import copy
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import Any

import msgspec

from starkeeper.club.house_rules import options_for
from starkeeper.club.kept import Kept
from starkeeper.club.kinds import NOTE, all_references, id_of
from starkeeper.club.records import Records
from starkeeper.club.session import Session
from starkeeper.club.versions import GAMEKEEPERS
from starkeeper.core.messages import system_of
from starkeeper.engine.views.scenes import OpenScene, moment_after_undos
from starkeeper.engine.views.things import Opened, brief_view, open_thing
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.gen.v1.view_pb import View
from starkeeper.secrecy.concealment import find_concealed
from starkeeper.secrecy.subjects import EVERYONE
from starkeeper.secrecy.views import is_scene

_MOST_REMEMBERED = 32
_LARGEST_REMEMBERED = 100_000
"""The largest scene to cache, in stored bytes with all its records. A fight of 100 takes about a sixth of this."""


def open_record(session: Session, kept: Kept, value: Any) -> Opened:
    return open_thing(value, options_for(session.table, system_of(value)), kept.undos)


def label(view: View, kept: Kept) -> None:
    """Give a view its record's id and kind, and a notice if the record cannot be played."""
    view.record_id = kept.id
    view.kind = kept.kind
    if kept.deleted:
        view.notice = "This has been deleted."
    elif kept.pending:
        view.pending = True
        view.notice = "This awaits the Gamekeeper's approval."
    elif kept.set_aside:
        view.set_aside = True
        view.notice = "The Gamekeeper has set this aside."


@dataclass
class _Worked:
    """The views made so far of one state of a record. Threads share it, so a view in it must never be changed."""

    insiders: set[str] | None = None
    """The members who control something concealed in the record."""
    views: dict[str, View | None] = field(default_factory=dict)
    """Each reader's view. Its moment does not count undos yet."""


@lru_cache(_MOST_REMEMBERED)
def _remembered(_digest: bytes) -> _Worked:
    return _Worked()


def _worked_so_far(session: Session, records: Records, kept: Kept, value: Any) -> _Worked:
    """Return the cached views of a scene. The key covers all that the views are made from, so they cannot be stale."""
    if not is_scene(value):
        return _Worked()
    parts = [kept, *filter(None, (records.get(id_of(held)) for held in all_references(value)))]
    if sum(len(part.data) for part in parts) > _LARGEST_REMEMBERED:
        return _Worked()
    states = [(part.id, part.state()) for part in parts]
    options = [(packed.type_url, packed.value) for packed in session.table.options]
    return _remembered(sha256(msgspec.msgpack.encode((session.table.id, states, options))).digest())


class BriefViews:
    def __init__(self, session: Session, records: Records, record_id: str) -> None:
        self._session = session
        self._records = records
        self._kept = kept = records.seen[record_id]
        self.readers: set[str] = set()
        """The members whose view may differ from everyone's."""
        if kept.deleted:
            return
        self._value = records.open(kept)
        self._worked = _worked_so_far(session, records, kept, self._value)
        if self._worked.insiders is None:
            self._worked.insiders = self._find_insiders()
        self._insiders = self._worked.insiders
        self.readers.update(self._insiders)
        if is_scene(self._value) and (view := self._view_for(GAMEKEEPERS)) and view.scene and view.scene.orders:
            self.readers.update(member_id for piece in view.scene.pieces for member_id in piece.controllers)

    def _find_insiders(self) -> set[str]:
        kept = self._kept
        insiders = {member_id for one in find_concealed(self._value) for member_id in one.controllers}
        insiders.update(kept.controllers if kept.pending else ())
        if kept.kind == NOTE:
            subject = self._records.get(kept.message().about)
            insiders.update(kept.controllers, subject.controllers if subject else ())
        return insiders

    @cached_property
    def _thing(self) -> Opened:
        return open_thing(self._value, options_for(self._session.table, system_of(self._value)))

    def seen_by(self, reader: str) -> View | None:
        view = None if self._kept.deleted else self._view_for(reader)
        if view is None or view.scene is None or not (view.scene.moment and self._kept.undos):
            return view
        scene = copy(view.scene)
        view = copy(view)
        scene.moment = moment_after_undos(scene.moment, self._kept.undos)
        view.scene = scene
        return view

    def _view_for(self, reader: str) -> View | None:
        if reader not in self._worked.views:
            self._worked.views[reader] = self._make(reader)
        return self._worked.views[reader]

    def _make(self, reader: str) -> View | None:
        kept = self._kept
        if kept.pending and reader not in (GAMEKEEPERS, *kept.controllers):
            return None
        if reader not in (GAMEKEEPERS, EVERYONE, *self._insiders):
            return self._with_their_orders(reader) if reader in self.readers else self._view_for(EVERYONE)
        if kept.kind == NOTE and reader != GAMEKEEPERS and not self._records.is_known_to(kept, reader):
            return None
        view = brief_view(self._thing, Viewpoint(None if reader == GAMEKEEPERS else reader))
        if view is not None:
            label(view, kept)
        return view

    def _with_their_orders(self, reader: str) -> View | None:
        """Return the view of a player who controls nothing concealed: everyone's view, with their own side's orders."""
        if (shared := self._view_for(EVERYONE)) is None:
            return None
        assert shared.scene is not None
        assert isinstance(self._thing, OpenScene)
        view = copy(shared)
        scene = copy(shared.scene)
        scene.orders = self._thing.orders_for(Viewpoint(reader), scene.pieces)
        view.scene = scene
        return view
