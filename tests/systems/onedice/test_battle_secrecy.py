"""What players are told of concealed ships, in battle and between battles."""

import json
from pathlib import Path

import pytest

from support.any_game import Seated, commands_in
from support.calls import call
from support.club import ref
from support.concealed_play import (
    HIDDEN,
    NAME_ONLY,
    NAMELESS,
    Secrets,
    assert_secrets_make_no_difference,
    assert_three_views,
    at_a_table,
)

ROUTE = "onedice/battles"
DUKE = Secrets().hidden_name
WREN = {"name": "Wren", "model": "Frigate"}
FOE = {"model": "Basic Medium Military Spaceship", "npc": True}
JACKAL = {**FOE, "name": "Jackal", "secrecy": NAME_ONLY}
LURKER = {**FOE, "name": DUKE, "secrecy": HIDDEN}
CLOAK = {"fittings": {"cloaking": 20}}  # No sweep can beat it.
HANGAR = {"craft": [{"kind": "fighter", "count": 2}]}


def fleets(table, ours, theirs, **more):
    """Pia has the first of ours. They act in the order listed."""
    ships = [("Terra", ship) for ship in ours] + [("Krell", ship) for ship in theirs]
    combatants = [
        {"side": side, "ship": table.keep(ship, "onedice.Ship", pias=place == 0), "initiative": 20 - place}
        for place, (side, ship) in enumerate(ships)
    ]
    return {"range": "close", "combatants": combatants, **more}


def setup(table, secrets):
    gunner = {"name": secrets.hidden_name, "strong": 2, "clever": 2, "quick": 2, "skills": {"Shooting": 1}}
    officers = [{"character": {**gunner, "secrecy": HIDDEN}}]
    theirs = [
        {**LURKER, "name": secrets.hidden_name, "gamekeeperNotes": secrets.note, "fittings": {"cloaking": 4}},
        {**JACKAL, "officers": officers},
        {**FOE, "name": secrets.nameless_name, "secrecy": NAMELESS, "craft": [{"kind": "fighter", "count": 1}]},
    ]
    start = fleets(table, [{**WREN, "secrecy": NAME_ONLY, "defence": 8}], theirs)
    for who in start["combatants"]:
        del who["initiative"]
    return {**start, "options": {"ships": {"systemDamage": True}}}


def print_and_refit(table):
    records = table.gamekeeper.do("GET", "/records?kind=onedice.Ship")["records"]
    for one in sorted(records, key=lambda one: one["id"]):
        for verb, more in (("rest", {"hours": 13}), ("repair", {"mending": "one_die"}), ("resupply", {})):
            table.gamekeeper.try_play(f"onedice/ships:{verb}", {"ship": ref(one), **more})
            table.ask(f"onedice/ships:{verb}", {"ship": ref(one), **more})
        table.gamekeeper.try_play("onedice/crews:heal", {"ship": ref(one)})
        table.ask("onedice/shipCards:print", {"ships": [ref(one)]})
    results = [event["result"] for event in table.pia.events() if "battle" in event.get("result", {})]
    replies = [{"events": result["events"], "battle": table.scene} for result in results]
    assert table.ask("onedice/battleReports:print", {"replies": replies}).is_success


@pytest.fixture
def play(tmp_path):
    return lambda work: at_a_table(tmp_path, ROUTE, 1, work)


def ids(reply):
    return [who["id"] for who in reply["battle"]["combatants"]]


def everything(table):
    return table.pia.send("GET", ":export").text.lower() + json.dumps(table.advance(table.pia)).lower()


def test_the_battle_reads_well_from_each_seat(tmp_path):
    path = Path(__file__).with_name("playthroughs") / "concealed_battle.txt"
    assert_three_views(tmp_path, path, ROUTE, setup, seed=3, steps=20)


def test_hidden_names_and_notes_make_no_difference_to_players_in_a_battle(tmp_path):
    assert_secrets_make_no_difference(tmp_path, ROUTE, setup, seed=0, steps=8)


def test_hidden_names_and_notes_make_no_difference_to_repairs_and_prints_after_a_battle(tmp_path):
    assert_secrets_make_no_difference(tmp_path, ROUTE, setup, seed=1, steps=4, then=print_and_refit)


