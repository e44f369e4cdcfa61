"""A table's roll and a sheet, quiet and beside each of the greediest callers: `python tests/bench/fairness.py [ROWS]`.

The server has its default settings, and everyone comes from one address. The roll has a key. The sheet has none, nor
has the greedy caller unless it is at a table, which is then another one. It sends over 32 connections, from a process
of the lowest priority, which stands for another machine. ROWS is a pattern. It needs an otherwise idle machine.
"""

import asyncio
import multiprocessing
import os
import re
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlsplit
from uuid import uuid4

sys.path.insert(0, str(Path(__file__).parent.parent))

from proof.greedy import request_of
from starkeeper.api.methods import find_method
from starkeeper.config import Settings
from support.club import Person, admin_key
from support.server import Server

CONNECTIONS = 32
LEAD_SECONDS, BESIDE_SECONDS, QUIET_SECONDS, PAUSE_SECONDS = 1.5, 4, 3, 0.07
ROLL_TARGET, SHEET_TARGET = 3, 5
SHEET = find_method("onedice/sheets:print")
GREEDY = [
    ("a battle of 20 ships", False),
    ("the most dice", False),
    ("a battle of 1,000 ships", False),
    ("500 copies of the largest sheet", False),
    ("500 copies of the largest homebrew", False),
    ("the most objects", False),
    ("200 fillable sheets", False),
    ("the longest forecast", False),
    ("the most dice", True),
    ("500 copies of a laden sheet", True),
    ("a check", False),
]


async def _repeat(address, request, statuses):
    """Send as soon as each reply is in. A refusal is not waited out."""
    reader, writer = await asyncio.open_connection(address.hostname, address.port)
    try:
        while True:
            writer.write(request)
            await writer.drain()
            head = await reader.readuntil(b"\r\n\r\n")
            await reader.readexactly(int(head.lower().split(b"content-length: ")[1].split(b"\r\n")[0]))
            statuses[head[9:12].decode()] += 1
    finally:
        writer.transport.abort()


async def _flood(url, request, seconds):
    statuses = Counter()
    calls = [asyncio.create_task(_repeat(urlsplit(url), request, statuses)) for _ in range(CONNECTIONS)]
    broken, _ = await asyncio.wait(calls, timeout=seconds, return_when=asyncio.FIRST_EXCEPTION)
    for call in broken:
        call.result()
    return dict(statuses)


def flood(url, request, seconds):
    return asyncio.run(_flood(url, request, seconds))


@contextmanager
def beside(sender, server, name, gamekeeper):
    """Yield the greedy caller's count of each status, which is filled in at the end."""
    path, body = request_of(name, gamekeeper.table_id if gamekeeper else "")
    key = f"Authorization: Bearer {gamekeeper.key}\r\n" if gamekeeper else ""
    request = f"POST {path} HTTP/1.1\r\nHost: club\r\n{key}Content-Length: {len(body)}\r\n\r\n".encode() + body
    statuses = {}
    sending = sender.apply_async(flood, (server.url, request, LEAD_SECONDS + BESIDE_SECONDS + 0.3))
    yield statuses
    statuses |= sending.get(60)


def play(player, seconds):
    """Return the milliseconds of each roll and each sheet, and how many were refused."""
    rolls, sheets, refused, end = [], [], 0, time.monotonic() + seconds
    sheet = SHEET.example()
    check = {"ability": 3, "skill": 2, "target": 8}
    steps = (
        (rolls, lambda: player.try_play("onedice/checks:resolve", check, requestId=uuid4().hex)),
        (sheets, lambda: player.http.post(SHEET.path, json=sheet)),
    )
    while time.monotonic() < end or len(sheets) < 2:
        for times, send in steps:
            time.sleep(PAUSE_SECONDS / 2)
            started = time.perf_counter()
            refused += not send().is_success
            times.append(1000 * (time.perf_counter() - started))
    return rolls, sheets, refused


def _p90(times):
    return quantiles(times, n=10, method="inclusive")[-1]


def _ratios(times, quiet, target):
    ratio = median(times) / median(quiet)
    return f"{ratio:4.1f}x (p90 {_p90(times) / _p90(quiet):4.1f}x){'' if ratio <= target else ' MISSED'}"


def main():
    chosen = [row for row in GREEDY if re.search("".join(sys.argv[1:]), row[0])]
    with (
        tempfile.TemporaryDirectory() as folder,
        multiprocessing.get_context("spawn").Pool(1, os.nice, (19,)) as sender,
    ):
        key = admin_key(Settings(data_dir=Path(folder) / "data"))
        with Server(Path(folder), "--log-level", "info") as server:
            admin = Person(server.http, key)
            player = admin.new_table().invite("Pia")
            with beside(sender, server, "the longest forecast", None):  # This starts all of the pool's processes.
                play(player, LEAD_SECONDS + BESIDE_SECONDS)
            play(player, 1)
            quiet_rolls, quiet_sheets, _ = play(player, QUIET_SECONDS)
            print(f"Quiet: a roll takes {median(quiet_rolls):.1f} ms, and a sheet {median(quiet_sheets):.1f} ms")
            print(f"Medians against those, with targets of {ROLL_TARGET}x and {SHEET_TARGET}x:")
            for name, at_a_table in chosen:
                with beside(sender, server, name, admin.new_table() if at_a_table else None) as statuses:
                    play(player, LEAD_SECONDS)
                    rolls, sheets, refused = play(player, BESIDE_SECONDS)
                title = name + (", at a table" if at_a_table else "")
                roll, sheet = _ratios(rolls, quiet_rolls, ROLL_TARGET), _ratios(sheets, quiet_sheets, SHEET_TARGET)
                print(f"{title:42} roll {roll}, sheet {sheet}, {refused} refused; it got {statuses}", flush=True)


if __name__ == "__main__":
    main()
