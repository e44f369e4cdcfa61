"""One structured line for each call, on standard error. Requests' contents and keys are never logged."""

import asyncio
import itertools
import logging
import re
import secrets
import sys
from time import perf_counter_ns
from typing import Any

import msgspec
import structlog
from structlog.typing import EventDict

from starkeeper.api.status import internal_error
from starkeeper.club.store import StoreError
from starkeeper.core.errors import CallError
from starkeeper.transport.metrics import metrics

log = structlog.get_logger()
_SAFE_ID = re.compile(r"[\w.:-]{1,64}", re.ASCII)
_PROCESS = secrets.token_hex(4)
_CALLS = itertools.count(1)
_FLUSH_SECONDS = 0.05
_JSON = msgspec.json.Encoder(enc_hook=repr)
_CONSOLE = structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback, colors=False)
_finished: list[dict[str, Any]] = []
"""Calls that are waiting to be logged and counted together.

Logging each by itself adds 30% to a check's instructions.
"""


def flush() -> None:
    calls = _finished.copy()
    _finished.clear()
    if calls:
        metrics.count(calls)
        log.info("call", batch=calls)


def _lines(event: EventDict) -> list[EventDict]:
    """Return a log event's lines. One with a `batch` has a line for each entry, with the event's other fields added."""
    entries = event.pop("batch", [{}])
    return [event | entry for entry in entries]


def _as_json(logger: Any, level: str, event: EventDict) -> str:
    return _JSON.encode_lines(_lines(event)).decode().rstrip()


def _as_text(logger: Any, level: str, event: EventDict) -> str:
    return "\n".join(_CONSOLE(logger, level, line) for line in _lines(event))


def configure(level: str) -> None:
    """Log JSON lines, or plain ones to a terminal. Other libraries' warnings take the same form."""
    processors: list[Any] = [structlog.processors.add_log_level, structlog.processors.TimeStamper(fmt="iso")]
    if sys.stderr.isatty():
        render = _as_text
    else:
        processors.append(structlog.processors.format_exc_info)
        render = _as_json
    structlog.configure(
        [*processors, render],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
        cache_logger_on_first_use=True,
    )
    handler = logging.StreamHandler()
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(foreign_pre_chain=processors, processor=render))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)


class CallLog:
    """Gives a call its request id, and logs its end.

    The caller's own id is used if it is plain enough to echo safely.
    """

    def __init__(self, transport: str, given_id: str = "", method: str = "") -> None:
        self._started = perf_counter_ns()
        self._transport = transport
        self.method = method
        self.request_id = given_id if given_id and _SAFE_ID.fullmatch(given_id) else f"{_PROCESS}-{next(_CALLS)}"

    def done(self, outcome: str = "OK") -> None:
        if not _finished:
            asyncio.get_running_loop().call_later(_FLUSH_SECONDS, flush)
        call = {
            "request_id": self.request_id,
            "transport": self._transport,
            "method": self.method,
            "outcome": outcome,
            "ms": (perf_counter_ns() - self._started) // 1000 / 1000,
        }
        _finished.append(call)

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
        # The traceback holds the whole request, often in a cycle that could wait minutes to be collected.
        error.__traceback__ = error.__context__ = error.__cause__ = None
        return told
