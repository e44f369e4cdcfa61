import pytest

from support import pdf
from support.calls import call, call_message

CARDS = "onedice/shipCards:print"
BOOK = [{"model": ship["name"]} for ship in call("onedice/catalog/ships", {})["ships"]]
PILOT = {"name": "Ines <b>Ferreira</b>", "strong": 2, "clever": 2, "quick": 2, "skills": {"Pilot": 2}}


def printed(route, request):
    document = call_message(route, request)
    assert document.warnings == []
    pdf.assert_legible(document.data)
    return pdf.pages(document.data)


def test_every_book_ship_fits_one_card():
    assert len(printed(CARDS, {"ships": BOOK})) == 36 / 2


def test_cards_are_four_to_a_page_unless_a_ship_needs_more_room():
    assert len(printed(CARDS, {"ships": [{"model": "Frigate"}] * 4})) == 1
    assert (
        len(printed(CARDS, {"ships": [{"model": "Frigate"}] * 3 + [{"model": "Advanced Huge Battle Spaceship"}]})) == 2
    )


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_largest_and_smallest_ships_fit_one_sheet_each(paper):
    ships = [{"model": name} for name in ("Advanced Huge Battle Spaceship", "Battle-Station", "Basic Escape Pod")]
    assert len(printed(CARDS, {"ships": ships, "layout": "sheets", "page": {"paper": paper}})) == 3


@pytest.mark.parametrize("layout", ["unspecified", "sheets"])
def test_a_ship_shows_its_thresholds_stations_and_improvements(layout):
    build = {"name": "Titan", "model": "Advanced Huge Battle Spaceship", "improvements": [{"name": "Shields 20"}]}
    ship = call("onedice/ships:build", {**build, "officers": [{"character": PILOT, "stations": ["helm"]}]})["ship"]
    (page,) = printed(CARDS, {"ships": [{**ship, "gamekeeperNotes": "A mole aboard"}], "layout": layout})
    explosion = "At 60: explodes" if layout == "sheets" else "At -60: explodes"
    for words in ("At 30: rolls -2", "At 0: hulk", explosion, "At 1,000: rolls -2", PILOT["name"], "Shields 20", "+6"):
        assert words in page
    assert "mole" not in page
    assert "2 of 2" not in page


@pytest.mark.parametrize("layout", ["cards", "sheets"])
def test_the_longest_names_and_lists_stay_legible(layout):
    ship = {"name": "Wanderer " * 22, "strong": 100, "quick": 100, "maxHealth": 1000, "health": -999, "defence": 1000}
    ship |= {"size": "huge", "crew": {"maxHealth": 100_000}, "cargoCapacity": 10**8, "notes": "Long log. " * 300}
    ship["weapons"] = [{"kind": "energy_torpedoes", "name": f"{n} " + "W" * 90, "count": 1000} for n in range(12)]
    ship["officers"] = [{"character": {**PILOT, "name": "Ines " * 40}}]
    ship["cargo"] = [{"grade": "cheap", "units": 10**6, "name": "Ore " * 25}] * 50
    assert "11 WWW" in " ".join(printed(CARDS, {"ships": [ship], "layout": layout}))


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_quick_reference_is_one_page_and_follows_house_rules(paper):
    options = {"fights": {"tieHits": True, "luckyHits": True}, "ships": {"systemDamage": True, "roundSeconds": 30}}
    (plain,) = printed("onedice/quickReference:print", {"page": {"paper": paper}})
    (house,) = printed("onedice/quickReference:print", {"page": {"paper": paper}, "options": options})
    for words in ("Equal or beat Defence", "30 seconds", "life support"):
        assert words in house
        assert words not in plain


def test_a_battle_report_tells_each_round_and_adds_up_the_damage():
    ships = [{"side": "Navy", "ship": {"model": "Frigate"}}, {"side": "Smugglers", "ship": {"model": "Lone Trader"}}]
    start = call("onedice/battles:start", {"name": "Gliese", "combatants": ships, "dice": {"faces": [6, 1]}})
    fire = {"battle": start["battle"], "actions": [{"actor": "frigate", "fire": {}}], "dice": {"faces": [2]}}
    (page,) = printed("onedice/battleReports:print", {"replies": [start, call("onedice/battles:advance", fire)]})
    for words in ("Navy won", "2 + 11 (Strong) = 13 against Defence 8", "1 / 1 5", "Adrift 10 / 15 0 / 10"):
        assert words in page
