"""What players are told of concealed people, in a fight and outside one."""

import json
from pathlib import Path

import pytest

from support import pdf
from support.concealed_play import (
    HIDDEN,
    NAME_ONLY,
    NAMELESS,
    assert_secrets_make_no_difference,
    assert_three_views,
    at_a_table,
)

ROUTE = "onedice/fights"
PISTOL = {"skills": {"Shooting": 1}, "weapons": [{"name": "Auto Pistol"}]}
GREY = {"name": "Grey", "strong": 3, "clever": 3, "quick": 2, "maxStuntPoints": 0, **PISTOL}
"""Health 9 and Defence 9. He shoots at +4, and so does a foe."""
FOE = {"npc": True, "strong": 2, "clever": 3, "quick": 1, **PISTOL}
"""Health 6 and Defence 6."""
JACKAL = {**FOE, "name": "Jackal", "secrecy": NAME_ONLY}
DUKE = {**FOE, "name": "Duke Traitor", "secrecy": HIDDEN}
KASK = {**GREY, "name": "Kask", "psi": 2, "skills": {"Telepathy": 2, "Psi Sense": 6}}
FIGURES = {"name", "total", "against", "margin", "chance", "damage", "amount"}


@pytest.fixture
def play(tmp_path):
    """Give what `work(table)` returns at a new table."""
    return lambda work: at_a_table(tmp_path, ROUTE, 1, work)


def keep(table, character, *, pias=False):
    return table.keep(character, "onedice.Character", pias=pias)


def start(table, *others, hero=GREY):
    """Pia's character goes first, 10 m from the rest. A character among them is stored."""
    theirs = [{"character": keep(table, one)} if "strong" in one else one for one in others]
    cast = [{"character": keep(table, hero, pias=True)}, *theirs]
    table.start({"combatants": [{**one, "initiative": 9 - place} for place, one in enumerate(cast)], "distance": 10})
    return [one["id"] for one in table.advance(table.gamekeeper)["fight"]["combatants"]]


def act(table, actor, *faces, **action):
    """Play as the Gamekeeper, and return Pia's entry in the log."""
    table.advance(table.gamekeeper, actions=[{"actor": actor, **action}], dice={"faces": faces})
    return table.pia.events()[-1]


def setup(table, secrets):
    hero = {**GREY, "maxHealth": 24, "maxStuntPoints": 2, "secrecy": NAME_ONLY}
    theirs = [
        {**DUKE, "name": secrets.hidden_name, "gamekeeperNotes": secrets.note},
        {**JACKAL, "stuntPoints": 1},
        {**FOE, "name": secrets.nameless_name, "secrecy": NAMELESS, "weapons": [], "skills": {"Bruiser": 3}},
    ]
    combatants = [{"character": keep(table, hero, pias=True)}, *({"character": keep(table, one)} for one in theirs)]
    guards = {"mooks": {"name": "Guards", "count": 3, "range": 20}, "secrecy": NAME_ONLY}
    return {"combatants": [*combatants, guards], "distance": 10}


def between_scenes(table):
    records = table.pia.do("GET", "/records?kind=onedice.Character")["records"]
    seen = [{"record": {"id": one["id"]}} for one in records]
    everyone = table.gamekeeper.do("GET", "/records?kind=onedice.Character")["records"]
    cast = [{"record": {"id": one["id"]}} for one in everyone]
    pack = table.gamekeeper.try_play("onedice/packs:print", {"characters": cast, "edition": "player"})
    table.answers.append(pdf.text(pack.content))
    table.gamekeeper.play("onedice/patients:wake", {"patients": cast})
    table.gamekeeper.play("onedice/jumpSickness:roll", {"characters": cast})
    table.gamekeeper.play("onedice/stuntPoints:refill", {"characters": cast})
    table.gamekeeper.play("onedice/experience:award", {"characters": cast, "amount": 500})
    table.gamekeeper.play(
        "onedice/patients:rest", {"patients": cast, "hours": 48, "care": "recovery unit", "revive": True}
    )
    kask = keep(table, KASK, pias=True)
    assert table.ask("onedice/sheets:print", {"characters": [kask]}).is_success
    table.gamekeeper.play("onedice/powers:use", {"user": kask, "power": {"name": "Psi Sense"}, "bystanders": cast})
    for other in seen:
        sides = {"challenger": {"character": kask, "skillName": "Quick"}}
        sides["opponent"] = {"character": other, "skillName": "Medicine"}
        table.ask("onedice/opposedChecks:resolve", sides)
        table.ask("onedice/powers:use", {"user": kask, "target": other, "power": {"name": "Telepathy"}})
        table.ask("onedice/attacks:resolve", {"attacker": {"character": kask}, "target": {"character": other}})


