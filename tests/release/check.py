"""Holds today's code to the last release's promises, as docs/developing.md lists them."""

import argparse
import sys

from release import baselines, promises
from support.project import ROOT

BASELINE = "tests/release/baseline"
BREAKS = "tests/release/breaks.txt"
FOR_EVER = ("dice", "stores")
"""No release may break these kinds, listed or not."""


def _lines(path):
    return [line.strip() for line in path.read_text(encoding="utf-8-sig").splitlines()]


def _listed(root):
    return [line for line in _lines(root / BREAKS) if line and not line.startswith("#")]


def _changelog(root):
    """Return it as one line, since a name with spaces may be wrapped."""
    path = root / "CHANGELOG.md"
    return " ".join(_lines(path)) if path.exists() else ""


def faults(root, today):
    found = baselines.breaks(baselines.read(root / BASELINE), today)
    listed = _listed(root)
    for kind, name, change in found:
        if kind in FOR_EVER:
            yield f"`{name}` {change}. Put it back: no release may change it."
        elif name not in listed:
            yield f"`{name}` {change}. Put it back, or list it in {BREAKS}."
    for name in listed:
        if all(name != broken.name for broken in found):
            yield f"`{name}` is not a break. Take it out of {BREAKS}."
        elif f"`{name}`" not in _changelog(root):
            yield f"`{name}` is not in CHANGELOG.md. Name it there in backticks, with users' gain and the upgrade step."


def record(root, today):
    """Make today's promises the baseline, and empty the list of breaks."""
    reasons = promises.listed_reasons(today["reasons"], root / "docs")
    baselines.write(root / BASELINE, today | {"reasons": reasons})
    comments = [f"{line}\n" for line in _lines(root / BREAKS) if line.startswith("#")]
    (root / BREAKS).write_text("".join(comments), encoding="utf-8", newline="\n")


def main(words=None, root=ROOT):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", action="store_true", help="if the check passes, make today's code the baseline")
    given = parser.parse_args(words)
    today = promises.today(root)
    if found := list(faults(root, today)):
        sys.exit("\n".join(["The release check failed.", *found]))
    print(f"The last release's promises hold. Deliberate breaks: {len(_listed(root))}.")
    if given.record:
        record(root, today)
        print(f"Recorded {BASELINE}, and emptied {BREAKS}.")


if __name__ == "__main__":
    main()
