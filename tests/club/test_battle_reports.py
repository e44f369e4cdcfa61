"""A players' report reads as the log of a player who controls nothing concealed."""

import re

import pytest

from support import pdf
from support.calls import call, call_message
from support.club import ref

GAMES = ["empires", "onedice"]
HIDDEN, NAMELESS, NAME_ONLY = {"hidden": True}, {}, {"revealedFields": ["name"]}


def ship(game, name, secrecy=None, weapon="Laser"):
    if game == "empires":
        fittings = [{"name": one, "level": 5} for one in (weapon, "Ion", "Armour")]
        return {"name": name, "hull": "Cruiser", "drive": "Fusion-3", "fittings": fittings, "secrecy": secrecy}
    weapons = [{"kind": "energy array", "name": weapon}]
    return {"name": name, "model": "Frigate", "weapons": weapons, "secrecy": secrecy}


def start(game, *foes):
    sides = {"Terra": [ship(game, "Kestrel")], "Krell": foes}
    if game == "empires":
        fleets = [{"side": side, "combatants": [{"ship": one} for one in ships]} for side, ships in sides.items()]
        return {"fleets": fleets, "range": "Short"}
    combatants = [{"side": side, "ship": one} for side, ships in sides.items() for one in ships]
    return {"combatants": combatants, "detected": True}


def fought(game, *foes):
    first = call(f"{game}/battles:start", {**start(game, *foes), "dice": {"seed": "a"}})
    rest = {"battle": first["battle"], "autoPlay": "to end", "dice": {"seed": "b"}}
    return [first, call(f"{game}/battles:advance", rest)]


def report(game, replies, **more):
    return pdf.text(call_message(f"{game}/battleReports:print", {"replies": replies, **more}).data)


def last_foe(game, replies):
    battle = replies[-1]["battle"]
    combatants = battle["fleets"][1]["combatants"] if game == "empires" else battle["combatants"]
    return next(one["ship"] for one in combatants if one["ship"]["name"] == "Vulture")


@pytest.mark.parametrize("secrecy", [HIDDEN, NAMELESS, NAME_ONLY])
@pytest.mark.parametrize("game", GAMES)
def test_a_concealed_ships_weapon_changes_nothing_in_the_report(game, secrecy):
    replies = fought(game, ship(game, "Vulture", secrecy, "Particle Beam"))
    assert "Particle Beam" in report(game, replies, edition="gamekeeper")
    text = report(game, replies)
    assert ("Particle Beam" in text, "unknown-" in text, "Vulture" in text) == (False, False, secrecy == NAME_ONLY)
    assert re.search(r"Kestrel (takes|loses) \d", text)


def test_twins_that_differ_in_a_concealed_weapons_name_print_alike():
    one, other = (fought("onedice", ship("onedice", "Vulture", NAMELESS, name)) for name in ("Fang", "Talon"))
    assert report("onedice", one) == report("onedice", other)
    assert report("onedice", one, edition="gamekeeper") != report("onedice", other, edition="gamekeeper")


@pytest.mark.parametrize("game", GAMES)
def test_the_gamekeeper_prints_the_lines_of_a_players_log(gamekeeper, pia, game):
    foes = [ship(game, "Vulture", NAMELESS), ship(game, "Wraith", HIDDEN), ship(game, "Jackal", NAME_ONLY)]
    battle = ref(gamekeeper.play(f"{game}/battles:start", start(game, *foes))["battle"]["record"])
    gamekeeper.play(f"{game}/battles:advance", {"battle": battle, "autoPlay": "to end"})
    logs = {
        who: [one for each in who.events() for one in each.get("result", {}).get("events", [])]
        for who in (gamekeeper, pia)
    }
    assert [any("plain" in event for event in logs[who]) for who in (gamekeeper, pia)] == [True, False]
    told = [event for event in logs[pia] if not event["kind"].endswith(("_ROUND", "_END"))]
    lines = [re.sub(r"^Round \d+: ", "", event["summary"]) for event in told if event.get("summary")]
    assert any("Contact " in line for line in lines)
    for who, events in logs.items():
        text = pdf.text(who.play(f"{game}/battleReports:print", {"replies": [{"events": events, "battle": battle}]}))
        assert [line for line in lines if line not in text] == []
        assert re.findall("Vulture|Wraith|unknown-", text) == []


def test_hits_on_a_concealed_ship_deal_an_unknown_amount():
    text = report("empires", fought("empires", ship("empires", "Vulture", NAMELESS)))
    assert re.search(r"Kestrel Cruiser [A-Za-z ]+ \d+/\d+ \d+ [1-9]\d* \? ", text)


@pytest.mark.parametrize("game", GAMES)
def test_a_wholly_hidden_side_is_not_named_and_is_not_said_to_have_lost(game):
    replies = fought(game, *(ship(game, name, HIDDEN) for name in ("Vulture", "Wraith", "Shade")))
    last_foe(game, replies)["secrecy"] = HIDDEN
    for one in replies[-1]["battle"].get("combatants", []):  # OneDice makes a contact of a ship that is detected.
        one["ship"]["secrecy"] = HIDDEN if one["side"] == "Krell" else None
    assert "Krell" in report(game, replies, edition="gamekeeper")
    text = report(game, replies)
    assert re.findall("Krell|Vulture|no winner", text) == []
    assert ("Terra against Unknown" in text, "An unseen ship fires at Kestrel" in text) == (game == "empires",) * 2


@pytest.mark.parametrize("before", [None, NAME_ONLY])
@pytest.mark.parametrize("game", GAMES)
def test_a_ship_concealed_afterwards_gives_nothing_away(game, before):
    replies = fought(game, ship(game, "Vulture", before, "Particle Beam"))
    assert "Vulture" in report(game, replies)
    last_foe(game, replies)["secrecy"] = NAMELESS
    assert re.findall("(?i)vulture|Particle Beam|at speed", report(game, replies)) == []


@pytest.mark.parametrize("secrecy", [HIDDEN, NAMELESS])
@pytest.mark.parametrize("game", GAMES)
def test_events_without_their_plain_version_give_nothing_away(game, secrecy):
    replies = fought(game, ship(game, "Vulture", secrecy, "Particle Beam"))
    for event in (event for reply in replies for event in reply["events"]):
        event.pop("plain", None)
    assert re.findall("(?i)vulture|Particle Beam|at speed", report(game, replies)) == []


def test_an_event_that_the_gamekeeper_marks_secret_is_left_out():
    replies = fought("empires", ship("empires", "Vulture", NAMELESS))
    assert " fires at " in report("empires", replies)
    for event in replies[-1]["events"]:
        event["secret"] = True
    assert " fires at " not in report("empires", replies)
