"""Answers `views:describe` and `commands:run` at a table. A command is turned into the game's own call."""

import json
from contextlib import suppress
from typing import Any

from starkeeper.api.given import given_thing
from starkeeper.api.loaded_call import Loaded
from starkeeper.api.methods import AnyMessage, method_taking
from starkeeper.api.record_commands import RecordCall, receipt
from starkeeper.api.rpc.view import answers_in, describe, draft_in, get_view, stored_view
from starkeeper.api.table_calls import TableCall
from starkeeper.api.table_intent import Intent
from starkeeper.api.viewpoints import Seat
from starkeeper.club.brief_views import open_record
from starkeeper.club.history import made_by
from starkeeper.club.kept import require_playable
from starkeeper.club.kinds import id_of, reduce_to_reference, references
from starkeeper.club.log import earlier_call, fingerprint
from starkeeper.club.records import Records
from starkeeper.club.session import Session, denied, enter, require_seat
from starkeeper.club.store import Store
from starkeeper.club.viewer import Viewer
from starkeeper.core.errors import CallError, invalid, within
from starkeeper.core.messages import copy_of
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.views.reveals import RevealingCall
from starkeeper.engine.views.things import Opened, request_for, require_moment
from starkeeper.gen.v1.club_pb import StoredRecord
from starkeeper.gen.v1.records_pb import Visibility
from starkeeper.gen.v1.trace_pb import Trace
from starkeeper.gen.v1.view_pb import View
from starkeeper.gen.v1.view_service_pb import DescribeViewRequest, GetViewRequest, RunCommandRequest, RunCommandResponse
from starkeeper.wire.validation import validate


def _refuse_what_the_table_has(request: DescribeViewRequest | RunCommandRequest) -> None:
    for field in ("options", "others"):
        if getattr(request, field):
            raise invalid("INVALID_FIELD", f"A table uses its own {field}. Leave these out.", field)
    if request.alone_as:
        raise invalid("INVALID_FIELD", "Nobody plays alone at a table. Leave this out.", "aloneAs")


def describe_at_table(store: Store, request: DescribeViewRequest, key: str) -> View:
    assert request.table is not None
    with store.transaction(write=False) as db:
        session = enter(db, key, request.table.id, lock=False)
        require_seat(session)
        validate(request)
        _refuse_what_the_table_has(request)
        value = given_thing(request.value, "value", validated=False)
        if id_of(value):
            asked = GetViewRequest(record_id=id_of(value), as_spectator=request.as_spectator, focus=request.focus)
            asked.focus_only = request.focus_only
            return stored_view(asked, session, draft_in(request))
        session = session.as_spectator() if request.as_spectator else session
        records = Records(session)
        with within("value"):
            if not session.is_gamekeeper and any(references(value)):
                raise denied("Only a Gamekeeper may put stored records in something that is not stored.")
            records.fill(value)
            validate(value)
        at = Seat(session, records, None, value)
        view = describe(value, at.options(value), at, request.focus, focus_only=request.focus_only)
        view.event = session.table.last_event
        return view


