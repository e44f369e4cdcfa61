"""The order in which the pool serves jobs, on a clock that the tests turn."""

import pytest

from starkeeper.api.schedule import MAX_WAITING, MAX_WAITING_ALIKE, Job, Schedule

MIB = 2**20


def job(caller, method, **details):
    return Job(caller, (caller, method), **details)


def serve(lengths, arrivals=None, size=2):
    """Return when each job ends. They take `lengths` hundredths of a second, and arrive at 0 unless told."""
    schedule, ends, arrivals = Schedule(size), {}, arrivals or {}
    for tick in range(100_000):
        now = tick / 100
        for one in lengths:
            if arrivals.get(one, 0) == tick:
                assert schedule.add(one) == []
        for one in [one for one in schedule.running if round((now - one.started) * 100) >= lengths[one]]:
            schedule.end(one, now)
            ends[one] = tick
        if longer := schedule.to_stop(now):
            schedule.end(longer, now, again=True)
        while ready := schedule.ready(now):
            schedule.start(ready[0], now)
        assert len(schedule.running) <= size + 1
        if len(ends) == len(lengths):
            return ends
    raise AssertionError("a job never ended")


@pytest.mark.parametrize("printer", ["another table", "the club's address"])
@pytest.mark.parametrize("arrival", [1, 30, 100, 250])
def test_a_sheet_waits_for_at_most_one_trial_behind_32_forecasts(printer, arrival):
    forecasts = {job("the club's address", "forecast"): 300 for _ in range(32)}
    sheet = job(printer, "sheet")
    ends = serve(forecasts | {sheet: 2}, {sheet: arrival})
    assert ends[sheet] - arrival <= 6 + 2
    assert min(ends[one] for one in forecasts) == 300  # The oldest was never stopped.


def test_a_short_job_passes_long_ones_of_its_own_kind():
    long_ones, short = {job("club", "forecast"): 500 for _ in range(3)}, job("club", "forecast")
    assert serve(long_ones | {short: 3}, {short: 100})[short] == 103


def test_a_middling_job_is_not_behind_long_ones_and_survives_a_greedy_callers_trials():
    forecasts = [job("greedy", "forecast") for _ in range(20)]
    pack = job("table", "pack")
    arrivals = {one: 200 + 10 * place for place, one in enumerate(forecasts[2:])} | {pack: 195}
    assert serve(dict.fromkeys(forecasts, 400) | {pack: 100}, arrivals)[pack] == 295


def test_long_jobs_are_shared_between_callers_whoever_came_first():
    greedy = [job("greedy", f"method {n % 4}", at_least=1) for n in range(20)]
    others = [job(name, "forecast", at_least=1) for name in ("a", "b")]
    ends = serve(dict.fromkeys(greedy + others, 100), dict.fromkeys(others, 50))
    assert [ends[one] for one in others] == [200, 200]


def test_a_flood_of_short_jobs_keeps_to_one_process():
    flood = {job("greedy", "sheet"): 4 for _ in range(10)}
    assert sorted(serve(flood).values()) == list(range(4, 41, 4))


def test_large_requests_run_one_at_a_time_and_never_in_the_spare_process():
    large = {job(name, "atlas", size=16 * MIB): 10 for name in "ab"}
    assert sorted(serve(large).values()) == [10, 20]
    forecasts, atlas = {job(name, "forecast"): 50 for name in "ab"}, job("c", "atlas", size=16 * MIB)
    assert serve(forecasts | {atlas: 10}, {atlas: 1})[atlas] == 60


def test_a_full_queue_refuses_whoever_has_most_in_it():
    schedule = Schedule(2)
    greedy = [job("greedy", n // MAX_WAITING_ALIKE) for n in range(MAX_WAITING)]
    assert [dropped for one in greedy for dropped in schedule.add(one)] == []
    assert schedule.add(one_more := job("greedy", 0)) == [one_more]
    assert schedule.add(job("other", "sheet")) == [greedy[-1]]
    assert schedule.add(job("greedy", "a neighbour's sheet")) == [greedy[-33]]


def test_waiting_bytes_are_held_to_48_mib_in_the_same_way():
    schedule, greedy = Schedule(2), [job("greedy", "atlas", size=16 * MIB) for _ in range(4)]
    assert [schedule.add(one) for one in greedy] == [[], [], [], [greedy[3]]]
    assert schedule.add(job("other", "atlas", size=MIB)) == [greedy[2]]
