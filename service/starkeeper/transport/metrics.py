"""Prometheus metrics. Each worker counts in files of one folder, so any of them can answer for all."""

from bisect import bisect_right
from collections import defaultdict

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest, multiprocess


class _BatchHistogram(Histogram):
    def observe_all(self, nanoseconds: list[int]) -> None:
        """Write to each bucket's file once, where `observe` would write twice for each call."""
        ordered, below = sorted(nanoseconds), 0
        self._sum.inc(sum(ordered) / 1e9)
        for bound, bucket in zip(self._upper_bounds, self._buckets, strict=True):
            if (within := bisect_right(ordered, bound * 1e9)) > below:
                bucket.inc(within - below)
                below = within


_CALLS = Counter("starkeeper_calls", "Calls answered.", ["transport", "method", "outcome"])
_SECONDS = _BatchHistogram(
    "starkeeper_call_seconds", "Time to answer a call.", ["method"], buckets=(0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10)
)


def count(calls: list[tuple[str, str, str, str, int, float]]) -> None:
    """Count a batch of calls, as the log keeps them."""
    times: defaultdict[tuple[str, str, str], list[int]] = defaultdict(list)
    for _, transport, method, outcome, nanoseconds, _ in calls:
        times[transport, method, outcome].append(nanoseconds)
    for (transport, method, outcome), taken in times.items():
        _CALLS.labels(transport, method, outcome).inc(len(taken))
        _SECONDS.labels(method).observe_all(taken)


def exposition() -> bytes:
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
