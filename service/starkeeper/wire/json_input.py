"""Reads proto JSON and binary into messages, and says exactly where it is wrong when it cannot."""

import json
from collections.abc import Iterator
from typing import Any, TypeVar

import jiter
from protobuf import (
    DescEnum,
    DescField,
    DescFieldValueList,
    DescFieldValueMap,
    DescMessage,
    Message,
    ScalarType,
    message_from_json_value,
)

from starkeeper.core.errors import Problems, Violation, invalid, join_path
from starkeeper.core.messages import element_of
from starkeeper.core.names import name_key, suggestion
from starkeeper.core.wording import camel_case, listing, quoted
from starkeeper.wire.schema import input_registry
from starkeeper.wire.size_limits import check_binary_size, check_json_size

M = TypeVar("M", bound=Message[Any])

_UNREADABLE = (ValueError, TypeError, OverflowError, RecursionError)
_ENOUGH_PROBLEMS = 100
_REPEATED = "Detected duplicate key "
_ADVICE = {
    **dict.fromkeys("/#", " JSON has no comments."),
    **dict.fromkeys("'‘’“”„", ' Use straight double quotes (").'),
    "`": " Take off the ``` lines.",
    "\xa0": " There is a no-break space there. Use a plain one.",
}
_EXPECTED = {
    ScalarType.BOOL: "true or false",
    ScalarType.STRING: "text in double quotes",
    ScalarType.BYTES: "base64 text",
    ScalarType.DOUBLE: "a number",
    ScalarType.FLOAT: "a number",
}


class _UnknownField(Violation):
    """A name in the JSON that its message does not have."""


class _Decoder(json.JSONDecoder):
    """Parses with jiter, which refuses a repeated name. Python's own parser would slow checks by 8%."""

    def __init__(self) -> None:
        pass

    def decode(self, text: str) -> Any:  # type: ignore[override]
        check_json_size(text)
        if not text.strip():
            return {}
        try:
            value = jiter.from_json(text.encode(), catch_duplicate_keys=True)
        except ValueError as error:
            raise invalid("BAD_JSON", _what_is_wrong(error, text)) from None
        if "_" in text or "\\u" in text:
            _refuse_two_spellings(value)
        return value


def _refuse_two_spellings(value: Any) -> None:
    """Refuse an object that has a name in both snake case and camel case, since one would be lost."""
    for fields in objects_in(value):
        for name in fields:
            if "_" in name and name != (other := camel_case(name)) and other in fields:
                raise invalid("BAD_JSON", f"The JSON gives both {_shown(name)} and {_shown(other)}. Keep one of them.")


def objects_in(value: Any) -> Iterator[dict[str, Any]]:
    """Yield every object in decoded JSON, parents first. The caller may change an object before its parts are read."""
    waiting = [value]
    while waiting:
        part = waiting.pop()
        if isinstance(part, dict):
            yield part
            waiting.extend(part.values())
        elif isinstance(part, list):
            waiting.extend(part)


def decode_json(data: bytes) -> Any:
    """Decode UTF-8, -16 or -32, with or without a byte-order mark. Nothing at all is an empty object.

    `Message.from_json` is not for callers' text: it keeps the last of two equal names, and deep nesting crashes it.
    """
    try:
        return json.loads(data, cls=_Decoder)
    except UnicodeDecodeError as error:
        raise invalid("BAD_JSON", f"The JSON is not UTF-8 at byte {error.start}. Save it as UTF-8.") from None


def _what_is_wrong(error: ValueError, text: str) -> str:
    cause, _, place = str(error).rpartition(" at line ")
    if cause.startswith(_REPEATED):
        return f"The JSON gives {_shown(cause.removeprefix(_REPEATED)[1:-1])} twice in one object. Keep one of them."
    if isinstance(error, UnicodeEncodeError) or "hex escape" in cause:
        return "The JSON has half of a \\u surrogate pair, as when an emoji is cut in two."
    if cause.startswith("recursion limit"):
        return "The JSON nests too deeply."
    line, column = map(int, place.split(" column "))
    place = f"line {line}, column {column}" if column else f"the end of line {line - 1}"
    found = text.split("\n", line)[line - 1].encode()[max(column - 1, 0) :].decode(errors="ignore")
    return f"This is not JSON: {cause} at {place}.{_ADVICE.get(found[:1], '')}"


def read_message(kind: type[M], value: Any) -> M:
    """Read decoded JSON. Beyond the standard, an enum may be written as people say it: `hard`, `Very Difficult`."""
    try:
        return message_from_json_value(kind, value, registry=input_registry())
    except _UNREADABLE:
        pass
    problems = Problems()
    try:
        tidied = _tidy_message(kind.desc(), value, "", problems)
        unknown = [problem.field for problem in problems if isinstance(problem, _UnknownField)]
        problems.refuse("INVALID_FIELD", {"unknownField": unknown[0]} if unknown else None)
        return message_from_json_value(kind, tidied, registry=input_registry())
    except _UNREADABLE as error:
        raise invalid("BAD_JSON", f"The request cannot be read: {_shown(str(error))}.") from None


