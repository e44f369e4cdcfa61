"""Each parser that we wrote, as a function of bytes, with samples for a fuzzer to start from.

A parser may refuse. What it accepts must be within its bounds, and its writer must take it and keep its
secrets.
"""

import json
from contextlib import suppress
from types import SimpleNamespace

from proof.file_parsers import FILE_PARSERS
from proof.parsing import Parser, accepted, text_in
from starkeeper.api.methods import find_method
from starkeeper.api.status import error_body
from starkeeper.bot.api import RefusedError
from starkeeper.bot.questions import Form
from starkeeper.core.errors import CallError
from starkeeper.core.searching import Query, snippet
from starkeeper.gen.v1.command_pb import Command, Input, InputKind
from starkeeper.systems.serenity.rules.steps import NAMES, read_step
from starkeeper.wire.json_input import decode_json, read_message
from starkeeper.wire.schema import registry
from starkeeper.wire.validation import validate
from support.calls import call_message


def dice(data):
    reply = accepted("dice:roll", {"expression": text_in(data), "dice": {"seed": "fuzz"}})
    if reply:
        spelt = "+".join(term["expression"] for term in reply["terms"]).replace("+-", "-")
        again = accepted("dice:roll", {"expression": spelt, "dice": {"seed": "fuzz"}})
        # Spelling `d6` as `1d6`, or `-7//2` with brackets, can take an expression past its limits.
        assert again["total"] == reply["total"] if again else len(spelt) > 500 or spelt.count("(") > 20
        assert sum(term["value"] for term in reply["terms"]) == reply["total"]
    return bool(reply)


_JSON_TYPES = [find_method(name).request_type for name in ("onedice/checks:resolve", "CreateRecord", "UpdateTable")]


def json_input(data):
    read = False
    for kind in _JSON_TYPES:
        try:
            message = read_message(kind, decode_json(data))
            kind.from_binary(message.to_binary()).to_json(registry=registry()).encode()
            read = True
            with suppress(CallError):
                validate(message)
        except CallError as error:
            json.dumps(error_body(error), ensure_ascii=False).encode()
    return read


def _secrets(value):
    """Count the things that have secrecy."""
    if isinstance(value, dict):
        return ("secrecy" in value) + _secrets(list(value.values()))
    return sum(map(_secrets, value)) if isinstance(value, list) else 0


def _there_and_back(reader, writer, *parts, **choices):
    def parsed(text):
        reply = accepted(f"onedice/{reader}", {"text": text}) or {}
        return {part: reply[part] for part in parts if reply.get(part)}, reply.get("problems", [])

    def read(data):
        found, _ = parsed(text_in(data))
        if found:
            written = call_message(f"onedice/{writer}", found | choices)
            back, problems = parsed(written.data.decode() if hasattr(written, "data") else written.text)
            # The CSV of a map with nothing on it is a bare header, which tells nothing.
            is_unread = any(not one["warning"] or "no rows below" in one["message"] for one in problems)
            assert is_unread or _secrets(back) >= _secrets(found), "secrets are kept"
        return bool(found)

    return read


def search(data):
    typed, _, text = text_in(data).partition("\n")
    query = Query(typed)
    place = query.first_in(text)
    assert place is None or 0 <= place < len(text)
    assert len(snippet(text, place or 0)) <= 202
    return query.score([(text, 1)]) > 0


def _json_call(route):
    def read(data):
        try:
            request = decode_json(data)
        except CallError:
            return False
        return accepted(route, request) is not None

    return Parser(read, [json.dumps(find_method(route).example())])


def typed_answers(data):
    """What is typed into the bot's boxes."""
    questions = [Input(key=kind.name, kind=kind, min=0, max=9999) for kind in (InputKind.NUMBER, InputKind.PLACE)]
    panel = SimpleNamespace(command=Command(inputs=questions).to_binary(), answers={}, places={"Ada": (1, 2)})
    for question in questions:
        with suppress(RefusedError):
            Form(panel).write(question, text_in(data))
    json.dumps(panel.answers, allow_nan=False)
    return bool(panel.answers)


def step_dice(data):
    step = read_step(text_in(data))
    assert step is None or read_step(NAMES[step]) == step
    request = {"attribute": "d8", "skill": text_in(data), "difficulty": 7, "dice": {"seed": "fuzz"}}
    return bool(accepted("serenity/checks:resolve", request))


def _exported(route, **changes):
    return call_message(route, find_method(route).example() | changes).data.decode()


_stat_blocks = _there_and_back("statBlocks:parse", "statBlocks:format", "characters", "ships", "vehicles")
_sector = _there_and_back("sectors:import", "sectors:export", "sector")

