"""Follows each record through a night, and keeps what one reader could see of it at the time.

It keeps only the reader's copies, and views made from them, so no recap that is written from it can leak a secret.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from starkeeper.club.house_rules import options_for_player
from starkeeper.club.kept import Kept, is_finished
from starkeeper.club.kinds import kinds
from starkeeper.club.recap.past import PastRecords, changed_between, events_of, options_then
from starkeeper.club.recap.told import Check, checks_among, fates_in
from starkeeper.club.session import Session
from starkeeper.core.messages import system_of
from starkeeper.engine.recaps import SheetRecap, has_view, recap_of
from starkeeper.engine.stations import crew_of
from starkeeper.engine.views.things import brief_view, open_thing, whole_view
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.gen.v1.club_pb import EventKind
from starkeeper.gen.v1.records_pb import Visibility
from starkeeper.gen.v1.view_pb import Piece, Scene
from starkeeper.secrecy.concealment import controllers_of, held_by
from starkeeper.secrecy.subjects import is_nameless
from starkeeper.secrecy.views import is_hidden, is_scene, walk
from starkeeper.secrecy.withheld import withheld_fields

_LOOK_BACK = 2000
"""How many events before a night to search for a ship or a clock that the night itself did not change."""


class State(NamedTuple):
    """A record as an event left it."""

    event: int
    kept: Kept


@dataclass
class Companion:
    """One of the party's characters or ships."""

    first: Piece
    last: Piece
    """`first` and `last` are its sheets when the reader first and last knew all its figures, or else merely saw it."""
    copies: list[Any]
    """The reader's copy at the start and after each change, whenever they knew all its figures."""
    recap: SheetRecap[Any]
    is_readers: bool
    joined: bool
    left: bool


@dataclass
class PlayedScene:
    view: Scene
    """The scene's view after the night's last play in it."""
    party: set[str]
    cast: set[str]
    """`cast` has the ids of all its characters and ships, and `party` those of the party's pieces."""
    first_event: int
    last_event: int
    fates: dict[str, str]
    """How the log said that concealed pieces fell, by their ids."""


@dataclass
class Chronicle:
    party: list[Companion] = field(default_factory=list)
    others: dict[str, Piece] = field(default_factory=dict)
    """Everyone outside the party who came into view or was changed by open play, by record id."""
    named: set[str] = field(default_factory=set)
    """The ids of the `others` whose names the reader knew."""
    scenes: list[PlayedScene] = field(default_factory=list)
    journeys: list[tuple[str, list[tuple[int, str]]]] = field(default_factory=list)
    """Each ship's name and the places that it visited, each with the event that brought it there."""
    dates: list[str] = field(default_factory=list)
    """The campaign's date at the start, which is empty if it had none, and at the end."""
    checks: list[Check] = field(default_factory=list)
    standings: list[tuple[str, list[str]]] = field(default_factory=list)
    """The name of each of the party's ships, and how it stood at the end."""


class _Onlooker(Viewpoint):
    def __init__(self, member_id: str | None, options: Any) -> None:
        super().__init__(member_id)
        self._options = options

    def options(self, value: Any) -> Any:
        if self._options is None or self.is_gamekeeper:
            return self._options
        return options_for_player(self._options, [value])


@cache
def _kinds_of_the_setting() -> list[str]:
    return [name for name, kind in kinds().items() if recap_of(kind).place or recap_of(kind).date]


def _is_partys(seen: Any) -> bool:
    if controllers_of(seen) or crew_of(seen):
        return True
    return seen.secrecy is None and not getattr(seen, "npc", not recap_of(type(seen)).is_partys)


def chronicle_of(session: Session, night: int) -> Chronicle:
    return _Chronicler(session, night).follow()


