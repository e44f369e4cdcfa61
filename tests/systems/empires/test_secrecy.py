"""What players are told of a battle against concealed ships."""

from pathlib import Path

import pytest

from support.calls import call
from support.concealed_play import (
    HIDDEN,
    NAME_ONLY,
    NAMELESS,
    Secrets,
    assert_secrets_make_no_difference,
    assert_three_views,
    at_a_table,
)

ROUTE = "empires/battles"
FRIGATE = {"hull": "Frigate", "drive": "Fusion-1", "fittings": [{"name": "Laser"}]}
CRUISER = {"hull": "Cruiser", "drive": "Fusion-1", "fittings": [{"name": "Laser"}] * 3 + [{"name": "Armour"}] * 2}


def fleets(table, ours, theirs):
    def fleet(side, ships, pias):
        return {"side": side, "combatants": [{"ship": table.keep(ship, "empires.Ship", pias=pias)} for ship in ships]}

    return {"range": "Short", "fleets": [fleet("Terra", ours, True), fleet("Krell", theirs, False)]}


def setup(table, secrets):
    theirs = [
        {**FRIGATE, "name": secrets.hidden_name, "secrecy": HIDDEN, "notes": secrets.note},
        {**FRIGATE, "name": "Jackal", "secrecy": NAME_ONLY},
        {**FRIGATE, "name": secrets.nameless_name, "secrecy": NAMELESS},
    ]
    return fleets(table, [{**CRUISER, "name": "Wren", "secrecy": NAME_ONLY}], theirs)


def print_all(table):
    ships = [{"record": {"id": one["id"]}} for one in table.pia.do("GET", "/records?kind=empires.Ship")["records"]]
    assert table.ask("empires/shipCards:print", {"ships": ships}).is_success
    results = [event["result"] for event in table.pia.events() if "result" in event]
    replies = [{"events": result["events"], "battle": result["battle"]} for result in results]
    assert table.ask("empires/battleReports:print", {"replies": replies}).is_success


def test_the_battle_reads_well_from_each_seat(tmp_path):
    assert_three_views(tmp_path, Path(__file__).with_name("playthroughs") / "concealed.txt", ROUTE, setup, seed=3)


@pytest.mark.parametrize("seed", range(2))
def test_hidden_names_and_notes_make_no_difference_to_players(tmp_path, seed):
    assert_secrets_make_no_difference(tmp_path, ROUTE, setup, seed, then=print_all)


def test_a_shot_at_a_ship_known_by_name_is_told_with_no_figures(tmp_path):
    def work(table):
        table.start(fleets(table, [{**CRUISER, "name": "Wren"}], [{**FRIGATE, "name": "Jackal", "secrecy": NAME_ONLY}]))
        courses = [{"actor": one, "manoeuvre": {"course": "hold"}} for one in ("wren", "jackal")]
        table.advance(table.gamekeeper, actions=courses)
        orders = [{"actor": "wren", "target": "jackal", "fire": {}}, {"actor": "jackal", "hold": {}}]
        table.advance(table.gamekeeper, actions=orders, dice={"faces": [6, 6, 1, 2]})
        return table.pia.events()[-1]

    event = at_a_table(tmp_path, ROUTE, 1, work)
    assert event["trace"]["lines"][:2] == [
        "Wren fires Laser 1 at Jackal and misses.",
        "Wren fires Laser 1 at Jackal and hits.",
    ]
    shots = [one for one in event["result"]["events"] if one["kind"] == "EVENT_KIND_SHOT"]
    assert [(one["actor"], one["target"], one["success"]) for one in shots[:2]] == [
        ("wren", "jackal", False),
        ("wren", "jackal", True),
    ]
    assert not any(one.keys() & {"total", "against", "chance", "damage"} for one in event["result"]["events"])


def test_off_a_table_no_open_offer_names_a_hidden_ship():
    ships = {"Terra": [{**CRUISER, "name": "Wren"}], "Krell": [FRIGATE, {**FRIGATE, "secrecy": HIDDEN}]}
    fleets = [
        {"side": side, "combatants": [{"id": f"{side}-{place}", "ship": ship} for place, ship in enumerate(fleet)]}
        for side, fleet in ships.items()
    ]
    battle = {"round": 1, "phase": "orders", "range": "Short", "fleets": fleets}
    offers = call("empires/battles:advance", {"battle": battle})["legalActions"]
    shots = [(one["targets"], one["secret"]) for one in offers if one["actor"] == "Terra-0" and one["label"] == "Fire"]
    assert shots == [(["Krell-0"], False), (["Krell-1"], True)]


def test_a_wholly_hidden_side_wins_with_no_name(tmp_path):
    def work(table):
        hidden = {**CRUISER, "name": Secrets().hidden_name, "secrecy": HIDDEN}
        table.start(fleets(table, [{**FRIGATE, "name": "Wren"}], [hidden]))
        table.advance(table.gamekeeper, actions=[{"target": "wren", "override": {"status": "destroyed"}}])
        return table.pia.send("GET", ":export").text, table.advance(table.gamekeeper)["turn"]["winners"]

    seen, winners = at_a_table(tmp_path, ROUTE, 1, work)
    assert winners == ["Krell"]
    assert "An unseen side holds the field" in seen
    assert [word for word in ("krell", "duke") if word in seen.lower()] == []


def test_the_line_about_the_range_says_nothing_of_a_hidden_fleet(tmp_path):
    def work(table):
        base = {"name": "Haven", "hull": "Cruiser", "orbitalBase": True, "fittings": [{"name": "Laser"}]}
        table.start(fleets(table, [base], [{**FRIGATE, "name": "Duke", "secrecy": HIDDEN}]))
        (duke,) = table.advance(table.gamekeeper)["turn"]["actors"]
        table.advance(table.gamekeeper, actions=[{"actor": duke, "manoeuvre": {"course": "hold"}}])
        return table.pia.events()[-1]["summary"]

    assert at_a_table(tmp_path, ROUTE, 1, work) == "Round 1. The range is Short."
