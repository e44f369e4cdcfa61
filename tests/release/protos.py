"""The protos: their shapes, which buf compares, and their bounds and marks, which it does not."""

import json
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path

import protovalidate
from protobuf.wkt import FileDescriptorSet
from protovalidate._gen.buf.validate.validate_pb import ext_field, ext_message

from release.promises import ROOT, tightened
from starkeeper.api.methods import methods
from starkeeper.core.schema import image, own_files
from starkeeper.gen.v1 import marks_pb

_FIELD_MARKS = ("actor", "gamekeeper_only", "secret", "derived")


def bare_image():
    """Return the shapes alone. Comments may change, and the options are kept as text."""
    bare = FileDescriptorSet.from_binary(image().to_binary())
    for file in bare.file:
        file.source_code_info = None
        if file.name.startswith("starkeeper/"):
            fields = [field for message in file.message_type for field in message.field]
            for part in (*fields, *(method for service in file.service for method in service.method)):
                part.options = None
    return bare


def shape_breaks(old, new):
    buf = shutil.which("buf", path=sysconfig.get_path("scripts")) or "buf"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "old.binpb").write_bytes(old.to_binary())
        Path(folder, "new.binpb").write_bytes(new.to_binary())
        command = [buf, "breaking", "new.binpb", "--against", "old.binpb", "--path", "starkeeper"]
        command += ["--config", ROOT / "buf.yaml"]
        done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    return ((done.stdout + done.stderr).splitlines() or ["buf failed."]) if done.returncode else []


def _with_nested(found):
    for message in found:
        yield message
        yield from _with_nested(message.nested_messages)


def _messages():
    return _with_nested(message for file in own_files() for message in file.messages)


def _name(message, field=None):
    return message.type_name.removeprefix("starkeeper.") + (f".{field.name}" if field else "")


def _option(desc, extension):
    value = desc.proto.options[extension] if desc.proto.options else None
    return {} if value is None else json.loads(value.to_json())


def _flat(rules, path=""):
    for name, value in rules.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{path}{name}.")
        elif value is not False:
            yield f"{path}{name}", value


def bounds():
    """Return the rules of each field that has any, and the choices of each message."""
    found = {}
    for message in _messages():
        found[_name(message)] = _option(message, ext_message)
        found |= {_name(message, field): dict(_flat(_option(field, ext_field))) for field in message.fields}
    return {name: rules for name, rules in found.items() if rules}


def marks():
    # Where a call runs is the server's own business.
    found = {name: json.loads(method.marks.to_json()) for name, method in methods().items()}
    found = {name: {mark: value for mark, value in call.items() if mark != "pooled"} for name, call in found.items()}
    for message in _messages():
        for field in message.fields:
            options = field.proto.options
            if given := [mark for mark in _FIELD_MARKS if options and options[getattr(marks_pb, f"ext_{mark}")]]:
                found[_name(message, field)] = given
    return found


def _kept(registry):
    """Yield each of today's messages that the old release had, with the fields that it had then."""
    for message in _messages():
        if was := registry.message(message.type_name):
            names = {field.name for field in was.fields}
            yield message, [field for field in message.fields if field.name in names]


def _choice_breaks(name, old, new, old_fields):
    """A choice may gain new fields. An old field may not join one, nor leave one that must be made."""
    before = [(set(choice["fields"]), choice.get("required")) for choice in old.pop("oneof", [])]
    for choice in new.pop("oneof", []):
        kept = set(choice["fields"]) & old_fields
        if choice.get("required"):
            allowed = (kept, True) in before
        else:
            allowed = len(kept) < 2 or any(kept <= fields for fields, _ in before)
        if not allowed:
            yield f"{name}: the choice of {', '.join(choice['fields'])} is new or stricter"
    yield from tightened(name, old, new)


def bound_breaks(old, registry):
    new, found = bounds(), []
    for message, fields in _kept(registry):
        name, old_fields = _name(message), {field.name for field in fields}
        found += _choice_breaks(name, dict(old.get(name, {})), new.get(name, {}), old_fields)
        for path in (_name(message, field) for field in fields):
            found += tightened(path, old.get(path, {}), new.get(path, {}))
        if len(fields) < len(message.fields):
            # An old client leaves every new field out.
            paths = [violation.proto.field for violation in protovalidate.collect_violations(message.type())]
            needed = {path.elements[0].field_name for path in paths if path and path.elements} - old_fields
            found += [f"{name}.{field} is new and required" for field in sorted(needed)]
    return found


def mark_breaks(old, registry):
    """A mark that is gained takes something from players, and one that is lost gives them too much."""
    new = marks()
    names = [name for name in methods() if name in old]
    names += [_name(message, field) for message, fields in _kept(registry) for field in fields]
    return [
        f"{name}: the marks were {json.dumps(old.get(name))}, and are now {json.dumps(new.get(name))}"
        for name in names
        if old.get(name) != new.get(name)
    ]
