"""Holds today's code to the promises of the last release, as docs/proof.md lists them.

Anything may be added. Wording and the bytes of documents may change. `--record` makes today's the baseline.
"""

import argparse
import json
import sys
from pathlib import Path

from protobuf.wkt import FileDescriptorSet

from release.promises import KINDS, promise_breaks
from release.protos import bare_image, bound_breaks, bounds, mark_breaks, marks, shape_breaks
from release.replies import replies, reply_breaks

BASELINE = Path(__file__).with_name("baseline")


def record(folder, only=""):
    protos = bare_image()
    parts = {kind: today() for kind, today in KINDS.items()}
    parts |= {"bounds": bounds(), "marks": marks(), "replies": replies(protos.to_registry(), only)}
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "image.binpb").write_bytes(protos.to_binary())
    for kind, promises in parts.items():
        # A line for each name keeps the file small, and its history readable.
        lines = [f"{json.dumps(name)}: {json.dumps(promises[name], sort_keys=True)}" for name in sorted(promises)]
        (folder / f"{kind}.json").write_bytes(("{\n" + ",\n".join(lines) + "\n}\n").encode())


def breaks(folder):
    def old(kind):
        return json.loads((folder / f"{kind}.json").read_bytes())

    protos = FileDescriptorSet.from_binary((folder / "image.binpb").read_bytes())
    registry = protos.to_registry()
    found = shape_breaks(protos, bare_image())
    for kind, today in KINDS.items():
        found += promise_breaks(old(kind), today())
    for kind, compare in {"bounds": bound_breaks, "marks": mark_breaks, "replies": reply_breaks}.items():
        found += compare(old(kind), registry)
    return found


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
