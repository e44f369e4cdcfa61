"""What every system's forecast promises."""

from collections import Counter
from pathlib import Path

import pytest

from bench.skirmishes import SKIRMISHES, noun_of
from starkeeper.engine import forecast as core
from starkeeper.gen.onedice.v1.character_pb import Character
from support import cases
from support.calls import call, fields_of, refusal

SEED = {"dice": {"seed": "odds"}}
FALLEN = {
    "onedice/fights": lambda state: {
        who["id"]: who["character"]["condition"] != "CONDITION_ACTIVE" for who in state["combatants"]
    },
    "onedice/battles": lambda state: {
        who["id"]: not who["ship"]["health"] or not who["status"].endswith(("ACTIVE", "ESCAPED"))
        for who in state["combatants"]
    },
    "spacerock/battles": lambda state: {
        who["id"]: not who["status"].endswith(("ACTIVE", "JUMPED")) for who in state["combatants"]
    },
    "serenity/fights": lambda state: {
        who["id"]: who["character"]["condition"] != "CONDITION_ACTIVE" for who in state["combatants"]
    },
    "empires/battles": lambda state: {
        who["id"]: not who["status"].endswith(("ACTIVE", "WITHDRAWN")) or bool(who["ship"]["damage"].get("crewLost"))
        for fleet in state["fleets"]
        for who in fleet["combatants"]
    },
}
every_system = pytest.mark.parametrize("route", SKIRMISHES)


def started(route, each=2):
    return {noun_of(route): call(f"{route}:start", {**SKIRMISHES[route](each), **SEED})[noun_of(route)]}


def advanced(route, state, how_far, seed="odds"):
    return call(f"{route}:advance", {**state, "autoPlay": f"AUTO_PLAY_{how_far}", "dice": {"seed": seed}})


@every_system
@pytest.mark.parametrize("actions", [0, 5])
def test_each_run_is_an_advance_to_the_end_on_its_own_part_of_the_seed(route, actions):
    noun, runs, state = noun_of(route), 12, started(route, 3)
    for _ in range(actions):
        state = {noun: advanced(route, state, "ACTION")[noun]}
    forecast = call(f"{route}:forecast", {**state, "runs": runs, **SEED})
    ends = [advanced(route, state, "TO_END", f"odds/{run + 1}") for run in range(runs)]
    wins = Counter(side for end in ends for side in end["turn"]["winners"])
    assert Counter({side["side"]: round(side["win"]["chance"] * runs) for side in forecast["sides"]}) == wins
    outcomes = [forecast["noWinner"], forecast["stalemate"], *(side["win"] for side in forecast["sides"])]
    assert sum(outcome["chance"] for outcome in outcomes) == pytest.approx(1)
    falls = {who: sum(FALLEN[route](end[noun])[who] for end in ends) / runs for who in FALLEN[route](ends[0][noun])}
    assert {who["id"]: who["fall"]["chance"] for who in forecast["combatants"]} == falls
    lengths = Counter(min(end["turn"]["round"] - state[noun]["round"] + 1, 100) for end in ends)
    assert (
        Counter({bar["rounds"]: round(bar["chance"] * runs) for bar in forecast["rounds"]["distribution"]}) == lengths
    )
    assert set(forecast["trace"]["rulings"]) == {ruling for end in ends for ruling in end["trace"]["rulings"]}
    assert forecast["trace"]["rolls"] == []


REWARDS = "ship-experience"
"""A forecast pays nobody."""
CASE_FILES = [
    path for path in sorted(Path(__file__).parent.glob("*/cases/*.toml")) if path.stem.startswith(("fight", "battle"))
]


@pytest.mark.parametrize("path", CASE_FILES, ids=lambda path: f"{path.parts[-3]}/{path.stem}")
def test_a_run_that_explains_nothing_plays_as_an_advance_does_from_where_each_case_stops(path, monkeypatch):
    latest, compared = {}, 0

    def watch(route, request):
        latest[route.partition(":")[0]] = reply = call(route, request)
        return reply

    monkeypatch.setattr(cases, "call", watch)
    for case in cases.load_cases(path):
        latest.clear()
        cases.run_case(*case.values)
        for route, reply in latest.items():
            if route in SKIRMISHES and not reply.get("turn", {"over": True})["over"]:
                state = {noun_of(route): reply[noun_of(route)]}
                run, end = (
                    call(f"{route}:forecast", {**state, "runs": 1, **SEED}),
                    advanced(route, state, "TO_END", "odds/1"),
                )
                assert [side["side"] for side in run["sides"] if side["win"]["chance"]] == end["turn"]["winners"], (
                    case.id
                )
                assert run["rounds"]["mean"] == min(end["turn"]["round"] - reply["turn"]["round"] + 1, 100), case.id
                played_by = [ruling for ruling in end["trace"]["rulings"] if ruling != REWARDS]
                assert run["trace"]["rulings"] == played_by, case.id
                compared += 1
    assert compared


def test_an_armoury_counts_against_the_cap(monkeypatch):
    monkeypatch.setattr(core, "MOST_WORK", 200)
    light, heavy = started("onedice/fights", 1), started("onedice/fights", 1)
    for who in heavy["fight"]["combatants"]:
        who["character"]["weapons"] *= 50
    runs = [call("onedice/fights:forecast", {**state, **SEED})["runs"] for state in (light, heavy)]
    assert runs[0] > 5 * runs[1]


@every_system
def test_a_fresh_seed_is_returned_and_replays(route):
    request = {**started(route, 1), "runs": 5}
    first = call(f"{route}:forecast", request)
    assert call(f"{route}:forecast", {**request, "dice": {"seed": first["trace"]["seed"]}}) == first


