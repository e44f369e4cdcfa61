"""What players are told of concealed characters and ships, in a fight and out of one."""

import json
from pathlib import Path

import pytest

from support.calls import call
from support.concealed_play import (
    HIDDEN,
    NAME_ONLY,
    NAMELESS,
    assert_secrets_make_no_difference,
    assert_three_views,
    at_a_table,
)

ROUTE = "serenity/fights"
ATTRIBUTES = ["agility", "strength", "vitality", "alertness", "intelligence", "willpower"]
SHIP = dict.fromkeys(ATTRIBUTES, "d8")
SKILLS = dict.fromkeys(["Guns", "Athletics", "Medical Expertise", "Mechanical Engineering"], "d8")
ZOE = {**SHIP, "name": "Zoe", "skills": SKILLS, "weapons": [{"name": "Rifle"}]}
FOE = {**dict.fromkeys(ATTRIBUTES, "d6"), "npc": True, "skills": {"Guns": "d4"}, "weapons": [{"name": "Pistol"}]}
THUG = {**FOE, "name": "Thug", "secrecy": NAME_ONLY}
SNIPER = {**FOE, "name": "Jubal", "secrecy": HIDDEN}
ZOE_SHOOTS = {"actor": "zoe", "target": "thug", "attack": {}}


@pytest.fixture
def at_table(tmp_path):
    return lambda work: at_a_table(tmp_path, ROUTE, 1, work)


def keep(table, character, *, pias=False):
    return table.keep(character, "serenity.Character", pias=pias)


def start(table, *gang, zoe=ZOE, **request):
    """Zoe is the quickest, and the gang follow in their order."""
    combatants = [{"side": "crew", "initiative": 20, "character": keep(table, zoe, pias=True)}]
    combatants += [{"side": "gang", "initiative": 9 - n, "character": keep(table, one)} for n, one in enumerate(gang)]
    table.start({"combatants": combatants, **request})
    return [one["id"] for one in table.advance(table.gamekeeper)["fight"]["combatants"]]


def last_seen(table):
    return table.pia.events()[-1]


def setup(table, secrets):
    gang = [
        {**FOE, "name": secrets.hidden_name, "secrecy": HIDDEN, "notes": secrets.note},
        THUG,
        {**FOE, "name": secrets.nameless_name, "secrecy": NAMELESS, "weapons": [{"name": "Club"}], "wounds": 1},
    ]
    zoe = {**ZOE, "agility": "d12", "secrecy": NAME_ONLY, "armour": [{"name": "Mesh"}]}
    combatants = [{"side": "the crew", "character": keep(table, zoe, pias=True)}]
    return {"combatants": combatants + [{"side": "the gang", "character": keep(table, one)} for one in gang]}


def between_scenes(table):
    def records(person):
        found = person.do("GET", "/records?kind=serenity.Character")["records"]
        return [{"record": {"id": one["id"]}} for one in found]

    cast, seen = records(table.gamekeeper), records(table.pia)
    doc = keep(table, {**ZOE, "name": "Doc"}, pias=True)
    ship = table.keep({**SHIP, "name": "Wreck", "stun": 5, "secrecy": NAMELESS}, "serenity.Ship")
    assert table.ask("serenity/sheets:print", {"characters": seen}).is_success
    assert table.ask("serenity/shipCards:print", {"ships": [ship]}).is_success
    for other in seen:
        contest = {"challenger": {"character": doc, "attribute": "Agility"}}
        table.ask("serenity/opposedChecks:resolve", {**contest, "opponent": {"character": other, "attribute": "d8"}})
        table.ask(
            "serenity/ships:repair",
            {"ship": ship, "engineer": doc, "supporters": [{"character": other, "role": "captain"}]},
        )
        table.ask("serenity/patients:treat", {"healer": doc, "patient": other})
        table.ask("serenity/attacks:resolve", {"attacker": doc, "target": other})
    table.gamekeeper.play("serenity/patients:rest", {"patients": cast, "minutes": 2})
    table.gamekeeper.play("serenity/plotPoints:refill", {"characters": cast})


