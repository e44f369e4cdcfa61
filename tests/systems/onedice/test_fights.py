import json
import random
from pathlib import Path

import pytest

from starkeeper.core.errors import CallError
from starkeeper.gen.onedice.v1.fight_service_pb import AdvanceFightResponse
from starkeeper.secrecy.views import player_view
from support.calls import call, call_message, refusal
from support.contract import assert_playthrough, play_out

ADVANCE = "onedice/fights:advance"


def person(name, strong, clever, quick, **rest):
    return {"name": name, "strong": strong, "clever": clever, "quick": quick, **rest}


def carrying(*names):
    return [{"name": name} for name in names]


GREY = person("Grey", 3, 1, 2, skills={"Bruiser": 2, "Shooting": 1}, weapons=carrying("Dagger"))
APHRODITE = person("Aphrodite", 2, 3, 1, skills={"Shooting": 1, "Medicine": 1}, weapons=carrying("Auto Pistol"))
POWERS = ["Shielding", "Psychic Strike", "Pyrokinetic", "Restore", "Teleportation", "Suggestion", "Psi Sense"]
KASK = person("Kask", 2, 1, 1, psi=3, skills=dict.fromkeys(POWERS, 2), gear=carrying("Medi-Pack", "Medi-Freeze"))
BOSS = person("Boss", 4, 2, 2, npc=True, stuntPoints=3, defence=7, gear=carrying("Psi Detector", "Psycoradicator"))
BRAWL = {
    "combatants": [
        {"character": GREY},
        {"character": APHRODITE, "armedWith": ["Blowpipe (Stunning)"]},
        {"character": KASK},
        {"character": BOSS, "armedWith": ["Sword"]},
        {"npcName": "Thief", "count": 2},
        {"mooks": {"count": 7, "range": 20}},
    ],
    "options": {"fights": {"luckyHits": True, "dailyPsiLimit": True}},
}
ROAD = {
    "combatants": [
        {"character": GREY, "aboard": "war-trike"},
        {"character": APHRODITE, "aboard": "war-trike"},
        {"vehicle": {"name": "War-Trike"}},
        {"character": KASK, "side": "psi corps", "initiative": 9, "place": {"x": 20.5, "y": -7.25}},
        {"character": {**KASK, "name": "Leiani"}, "side": "rebels", "initiative": 9},
        {"character": BOSS, "aboard": "apc"},
        {"id": "apc", "vehicle": {"name": "APC"}, "armedWith": ["Light Machine Gun"]},
        {"mooks": {"count": 3}, "aboard": "apc"},
    ],
    "distance": 40,
    "gravity": "GRAVITY_LOW",
    "surprised": ["opponents"],
    "options": {"fights": {"exposedUntilNextTurn": True, "tieHits": True}},
}


def body(combatant):
    return combatant.get("character") or combatant.get("mooks") or combatant["vehicle"]


def invariants(before, after):
    was, now = ({combatant["id"]: combatant for combatant in state["combatants"]} for state in (before, after))
    assert list(was) == list(now), "nobody joins, leaves the list or changes places"
    for id_, combatant in now.items():
        earlier, figures = body(was[id_]), body(combatant)
        if "mooks" in combatant:
            assert figures["count"] + combatant.get("mooksLost", 0) == earlier["count"] + was[id_].get("mooksLost", 0)
        else:
            assert 0 <= figures["health"] <= figures["maxHealth"]
        if "character" in combatant:
            assert figures["stuntPoints"] <= earlier["stuntPoints"]
            assert (figures["condition"] == "CONDITION_ACTIVE") == (figures["health"] > 0)
            if figures["condition"] == "CONDITION_DYING":
                assert after["round"] <= combatant["diesAfterRound"] <= after["round"] + 3
        if combatant["aboard"]:
            assert combatant["place"] == now[combatant["aboard"]]["place"]
        assert abs(combatant["position"] - combatant["place"]["x"]) <= 0.5


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("start", [BRAWL, ROAD], ids=["brawl", "road"])
def test_random_legal_actions_play_a_fight_to_its_end(start, seed):
    play_out("onedice/fights", start, seed, invariants, patience=60)


