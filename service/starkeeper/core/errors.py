"""The one error that a caller is meant to see, in the terms of Google's AIP-193."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import Enum
from typing import Any, NamedTuple

from starkeeper.core.cancellation import stop_if_unwanted


class Status(Enum):
    """A gRPC status, with its number there and its HTTP code."""

    INVALID_ARGUMENT = (3, 400)
    DEADLINE_EXCEEDED = (4, 504)
    NOT_FOUND = (5, 404)
    ALREADY_EXISTS = (6, 409)
    PERMISSION_DENIED = (7, 403)
    RESOURCE_EXHAUSTED = (8, 429)
    FAILED_PRECONDITION = (9, 400)
    ABORTED = (10, 409)
    UNIMPLEMENTED = (12, 501)
    INTERNAL = (13, 500)
    UNAVAILABLE = (14, 503)
    UNAUTHENTICATED = (16, 401)

    def __init__(self, grpc_code: int, http_code: int) -> None:
        self.grpc_code = grpc_code
        self.http_code = http_code


class Violation(NamedTuple):
    field: str
    """A path of JSON names, such as `characters[0].maxHealth`; empty for the request as a whole."""
    description: str


class CallError(Exception):
    """A refused call. `reason` is stable for ever; `message` names the cause and the way out."""

    def __init__(
        self,
        status: Status,
        reason: str,
        message: str,
        violations: Sequence[Violation] = (),
        metadata: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(message)
        self.status = status
        self.reason = reason
        self.message = message
        self.violations = list(violations)
        self.metadata = dict(metadata or {})
        self.audience: Mapping[str, str | None] | None = None
        """What players read of it, if something in the call is concealed. See `secrecy.audience.addressed`."""

    def __reduce__(self) -> tuple[Any, ...]:
        return CallError, (self.status, self.reason, self.message, self.violations, self.metadata)


def invalid(reason: str, message: str, field: str = "") -> CallError:
    """The request is wrong in itself."""
    return CallError(Status.INVALID_ARGUMENT, reason, message, [Violation(field, message)])


def not_allowed(reason: str, message: str, field: str = "") -> CallError:
    """The request is well formed, but the rules forbid it as things stand."""
    return CallError(Status.FAILED_PRECONDITION, reason, message, [Violation(field, message)])


def busy(cause: str) -> CallError:
    """The server has no room for the call just now."""
    message = f"{cause} Try again in a few seconds."
    return CallError(Status.RESOURCE_EXHAUSTED, "BUSY", message, metadata={"retryAfter": "5"})


@contextmanager
def within(path: str) -> Iterator[None]:
    """Put `path` before the field paths of any error, so that a rule need not know where its input lies."""
    stop_if_unwanted()  # Every loop over a caller's items passes through here.
    try:
        yield
    except CallError as error:
        # An error about dice always points at the request's own `dice` field.
        if not error.reason.startswith("DICE_"):
            error.violations = [Violation(join_path(path, field), text) for field, text in error.violations]
        raise


def join_path(parent: str, child: str) -> str:
    return f"{parent}.{child}" if parent and child and not child.startswith("[") else parent + child


class Problems(list[Violation]):
    """Collects everything that is wrong, so that the caller hears it all at once."""

    def add(self, field: str, description: str) -> None:
        self.append(Violation(field, description))

    @contextmanager
    def catching(self, field: str = "") -> Iterator[None]:
        """Note an error raised inside as one more problem, and carry on."""
        try:
            with within(field):
                yield
        except CallError as error:
            if not error.violations or error.reason.startswith("DICE_"):
                raise
            self.extend(error.violations)

    def refuse(self, reason: str, metadata: Mapping[str, str] | None = None) -> None:
        """Raise one error that lists the problems, if there are any."""
        if self:
            more = f" And {len(self) - 10} more." if len(self) > 10 else ""
            message = " ".join(problem.description for problem in self[:10]) + more
            raise CallError(Status.INVALID_ARGUMENT, reason, message, self[:100], metadata)