@every_system
def test_the_cap_on_work_leaves_the_first_runs_of_the_seed(route, monkeypatch):
    monkeypatch.setattr(core, "MOST_WORK", 500)
    request = {**started(route), **SEED}
    capped = call(f"{route}:forecast", {**request, "runs": 100_000})
    whole = call(f"{route}:forecast", {**request, "runs": capped["runs"]})
    assert (capped["capped"], whole["capped"]) == (True, False)
    assert "cap on work" in capped["trace"]["lines"][0]
    assert {**capped, "capped": False, "trace": None} == {**whole, "trace": None}


@every_system
def test_physical_dice_an_ended_scene_and_an_impossible_state_are_refused(route):
    noun, state, forecast = noun_of(route), started(route, 1), f"{route}:forecast"
    for dice in ({}, {"faces": [3]}):
        error = refusal(forecast, {**state, "dice": dice})
        assert (error.reason, fields_of(error), "physical" in error.message) == ("INVALID_FIELD", ["dice"], True)
    assert fields_of(refusal(forecast, {**state, "dice": {"seed": "a", "listRolls": True}})) == ["dice.listRolls"]
    assert fields_of(refusal(forecast, {**state, "runs": 0})) == ["runs"]
    assert refusal(forecast, {noun: advanced(route, state, "TO_END")[noun]}).reason == "ALREADY_OVER"
    holder = state[noun]["fleets"][0] if "fleets" in state[noun] else state[noun]
    everyone = holder["combatants"]
    everyone.append(everyone[0])
    error = refusal(forecast, state)
    assert (error.reason, fields_of(error)[0].startswith(f"{noun}.")) == ("INVALID_STATE", True)


@every_system
def test_each_run_of_a_start_rolls_its_own_opening(route):
    noun, runs, start = noun_of(route), 8, SKIRMISHES[route](2)
    forecast = call(f"{route}:forecast", {"start": {**start, "dice": {"seed": "unused"}}, "runs": runs, **SEED})
    ends = []
    for seed in (f"odds/{run + 1}" for run in range(runs)):
        state = call(f"{route}:start", {**start, "dice": {"seed": seed}})[noun]
        ends.append(advanced(route, {noun: state}, "TO_END", seed))
    wins = Counter(side for end in ends for side in end["turn"]["winners"])
    assert Counter({side["side"]: round(side["win"]["chance"] * runs) for side in forecast["sides"]}) == wins
    falls = {who: sum(FALLEN[route](end[noun])[who] for end in ends) / runs for who in FALLEN[route](ends[0][noun])}
    assert {who["id"]: who["fall"]["chance"] for who in forecast["combatants"]} == falls
    assert forecast["rounds"]["mean"] == sum(min(end["turn"]["round"], 100) for end in ends) / runs
    assert forecast["fromStart"]


@every_system
def test_a_scene_in_play_says_that_it_starts_from_the_present_order(route):
    forecast = call(f"{route}:forecast", {**started(route, 1), "runs": 1})
    assert not forecast["fromStart"]
    assert "present order of turns" in forecast["trace"]["lines"][1]


@every_system
def test_a_forecast_takes_a_state_or_a_start_and_names_a_fault_in_the_start(route):
    start = SKIRMISHES[route](1)
    assert refusal(f"{route}:forecast", {}).reason == "INVALID_FIELD"
    assert refusal(f"{route}:forecast", {**started(route, 1), "start": start}).reason == "INVALID_FIELD"
    assert fields_of(refusal(f"{route}:forecast", {"start": {}}))[0].startswith("start.")


def duel(damage, **second):
    """Whoever shoots first wins, if `damage` is enough. Each has the same chance of that."""
    gun = {"name": "Gun", "skill": "Shooting", "damage": damage, "range": 50}
    person = {"npc": True, "strong": 1, "clever": 1, "quick": 1, "defence": 0, "weapons": [gun]}
    return {"combatants": [{"side": "a", "character": person}, {"side": "b", "character": {**person, **second}}]}


def test_a_duel_that_initiative_decides_gets_one_answer_from_every_seed():
    # Of 36 pairs of initiative dice, the first listed wins 15 and the 6 ties.
    for seed in "abc":
        forecast = call("onedice/fights:forecast", {"start": duel(50), "dice": {"seed": seed}})
        win = forecast["sides"][0]["win"]
        assert win["chance"] == pytest.approx(21 / 36, abs=0.08)
        assert max(win["high"] - win["chance"], win["chance"] - win["low"]) <= 0.05
        assert 300 < forecast["runs"] < 400
        assert not forecast["capped"]


def test_a_walkover_stops_as_soon_as_it_is_known_to_five_points():
    # With no loss in n runs, Wilson's interval reaches 3.8415 / (n + 3.8415), which is under 0.05 from n = 73.
    forecast = call("onedice/fights:forecast", {"start": duel(50, defence=100), **SEED})
    assert (forecast["runs"], forecast["sides"][1]["win"]["chance"]) == (73, 1)


def test_those_with_concealed_names_are_counted_across_the_runs_of_a_start():
    start = duel(50, name="Jackal", secrecy={"revealedFields": [field.name for field in Character.desc().fields[4:]]})
    first, second = call("onedice/fights:forecast", {"start": start, "runs": 20, **SEED})["combatants"]
    assert second["id"].startswith("unknown-")
    assert first["fall"]["chance"] + second["fall"]["chance"] == pytest.approx(1)