_MODIFIED_DICE = [
    "(2d6ro<3 + -1)*2 [fire] # critical",
    "floor(3d6!/2) - -7//2 + d66 % 1.5",
    "5d10!!r1r2>=8f1 + 4dFmin0 + 6d6xo5!pdl2even",
]

_MARKED_SIRS = """Rim [known]
Cluster 7: Amber (GM only) # at war
001 - Lair - G-V Station HIDDEN
# Secret below
013 - The Maw - Nebula [position only]
Note: secret"""
_MARKED_SHEETS = """=== Sheet: Cluster 2 ===
Cell,Name,Stars,Hidden,Remarks [hidden],Cluster name
8.0,Tarn [x],G-V,no,A trap,Amber,[hidden]
=== Sheet: More [hidden] ===
001 - Wick - M-V Station"""

PARSERS = {
    "dice": Parser(dice, ["4d6kh3 + 2", "d% - 2d20kl1", "３Ｄ６ − 1", *_MODIFIED_DICE]),
    "json": Parser(
        json_input,
        [
            '{"ability": 3, "skill": 2e0, "difficulty": "hard", "dice": {"faces": [6], "seed": null}}',
            '\ufeff{"character": {"name": "Zo\\u00eb \\ud83d\\ude80", "skills": {"Bruiser": 2}, "npc": true}}',
            '{"tableId": "t", "value": {"@type": "onedice.Character", "strong": 3}, "controllers": ["a"]}',
            '{"options": [{"@type": "type.googleapis.com/starkeeper.onedice.v1.Options", "halfDieRoundsUp": true}]}',
        ],
    ),
    "characters": Parser(
        _stat_blocks,
        [
            "Miner S 2, C 2, Q 2, H 6, D 6, Mv 10, Sk Bludgeon 1, Craft (Mining) 2 X 25",
            "Envoy S 3, C 6, Q 3, H 9, D 9/11*, Mv 30, Sk Lore 4 X 300\n*Personal Energy Shield\n",
            "Mould: S 5, C 4, Q 0.5, Psi 4 H 10, Sk Engulf 4 (Damage 3 per round) + Any 3 Psi Skills at 2 X 60",
            "GM ONLY\nThey are good at it. Example: Mand Thug [hidden] S 2, C 2, Q 2, Sk Lore (Secret) 1 X 5",
            "Grey Asher, Strong 3, Clever 1, Quick 2, Bruiser 2, Dodgy 1 (Plating +2 to Defence)",
        ],
    ),
    "ships": Parser(
        _stat_blocks,
        [
            "Kestrel, S 5 Q 5 H 15 D 8 Mv 3 Ju -/1 Ca 50 Cr 4-10 Sz med Lv Basic/E Wp 2 Conventional Torpedoes",
            "Gull, S 7 Q 7 H 20 D 10 Cr 4/40 (population 20,000+) Sz med "
            "Wp Conventional Weapon Array/2 fighters Cost 10 Million + Old, but sound.",
        ],
    ),
    "rosters": Parser(
        _there_and_back("rosters:parse", "rosters:export", "characters"),
        [
            find_method("onedice/rosters:parse").example()["text"],
            'Name;Strong;Clever;Quick;NPC;Skills\r\n"Ash, ""Grey""";3;1;2;yes;Bruiser 2, Craft (Mining) 1\r\n',
            _exported("onedice/rosters:export"),
            "=== Sheet: Foes [hidden] ===\nName,S,C,Q,Health,Notes (GM only)\nBo (secret),1,2,3,4/6,A spy,[hidden]\n",
        ],
    ),
    "sir-text": Parser(_sector, [find_method("onedice/sectors:import").example()["text"]]),
    "sir-marks": Parser(_sector, [_MARKED_SIRS]),
    "sir-csv": Parser(
        _there_and_back("sectors:import", "sectors:export", "sector", format="csv"),
        [_exported("onedice/sectors:export", format="csv"), _MARKED_SHEETS],
    ),
    "sir-json": Parser(_sector, [json.dumps(find_method("onedice/sectors:export").example())]),
    "vehicles": Parser(_stat_blocks, ["Ground Vehicles Airboat, S 3 Q 4 H 10 D 5 Mv 50 Cr 1/8 Cost 30,000+ [GM only]"]),
    "search": Parser(search, ["lodz duke\nThe Duke of Łódź is a robot.", "星\n恒星"]),
    "house-rules": _json_call("options:check"),
    "edits": _json_call("edits:apply"),
    "commands": _json_call("commands:run"),
    "typed-answers": Parser(typed_answers, ["1,250", "(3.5, -4)", "ada"]),
    **FILE_PARSERS,
    "step-dice": Parser(step_dice, ["d8", "D12 + 1d4", "2d12"]),
}