def test_the_fight_reads_well_from_each_seat(tmp_path):
    path = Path(__file__).with_name("playthroughs") / "concealed_fight.txt"
    assert_three_views(tmp_path, path, ROUTE, setup, seed=2, steps=24)


def test_hidden_names_and_notes_make_no_difference_to_players_in_a_fight(tmp_path):
    assert_secrets_make_no_difference(tmp_path, ROUTE, setup, seed=0, steps=8)


def test_hidden_names_and_notes_make_no_difference_to_calls_and_prints_after_a_fight(tmp_path):
    assert_secrets_make_no_difference(tmp_path, ROUTE, setup, seed=1, steps=4, then=between_scenes)


def test_a_hidden_foes_miss_and_hit_are_told_with_the_victims_own_figures(play):
    def work(table):
        grey, duke = start(table, DUKE)
        act(table, grey, wait={})
        miss = act(table, duke, 1, target=grey, attack={})
        act(table, grey, wait={})
        return miss, act(table, duke, 6, target=grey, attack={})

    miss, hit = play(work)
    assert miss["summary"] == "Someone unseen fires at Grey and misses."
    # 6 + 4 beats Defence 9 by 1, and the pistol adds 3.
    assert hit["summary"] == "Someone unseen fires at Grey and hits. Grey takes 4 damage: Health 5 of 9."
    attack, wound = hit["result"]["events"][:2]
    assert (attack["actor"], attack["target"], attack["success"], attack.keys() & FIGURES) == ("", "grey", True, set())
    assert (wound["damage"], wound["amount"], hit["trace"]["rolls"]) == (4, 5, [])


def test_a_foe_known_by_name_is_seen_to_fall_and_is_no_longer_a_target(play):
    def work(table):
        start(table, JACKAL, {**JACKAL, "name": "Hyena"})
        shot = act(table, "grey", 6, target="jackal", attack={})
        act(table, "hyena", wait={})
        return shot, table.advance(table.pia)

    shot, look = play(work)
    assert shot["trace"]["lines"] == [
        "Grey fires at Jackal with Auto Pistol and hits.",
        "Jackal is hurt.",
        "Jackal dies.",
    ]
    assert not any(event.keys() & FIGURES for event in shot["result"]["events"])
    assert [one.get("down") for one in look["fight"]["combatants"]] == [None, True, None]
    assert look["legalActions"][0]["targets"] == ["hyena"]


def test_the_die_of_a_concealed_foe_would_give_its_bonus_away_and_is_secret(play):
    def work(table):
        start(table, JACKAL)
        act(table, "grey", wait={})
        return act(table, "jackal", 6, target="grey", attack={})

    trace = play(work)["trace"]
    assert (trace["lines"][0], trace["rolls"]) == ("Jackal fires at Grey and hits.", [])


def test_a_player_who_controls_a_concealed_npc_gets_the_gamekeepers_offers(play):
    def work(table):
        start(table, {"character": keep(table, JACKAL, pias=True)})
        act(table, "grey", wait={})
        return [table.advance(person)["legalActions"] for person in (table.gamekeeper, table.pia)]

    gamekeepers, pias = ([(offer["label"], offer["action"]) for offer in offers] for offers in play(work))
    assert pias == gamekeepers
    assert pias[0][0] == "Attack with Auto Pistol"


def test_a_hidden_foe_who_is_shown_under_another_name_keeps_his_own_secret(play):
    def work(table):
        duke = table.gamekeeper.keep(DUKE, "onedice.Character")
        start(table, {"character": {"record": {"id": duke["id"]}}})
        masked = {"@type": "onedice.Character", **DUKE, "name": "Masked stranger", "secrecy": NAME_ONLY}
        table.gamekeeper.do("PATCH", f"/records/{duke['id']}", {"value": masked})
        return act(table, "grey", wait={}), table.pia.send("GET", ":export").text

    waited, everything = play(work)
    assert waited["result"]["turn"]["summary"] == "Round 1. It is Masked stranger's turn."
    assert "duke" not in everything.lower()


