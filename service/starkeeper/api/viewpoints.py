"""Decides which commands a view offers.

Off a table it offers all, and at a table only those that the caller may run.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any

from starkeeper.api.calls import run
from starkeeper.api.methods import method_taking
from starkeeper.api.table_intent import check_intent, intent_of
from starkeeper.api.table_sheets import TableSheet
from starkeeper.club.authority import Part, authorize_player, is_own_station
from starkeeper.club.house_rules import options_known_to
from starkeeper.club.kept import Kept
from starkeeper.club.kinds import all_references, id_of, kind_of, references, refuse_repeats
from starkeeper.club.people import members_at, names_told_apart
from starkeeper.club.records import Records
from starkeeper.club.scenes import refuse_those_in_play
from starkeeper.club.session import Session
from starkeeper.club.viewer import Viewer
from starkeeper.core.errors import CallError
from starkeeper.core.messages import copy_of, system_of
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.views.offers import Offer, Option
from starkeeper.engine.views.pieces import piece_of
from starkeeper.engine.views.viewpoint import M, Viewpoint
from starkeeper.gen.v1.club_pb import Role
from starkeeper.gen.v1.records_pb import Visibility
from starkeeper.gen.v1.view_pb import Piece
from starkeeper.secrecy.subjects import concealed


def _rules_accept(request: Any, options: Any) -> bool:
    """Whether the rules accept a call. It is tried on a copy, with dice that nobody will see."""
    trial = copy_of(request)
    trial.options = options
    try:
        refuse_repeats(trial)
        run(method_taking(request), trial, Narrator.for_trial())
    except CallError:
        return False
    return True


class Holder(Viewpoint):
    """A caller who is not at a table. They sent the things themselves, so they see all, as a Gamekeeper does."""

    def __init__(self, options: Any, others: Sequence[Any]) -> None:
        super().__init__(None)
        self._options = options
        self._others = others

    def options(self, value: Any) -> Any:
        return self._options

    def may_act(self) -> bool:
        return True

    def may_play(self, scene: Any, action: Any) -> bool:
        return True

    def may_call(self, request: Any) -> bool:
        return _rules_accept(request, self._options)

    def others(self, kind: type[M]) -> Sequence[Option]:
        numbered = ((place, other) for place, other in enumerate(self._others) if isinstance(other, kind))
        return [Option(f"others[{place}]", piece_of(other).name, other) for place, other in numbered]


class LonePlayer(Viewpoint):
    """A caller who plays a scene alone, off a table, and asks to see only what one player would."""

    is_alone = True

    def __init__(self, member_id: str, scene: Any) -> None:
        super().__init__(member_id)
        self._part = Part([scene], member_id)

    def may_act(self) -> bool:
        return True

    def may_play(self, scene: Any, action: Any) -> bool:
        return self._part.is_offered(action)


class Seat(Viewpoint):
    """A member of a table who is viewing one thing there. If that thing is not stored, they are offered no commands."""

    def __init__(self, session: Session, records: Records, kept: Kept | None, value: Any) -> None:
        super().__init__(session.reader)
        self._session = session
        self._records = records
        self._kept = kept
        self._value = value
        self._others: dict[type, list[Option]] = {}
        self._free: dict[str, bool] = {}
        self._sheet = TableSheet(session, records, kept, value) if kept else None

    @cached_property
    def _options(self) -> Any:
        return options_known_to(self._session, system_of(self._value), [self._value])

    def options(self, value: Any) -> Any:
        return self._options

    def may_act(self) -> bool:
        kept = self._kept
        session = self._session
        if kept is None or kept.pending or kept.deleted or session.table.archived:
            return False
        return self.is_gamekeeper or (session.member.role == Role.PLAYER and not kept.set_aside)

    @cached_property
    def _part(self) -> Part:
        return Part([self._value], self._session.member.id)

    def may_play(self, scene: Any, action: Any) -> bool:
        return self.is_gamekeeper or self._part.is_offered(action)

    def may_call(self, request: Any) -> bool:
        if method_taking(request).manages_tables:
            return True  # A table offers its own calls only to those who may make them.
        return (self.is_gamekeeper or self._is_own_part(request)) and _rules_accept(request, self._options)

    def _is_own_part(self, request: Any) -> bool:
        method = method_taking(request)
        member_id = self._session.member.id
        intent = intent_of(method, request)
        loaded = [reference for _, reference in references(request)]
        try:
            check_intent(self._session, intent, request, Visibility.PUBLIC)
            authorize_player(request, loaded, member_id, writes=intent.writes)
        except CallError:
            return False
        is_held_up = intent.writes and not method.marks.check and not all(map(self._is_free, loaded))
        return not is_held_up and self._has_a_hand_in_it and is_own_station(request, member_id)

    @cached_property
    def _has_a_hand_in_it(self) -> bool:
        return self._session.member.id in piece_of(self._value).controllers

    def _is_free(self, stored: Any) -> bool:
        """Whether a record, and everyone aboard it, is outside every scene in play."""
        if id_of(stored) not in self._free:
            ids = [id_of(one) for one in (stored, *all_references(stored))]
            try:
                refuse_those_in_play(self._records, ids, Viewer(self._session.member))
            except CallError:
                self._free[id_of(stored)] = False
            else:
                self._free[id_of(stored)] = True
        return self._free[id_of(stored)]

    def others(self, kind: type[M]) -> Sequence[Option]:
        if kind not in self._others:
            self._others[kind] = list(self._known(self._records.listed(kind_of(kind.desc()))))
        return self._others[kind]

    def newest(self, kind: type[M], most: int) -> Sequence[Option]:
        return list(islice(self._known(self._records.newest(kind_of(kind.desc()))), most))

    def _known(self, listed: Iterable[Kept]) -> Iterator[Option]:
        in_play = (kept for kept in listed if not (kept.pending or kept.set_aside))
        values = (self._records.open(kept) for kept in in_play if kept.id != id_of(self._value))
        known = (seen for value in values if (seen := self.see(value)) and (self.is_gamekeeper or not concealed(seen)))
        return (Option(id_of(other), piece_of(other).name, other) for other in known)

    def players(self) -> Sequence[Option]:
        members = members_at(self._session.db, self._session.table.id) if self.is_gamekeeper else []
        names = names_told_apart(members)
        return [Option(member.id, names[member.id], member.id) for member in members if member.role == Role.PLAYER]

    def add_notes(self, piece: Piece) -> None:
        if self._sheet is not None:
            self._sheet.add_notes(piece)

    def table_offers(self) -> Iterable[Offer]:
        return self._sheet.offers(list(self.players())) if self._sheet is not None else ()
