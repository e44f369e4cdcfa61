"""Traces as chat messages and as 3D dice."""

import html
import random
import re

import pytest

from support.node import evaluate


def chat(lines, **options):
    return evaluate("return chatText(trace, options);", trace={"lines": lines}, options=options)


def test_secret_lines_and_dice_are_left_out_unless_asked_for():
    rolls = [{"sides": 6, "face": 2, "purpose": "a", "secret": True}, {"sides": 6, "face": 5, "purpose": "b"}]
    trace = {"lines": ["A trap.", "Quiet."], "secretLines": [0], "rolls": rolls}
    script = "return [{}, { secrets: true }].map((how) => [chatText(trace, how), diceFaces(trace, how).length]);"
    assert evaluate(script, trace=trace) == [["Quiet.", 1], ["A trap.\nQuiet.", 2]]


def test_a_long_trace_keeps_its_start_and_its_outcome():
    lines = [f"Line {number}" for number in range(10, 30)]
    assert chat(lines, title="Fight", limit=56) == "Fight\nLine 10\nLine 11\n… 16 more lines …\nLine 28\nLine 29"
    assert chat(lines, limit=20 * 8 - 1) == "\n".join(lines)


def test_names_stay_text():
    lines = ["# @everyone <@1> *a* [b](https://c)", "- ||d||"]
    assert chat(lines, format="discord", title="_T_") == (
        "**\\_T\\_**\n\\# @\u200beveryone \\<@\u200b1\\> \\*a\\* \\[b\\](https:\u200b//c)\n\\- \\|\\|d\\|\\|"
    )
    name = '<img src=x onerror="f()"> & [[/r d6]]'
    text = chat([name], format="html")
    assert not re.search(r'[<>"]|\[\[', text)
    assert html.unescape(text).replace("\u200b", "") == name


@pytest.mark.parametrize("form", ["plain", "html", "discord"])
def test_no_message_is_over_its_limit_or_has_half_a_character(form):
    pick = random.Random(form)

    def text():
        return "".join(pick.choices("a *<🎲@", k=pick.choice([1, 10, 60, 3000])))

    cases = [
        [{"lines": [text() for _ in range(pick.choice([1, 2, 30]))]}, {"limit": limit, "title": text(), "format": form}]
        for limit in (1, 5, 30, 100, 2000) * 4
    ]
    messages = evaluate("return cases.map((words) => chatText(...words));", cases=cases)
    for (_, options), message in zip(cases, messages, strict=True):
        assert 0 < len(message.encode("utf-16-le")) // 2 <= options["limit"]


def test_each_die_gets_a_shape_that_trays_have():
    rolled = [(6, 6), (3, 2), (7, 7), (100, 47), (100, 100), (100, 5), (100, 30), (1000, 512), (20, 1)]
    trace = {"rolls": [{"sides": sides, "face": face, "purpose": ""} for sides, face in rolled]}
    script = "return [20, 4].map((limit) => diceFaces(trace, { limit }).map((die) => `d${die.sides}:${die.face}`));"
    every, few = evaluate(script, trace=trace)
    assert " ".join(every) == "d6:6 d6:2 d8:7 d100:40 d10:7 d100:0 d10:10 d100:0 d10:5 d100:30 d10:10 d20:1"
    assert few == every[:3]  # Half of a d100 would mislead.
