"""Holds a request to the bounds that its proto declares."""

import json
import re
from typing import Any

from protobuf import Message
from protovalidate import Validator, Violation

from starkeeper.core.errors import Problems, join_path
from starkeeper.core.wording import camel_case

_SMALL_BYTES = 20_000
_collect = Validator().collect_violations


def validate(request: Message[Any]) -> None:
    if violations := _collect(request, fail_fast=True):
        # A large request reports only its first fault, because a million faults would take far more memory than it
        # does.
        if len(request.to_binary()) <= _SMALL_BYTES:
            violations = _collect(request)
        problems = Problems()
        for violation in violations[:100]:
            path = _path(violation)
            problems.add(path, _sentence(path, violation))
        problems.refuse("INVALID_FIELD")


def _path(violation: Violation) -> str:
    path = ""
    field = violation.proto.field
    for step in field.elements if field else ():
        path = join_path(path, camel_case(step.field_name))
        if step.subscript is not None:
            key = step.subscript.value
            path += f"[{json.dumps(key[:80] if isinstance(key, str) else key, ensure_ascii=False)}]"
    return path


def _sentence(path: str, violation: Violation) -> str:
    rule = violation.proto.rule_id
    text = violation.proto.message.removeprefix("value ")
    if rule == "message.oneof":
        return f"In {path or 'the request'}, {camel_case(text)}."
    text = re.sub(r"greater than or equal to (\S+) and less than or equal to", r"from \1 to", text)
    given = f", not {violation.field_value}" if rule.startswith("int32.") else ""
    return f"{'The name in ' if violation.proto.for_key else ''}{path or 'The request'} {text}{given}."
