"""The largest requests that the limits allow, to a server that it starts, alone and then at once, under a memory cap.

Each must be answered, or refused by a limit that the refusal names.
"""

import argparse
import re
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import httpx

from proof.greedy import REQUESTS, request_of
from proof.memory import mebibytes
from proof.oversize import CAP_MIB
from proof.serving import serving
from support.server import reason_of

AT_A_TABLE = ["28 copies of the largest sheet", "500 copies of a laden sheet", "a battle of 1,000 ships"]
AT_ONCE = ["the largest PNG", "500 copies of the largest homebrew", "the most objects", "500 copies of a laden sheet"]
_LIMITS = ("TOO_MUCH_WORK", "REPLY_TOO_LARGE", "TOO_MANY_DICE")


def _send(server, path, body, headers):
    """Uncompressed, a reply takes the most memory."""
    headers = {**headers, "accept-encoding": "identity"}
    reply = httpx.post(server.url + path, content=body, headers=headers, timeout=900, trust_env=False)
    return "OK" if reply.is_success else reason_of(reply)


def try_together(server, names, gamekeeper=None, cap=CAP_MIB):
    """Return each call's outcome, and the peak in MiB. A server that passes the cap is killed."""
    table_id, headers = (gamekeeper.table_id, gamekeeper.headers) if gamekeeper else ("", {})
    requests, peak = [request_of(name, table_id) for name in names], mebibytes(server)
    with ThreadPoolExecutor(len(names)) as threads:
        calls = [threads.submit(_send, server, *request, headers) for request in requests]
        while peak <= cap and wait(calls, 0.02).not_done:
            peak = max(peak, mebibytes(server))
        if peak > cap:
            server.kill()
            return ["killed"], peak
    return [call.result() for call in calls], peak


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cap", type=int, default=CAP_MIB, help="in MiB, for all of the server's processes")
    parser.add_argument("--only", default="", help="run only the rows that match this pattern")
    given = parser.parse_args()
    failed = False
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as (server, admin):
        rows = [(name, [name], None, _LIMITS) for name in REQUESTS]
        rows += [(f"{name}, at a table", [name], admin.new_table(), _LIMITS) for name in AT_A_TABLE]
        rows.append(("three each of four of those, at once", AT_ONCE * 3, None, (*_LIMITS, "BUSY")))
        for title, names, gamekeeper, refusals in (row for row in rows if re.search(given.only, row[0])):
            started = time.monotonic()
            outcomes, peak = try_together(server, names, gamekeeper, given.cap)
            sound = set(outcomes) <= {"OK", *refusals}
            seconds = time.monotonic() - started
            said = ", ".join(sorted(set(outcomes)))
            print(f"{'ok   ' if sound else 'FAULT'} {title}: {said} in {seconds:.1f} s, peak {peak} MiB", flush=True)
            failed |= not sound
            if peak > given.cap:
                break
    sys.exit(failed)


if __name__ == "__main__":
    main()
