"""A battle's board and chances, and a ship's prices. Chances are worked by hand from pp.31-36."""

from types import SimpleNamespace

import pytest

from starkeeper.core.errors import CallError
from support.any_game import MOST_COMMANDS, Alone, commands_in
from support.calls import call
from systems.onedice.ship_view_samples import melee, officer, person

HULL = {"strong": 6, "quick": 4, "maxHealth": 20, "defence": 10, "size": "large", "crew": {"maxHealth": 40}}
ARMS = [{"kind": "energy_array", "name": "Lasers"}, {"kind": "conventional_torpedoes", "name": "Rockets", "count": 1}]
GUNNER = [officer(person("Ines", Shooting=1, Artillery=1), "GUNS", "TORPEDOES")]


def ours(name="Vigil", **more):
    return {
        "id": name.lower(),
        "side": "Navy",
        "initiative": 20,
        "ship": {**HULL, "name": name, "weapons": ARMS, **more},
    }


def theirs(name="Fang", **more):
    return {"id": name.lower(), "side": "Pirates", "initiative": 1, "ship": {**HULL, "name": name, "npc": True, **more}}


def battle(*ships, at="close", **more):
    start = {"combatants": list(ships), "range": at, "detected": True, "dice": {"seed": "1"}, **more}
    return Alone({"@type": "onedice.Battle", **call("onedice/battles:start", start)["battle"]})


def command(alone, key):
    return next(one for one in commands_in(alone.view()) if one["id"].partition(":")[0] == key)


def choices(found, key):
    return {one["value"]: one for asked in found["inputs"] if asked["key"] == key for one in asked["choices"]}


@pytest.mark.parametrize(
    ("key", "at", "mine", "foe", "chance"),
    [
        ("guns", "close", {}, {}, 2 / 6),  # 6 and a die must beat 10.
        ("guns", "close", {"officers": GUNNER}, {}, 3 / 6),
        ("guns", "close", {"health": 10}, {}, 0),  # Crippled, 4 and a die cannot.
        ("close-in", "close", {}, {}, 15 / 36),
        ("close-in", "close", {"quick": 6}, {}, 26 / 36),
        ("ram", "docking", {}, {"quick": 5}, 10 / 36),
        ("tractor", "close", {"fittings": {"tractorBonus": 2}}, {}, 26 / 36),
    ],
)
def test_a_target_has_the_chance_that_the_rules_give(key, at, mine, foe, chance):
    (target,) = command(battle(ours(**mine), theirs(**foe), at=at), key)["targets"]
    assert target["chance"] == round(chance, 4)


def test_more_shots_count_only_while_there_is_something_to_fire():
    alone = battle(ours(officers=GUNNER), theirs())
    lasers, rockets = (choices(command(alone, key), "stunt") for key in ("guns", "torpedoes"))
    assert [lasers[one]["chance"] for one in ("two-attacks", "three-attacks", "ignore-defence")] == [0.75, 0.875, 1]
    assert rockets["three-attacks"]["chance"] == 0.5


def test_one_roll_must_outrun_every_foe():
    both = sum((face - 1) ** 2 for face in range(1, 7)) / 6**3
    assert command(battle(ours(), theirs(), theirs("Claw")), "flee")["chance"] == round(both, 4)


def test_hiding_is_against_the_foes_sensors_and_the_adventurers_win_a_tie():
    alone = battle(ours(size="medium"), theirs(), at="long")
    assert command(alone, "hide")["chance"] == round(21 / 36, 4)


def test_a_boarding_attack_is_the_crews_strong_against_their_defence():
    alone = battle({**ours(), "lockedTo": "fang"}, {**theirs(), "lockedTo": "vigil"}, at="docking")
    first = commands_in(alone.view())[0]
    assert (first["label"], first["targets"][0]["chance"]) == ("Board it", round(4 / 6, 4))  # 4 and a die beat 6.


def test_a_repair_leaves_the_turn_open_unless_all_hands_are_asked_for():
    alone = battle(ours(health=12), theirs())
    hands = choices(command(alone, "repair"), "hands")
    assert [hands[one]["chance"] for one in ("party", "all")] == [round(2 / 6, 4), 0.5]  # Strong 3 or 4, to reach 8.
    scene = alone.run({"commandId": "repair:vigil", "inputs": {"amount": "one-die"}})["view"]["scene"]
    assert (scene["turn"]["actors"], [order["group"] for order in scene["orders"]]) == (["vigil"], ["Engineering"])


def test_the_first_command_is_a_shot_that_can_hurt_or_else_the_way_to_one():
    def first(*ships, at):
        found = commands_in(battle(*ships, at=at).view())[0]
        return found["id"], found["targets"][0]["id"]

    assert first(ours(), theirs(defence=12), theirs("Claw"), at="close") == ("guns:vigil", "claw")
    assert first(ours(), theirs(), at="extreme") == ("close-in:vigil", "fang")


def test_a_foe_lies_at_its_range_from_the_nearest_of_the_players_ships():
    contacts = [{"first": "vigil", "second": "fang", "range": "docking"}]
    scene = battle(ours(), ours("Wren"), theirs(), theirs("Claw"), at="long", contacts=contacts).view()["scene"]
    bands = {space["place"]["x"]: space["label"] for space in scene["board"]["spaces"]}
    links = {piece["name"]: [(link["label"], link["piece"]) for link in piece["links"]] for piece in scene["pieces"]}
    assert {piece["name"]: bands[piece["place"]["x"]] for piece in scene["pieces"]} == {
        "Vigil": "Navy",
        "Wren": "Navy",
        "Fang": "Docking range",
        "Claw": "Long range",
    }
    assert (links["Fang"], links["Claw"]) == ([("At docking range from", "vigil"), ("At long range from", "wren")], [])


