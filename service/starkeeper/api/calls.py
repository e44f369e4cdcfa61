"""One rules or print call: validate, run, and attach the trace."""

from typing import Any

from starkeeper.api.methods import AnyMessage, Method
from starkeeper.api.validation import validate
from starkeeper.core.dice import PhysicalDice
from starkeeper.core.errors import CallError, Status
from starkeeper.core.roller import Roller


def run(method: Method, request: AnyMessage, roll: Roller | None = None) -> AnyMessage:
    """Return the reply. The request is used up: rules change it in place and reuse its parts."""
    validate(request)
    if method.takes_table and getattr(request, "table", None) is not None:
        message = "This server keeps no tables. Send the call again without `table`."
        raise CallError(Status.UNIMPLEMENTED, "NO_TABLES", message)
    if not method.gives_trace:
        return method.function(request)
    roll = roll or roller_for(method, request)
    reply: Any = method.function(request, roll)
    reply.trace = roll.finish()
    return reply  # type: ignore[no-any-return]


def roller_for(method: Method, request: Any) -> Roller:
    if method.takes_dice:
        return Roller.from_dice(request.dice, generator=method.marks.generator)
    return Roller(PhysicalDice(()))
