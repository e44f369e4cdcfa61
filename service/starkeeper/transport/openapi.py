"""The OpenAPI 3.1 document, written from the protos' fields, comments and bounds.

Each message is first described once: `required` is what a request must give, and `x-always` is what every reply has.
`reply_schemas` then gives replies their own `required`.
A field's marks are given for tools, as `x-secret` and the like, and for people at the end of its description.
"""

from functools import cache
from typing import Any

from protobuf import DescEnum, DescField, DescFieldValueList, DescFieldValueMap, DescMessage, Extension, ScalarType
from protobuf.plugin import get_comments
from protovalidate._gen.buf.validate.validate_pb import FieldRules

from starkeeper.api.methods import Method, methods
from starkeeper.api.rpc.system import VERSION
from starkeeper.core.messages import Element, element_of
from starkeeper.core.printing import PREVIEW_TYPE
from starkeeper.engine.about import about
from starkeeper.gen.v1.marks_pb import (
    Access,
    ext_actor,
    ext_derived,
    ext_distance,
    ext_gamekeeper_only,
    ext_owner_only,
    ext_secret,
)
from starkeeper.secrecy.views import marked
from starkeeper.transport.presence import always_present, field_rules
from starkeeper.transport.reply_schemas import with_reply_schemas
from starkeeper.transport.routes import PLACEHOLDER
from starkeeper.wire.schema import commented_registry

Json = dict[str, Any]

_SCALARS: dict[ScalarType, Json] = {
    ScalarType.BOOL: {"type": "boolean"},
    ScalarType.STRING: {"type": "string"},
    ScalarType.BYTES: {"type": "string", "contentEncoding": "base64"},
    ScalarType.DOUBLE: {"type": "number"},
    ScalarType.FLOAT: {"type": "number"},
    ScalarType.INT32: {"type": "integer"},
    ScalarType.UINT32: {"type": "integer", "minimum": 0},
}
_LONG: Json = {"type": "string", "format": "int64", "pattern": "^-?[0-9]+$"}
_WELL_KNOWN: dict[str, Json] = {
    "google.protobuf.Timestamp": {"type": "string", "format": "date-time"},
    "google.protobuf.Struct": {"type": "object"},
    "google.protobuf.Value": {},
    "google.protobuf.Any": {"type": "object", "required": ["@type"], "properties": {"@type": {"type": "string"}}},
}
_BOUNDS = {
    "gte": "minimum",
    "lte": "maximum",
    "gt": "exclusiveMinimum",
    "lt": "exclusiveMaximum",
    "min_len": "minLength",
    "max_len": "maxLength",
    "pattern": "pattern",
    "min_items": "minItems",
    "max_items": "maxItems",
    "max_pairs": "maxProperties",
}
_TEXT: Json = {"type": "string"}
_ERROR_DETAIL: Json = {
    "type": "object",
    "description": "An `ErrorInfo`, with its stable `reason`, or a `BadRequest`, with the fields at fault.",
    "required": ["@type"],
    "properties": {
        "@type": _TEXT,
        "reason": _TEXT,
        "domain": _TEXT,
        "metadata": {"type": "object", "additionalProperties": _TEXT},
        "fieldViolations": {
            "type": "array",
            "items": {"type": "object", "properties": {"field": _TEXT, "description": _TEXT}},
        },
    },
}
_ERROR: Json = {
    "type": "object",
    "description": "A refused call, as in Google's AIP-193.",
    "required": ["error"],
    "properties": {
        "error": {
            "type": "object",
            "required": ["code", "status", "message", "details"],
            "properties": {
                "code": {"type": "integer"},
                "status": _TEXT,
                "message": _TEXT,
                "details": {"type": "array", "items": _ERROR_DETAIL},
            },
        }
    },
}
_WARNINGS: Json = {"description": "A JSON list of what could not be printed as asked.", "schema": _TEXT}
_MARKS: list[tuple[Extension[Any, Any], str, str]] = [
    (ext_actor, "x-actor", "actor"),
    (ext_gamekeeper_only, "x-gamekeeper-only", "Gamekeeper only"),
    (ext_owner_only, "x-owner-only", "owner only"),
    (ext_distance, "x-distance", "distance"),
    (ext_secret, "x-secret", "secret"),
    (ext_derived, "x-derived", "derived"),
]
_KEYS = {
    Access.KEY: "any key",
    Access.SPECTATOR: "a member's key",
    Access.PLAYER: "a player's or Gamekeeper's key",
    Access.GAMEKEEPER: "a Gamekeeper's key",
    Access.ADMIN: "an admin's key",
}
_DESCRIPTION = """A rules service for science-fiction tabletop games. It is unofficial and does not replace the books.

A message that travels both ways has two schemas, such as `Trace` for requests and `TraceOutput` for replies. They
differ only in what is required, and whatever comes back can be sent.

At a table, a field may have these marks:
- actor (`x-actor`): a player must control whoever it names.
- Gamekeeper only (`x-gamekeeper-only`): a player may not set it.
- owner only (`x-owner-only`): a player may set it only for someone whom they control.
- distance (`x-distance`): a player may set it only if their table has `trustsDistances`.
- secret (`x-secret`): a player never sees it.
- derived (`x-derived`): a player does not see it if it could give away a concealed figure."""


