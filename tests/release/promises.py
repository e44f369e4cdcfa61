"""Reads from today's code each kind of thing that a release promises.

Each reader returns a dictionary of names, each with a list of its parts. A part's first word is its own name.
"""

import hashlib
import re
from http import HTTPMethod
from importlib.resources import files
from pathlib import Path
from types import SimpleNamespace

import click
from protobuf import DescFieldValueEnum, DescFieldValueList, DescFieldValueMap, DescFieldValueMessage, ScalarType

from starkeeper.api.methods import methods
from starkeeper.cli.main import main
from starkeeper.config import Settings
from starkeeper.core.dice import SeededDice
from starkeeper.transport.pages import pages
from starkeeper.wire.schema import own_files

PACKAGE = Path(str(files("starkeeper")))


def _full_name(desc):
    return desc.type_name.removeprefix("starkeeper.")


def _type_name(kind, file):
    """Name a type as `file` would: with no package if it is in the same one."""
    if isinstance(kind, ScalarType):
        return kind.name.lower()
    return kind.type_name.removeprefix(f"{file.proto.package}.").removeprefix("starkeeper.")


def _field_type(field):
    file = field.parent.file
    match field.value:
        case DescFieldValueMap(key=key, value=value):
            return f"map<{_type_name(key, file)},{_type_name(value, file)}>"
        case DescFieldValueList(element=element):
            return f"{_type_name(element, file)}[]"
        case DescFieldValueMessage(message=kind) | DescFieldValueEnum(enum=kind):
            return _type_name(kind, file)
    return _type_name(field.value.scalar, file)


def _field(field):
    text = f"{field.name} {field.number} {_field_type(field)}"
    usual_json_name = re.sub(r"_(.)", lambda match: match[1].upper(), field.name)
    return text if field.json_name == usual_json_name else f"{text} as {field.json_name}"


def _with_nested(found):
    for message in found:
        yield message
        yield from _with_nested(message.nested_messages)


def messages_in(protos):
    return _with_nested(message for file in protos for message in file.messages)


def messages(protos):
    return {_full_name(message): [_field(field) for field in message.fields] for message in messages_in(protos)}


def enums(protos):
    found = [enum for file in protos for enum in file.enums]
    found += [enum for message in messages_in(protos) for enum in message.nested_enums]
    return {_full_name(enum): [f"{value.name} {value.number}" for value in enum.values] for enum in found}


def routes(calls):
    found = {}
    for call in calls:
        file = call.desc.parent.file
        request = _type_name(call.desc.input, file)
        reply = ("stream " if call.streams else "") + _type_name(call.desc.output, file)
        rpc = f"{call.name.removeprefix('starkeeper.')}({request}) {reply}"
        found[f"{call.verb} {call.path}"] = [rpc, f"body {call.body}"] if call.body else [rpc]
    return found


def _is_promised(route):
    """Routes with a parameter serve the pages' own files, and those under /host are the page's alone."""
    return not route.path_parameters and not route.path.startswith("/host/")


def page_routes():
    app = pages(SimpleNamespace(settings=Settings()), start=print, stop=print, phones=None)
    return {f"GET {route.path}": [] for route in app.routes if _is_promised(route)}


def _found_in(paths, pattern):
    return {word for path in paths for word in re.findall(pattern, path.read_text(encoding="utf-8"))}


def reasons(package):
    """Return each text in the code that could be an error's reason. `listed_reasons` picks those that are promised."""
    server = [path for path in package.rglob("*.py") if not path.is_relative_to(package / "gen")]
    found = _found_in(server, r'"([A-Z][A-Z_]{3,})"') - set(HTTPMethod)
    found |= {f"{noun.upper()}_NOT_FOUND" for noun in _found_in(server, r'not_found\("(\w+)"')}
    found |= _found_in(package.glob("web/client/*.js"), r'ownError\(\w+, "([A-Z_]+)"')
    return {reason: [] for reason in found}


def listed_reasons(found, docs):
    """Keep the reasons that the manual lists. It writes `KEY_NOT_FOUND` and its like as `KEY_`."""
    listed = _found_in(docs.rglob("*.md"), r"`([A-Z][A-Z_]+)`")
    listed |= {f"{word}NOT_FOUND" for word in listed if word.endswith("_")}
    return {reason: [] for reason in found if reason in listed}


def commands(command, name="starkeeper"):
    """Return each command with its flags, its variables and its arguments, which go by their places."""
    arguments = [parameter for parameter in command.params if isinstance(parameter, click.Argument)]
    parts = [f"#{place}" for place in range(1, len(arguments) + 1)]
    for parameter in command.params:
        if isinstance(parameter, click.Option):
            parts += parameter.opts + parameter.secondary_opts
        variables = parameter.envvar or []
        parts += [variables] if isinstance(variables, str) else variables
    found = {name: parts}
    if isinstance(command, click.Group):
        context = click.Context(command)
        for word in command.list_commands(context):
            found |= commands(command.get_command(context, word), f"{name} {word}")
    return found


def dice():
    """Return ten faces of each die, which reach the stream's second block. The largest die skips half of all words."""
    found = {}
    for sides in (6, 20, 1000, 2**31 + 1):
        sources = {"x": SeededDice("x"), "x/7": SeededDice("x").part("7"), "Étoile 星": SeededDice("Étoile 星")}
        for seed, source in sources.items():
            faces = [source.draw(sides) for _ in range(10)]
            found[f'd{sides} on "{seed}"'] = [" ".join(map(str, faces))]
    return found


def client(declarations):
    """Return each name that the JavaScript client exports, with the members of each class and interface."""
    found = {}
    for line in declarations.splitlines():
        if exported := re.match(r"export (?:declare )?\w+ (\w+)", line):
            found[exported[1]] = []
            members = found[exported[1]] if re.match(r"export (declare class|interface) ", line) else []
        elif line == "}":
            members = []
        elif found and (member := re.match(r"  (?:get )?(\w+)[?:(<]", line)):
            members.append(member[1])
    return found


def stores(*folders):
    """Return the digest of each recorded example of what a release stored."""
    paths = (path for folder in folders for path in folder.glob("*"))
    return {path.name: [f"sha256 {hashlib.sha256(path.read_bytes()).hexdigest()}"] for path in paths}


def today(root):
    """Return every kind, by the name of its file in the baseline."""
    # No call takes or gives a mark, and no table stores one.
    protos = [file for file in own_files() if file.name != "starkeeper/v1/marks.proto"]
    return {
        "routes": routes(methods().values()) | page_routes(),
        "messages": messages(protos),
        "enums": enums(protos),
        "reasons": reasons(PACKAGE),
        "commands": commands(main),
        "client": client((PACKAGE / "web/client/signatures.d.ts").read_text(encoding="utf-8")),
        "dice": dice(),
        "stores": stores(root / "tests/club/stores", root / "tests/page/released"),
    }