def test_the_fight_reads_well_from_each_seat(tmp_path):
    path = Path(__file__).with_name("playthroughs") / "concealed.txt"
    assert_three_views(tmp_path, path, ROUTE, setup, seed=2, steps=24)


@pytest.mark.parametrize("seed", range(2))
def test_hidden_names_and_notes_make_no_difference_to_players(tmp_path, seed):
    assert_secrets_make_no_difference(tmp_path, ROUTE, setup, seed, steps=9, then=between_scenes)


def test_a_foe_known_by_name_is_shot_and_falls_with_no_figures(at_table):
    def work(table):
        start(table, {**THUG, "wounds": 9}, {**THUG, "name": "Boss"})
        waits = [{"actor": one, "other": {}} for one in ("boss", "thug")]
        # 4 + 4 against 2 is a hit by 6: 3 wounds, and 2 from the rifle. He has 12 Life Points, and passes out.
        actions = [*waits, ZOE_SHOOTS, {"actor": "zoe", "proceed": {}}]
        table.advance(table.gamekeeper, actions=actions, dice={"faces": [4, 4, 2, 2]})
        event = last_seen(table)
        table.advance(table.gamekeeper, actions=waits[:1])
        return event, table.advance(table.pia)

    event, look = at_table(work)
    assert event["trace"]["lines"] == [
        "Boss does nothing.",
        "Thug does nothing.",
        "Zoe declares: attack (Rifle) against Thug.",
        "Zoe rolls for the Rifle attack: 4 (Agility d8) + 4 (Guns d8) = 8.",
        "Zoe fires at Thug and hits.",
        "Thug falls.",
        "Round 2.",
    ]
    events = {one["kind"]: one for one in event["result"]["events"]}
    assert (events["EVENT_KIND_ATTACK"]["success"], events["EVENT_KIND_CONDITION"]["down"]) == (True, True)
    assert not any(one.keys() & {"total", "against", "margin", "damage", "condition"} for one in events.values())
    assert [(roll["actor"], roll["face"]) for roll in event["trace"]["rolls"]] == [("zoe", 4), ("zoe", 4), ("zoe", 2)]
    assert [one["down"] for one in look["fight"]["combatants"]] == [False, True, False]
    assert {target for offer in look["legalActions"] for target in offer["targets"]} == {"boss"}


@pytest.mark.parametrize(
    ("foe", "name", "declaration", "turn"),
    [
        (THUG, "Thug", "Thug declares: attack (Pistol) against Zoe.", "Round 1: Thug to act."),
        (SNIPER, "Someone unseen", "", "Round 1: waiting for the Gamekeeper."),
    ],
)
def test_a_foes_fire_has_its_attacker_and_her_own_harm_has_its_figures(at_table, foe, name, declaration, turn):
    def work(table):
        _, id = start(table, foe)
        table.advance(table.gamekeeper, actions=[{"actor": id, "target": "zoe", "attack": {}}])
        declared = last_seen(table)["summary"]
        waiting = table.advance(table.pia, actions=[{"actor": "zoe", "other": {}}])["turn"]["summary"]
        # 4 + 3 against 2 + 3 is a hit by 2: 1 stun and 1 wound, and 4 wounds from the pistol.
        table.advance(table.gamekeeper, actions=[{"actor": id, "proceed": {}}], dice={"faces": [4, 3, 2, 3, 4]})
        return declared, waiting, last_seen(table)

    declared, waiting, event = at_table(work)
    assert (declared, waiting) == (declaration, turn)
    assert event["trace"]["lines"][:3] == [
        "Zoe rolls for dodge: 2 (Agility d8) + 3 (Athletics d8) = 5.",
        f"{name} fires at Zoe and hits.",
        "Zoe takes 1 stun and 5 wounds (stun 1, wounds 5, Life Points 16).",
    ]
    harm = "Zoe takes 1 stun and 5 wounds: Life Points 10 of 16."
    assert event["summary"] == f"{name} fires at Zoe and hits. {harm} Round 2."
    assert event["result"]["events"][1]["damage"] == {"stun": 1, "wounds": 5, "shock": 0}