def read_binary(kind: type[M], data: bytes) -> M:
    check_binary_size(kind.desc(), data)
    try:
        message = kind.from_binary(data)
    except (*_UNREADABLE, EOFError) as error:
        raise invalid("BAD_MESSAGE", f"The bytes are not a {kind.desc().type_name}: {error}.") from None
    known = len(message.to_binary(write_unknown_fields=False))
    if known != len(data) and known != len(message.to_binary()):
        text = "The message has a field that this server does not know. Use the protos that its reflection serves."
        raise invalid("INVALID_FIELD", text)
    return message


def _shown(value: Any) -> str:
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    return quoted(value.encode(errors="replace").decode()) if isinstance(value, str) else json.dumps(value)[:80]


def _mismatch(path: str, expected: str, value: Any, problems: Problems) -> None:
    problems.add(path, f"{path or 'The request'} must be {expected}, not {_shown(value)}.")


def _tidy_message(desc: DescMessage, value: Any, path: str, problems: Problems) -> Any:
    if not isinstance(value, dict):
        return _mismatch(path, "an object", value, problems)
    fields = {name: field for field in desc.fields for name in (field.name, field.json_name)}
    tidied = {}
    for name, item in value.items():
        if len(problems) >= _ENOUGH_PROBLEMS:
            break
        if field := fields.get(name):
            tidied[name] = _tidy_field(field, item, join_path(path, field.json_name), problems)
        else:
            hint = suggestion(name, (field.json_name for field in desc.fields))
            shown = _shown(name)
            description = f"{path or 'The request'} has no field {shown}.{hint}"
            problems.append(_UnknownField(join_path(path, shown[1:-1]), description))
    return tidied


def _tidy_field(field: DescField, value: Any, path: str, problems: Problems) -> Any:
    if value is None:
        return None
    if isinstance(field.value, DescFieldValueList):
        if not isinstance(value, list):
            return _mismatch(path, "a list", value, problems)
        return [_tidy_item(field, item, f"{path}[{place}]", problems) for place, item in enumerate(value)]
    if isinstance(field.value, DescFieldValueMap):
        if not isinstance(value, dict):
            return _mismatch(path, "an object", value, problems)
        return {key: _tidy_item(field, item, f"{path}[{_shown(key)}]", problems) for key, item in value.items()}
    return _tidy_item(field, value, path, problems)


def _tidy_item(field: DescField, value: Any, path: str, problems: Problems) -> Any:
    element = element_of(field)
    if len(problems) >= _ENOUGH_PROBLEMS:
        return None
    if isinstance(element, DescMessage) and element.type_name == "google.protobuf.Any":
        return _tidy_any(value, path, problems)
    if isinstance(element, DescMessage):
        # The well-known types have JSON forms of their own.
        well_known = element.type_name.startswith("google.protobuf.")
        return value if well_known else _tidy_message(element, value, path, problems)
    if isinstance(element, DescEnum) and isinstance(value, str):
        return _tidy_enum(element, value, path, problems)
    # To let the parser judge one value, put it in a message that holds nothing else.
    holder = [value] if isinstance(field.value, DescFieldValueList) else value
    holder = {"0": value} if isinstance(field.value, DescFieldValueMap) else holder
    try:
        message_from_json_value(field.parent.type, {field.name: holder})
    except OverflowError:
        _mismatch(path, "a smaller number", value, problems)
    except _UNREADABLE:
        expected = "a name" if isinstance(element, DescEnum) else _EXPECTED.get(element, "a whole number")
        _mismatch(path, expected, value, problems)
    return value


def _tidy_any(value: Any, path: str, problems: Problems) -> Any:
    """Tidy an `Any`. Its `@type` may be a full URL, or a short name such as `onedice.Character`."""
    name = value.get("@type") if isinstance(value, dict) else None
    if not isinstance(name, str):
        return problems.add(path, f'{path} must be an object that has an "@type", such as "onedice.Character".')
    name = name.rpartition("/")[2]
    versioned = name.replace(".", ".v1.", 1) if "." in name else f"v1.{name}"
    desc = input_registry().message(name) or input_registry().message(f"starkeeper.{versioned}")
    if desc is None:
        return _mismatch(f"{path}.@type", 'a type such as "onedice.Character"', name, problems)
    fields = _tidy_message(desc, {key: item for key, item in value.items() if key != "@type"}, path, problems)
    return {"@type": f"type.googleapis.com/{desc.type_name}", **fields}


def _tidy_enum(enum: DescEnum, value: str, path: str, problems: Problems) -> str:
    for member in enum.values:
        if name_key(value) in (name_key(member.name), name_key(member.local_name)):
            return member.name
    _mismatch(path, listing((member.name for member in enum.values if member.number), "or"), value, problems)
    return value
