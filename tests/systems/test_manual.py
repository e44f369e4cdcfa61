"""The games' pages are true: their examples run, and they name each call and error reason that there is."""

import ast
import json
import re
from importlib.resources import files
from pathlib import Path

import pytest

from starkeeper.api.methods import find_method, methods
from starkeeper.systems import SYSTEMS
from support.calls import call, call_message

DOCS = Path(__file__).parents[2] / "docs"
PAGES = [page for system in SYSTEMS for page in sorted(DOCS.glob(f"games/{system}*.md"))]
EXAMPLE = re.compile(r"^POST /v1/(\S+)\s(\{.*?)(?:\n-> (.*?))?\n(?=\n|POST|```)", re.MULTILINE | re.DOTALL)
LEFT_OUT = re.compile(r'"(\w+)": \{\.\.\.\}')
REASON = re.compile(r"[A-Z]{2,}(?:_[A-Z]+)*")


def manual(system):
    return "".join(page.read_text(encoding="utf-8") for page in DOCS.glob(f"games/{system}*.md"))


def assert_holds(reply, shown):
    for name, value in shown.items():
        if isinstance(value, dict):
            assert_holds(reply[name], value)
        else:
            assert reply[name] == value, name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_each_example_runs_and_gives_the_reply_shown(page):
    """`{...}` in a request is that field of the reply before."""
    text, reply = page.read_text(encoding="utf-8"), {}
    examples = EXAMPLE.findall(text)
    assert 0 < len(examples) == text.count("\nPOST /v1/")
    for route, body, shown in examples:
        for name in LEFT_OUT.findall(body):
            body = body.replace("{...}", json.dumps(reply[name]), 1)  # noqa: PLW2901
        request = json.loads(body)
        if find_method(route).takes_dice:
            request.setdefault("dice", {"seed": "manual"})
        if route.endswith(":print"):
            assert call_message(route, request).data.startswith(b"%PDF")
        else:
            reply = call(route, request)
            assert_holds(reply, json.loads(shown.replace("{...}", "{}").replace(", ...", "") or "{}"))


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_call_is_named(system):
    text = manual(system)
    names = [method.path.rpartition("/")[2] for method in methods().values() if method.system == system]
    assert len(names) > 5
    assert [name for name in names if not re.search(rf"[`/]{name}\b", text)] == []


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
