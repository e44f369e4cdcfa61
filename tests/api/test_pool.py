"""Real processes. Nothing is timed: a job that did not give way, or was not ended, would hang."""

import asyncio
import os
import sys
from contextlib import closing
from functools import partial

import psutil
import pytest

from starkeeper.api import pool as pool_module
from starkeeper.api.pool import Pool
from starkeeper.api.schedule import Job
from starkeeper.core.errors import CallError
from support.server import wait_for

UNTIL_TOLD = """
import time
from starkeeper.core.cancellation import stop_if_unwanted
with starts.open("a") as file:
    file.write("x")
for _ in range(30_000):
    if told.exists():
        break
    time.sleep(0.01)
    stop_if_unwanted()
"""
HUNGRY = "import time; held = b'x' * 200 * 2**20; time.sleep(300)"


@pytest.fixture(scope="module")
def pool():
    with closing(Pool(1, [])) as running:
        yield running


def test_a_short_job_is_served_while_long_ones_fill_every_process(pool, tmp_path):
    told, first, second = (tmp_path / name for name in ("told", "first", "second"))

    async def scene():
        long_ones = []
        for starts in (first, second):
            run = pool.run(exec, UNTIL_TOLD, {"starts": starts, "told": told}, job=Job("greedy", starts))
            long_ones.append(asyncio.create_task(run))
            await asyncio.to_thread(wait_for, starts.exists)
        assert await pool.run(abs, -1, job=Job("other", "short")) == 1
        assert not any(task.done() for task in long_ones)
        told.touch()
        await asyncio.gather(*long_ones)

    asyncio.run(scene())
    assert (first.read_text(), second.read_text()) == ("x", "xx")


@pytest.mark.parametrize(
    ("limit", "value", "code", "words"),
    [
        ("MAX_MIB", 180, HUNGRY, "180 MiB of memory"),
        ("MAX_MIB", 180, f"import subprocess; subprocess.run([{sys.executable!r}, '-c', {HUNGRY!r}])", "180 MiB"),
        ("MAX_SECONDS", 0.05, "for _ in range(10**10): pass", "0.05 seconds of work"),
    ],
    ids=["memory", "a child's memory", "time"],
)
def test_a_job_past_a_limit_is_ended_and_the_refusal_names_it(pool, monkeypatch, limit, value, code, words):
    monkeypatch.setattr(pool_module, limit, value)
    with pytest.raises(CallError, match=words) as caught:
        asyncio.run(pool.run(exec, code, {}))
    assert caught.value.reason == "TOO_MUCH_WORK"


def test_a_process_that_is_still_starting_counts_towards_the_pools_memory(monkeypatch, tmp_path):
    monkeypatch.setattr(pool_module, "MAX_MIB", 180)
    monkeypatch.setattr(pool_module, "_PROCESS_MIB", 0)
    noted = tmp_path / "id"
    code = f"import os\nif not noted.exists(): noted.write_text(str(os.getpid())); {HUNGRY}"
    with closing(Pool(1, [], partial(exec, code, {"noted": noted}))) as small:
        assert asyncio.run(asyncio.wait_for(small.run(os.getpid), 100)) != int(noted.read_text())


def test_a_job_that_will_not_stop_is_killed(pool, monkeypatch, tmp_path):
    monkeypatch.setattr(pool_module, "_SECONDS_TO_STOP", 0.05)
    noted = tmp_path / "id"
    code = "import os; noted.write_text(str(os.getpid()))\nfor _ in range(10**11): pass"

    async def scene():
        task = asyncio.create_task(pool.run(exec, code, {"noted": noted}))
        process_id = int(await asyncio.to_thread(wait_for, lambda: noted.exists() and noted.read_text()))
        task.cancel()
        await asyncio.to_thread(wait_for, lambda: not psutil.pid_exists(process_id))

    asyncio.run(scene())


def test_a_huge_reply_never_reaches_the_worker(pool):
    with pytest.raises(CallError, match="at most 64 MiB") as caught:
        asyncio.run(pool.run(bytes, 65 * 2**20))
    assert caught.value.reason == "REPLY_TOO_LARGE"


def test_a_fault_comes_back_with_its_cause(pool):
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        asyncio.run(pool.run(divmod, 1, 0))
