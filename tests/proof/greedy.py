"""The greediest requests that the limits allow, and some just past them. Each is a route and a body."""

import json
from functools import cache

from starkeeper.config import MAX_BODY_BYTES
from support.calls import call
from support.club import GREY

_NOTES = "x" * 1000
LARGEST_SHEET = {
    **GREY,
    "notes": "x" * 20_000,
    "gamekeeperNotes": "x" * 20_000,
    "gear": [{"name": f"Thing {n}", "notes": _NOTES, "description": _NOTES} for n in range(200)],
    "weapons": [{"name": f"Gun {n}", "skill": "Shooting", "damage": 1, "notes": _NOTES} for n in range(100)],
}
"""It is 545 KB, so 30 of them fit in a request."""
_GUN = {"name": "x", "skill": "Shooting", "damage": 1}
LADEN_SHEET = {**GREY, "gear": [{"name": "x"}] * 200, "weapons": [_GUN] * 100}


def crowd(count, **who):
    """Return the start of a fight of four sides."""
    return {"combatants": [{**who, "side": side, "count": count // 4} for side in "abcd"]}


def _fleet(count):
    ships = ({"side": "ab"[n % 2], "ship": {"model": "Lone Trader"}} for n in range(count))
    return {"combatants": list(ships)}


@cache
def _fight(count):
    return call("onedice/fights:start", {**crowd(count, character=GREY), "dice": {"seed": "x"}})["fight"]


@cache
def _sector():
    return call("onedice/sectors:generate", {"dice": {"seed": "x"}})["sector"]


def _homebrew_copies():
    options = {"homebrew": {"npcs": [{**LARGEST_SHEET, "name": "Giant"}]}}
    return {**crowd(500, npcName="Giant"), "options": options}


def _largest_png():
    """Two far corners of the sector make the picture its whole size."""
    clusters = _sector()["clusters"]
    return {"sector": {"clusters": [clusters[0], clusters[-1]]}, "format": "png", "cellSize": 192}


def _most_parts():
    return {"characters": [{**GREY, "weapons": [{"name": "x", "attachments": [{"name": "x" * 40}] * 10}] * 100}] * 200}


REQUESTS = {
    "500 copies of the largest sheet": ("onedice/fights:start", lambda: crowd(500, character=LARGEST_SHEET)),
    "28 copies of the largest sheet": ("onedice/fights:start", lambda: crowd(28, character=LARGEST_SHEET)),
    "500 copies of a laden sheet": ("onedice/fights:start", lambda: crowd(500, character=LADEN_SHEET)),
    "500 copies of the largest homebrew": ("onedice/fights:start", _homebrew_copies),
    "a battle of 1,000 ships": ("onedice/battles:start", lambda: _fleet(1000)),
    "a battle of 20 ships": ("onedice/battles:start", lambda: _fleet(20)),
    "a view of a fight of 500": ("views:describe", lambda: {"value": {"@type": "onedice.Fight", **_fight(500)}}),
    "a fight of 500 to its end": ("onedice/fights:advance", lambda: {"fight": _fight(500), "autoPlay": "to end"}),
    "the longest forecast": ("onedice/fights:forecast", lambda: {"fight": _fight(12), "runs": 100_000}),
    "200 fillable sheets": ("onedice/sheets:print", lambda: {"characters": [GREY] * 200, "fillable": True}),
    "30 of the largest sheets": ("onedice/sheets:print", lambda: {"characters": [LARGEST_SHEET] * 30}),
    "an atlas": ("onedice/sirs:print", lambda: {"sector": _sector()}),
    "the largest PNG": ("onedice/maps:render", _largest_png),
    "the most objects": ("onedice/statBlocks:format", _most_parts),
    "the most dice": ("dice:roll", lambda: {"expression": "1000d1000"}),
    "a check": ("onedice/checks:resolve", lambda: {"ability": 3, "skill": 2, "target": 8}),
}


def request_of(name, table_id=""):
    """Return its path and its bytes."""
    route, build = REQUESTS[name]
    body = json.dumps(build() | ({"table": {"id": table_id}} if table_id else {}), separators=(",", ":")).encode()
    assert len(body) <= MAX_BODY_BYTES, name
    return f"/v1/{route}", body
