"""What each call's example gets in reply, less the wording."""

import json
import math

from starkeeper.api.calls import run
from starkeeper.api.methods import methods
from starkeeper.core.errors import CallError
from starkeeper.core.json_input import read_message

WORDING = {"lines", "secretLines", "label", "purpose", "description", "summary", "message", "warnings", "version"}
"""Fields that are for people to read, wherever they appear."""


def _without_wording(value):
    if isinstance(value, dict):
        return {name: _without_wording(item) for name, item in value.items() if name not in WORDING}
    return [_without_wording(item) for item in value] if isinstance(value, list) else value


def reply_to(method, request, registry):
    """Read today's reply with the protos in `registry`, as a client of that release would: added fields drop out."""
    reply = run(method, read_message(method.request_type, request))
    if method.desc.output.type_name == "starkeeper.v1.Document":
        return {"contentType": reply.content_type}
    known = registry.message(method.desc.output.type_name) or method.desc.output
    return _without_wording(json.loads(known.type.from_binary(reply.to_binary()).to_json(registry=registry)))


def replies(registry, only=""):
    examples = {name: method.example() for name, method in methods().items() if only in name}
    return {
        name: {"request": request, "reply": reply_to(methods()[name], request, registry)}
        for name, request in examples.items()
        if request is not None
    }


def differences(old, new, path, *, may_grow):
    """In a catalogue, and in a trace's rulings, lists may gain entries."""
    if isinstance(old, dict) and isinstance(new, dict):
        for name in sorted(old.keys() | new.keys()):
            grows = may_grow or name == "rulings"
            yield from differences(old.get(name), new.get(name), f"{path}.{name}", may_grow=grows)
    elif may_grow and isinstance(new, list) and isinstance(old or [], list):
        for place, item in enumerate(old or []):
            if item not in new and all(any(differences(item, other, "", may_grow=True)) for other in new):
                yield f"{path}[{place}] has changed or gone: {json.dumps(item)[:120]}"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for place, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{path}[{place}]", may_grow=may_grow)
    elif old != new and not (isinstance(old, float) and isinstance(new, float) and math.isclose(old, new)):
        yield f"{path} was {json.dumps(old)[:120]}, and is now {json.dumps(new)[:120]}"


def reply_breaks(old, registry):
    """The baseline's own requests are sent, so editing an example hides nothing."""
    found = []
    for name, was in old.items():
        # A method that has gone is a break in the routes.
        if method := methods().get(name):
            try:
                reply = reply_to(method, was["request"], registry)
            except CallError as error:
                found.append(f"{name}: the request is now refused: {error.message}")
            else:
                found += list(differences(was["reply"], reply, f"{name}: reply", may_grow=method.verb == "GET"))[:10]
    return found