def _comment(desc: Any) -> str:
    return " ".join((get_comments(desc).leading or "").split())


def _bounds(rules: FieldRules | None) -> Json:
    if rules is None or rules.type is None or rules.type.field in ("int64", "uint64", "bytes"):
        return {}
    given: Any = rules.type.value
    return {_BOUNDS[field.name]: given[field] for field in given if field.name in _BOUNDS}


class _Schemas:
    def __init__(self) -> None:
        self.found: dict[str, Json] = {"Error": _ERROR}

    def element(self, kind: Element, rules: FieldRules | None = None) -> Json:
        if isinstance(kind, ScalarType):
            return {**_SCALARS.get(kind, _LONG), **_bounds(rules)}
        if kind.type_name in _WELL_KNOWN:
            return _WELL_KNOWN[kind.type_name]
        name = kind.type_name.removeprefix("starkeeper.").replace("v1.", "")
        if name not in self.found:
            self.found[name] = {}  # A message may hold itself.
            self.found[name] = self._enum(kind) if isinstance(kind, DescEnum) else self._message(kind)
        return {"$ref": f"#/components/schemas/{name}"}

    def body(self, request: DescMessage, in_path: list[str]) -> Json:
        """Return a request's schema, less the fields that its path gives."""
        reference = self.element(request)
        schema = self.found[reference["$ref"].rpartition("/")[2]]
        for name in (field.json_name for field in request.fields if field.name in in_path):
            del schema["properties"][name]
            schema["required"].remove(name)
        return reference

    def field(self, field: DescField) -> Json:
        rules = field_rules(field)
        kind = element_of(field)
        inner: Any = rules.type.value if rules.type else None
        if isinstance(field.value, DescFieldValueList):
            schema = {"type": "array", "items": self.element(kind, inner and inner.items), **_bounds(rules)}
        elif isinstance(field.value, DescFieldValueMap):
            values = self.element(kind, inner and inner.values)
            schema = {"type": "object", "additionalProperties": values, **_bounds(rules)}
        else:
            schema = self.element(kind, rules)
        marks = {key: word for mark, key, word in _MARKS if marked(field, mark)}
        note = f" At a table: {', '.join(marks.values())}." if marks else ""
        return {**schema, "description": _comment(field) + note, **dict.fromkeys(marks, True)}

    def _enum(self, enum: DescEnum) -> Json:
        notes = [f"- `{value.name}`: {_comment(value)}" for value in enum.values if _comment(value)]
        description = "\n".join([_comment(enum), "", *notes]).strip()
        return {"type": "string", "enum": [value.name for value in enum.values], "description": description}

    def _message(self, message: DescMessage) -> Json:
        schema = {
            "type": "object",
            "description": _comment(message),
            "properties": {field.json_name: self.field(field) for field in message.fields},
            "additionalProperties": False,
        }
        if not message.name.endswith("Request"):
            schema["x-always"] = [field.json_name for field in message.fields if always_present(field)]
        # At a table a record may come as a bare reference, and go out with figures withheld.
        # A request that names its table is no record, though it may set the secrecy of one.
        names = {field.name for field in message.fields}
        if ("table_id" in names or names.isdisjoint(("record", "secrecy"))) and (
            required := [field.json_name for field in message.fields if field_rules(field).required]
        ):
            schema["required"] = required
        return schema