def test_every_listed_action_can_be_played_on_every_listed_target():
    for start in (BRAWL, ROAD):
        for reply in play_out("onedice/fights", start, "listed", invariants, patience=5)[:3]:
            for legal in reply["legalActions"]:
                for target in legal["targets"] or [""]:
                    request = {"fight": reply["fight"], "actions": [{**legal["action"], "target": target}]}
                    assert call(ADVANCE, {**request, "dice": {"seed": "listed"}})["events"]


def wild_action(chooser, ids):
    """Any well-formed action at all, by anyone, at anyone."""
    pick = chooser.choice
    figures = [
        *({"health": 0}, {"health": 1}, {"count": 0}, {"count": 1000}, {"stuntPoints": 0}, {"stuntPoints": 100}),
        *({"position": pick([-1_000_000, 0, 1, 1_000_000])}, {"initiative": pick([-1000, 9])}, {"side": "rebels"}),
        {"place": {"x": pick([-1_000_000, 0.4, 12.25]), "y": pick([0, 0.3, 1_000_000])}},
        *({"stunnedRounds": 2}, {"burning": 1000}, {"acted": False}, {"hidden": pick([True, False])}, {"move": 0}),
        {"exit": pick(["FIGHT_EXIT_UNSPECIFIED", "FIGHT_EXIT_ESCAPED", "FIGHT_EXIT_SURRENDERED"])},
        {"condition": pick(["CONDITION_ACTIVE", "CONDITION_UNCONSCIOUS", "CONDITION_DYING", "CONDITION_DEAD"])},
        *({"task": {"name": "a lock", "rounds": 2}}, {"psi": 0}, {"disarmedOf": ["Dagger"]}, {"surprised": True}),
    ]
    deeds = [
        *[{"override": pick(figures)}] * 6,
        {"hazard": {"level": "HAZARD_LEVEL_MAJOR", "poison": pick([True, False])}},
        {"join": pick([{"npcName": "Miner"}, {"vehicle": {"name": "Rowboat"}}, {"mooks": {}, "aboard": pick(ids)}])},
        {"attack": {"ram": pick([True, False]), "furtherTargets": [pick(ids)]}, "stunt": "STUNT_THREE_ATTACKS"},
        {"power": {"name": pick([*POWERS, "Telekinesis", "Interphasic"])}, "stunt": pick([0, 1])},
        {"treat": {"remedy": pick([1, 2])}},
        *({"attack": {}}, {"board": {}}, {"move": {}}, {"flee": {}}, {"extinguish": {}}, {"task": {}}),
    ]
    return {"target": pick(ids), **pick(deeds)}


@pytest.mark.parametrize("seed", range(4))
def test_wild_actions_are_played_or_refused_and_never_spoil_the_state(seed):
    chooser, dice, played = random.Random(seed), {"seed": str(seed)}, 0
    reply = call("onedice/fights:start", {**[BRAWL, ROAD][seed % 2], "dice": dice})
    while played < 40 and not reply["turn"]["over"]:
        ids = [combatant["id"] for combatant in reply["fight"]["combatants"]]
        listed = chooser.choice(reply["legalActions"])["action"]
        action = listed if chooser.random() < 0.25 else {"actor": listed["actor"], **wild_action(chooser, ids)}
        try:
            reply = call(ADVANCE, {"fight": reply["fight"], "actions": [action], "dice": dice})
        except CallError:
            assert action is not listed
            continue
        played += 1
        if not reply["turn"]["over"]:
            assert call(ADVANCE, {"fight": reply["fight"], "dice": dice})["fight"] == reply["fight"], "it is settled"
    assert played > 5


def test_a_hundred_combatants_fight_to_the_end():
    sides = [{"npcName": "Miner", "count": 50, "side": side, "armedWith": ["Cudgel"]} for side in ("north", "south")]
    fight = call("onedice/fights:start", {"combatants": sides, "distance": 25, "dice": {"seed": "riot"}})["fight"]
    assert len({combatant["id"] for combatant in fight["combatants"]}) == 100
    end = call(ADVANCE, {"fight": fight, "autoPlay": "AUTO_PLAY_TO_END", "dice": {"seed": "riot"}})
    standing = {combatant["side"] for combatant in end["fight"]["combatants"] if combatant["character"]["health"]}
    assert [*standing] == end["turn"]["winners"] != []


