import json
from pathlib import Path

import pytest

from starkeeper.secrecy.views import player_view
from support.calls import call, call_message
from support.contract import assert_playthrough, play_out

ADVANCE = "spacerock/battles:advance"
HAZARDS = [
    [{"kind": "HAZARD_KIND_ASTEROID_FIELD", "band": 4, "lastBand": 5, "level": 2}],
    [{"kind": "HAZARD_KIND_DUST_CLOUD", "band": 2, "lastBand": 7}, {"kind": "HAZARD_KIND_STRUCTURE", "band": 4}],
    [{"kind": "HAZARD_KIND_PLANET", "band": 0, "atmosphere": True}, {"kind": "HAZARD_KIND_BLACK_HOLE", "band": 9}],
]


def built(name, size, *modules, **more):
    plan = {"name": name, "size": size, "modules": modules, "dice": {"seed": name}, **more}
    return {"ship": call("spacerock/ships:build", plan)["ship"]}


def fleets():
    kit = {"fuelRods": 1, "repairKits": ["SCORE_HULL"], "hiredCrew": 5}
    return [
        built("Wren", "Small", "C-Beam", "Smart-Shield", "Energy Reserves +4", "Hull +2", **kit),
        built("Gnat", "Fighter", "Radiowave Torpedoes"),
        built("Jackal", "Medium", "Railgun", "Auto-Gun", "Jammers", "Shields 6", "Systems +2", npc=True),
    ]


def invariants(before, after):
    assert after["firstBand"] <= before["firstBand"] <= before["lastBand"] <= after["lastBand"]
    for was, now in zip(before["combatants"], after["combatants"], strict=True):
        ship = now["ship"]
        assert after["firstBand"] <= now["band"] <= after["lastBand"]
        assert all(0 <= ship[name] <= ship[f"max{name.title()}"] for name in ("hull", "engines", "systems", "shields"))
        assert (now["status"] == "SHIP_STATUS_DESTROYED") == (ship["hull"] == 0)
        assert was["status"] in ("SHIP_STATUS_ACTIVE", now["status"])
        assert ship["energy"] <= was["ship"]["energy"]


@pytest.mark.parametrize("seed", range(len(HAZARDS)))
def test_random_legal_play_keeps_the_contract(seed):
    play_out("spacerock/battles", {"combatants": fleets(), "hazards": HAZARDS[seed]}, seed, invariants, patience=60)


def test_a_battle_in_an_asteroid_field_reads_as_committed():
    dice = {"seed": "belt"}
    start = {"combatants": [fleets()[0], built("Jackal", "Small", "Auto-Gun", npc=True)], "hazards": HAZARDS[0]}
    replies = [call("spacerock/battles:start", {**start, "dice": dice})]
    while not replies[-1]["turn"]["over"]:
        replies.append(call(ADVANCE, {"battle": replies[-1]["battle"], "autoPlay": "AUTO_PLAY_ROUND", "dice": dice}))
    assert_playthrough(Path(__file__).parent / "playthroughs" / "asteroid_field.txt", replies)


def test_players_learn_nothing_of_a_hidden_ship():
    ghost = built("Ghost", "Small", "Chaingun", npc=True, secrecy={"hidden": True})
    dice = {"seed": "ghost"}
    reply = call_message("spacerock/battles:start", {"combatants": [*fleets(), ghost], "dice": dice})
    for _ in range(2):
        assert "Ghost" in reply.to_json()
        seen = player_view(reply, hide_derived=True).to_json().lower()
        assert "ghost" not in seen
        assert "chaingun" not in seen
        battle = json.loads(reply.battle.to_json())
        reply = call_message(ADVANCE, {"battle": battle, "autoPlay": "AUTO_PLAY_ROUND", "dice": dice})


@pytest.mark.parametrize(("movement", "inertia"), [(0, 0), (50, 0), (0, 50), (50, 50)])
def test_extreme_ships_at_the_end_of_the_line_play_out(movement, inertia):
    ship = {**fleets()[0]["ship"], "name": "W" * 200, "movement": movement, "inertia": inertia}
    combatants = [{"ship": ship, "side": side, "band": 100_000 - place} for place, side in enumerate("abc")]
    hazards = [{"kind": "HAZARD_KIND_BLACK_HOLE", "band": 99_990}]
    play_out("spacerock/battles", {"combatants": combatants, "hazards": hazards}, 1, invariants, patience=8)


def test_a_fleet_of_like_ships_is_offered_no_more_for_each_than_a_pair_is():
    def offered(count):
        giants = [built("Titan", "Giant", *["C-Beam"] * 8)] * count + [built("Foe", "Giant", npc=True)]
        reply = call_message("spacerock/battles:start", {"combatants": giants, "dice": {"faces": [1] * count}})
        return len(reply.legal_actions) / count

    assert offered(8) == offered(2) < 100


def test_a_side_is_one_side_however_it_is_spelt():
    combatants = [{"side": side, "ship": {"size": "Small"}} for side in ("Red Fleet", "CREW", "red-fleet", "")]
    battle = call("spacerock/battles:start", {"combatants": combatants})["battle"]
    assert battle["sides"] == ["CREW", "Red Fleet"]
    assert [one["side"] for one in battle["combatants"]] == ["Red Fleet", "CREW", "Red Fleet", "CREW"]


def test_the_gamekeeper_calls_a_battle_off_with_no_winner():
    ships = [{"id": side, "side": side, "ship": {"size": "Small"}} for side in ("crew", "pirates")]
    battle = call("spacerock/battles:start", {"combatants": ships, "dice": {"seed": "truce"}})["battle"]
    ended = call(
        "spacerock/battles:advance", {"battle": battle, "actions": [{"actor": "crew", "override": {"end": True}}]}
    )
    assert (ended["turn"]["over"], ended["turn"]["stalemate"], ended["turn"]["winners"]) == (True, False, [])
    assert call("spacerock/battles:advance", {"battle": ended["battle"]})["turn"] == ended["turn"]