def test_a_flight_from_a_fleet_changes_one_piece():
    fleets = [*(ours(f"N{number}") for number in range(8)), *(theirs(f"P{number}", quick=0) for number in range(8))]
    alone = battle(*fleets)
    before = alone.view()["scene"]["pieces"]
    after = alone.run({"commandId": "flee:n0"})["view"]["scene"]["pieces"]
    assert [new["id"] for old, new in zip(before, after, strict=True) if old != new] == ["n0"]


def test_a_ship_that_can_do_everything_has_ten_commands_which_reach_it_all():
    route, start = melee(SimpleNamespace(keep=lambda value, *_, **__: value))
    alone = Alone({"@type": "onedice.Battle", **call(f"{route}:start", start)["battle"]})
    own = [one for one in commands_in(alone.view()) if one["actor"]]
    reached = {way for one in own for way in choices(one, "order") or [one["id"].partition(":")[0]]}
    assert len(own) == 10
    assert reached == {
        *("guns", "torpedoes", "barrage", "close-in", "flee", "lock-on", "ram", "pull", "push", "repair", "launch"),
        *("scan", "hide", "teleport", "hail", "hold", "surrender", "abandon"),
    }


def test_a_docked_ship_that_can_do_everything_leaves_the_gamekeeper_fourteen_commands():
    """It is the larger of the two, so it can still fire on a third."""
    _, start = melee(SimpleNamespace(keep=lambda value, *_, **__: value))
    resolute, _, claw, talon = start["combatants"]
    fang = {**theirs(size="medium"), "lockedTo": "resolute"}
    start["combatants"] = [{**resolute, "lockedTo": "fang"}, fang, claw, talon]
    alone = Alone({"@type": "onedice.Battle", **call("onedice/battles:start", start)["battle"]})
    offered = commands_in(alone.view())
    own = [one for one in offered if one["actor"]]
    reached = {way for one in own for way in choices(one, "order") or [one["id"].partition(":")[0]]}
    assert len([one for one in offered if one["id"] != "reveal"]) == MOST_COMMANDS
    assert reached == {
        *("board", "guns", "torpedoes", "barrage", "cast-off", "repair", "launch"),
        *("scan", "teleport", "hail", "hold", "surrender", "abandon"),
    }
    assert alone.run({"commandId": offered[0]["id"]})["trace"]["lines"][0].startswith("Resolute rolls to board Fang")


def test_players_see_neither_an_undetected_ship_nor_what_a_contact_has_detected():
    contact = {**theirs(secrecy={"revealedFields": []}), "unwary": True}
    lurker = theirs("Wraith", fittings={"cloaking": 20})
    wraith_too = [{"first": "vigil", "second": "wraith", "secondDetects": False}]
    alone = battle(ours(), contact, lurker, detected=False, contacts=wraith_too)
    vigil, fang = alone.view(asSpectator=True, focus="vigil")["scene"]["pieces"]
    assert (fang["name"], fang["bars"], fang["conditions"]) == ("An unknown ship", [], [])
    assert vigil["facts"][0]["facts"] == [{"label": "Close range", "text": "An unknown ship"}]
    assert "unseen" not in [condition["key"] for condition in vigil["conditions"]]
    whole = alone.view(focus="vigil")["scene"]["pieces"][0]
    assert "unseen" in [condition["key"] for condition in whole["conditions"]]


def test_a_storm_averages_over_its_die():
    alone = Alone({"@type": "onedice.Ship", **HULL})
    # Quick 4 and a die, against 6 and a die: the ship's die must be the higher by 2.
    assert choices(command(alone, "check"), "where")["space-storm"]["chance"] == round(10 / 36, 4)


def test_the_shipyard_shows_prices():
    rockets = [{"kind": "conventional_torpedoes", "count": 4, "remaining": 1}]
    alone = Alone({"@type": "onedice.Ship", **HULL, "cost": 2_000_000, "weapons": rockets})
    assert choices(command(alone, "refit"), "improvement")["Fast"]["label"] == "Fast (500,000 credits, 3 days)"
    assert command(alone, "resupply")["label"] == "Rearm (300,000 credits)"
    alone.run({"commandId": "refit", "inputs": {"improvement": "Fast"}})
    assert choices(command(alone, "take-out"), "improvement")["Fast"]["label"] == "Fast (250,000 credits back, 3 days)"


def test_a_posting_takes_a_station_from_its_holder_and_needs_an_officer_who_is_there():
    ship = {**HULL, "officers": GUNNER}
    posting = {"character": person("Oduya"), "station": "guns"}
    officers = call("onedice/ships:refit", {"ship": ship, "posting": posting})["ship"]["officers"]
    assert [one["stations"] for one in officers] == [["SHIP_STATION_TORPEDOES"], ["SHIP_STATION_GUNS"]]
    with pytest.raises(CallError, match="has 1 officer"):
        call("onedice/ships:refit", {"ship": ship, "posting": {"officer": 1, "leaves": True}})
