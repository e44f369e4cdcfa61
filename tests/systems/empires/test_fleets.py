"""Empires and their fleets outside a battle, and what a designer is told."""

import json

from support.calls import call, fields_of, refusal

EMPIRE = "empires.Empire"


def choices(hull, *fittings, technology=None):
    ship = {"hull": hull, "drive": "Fusion-1", "fittings": [{"name": name} for name in fittings]}
    reply = call("empires/designChoices:list", {"ship": ship, "technology": technology or {}})
    return reply["faults"], {choice["label"]: choice for choice in reply["choices"]}


def test_a_hulls_limits_bar_what_could_be_fitted_next():
    faults, offered = choices("Frigate", "Laser")
    assert faults == []
    assert offered["Laser"]["whyNot"] == "The Frigate hull carries at most 1 Laser."
    assert offered["Repair Module"]["whyNot"] == "It needs 2 empty slots."
    assert offered["Missile Launcher"]["whyNot"] == ""
    assert "Axial Laser" not in offered
    assert choices("Battleship")[1]["Axial Laser"]["effect"].startswith("4 damage")


def test_a_fitting_is_offered_at_the_builders_level():
    faults, offered = choices("Cruiser", "Ion Beam", technology={"Laser": 5})
    assert [fault["field"] for fault in faults] == ["fittings", "drive"]
    assert offered["Laser"]["fitting"]["level"] == 5
    assert offered["Laser"]["effect"] == "3 damage, hitting 92% at Point Blank and 58% at Long."
    assert "Heavy Gun at level 1" in offered["Heavy Gun"]["whyNot"]


def test_every_ready_made_design_fills_its_hull():
    designs = call("empires/catalog/ships", {})["ships"]
    assert len({design["hull"] for design in designs}) == 6
    for design in designs:
        del design["about"]
        assert call("empires/ships:build", design)["warnings"] == []


def test_an_empire_is_spelt_as_the_chart_is_and_its_armies_are_told_apart():
    value = {"@type": EMPIRE, "name": "Krell", "government": "Hive", "technology": {"GFT": 2, "Laser": 0}}
    kept = call("edits:apply", {"value": value})["value"]
    assert (kept["government"], kept["technology"]) == ("Hive Culture", {"Ground Forces Tech": 2})
    twins = {**value, "armies": [{"name": "Swarm"}, {"name": "Swarm "}]}
    assert fields_of(refusal("edits:apply", {"value": twins})) == ["value.armies[1].name"]


def test_an_empire_cannot_have_two_levels_of_one_technology():
    value = {"@type": EMPIRE, "technology": {"GFT": 2, "Ground Forces Tech": 3}}
    assert fields_of(refusal("edits:apply", {"value": value})) == ["value.technology"]


def test_a_concealed_ship_keeps_back_its_empire_and_fleet(sqlite_club):
    referee = sqlite_club.table()
    player = referee.invite("Ann")
    named = {"secrecy": {"revealedFields": ["name"]}}
    referee.keep(
        {"name": "Fang", "hull": "Cutter", "empire": "Krell", "fleet": "Ambush", **named}, "empires.Ship", (), None
    )
    referee.keep({"name": "Valiant", "hull": "Cruiser", "empire": "Terra", "fleet": "Home Fleet"}, "empires.Ship")
    referee.keep({"name": "Krell", "government": "Hive"}, EMPIRE, (), None)
    views = player.do("GET", "/views")["views"]
    assert [(view["piece"]["side"], view["piece"]["subtitle"]) for view in views] == [
        ("", ""),
        ("Terra", "Cruiser, Home Fleet"),
    ]
    everything = json.dumps([player.do("GET", "/records"), player.events()])
    assert [word for word in ("Krell", "Ambush", "Hive") if word in everything] == []