class TableCommand:
    def __init__(self, store: Store, request: RunCommandRequest, key: str, reply_limit: int | None) -> None:
        assert request.table is not None
        self._store = store
        self._request = request
        self._key = key
        self._reply_limit = reply_limit
        self._at = request.table
        self._record_id = request.record_id
        self._chosen_at = 0
        self._call: _GamesCall | RecordCall | None = None

    def run(self) -> RunCommandResponse:
        with self._store.transaction(write=False) as db:
            session = enter(db, self._key, self._at.id, lock=False)
            self._check(session)
            reply = self._earlier_reply(session)
            if reply is None:
                self._call = self._call_for(self._chosen_request(session))
        if self._call is not None:
            reply = self._call.run_here()
        return self._response(getattr(reply, "trace", None))

    def _check(self, session: Session) -> None:
        require_seat(session)
        session.refuse_spectator()
        validate(self._request)
        _refuse_what_the_table_has(self._request)
        self._record_id = self._record_id or id_of(given_thing(self._request.value, "value", validated=False))
        if not self._record_id:
            raise denied("At a table, a command is run on a stored record. Give its recordId.", "RECORD_NEEDED")

    def fingerprint(self) -> str:
        sent = self._request
        asked = RunCommandRequest(record_id=self._record_id, command_id=sent.command_id, moment=sent.moment)
        asked.targets = sent.targets
        asked.dice = sent.dice
        answers = json.dumps(answers_in(sent), sort_keys=True)
        return fingerprint(f"RunCommand {self._at.visibility or Visibility.PUBLIC} {answers}", asked)

    def _earlier_reply(self, session: Session) -> Any:
        """Return the first reply if this is a repeat.

        That is checked before the moment, which may have passed by now.
        """
        entry = earlier_call(session, self._at.request_id, self.fingerprint()) if self._at.request_id else None
        if entry and isinstance(entry.reply, StoredRecord):
            return receipt(session, entry.event.number)
        return Viewer(session.member).see_reply(entry) if entry else None

    def _open(self, session: Session) -> tuple[Opened, Seat]:
        records = Records(session)
        kept = records.find(self._record_id)
        require_playable(kept, "recordId")
        value = records.open(kept)
        thing = open_record(session, kept, value)
        at = Seat(session, records, kept, value)
        require_moment(thing, at, self._request.moment)
        return thing, at

    def _chosen_request(self, session: Session) -> Any:
        request = self._request
        session.require_open()
        thing, at = self._open(session)
        call = request_for(thing, at, request.command_id, request.targets, answers_in(request))
        self._chosen_at = session.table.last_event
        return call._replace(request=copy_of(call.request)) if isinstance(call, RevealingCall) else copy_of(call)

    def _call_for(self, chosen: Any) -> "_GamesCall | RecordCall":
        revealing = chosen if isinstance(chosen, RevealingCall) else None
        call = revealing.request if revealing else chosen
        if method_taking(call).manages_tables:
            return RecordCall(self._store, self._at, self._key, self.fingerprint(), self._chosen_request)
        for _, reference in list(references(call)):
            reduce_to_reference(reference)
        call.table = self._at
        if hasattr(call, "dice"):
            call.dice = self._request.dice
        return _GamesCall(self._store, call, self._key, self._reply_limit, self, revealing)

    def require_fresh(self, session: Session) -> None:
        """Check the moment again under the table's lock, if anything has happened since the command was chosen."""
        if self._request.moment and session.table.last_event != self._chosen_at:
            self._open(session)

    def _response(self, trace: Trace | None) -> RunCommandResponse:
        """Build the response. The command has already acted, so an error here must not become a refusal."""
        response = RunCommandResponse(trace=trace)
        with suppress(CallError), self._store.transaction(write=False) as db:
            session = enter(db, self._key, self._at.id, lock=False)
            if trace is not None and trace.event:
                response.new_record_ids = made_by(session, trace.event)
            if not self._request.omit_view:
                asked = GetViewRequest(record_id=self._record_id, focus_only=self._request.focus_only)
                response.view = get_view(asked, session)
        return response


class _GamesCall(TableCall):
    """The game's call that a command makes. A repeat is recognised by the command, not by the request built from it."""

    def __init__(
        self,
        store: Store,
        request: Any,
        key: str,
        reply_limit: int | None,
        command: TableCommand,
        revealing: RevealingCall | None,
    ) -> None:
        super().__init__(store, method_taking(request), request, key, reply_limit)
        self._command = command
        self._revealing = revealing
        if revealing:
            self._intent = Intent.WRITE  # An advance with no actions would otherwise be only a look.

    def _fingerprint(self) -> str:
        return self._command.fingerprint()

    def _load(self, session: Session) -> Loaded:
        self._command.require_fresh(session)
        return super()._load(session)

    def _run(self, call: Loaded, narrator: Narrator | None) -> AnyMessage | CallError:
        if self._revealing:
            assert narrator is not None
            self._revealing.begin(call.request, narrator)
        return super()._run(call, narrator)
