"""A rules or print call at a table: authenticate, replay, load, authorize, validate, run, save, redact."""

from typing import Any

from starkeeper.api.calls import run
from starkeeper.api.loaded_call import Loaded
from starkeeper.api.methods import AnyMessage, Method
from starkeeper.api.reply_limit import fitting
from starkeeper.api.table_intent import Intent, check_intent, intent_of, usual_visibility
from starkeeper.api.table_packs import fill_pack
from starkeeper.api.table_things import fill_things
from starkeeper.club.authority import authorize_player, distances_in, refuse_gamekeeper_fields
from starkeeper.club.changes import changes_in
from starkeeper.club.history import keep_revisions
from starkeeper.club.house_rules import options_for, options_known_to
from starkeeper.club.kinds import (
    all_references,
    id_of,
    keepables,
    reduce_to_reference,
    references,
    refuse_repeats,
)
from starkeeper.club.log import append, earlier_call, fingerprint, next_event
from starkeeper.club.nights import night_row
from starkeeper.club.portraits import check_digests, fill_portraits, keep_pictures, take_pictures
from starkeeper.club.record_parts import omit_records
from starkeeper.club.records import Records
from starkeeper.club.revision import refresh_copies
from starkeeper.club.scenes import refuse_if_set_aside, refuse_those_in_play
from starkeeper.club.session import Session, enter, require_seat
from starkeeper.club.standing import add_standing, save_standing
from starkeeper.club.store import Store
from starkeeper.club.summaries import summarise_play, tells_players_nothing
from starkeeper.club.table_dice import TableDice, label_unverifiable
from starkeeper.club.table_narrator import TableNarrator
from starkeeper.club.viewer import Entry, Viewer
from starkeeper.core.errors import CallError
from starkeeper.core.messages import copy_of
from starkeeper.core.wording import listing
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.v1.club_pb import EventKind
from starkeeper.gen.v1.pack_service_pb import PrintHandoutsRequest, PrintPackRequest
from starkeeper.gen.v1.records_pb import Visibility
from starkeeper.gen.v1.trace_pb import DiceSource
from starkeeper.secrecy.audience import refusals_about
from starkeeper.secrecy.concealment import disguise_ids, find_concealed
from starkeeper.secrecy.views import hide, is_hidden, is_scene
from starkeeper.wire.validation import validate

_Outcome = AnyMessage | CallError


def _announce(narrator: Narrator, line: str) -> None:
    narrator.tell(lambda _: line)


