"""The web page with no key: preparing a game, printing it, and rolling."""

import json
import re

from playwright.sync_api import expect

from support import pdf
from support.page import DESKTOP, MARKUP, PHONE, Person, lan_url

MINER = "Miner S 2, C 2, Q 2, H 6, D 6, Mv 10, Sk Bludgeon 1"
OPPONENTS = [f"Thief {number}" for number in range(1, 9)] + [f"Miner {number}" for number in range(1, 5)]


def test_from_an_empty_page_to_a_pdf_with_a_player_safe_map(server, new_page, tmp_path):
    keeper = Person(page := new_page(**DESKTOP), lan_url(server))
    keeper.sees("Prepare a game, print it")
    keeper.look("home")
    keeper.go("Prepare")
    keeper.answer("Generate…", {"How many": 4}, "Generate")
    keeper.open("Build one…")
    keeper.set({"Name": MARKUP, "Job": "Bodyguard", "Strong": 3, "Clever": 3, "Quick": 3, "Weapon": "Heavy Pistol"})
    keeper.press("Add")
    expect(keeper.here.get_by_role("alert")).to_contain_text("must add up to 6, not 9")
    keeper.set({"Clever": 1, "Quick": 2})
    for skill in ("Bruiser", "Dodgy", "Sneaky", "Shooting"):
        keeper.press("Add: Skill Points to add")
        page.keyboard.type(skill)
    keeper.look("build")
    keeper.finish("Add")
    # Health is three times Strong, and follows an edit.
    expect(keeper.card(MARKUP)).to_contain_text("9 / 9")
    keeper.answer(f"Edit: {MARKUP}", {"Strong": 4}, "Save")
    for name, figures in (("Old Betsy", "damage 4, 25 m"), ("Dagger", "damage 2")):
        keeper.open(f"Edit: {MARKUP}")
        keeper.here.get_by_role("group", name="Weapons").get_by_label("Name", exact=True).fill(name)
        keeper.finish("Save")
        expect(keeper.card(MARKUP)).to_contain_text(f"{name} ({figures})")
    expect(keeper.card(MARKUP)).to_contain_text("12 / 12")
    keeper.look("party")
    party = page.get_by_role("article").get_by_role("heading").all_inner_texts()
    assert len(party) == 5

    keeper.go("Ships")
    keeper.answer("Add a ship…", {"Name": "Kestrel", "Model": "Frigate"}, "Add")
    keeper.look("ships", axe=False)
    keeper.go("Opponents")
    keeper.answer("From the catalogue…", {"Opponent": "Thief", "How many": 8, "Also armed with": "Dagger"}, "Add")
    keeper.open("Paste stat blocks…")
    keeper.set({"Stat blocks": f"{MINER}\nOgre S 2, C lots", "How many of each": 4})
    keeper.press("Add")
    expect(keeper.here.get_by_role("alert")).to_contain_text("Line 2")
    keeper.set({"Stat blocks": MINER})
    keeper.finish("Add")
    keeper.sees("12 opponents")
    keeper.look("opponents", axe=False)

    keeper.go("Map")
    keeper.answer("Generate a map…", {"Name": "Avalon Reach", "To players, everything starts": "Hidden"}, "Generate")
    keeper.answer("Mark many…", {"Which places": "The whole map", "To players": "Known"}, "Mark")
    systems = page.evaluate("JSON.parse(localStorage['starkeeper.game']).things.at(-1).value.systems")
    systems = [system for system in systems if "port" in system]  # A station has none to edit.
    secret, known, other = (f"{system['cell']:03} {system['name']}" for system in systems[:3])
    keeper.set({f"What players know of {secret}": "Hidden"})
    keeper.press(secret)
    keeper.answer("Edit", {"Name": "Pirate Haven"}, "Save")
    keeper.press(known)
    expect(keeper.card(systems[1]["name"])).to_be_visible()
    keeper.answer("Edit", {"Private notes": "The scouts are smugglers.", "Port": 6}, "Save")
    keeper.sees("The scouts are smugglers.")
    keeper.look("map")
    keeper.press("Players' edition")
    keeper.look("map-players", axe=False)
    assert not re.search("Pirate Haven|smugglers", page.locator("main").inner_html())

    keeper.open("Plan a route…")
    assert not re.search("Pirate Haven", keeper.here.inner_html())
    keeper.set({"From": known, "To": other, "Jump rating": 10})  # No two cells of a cluster are further apart.
    keeper.press("Plan")
    expect(keeper.here.locator(".headline b")).to_have_text("1 jump")
    keeper.press("Close")

    keeper.go("Forecast")
    keeper.press("Tick all")
    keeper.forecast("Forecast", runs=5)
    keeper.sees("Played out 5 times")
    falls = page.locator(".charts > div", has_text="Who falls")
    assert sorted(falls.locator("dt").all_text_contents()) == sorted([*party, *OPPONENTS])
    expect(falls.locator("dt:visible").last).to_have_text("Thief 4")
    keeper.sees("4 more")
    keeper.look("forecast")

    page.reload()
    saved = tmp_path / "game.json"
    saved.write_text(keeper.download("Save to a file").decode(), encoding="utf-16")
    keeper.answer("New game…", {}, "Empty the page")
    damaged = json.loads(saved.read_text(encoding="utf-16"))
    damaged["things"][0]["value"]["weapons"] = 7
    upload = page.locator("input[type=file]")
    upload.set_input_files({"name": "x.json", "mimeType": "application/json", "buffer": json.dumps(damaged).encode()})
    keeper.sees("“Weapons” cannot be read")
    upload.set_input_files(saved)
    keeper.sees("Opened the saved game.")

    keeper.go("Print")
    keeper.look("print")
    pack = keeper.download("Make the PDF")
    text = pdf.text(pack)
    known = [*party, "Kestrel", systems[1]["name"]]
    assert [name for name in known if name not in text] == []
    assert [name for name in ["Pirate Haven", "smugglers", *OPPONENTS] if name in text] == []
    keeper.set({"Edition": "Gamekeeper's: everything"})
    text = pdf.text(keeper.download("Make the PDF"))
    assert [name for name in [*known, "Pirate Haven", *OPPONENTS] if name not in text] == []