@pytest.mark.parametrize("detected", [False, True])
def test_a_hidden_ship_that_is_detected_is_a_contact_to_fire_on_and_no_more(play, detected):
    def work(table):
        lurker = {**LURKER, "secrecy": {"hidden": True, "revealedFields": ["name", "health"]}}
        table.start(fleets(table, [WREN], [lurker], detected=detected))
        look = table.advance(table.pia)
        _, contact = look["battle"]["combatants"]
        name = "Contact " + contact["id"].removeprefix("unknown-").upper()
        assert f"Wren detects {name} at close range." in table.pia.events()[-1]["summary"]
        assert contact["ship"].keys().isdisjoint({"name", "health", "strong", "defence", "crew"})
        shot = next(offer for offer in look["legalActions"] if "fire" in offer["action"])
        assert shot["targets"] == [contact["id"]]
        assert table.advance(table.pia, actions=[shot["action"]])["trace"]["lines"][0].startswith(
            f"Wren fires at {name}"
        )
        assert "duke" not in everything(table)

    play(work)


def test_a_hidden_ship_that_is_not_detected_stays_hidden_until_it_fires(play):
    def work(table):
        table.start(fleets(table, [WREN], [{**LURKER, **CLOAK}]))
        whole = table.advance(table.gamekeeper)
        assert whole["turn"]["summary"] == f"Round 1: waiting for a free attack or move by {DUKE}."
        seen = table.advance(table.pia)
        assert (ids(seen), seen["turn"]["summary"]) == (["wren"], "Round 1: waiting for the Gamekeeper.")
        assert "krell" not in everything(table)
        table.advance(table.gamekeeper, actions=[{"actor": ids(whole)[1], "fire": {}}])
        assert ids(table.advance(table.pia)) == ids(whole)

    play(work)


def test_a_contact_whose_id_spells_its_name_gets_another(play):
    def work(table):
        start = fleets(table, [WREN], [{**LURKER, **CLOAK}])
        start["combatants"][1]["id"] = "duke-traitor"
        table.start(start)
        table.advance(table.gamekeeper, actions=[{"actor": "duke-traitor", "fire": {}}])
        assert ids(table.advance(table.pia)) == ["wren", "unknown-1"]
        assert "duke" not in everything(table)
        assert table.advance(table.pia, actions=[{"actor": "wren", "target": "unknown-1", "fire": {}}])["events"]

    play(work)


def test_a_battle_that_is_being_prepared_in_secret_shows_no_contact(play):
    def work(table):
        table.start(fleets(table, [WREN], [LURKER], secrecy=HIDDEN))
        assert [one["name"] for one in table.pia.do("GET", "/records")["records"]] == ["Wren"]

    play(work)


def test_a_player_has_the_gamekeepers_offers_and_their_own_dice_for_a_name_only_ship(play):
    def work(table):
        table.start(fleets(table, [{**WREN, "secrecy": NAME_ONLY}], [JACKAL]))
        hers, his = (table.advance(one)["legalActions"] for one in (table.pia, table.gamekeeper))
        assert len(hers) > 5
        assert [(one["label"], one["action"]) for one in hers] == [(one["label"], one["action"]) for one in his]
        (die,) = table.advance(table.pia, actions=[{"actor": "wren", "fire": {"weapon": "lasers"}}])["trace"]["rolls"]
        assert (die["actor"], die["purpose"]) == ("wren", "Wren's attack")

    play(work)


def test_a_concealed_foes_hit_shows_the_players_own_loss_and_not_its_die_or_weapon(play):
    def work(table):
        jackal = {**JACKAL, "strong": 2, "quick": 1, "maxHealth": 9, "defence": 5, "size": "medium"}
        jackal["weapons"] = [{"name": "Needler", "kind": "energy_array"}]
        table.start(fleets(table, [{**WREN, "defence": 0}], [jackal]))
        table.advance(table.pia, actions=[{"actor": "wren", "hold": {}}])
        whole = table.advance(table.gamekeeper, actions=[{"actor": "jackal", "fire": {}}])
        lost = whole["trace"]["rolls"][0]["face"] + 2  # The die and Strong 2, against Defence 0.
        event = table.pia.events()[-1]
        crew = f"Wren loses {2 * lost} crew, and has {100 - 2 * lost} left."
        assert event["summary"] == f"Jackal fires at Wren and hits. Wren loses {lost} Health. {crew}"
        assert event["trace"]["rolls"] == []
        attack, damage = event["result"]["events"][:2]
        assert attack["success"]
        assert attack.keys().isdisjoint({"total", "against", "chance"})
        assert damage["damage"] == lost
        assert "needler" not in everything(table)

    play(work)


