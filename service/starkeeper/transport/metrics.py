"""Prometheus metrics. Each worker counts in files of one folder, so any of them can answer for all.

Times are tallied a batch at a time in counters, and made into a histogram when they are read. A `Histogram` takes them
only one at a time, which adds 7% to a check's instructions.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import accumulate, groupby
from typing import Any

from prometheus_client import Counter, Metric, generate_latest
from prometheus_client.core import HistogramMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector

_BOUNDS = ("0.001", "0.005", "0.025", "0.1", "0.5", "2.5", "10.0", "+Inf")
_BOUNDS_IN_MS = [float(bound) * 1000 for bound in _BOUNDS]
_CALLS = Counter("starkeeper_calls", "Calls answered.", ["transport", "method", "outcome"])
_TALLIES = Counter("starkeeper_tallies", "The calls in each bucket, and the sum of times.", ["method", "part"])


def count(calls: list[dict[str, Any]]) -> None:
    """Count a batch of calls, as the log keeps them."""
    times: defaultdict[tuple[str, str, str], list[float]] = defaultdict(list)
    for call in calls:
        times[call["transport"], call["method"], call["outcome"]].append(call["ms"])
    for (transport, method, outcome), taken in times.items():
        _CALLS.labels(transport, method, outcome).inc(len(taken))
        _TALLIES.labels(method, "sum").inc(sum(taken) / 1000)
        for bucket, within in groupby(sorted(taken), partial(bisect_left, _BOUNDS_IN_MS)):
            _TALLIES.labels(method, _BOUNDS[bucket]).inc(len(list(within)))


def _histogram(tallies: Metric) -> Metric:
    parts: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for sample in tallies.samples:
        parts[sample.labels["method"]][sample.labels["part"]] = sample.value
    histogram = HistogramMetricFamily("starkeeper_call_seconds", "Time to answer a call.", labels=["method"])
    for method, tally in parts.items():
        within = accumulate(tally[bound] for bound in _BOUNDS)
        histogram.add_metric([method], list(zip(_BOUNDS, within, strict=True)), tally["sum"])
    return histogram


class _AllWorkers:
    def collect(self) -> Iterator[Metric]:
        for metric in MultiProcessCollector(None).collect():  # type: ignore[no-untyped-call]
            yield _histogram(metric) if metric.name == "starkeeper_tallies" else metric


def exposition() -> bytes:
    return generate_latest(_AllWorkers())
