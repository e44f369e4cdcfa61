import pytest

from starkeeper.api.methods import find_method
from support import pdf
from support.calls import call, call_message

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
    request = {"battle": end["battle"], "events": end["events"]}
    text = printed("battleReports", request)
    assert [line for line in end["trace"]["lines"] if line not in text] == []
    assert " fires " not in printed("battleReports", {**request, "brief": True})
