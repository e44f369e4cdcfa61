"""A rules or print call at a table: authenticate, replay, load, authorize, validate, run, save, redact."""

from typing import Any

from msgspec.structs import replace

from starkeeper.api.calls import run
from starkeeper.api.methods import AnyMessage, Method
from starkeeper.club.authority import authorize_player, refuse_gamekeeper_fields
from starkeeper.club.concealment import Concealment, Scrubber, find_concealment
from starkeeper.club.kinds import become, id_of, keepables, reduce_to_reference, references, unpack
from starkeeper.club.log import append, earlier_call, fingerprint, next_event
from starkeeper.club.nights import change_night, night_row, start_night
from starkeeper.club.shelf import Shelf, stored_form
from starkeeper.club.store import Store
from starkeeper.club.table_dice import TableDice, TableRoller
from starkeeper.club.viewer import Viewer
from starkeeper.club.visit import Visit, denied, enter
from starkeeper.core.errors import CallError, invalid
from starkeeper.core.messages import copy_of
from starkeeper.core.views import is_hidden
from starkeeper.core.wording import listing
from starkeeper.gen.v1.club_pb import EventKind, PhysicalDice, Role
from starkeeper.gen.v1.marks_pb import Effect
from starkeeper.gen.v1.records_pb import Record, Secrecy, Visibility


