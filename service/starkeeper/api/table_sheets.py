"""What a table adds to every stored sheet: its notes, and commands to show it, hide it or hand it to a player."""

from collections.abc import Iterator
from typing import Any

from starkeeper.api import note_offers
from starkeeper.club.history import earlier_states
from starkeeper.club.kept import Kept
from starkeeper.club.kinds import ENCOUNTER, NOTE, id_of
from starkeeper.club.notes import ReadNote, may_change, read_notes
from starkeeper.club.places import is_map
from starkeeper.club.records import Records
from starkeeper.club.session import Session
from starkeeper.club.standing import is_standing
from starkeeper.core.searching import snippet
from starkeeper.core.wording import counted
from starkeeper.engine.views.notes import title_of
from starkeeper.engine.views.offers import Answers, Offer, Option, flag
from starkeeper.engine.views.pieces import KeyedLine, section
from starkeeper.gen.v1.record_service_pb import Controllers, UpdateRecordRequest
from starkeeper.gen.v1.records_pb import Secrecy, Visibility
from starkeeper.gen.v1.view_pb import Link, Piece
from starkeeper.secrecy.subjects import EVERYONE
from starkeeper.secrecy.views import is_hidden

_MOST_LISTED = 10
_GROUP = "Players"
_NAME_ONLY = Secrecy(revealed_fields=["name"])
_NAME_AND_PORTRAIT = Secrecy(revealed_fields=["name", "portrait"])


class TableSheet:
    """One stored sheet, as one member sees it."""

    def __init__(self, session: Session, records: Records, kept: Kept, value: Any) -> None:
        self._session = session
        self._records = records
        self._kept = kept
        self._value = value

    def _read(self, notes: list[Kept]) -> list[ReadNote]:
        return list(read_notes(self._session, self._records, notes))

    def add_notes(self, piece: Piece) -> None:
        """Add the notes about a sheet to its piece. For a note, add what the note is about."""
        if self._kept.kind == NOTE:
            self._add_subject(piece)
            return
        notes = self._read(self._records.notes_about([self._kept.id]))[::-1]
        lines = [_line(read) for read in notes[:_MOST_LISTED]]
        if older := notes[_MOST_LISTED:]:
            lines.append(("Older", f"Search the notes to read {counted(len(older), 'other')}."))
        if lines:
            piece.facts.append(section("Notes about this", *lines, key="notes"))
        piece.links += [Link(label="Note", piece=id_of(read.note)) for read in notes[:_MOST_LISTED]]

    def _add_subject(self, piece: Piece) -> None:
        for note, about_name in self._read([self._kept]):
            if not note.about:
                continue
            is_waiting = not (is_hidden(note) or self._records.is_known_to(self._kept, EVERYONE))
            waiting = "Players cannot read this note while that is hidden." if is_waiting else None
            subject = ("Place" if note.place else "Name", about_name)
            piece.facts.append(section("About", subject, KeyedLine("Hidden", waiting, "subject-hidden")))
            piece.links.append(Link(label="About", piece=note.about))

    def offers(self, players: list[Option]) -> Iterator[Offer]:
        kept = self._kept
        session = self._session
        if kept.kind == NOTE:
            if may_change(session, self._value):
                yield from note_offers.changes(session, self._value, players)
            return
        places = self._records.places_known(kept, session.reader) if is_map(self._value.desc()) else {}
        yield note_offers.writing(session, kept.id, places)
        if session.is_gamekeeper and kept.kind != ENCOUNTER and not is_standing(self._value.desc()):
            yield from self._showing()
            if players:
                yield self._handing(players)

    def _showing(self) -> Iterator[Offer]:
        record_id = self._kept.id
        secrecy = self._value.secrecy
        if secrecy is not None:
            whole_map = "Show every place on this map that is not hidden by itself?"
            yield Offer(
                "table-show",
                "Show to the players",
                lambda _: UpdateRecordRequest(record_id=record_id, visibility=Visibility.PUBLIC),
                help="They can read all of it but your private notes.",
                group=_GROUP,
                confirm=whole_map if is_map(self._value.desc()) else "",
            )
        if secrecy != _NAME_ONLY:
            yield Offer(
                "table-show-name",
                "Show only the name",
                lambda _: UpdateRecordRequest(record_id=record_id, secrecy=_NAME_ONLY),
                help="The players know that it is there and what it is called, and none of its figures.",
                group=_GROUP,
            )
        if secrecy != _NAME_AND_PORTRAIT and getattr(self._value, "portrait", None) is not None:
            yield Offer(
                "table-show-portrait",
                "Show only the name and portrait",
                lambda _: UpdateRecordRequest(record_id=record_id, secrecy=_NAME_AND_PORTRAIT),
                help="The players know what it is called and what it looks like, and none of its figures.",
                group=_GROUP,
            )
        if not is_hidden(self._value):
            yield Offer(
                "table-hide",
                "Hide from the players",
                lambda _: UpdateRecordRequest(record_id=record_id, visibility=Visibility.GAMEKEEPER),
                help="Only you, and any player who controls it, know of it. What the log has shown stays there.",
                group=_GROUP,
            )

    def _handing(self, players: list[Option]) -> Offer:
        def request(answers: Answers) -> UpdateRecordRequest:
            return UpdateRecordRequest(
                record_id=self._kept.id,
                controllers=Controllers(member_ids=[one for one in answers.targets if one]),
                visibility=Visibility.PUBLIC if answers.get("show") else Visibility.UNSPECIFIED,
            )

        holders = self._kept.controllers
        targets = [one._replace(help="Has it now.") if one.value in holders else one for one in players]
        targets.sort(key=lambda one: one.value in holders)
        if holders:
            targets.append(Option("nobody", "Nobody", help="You take it back."))
        is_shown = self._is_waiting_for_a_player()
        show = flag("show", "Show it to the other players too", default=is_shown)
        return Offer(
            "table-hand",
            "Hand to a player",
            request,
            help="Those whom you choose read it and act for it, in place of whoever does now.",
            group=_GROUP,
            targets=targets,
            most_targets=min(len(players), 100),
            questions=[show] if self._value.secrecy is not None else [],
            confirm="Hand it over? The other players will see it too, unless you turn that off." if is_shown else "",
        )

    def _is_waiting_for_a_player(self) -> bool:
        """Whether this is a character or ship meant for a player, and hidden only because it was prepared in advance.

        It counts as a real secret if it could be a foe, if a player already holds it, or if it was once in view.
        """
        if getattr(self._value, "npc", True) or self._kept.controllers or not is_hidden(self._value):
            return False
        return all(is_hidden(earlier.message()) for earlier in earlier_states(self._session, self._kept))


def _line(read: ReadNote) -> tuple[str, str]:
    note = read.note
    label = f"{read.about_name}: {title_of(note)}" if note.place else title_of(note)
    private = note.private_notes and f"[Private: {snippet(note.private_notes)}]"
    signature = f"(by {note.author}, hidden)" if is_hidden(note) else f"(by {note.author})"
    return label, " ".join(filter(None, [snippet(note.text), private, signature]))
