"""What ten times the combatants, systems or sheets cost: `python tests/bench/growth.py [NAME]`.

Each figure is the larger call's time, or its peak of Python's memory, over the usual one's, from JSON to the reply's
bytes. Fights are timed for a start, one action and the first round, since a larger fight also lasts more rounds.
Work at a table also shows the bytes that it stores and sends, which should not grow.
"""

import sys
from contextlib import closing

from pairs import answer, by_turns, call, method_at, over_json, peak_bytes, verdict
from skirmishes import SKIRMISHES, noun_of
from table_work import Fight, Sector, Sheets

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
    as_csv = [{"sector": sector, "format": "SECTOR_FILE_FORMAT_CSV"} for sector in sectors]
    compare(f"Exporting {sizes}", *(over_json("onedice/sectors:export", request) for request in as_csv), 3)
    files = [{"text": call("onedice/sectors:export", request).data.decode()} for request in as_csv]
    compare(f"Importing {sizes}", *(over_json("onedice/sectors:import", file) for file in files), 3)
    compare(f"A map of {sizes}", *(over_json("onedice/maps:render", {"sector": sector}) for sector in sectors), 3)
    compare(f"An atlas of {sizes}", *(over_json("onedice/sirs:print", {"sector": sector}) for sector in sectors), 3)


def sheets(name):
    route = f"{name}:print"
    character = method_at(route).example()["characters"][0]
    parties = [[{**character, "name": f"Hand {number}"} for number in range(count)] for count in (50, 5)]
    compare(f"{name}, 50 against 5", *(over_json(route, {"characters": party}) for party in parties))


def rosters(_):
    heading, row = method_at("onedice/rosters:parse").example()["text"].splitlines()
    files = ["\n".join([heading, *(f"{number} {row}" for number in range(count))]) for count in (200, 20)]
    compare("A roster, 200 against 20", *(over_json("onedice/rosters:parse", {"text": file}) for file in files))


def forecasts(_):
    starts = [{**SKIRMISHES["onedice/fights"](each), **DICE} for each in (40, 4)]
    requests = [{"fight": answer("onedice/fights:start", start)["fight"], "runs": 10, **DICE} for start in starts]
    compare("A forecast, 80 against 8", *(over_json("onedice/fights:forecast", request) for request in requests), 3)


AT_A_TABLE = {
    "An action in a stored fight, 100 against 10": (Fight, 100, 10),
    "A note on a stored sector, 36 clusters against 3": (Sector, 36, 3),
    "An edit of one stored sheet, among 200 against 20": (Sheets, 200, 20),
}


def tables(_):
    for title, (kind, large_size, usual_size) in AT_A_TABLE.items():
        with closing(kind(large_size)) as large, closing(kind(usual_size)) as usual:
            large_bytes, usual_bytes = large.bytes_for_each(40), usual.bytes_for_each(40)
            compare(title, large.act, usual.act, 5)
            for name, size in large_bytes.items():
                print(f"  {name}: {size:,.0f} bytes against {usual_bytes[name]:,.0f}")
            compare("  Opening the table after that", large.open_page, usual.open_page, 3)
            print(f"  Sent on opening: {large.open_page():,} bytes against {usual.open_page():,}")


WORK = {
    **dict.fromkeys(SKIRMISHES, fights),
    "systems": systems,
    "onedice/sheets": sheets,
    "serenity/sheets": sheets,
    "rosters": rosters,
    "forecasts": forecasts,
    "tables": tables,
}

if __name__ == "__main__":
    for wanted in sys.argv[1:] or WORK:
        WORK[wanted](wanted)