def test_the_numbering_of_visible_copies_and_joiners_skips_nobody_hidden(play):
    def work(table):
        thief = {"npcName": "Thief"}
        start(table, {**thief, "count": 2, "secrecy": HIDDEN}, {**thief, "count": 2})
        for entrant in ({**thief, "secrecy": HIDDEN}, thief, thief):
            act(table, "", join={**entrant, "initiative": 0})
        return table.advance(table.pia)["fight"]["combatants"]

    assert [(one["id"], one["character"]["name"]) for one in play(work)[1:]] == [
        ("thief-1", "Thief 1"),
        ("thief-2", "Thief 2"),
        ("thief", "Thief"),
        ("thief-3", "Thief 3"),
    ]


def test_a_hidden_name_that_is_a_common_word_takes_nothing_from_players(play):
    def work(table):
        hidden = [{**DUKE, "name": name} for name in ("Rifle", "Attack", "Crew", "Opponents", "Round")]
        start(table, JACKAL, *hidden, hero={**GREY, "weapons": [{"name": "Combat Rifle"}]})
        return table.advance(table.pia)

    look = play(work)
    assert look["turn"]["summary"] == "Round 1. It is Grey's turn."
    assert look["legalActions"][0]["label"] == "Attack with Combat Rifle"
    assert [one["side"] for one in look["fight"]["combatants"]] == ["adventurers", "opponents"]


def test_a_wholly_hidden_side_wins_with_no_name(play):
    def work(table):
        start(table, {"character": keep(table, DUKE), "side": "Krell"})
        ended = act(table, "", target="grey", override={"condition": "dead"})
        return ended, table.pia.send("GET", ":export").text, table.advance(table.gamekeeper)["turn"]["summary"]

    ended, everything, gamekeepers = play(work)
    assert ended["summary"].endswith("The fight is won by an unseen side.")
    assert gamekeepers == "The fight is won by Krell."
    assert "krell" not in everything.lower()


def test_a_hidden_foes_turn_is_named_to_the_gamekeeper_alone(play):
    def work(table):
        start(table, DUKE)
        act(table, "grey", wait={})
        return [table.advance(person)["turn"]["summary"] for person in (table.gamekeeper, table.pia)]

    assert play(work) == ["Round 1. It is Duke Traitor's turn.", "Round 1. Waiting for the Gamekeeper."]


def test_a_refusal_tells_a_player_why_and_names_nobody_concealed(play):
    def work(table):
        _, stranger, _ = start(table, {**JACKAL, "secrecy": NAMELESS}, DUKE)
        punch = {"actor": "grey", "target": stranger, "attack": {"weapon": "Unarmed"}}
        refused = table.ask(f"{ROUTE}:advance", {"fight": table.scene, "actions": [punch]})
        return stranger[-4:].upper(), refused.json()["error"]["message"]

    number, message = play(work)
    assert message == f"Stranger {number} is 10 m away, and Unarmed reaches only hand to hand. Move closer."


def test_psi_sense_finds_someone_hidden_without_naming_them(play):
    def work(table):
        start(table, {**DUKE, "psi": 1}, hero=KASK)
        return act(table, "kask", 6, power={"name": "Psi Sense"})

    sensed = play(work)
    assert "Kask senses that someone unseen has Psi." in sensed["trace"]["lines"]
    assert "Duke" not in json.dumps(sensed)


def test_a_power_on_someone_concealed_reads_alike_with_or_without_a_dampener(play):
    def work(table):
        request = {"user": keep(table, KASK, pias=True), "power": {"name": "Telepathy"}}
        traces = []
        for gear in ([], [{"name": "Psi Dampener"}]):
            target = keep(table, {**JACKAL, "gear": gear})
            table.gamekeeper.play("onedice/powers:use", {**request, "target": target, "dice": {"faces": [2, 6]}})
            traces.append(table.pia.events()[-1]["trace"])
        return [(trace["lines"], trace["rulings"]) for trace in traces]

    assert play(work) == [(["Kask uses Telepathy on Jackal.", "Kask's Telepathy fails."], [])] * 2


@pytest.mark.parametrize("meddling", [{"modifiers": [{"value": -50}]}, {"skill": 0}, {"situation": {"dazzled": True}}])
def test_a_player_adjusts_only_their_own_side_of_an_opposed_check(play, meddling):
    def work(table):
        own, other = ({"character": keep(table, GREY, pias=pias), "skillName": "Quick"} for pias in (True, False))
        route = "onedice/opposedChecks:resolve"
        assert table.pia.play(route, {"challenger": {**own, **meddling}, "opponent": other})["winner"]
        return table.pia.cannot_play(route, {"challenger": own, "opponent": {**other, **meddling}})

    assert play(work) == "NOT_YOURS"


