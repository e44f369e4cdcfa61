"""One rules or print call: validate, run, and attach the trace."""

from typing import Any

from starkeeper.api.methods import AnyMessage, Method
from starkeeper.core.dice import PhysicalDice
from starkeeper.core.errors import CallError, Status
from starkeeper.core.printing import finished
from starkeeper.engine.copies import check_copies
from starkeeper.engine.forecast import require_known
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.purposes import tell_purpose
from starkeeper.engine.story import SummingNarrator
from starkeeper.gen.v1.view_service_pb import RunCommandRequest
from starkeeper.secrecy.gaps import validate_read
from starkeeper.wire.validation import validate


def run(method: Method, request: AnyMessage, roll: Narrator | None = None) -> AnyMessage:
    """Return the reply. Do not use the request afterwards: rules change it in place and reuse its parts."""
    if method.forecasts:
        require_known(request)  # This comes first, because validation would report a concealed figure as missing.
    if method.only_reads:
        validate_read(request, needs_all_figures=method.marks.needs_all_figures)
    elif is_quote(request):
        validate_read(request, needs_all_figures=True)
    else:
        validate(request)
    if method.manages_tables or (method.takes_table and getattr(request, "table", None) is not None):
        message = "Tables are kept by a server. Send this call to `starkeeper serve`."
        raise CallError(Status.UNIMPLEMENTED, "SERVER_NEEDED", message)
    if method.makes_copies:
        check_copies(request)
    if not method.gives_trace:
        return finished(method.function(request), request)
    roll = roll or narrator_for(method, request)
    if method.takes_purpose:
        tell_purpose(request, roll)
    reply: Any = method.function(request, roll)
    reply.trace = roll.finish()
    return reply  # type: ignore[no-any-return]


def is_quote(request: Any) -> bool:
    """Whether the request only asks what the call would do and what it would cost."""
    return bool(getattr(request, "quote", False))


def narrator_for(method: Method, request: Any) -> Narrator:
    if method.takes_dice:
        narrator = SummingNarrator if isinstance(request, RunCommandRequest) else Narrator
        return narrator.from_dice(request.dice, generator=method.is_generator)
    return Narrator(PhysicalDice(()))
