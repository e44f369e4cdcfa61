"""A state that is well formed but cannot be true is refused, in every system, by an advance and by a forecast."""

from copy import deepcopy
from functools import cache

import pytest

from bench.skirmishes import SKIRMISHES, noun_of
from starkeeper.engine.play import LAST_STEP
from support.calls import call, fields_of, refusal

CHALLENGES = "adventure/challenges"
STARTS = {route: start(2) for route, start in SKIRMISHES.items()} | {CHALLENGES: {"speech": {}, "allies": [{}]}}
SEED = {"dice": {"seed": "hostile"}}

TOO_HEALTHY = {
    "onedice/fights": {"character.health": 99},
    "onedice/battles": {"ship.health": 999},
    "spacerock/battles": {"ship.hull": 999},
    # Serenity and Empires count what is lost, so here it is a magazine and armour that can be overdrawn.
    "serenity/fights": {"character.weapons": [{"name": "Pistol", "magazine": 6, "loaded": 7}]},
    "empires/battles": {"ship.damage.armourLost": 99},
    CHALLENGES: {"character.hitPoints": 99},
}
NAMES_A_STRANGER = {
    "onedice/fights": {"aboard": "nobody"},
    "onedice/battles": {"lockedTo": "nobody"},
    "spacerock/battles": {"side": "nobody"},
    "serenity/fights": {"pinnedBy": "nobody"},
    "empires/battles": {"towedBy": "nobody"},
}
AN_ACTION = {
    "onedice/fights": {"wait": {}},
    "onedice/battles": {"hold": {}},
    "spacerock/battles": {"endTurn": {}},
    "serenity/fights": {"other": {}},
    "empires/battles": {"hold": {}},
    CHALLENGES: {"speech": {"speak": True}},
}
every_system = pytest.mark.parametrize("route", STARTS)


@cache
def _started(route):
    return call(f"{route}:start", {**STARTS[route], **SEED})[noun_of(route)]


def started(route):
    return deepcopy(_started(route))


def everyone(state):
    return state.get("participants") or state.get("combatants") or state["fleets"][0]["combatants"]


def changed(route, changes):
    state = started(route)
    for path, value in changes.items():
        holder, (*parents, field) = everyone(state)[0], path.split(".")
        for parent in parents:
            holder = holder[parent]
        holder[field] = value
    return state


def assert_refused(route, state, reason="INVALID_STATE"):
    noun = noun_of(route)
    calls = [("advance", {"autoPlay": "AUTO_PLAY_ACTION"}), ("forecast", {"runs": 1})]
    for verb, more in calls[:1] if route == CHALLENGES else calls:
        error = refusal(f"{route}:{verb}", {noun: state, **more, **SEED})
        assert error.reason == reason, verb
        assert reason == "ALREADY_OVER" or fields_of(error)[0].startswith(f"{noun}."), verb


@every_system
def test_a_figure_above_its_maximum(route):
    assert_refused(route, changed(route, TOO_HEALTHY[route]))


@every_system
def test_two_with_one_id(route):
    assert_refused(route, changed(route, {"id": everyone(started(route))[1]["id"]}))


@pytest.mark.parametrize("route", NAMES_A_STRANGER)
def test_a_state_that_names_someone_who_is_not_there(route):
    assert_refused(route, changed(route, NAMES_A_STRANGER[route]))


@every_system
@pytest.mark.parametrize("auto", ["UNSPECIFIED", "ROUND", "TO_END"])
def test_an_action_by_someone_who_is_not_there(route, auto):
    request = {"actions": [{"actor": "nobody", **AN_ACTION[route]}], "autoPlay": f"AUTO_PLAY_{auto}", **SEED}
    error = refusal(f"{route}:advance", {noun_of(route): started(route), **request})
    assert (error.reason, fields_of(error)) == ("UNKNOWN_ID", ["actions[0].actor"])


@every_system
def test_a_step_past_the_last(route):
    assert_refused(route, {**started(route), "step": LAST_STEP})


@every_system
def test_a_turn_past_the_end(route):
    noun = noun_of(route)
    ended = call(f"{route}:advance", {noun: started(route), "autoPlay": "AUTO_PLAY_TO_END", **SEED})[noun]
    assert_refused(route, ended, "ALREADY_OVER")
    action = {"actor": everyone(ended)[0]["id"], **AN_ACTION[route]}
    assert refusal(f"{route}:advance", {noun: ended, "actions": [action], **SEED}).reason == "ALREADY_OVER"


@every_system
def test_the_last_round_leaves_a_state_that_is_still_valid(route):
    noun, state = noun_of(route), started(route)
    too_late = refusal(f"{route}:advance", {noun: {**state, "round": 2**31 - 1}})
    last = int(too_late.message.partition(" to ")[2].partition(",")[0])
    ended = call(f"{route}:advance", {noun: {**state, "round": last}, "autoPlay": "AUTO_PLAY_TO_END", **SEED})
    assert call(f"{route}:advance", {noun: ended[noun]})["turn"]["over"]


@pytest.mark.parametrize("route", SKIRMISHES)
def test_a_stalemate_that_is_not_over(route):
    error = refusal(f"{route}:forecast", {noun_of(route): {**started(route), "stalemate": True}})
    assert (error.reason, fields_of(error)) == ("INVALID_STATE", [f"{noun_of(route)}.stalemate"])
    assert_refused(route, {**started(route), "stalemate": True})
