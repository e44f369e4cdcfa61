"""A club's night: six tables play through views, print and forecast beside a greedy caller, while servers are killed.

Nothing that was acknowledged may be lost or doubled, and every client must catch up. SQLite has one server, and
PostgreSQL two.
"""

import argparse
import random
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import ExitStack
from pathlib import Path

import httpx

from proof.night_tables import NightTable, Retrying
from starkeeper.config import Settings
from support.club import GREY, Person, admin_key, starkeeper
from support.databases import running_postgresql
from support.reviving import RevivingServer
from support.server import reason_of, wait_for
from systems.adventure import view_samples as adventure
from systems.empires import view_samples as empires
from systems.onedice import fight_view_samples, ship_view_samples
from systems.serenity import view_samples as serenity
from systems.spacerock import view_samples as spacerock

_GAMES = (fight_view_samples, ship_view_samples, spacerock, serenity, empires, adventure)
_FLEETS = [{"side": f"Side {place % 2}", "ship": {"model": "Lone Trader"}} for place in range(1000)]
_CROWDS = [{"character": {**GREY, "npc": npc, "notes": "x" * 20_000}, "count": 200} for npc in (False, True)]
_BRAWL = [{"character": {**GREY, "npc": npc}, "count": 5} for npc in (False, True)]
_GREED = [
    ("onedice/battles:start", {"combatants": _FLEETS}),
    ("onedice/fights:start", {"combatants": _CROWDS}),
    ("onedice/fights:forecast", {"start": {"combatants": _BRAWL}, "runs": 10_000}),
    ("onedice/sheets:print", {"characters": [GREY] * 200}),
]
_GREEDY_CONNECTIONS = 4
_KILLS_TO_A_LULL = 10


def _be_greedy(urls, over, chooser, outcomes):
    """Ask for the heaviest work, with no key, and take no notice of being told to wait."""
    with httpx.Client(trust_env=False, timeout=30, verify=False) as http:
        while not over.wait(0.25):
            route, body = chooser.choice(_GREED)
            try:
                response = http.post(f"{chooser.choice(urls)}/v1/{route}", json=body)
            except httpx.TransportError:
                continue
            assert response.status_code not in (400, 500), response.text
            outcomes["served" if response.is_success else reason_of(response)] += 1


def _kill_at_random(servers, kills, life, chooser, tables, work):
    """Between kills some table acts, and then `life` seconds pass on average.

    A pool takes longer than that to start, so now and then the servers are spared until they have printed.
    """

    def wait_for_more(count):
        before = sum(map(count, tables))
        wait_for(lambda: sum(map(count, tables)) > before or any(one.done() for one in work))

    wait_for(lambda: all(table.scene for table in tables) or any(one.done() for one in work))
    for number in range(1, kills + 1):
        wait_for_more(lambda table: len(table.acknowledged))
        if number % _KILLS_TO_A_LULL == 0:
            wait_for_more(lambda table: table.done["prints"])
            wait_for_more(lambda table: table.done["forecasts"])
        if wait(work, chooser.expovariate(1 / life), FIRST_EXCEPTION).done:
            return
        server = chooser.choice(servers)
        server.kill()
        server.start()


def club_night(settings, *, kills, life, seed=1):
    """Return what was done, by kind. A fault is an `AssertionError`."""
    chooser, over, greedy = random.Random(seed), threading.Event(), Counter()
    key = admin_key(settings)
    with ExitStack() as stack:
        servers = [stack.enter_context(RevivingServer(settings)) for _ in range(2 if settings.database_url else 1)]
        for server in servers:
            server.start()
        urls = [server.url for server in servers]
        clients = [stack.enter_context(Retrying(urls, random.Random(chooser.random()))) for _ in _GAMES]
        tables = [
            NightTable(Person(client, key), list(game.SCENES.values()), random.Random(chooser.random()), over)
            for client, game in zip(clients, _GAMES, strict=True)
        ]
        jobs = [job for table in tables for job in (table.play, table.follow, table.print_and_forecast)]
        threads = stack.enter_context(ThreadPoolExecutor(len(jobs) + _GREEDY_CONNECTIONS))
        stack.callback(over.set)
        work = [threads.submit(job) for job in jobs]
        for _ in range(_GREEDY_CONNECTIONS):
            work.append(threads.submit(_be_greedy, urls, over, random.Random(chooser.random()), greedy))
        _kill_at_random(servers, kills, life, chooser, tables, work)
        over.set()
        for one in work:
            one.result()
        for table in tables:
            table.check()
    assert starkeeper(settings, "verify").count("match the seed") == len(tables)
    done = sum((table.done for table in tables), Counter())
    done["calls sent again"] = sum(client.repeats for client in clients)
    return done + Counter({f"greedy calls {outcome}": count for outcome, count in greedy.items()})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", choices=["sqlite", "postgresql"])
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--life", type=float, default=0.5, help="the mean seconds between kills")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        url = stack.enter_context(running_postgresql()).new_database() if given.database == "postgresql" else ""
        settings = Settings(data_dir=Path(folder), database_url=url)
        done = club_night(settings, kills=given.kills, life=given.life, seed=given.seed)
    counts = ", ".join(f"{count:,} {what}" for what, count in done.items())
    print(f"{given.kills} kills in {time.monotonic() - began:.0f} s, and no fault: {counts}")


if __name__ == "__main__":
    main()
