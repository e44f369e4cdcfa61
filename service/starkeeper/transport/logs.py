"""One structured line for each call, on standard error. Requests' contents and keys are never logged."""

import asyncio
import itertools
import logging
import re
import secrets
import sys
from datetime import UTC, datetime
from time import perf_counter_ns, time
from typing import Any

import msgspec
import structlog

from starkeeper.api.status import internal_error
from starkeeper.club.store import StoreError
from starkeeper.core.errors import CallError
from starkeeper.transport import metrics

log = structlog.get_logger()
_SAFE_ID = re.compile(r"[\w.:-]{1,64}", re.ASCII)
_PROCESS = secrets.token_hex(4)
_CALLS = itertools.count(1)
_FLUSH_SECONDS = 0.02


class _CallLine(msgspec.Struct, tag_field="event", tag="call", gc=False):
    request_id: str
    transport: str
    method: str
    outcome: str
    ms: float
    timestamp: datetime
    level: str = "info"


class _Finished:
    """Calls that are waiting to be logged and counted together. One at a time, that would cost as much as a check."""

    def __init__(self) -> None:
        self.calls: list[tuple[str, str, str, str, int, float]] = []
        """Each one's request id, transport, method, outcome, nanoseconds taken and time of ending."""
        self.as_json = False

    def flush(self) -> None:
        calls, self.calls = self.calls, []
        metrics.count(calls)
        if self.as_json:
            lines = [
                _CallLine(request_id, transport, method, outcome, taken // 10_000 / 100, _from_timestamp(end, UTC))
                for request_id, transport, method, outcome, taken, end in calls
            ]
            sys.stderr.buffer.write(_encode_lines(lines))
            sys.stderr.buffer.flush()
        else:
            for request_id, _, method, outcome, taken, _ in calls:
                log.info("call", request_id=request_id, method=method, outcome=outcome, ms=taken // 10_000 / 100)


_from_timestamp = datetime.fromtimestamp
_encode_lines = msgspec.json.Encoder().encode_lines
_finished = _Finished()
flush = _finished.flush


def configure(level: str) -> None:
    """Log JSON lines, or plain ones to a terminal. Other libraries' warnings take the same form."""
    encode = msgspec.json.Encoder(enc_hook=repr).encode
    processors: list[Any] = [structlog.processors.add_log_level, structlog.processors.TimeStamper(fmt="iso")]
    if sys.stderr.isatty():
        processors.append(
            structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback, colors=False)
        )
    else:
        _finished.as_json = level in ("debug", "info")
        processors += [structlog.processors.format_exc_info, lambda _logger, _name, event: encode(event).decode()]
    structlog.configure(
        processors,
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
        cache_logger_on_first_use=True,
    )
    handler = logging.StreamHandler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(foreign_pre_chain=processors[:-1], processor=processors[-1])
    )
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)


class CallLog:
    """Gives a call its request id, which is the caller's own if that is plain enough to echo, and logs its end."""

    __slots__ = ("_started", "_transport", "method", "request_id")

    def __init__(self, transport: str, given_id: str = "", method: str = "") -> None:
        self._started = perf_counter_ns()
        self._transport = transport
        self.method = method
        self.request_id = given_id if given_id and _SAFE_ID.fullmatch(given_id) else f"{_PROCESS}-{next(_CALLS)}"

    def done(self, outcome: str = "OK") -> None:
        if not _finished.calls:
            asyncio.get_running_loop().call_later(_FLUSH_SECONDS, flush)
        taken = perf_counter_ns() - self._started
        _finished.calls.append((self.request_id, self._transport, self.method, outcome, taken, time()))

    def failed(self, error: Exception) -> CallError:
        """Log a failure, and return what the caller may be told of it."""
        if not isinstance(error, CallError):
            log.error("fault", request_id=self.request_id, method=self.method, exc_info=error)
            told = internal_error(self.request_id)
        else:
            if isinstance(error, StoreError):
                log.error("store failed", request_id=self.request_id, cause=error.cause)
            told = error
        self.done(told.reason)
        # Its frames hold the whole request, and often the error too: a cycle that could wait minutes to be collected.
        error.__traceback__ = error.__context__ = error.__cause__ = None
        return told