def test_a_concealed_ship_is_seen_to_become_a_hulk(play):
    def work(table):
        table.start(fleets(table, [WREN], [JACKAL, {**FOE, "name": "Decoy"}]))
        health = table.advance(table.gamekeeper)["battle"]["combatants"][1]["ship"]["health"]
        table.advance(table.gamekeeper, actions=[{"actor": "jackal", "override": {"damage": health}}])
        assert "Jackal is a hulk." in table.pia.events()[-1]["trace"]["lines"]
        assert [who.get("down") for who in table.advance(table.pia)["battle"]["combatants"]] == [None, True, None]

    play(work)


def test_a_refusal_calls_a_contact_what_the_player_does(play):
    def work(table):
        table.start(fleets(table, [WREN], [LURKER]))
        name = "Contact " + ids(table.advance(table.pia))[1].removeprefix("unknown-").upper()
        ram = {"battle": table.scene, "actions": [{"actor": "wren", "ram": {}}]}
        assert f"{name} is at close range. Close in first." in table.ask(f"{ROUTE}:advance", ram).text
        table.advance(table.pia, actions=[{"actor": "wren", "hold": {}}])
        assert f"It is not Wren's turn. Round 1: waiting for {name}." in table.ask(f"{ROUTE}:advance", ram).text

    play(work)


def test_fighters_follow_their_carrier_when_it_is_revealed(play):
    def work(table):
        start = fleets(table, [WREN, {**LURKER, **HANGAR}], [JACKAL])
        table.start(start)
        carrier = ids(table.advance(table.gamekeeper))[1]
        table.advance(table.gamekeeper, actions=[{"actor": "wren", "hold": {}}, {"actor": carrier, "launch": {}}])
        assert ids(table.advance(table.pia)) == ["wren", "jackal"]
        assert [word for word in ("duke", "fighter 1", "launches") if word in everything(table)] == []
        record = start["combatants"][1]["ship"]["record"]
        value = table.gamekeeper.value(record)
        del value["secrecy"]
        table.gamekeeper.do("PATCH", f"/records/{record['id']}", {"value": value, "clear": ["secrecy"]})
        names = {who["ship"]["name"] for who in table.advance(table.pia)["battle"]["combatants"]}
        assert names == {"Wren", "Jackal", DUKE, f"{DUKE} fighter 1", f"{DUKE} fighter 2"}

    play(work)


def test_a_wholly_hidden_side_wins_with_no_name(play):
    def work(table):
        table.start(fleets(table, [WREN], [{**LURKER, **CLOAK}]))
        ended = table.advance(table.gamekeeper, actions=[{"actor": "wren", "override": {"status": "destroyed"}}])
        assert ended["turn"]["winners"] == ["Krell"]
        assert table.pia.events()[-1]["summary"].endswith("The battle is over, and an unseen side won.")
        assert [word for word in ("krell", "duke") if word in everything(table)] == []

    play(work)


def test_fleeing_reads_alike_whether_or_not_an_unseen_foe_gives_chase(tmp_path):
    def flee(theirs):
        def work(table):
            far = {"first": "wren", "second": "jackal", "range": "out_of_range"}
            start = fleets(table, [WREN, {**WREN, "name": "Lark"}], theirs, contacts=[far])
            table.start(start)
            if len(theirs) > 1:  # It passes up its surprise.
                table.advance(
                    table.gamekeeper, actions=[{"actor": ids(table.advance(table.gamekeeper))[3], "hold": {}}]
                )
            trace = table.advance(table.pia, actions=[{"actor": "wren", "flee": {}}])["trace"]
            return trace["lines"][0], trace["rolls"]

        return at_a_table(tmp_path / str(len(theirs)), ROUTE, 1, work)

    assert flee([JACKAL]) == flee([JACKAL, {**LURKER, **CLOAK}]) == ("Wren is fleeing.", [])


def test_the_numbers_of_the_ships_in_view_tell_of_no_other():
    twins = [{"secrecy": HIDDEN}, CLOAK, {}, {}]
    ships = [{"side": "Krell", "ship": {**FOE, "name": "Raider", **more}} for more in twins]
    ships = [{**who, "initiative": 9 - place} for place, who in enumerate([*ships, {"side": "Terra", "ship": WREN}])]
    battle = call(f"{ROUTE}:start", {"combatants": ships, "dice": {"seed": "x"}})["battle"]
    named = [(who["id"], who["ship"]["name"]) for who in battle["combatants"][2:4]]
    assert named == [("raider", "Raider"), ("raider-2", "Raider 2")]


