"""The CPU time of a sheet with no portrait, over the last release's: `python tests/bench/released_sheets.py FOLDER`.

FOLDER is as for `release.py`. Each side prints in a process of its own, by turns.
"""

import json
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from release import program_in
from starkeeper.api.methods import find_method

ROUNDS = 15
PRINTER = """
import json, sys, time
from starkeeper.api.calls import run
from starkeeper.api.methods import find_method

for line in sys.stdin:
    route, request = json.loads(line)
    method, start = find_method(route), time.process_time()
    run(method, method.request_type.from_json(json.dumps(request)))
    print(time.process_time() - start, flush=True)
"""


def seconds(printer, route, request):
    print(json.dumps([route, request]), file=printer.stdin, flush=True)
    return float(printer.stdout.readline())


def compare(today, released, route, count):
    character = find_method(route).example()["characters"][0]
    ratios = []
    for turn in range(ROUNDS):
        request = {"characters": [{**character, "name": f"Sheet {turn}-{place}"} for place in range(count)]}
        ratios.append(seconds(today, route, request) / seconds(released, route, request))
    print(f"{route}, {count} at a time, over the release: {median(ratios):.2f} (at most 1.2)")


def main(folder):
    with ExitStack() as stack:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        pythons = (sys.executable, Path(program_in(folder)).with_name("python"))
        sides = [stack.enter_context(subprocess.Popen([python, "-c", PRINTER], **pipes)) for python in pythons]
        for system in ("onedice", "serenity"):
            for count in (1, 6):
                compare(*sides, f"{system}/sheets:print", count)


if __name__ == "__main__":
    main(sys.argv[1])
