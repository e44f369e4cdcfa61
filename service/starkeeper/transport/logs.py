"""One structured line for each call, on standard error. Requests' contents and keys are never logged."""

import asyncio
import itertools
import logging
import re
import secrets
import sys
from datetime import UTC, datetime
from time import time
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
_finished: list[tuple[str, str, str, str, float, float]] = []


class _CallLine(msgspec.Struct, tag_field="event", tag="call", gc=False):
    request_id: str
    transport: str
    method: str
    outcome: str
    ms: float
    timestamp: datetime
    level: str = "info"


def _log_each(lines: list[_CallLine]) -> None:
    for line in lines:
        log.info("call", request_id=line.request_id, method=line.method, outcome=line.outcome, ms=line.ms)


def _write_json(lines: list[_CallLine]) -> None:
    sys.stderr.buffer.write(msgspec.json.Encoder().encode_lines(lines))
    sys.stderr.buffer.flush()


_writers = [_log_each]
"""The last is the one in use."""


def flush() -> None:
    """Write the lines of finished calls together: one at a time, they would cost as much as a check does."""
    lines = [
        _CallLine(
            request_id, transport, method, outcome, round((end - start) * 1000, 2), datetime.fromtimestamp(end, UTC)
        )
        for request_id, transport, method, outcome, start, end in _finished
    ]
    _finished.clear()
    metrics.count((line.transport, line.method, line.outcome, line.ms / 1000) for line in lines)
    _writers[-1](lines)


def configure(level: str) -> None:
    """Log JSON lines, or plain ones to a terminal. Other libraries' warnings take the same form."""
    encode = msgspec.json.Encoder(enc_hook=repr).encode
    processors: list[Any] = [structlog.processors.add_log_level, structlog.processors.TimeStamper(fmt="iso")]
    if sys.stderr.isatty():
        processors.append(
            structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback, colors=False)
        )
    else:
        _writers.append(_write_json if level in ("debug", "info") else _log_each)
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
        self._started = time()
        self._transport = transport
        self.method = method
        self.request_id = given_id if given_id and _SAFE_ID.fullmatch(given_id) else f"{_PROCESS}-{next(_CALLS)}"

    def done(self, outcome: str = "OK") -> None:
        if not _finished:
            asyncio.get_running_loop().call_later(_FLUSH_SECONDS, flush)
        _finished.append((self.request_id, self._transport, self.method, outcome, self._started, time()))

    def failed(self, error: Exception) -> CallError:
        """Log a failure, and return what the caller may be told of it."""
        if not isinstance(error, CallError):
            log.error("fault", request_id=self.request_id, method=self.method, exc_info=error)
            error = internal_error(self.request_id)
        elif isinstance(error, StoreError):
            log.error("store failed", request_id=self.request_id, cause=error.cause)
        self.done(error.reason)
        return error
