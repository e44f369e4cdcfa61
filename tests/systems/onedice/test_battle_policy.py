import random

import pytest

from support.calls import call
from systems.onedice import battle_matchups

ADVANCE = "onedice/battles:advance"
CLOSE = {"range": "close", "detected": True}


def played_out(request, seed):
    dice = {"seed": str(seed)}
    battle = call("onedice/battles:start", {**request, "dice": dice})["battle"]
    return call(ADVANCE, {"battle": battle, "autoPlay": "AUTO_PLAY_TO_END", "dice": dice})


def of_kind(reply, kind):
    return [event for event in reply["events"] if event["kind"] == f"BATTLE_EVENT_KIND_{kind}"]


@pytest.mark.parametrize("seed", range(1, 7))
def test_an_even_battle_ends_and_has_no_hopeless_attack_or_repair(seed):
    reply = played_out(battle_matchups.start("onedice/battles", random.Random(seed)), seed)
    assert not reply["turn"]["stalemate"]
    tries = [event for kind in ("ATTACK", "BOARD", "REPAIR") for event in of_kind(reply, kind)]
    assert [event["summary"] for event in tries if event.get("chance") == 0] == []


def test_launched_fighters_fire_with_their_pilots_skill():
    reply = played_out({"combatants": [{"side": side, "ship": {"model": "Frigate"}} for side in "AB"]}, "a")
    shots = [event["summary"] for event in of_kind(reply, "ATTACK") if "fighter" in event["actor"]]
    assert "4 (Strong) + 2 (pilot's Artillery)" in shots[0]


def test_a_players_ship_chooses_alike_whatever_a_concealed_foes_figures():
    def first_deed(defence):
        foe = {"model": "Frigate", "npc": True, "secrecy": {}, "defence": defence}
        ships = [{"id": "a", "side": "A", "ship": {"model": "Lone Trader"}}, {"id": "b", "side": "B", "ship": foe}]
        battle = {"round": 1, "combatants": ships, "usualContact": CLOSE}
        return call(ADVANCE, {"battle": battle, "autoPlay": "AUTO_PLAY_ACTION"})["events"][0]["kind"]

    assert first_deed(5) == first_deed(50) == "BATTLE_EVENT_KIND_ATTACK"


def test_a_battle_pays_for_the_ship_that_is_taken_and_not_for_its_officers():
    """A Megatrader has Strong 6 and Health 22."""

    def crewed(model, **more):
        officer = {"name": model, "strong": 2, "clever": 2, "quick": 2, "experience": 10, **more}
        return {"side": model, "ship": {"model": model, "officers": [{"character": officer}]}}

    reply = played_out({"combatants": [crewed("Frigate"), crewed("Megatrader", npc=True, experienceValue=50)]}, 1)
    officers = [one["character"] for who in reply["battle"]["combatants"] for one in who["ship"]["officers"]]
    assert (reply["turn"]["winners"], [one["experience"] for one in officers]) == (["Frigate"], [10 + 6 * 22, 10])
