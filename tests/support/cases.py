"""Runs the cases in `tests/systems/*/cases/*.toml`. A file reads like this:

    call = "onedice/checks:resolve"        # the default for its cases

    [define]                               # values for "$name"
    grey = { name = "Grey", strong = 3, clever = 1, quick = 2 }

    [[case]]
    rule = "A total that equals the target succeeds (p.18)"
    request = { character = { "$" = "grey", health = 1 }, skillName = "Zero-G", target = 6 }
    dice = "d6: 4"                         # every die, in order: "d6: 4 2, d8: 7"; absent means none
    reply = { success = true, total = 6 }  # part of the reply
    lines = ["4 + 2 (Quick) = 6"]          # each is in some line of the trace
    rulings = ["check-tie"]                # each is cited

    [[case.then]]                          # further calls, where "$last.patient" is part of the last reply
    request = { patient = "$last.patient" }
    error = "MUST_WAIT"                    # with `fields`, the paths at fault, and `message`, part of the text

In `reply`, an object needs only the keys that matter, and `"$absent"` means that the key is not there. A list must
match item for item; an object in its place picks items by `id`, `name` or index, and `"$length"` counts them.
A chance may be written as a fraction, `"2/3"`.
"""

import re
import tomllib
from fractions import Fraction

import pytest

from starkeeper.api.methods import find_method
from support.calls import call, fields_of, refusal

STEP_KEYS = {"call", "request", "dice", "reply", "lines", "rulings", "error", "fields", "message"}


def load_cases(path):
    file = tomllib.loads(path.read_text(encoding="utf-8"))
    assert file.keys() <= {"call", "define", "case"}, path
    for case in file["case"]:
        name = f"{path.parts[-3]}/{path.stem}: {case['rule']}"
        yield pytest.param({"call": file.get("call"), **case}, file.get("define", {}), id=name)


def run_case(case, defined):
    first = {key: value for key, value in case.items() if key not in ("rule", "then")}
    names, route, checked = dict(defined), None, False
    for step in [first, *case.get("then", [])]:
        assert step.keys() <= STEP_KEYS
        route = step.get("call", route)
        checked = checked or bool(step.keys() & {"reply", "error", "lines"})
        names["last"] = _run_step(route, step, names) or names.get("last")
    assert checked, "a case must expect something"


def _run_step(route, step, names):
    request = _filled(step.get("request", {}), names)
    dice = [
        (int(sides), int(face))
        for sides, faces in re.findall(r"d(\d+):([\d ]+)", step.get("dice", ""))
        for face in faces.split()
    ]
    scripted = find_method(route).takes_dice and "dice" not in request
    if scripted:
        request["dice"] = {"faces": [face for _, face in dice]}
    assert scripted or not dice, "these dice would go unused"
    if "error" in step:
        error = refusal(route, request)
        assert error.reason == step["error"], error.message
        assert step.get("message", "") in error.message
        assert sorted(step.get("fields", fields_of(error))) == sorted(fields_of(error))
        return None
    reply = call(route, request)
    trace = reply.get("trace", {})
    if scripted and (trace["rolls"] or not find_method(route).marks.generator):
        assert [(roll["sides"], roll["face"]) for roll in trace["rolls"]] == dice
    assert_matches(reply, step.get("reply", {}), "reply")
    for text in step.get("lines", []):
        assert any(text in line for line in trace["lines"]), trace["lines"]
    assert set(step.get("rulings", [])) <= set(trace.get("rulings", []))
    return reply


def _item(items, key):
    if isinstance(items, dict):
        return items[key]
    named = [item for item in items if isinstance(item, dict) and key in (item.get("id"), item.get("name"))]
    return named[0] if named else items[int(key)]


def _filled(value, names):
    if isinstance(value, str) and value.startswith("$"):
        found = names
        for key in value[1:].split("."):
            found = _item(found, key)
        return found if value.startswith("$last") else _filled(found, names)
    if isinstance(value, dict):
        base = _filled("$" + value["$"], names) if "$" in value else {}
        return {**base, **{key: _filled(item, names) for key, item in value.items() if key != "$"}}
    return [_filled(item, names) for item in value] if isinstance(value, list) else value


def assert_matches(actual, expected, path=""):
    if isinstance(expected, dict):
        for key, value in expected.items():
            if key == "$length":
                assert len(actual) == value, f"{path} is {actual}"
            elif value == "$absent":
                assert isinstance(actual, dict), path
                assert key not in actual, f"{path}.{key} is {actual[key]}"
            else:
                assert isinstance(actual, list) or key in actual, f"{path} has no {key}: {actual}"
                assert_matches(_item(actual, key), value, f"{path}.{key}")
    elif isinstance(expected, list):
        assert len(actual) == len(expected), f"{path} is {actual}"
        for place, value in enumerate(expected):
            assert_matches(actual[place], value, f"{path}[{place}]")
    elif isinstance(expected, str) and re.fullmatch(r"\d+/\d+", expected) and not isinstance(actual, str):
        assert actual == float(Fraction(expected)), f"{path} is {actual}"
    else:
        assert actual == expected, f"{path} is {actual!r}"
