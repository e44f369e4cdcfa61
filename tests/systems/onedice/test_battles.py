import json
import random
from itertools import combinations
from pathlib import Path

import pytest

from starkeeper.secrecy.views import player_view
from starkeeper.systems.onedice.battle import contacts
from support.calls import call, call_message, fields_of, refusal
from support.contract import assert_playthrough, play_out

START, ADVANCE = "onedice/battles:start", "onedice/battles:advance"
MODELS = [ship["name"] for ship in call("onedice/catalog/ships", {})["ships"] if "Huge" not in ship["name"]]
PLACES = ["meteoroid_shower", "nebula", "space_cloud", "space_storm", "black_hole"]


def officer(name, stations, **skills):
    return {"character": {"name": name, "strong": 2, "clever": 3, "quick": 1, "skills": skills}, "stations": stations}


def random_battle(seed):
    pick = random.Random(seed)

    def participant(side):
        fittings = {"maxShields": pick.choice([0, 5]), "cloaking": pick.choice([0, 0, 2]), "maxBarrages": 1}
        ship = {"model": pick.choice(MODELS), "npc": pick.random() < 0.5, "fittings": fittings}
        ship["craft"] = [{"kind": "fighter", "count": pick.randrange(3)}]
        ship["officers"] = [officer("Ines", [], Pilot=2, Shooting=3, Command=4)] * pick.randrange(2)
        return {"side": side, "ship": ship, "evading": pick.random() < 0.3}

    return {
        "combatants": [participant(side) for side in ["Red", "Blue", "Red", "Green"][: pick.randint(2, 4)]],
        "range": pick.choice(["docking", "docking", "close", "long", "extreme"]),
        "surroundings": {"kinds": pick.sample(PLACES, pick.choice([0, 0, 1, 2]))},
        "options": {"ships": {"systemDamage": pick.random() < 0.7, "noExtremeRange": pick.random() < 0.2}},
    }


def fighters(battle):
    """Those in hangars, and those that have left one for good or for now."""
    aboard = sum(craft["count"] for who in battle["combatants"] for craft in who["ship"]["craft"])
    return aboard + sum(bool(who["carrier"]) and "LANDED" not in who["status"] for who in battle["combatants"])


def invariants(before, after):
    now = {who["id"]: who for who in after["combatants"]}
    pairs = {
        frozenset((one["id"], other["id"]))
        for one, other in combinations(now.values(), 2)
        if one["side"] != other["side"]
    }
    assert {frozenset((contact["first"], contact["second"])) for contact in after["contacts"]} <= pairs
    assert fighters(after) <= fighters(before)
    for was in before["combatants"]:
        who, ship = now[was["id"]], now[was["id"]]["ship"]
        assert -ship["maxHealth"] <= ship["health"] <= ship["maxHealth"]
        assert ("DESTROYED" in who["status"]) == (ship["health"] == -ship["maxHealth"])
        assert ship["barrages"] <= was["ship"]["barrages"]
        assert ship.get("crew", {}).get("health", 0) <= was["ship"].get("crew", {}).get("health", 0)
        assert "ACTIVE" in was["status"] or "ACTIVE" not in who["status"]


@pytest.mark.parametrize("seed", range(20))
def test_random_play_keeps_the_contract(seed):
    for reply in play_out("onedice/battles", random_battle(seed), seed, invariants, patience=30):
        told = " ".join(event["summary"] for event in reply["events"] if event["summary"])
        assert told == " ".join(reply["trace"]["lines"]), "every line belongs to one event"


@pytest.mark.parametrize("seed", range(100, 108))
def test_every_legal_action_can_be_played_by_crews_who_never_give_up(seed):
    pick, dice = random.Random(seed), {"seed": str(seed)}
    last = call(START, {**random_battle(seed), "dice": dice})
    for _ in range(40):
        if last["turn"]["over"]:
            break
        legal = [one for one in last["legalActions"] if one["label"] not in ("Surrender", "Abandon ship", "Flee")]
        choice = pick.choices(legal, [5 if one["targets"] else 1 for one in legal])[0]
        action = {**choice["action"], "target": pick.choice(choice["targets"] or [""])}
        reply = call(ADVANCE, {"battle": last["battle"], "actions": [action], "dice": dice})
        invariants(last["battle"], reply["battle"])
        last = reply


