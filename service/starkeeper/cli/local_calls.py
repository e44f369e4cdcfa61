"""Calls that a command makes in its own process, with no server."""

from typing import Any

from starkeeper.api.calls import run
from starkeeper.api.methods import find_method
from starkeeper.wire.json_input import read_message


def call_here(route: str, fields: dict[str, Any], /, **messages: Any) -> Any:
    """Make a call. `fields` are the request's fields as JSON, and `messages` are those that are messages already."""
    method = find_method(route)
    request = read_message(method.request_type, fields)
    for field, message in messages.items():
        setattr(request, field, message)
    return run(method, request)