def _operation(method: Method, commented: Any, schemas: _Schemas) -> Json:
    in_path = PLACEHOLDER.findall(method.path)
    example = method.example() or {}
    parameters = []
    for field in commented.input.fields:
        if field.name in in_path or not method.body:
            schema = schemas.field(field)
            place = {"name": field.name, "in": "path", "required": True} if field.name in in_path else None
            parameter = {**(place or {"name": field.json_name, "in": "query"}), "schema": schema}
            parameter["description"] = schema.pop("description")
            parameters.append(parameter | ({"example": example[field.json_name]} if field.json_name in example else {}))
    operation: Json = {
        "operationId": f"{method.system}{method.desc.name}" if method.system else _lower_first(method.desc.name),
        "tags": [about(method.system).name if method.system else method.desc.parent.name.removesuffix("Service")],
        "summary": _comment(commented).partition(". ")[0].removesuffix("."),
        "description": f"{_comment(commented)}\n\nOver gRPC: `{method.name}`.",
        "parameters": parameters,
        "responses": {
            "200": _success(method, commented.output, schemas),
            "default": {"$ref": "#/components/responses/Refused"},
        },
    }
    if method.marks.access > Access.ANYONE:
        operation["security"] = [{"key": []}]
        or_admins = ", or an admin's" if method.marks.admin else ""
        operation["description"] += f" It needs {_KEYS[method.marks.access]}{or_admins}."
    if method.body:
        content = _json(schemas.body(commented.input, in_path))
        if method.example() is not None:
            content["application/json"]["example"] = example
        operation["requestBody"] = {"required": True, "content": content}
    return operation


def _lower_first(name: str) -> str:
    return name[0].lower() + name[1:]


def _json(schema: Json) -> Json:
    return {"application/json": {"schema": schema}}


def _success(method: Method, reply: DescMessage, schemas: _Schemas) -> Json:
    if method.streams:
        events = {"text/event-stream": {"schema": schemas.element(reply)}}
        return {"description": "Server-sent events. The data of each is one reply, in JSON.", "content": events}
    if reply.type_name != "starkeeper.v1.Document":
        return {"description": _comment(reply), "content": _json(schemas.element(reply))}
    types = {"print": ["application/pdf"], "render": ["image/svg+xml", "image/png"]}
    if any(field.name == "format" for field in method.desc.input.fields):
        types["render"].append("application/pdf")
    binary = {"schema": {"type": "string", "format": "binary"}}
    # Some generators know no binary type but the last, and drop a route that lacks it.
    content = dict.fromkeys([*types.get(method.path.rpartition(":")[2], ["*/*"]), "application/octet-stream"], binary)
    if any(field.name == "page" for field in method.desc.input.fields):
        # It comes last, since a generator takes the first type that it knows.
        content[PREVIEW_TYPE] = {"schema": {"type": "object"}}
    return {"description": "The file itself.", "headers": {"Starkeeper-Warnings": _WARNINGS}, "content": content}


def described_once() -> Json:
    """Return the document with one schema for each message, whichever way it travels."""
    registry = commented_registry()
    schemas = _Schemas()
    paths: dict[str, Json] = {}
    for method in methods().values():
        service = registry.service(method.desc.parent.type_name)
        assert service is not None
        commented = next(found for found in service.methods if found.name == method.desc.name)
        paths.setdefault(method.path, {})[method.verb.lower()] = _operation(method, commented, schemas)
    # These travel only as a record's `value`, so no call names them.
    for name in ("v1.Note", "v1.Encounter", "empires.v1.Empire"):
        kept = registry.message(f"starkeeper.{name}")
        assert kept is not None
        schemas.element(kept)
    games = [about(system) for system in dict.fromkeys(method.system for method in methods().values()) if system]
    refused = {"description": "A refused call.", "content": _json({"$ref": "#/components/schemas/Error"})}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Starkeeper", "version": VERSION, "description": _DESCRIPTION},
        "tags": [{"name": game.name, "description": f"{game.description} {game.credit}"} for game in games],
        "paths": paths,
        "security": [{}, {"key": []}],
        "components": {
            "schemas": dict(sorted(schemas.found.items())),
            "responses": {"Refused": refused},
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
        },
    }


@cache
def openapi() -> Json:
    traced = [one for one in methods().values() if any(field.name == "trace" for field in one.desc.output.fields)]
    return with_reply_schemas(described_once(), may_withhold={one.path for one in traced if one.takes_table})