class TableCall:
    """Most calls take one transaction, under the table's lock. Pooled ones take two, and run between them."""

    def __init__(self, store: Store, method: Method, request: Any, key: str) -> None:
        self._store, self._method, self._key = store, method, key
        self._at, request.table = request.table, None
        for _, reference in list(references(request)):
            reduce_to_reference(reference, keep_etag=True)
        self._request, self._route = request, method.path.removeprefix("/v1/")
        self._visibility = self._at.visibility or Visibility.PUBLIC
        self._hash = fingerprint(f"{method.name} {self._visibility}", request) if self._at.request_id else ""
        # An advance that plays nothing is how a client asks whose turn it is.
        only_looks = method.plays and not (request.auto_play or request.actions or request.options)
        self._creates = method.marks.effect == Effect.CREATES
        could_write = method.marks.effect == Effect.WRITES and any(keepables(request))
        self._writes = self._creates or (could_write and not only_looks)
        # What a pooled read rolls, as in a forecast, is no part of play.
        self._acts = self._writes or (method.takes_dice and not only_looks and not method.marks.pooled)
        self._on_view = not self._acts and not only_looks
        self._concealment = Concealment()
        self.logged = False

    def run_here(self) -> AnyMessage:
        with self._store.transaction(write=self._acts) as db:
            visit = enter(db, self._key, self._at.id, lock=self._acts)
            outcome = self._replayed(visit) or self._play(visit)
        if isinstance(outcome, CallError):
            raise outcome
        return outcome

    def prepare(self) -> tuple[AnyMessage | None, AnyMessage]:
        """Return the earlier reply to this request, if there is one, and else the request to run elsewhere."""
        with self._store.transaction(write=False) as db:
            visit = enter(db, self._key, self._at.id, lock=False)
            if earlier := self._replayed(visit):
                return earlier, self._request
            shelf = Shelf(visit)
            request, _ = self._load(visit, shelf)
            self._etags = {record_id: kept.etag for record_id, kept in shelf.seen.items()}
            self._viewer = Viewer(visit.member)
            return None, request

    def refusal(self, error: CallError) -> CallError:
        return error if self._on_view else self._viewer.see_error(error, self._concealment)

    def finish(self, reply: AnyMessage) -> AnyMessage:
        """Save what ran elsewhere, if its records are still as they were."""
        if not self._acts:
            return self._viewer.see(reply, Concealment()) or type(reply)()
        with self._store.transaction(write=True) as db:
            visit = enter(db, self._key, self._at.id, lock=True)
            if earlier := self._replayed(visit):
                return earlier
            shelf = Shelf(visit)
            for record_id, etag in self._etags.items():
                if kept := shelf.get(record_id):
                    kept.check_etag(etag)
            self._load(visit, shelf)
            self._hide_if_all_hidden(reply)
            return self._save(visit, shelf, _unverifiable(reply))

    def _replayed(self, visit: Visit) -> AnyMessage | None:
        if not visit.member.id:
            raise denied("An admin needs a seat at a table to play at it. Accept an invitation.")
        visit.method = self._method.name
        if self._at.request_id and (entry := earlier_call(visit, self._at.request_id, self._hash)):
            return Viewer(visit.member).see_reply(*entry)  # type: ignore[no-any-return]
        return None

    def _load(self, visit: Visit, shelf: Shelf) -> tuple[Any, set[str] | None]:
        """Return the request with its records filled in, and whose dice a player may roll."""
        self._check_manner(visit)
        request, owners = copy_of(self._request), None
        loaded = shelf.fill(request)
        if self._on_view and not visit.is_gamekeeper:
            refuse_gamekeeper_fields(request)
            for record in loaded:
                become(record, Viewer(visit.member).see(record) or type(record)())
        else:
            self._concealment = find_concealment(request)
            if not visit.is_gamekeeper:
                owners = authorize_player(request, loaded, visit.member.id, writes=self._writes)
        if self._writes:
            _refuse_repeats(request)
        if hasattr(request, "options") and request.options is None and (self._acts or self._on_view):
            wanted = f"starkeeper.{self._method.system}.v1.Options"
            request.options = next((unpack(packed) for packed in visit.table.options if packed.is_type(wanted)), None)
        about_hidden = not self._creates and any(is_hidden(value) for _, value in keepables(request))
        if about_hidden and self._visibility == Visibility.PUBLIC:
            self._visibility = Visibility.GAMEKEEPER
        return request, owners

    def _check_manner(self, visit: Visit) -> None:
        dice = getattr(self._request, "dice", None)
        if dice is not None and dice.has_field("seed"):
            raise denied("Nobody chooses a seed at a table. Leave out dice.seed.", "SEED_NOT_ALLOWED")
        if not self._acts:
            return
        visit.require_open()
        if visit.member.role == Role.SPECTATOR:
            raise denied("A spectator may watch, read and print, but not roll or change anything.")
        if self._writes and self._visibility == Visibility.SELF:
            raise denied("A call that changes records cannot be kept from the Gamekeeper. Choose another visibility.")
        needed = PhysicalDice.GAMEKEEPERS if visit.is_gamekeeper else PhysicalDice.PLAYERS
        if dice is not None and visit.table.physical_dice < needed:
            raise denied("This table does not let you roll physical dice. Leave out dice.", "FACES_NOT_ALLOWED")
        if dice is not None and self._visibility == Visibility.BLIND and not visit.is_gamekeeper:
            raise denied("A blind roll is the table's to make. Leave out dice.", "FACES_NOT_ALLOWED")

    def _play(self, visit: Visit) -> AnyMessage | CallError:
        shelf, viewer = Shelf(visit), Viewer(visit.member)
        request, owners = self._load(visit, shelf)
        if self._on_view:
            reply = run(self._method, request)
            return viewer.see(reply, Concealment()) or type(reply)()
        scrubber, night, dice = Scrubber(self._concealment), night_row(visit.db, visit.table.id, visit.night), None
        if self._method.takes_dice and not self._method.marks.generator:
            dice = TableDice(night, public=self._visibility == Visibility.PUBLIC)
            if request.dice is not None:
                dice.take_faces(request.dice.faces, owners)
        try:
            for action in getattr(request, "actions", ()) if owners is not None else ():
                Scrubber(self._concealment.kept_from(viewer.id)).disguise(action)
            reply = run(self._method, request, TableRoller(dice, scrubber) if dice else None)
        except CallError as error:
            if owners is not None and dice and (dice.physical or error.reason.startswith("DICE_")):
                self._note_attempt(visit, error)
            return viewer.see_error(error, self._concealment)
        if not self._acts:
            return viewer.see(reply, self._concealment) or type(reply)()
        if self._hide_if_all_hidden(reply):
            return self._play(visit)  # Again, on the hidden seed: nothing has been saved or shown.
        if dice is None:
            return self._save(visit, shelf, _unverifiable(reply))
        dice.label(reply.trace)  # type: ignore[attr-defined]
        if dice.physical:
            if night.started is None:
                start_night(visit, asked=False)
            change_night(visit.db, visit.table.id, visit.night, **dice.counts())
        return self._save(visit, shelf, reply)

    def _hide_if_all_hidden(self, reply: AnyMessage) -> bool:
        values = [value for _, value in keepables(reply)]
        if self._visibility == Visibility.PUBLIC and values and all(map(is_hidden, values)):
            self._visibility = Visibility.GAMEKEEPER
            return True
        return False

    def _note_attempt(self, visit: Visit, error: CallError) -> None:
        """A refusal can tell a player how the dice fell without using them up, so the Gamekeeper sees every one."""
        faces = self._request.dice.faces if self._request.dice else []
        given = f" with the faces {listing(faces[:50])}" if faces else ""
        event = next_event(visit, EventKind.ATTEMPT, f"{visit.name} tried {self._route}{given}. {error.message}")
        event.visibility = Visibility.SELF if self._visibility == Visibility.SELF else Visibility.BLIND
        append(visit, event)
        self.logged = True

    def _save(self, visit: Visit, shelf: Shelf, reply: Any) -> AnyMessage:
        if self._writes:
            self._save_records(shelf, reply)
        event = next_event(visit, EventKind.PLAY, f"{visit.name} called {self._route}.")
        event.visibility, event.changes = self._visibility, shelf.changes()
        concealment = self._concealment + find_concealment(reply)
        if self._method.gives_trace:
            reply.trace.event = event.number
        shelf.keep_for_undo(event.number)
        append(visit, event, reply, concealment)
        self.logged = True
        return Viewer(visit.member).see_reply(event, reply, concealment)  # type: ignore[no-any-return]

    def _save_records(self, shelf: Shelf, reply: AnyMessage) -> None:
        loaded = dict(shelf.seen)
        stored = _all_references(reply)
        for value in stored:
            if (kept := loaded.get(id_of(value))) and (data := stored_form(value)) != kept.data:
                shelf.put(replace(kept, data=data))
        for _, value in keepables(reply) if self._creates else ():
            if not id_of(value):
                if self._visibility != Visibility.PUBLIC:
                    value.secrecy = Secrecy(hidden=True)
                value.record = Record(id=shelf.add(value, []).id)
                stored.append(value)
        for value in stored:
            if kept := shelf.seen.get(id_of(value)):
                value.record = Record(id=kept.id, etag=kept.etag, controllers=kept.controllers)


def _all_references(message: AnyMessage) -> list[Any]:
    return [found for _, value in references(message) for found in (value, *_all_references(value))]


def _refuse_repeats(request: AnyMessage) -> None:
    seen = set()
    for value in _all_references(request):
        if id_of(value) in seen:
            message = "A record appears twice in this call, so one change would be lost. Use a copy with no `record`."
            raise invalid("RECORD_REPEATED", message)
        seen.add(id_of(value))


def _unverifiable(reply: Any) -> Any:
    """A generator rolls on a fresh seed, so its dice are no part of the open record."""
    if trace := getattr(reply, "trace", None):
        for roll in trace.rolls:
            roll.secret = True
    return reply