class _Chronicler:
    def __init__(self, session: Session, night: int) -> None:
        self._session = session
        self._at = Viewpoint(session.reader)
        self._events = events_of(session, night)
        self._first = min(self._events, default=0)
        self._last = max(self._events, default=0)
        self._records = PastRecords(session, self._last)
        self._found = Chronicle()

    def follow(self) -> Chronicle:
        setting = _kinds_of_the_setting()
        viewed = [name for name, kind in kinds().items() if has_view(kind)]
        changed = changed_between(self._session, self._first, self._last, {*viewed, *setting})
        recent = changed_between(self._session, self._first - _LOOK_BACK, self._first - 1, setting)
        for record_id in dict.fromkeys([*changed, *recent]):
            states = [State(*one) for one in self._records.history(record_id, self._first)]
            if is_scene(states[0].kept.message()):
                self._follow_scene(states)
            elif seen := [state for state in states if self._is_in_view(state.kept)]:
                self._follow_thing(states, seen)
        self._found.scenes.sort(key=lambda scene: scene.first_event)
        self._found.checks = list(checks_among(self._session, self._events.values()))
        return self._found

    def _is_in_view(self, kept: Kept) -> bool:
        """Whether a record is part of the story.

        Something merely prepared is not, even in the Gamekeeper's own recap.
        """
        if kept.deleted or kept.pending:
            return False
        if not is_hidden(value := kept.message()):
            return True
        if self._at.is_gamekeeper:
            return bool(kept.controllers) or is_finished(value)
        return self._at.member_id in kept.controllers

    def _opened(self, state: State) -> tuple[Any, Any]:
        """Return a record with those inside it filled in, and the house rules of the time."""
        value = PastRecords(self._session, state.event).open(state.kept)
        return value, options_then(self._session, state.event, system_of(value))

    def _follow_scene(self, states: Sequence[State]) -> None:
        played = [after for before, after in pairwise(states) if self._moves_on(before.kept, after)]
        if not played:
            return
        value, options = self._opened(played[-1])
        view = brief_view(open_thing(value, options), self._at)
        if view is None or view.scene is None:
            return
        parts: Iterator[Any] = walk(self._at.see(value) or type(value)())
        cast = {part.id: held[0] for part in parts if (held := held_by(part))}
        party = {one for one, thing in cast.items() if _is_partys(thing)}
        party.update(piece.id for piece in view.scene.pieces if piece.controllers)
        events = [state.event for state in played]
        told = recap_of(type(value)).fates
        fates = fates_in(self._session, view.scene, events, told) if told else {}
        self._found.scenes.append(PlayedScene(view.scene, party, set(cast), events[0], events[-1], fates))

    def _moves_on(self, before: Kept, after: State) -> bool:
        """Whether an event played, revealed or ended a scene that the reader could see."""
        if not self._is_in_view(after.kept):
            return False
        if self._events[after.event].kind == EventKind.PLAY:
            return True
        is_news = is_finished(after.kept.message()) or not self._is_in_view(before)
        return is_news and not is_finished(before.message())

    def _copy(self, state: State) -> Any:
        return self._at.see(state.kept.message())

    def _follow_thing(self, states: Sequence[State], seen: Sequence[State]) -> None:
        last = self._copy(seen[-1])
        if date := recap_of(type(last)).date:
            self._found.dates = [date(self._copy(seen[0])) if seen[0] is states[0] else "", date(last)]
        elif _is_partys(last):
            self._follow_companion(states, seen)
        elif any(self._is_a_meeting(before.kept, after) for before, after in pairwise(states)):
            self._found.others[last.record.id] = self._piece(seen[-1])
            if not is_nameless(last):
                self._found.named.add(last.record.id)

    def _is_a_meeting(self, before: Kept, after: State) -> bool:
        if not self._is_in_view(after.kept):
            return False
        event = self._events[after.event]
        is_open_play = event.kind == EventKind.PLAY and event.visibility == Visibility.PUBLIC
        is_unmasked = is_nameless(before.message()) and not is_nameless(after.kept.message())
        return is_open_play or is_unmasked or not self._is_in_view(before)

    def _follow_companion(self, states: Sequence[State], seen: Sequence[State]) -> None:
        joined = seen[0] is not states[0]
        left = states[-1].kept.deleted and seen[-1] is states[-2]
        if joined and left:
            return
        known = [(state, copy) for state in seen if not withheld_fields(copy := self._copy(state))]
        recap = recap_of(kinds()[seen[0].kept.kind])
        if place := recap.place:
            visits = [(state.event, place(copy)) for state, copy in known if place(copy)]
            if arrivals := [next(stay) for _, stay in groupby(visits, key=lambda visit: visit[1])]:
                self._found.journeys.append((known[-1][1].name, arrivals))
        if known and known[-1][0] is states[-1] and (standing := list(recap.standing(known[-1][1]))):
            self._found.standings.append((known[-1][1].name, standing))
        if len(states) == 1:
            return
        is_readers = self._session.member.id in seen[-1].kept.controllers
        first, last = (known[0][0], known[-1][0]) if known else (seen[0], seen[-1])
        before, after = (self._piece(state, with_facts=is_readers) for state in (first, last))
        copies = [copy for _, copy in known]
        self._found.party.append(Companion(before, after, copies, recap, is_readers, joined, left))

    def _piece(self, state: State, *, with_facts: bool = False) -> Piece:
        value, options = self._opened(state)
        thing = open_thing(value, options)
        view = whole_view(thing, _Onlooker(self._at.member_id, options)) if with_facts else brief_view(thing, self._at)
        assert view is not None
        assert view.piece is not None
        return view.piece
