"""Writes, reads and compares a baseline: a text file for each kind of promise, with lines of `NAME: PART, PART`."""

from typing import NamedTuple

_JOINERS = {"messages": ".", "enums": ".", "commands": " ", "client": "."}
"""In these kinds a part breaks under a name of its own, such as `v1.Roll.face`. In the others, the whole line does."""


class Break(NamedTuple):
    kind: str
    name: str
    change: str


def write(folder, promises):
    folder.mkdir(exist_ok=True)
    for kind, names in promises.items():
        lines = [f"{name}: {', '.join(parts)}\n" if parts else f"{name}\n" for name, parts in sorted(names.items())]
        (folder / f"{kind}.txt").write_text("".join(lines), encoding="utf-8", newline="\n")


def read(folder):
    promises = {}
    for path in sorted(folder.glob("*.txt")):
        promises[path.stem] = {}
        for line in path.read_text(encoding="utf-8").splitlines():
            name, _, parts = line.partition(": ")
            promises[path.stem][name] = parts.split(", ") if parts else []
    return promises


def _part_breaks(kind, name, old_parts, new_parts):
    by_word = {part.split()[0]: part for part in new_parts}
    for part in old_parts:
        word = part.split()[0]
        if word not in by_word:
            yield Break(kind, f"{name}{_JOINERS[kind]}{word}", "has gone")
        elif by_word[word] != part:
            yield Break(kind, f"{name}{_JOINERS[kind]}{word}", f'was "{part}", and is "{by_word[word]}"')


def breaks(old, new):
    """Return whatever in `old` has gone from `new`, or differs there. What only `new` has is no break."""
    found = []
    for kind, names in old.items():
        for name, old_parts in names.items():
            new_parts = new[kind].get(name)
            if new_parts is None:
                found.append(Break(kind, name, "has gone"))
            elif kind in _JOINERS:
                found += _part_breaks(kind, name, old_parts, new_parts)
            elif not set(old_parts) <= set(new_parts):
                found.append(Break(kind, name, f'was "{", ".join(old_parts)}", and is "{", ".join(new_parts)}"'))
    return found
