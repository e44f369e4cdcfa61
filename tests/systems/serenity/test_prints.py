import pytest

from support import pdf
from support.calls import call_message

ATTRIBUTES = dict.fromkeys(["agility", "strength", "vitality", "alertness", "intelligence", "willpower"], "d8")
LONG = "<b>Зоя</b> & " + "Washburne " * 8


def test_a_sheet_is_one_page_with_the_derived_figures_and_no_secrets():
    zoe = {
        **ATTRIBUTES,
        "name": "Zoe",
        "skills": {"Athletics": "d12+d2"},
        "weapons": [{"name": "Rifle"}],
        "armour": [{"name": "Plate Vest"}],
        "gamekeeperNotes": "A mole",
    }
    data = call_message("serenity/sheets:print", {"characters": [zoe], "blanks": 1, "page": {"paper": "letter"}}).data
    filled, blank = pdf.pages(data)
    for words in ("Zoe", "d6 + d12+d2", "+11", "d8 W", "110 ft", "unofficial"):
        assert words in filled
    assert "A mole" not in filled
    assert "Storied Past" in blank
    pdf.assert_legible(data)


def test_a_ship_card_gives_speed_and_range():
    ship = {**ATTRIBUTES, "name": "Summer's Gift", "speed": 5, "fuelPods": 1}
    data = call_message("serenity/shipCards:print", {"ships": [ship], "blanks": 1}).data
    (page,) = pdf.pages(data)
    for words in ("Summer's Gift", "6.7", "653 hours"):
        assert words in page
    pdf.assert_legible(data)


@pytest.mark.parametrize("kind", ["sheets", "shipCards"])
def test_the_longest_names_and_lists_stay_legible(kind):
    utmost = {**dict.fromkeys(ATTRIBUTES, "d12+d12"), "name": LONG, "notes": LONG * 30, "wounds": 1000, "stun": 1000}
    named = [{"name": f"{LONG}{number}"} for number in range(30)]
    character = {
        **utmost,
        "weapons": [{**entry, "damage": "d12+d12", "range": 10000, "magazine": 1000} for entry in named],
        "traits": [{**entry, "die": "d12+d12"} for entry in named],
        "gear": [LONG] * 100,
        "shock": 1000,
    }
    ship = {**utmost, "model": LONG, "crew": [LONG] * 50, "tankTons": 100000, "fuelPods": 1000}
    request = {"characters": [character]} if kind == "sheets" else {"ships": [ship]}
    data = call_message(f"serenity/{kind}:print", request).data
    assert "<b>Зоя</b> &" in pdf.text(data)
    pdf.assert_legible(data)
