"""Prometheus metrics.

Each worker counts in its own memory, and copies its counts to a file in a shared folder, so that any worker can answer
for all. If a file is lost or cannot be written, no count is lost and no call fails.
"""

import asyncio
import os
import shutil
import tempfile
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from starkeeper.config import Settings

if TYPE_CHECKING:
    from prometheus_client import Metric

_BOUNDS = ("0.001", "0.005", "0.025", "0.1", "0.5", "2.5", "10.0", "+Inf")
_BOUNDS_IN_MS = [float(bound) * 1000 for bound in _BOUNDS]
_SAVE_SECONDS = 1

Labels = tuple[str, str, str]
"""A transport, a method and an outcome."""


class Tally(msgspec.Struct):
    buckets: list[int] = msgspec.field(default_factory=lambda: [0] * len(_BOUNDS))
    seconds: float = 0

    def add(self, other: "Tally") -> None:
        self.buckets = [mine + theirs for mine, theirs in zip(self.buckets, other.buckets, strict=True)]
        self.seconds += other.seconds


class Metrics:
    def __init__(self) -> None:
        self._tallies: defaultdict[Labels, Tally] = defaultdict(Tally)
        self._file: Path | None = None
        self._is_saved = True

    def count(self, calls: list[dict[str, Any]]) -> None:
        """Count a batch of calls, as the log keeps them."""
        for call in calls:
            tally = self._tallies[call["transport"], call["method"], call["outcome"]]
            tally.buckets[bisect_left(_BOUNDS_IN_MS, call["ms"])] += 1
            tally.seconds += call["ms"] / 1000
        self._is_saved = False

    async def share_in(self, folder: Path) -> None:
        """Keep this worker's file up to date, until this is cancelled."""
        self._file = folder / f"{os.urandom(8).hex()}.counts"
        while True:
            self._save()
            await asyncio.sleep(_SAVE_SECONDS)

    def _save(self) -> None:
        with suppress(OSError):
            if self._file is None or (self._is_saved and self._file.exists()):
                return
            self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            unfinished = self._file.with_suffix(".partial")
            unfinished.unlink(missing_ok=True)
            with unfinished.open("xb") as file:
                file.write(msgspec.msgpack.encode(self._tallies))
            unfinished.replace(self._file)
            self._is_saved = True

    def exposition(self) -> bytes:
        from prometheus_client import generate_latest  # Most servers are never asked, and are spared loading it.

        self._save()  # Otherwise another worker's next answer could be lower than this one.
        return generate_latest(self)

    def collect(self) -> Iterator["Metric"]:
        return _families([*self._tallies.items(), *self._other_workers()])

    def _other_workers(self) -> Iterator[tuple[Labels, Tally]]:
        with suppress(FileNotFoundError):
            for file in self._file.parent.glob("*.counts") if self._file else ():
                if file != self._file:
                    yield from msgspec.msgpack.decode(file.read_bytes(), type=dict[Labels, Tally]).items()


def _families(tallies: Iterable[tuple[Labels, Tally]]) -> Iterator["Metric"]:
    from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily

    totals: defaultdict[Labels, int] = defaultdict(int)
    by_method: defaultdict[str, Tally] = defaultdict(Tally)
    for (transport, method, outcome), tally in tallies:
        totals[transport, method, outcome] += sum(tally.buckets)
        by_method[method].add(tally)
    calls = CounterMetricFamily("starkeeper_calls", "Calls answered.", labels=["transport", "method", "outcome"])
    for labels, total in totals.items():
        calls.add_metric(labels, total)
    times = HistogramMetricFamily("starkeeper_call_seconds", "Time to answer a call.", labels=["method"])
    for method, tally in by_method.items():
        times.add_metric([method], list(zip(_BOUNDS, accumulate(tally.buckets), strict=True)), tally.seconds)
    yield from (calls, times)


def metrics_folder(settings: Settings) -> tempfile.TemporaryDirectory[str]:
    """Make the shared folder.

    This server now holds its address, so any older folder for that address is left from a killed one.
    """
    prefix = f"starkeeper-metrics-{settings.host.replace(':', '_')}-{settings.http_port}-"
    for left in Path(tempfile.gettempdir()).glob(f"{prefix}*"):
        shutil.rmtree(left, ignore_errors=True)
    return tempfile.TemporaryDirectory(prefix=prefix, ignore_cleanup_errors=True)


metrics = Metrics()
"""The counts of this process."""
