"""What ten times the combatants, systems or sheets cost: `python tests/bench/growth.py [NAME]`.

Each figure is the larger call's time, or its peak of Python's memory, over the usual one's, from JSON to the reply's
bytes. Fights are timed for a start, one action and the first round, since a larger fight also lasts more rounds.
"""

import sys

from pairs import answer, by_turns, method_at, over_json, peak_bytes, verdict
from skirmishes import SKIRMISHES, noun_of

DICE = {"dice": {"seed": "bench"}}
USUAL_SIDE = {
    "onedice/fights": 4,
    "onedice/battles": 2,
    "spacerock/battles": 1,
    "serenity/fights": 3,
    "empires/battles": 4,
}
"""Ten times as many must be within the system's limit."""


def compare(title, large, usual, turns=7):
    pair = by_turns(large, usual, turns)
    memory = peak_bytes(large) / peak_bytes(usual)
    print(f"{title}: time {pair}, memory {memory:.2f}x, {verdict(max(pair.ratio, memory), at_most=12)}", flush=True)


def fight_calls(route, each):
    start, noun = {**SKIRMISHES[route](each), **DICE}, noun_of(route)
    state = {noun: answer(f"{route}:start", start)[noun], **DICE}
    return {
        "start": over_json(f"{route}:start", start),
        "action": over_json(f"{route}:advance", {**state, "autoPlay": "AUTO_PLAY_ACTION"}),
        "round": over_json(f"{route}:advance", {**state, "autoPlay": "AUTO_PLAY_ROUND"}),
    }


def fights(route):
    each = USUAL_SIDE[route]
    large, usual = fight_calls(route, 10 * each), fight_calls(route, each)
    for name in usual:
        compare(f"{route}, {name}, {20 * each} against {2 * each}", large[name], usual[name])


def systems(_):
    requests = [{"clusters": list(range(1, count + 1)), **DICE} for count in (36, 3)]
    sectors = [answer("onedice/sectors:generate", request)["sector"] for request in requests]
    large, usual = (sum(len(cluster["systems"]) for cluster in sector["clusters"]) for sector in sectors)
    sizes = f"36 clusters against 3 ({large} systems against {usual})"
    compare(f"Rolling {sizes}", *(over_json("onedice/sectors:generate", request) for request in requests))
    compare(f"An atlas of {sizes}", *(over_json("onedice/sirs:print", {"sector": sector}) for sector in sectors), 3)


def sheets(name):
    route = f"{name}:print"
    character = method_at(route).example()["characters"][0]
    parties = [[{**character, "name": f"Hand {number}"} for number in range(count)] for count in (50, 5)]
    compare(f"{name}, 50 against 5", *(over_json(route, {"characters": party}) for party in parties))


WORK = {**dict.fromkeys(SKIRMISHES, fights), "systems": systems, "onedice/sheets": sheets, "serenity/sheets": sheets}

if __name__ == "__main__":
    for wanted in sys.argv[1:] or WORK:
        WORK[wanted](wanted)
