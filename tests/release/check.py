"""Holds the protos, the HTTP routes and the examples' seeded replies to those of the last release.

Anything may be added. Wording and the bytes of documents may change. `--record` makes today's the baseline.
"""

import argparse
import json
import math
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from protobuf.wkt import FileDescriptorSet

from starkeeper.api.calls import run
from starkeeper.api.methods import methods
from starkeeper.core.errors import CallError
from starkeeper.core.json_input import read_message
from starkeeper.core.schema import image

ROOT = Path(__file__).parents[2]
BASELINE = Path(__file__).with_name("baseline")
WORDING = {"lines", "secretLines", "label", "purpose", "description", "summary", "message", "warnings", "version"}
"""Fields that are for people to read, wherever they appear."""


def bare_image():
    bare = FileDescriptorSet.from_binary(image().to_binary())
    for file in bare.file:
        file.source_code_info = None
    return bare


def routes():
    return {name: f"{method.verb} {method.path} {method.body}".strip() for name, method in methods().items()}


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


def record(folder, only=""):
    protos = bare_image()
    registry, replies = protos.to_registry(), {}
    for name, method in methods().items():
        if only in name and (request := method.example()) is not None:
            replies[name] = {"request": request, "reply": reply_to(method, request, registry)}
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "image.binpb").write_bytes(protos.to_binary())
    for name, value in {"routes": routes(), "replies": replies}.items():
        # A line for each method keeps the file small, and its history readable.
        lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(item, sort_keys=True)}" for key, item in value.items())
        (folder / f"{name}.json").write_bytes(f"{{\n{lines}\n}}\n".encode())


def proto_breaks(old, new):
    buf = shutil.which("buf", path=sysconfig.get_path("scripts")) or "buf"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "old.binpb").write_bytes(old.to_binary())
        Path(folder, "new.binpb").write_bytes(new.to_binary())
        command = [buf, "breaking", "new.binpb", "--against", "old.binpb", "--path", "starkeeper"]
        command += ["--config", ROOT / "buf.yaml"]
        done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    return ((done.stdout + done.stderr).splitlines() or ["buf failed."]) if done.returncode else []


def route_breaks(old, new):
    return [f"{name}: {was} is now {new.get(name, 'gone')}" for name, was in old.items() if new.get(name) != was]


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


def breaks(folder):
    protos = FileDescriptorSet.from_binary((folder / "image.binpb").read_bytes())
    old_routes, replies = (json.loads((folder / f"{name}.json").read_bytes()) for name in ("routes", "replies"))
    found = proto_breaks(protos, bare_image()) + route_breaks(old_routes, routes())
    return found + reply_breaks(replies, protos.to_registry())


def main(words=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", action="store_true")
    parser.add_argument("--baseline", type=Path, default=BASELINE, metavar="FOLDER")
    given = parser.parse_args(words)
    if given.record:
        record(given.baseline)
    elif not (given.baseline / "image.binpb").exists():
        sys.exit(f"There is no baseline in {given.baseline}. Make one with --record.")
    # A new baseline is checked too, which shows up any example whose reply is not repeatable.
    if found := breaks(given.baseline):
        sys.exit("\n".join([*found, "These would break clients of the last release."]))
    print("Nothing has broken since the baseline.")


if __name__ == "__main__":
    main()
