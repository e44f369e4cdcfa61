"""What the in-process benchmarks share: making a call, and timing two pieces of work by turns."""

import gc
import json
import time
import tracemalloc
from functools import cache
from statistics import median, quantiles
from typing import NamedTuple

from starkeeper.api.calls import run
from starkeeper.api.methods import find_method
from starkeeper.gen.v1.documents_pb import Document
from starkeeper.wire.json_input import decode_json, read_message
from starkeeper.wire.json_output import reply_json

method_at = cache(find_method)


def call(route, values, **messages):
    """Return the reply as a message. `messages` are set on the request as they are."""
    method = method_at(route)
    request = read_message(method.request_type, values)
    for field, message in messages.items():
        setattr(request, field, message)
    return run(method, request)


def over_json(route, values):
    """Return work that makes this call from the request's bytes to the reply's, as the HTTP façade does."""
    body = json.dumps(values).encode()

    def work():
        reply = call(route, decode_json(body))
        return reply.data if isinstance(reply, Document) else reply_json(reply)

    return work


def answer(route, values):
    return json.loads(over_json(route, values)())


class Pair(NamedTuple):
    """Median seconds for each, and the median and quartiles of the first's time over the second's."""

    first: float
    second: float
    ratio: float
    low: float
    high: float

    def __str__(self):
        times = f"{duration(self.first)} against {duration(self.second)}"
        return f"{self.ratio:.2f}x ({self.low:.2f} to {self.high:.2f}; {times})"


def duration(seconds):
    return f"{seconds * 1e6:,.1f} us" if seconds < 1e-3 else f"{seconds * 1e3:,.1f} ms"


def _cpu_seconds(work, repeats):
    gc.collect()
    start = time.process_time()
    for _ in range(repeats):
        work()
    return (time.process_time() - start) / repeats


def by_turns(first, second, turns=15, least_seconds=0.05):
    """Time each in CPU time, by turns, so that a busy machine slows both alike. A turn repeats quick work."""
    first(), second()
    gc.collect()
    gc.freeze()  # Or a full collection, which walks all that is loaded, would land on one side by chance.
    repeats = [_repeats_to_fill(work, least_seconds) for work in (first, second)]
    times = [(_cpu_seconds(first, repeats[0]), _cpu_seconds(second, repeats[1])) for _ in range(turns)]
    low, ratio, high = quantiles([one / other for one, other in times], method="inclusive")
    return Pair(*map(median, zip(*times, strict=True)), ratio, low, high)


def _repeats_to_fill(work, seconds):
    repeats = 1
    while _cpu_seconds(work, repeats) * repeats < seconds:
        repeats *= 2
    return repeats


def peak_bytes(work):
    """The most that Python holds at once during the work, beyond what it held before."""
    gc.collect()
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def verdict(ratio, *, at_least=None, at_most=None):
    if at_least is not None:
        return f"target {at_least}x or more: {'met' if ratio >= at_least else 'MISSED'}"
    return f"target at most {at_most}x: {'met' if ratio <= at_most else 'MISSED'}"


def show(title, pair, **target):
    print(f"{title}: {pair}{f', {verdict(pair.ratio, **target)}' if target else ''}", flush=True)
