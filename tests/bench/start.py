"""How long `starkeeper call` takes to start and answer, against importing grpc and litestar."""

import json
import os
import subprocess
import sys
from statistics import median, quantiles

from pairs import Pair, method_at, show

TURNS = int(os.environ.get("TURNS", "9"))
ROUTES = ("onedice/checks:resolve", "dice:roll", "serenity/checks:resolve")


def cpu_seconds(*words, given=b""):
    before = os.times()
    subprocess.run([sys.executable, *words], input=given, check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def against_imports(route):
    request = json.dumps(method_at(route).example()).encode()

    def turn():
        return cpu_seconds("-m", "starkeeper", "call", route, given=request), cpu_seconds("-c", "import grpc, litestar")

    turn()  # It leaves the bytecode cached.
    times = [turn() for _ in range(TURNS)]
    low, ratio, high = quantiles([call / imports for call, imports in times], method="inclusive")
    return Pair(*map(median, zip(*times, strict=True)), ratio, low, high)


if __name__ == "__main__":
    for route in ROUTES:
        show(f"starkeeper call {route}, against importing grpc and litestar", against_imports(route), at_most=2)