def test_a_concealed_foe_with_nine_wounds_shows_none_and_does_not_look_down(at_table):
    def work(table):
        start(table, {**THUG, "wounds": 9})
        return table.advance(table.pia)["fight"]["combatants"][1]

    thug = at_table(work)
    assert thug["character"].keys() <= {"record", "externalId", "secrecy", "name"}
    assert thug["down"] is False


def test_a_concealed_foes_stakes_are_not_shown(at_table):
    def work(table):
        start(table, {**THUG, "traits": [{"name": "Reader", "die": "d4"}]})
        stakes = {"stakes": {"traits": ["Reader"]}}
        actions = [{"actor": "thug", "react": stakes}, {"actor": "thug", "target": "zoe", "attack": {}, **stakes}]
        assert "Reader" in json.dumps(
            table.advance(table.gamekeeper, actions=actions)["fight"]["combatants"][1]["declared"]
        )
        return table.pia.send("GET", ":export").text

    assert "Reader" not in at_table(work)


@pytest.mark.parametrize("name", ["Rifle", "Attack", "Crew", "Opponents", "Round"])
def test_a_hidden_name_takes_nothing_else_away(at_table, name):
    def work(table):
        *_, hidden = start(table, THUG, {**SNIPER, "name": name})
        table.advance(table.gamekeeper, actions=[{"actor": one, "other": {}} for one in (hidden, "thug")])
        return table.advance(table.pia)

    look = at_table(work)
    assert look["turn"]["summary"] == "Round 1: Zoe to declare."
    assert (look["legalActions"][0]["label"], look["legalActions"][0]["targets"]) == ("Attack (Rifle)", ["thug"])
    assert [one["side"] for one in look["fight"]["combatants"]] == ["crew", "gang"]


def test_someone_hidden_leaves_no_gap_in_ids_or_places_and_moves_unnoticed(at_table):
    def work(table):
        _, hidden, _ = start(table, {**THUG, "secrecy": HIDDEN}, THUG)
        moves = [{"actor": "thug", "other": {}}, {"actor": hidden, "target": "zoe", "move": {}}]
        table.advance(
            table.gamekeeper, actions=[*moves, {"actor": "zoe", "other": {}}, {"actor": hidden, "proceed": {}}]
        )
        return last_seen(table)

    event = at_table(work)
    assert event["trace"]["lines"] == ["Thug does nothing.", "Zoe does nothing.", "Round 2."]
    assert [one["actor"] for one in event["result"]["events"]] == ["thug", "zoe", ""]
    thug = event["result"]["fight"]["combatants"][1]
    assert (thug["id"], thug["position"]) == ("thug", {"x": 30, "y": 0})


def test_a_wholly_hidden_side_wins_with_no_name(at_table):
    def work(table):
        start(table, SNIPER)
        reply = table.advance(table.gamekeeper, actions=[{"actor": "zoe", "override": {"condition": "unconscious"}}])
        return reply["turn"], last_seen(table), table.pia.send("GET", ":export").text

    turn, event, everything = at_table(work)
    assert turn["summary"] == "The fight is won by gang."
    assert event["trace"]["lines"][-1] == "The fight is won by an unseen side."
    assert [word for word in ("gang", "jubal") if word in everything.lower()] == []


def test_the_gamekeeper_reads_the_names_of_the_hidden():
    combatants = [
        {"side": name, "initiative": 1, "character": {**SNIPER, "name": name}} for name in ("Jubal", "Dobson")
    ]
    reply = call(f"{ROUTE}:start", {"combatants": combatants})
    assert reply["trace"]["lines"][0] == "The order is Jubal, Dobson."
    assert reply["turn"]["summary"] == "Round 1: Dobson to declare."


def test_a_player_has_the_gamekeepers_offers_and_refusals_for_their_concealed_character(at_table):
    def work(table):
        start(table, THUG, zoe={**ZOE, "secrecy": NAME_ONLY})
        table.advance(table.gamekeeper, actions=[{"actor": "thug", "other": {}}])
        offers = [
            [one["action"] for one in table.advance(who)["legalActions"]] for who in (table.pia, table.gamekeeper)
        ]
        action = {**ZOE_SHOOTS, "stakes": {"plotPoints": 7}}
        return offers, table.ask(f"{ROUTE}:advance", {"fight": table.scene, "actions": [action]}).text

    (hers, gamekeepers), refusal = at_table(work)
    assert hers == gamekeepers != []
    assert "Zoe has 6 plot points, and cannot stake 7." in refusal


