"""Whose calls the worker serves first, which it leaves to the pool, and what they are charged."""

import asyncio
import math

import pytest

from starkeeper.api import rate_limit, turns
from starkeeper.api.rate_limit import Caller, RateLimiter
from starkeeper.api.turns import Turn, Turns
from starkeeper.config import Settings
from starkeeper.core.cancellation import UnwantedError, stop_if_unwanted
from starkeeper.core.errors import CallError


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(rate_limit, "monotonic", lambda: now[0])
    monkeypatch.setattr(turns, "monotonic", lambda: now[0])
    monkeypatch.setattr(turns, "_GIVE_WAY_SECONDS", 120)
    return now


def having_worked(seconds, **details):
    caller = Caller(**details)
    caller.add_load(seconds, 1000)
    return caller


def test_a_modest_callers_call_is_finished_before_a_busy_callers_queue_goes_on():
    worker, order, busy = Turns(), [], having_worked(1)

    async def call(caller, name):
        async with worker.take(caller):
            order.append(f"{name} starts")
            for _ in range(20):
                await asyncio.sleep(0)
            order.append(f"{name} ends")

    async def scene():
        flood = [asyncio.create_task(call(busy, f"busy {n}")) for n in (1, 2, 3)]
        while not order:
            await asyncio.sleep(0)
        for _ in range(10):
            await asyncio.sleep(0)
        await asyncio.gather(call(Caller(), "roll"), *flood)

    asyncio.run(scene())
    assert order == [
        *("busy 1 starts", "roll starts", "busy 1 ends", "roll ends"),
        *("busy 2 starts", "busy 2 ends", "busy 3 starts", "busy 3 ends"),
    ]


def test_a_greedy_key_loses_the_worker_only_while_others_want_it_and_is_soon_forgiven(clock):
    worker, greedy = Turns(), having_worked(100)

    async def call(caller, spent):
        async with worker.take(caller) as turn:
            turn.spent = spent

    assert worker.seconds_for(greedy) == 0.25
    assert worker.seconds_for(having_worked(100, is_address=True)) == 0.005
    asyncio.run(call(Caller(), 0))
    assert worker.seconds_for(greedy) == 0.005
    asyncio.run(call(greedy, 0.1))
    assert greedy.rests_until == pytest.approx(1000.3)
    clock[0] += 8
    assert worker.seconds_for(greedy) == 0.25


def test_work_is_charged_by_its_cost_to_that_method_alone(clock):
    limiter = RateLimiter(Settings())
    club = limiter.identify("", "203.0.113.9", "")
    limiter.charge(club, "forecast", 60)
    limiter.admit_long_work(club, "forecast")
    limiter.charge(club, "forecast", 20)
    with pytest.raises(CallError, match="more than 60 seconds of work a minute from this address") as caught:
        limiter.admit_long_work(club, "forecast")
    assert (caught.value.reason, caught.value.metadata["retryAfter"]) == ("RATE_LIMITED", "20")
    limiter.admit(club, "forecast")
    limiter.admit_long_work(club, "atlas")
    clock[0] += 20
    limiter.admit_long_work(club, "forecast")


def test_a_flood_from_a_clubs_address_leaves_it_its_other_calls():
    limiter = RateLimiter(Settings(rate_limit=100))
    club = limiter.identify("", "203.0.113.9", "")

    def admitted(method, times):
        for count in range(times):
            try:
                limiter.admit(club, method)
            except CallError:
                return count
        return times

    assert admitted("check", 7000) == pytest.approx(6000, abs=1)
    assert admitted("sheet", 100) == 61  # A hundredth of the rate, with a minute's worth at once.


def test_a_flood_is_spread_out_while_others_are_calling():
    worker, greedy = Turns(rate_limit=1000), having_worked(1)

    async def scene():
        assert not worker.must_wait(greedy)
        async with worker.take(Caller()):
            pass
        assert (worker.must_wait(greedy), worker.must_wait(Caller())) == (True, False)
        await asyncio.gather(*(worker.wait_to_be_read(greedy, "check", 0) for _ in range(32)))
        await worker.wait_to_be_read(greedy, "check", 200_000)

    asyncio.run(scene())
    assert greedy.next_call_at == pytest.approx({("check", False): 1000.032, ("check", True): 1000.011}, abs=1e-6)


def test_work_stops_when_its_turn_runs_out_or_its_caller_goes():
    def for_ever(first_step):
        first_step()
        for _ in range(10**9):
            stop_if_unwanted()

    short, endless = Turn(0.001), Turn(math.inf)
    with pytest.raises(UnwantedError):
        short.run(for_ever, tuple)
    assert short.spent >= 0.001
    with pytest.raises(UnwantedError):
        endless.run(for_ever, endless.abandon)
