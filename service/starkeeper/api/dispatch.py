"""Takes a call from its request's bytes to its reply's, in the worker or in a pool process alike."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, TypeVar

from starkeeper.api.calls import run
from starkeeper.api.club_calls import manage
from starkeeper.api.methods import Method, find_method
from starkeeper.api.table_calls import TableCall
from starkeeper.api.table_commands import TableCommand, describe_at_table
from starkeeper.api.table_intent import intent_of
from starkeeper.club.rehearsal import Changes, Rehearsal, TableChangedError
from starkeeper.club.schema import FORMAT
from starkeeper.club.store import Store, backups_folder
from starkeeper.config import Settings
from starkeeper.core.errors import CallError, within
from starkeeper.gen.v1.marks_pb import Effect
from starkeeper.gen.v1.view_service_pb import DescribeViewRequest, RunCommandRequest
from starkeeper.wire.json_input import read_message
from starkeeper.wire.json_output import reply_json
from starkeeper.wire.validation import validate

T = TypeVar("T")


@dataclass(slots=True)
class Call(Generic[T]):
    """A call whose request has not been parsed yet. It can be pickled, so a pool process can start it afresh."""

    method: Method
    key: str
    size: int
    """The size of its request, in bytes."""
    read: Callable[[], Any]
    write: Callable[[Any], T]
    """Turns the reply into what its transport sends."""
    reply_limit: int | None = None


@dataclass
class Outcome(Generic[T]):
    """The result of a call in a pool process. Even a refusal can have changes to save, such as a logged attempt."""

    changes: Changes | None = None
    """The writes that the worker must make. None if the call was not at a table."""
    reply: T | None = None
    refusal: CallError | None = None
    is_stale: bool = False

    def given(self) -> T:
        if self.refusal is not None:
            raise self.refusal
        assert self.reply is not None
        return self.reply


def table_of(method: Method, request: Any) -> str | None:
    """Return the id of the table that a call is made at, or None if it does not use the store."""
    if method.manages_tables:
        return getattr(request, "table_id", "")
    if method.forecasts and request.start is not None:
        request.table = request.table or request.start.table
    return request.table.id if method.takes_table and request.table is not None else None


def writes(method: Method, request: Any) -> bool:
    """Whether a call that uses the store may change it."""
    if method.manages_tables:
        return method.marks.effect != Effect.READS
    if method.views:
        return isinstance(request, RunCommandRequest)
    return intent_of(method, request).acts


def answer_off_table(call: Call[T], request: Any) -> T:
    return call.write(run(call.method, request))


def answer_from_store(store: Store, settings: Settings, call: Call[T], request: Any) -> T:
    method = call.method
    key = call.key
    if method.manages_tables:
        reply = manage(store, backups_folder(settings), method, request, key, call.reply_limit)
        return call.write(reply() if callable(reply) else reply)  # A print is drawn once its transaction has ended.
    with within("table"):
        validate(request.table)
    if isinstance(request, DescribeViewRequest):
        return call.write(describe_at_table(store, request, key))
    if isinstance(request, RunCommandRequest):
        return call.write(TableCommand(store, request, key, call.reply_limit).run())
    at_table = TableCall(store, method, request, key, call.reply_limit)
    return call.write(at_table.run_apart() if method.is_pooled else at_table.run_here())


def answer_in_pool(settings: Settings, call: Call[T]) -> Outcome[T]:
    request = call.read()
    if (table_id := table_of(call.method, request)) is None:
        return Outcome(reply=answer_off_table(call, request))
    store = _rehearsal(settings)
    with store.of_call_at(table_id) as changes:
        try:
            return Outcome(changes, answer_from_store(store, settings, call, request))
        except TableChangedError:
            return Outcome(changes, is_stale=True)
        except CallError as refusal:
            if not changes.statements:
                raise
            return Outcome(changes, refusal=refusal)


@lru_cache(maxsize=1)
def _rehearsal(settings: Settings) -> Rehearsal:
    store = Rehearsal.open(settings)
    assert isinstance(store, Rehearsal)
    store.format = FORMAT
    return store


def warm_up() -> None:
    """Load the schema and the rules. Otherwise the time spent loading would make a process's first job seem long."""
    check = find_method("onedice/checks:resolve")
    reply_json(run(check, read_message(check.request_type, check.example())))
