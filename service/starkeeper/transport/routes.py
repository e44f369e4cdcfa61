"""Finds the RPC for an HTTP request by its `google.api.http` rule, and gathers its fields."""

import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import parse_qs

from protobuf import DescFieldValueList, ScalarType

from starkeeper.api.methods import AnyMessage, Method
from starkeeper.club.kinds import unpack_given
from starkeeper.club.private_fields import emptied_private_fields
from starkeeper.core.errors import CallError, Status, invalid
from starkeeper.core.messages import element_of
from starkeeper.core.names import nearest
from starkeeper.core.wording import listing, quoted
from starkeeper.gen.v1.record_service_pb import UpdateRecordRequest
from starkeeper.wire.json_input import decode_json, read_message

PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Routes:
    def __init__(self, methods: Iterable[Method]) -> None:
        self._patterns = [(re.compile(PLACEHOLDER.sub(r"(?P<\1>[^/:]+)", method.path)), method) for method in methods]
        self._fixed = {(method.verb, method.path): method for _, method in self._patterns if "{" not in method.path}

    def find(self, verb: str, path: str) -> tuple[Method | None, dict[str, str]]:
        """Return the method, if there is one, and the fields that its path gives."""
        if fixed := self._fixed.get((verb, path)):
            return fixed, {}
        for pattern, method in self._patterns:
            if method.verb == verb and (match := pattern.fullmatch(path.removesuffix("/"))):
                return method, match.groupdict()
        return None, {}

    def refusal(self, verb: str, path: str) -> CallError:
        """Say why there is no method."""
        verbs = [method.verb for pattern, method in self._patterns if pattern.fullmatch(path.removesuffix("/"))]
        if verbs:
            message = f"{quoted(path)} takes {listing(verbs, 'or')}, not {verb}."
            return CallError(Status.UNIMPLEMENTED, "WRONG_HTTP_METHOD", message, metadata={"allow": ", ".join(verbs)})
        near = nearest(path, (method.path for _, method in self._patterns))
        hint = f"Did you mean {quoted(near)}?" if near else "See /docs for the routes."
        return CallError(Status.NOT_FOUND, "UNKNOWN_METHOD", f"There is no route {quoted(path)}. {hint}")


def bearer_key(authorization: str) -> str:
    scheme, _, key = authorization.strip().partition(" ")
    return key.strip() if scheme.lower() == "bearer" else ""


def read_request(method: Method, path_fields: dict[str, str], query: bytes, body: bytes) -> AnyMessage:
    if method.body:
        if query:
            raise invalid("INVALID_FIELD", "This call takes its fields in the JSON body, not after a ? in the address.")
        fields = decode_json(body)
    else:
        fields = _query_fields(method, query)
    if path_fields and isinstance(fields, dict):
        for field in method.desc.input.fields:
            if field.name in path_fields:
                fields.pop(field.json_name, None)
                fields[field.name] = path_fields[field.name]
    request = read_message(method.request_type, fields)
    if isinstance(request, UpdateRecordRequest) and request.value is not None:
        request.clear += emptied_private_fields(unpack_given(request.value), fields["value"])
    return request


def _query_fields(method: Method, query: bytes) -> dict[str, Any]:
    known = {name: field for field in method.desc.input.fields for name in (field.name, field.json_name)}
    fields: dict[str, Any] = {}
    for name, texts in parse_qs(query.decode(errors="replace"), keep_blank_values=True).items():
        field = known.get(name)
        values: list[Any] = texts
        if field and element_of(field) == ScalarType.BOOL:
            values = [{"true": True, "false": False}.get(text, text) for text in texts]
        repeated = field is not None and isinstance(field.value, DescFieldValueList)
        fields[name] = values if repeated or len(values) > 1 else values[0]
    return fields