def test_an_opposed_check_does_not_tell_that_a_concealed_opponent_has_no_psi(play):
    def work(table):
        sides = {"challenger": {"character": keep(table, GREY, pias=True), "skillName": "Quick"}}
        sides["opponent"] = {"character": keep(table, JACKAL), "skillName": "Psi"}
        table.gamekeeper.play("onedice/opposedChecks:resolve", {**sides, "dice": {"faces": [3, 4]}})
        return table.pia.events()[-1]["trace"]["lines"]

    assert play(work) == ["Grey rolls Quick: 3 + 2 (Quick) = 5.", "Grey wins the contest with Jackal."]


@pytest.mark.parametrize("route", ["fights:advance", "attacks:resolve", "powers:use"])
def test_a_players_distance_needs_the_tables_trust_and_is_logged(play, route):
    def work(table):
        kask, jackal = keep(table, KASK, pias=True), keep(table, JACKAL)
        request = {
            "attacks:resolve": {"attacker": {"character": kask}, "target": {"character": jackal}, "distance": 7},
            "powers:use": {"user": kask, "target": jackal, "power": {"name": "Telepathy"}, "distance": 7},
        }.get(route)
        if request is None:
            start(table, JACKAL)
            shot = {"actor": "grey", "target": "jackal", "attack": {}, "distance": 7}
            request = {"fight": table.scene, "actions": [shot]}
        refused = table.pia.cannot_play(f"onedice/{route}", request)
        table.gamekeeper.do("PATCH", "", {"trustsDistances": True})
        return refused, table.pia.play(f"onedice/{route}", request)["trace"]["lines"][0]

    assert play(work) == ("DISTANCE_NOT_ALLOWED", "Pia gives the distance as 7 m.")


@pytest.mark.parametrize(("secrecy", "share"), [(HIDDEN, "137"), (NAMELESS, "1,137")])
def test_a_foe_who_is_still_hidden_adds_no_experience(play, secrecy, share):
    def work(table):
        ids = start(table, {**JACKAL, "experienceValue": 137}, {**DUKE, "experienceValue": 1000, "secrecy": secrecy})
        act(table, "grey", wait={})
        for foe in ids[1:]:
            last = act(table, foe, surrender={})
        assert f"Grey gains {share} Experience (the fight), and has {share}." in last["trace"]["lines"]

    play(work)


@pytest.mark.parametrize(
    ("secrecy", "told"),
    [(HIDDEN, "Grey moves 10 m."), (NAME_ONLY, "Grey breaks away from the hand-to-hand fighting.")],
)
def test_a_player_reads_their_own_move_away_from_any_foe(play, secrecy, told):
    def work(table):
        cast = [keep(table, GREY, pias=True), keep(table, {**DUKE, "secrecy": secrecy})]
        combatants = [{"character": one, "initiative": 9 - place} for place, one in enumerate(cast)]
        table.start({"combatants": combatants, "distance": 0})
        table.advance(table.pia, actions=[{"actor": "grey", "move": {"to": -10}}])
        assert table.pia.events()[-1]["summary"].startswith(told)

    play(work)


def test_the_log_says_which_stranger_came_into_view(play):
    def work(table):
        _, duke = start(table, DUKE)
        record = table.advance(table.gamekeeper)["fight"]["combatants"][1]["character"]["record"]
        shown = {**table.gamekeeper.value(record), "secrecy": NAMELESS}
        table.gamekeeper.do("PATCH", f"/records/{record['id']}", {"value": shown})
        name = "Stranger " + duke.removeprefix("unknown-").upper()
        assert table.pia.events()[-1]["summary"] == f"Gamekeeper brought {name} into view."

    play(work)


def test_a_hidden_record_that_joins_does_not_hide_the_rest_of_the_call(play):
    def work(table):
        start(table, JACKAL)
        join = {"join": {"character": keep(table, DUKE), "side": "Assassins", "position": 500}}
        table.advance(table.gamekeeper, actions=[join, {"actor": "grey", "wait": {}}])
        assert table.pia.events()[-1]["summary"] == "Grey waits."
        seen = json.dumps(table.all_seen_by(table.pia), default=str).lower()
        assert [word for word in ("duke", "assassins") if word in seen] == []

    play(work)
