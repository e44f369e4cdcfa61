"""Today's rates over the last release's: `python tests/bench/release.py FOLDER`.

FOLDER is a virtual environment with that release installed, or a checkout of it after `make setup`. Both sides are
driven only through `starkeeper serve` and HTTP. It needs wrk and an otherwise idle machine. Each load is on loopback.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles
from uuid import uuid4

from pairs import verdict
from serving import BODY, wrk
from skirmishes import SKIRMISHES, noun_of

from support.server import wait_for

CHECK = "onedice/checks:resolve"
_BRAWLER = {"strong": 2, "clever": 2, "quick": 2, "skills": {"Bruiser": 1}}
BRAWL = {
    "combatants": [{"side": side, "character": {**_BRAWLER, "name": side}, "count": 5} for side in ("Red", "Blue")]
}
"""Ten Adventurers with Stunt Points and no weapons, whose fight is long and even."""


def program_in(folder):
    folders = os.pathsep.join(str(Path(folder, inner).absolute()) for inner in ("bin", ".venv/bin"))
    return shutil.which("starkeeper", path=folders) or sys.exit(f"Starkeeper is not installed in {folder}.")


class Side:
    """One server, with a store of its own."""

    def __init__(self, port, admin_key):
        self.port = port
        self.admin_key = admin_key

    def post(self, route, request, key=""):
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request("POST", f"/v1/{route}", json.dumps(request).encode(), headers)
            response = connection.getresponse()
            reply = response.read()
        assert response.status == 200, reply
        return json.loads(reply)


@contextmanager
def serving(program, folder):
    folder.mkdir()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    env = {name: value for name, value in os.environ.items() if not name.startswith("STARKEEPER_")}
    env["STARKEEPER_DATA_DIR"] = str(folder)
    admin_key = subprocess.check_output([program, "keys", "create", "--admin"], env=env, text=True).strip()
    # The limiter still counts each call, but one caller may have the whole server.
    command = [program, "serve", "--http-port", str(port), "--grpc-port", "0", "--rate-limit", "1000000"]
    log_file = folder / "log"

    def started():
        assert process.poll() is None, log_file.read_text(encoding="utf-8")
        return "serving" in log_file.read_text(encoding="utf-8")

    def listening():
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", port)) == 0

    with log_file.open("wb") as log, subprocess.Popen(command, env=env, stdout=log, stderr=log) as process:
        try:
            wait_for(lambda: started() and listening(), 60)
            yield Side(port, admin_key)
        finally:
            process.terminate()


def rate_of(work, seconds=0.25):
    start, done = time.perf_counter(), 0
    while (taken := time.perf_counter() - start) < seconds:
        work()
        done += 1
    return done / taken


def checks(folder, side):
    return lambda: wrk(folder, f"http://127.0.0.1:{side.port}/v1/{CHECK}", seconds=1)[0]


def stored_rolls(side):
    made = side.post("tables", {"name": "Bench"}, side.admin_key)

    def roll():
        table = {"id": made["table"]["id"], "requestId": uuid4().hex}
        assert side.post(CHECK, {**json.loads(BODY), "table": table}, made["key"])["trace"]["event"]

    return partial(rate_of, roll)


def default_forecast(route, start, side):
    """The one that a Gamekeeper gets who gives no `runs`."""
    noun, dice = noun_of(route), {"seed": "bench"}
    state = side.post(f"{route}:start", {**start, "dice": dice})[noun]
    return partial(rate_of, partial(side.post, f"{route}:forecast", {noun: state, "dice": dice}))


def stored_actions(side):
    """One action in a fight of ten at a table, and its undo, so that the fight never ends."""
    made = side.post("tables", {"name": "Bench"}, side.admin_key)
    key, table = made["key"], {"id": made["table"]["id"]}
    fight = side.post("onedice/fights:start", {**SKIRMISHES["onedice/fights"](5), "table": table}, key)["fight"]
    request = {"fight": {"record": {"id": fight["record"]["id"]}}, "autoPlay": "AUTO_PLAY_ACTION", "table": table}

    def act():
        event = side.post("onedice/fights:advance", request, key)["trace"]["event"]
        side.post(f"tables/{table['id']}/events:undo", {"event": event}, key)

    return partial(rate_of, act)


def stored_fights(side):
    """Fights of ten, played action by action. Unlike an undone action, each leads to a state that is new."""
    made = side.post("tables", {"name": "Bench"}, side.admin_key)
    key, table = made["key"], {"id": made["table"]["id"]}

    def actions():
        while True:
            reply = side.post("onedice/fights:start", {**SKIRMISHES["onedice/fights"](5), "table": table}, key)
            fight = {"record": {"id": reply["fight"]["record"]["id"]}}
            request = {"fight": fight, "autoPlay": "AUTO_PLAY_ACTION", "table": table}
            while not reply["turn"]["over"]:
                reply = side.post("onedice/fights:advance", request, key)
                yield

    return partial(rate_of, partial(next, actions()))


def compare(title, measure, sides, turns, at_least=0.9):
    """`measure(side)` returns a function that loads the side and gives its rate. The sides take turns to go first."""
    today, release = map(measure, sides)
    today(), release()
    rates = {today: [], release: []}
    for turn in range(turns):
        for load in (release, today) if turn % 2 else (today, release):
            rates[load].append(load())
    ratios = [new / old for new, old in zip(rates[today], rates[release], strict=True)]
    low, ratio, high = quantiles(ratios, method="inclusive")
    figures = f"{median(rates[today]):,.1f} against {median(rates[release]):,.1f} a second"
    print(
        f"{title}: {ratio:.2f}x ({low:.2f} to {high:.2f}; {figures}), {verdict(ratio, at_least=at_least)}", flush=True
    )


def main(release):
    programs = {"today": program_in(sys.prefix), "release": program_in(release)}
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        sides = [stack.enter_context(serving(program, folder / name)) for name, program in programs.items()]
        compare("Checks over HTTP", partial(checks, folder), sides, 24)
        compare("Stored rolls", stored_rolls, sides, 24)
        compare("Stored actions", stored_actions, sides, 12)
        compare("Stored actions, none undone", stored_fights, sides, 12)
        starts = [(route, route, start(5)) for route, start in SKIRMISHES.items()]
        for title, route, start in [*starts, ("A close brawl", "onedice/fights", BRAWL)]:
            compare(f"{title}: a default forecast", partial(default_forecast, route, start), sides, 3, at_least=4)


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