@pytest.mark.parametrize("seed", range(6))
def test_the_usual_contact_and_its_exceptions_lose_nothing_between_calls(seed):
    start, dice = random_battle(seed), {"seed": str(seed)}
    start["combatants"] += random_battle(seed + 50)["combatants"]
    last = call(START, {**start, "dice": dice})
    first, actions, faces = last["battle"], [], []
    pick = random.Random(seed)
    while len(actions) < 20 and not last["turn"]["over"]:
        legal = [one for one in last["legalActions"] if one["label"] not in ("Surrender", "Abandon ship")]
        actions.append(pick.choice(legal)["action"])
        last = call(ADVANCE, {"battle": last["battle"], "actions": actions[-1:], "dice": dice})
        faces += [roll["face"] for roll in last["trace"]["rolls"]]
    at_once = call(ADVANCE, {"battle": first, "actions": actions, "dice": {"faces": faces}})["battle"]
    assert {**at_once, "step": 0} == {**last["battle"], "step": 0}


def test_a_battle_from_first_contact_to_boarding_reads_as_committed():
    crew = [
        officer("Captain Okoro", ["command", "guns"], Command=2, Shooting=1),
        officer("Lieutenant Vey", ["helm", "sensors"], Pilot=2, Sensors=2),
    ]
    hunter = call("onedice/ships:build", {"name": "Meridian", "model": "Deep Survey Ship", "officers": crew})["ship"]
    prey = {"name": "Jackdaw", "model": "Advanced Medium Military Spaceship", "npc": True}
    ships = [
        {"side": "Survey", "ship": hunter},
        {"side": "Pirates", "ship": prey, "evading": True, "course": "fleeing"},
    ]
    dice = {"seed": "meridian"}
    replies = [call(START, {"combatants": ships, "range": "extreme", "dice": dice})]
    while not (last := replies[-1])["turn"]["over"]:
        request = {"battle": last["battle"], "dice": dice}
        if last["turn"]["actors"] == ["meridian"]:
            legal = {choice["label"]: choice["action"] for choice in last["legalActions"]}
            wishes = ["Attack its crew", "Lock on", "Close in", "Draw in with the tractor beam", "Hold"]
            request["actions"] = [next(legal[wish] for wish in wishes if wish in legal)]
        else:
            request["autoPlay"] = "AUTO_PLAY_ACTION"
        replies.append(call(ADVANCE, request))
    assert_playthrough(Path(__file__).parent / "playthroughs" / "battle.txt", replies)
    assert replies[-1]["turn"]["winners"] == ["Survey"]
    assert "BATTLE_STATUS_CAPTURED" in [who["status"] for who in replies[-1]["battle"]["combatants"]]


def test_players_learn_nothing_of_a_ship_that_they_have_not_detected():
    ships = [
        {"side": "Traders", "ship": {"name": "Kestrel", "model": "Lone Trader"}},
        {"side": "Pirates", "ship": {"name": "Decoy", "model": "Basic Shuttle", "npc": True}},
        {"side": "Pirates", "ship": {"name": "Wraith", "model": "Frigate", "npc": True, "fittings": {"cloaking": 20}}},
    ]
    reply = call_message(START, {"combatants": ships, "dice": {"seed": "fog"}})
    for _ in range(9):
        assert "Wraith" in reply.to_json()
        view = player_view(reply)
        view.turn = None  # Only a table words it for each reader.
        assert "Decoy" in view.to_json()
        assert "wraith" not in view.to_json().lower()
        (actor,) = reply.turn.actors
        closing = actor == "wraith" and any(legal.action.close_in for legal in reply.legal_actions)
        action = {"actor": actor, "closeIn" if closing else "scan" if actor == "kestrel" else "hold": {}}
        request = {"battle": json.loads(reply.battle.to_json()), "actions": [action], "dice": {"seed": "fog"}}
        reply = call_message(ADVANCE, request)


def fleets(each, model="Frigate", **more):
    return [
        {"id": f"{side}{number}", "side": side, "ship": {"model": model, "npc": side == "b"}, **more}
        for side in "ab"
        for number in range(each)
    ]


def test_two_stations_launch_all_their_fighters_with_no_contact_for_each_pair():
    ships = [{"side": side, "ship": {"model": "Battle-Station"}} for side in ("Empire", "Rebels")]
    battle = call(START, {"combatants": ships, "dice": {"seed": "swarm"}})["battle"]
    battle = call(ADVANCE, {"battle": battle, "autoPlay": "AUTO_PLAY_ROUND", "dice": {"seed": "swarm"}})["battle"]
    assert (len(battle["combatants"]), battle["contacts"]) == (2 + 100 + 100, [])


