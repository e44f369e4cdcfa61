"""Neither a refusal nor the account of play tells a player what is concealed."""

import json

import pytest

from bench.skirmishes import SKIRMISHES, noun_of
from support.calls import call, refusal
from support.club import ref

VEILED = {"secrecy": {"revealedFields": ["name"]}}
SEED = {"dice": {"seed": "veil"}}
PERSON = dict.fromkeys(["agility", "strength", "vitality", "alertness", "intelligence", "willpower"], "d12")
STARTS = {route: start(1) for route, start in SKIRMISHES.items()} | {"adventure/challenges": {"race": {}}}


@pytest.mark.parametrize("route", STARTS)
def test_play_that_is_hidden_shows_a_player_no_die_line_or_event(route, sqlite_club):
    keeper, noun = sqlite_club.table(), noun_of(route)
    player = keeper.invite("Ann")
    state = ref(keeper.play(f"{route}:start", {**STARTS[route], "secrecy": {"hidden": True}})[noun]["record"])
    assert keeper.play(f"{route}:advance", {noun: state, "autoPlay": "AUTO_PLAY_ROUND"})["trace"]["lines"]
    results = [event.get("result", {}) for event in player.events()]
    told = [[one.get("events"), *map(one.get("trace", {}).get, ("rolls", "lines"))] for one in results]
    assert not any(map(any, told)), json.dumps(told)[:500]


@pytest.mark.parametrize("condition", ["CONDITION_ACTIVE", "CONDITION_DEAD"])
@pytest.mark.parametrize(
    ("route", "more"),
    [
        ("patients:treat", {}),
        ("patients:treat", {"treatment": "TREATMENT_PRESSURE"}),
        ("surgeries:perform", {"difficulty": 3}),
    ],
)
def test_a_concealed_patient_is_treated_whatever_ails_them(route, more, condition):
    healer = {**PERSON, "skills": {"Medical Expertise": "d12+d12"}}
    request = {"healer": healer, "patient": {**PERSON, **VEILED, "condition": condition}, **more, **SEED}
    reply = call(f"serenity/{route}", request)
    assert (reply["success"], reply["patient"]["condition"]) == (True, condition)
    assert not any(reply["patient"].get("injuries", {}).values())


def test_a_concealed_ship_is_worked_on_whatever_its_stun():
    assert refusal("serenity/ships:repair", {"ship": PERSON, "engineer": PERSON}).reason == "SHIP_UNDAMAGED"
    assert call("serenity/ships:repair", {"ship": {**PERSON, **VEILED}, "engineer": PERSON, **SEED})["success"]


@pytest.mark.parametrize("order", ["demandSurrender", "capture"])
def test_an_order_that_does_not_suit_a_concealed_ship_is_offered_and_comes_to_nothing(order):
    def advance(secrecy):
        cruiser = {"hull": "Cruiser", "drive": "Fusion-1", "fittings": [{"name": "Laser"}, {"name": "Armour"}]}
        ships = {"red": {**cruiser, "name": "Red"}, "blue": {**cruiser, **secrecy}}
        fleets = [{"side": side, "combatants": [{"id": side, "ship": ship}]} for side, ship in ships.items()]
        battle = {"round": 1, "phase": "PHASE_ORDERS", "range": "Point Blank", "fleets": fleets}
        return {
            "battle": battle,
            "actions": [{"actor": "red", "target": "blue", order: {}}, {"actor": "blue", "hold": {}}],
        }

    assert refusal("empires/battles:advance", advance({})).reason == "INVALID_TARGET"
    offers = call("empires/battles:advance", {"battle": advance(VEILED)["battle"]})["legalActions"]
    assert [one["secret"] for one in offers if order in one["action"] and one["actor"] == "red"] == [False]
    reply = call("empires/battles:advance", advance(VEILED))
    assert reply["trace"]["lines"][0] == "Red's order comes to nothing."
    assert reply["battle"]["fleets"][1]["combatants"][0]["status"] == "SHIP_STATUS_ACTIVE"


def test_aiming_at_a_module_does_not_tell_a_concealed_ships_size():
    request = {"attacker": {"size": "Small", "modules": [{"name": "C-Beam"}]}, "targetedModule": "Shields", **SEED}
    assert refusal("spacerock/attacks:resolve", {**request, "target": {"size": "Large"}}).reason == "ILLEGAL_ACTION"
    assert call("spacerock/attacks:resolve", {**request, "target": {"size": "Large", **VEILED}})["events"]