def test_house_rules_homebrew_and_a_sector_on_a_phone(server, new_page):
    keeper = Person(page := new_page(**PHONE, color_scheme="dark"), f"{lan_url(server)}/#/prepare/rules")
    keeper.sees("Whatever you leave alone")
    page.locator("summary", has_text="Characters").click()
    keeper.set({"Stunt Points": 4})
    keeper.look("phone-rules")
    keeper.press("Save house rules")
    keeper.sees("House rules saved.")
    keeper.go("Homebrew")
    keeper.set({"Kind": "Weapons", "Start from": "Laser Pistol"})
    keeper.answer("Copy and change…", {"Name": "Zapper", "Damage": 11}, "Save")
    keeper.look("phone-homebrew", axe=False)
    keeper.go("Party")
    keeper.answer("Generate…", {"How many": 1, "Species": "Human"}, "Generate")
    expect(page.get_by_role("article")).to_contain_text(re.compile(r"Stunt Points\s*4 / 4"))
    keeper.look("phone-party")
    keeper.go("Roll")
    keeper.set({"Game and roll": "OneDice Space: a character's check"})
    keeper.sees("Who rolls")
    keeper.sees("chance to succeed")
    keeper.go("Prepare")
    keeper.go("Opponents")
    keeper.answer("From the catalogue…", {"Opponent": "Thief", "Also armed with": "Zapper"}, "Add")
    keeper.sees("Zapper (damage 11")
    keeper.press("Remove: Thief")
    keeper.press("Undo")
    expect(keeper.card("Thief")).to_be_visible()

    keeper.go("Map")
    keeper.answer("Generate a map…", {"Size": "A sector: 36 clusters", "Cells": "Hex"}, "Generate")
    expect(page.locator(".pin")).to_have_count(36)
    keeper.look("phone-sector", axe=False)
    page.locator(".pin").nth(7).click()
    expect(page.get_by_label("Cluster", exact=True)).to_have_value("8")
    keeper.answer("Mark many…", {"Which places": "This cluster", "To players": "Position only"}, "Mark")
    keeper.press("Players' edition")
    keeper.sees("Unexplored")
    keeper.look("phone-cluster", axe=False)


def test_each_system_shows_its_odds_and_rolls_by_keyboard(server, new_page):
    roller = Person(page := new_page(**DESKTOP), f"{lan_url(server)}/#/roll")
    odds = page.locator(".odds .headline b")
    checks = [
        # 3 + 2 + a die makes 8 on a 3 or more.
        ("OneDice Space: a check", {"Ability score": 3, "Skill rank": 2, "Difficulty": "Hard (8)"}, "67%"),
        ("Space Rock: a save", {"Score": 15}, "75%"),
        # Two d4 make 8 on one roll in 16.
        ("Serenity: a check", {"Attribute": "d4", "Skill": "d4", "Or a total to beat": 8}, "6%"),
        # Half of a red die's faces score, so three all fail once in 8.
        ("Adventure System: a check", {"Red dice": 3, "Hits needed": 1}, "88%"),
        # 7 or less on two dice is 21 in 36.
        ("Empires: a shot", {"Level": 5, "Range": "Long"}, "58%"),
    ]
    for name, fields, chance in checks:
        roller.set({"Game and roll": name, **fields})
        expect(odds).to_have_text(chance)
        page.get_by_role("button", name="Roll", exact=True).press("Enter")
        expect(page.locator(".result .headline")).to_have_text(re.compile("Success|Failure"))
    roller.set({"Game and roll": checks[0][0], "I roll real dice": True})
    roller.open("Roll")
    roller.press("2")
    expect(page.locator(".result")).to_contain_text(re.compile(r"Failure.*2 \+ 3.* = 7"))
    roller.press("Dark theme")
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(odds).to_be_visible()
    roller.look("roll")