def test_a_battle_holds_a_thousand_ships_and_no_more():
    ships = fleets(500, "Fighter")
    ships[1:500] = [{**ship, "side": "b"} for ship in ships[1:500]]
    battle = call(START, {"combatants": ships, "dice": {"seed": "armada"}})["battle"]
    arrival = {"join": {"combatant": {"side": "Ba'len", "ship": {"model": "Ba'len Ship"}}}}
    error = refusal(ADVANCE, {"battle": battle, "actions": [arrival]})
    assert (error.reason, fields_of(error)) == ("ILLEGAL_ACTION", ["actions[0]"])


def test_fleets_that_drift_into_sight_are_counted_and_not_named():
    ships = fleets(5, "Basic Medium Military Spaceship")
    reply = call_message(START, {"combatants": ships, "range": "extreme", "dice": {"seed": "fog"}})
    assert (reply.battle.usual_contact.detected, reply.battle.contacts) == (False, [])
    assert player_view(reply).battle.usual_contact is None, "it would give away how far off the foe is"
    reply = call(ADVANCE, {"battle": json.loads(reply.battle.to_json()), "autoPlay": "AUTO_PLAY_ROUND"})
    assert reply["battle"]["usualContact"] == {"range": "BATTLE_RANGE_LONG", "detected": True}
    assert reply["battle"]["contacts"] == []
    found = [event for event in reply["events"] if event["kind"] == "BATTLE_EVENT_KIND_DETECTED"]
    assert [event["amount"] for event in found] == [5] * 10
    assert all(event["summary"].endswith(" detects 5 ships at long range.") for event in found)


def test_hidden_ships_have_no_say_in_what_is_usual():
    ships = fleets(5, "Basic Medium Military Spaceship")[4:]
    near = {"first": "a4", "second": "b0", "range": "close"}
    view = player_view(call_message(START, {"combatants": ships, "range": "extreme", "contacts": [near]})).battle
    assert (view.usual_contact.range.name, view.usual_contact.detected, view.contacts) == ("CLOSE", True, [])


def test_a_battle_too_scattered_to_send_back_is_refused(monkeypatch):
    monkeypatch.setattr(contacts, "MOST_CONTACTS", 2)
    battle = call(START, {"combatants": fleets(3), "detected": True})["battle"]
    apart = [{"actor": "a0", "target": f"b{number}", "override": {"range": "close"}} for number in range(3)]
    assert len(call(ADVANCE, {"battle": battle, "actions": apart[:2]})["battle"]["contacts"]) == 2
    assert refusal(ADVANCE, {"battle": battle, "actions": apart}).reason == "BATTLE_TOO_SCATTERED"


def test_the_largest_figures_stay_within_their_bounds():
    hero = officer("N" * 200, [], **dict.fromkeys(["Pilot", "Shooting", "Command", "Engineering", "Sensors"], 100))
    ship = {"name": "W" * 200, "strong": 100, "quick": 100, "maxHealth": 1000, "defence": 0, "size": "huge"}
    ship |= {"crew": {"maxHealth": 100_000}, "officers": [hero], "craft": [{"kind": "fighter", "count": 1}]}
    ship["weapons"] = [{"kind": "energy_array", "name": "L" * 100, "damage": 1000}]
    start = {"combatants": [{"side": side * 100, "ship": ship} for side in "AB"], "range": "docking"}
    for seed in range(4):
        play_out("onedice/battles", {**start, "options": {"ships": {"systemDamage": True}}}, seed, invariants)


def test_a_die_that_is_needed_is_named_in_plain_words():
    ships = [
        {"side": name, "ship": {"name": name, "model": "Frigate", "health": 20}, "initiative": 9 - n}
        for n, name in enumerate("AB")
    ]
    battle = call(START, {"combatants": ships, "detected": True})["battle"]
    for action, purpose in [({"flee": {}}, "A's roll to flee"), ({"repair": {"mending": "one_die"}}, "A's repair")]:
        error = refusal(ADVANCE, {"battle": battle, "actions": [{"actor": "a", **action}], "dice": {}})
        assert error.metadata["purpose"] == purpose


def test_a_ships_id_does_not_give_away_a_concealed_name():
    def ship(name, *revealed):
        return {"side": name, "ship": {"name": name, "model": "Frigate", "secrecy": {"revealedFields": revealed}}}

    reply = call("onedice/battles:start", {"combatants": [ship("Nemesis", "size"), ship("Kestrel", "name")]})
    named, nameless = sorted(who["id"] for who in reply["battle"]["combatants"])
    assert (named, nameless.partition("-")[0]) == ("kestrel", "unknown")