@pytest.mark.parametrize("field", ["modifiers", "attributeModifiers"])
def test_a_player_gives_modifiers_only_to_their_own_side_of_a_contest(at_table, field):
    def work(table):
        mine = {"character": keep(table, ZOE, pias=True), "attribute": "Agility"}
        theirs = {"character": keep(table, {**ZOE, "name": "Mal"}), "attribute": "Agility"}
        route, worse = "serenity/opposedChecks:resolve", {field: [{"value": -50}]}
        table.pia.play(route, {"challenger": {**mine, **worse}, "opponent": theirs})
        table.pia.play(route, {"challenger": mine, "opponent": {"attribute": "d8", **worse}})
        return table.pia.cannot_play(route, {"challenger": mine, "opponent": {**theirs, **worse}})

    assert at_table(work) == "NOT_YOURS"


@pytest.mark.parametrize("worse", [{"attribute": "d2"}, {"skill": "d2"}, {"secondAttribute": "d2"}])
def test_nobody_chooses_a_stored_opponents_dice(at_table, worse):
    def work(table):
        mine = {"character": keep(table, ZOE, pias=True), "attribute": "Agility"}
        theirs = {"character": keep(table, {**ZOE, "name": "Mal"}), "attribute": "Agility", **worse}
        return table.pia.try_play("serenity/opposedChecks:resolve", {"challenger": mine, "opponent": theirs}).text

    assert "rolls their own dice" in at_table(work)


def test_the_table_decides_whether_a_player_gives_a_distance(at_table):
    def work(table):
        attack = {"attacker": keep(table, ZOE, pias=True), "target": keep(table, THUG), "distance": 10}
        table.gamekeeper.do("PATCH", "", {"trustsDistances": True})
        lines = table.pia.play("serenity/attacks:resolve", attack)["trace"]["lines"]
        table.gamekeeper.do("PATCH", "", {"trustsDistances": False})
        return lines, table.pia.cannot_play("serenity/attacks:resolve", attack)

    lines, reason = at_table(work)
    assert lines[0] == "Pia gives the distance as 10 ft."
    assert "+1 skill for point blank" in lines[1]
    assert reason == "DISTANCE_NOT_ALLOWED"


def test_a_repair_tells_neither_a_concealed_ships_stun_nor_a_strangers_name(at_table):
    def work(table):
        ship = table.keep({**SHIP, "name": "Wreck", "stun": 13, "secrecy": NAME_ONLY}, "serenity.Ship")
        helper = {"character": keep(table, {**THUG, "secrecy": NAMELESS}), "role": "captain"}
        request = {"ship": ship, "engineer": keep(table, ZOE, pias=True), "supporters": [helper]}
        table.gamekeeper.play("serenity/ships:repair", {**request, "dice": {"faces": [2, 7, 7]}})
        return last_seen(table)

    event = at_table(work)
    assert event["trace"]["lines"] == [
        "A stranger tries to support as captain and fails.",
        "Zoe rolls for the repair: 7 (Intelligence d8) + 7 (Mechanical Engineering d8) = 14.",
        "Zoe tries the repair and succeeds.",
    ]
    assert "Thug" not in json.dumps(event)


def test_days_of_mending_tell_nothing_of_concealed_patients(at_table):
    def work(table):
        cast = [ZOE, {**THUG, "secrecy": NAMELESS}]
        patients = [{"character": keep(table, {**one, "wounds": 2})} for one in cast]
        table.gamekeeper.play("serenity/patients:mend", {"patients": patients})
        return last_seen(table)

    event = at_table(work)
    assert event["trace"]["lines"][0] == "1 day of mending for Zoe and a stranger."
    assert [day["name"] for day in event["result"]["days"]] == ["Zoe"]
    assert "Thug" not in json.dumps(event)