class TableCall:
    """One rules or print call at a table. Use `run_apart` for a pooled method, and `run_here` for any other."""

    def __init__(self, store: Store, method: Method, request: Any, key: str, reply_limit: int | None = None) -> None:
        self._store = store
        self._method = method
        self._key = key
        self._reply_limit = reply_limit
        self._at = request.table
        request.table = None
        for _, reference in list(references(request)):
            reduce_to_reference(reference, keep_etag=True)
        self._request = request
        self._intent = intent_of(method, request)
        self._visibility = self._at.visibility or usual_visibility(method, self._intent, request)
        self._is_about_hidden = False

    def run_here(self) -> AnyMessage:
        outcome = self._play()
        while outcome is None:
            outcome = self._play()
        # A refusal is raised only now, so that the event which notes it is kept.
        if isinstance(outcome, CallError):
            raise outcome
        return outcome

    def _play(self) -> _Outcome | None:
        with self._store.transaction(write=self._intent.acts) as db:
            session = enter(db, self._key, self._at.id, lock=self._intent.acts)
            if earlier := self._replayed(session):
                return earlier
            call = self._load(session)
            narrator = self._narrator(call)
            return self._settle(call, narrator, self._run(call, narrator))

    def run_apart(self) -> AnyMessage:
        """Run the rules outside any transaction, on a fresh seed.

        Save the result if the records have not changed meanwhile.
        """
        with self._store.transaction(write=False) as db:
            session = enter(db, self._key, self._at.id, lock=False)
            if earlier := self._replayed(session):
                return earlier
            prepared = self._load(session)
        try:
            reply = run(self._method, prepared.request)
        except CallError as error:
            raise prepared.refusal(error) from None
        if not self._intent.acts:
            return prepared.seen(reply)
        with self._store.transaction(write=True) as db:
            session = enter(db, self._key, self._at.id, lock=True)
            if earlier := self._replayed(session):
                return earlier
            call = self._load(session)
            for record_id, before in prepared.records.seen.items():
                if kept := call.records.get(record_id):
                    kept.check_etag(before.etag)
            self._hide_if_all_hidden(reply)
            label_unverifiable(reply)
            return self._save(call, reply)

    def _replayed(self, session: Session) -> AnyMessage | None:
        require_seat(session)
        session.method = self._method.name
        if not self._at.request_id:
            return None
        entry = earlier_call(session, self._at.request_id, self._fingerprint())
        return self._as_asked(Viewer(session.member).see_reply(entry)) if entry else None

    def _as_asked(self, reply: AnyMessage) -> AnyMessage:
        if self._at.omit_records:
            omit_records(reply, {id_of(reference) for _, reference in references(self._request)})
        return reply

    def _fingerprint(self) -> str:
        return fingerprint(f"{self._method.name} {self._at.visibility or Visibility.PUBLIC}", self._request)

    def _load(self, session: Session) -> Loaded:
        check_intent(session, self._intent, self._request, self._visibility)
        request = copy_of(self._request)
        call = Loaded(session, Viewer(session.member), Records(session), request)
        if self._method.takes_things:
            fill = fill_pack if isinstance(request, PrintPackRequest | PrintHandoutsRequest) else fill_things
            fill(session, call.records, call.viewer, request)
            return call
        if self._intent.acts:
            call.pictures = take_pictures(session, request)
        elif self._method.gives_document:
            check_digests(session, request)
        add_standing(call.records, request)
        loaded = call.records.fill(request, live=self._intent.writes)
        if self._intent != Intent.READ:
            call.concealed = list(find_concealed(request))
            if not session.is_gamekeeper:
                call.own_dice = authorize_player(request, loaded, session.member.id, writes=self._intent.writes)
                self._keep_turn_order(call)
        elif not session.is_gamekeeper:
            refuse_gamekeeper_fields(request)
            call.viewer.redact(loaded)
        if self._method.gives_document and not self._intent.acts:
            fill_portraits(session, request)
        if self._intent.writes:
            refuse_repeats(request)
        # A hidden newcomer does not make the scene's play private, because they may be spotted at once.
        subjects = (value for _, value in keepables(request) if is_scene(value) or not self._method.plays)
        about_hidden = self._intent != Intent.CREATE and any(map(is_hidden, subjects))
        if about_hidden and self._visibility == Visibility.PUBLIC:
            self._is_about_hidden = True
            self._visibility = Visibility.GAMEKEEPER
        if self._intent == Intent.CREATE and self._at.visibility > Visibility.PUBLIC and hasattr(request, "secrecy"):
            hide(request)  # The rules must know that it is hidden when they choose its ids.
        # A look uses the options that the scene already has, because giving options would change them.
        ruled = request.start if self._method.forecasts and request.start is not None else request
        if hasattr(ruled, "options") and ruled.options is None and self._intent != Intent.LOOK:
            ruled.options = self._house_rules(call, loaded)
        return call

    def _keep_turn_order(self, call: Loaded) -> None:
        """Refuse a player who tries to change someone in a scene other than by playing that scene."""
        if self._intent.writes and self._method.plays:
            refuse_if_set_aside(call.records, call.request)
        elif self._intent.writes and not self._method.marks.check:
            record_ids = [id_of(value) for value in all_references(call.request)]
            refuse_those_in_play(Records(call.session, dict(call.records.seen)), record_ids, call.viewer)

    def _house_rules(self, call: Loaded, loaded: list[Any]) -> Any:
        """Return the table's house rules for this call.

        A player's call lacks the Gamekeeper's secret homebrew, so that they cannot name it. A scene keeps all of it.
        """
        if self._method.plays:
            return options_for(call.session.table, self._method.system)
        return options_known_to(call.session, self._method.system, loaded)

    def _run(self, call: Loaded, narrator: Narrator | None) -> _Outcome:
        try:
            if call.own_dice is not None:
                self._prepare_players_call(call, narrator)
            return run(self._method, call.request, narrator)
        except CallError as error:
            return error

    def _prepare_players_call(self, call: Loaded, narrator: Narrator | None) -> None:
        if kept_back := call.kept_back():
            with refusals_about():  # A player is always told what is wrong with what they wrote.
                validate(call.request)
        hidden_ids = {one for thing in kept_back for one in thing.hidden_ids}
        for action in getattr(call.request, "actions", ()) if hidden_ids else ():
            disguise_ids(action, hidden_ids)
        if narrator is not None and call.session.table.trusts_distances:
            for distance in distances_in(self._request):
                _announce(narrator, f"{call.session.name} gives the distance as {distance}.")

    def _settle(self, call: Loaded, narrator: Narrator | None, outcome: _Outcome) -> _Outcome | None:
        """Save an outcome and return the caller's view of it, or None if the call must be played again."""
        dice = narrator.table_dice if isinstance(narrator, TableNarrator) else None
        if isinstance(outcome, CallError):
            rolled = dice is not None and (dice.physical or outcome.reason.startswith("DICE_"))
            seen = call.refusal(outcome)
            if rolled and call.own_dice is not None:
                self._note_attempt(call.session, seen if self._visibility == Visibility.SELF else outcome)
            return seen
        if not self._intent.acts:
            return call.seen(outcome, narrator.told if narrator else None)
        if self._hide_if_all_hidden(outcome):
            return None  # Its dice must come from the hidden seed. Nothing has been saved or shown.
        if not isinstance(narrator, TableNarrator):
            label_unverifiable(outcome)
            return self._save(call, outcome)
        self._show_if_revealed(outcome, narrator)
        narrator.table_dice.spend(call.session, narrator.trace)
        return self._save(call, outcome, narrator)

    def _narrator(self, call: Loaded) -> Narrator | None:
        """Return the call's narrator.

        Only a logged call may use the night's seeds: any other could reveal coming dice.
        """
        if self._intent == Intent.LOOK:
            return Narrator.from_dice(call.request.dice)
        if not (self._intent.acts and self._method.gives_trace) or self._method.is_generator:
            return None
        session = call.session
        night = night_row(session.db, session.table.id, session.night)
        dice = TableDice(night, session.table.last_event + 1, public=self._visibility == Visibility.PUBLIC)
        if (given := getattr(call.request, "dice", None)) is not None:
            dice.take_faces(given.faces, call.own_dice)
        narrator = TableNarrator(dice, has_nameless=any(one.is_nameless for one in call.concealed))
        if self._method.takes_dice:
            narrator.trace.source = DiceSource.SEED
        return narrator

    def _hide_if_all_hidden(self, reply: AnyMessage) -> bool:
        values = [value for _, value in keepables(reply)]
        if self._visibility == Visibility.PUBLIC and values and all(map(is_hidden, values)):
            self._visibility = Visibility.GAMEKEEPER
            return True
        return False

    def _show_if_revealed(self, reply: AnyMessage, narrator: TableNarrator) -> None:
        """A call on something hidden is private. Make it public if all that it does is to reveal that thing."""
        values = [value for _, value in keepables(reply)]
        only_reveals = len(values) == 1 and not is_hidden(values[0]) and not narrator.table_dice.physical
        if self._is_about_hidden and only_reveals and len(list(references(self._request))) == 1:
            self._visibility = Visibility.PUBLIC

    def _note_attempt(self, session: Session, error: CallError) -> None:
        """Log a player's refused roll for the Gamekeeper.

        A refusal can show how the dice fell without using them up.
        """
        faces = dice.faces if (dice := getattr(self._request, "dice", None)) else []
        given = f" with the faces {listing(faces[:50])}" if faces else ""
        why = error.message
        if error.reason == "DICE_NEEDED":
            why = f"They were asked to roll a d{error.metadata['sides']} for {error.metadata['purpose']}."
        event = next_event(session, EventKind.ATTEMPT, f"{session.name} tried a roll{given}. {why}")
        event.visibility = Visibility.SELF if self._visibility == Visibility.SELF else Visibility.BLIND
        append(session, event)

    def _save(self, call: Loaded, reply: Any, narrator: TableNarrator | None = None) -> AnyMessage:
        session = call.session
        records = call.records
        keep_pictures(session, call.pictures)
        if self._intent.writes:
            records.save_changed(reply)
            refresh_copies(records)
            save_standing(records, call.request, reply)
        if self._intent == Intent.CREATE:
            self._hide_new_records(reply)
            records.save_new(reply)
        event = next_event(session, EventKind.PLAY)
        event.visibility = self._visibility
        event.changes = changes_in(records)
        if not event.changes:
            event.used_records = sorted(records.seen)
        if self._method.gives_trace:
            reply.trace.event = event.number
        versions = summarise_play(event, reply, narrator, call.concealed)
        if call.viewer.is_gamekeeper and event.visibility == Visibility.PUBLIC and tells_players_nothing(versions):
            event.visibility = Visibility.GAMEKEEPER  # This shows the Gamekeeper that players have not read it.
        keep_revisions(records, event.number)
        append(session, event, reply, versions, records)
        return fitting(self._as_asked(call.viewer.see_reply(Entry(event, reply, versions))), self._reply_limit)

    def _hide_new_records(self, reply: AnyMessage) -> None:
        """Hide what a private call has made.

        If the caller chose no visibility, a thing keeps any secrecy of its own.
        """
        if self._visibility == Visibility.PUBLIC:
            return
        for _, value in keepables(reply):
            if not id_of(value) and (self._at.visibility or value.secrecy is None):
                hide(value)
