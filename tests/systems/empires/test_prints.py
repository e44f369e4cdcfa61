import json

import pytest

from starkeeper.api.methods import find_method
from starkeeper.gen.v1.records_pb import Secrecy
from starkeeper.secrecy.views import player_view
from support import pdf
from support.calls import call, call_message, fields_of, refusal

LONG = "The <b>Unreasonably</b> Long & Proud " * 5
GIANT = {
    "name": LONG,
    "hull": "Battleship",
    "fittings": [{"name": name, "level": 30} for name in ["Alternate Lt Gun", "Armour", "Shield", "Ion"] * 10],
    "commander": {"name": LONG, "wounded": True},
    "damage": {"armourLost": 33, "driveDamaged": True, "crewLost": True},
    "notes": LONG * 10,
}


def printed(noun, request=None):
    route = f"empires/{noun}:print"
    data = call_message(route, request or find_method(route).example()).data
    pdf.assert_legible(data)
    return pdf.text(data)


def test_a_card_has_the_to_hit_numbers_and_the_boxes():
    text = printed("shipCards")
    assert "Laser 5 10 9 8 7 – 3" in text
    assert "Particle Beam 5 7 6 5 – – 6" in text
    assert text.count("Quantum Generator") == 2


def test_a_roster_multiplies_its_upkeep():
    assert "360 × 2 = 720" in printed("rosters", {"ships": [{"hull": "Battleship"}] * 6})


@pytest.mark.parametrize("noun", ["shipCards", "rosters"])
def test_the_longest_names_and_lists_stay_legible(noun):
    assert "<b>Unreasonably</b>" in printed(noun, {"ships": [GIANT], "page": {"paper": "PAPER_LETTER"}})


def test_a_report_tells_the_battle():
    start = call("empires/battles:start", find_method("empires/battles:start").example())
    end = call(
        "empires/battles:advance", {"battle": start["battle"], "autoPlay": "AUTO_PLAY_TO_END", "dice": {"seed": "1"}}
    )
    request = {"replies": [start, end]}
    text = printed("battleReports", request)
    assert [line for line in end["trace"]["lines"] if line.split(": ", 1)[-1] not in text] == []
    assert " fires " not in printed("battleReports", {**request, "brief": True})


@pytest.mark.parametrize("secrecy", [{"hidden": True}, {"revealedFields": ["damage"]}])
def test_a_players_view_of_a_battle_prints_without_its_secrets(secrecy):
    request = find_method("empires/battles:start").example()
    request["fleets"][1]["combatants"][0]["ship"]["secrecy"] = secrecy
    battle = call("empires/battles:start", request)["battle"]
    end = call_message(
        "empires/battles:advance", {"battle": battle, "autoPlay": "AUTO_PLAY_TO_END", "dice": {"seed": "1"}}
    )
    seen = json.loads(player_view(end, hide_derived=True).to_json())
    text = printed("battleReports", {"replies": [seen]})
    assert ("Resolute" in text, "Wasp" in text, "Frigate" in text) == (True, False, False)
    if not secrecy.get("hidden"):
        assert "Resolute fires Laser 5 at Contact " in text


def test_a_report_needs_the_last_replys_battle():
    assert fields_of(refusal("empires/battleReports:print", {"replies": [{}, {}]})) == ["replies[1].battle"]


@pytest.mark.parametrize("noun", ["shipCards", "rosters"])
@pytest.mark.parametrize(
    "revealed", [[], ["hull"], ["hull", "damage"], ["fittings", "commander", "notes"], ["figures"]]
)
def test_any_view_of_a_ship_prints_with_its_gaps_marked(noun, revealed):
    whole = call_message("empires/fleets:repair", {"ships": [{**GIANT, "name": "Wasp"}], "atPort": True}).ships[0]
    whole.damage.armour_lost, whole.secrecy = 33, Secrecy(revealed_fields=revealed)
    text = printed(noun, {"ships": [json.loads(player_view(whole).to_json())]})
    assert ("?" in text, "Wasp" in text, "Battleship" in text) == (True, False, "hull" in revealed)
    assert "Wasp" in printed(noun, {"ships": [json.loads(whole.to_json())]})


@pytest.mark.parametrize(("asked", "blanks"), [({}, 4), ({"blanks": 1}, 1), ({"ships": [{"hull": "Cutter"}]}, 0)])
def test_as_many_blank_cards_are_printed_as_were_asked_for(asked, blanks):
    words = pdf.text(call_message("empires/shipCards:print", asked).data).lower().split()
    assert (words.count("hull"), words.count("16")) == (blanks, blanks)


def fought(secrecy=None):
    """Return the referee's reply for a whole battle, in which both Wasps have this secrecy."""
    request = find_method("empires/battles:start").example()
    request["fleets"][1]["combatants"][0]["ship"]["secrecy"] = secrecy
    battle = call("empires/battles:start", request)["battle"]
    return call("empires/battles:advance", {"battle": battle, "autoPlay": "AUTO_PLAY_TO_END", "dice": {"seed": "1"}})


@pytest.mark.parametrize("secrecy", [{"hidden": True}, {"revealedFields": ["damage"]}])
def test_a_report_is_the_players_unless_the_referee_asks_for_their_own(secrecy):
    request = {"replies": [fought(secrecy)]}
    text = printed("battleReports", request)
    assert ("Resolute" in text, "wasp" in text.lower(), "Frigate" in text) == (True, False, False)
    assert text == printed("battleReports", {**request, "edition": "player"})
    whole = printed("battleReports", {**request, "edition": "gamekeeper"})
    assert ("Wasp 1 fires" in whole, "Frigate" in whole) == (True, True)


def test_a_report_keeps_the_figures_of_open_ships_and_drops_those_of_a_ship_hidden_since():
    end = fought()
    wasp = end["battle"]["fleets"][1]["combatants"][0]
    wasp["ship"]["secrecy"] = {"hidden": True}
    text = printed("battleReports", {"replies": [end]})
    shots = [event for event in end["events"] if event["kind"] == "EVENT_KIND_SHOT"]
    others = [shot["summary"] for shot in shots if wasp["id"] not in (shot["actor"], shot["target"])]
    assert 0 < len(others) < len(shots)
    assert [line for line in others if line not in text] == []
    assert ("Wasp 1" in text, "wasp-1" in text) == (False, False)


def test_a_battles_own_secrecy_covers_its_report():
    end = fought()
    end["battle"] |= {"name": "Ambush", "secrecy": {"hidden": True}}
    assert refusal("empires/battleReports:print", {"replies": [end]}).reason == "CONCEALED"
    assert "Ambush" in printed("battleReports", {"replies": [end], "edition": "gamekeeper"})
    end["battle"]["secrecy"] = {"revealedFields": ["round"]}
    report = call_message("empires/battleReports:print", {"replies": [end]})
    everything = f"{report.file_name} {pdf.bookmarks(report.data)} {pdf.text(report.data)}".lower()
    assert [word for word in ("ambush", "wasp", "resolute", "krell") if word in everything] == []
    assert b"Ambush" not in report.data