BETWEEN_BATTLES = {
    "ships:rest": ({"hours": 2}, "waits for 2 hours."),
    "ships:refuel": ({"atPort": True}, "fills its tank at the port."),
    "ships:resupply": ({}, "takes on supplies."),
    "ships:travel": ({}, "flies 1 leg."),
    "ships:jump": ({"distance": 1}, "jumps 1 cell."),
    "ships:autoRepair": ({}, "makes repairs."),
    "ships:refit": ({"add": [{"name": "Fast"}]}, "is refitted."),
    "crews:heal": ({}, "tends its casualties."),
    "shipChecks:resolve": ({"station": "helm", "target": 1}, "passes a piloting check."),
}


def test_between_battles_a_nameless_ships_doings_are_told_with_no_figures(play):
    def work(table):
        crew = {"maxHealth": 50, "health": 30}
        ship = {"name": DUKE, "model": "Deep Survey Ship", "secrecy": NAMELESS, "fuelDays": 1, "crew": crew}
        health = call("onedice/ships:rest", {"ship": ship, "hours": 1})["ship"]["maxHealth"] - 1
        kept = table.keep({**ship, "health": health}, "onedice.Ship")
        for route, (more, noticed) in BETWEEN_BATTLES.items():
            table.gamekeeper.play(f"onedice/{route}", {"ship": kept, **more})
            event = table.pia.events()[-1]
            assert [event["summary"]] == event["trace"]["lines"] == [f"An unknown ship {noticed}"]
        assert "duke" not in table.pia.send("GET", ":export").text.lower()

    play(work)


def test_a_player_reads_why_their_own_concealed_ship_is_refused(play):
    def work(table):
        wren = table.keep({**WREN, "secrecy": NAMELESS}, "onedice.Ship", pias=True)
        assert "Wren is at full Health." in table.ask("onedice/ships:repair", {"ship": wren, "mending": "one_die"}).text

    play(work)


def test_a_ship_that_arrives_unseen_has_its_surprise_in_the_next_round(play):
    def work(table):
        table.start(fleets(table, [WREN], [JACKAL]))
        lurker = {"id": "lurker", "side": "Krell", "ship": {**LURKER, **CLOAK}}
        table.advance(table.gamekeeper, actions=[{"join": {"combatant": lurker, "range": "close"}}])
        return table.advance(table.gamekeeper, autoPlay="round")["turn"]["summary"]

    assert play(work) == f"Round 2: waiting for a free attack or move by {DUKE}."


@pytest.mark.parametrize("is_stored", [True, False])
@pytest.mark.parametrize("is_cloaked", [True, False])
def test_a_hidden_ship_that_joins_is_announced_only_if_it_is_detected(play, is_stored, is_cloaked):
    def work(table):
        table.start(fleets(table, [WREN], [JACKAL]))
        ship = {**LURKER, **(CLOAK if is_cloaked else {})}
        combatant = {"side": "Krell", "ship": table.keep(ship, "onedice.Ship") if is_stored else ship}
        joined = table.advance(table.gamekeeper, actions=[{"join": {"combatant": combatant, "range": "close"}}])
        (id,) = {one["id"] for one in joined["battle"]["combatants"]} - {"wren", "jackal"}
        detected = f"Wren detects Contact {id.removeprefix('unknown-').upper()} at close range."
        assert table.pia.events()[-1]["summary"] == ("" if is_cloaked else detected)
        assert table.advance(table.pia)["turn"]["actors"] == ["wren"]
        assert "duke" not in everything(table)
        assert (id in everything(table)) != is_cloaked

    play(work)


def test_revealing_a_carrier_reveals_its_fighters_which_cannot_be_revealed_alone(play):
    def work(table):
        table.start(fleets(table, [WREN], [{**JACKAL, **HANGAR}]))
        table.advance(table.gamekeeper, actions=[{"actor": "wren", "scan": {}}, {"actor": "jackal", "launch": {}}])
        keeper = Seated(table.gamekeeper, table.scene["record"]["id"])
        (reveal,) = (one for one in commands_in(keeper.view()) if one["id"] == "reveal")
        assert [target["id"] for target in reveal["targets"]] == ["jackal"]
        keeper.run({"commandId": "reveal"})
        assert [piece["concealed"] for piece in keeper.view(asSpectator=True)["scene"]["pieces"]] == [False] * 4

    play(work)
