"""Prometheus metrics. Each worker counts in files of one folder, so any of them can answer for all."""

from collections import Counter as Tally
from collections.abc import Iterable

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest, multiprocess

_CALLS = Counter("starkeeper_calls", "Calls answered.", ["transport", "method", "outcome"])
_SECONDS = Histogram(
    "starkeeper_call_seconds", "Time to answer a call.", ["method"], buckets=(0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10)
)


def count(calls: Iterable[tuple[str, str, str, float]]) -> None:
    """Count a batch of (transport, method, outcome, seconds)."""
    tally: Tally[tuple[str, str, str]] = Tally()
    times: dict[str, list[float]] = {}
    for transport, method, outcome, seconds in calls:
        tally[transport, method, outcome] += 1
        times.setdefault(method, []).append(seconds)
    for labels, number in tally.items():
        _CALLS.labels(*labels).inc(number)
    for method, durations in times.items():
        observe = _SECONDS.labels(method).observe
        for seconds in durations:
            observe(seconds)


def exposition() -> bytes:
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
