"""Each game's pages list the error reasons that it has, and no others."""

import ast
import re
from importlib.resources import files
from pathlib import Path

import pytest

from starkeeper.systems import SYSTEMS
from support.project import ROOT

DOCS = ROOT / "docs"
REASON = re.compile(r"[A-Z]{2,}(?:_[A-Z]+)*")


def manual(system):
    return "".join(page.read_text(encoding="utf-8") for page in DOCS.glob(f"games/{system}*.md"))


def reasons_in(system):
    """Yield the first argument of each call that refuses."""
    refusing = ("invalid", "not_allowed", "refuse", "refusal")
    sources = Path(str(files("starkeeper.systems"))).joinpath(system).rglob("*.py")
    for node in (node for path in sources for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))):
        if isinstance(node, ast.Call) and node.args and ast.unparse(node.func).endswith(refusing):
            yield from REASON.findall(" ".join(re.findall(r"'(\w+)'", ast.unparse(node.args[0]))))


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_error_reasons_listed_are_those_raised(system):
    shared = set(re.findall(r"`([A-Z_]+)`", (DOCS / "api.md").read_text(encoding="utf-8")))
    sections = re.findall(r"^## Error reasons$(.*?)(?=^#|\Z)", manual(system), re.MULTILINE | re.DOTALL)
    assert set(re.findall(r"`([A-Z_]+)`", "".join(sections))) - shared == set(reasons_in(system)) - shared
