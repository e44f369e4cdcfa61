"""The client's TypeScript declarations: its own signatures, then every route and schema of the OpenAPI document.

A schema gives two types. `onedice.Character` is as it comes back, with `x-always` saying what cannot be missing, and
`onedice.CharacterInput` is as it may be sent.
"""

import json
from collections import defaultdict
from importlib.resources import files
from textwrap import indent

from starkeeper.core.wording import camel_case
from starkeeper.transport.openapi import Json

_ROUTE_TABLES = {"post": "Calls", "get": "Gets", "patch": "Updates", "delete": "Deletes"}
_SCALARS = {"boolean": "boolean", "integer": "number", "number": "number", "string": "string"}


def _doc(text: str) -> str:
    text = text.replace("*/", "*\\/").replace("\n", "\n * ")
    return f"/** {text} */\n" if text else ""


def _block(members: list[str]) -> str:
    return "{\n" + indent("\n".join(members), "  ") + "\n}" if members else "{}"


def _qualified(name: str) -> str:
    """Shared schemas get a namespace too, so that `Record` and `Event` do not hide the language's own."""
    return name if "." in name else f"common.{name}"


def _input_name(name: str) -> str:
    return name if name.endswith("Request") else f"{name}Input"


def _bounds(schema: Json) -> str:
    return f" From {schema['minimum']} to {schema['maximum']}." if {"minimum", "maximum"} <= schema.keys() else ""


class _Writer:
    def __init__(self, document: Json) -> None:
        self._paths: Json = document["paths"]
        self._schemas: Json = {name: s for name, s in document["components"]["schemas"].items() if name != "Error"}

    def _type(self, schema: Json, *, sent: bool) -> str:
        if "$ref" in schema:
            name = schema["$ref"].rpartition("/")[2]
            return _qualified(_input_name(name) if sent and "enum" not in self._schemas[name] else name)
        if "type" not in schema:
            return "unknown"
        if schema["type"] == "array":
            return f"{'readonly ' if sent else ''}{self._type(schema['items'], sent=sent)}[]"
        if values := schema.get("additionalProperties"):
            return f"{{ [key: string]: {self._type(values, sent=sent)} }}"
        if schema["type"] == "object":
            return "Packed" if "@type" in schema.get("properties", ()) else "{ [key: string]: unknown }"
        return _SCALARS[schema["type"]]

    def _member(self, name: str, schema: Json, *, needed: bool, sent: bool) -> str:
        doc = _doc(schema.get("description", "") + (_bounds(schema) if sent else ""))
        kind = self._type(schema, sent=sent)
        return f"{doc}{name}: {kind};" if needed else f"{doc}{name}?: {kind}{' | undefined' if sent else ''};"

    def _interface(self, name: str, schema: Json, *, sent: bool) -> str:
        # A required field that a reply may hide is not demanded, so that whatever comes back can be sent.
        needed = set(schema["x-always" if "x-always" in schema else "properties"])
        if sent:
            needed &= set(schema.get("required", ()))
        members = [self._member(key, s, needed=key in needed, sent=sent) for key, s in schema["properties"].items()]
        return f"{_doc(schema['description'])}interface {name} {_block(members)}"

    def _declarations(self, name: str, schema: Json) -> list[str]:
        if "enum" in schema:
            return [f"{_doc(schema['description'])}type {name} = {' | '.join(map(json.dumps, schema['enum']))};"]
        sent = self._interface(_input_name(name), schema, sent=True)
        return [sent] if name == _input_name(name) else [self._interface(name, schema, sent=False), sent]

    def namespaces(self) -> list[str]:
        found: dict[str, list[str]] = defaultdict(list)
        for name, schema in self._schemas.items():
            namespace, _, own_name = _qualified(name).rpartition(".")
            found[namespace] += self._declarations(own_name, schema)
        return [f"export declare namespace {name} {_block(members)}" for name, members in found.items()]

    def messages(self) -> str:
        names = [name for name, schema in self._schemas.items() if "enum" not in schema and name != _input_name(name)]
        members = [f"{json.dumps(name)}: {_qualified(name)};" for name in names]
        return f"{_doc('What `unpack` can find.')}export interface Messages {_block(members)}"

    def _request(self, operation: Json) -> str:
        members = []
        for parameter in operation["parameters"]:
            name = camel_case(parameter["name"])
            needed = parameter.get("required", False) and name != "tableId"  # The client knows its own table.
            schema = {**parameter["schema"], "description": parameter["description"]}
            members.append(self._member(name, schema, needed=needed, sent=True))
        if "requestBody" not in operation:
            return _block(members)
        body = self._type(operation["requestBody"]["content"]["application/json"]["schema"], sent=True)
        return f"{body} & {_block(members)}" if members else body

    def routes(self, verb: str) -> str:
        members = []
        for path, operations in self._paths.items():
            operation = operations.get(verb)
            if operation is None or "text/event-stream" in (content := operation["responses"]["200"]["content"]):
                continue
            as_json = content.get("application/json")
            reply = self._type(as_json["schema"], sent=False) if as_json else "StarkeeperFile"
            shape = _block([f"request: {self._request(operation)};", f"reply: {reply};"])
            route = json.dumps(camel_case(path.removeprefix("/v1/")))
            members.append(f"{_doc(operation['summary'] + '.')}{route}: {shape};")
        return f"{_doc(f'The {verb.upper()} routes.')}export interface {_ROUTE_TABLES[verb]} {_block(members)}"


def declarations(document: Json) -> str:
    writer = _Writer(document)
    signatures = files("starkeeper").joinpath("web", "client", "signatures.d.ts").read_text(encoding="utf-8")
    heading = f"// The types of starkeeper.js, generated by Starkeeper {document['info']['version']}."
    parts = [heading, signatures.strip(), *map(writer.routes, _ROUTE_TABLES), writer.messages(), *writer.namespaces()]
    return "\n\n".join(parts) + "\n"
