"""How a OneDice fight's cost grows with its size, in CPU time: `python tests/bench/fights.py`.

Each figure is the cost for one combatant, as a ratio to that in a fight of ten. Work in line with their number keeps
it near 1. Both sides are spread along the line and too tough to drop, so everyone has a turn in every round.
"""

import json
import time
from statistics import median

from starkeeper.api.calls import run
from starkeeper.api.methods import find_method
from starkeeper.core.json_input import decode_json, read_message

START, ADVANCE = find_method("onedice/fights:start"), find_method("onedice/fights:advance")
SIZES = (10, 100, 400)
DICE = {"seed": "bench"}


def timed(method, body):
    """Return the seconds from JSON to JSON, and the reply."""
    request = json.dumps({**body, "dice": DICE}).encode()
    start = time.process_time()
    reply = run(method, read_message(method.request_type, decode_json(request))).to_json()
    return time.process_time() - start, json.loads(reply)


def soldier(number):
    character = {"name": f"Soldier {number}", "npc": True, "strong": 2, "clever": 2, "quick": 2, "maxHealth": 1000}
    character |= {"skills": {"Shooting": 2}, "weapons": [{"name": "Combat Rifle"}, {"name": "Dagger"}]}
    return {"character": character, "side": "ab"[number % 2], "position": number * 3}


def costs(size):
    starting, reply = timed(START, {"combatants": [soldier(number) for number in range(size)]})
    fight = {"fight": reply["fight"]}
    action, _ = timed(ADVANCE, {**fight, "actions": [reply["legalActions"][0]["action"]]})
    whole_round, _ = timed(ADVANCE, {**fight, "autoPlay": "AUTO_PLAY_ROUND"})
    return {"start": starting, "one action": action, "one round": whole_round}


def main():
    costs(10)
    runs = [{size: costs(size) for size in SIZES} for _ in range(7)]
    for work in runs[0][10]:
        for size in SIZES:
            ratio = median(one[size][work] / size / (one[10][work] / 10) for one in runs)
            took = median(one[size][work] for one in runs) * 1000
            print(f"{work}, {size} combatants: {took:,.1f} ms, a ratio of {ratio:.2f} for each")


if __name__ == "__main__":
    main()