def test_players_learn_nothing_of_a_hidden_foe_and_no_figure_of_a_concealed_one():
    combatants = [
        {"character": GREY, "initiative": 9},
        {"character": person("Guard", 2, 2, 2, npc=True, defence=77), "secrecy": {"revealedFields": ["name"]}},
        {"npcName": "Corporate Assassin", "id": "lurker", "secrecy": {"hidden": True}, "position": 50},
    ]
    dice = {"seed": "shadows"}
    start = call_message("onedice/fights:start", {"combatants": combatants, "dice": dice})
    fight = json.loads(start.fight.to_json())
    punch = {"actor": "grey", "target": "guard", "attack": {}}
    played = call_message(ADVANCE, {"fight": fight, "actions": [punch], "autoPlay": "AUTO_PLAY_ROUND", "dice": dice})
    for reply in (start, played):
        seen = player_view(reply, hide_derived=True).to_json()
        assert [word for word in ("lurker", "Assassin", "77") if word in seen] == []
    assert "Grey attacks Guard unarmed and misses." in player_view(played).trace.lines
    assert refusal(ADVANCE, {"fight": fight, "actions": [{**punch, "target": "lurker"}]}).reason == "UNKNOWN_ID"


@pytest.mark.parametrize("seed", range(8))
def test_no_line_die_or_event_names_a_concealed_combatant_whatever_is_played(seed):
    masks = [{"hidden": True}, {}][:: 1 if seed % 2 else -1]
    concealed = [
        {"id": "x1", "character": {**KASK, "name": "Nemo", "npc": True, "stuntPoints": 4}, "secrecy": masks[0]},
        {"id": "x2", "mooks": {"name": "Wraiths", "count": 9, "range": 30}, "secrecy": masks[1]},
    ]
    start = {"combatants": [{"character": GREY}, {"character": KASK}, *concealed]}
    for reply in play_out("onedice/fights", start, seed, invariants, patience=25):
        rest = {**reply, "turn": {}}  # Away from a table its summary is the Gamekeeper's, and names whoever is to act.
        seen = player_view(AdvanceFightResponse.from_json(json.dumps(rest), ignore_unknown_fields=True)).to_json()
        assert [name for name in ("Nemo", "Wraiths") if name in seen] == []


def test_the_playthrough_reads_as_committed():
    dice = {"seed": "docking bay 4"}
    combatants = [
        {"character": GREY},
        {"character": APHRODITE, "cover": True},
        {"npcName": "Spaceport Low-life Thug Boss", "armedWith": ["Cosh"]},
        {"mooks": {"name": "The gang", "count": 4, "experienceValue": 10}},
    ]
    replies = [call("onedice/fights:start", {"combatants": combatants, "distance": 15, "dice": dice})]
    orders = [{"actor": "aphrodite", "target": "the-gang", "attack": {}, "stunt": "STUNT_TWO_ATTACKS"}]
    while not replies[-1]["turn"]["over"]:
        request = {"fight": replies[-1]["fight"], "actions": orders, "autoPlay": "AUTO_PLAY_ROUND", "dice": dice}
        replies.append(call(ADVANCE, request))
        orders = replies[-1]["unplayedActions"]
    assert_playthrough(Path(__file__).with_name("playthroughs") / "fight.txt", replies)


@pytest.mark.parametrize(
    ("name", "count", "told"),
    [
        ("Guards", 6, ["Guards' initiative", "Guards roll initiative", "Guards are surprised", "Guards attack Ox"]),
        ("Guard", 1, ["Guard's initiative", "Guard rolls initiative", "Guard is surprised", "Guard attacks Ox"]),
    ],
)
def test_a_group_of_mooks_is_spoken_of_in_the_plural(name, count, told):
    ox = {"name": "Ox", "strong": 1, "clever": 1, "quick": 1, "maxHealth": 99}
    combatants = [{"character": ox, "initiative": 1}, {"mooks": {"name": name, "count": count}, "surprised": True}]
    started = call("onedice/fights:start", {"combatants": combatants, "distance": 0, "dice": {"faces": [6]}})
    waits = {"fight": started["fight"], "actions": [{"actor": "ox", "wait": {}}], "dice": {"seed": "x"}}
    played = call("onedice/fights:advance", {**waits, "autoPlay": "AUTO_PLAY_ACTION"})
    text = str([started["trace"], played["trace"]]).replace("\\", "")
    assert [words for words in told if words not in text] == []
