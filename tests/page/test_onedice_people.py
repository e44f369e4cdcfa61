"""Making, editing, equipping and training OneDice's people, in a browser's own game and at a table."""

import re

from playwright.sync_api import expect

from page.making import jump_to_maker, open_maker, pick, records
from support.club import GREY
from support.visitor import MARKUP

MAKERS = "#/cast/add/onedice"
PASTED = """Miner S 2, C 2, Q 2, H 6, D 6, Mv 10, Sk Bludgeon 1 X 25
Mule, S 5 Q 2 H 11 D 6 Mv 40 Cr 2/6
Nobody S 2, C lots
"""


def test_a_player_builds_their_own_through_a_reload_and_mends_it_before_approval(visit, keeper):
    me = visit(f"{MAKERS}/build", seat=keeper.invite("Pat"))
    me.choose("Halu")
    me.follow("Next: Abilities")
    me.sees("From 2 to 3")
    me.press("More: Strong")
    me.press("More: Quick")
    me.sees("0 left")
    me.follow("Skills")
    me.set({"Pilot": 2, "Shooting": 2})
    me.follow("Job")
    me.choose("Captain")
    me.follow("Name and notes")
    me.page.reload()
    me.sees("Pilot would be 3")
    me.follow("Skills")
    me.sees("Pilot would be 3")
    me.look("build-skills")
    me.press("Less: Pilot")
    me.answer("Add a speciality", {"Speciality": "Chor"}, "Add")
    me.follow("Next: Money and kit")
    me.choose("Auto Pistol")
    me.press("Roll for money")
    pick(me, "Medi-Pack")
    me.sees("1 in the basket")
    me.follow("Next: Name and notes")
    me.set({"Name": MARKUP})
    me.press("Send for approval")
    me.follow("Edit")
    me.set({"Name": "Shaara"})
    me.press("Save")
    me.sees("Saved.")
    [record] = records(keeper)
    shaara = record["value"]
    assert (record["pending"], shaara["name"]) == (True, "Shaara")
    assert [shaara[ability] for ability in ("strong", "clever", "quick")] == [2, 2, 3]
    assert shaara["skills"] == {"Command": 1, "Pilot": 2, "Trade": 1, "Shooting": 2, "Language (Chor)": 1}
    assert [thing["name"] for thing in shaara["weapons"] + shaara["gear"]] == ["Auto Pistol", "Medi-Pack"]
    assert shaara["credits"] in [face * 1000 - 500 for face in range(1, 7)]


def test_a_crew_is_handed_out_refers_to_its_officers_and_goes_with_one_undo(visit, keeper):
    player = keeper.invite("Pat")
    me = visit(f"{MAKERS}/crew", seat=keeper)
    me.set({"How many": 2, "Kind": "Traders", "The ship's name": "Magpie"})
    expect(me.page.get_by_role("article")).to_have_count(3)
    me.set({"Played by": "Pat"})
    me.look("crew")
    me.press("Keep them all")
    me.sees("Added the Magpie and its crew of 2.")
    first, second, ship = records(player)
    assert (first["controllers"], second["controllers"]) == ([player.id], [])
    assert [one["character"]["record"]["id"] for one in ship["value"]["officers"]] == [first["id"], second["id"]]
    me.press("Undo")
    expect(me.page.get_by_role("article")).to_have_count(0)
    assert records(keeper) == []


def test_a_game_with_no_key_takes_imports_opponents_mooks_and_vehicles(visit):
    me = visit()
    me.start_game()
    open_maker(me, "Import or export")
    me.set({"Paste here": PASTED + "Tub, S 4 Q 3 H 20 D 8 Mv 3 Ju 1 Cr 4 Sz med Cost 1.5M"})
    me.sees("1 line not read")
    me.sees("3 of 3 to add")
    expect(me.page.get_by_role("listitem").filter(has_text="Line 3")).to_contain_text("Nobody S 2, C lots")
    me.look("import")
    me.press("Add to the cast")
    for name in ("Miner", "Mule", "Tub"):
        expect(me.card(name)).to_be_visible()

    jump_to_maker(me, "onedice", "import")
    me.sees("0 of 3 to add")
    me.upload("Open a file", "party.csv", "Name;Strong;Clever;Quick\r\nZoë;2;2;2\r\n".encode("cp1252"))
    expect(me.page.get_by_role("dialog")).to_contain_text("was not saved as UTF-8")
    me.finish("Use this one")
    me.sees("1 of 1 to add")
    me.press("Add to the cast")
    expect(me.page.get_by_role("heading", level=1)).to_have_text("Zoë")

    jump_to_maker(me, "onedice", "opponents")
    pick(me, "Bartender")
    pick(me, "Bartender")
    me.look("opponents")
    me.press("Add to the cast")
    expect(me.card("Bartender 2")).to_be_visible()

    jump_to_maker(me, "onedice", "mooks")
    me.set({"Name": "Dock guards", "How many": 8})
    me.press("Add to the cast")
    me.follow("Edit")
    me.press("Less: How many")
    me.press("Save")
    me.sees("7 / 7")

    jump_to_maker(me, "onedice", "vehicle")
    pick(me, "Airboat")
    me.set({"Full Health": 14})
    me.sees("Reset to 10")
    me.press("Add to the cast")
    me.follow("Edit")
    expect(me.page.get_by_label("Health now")).to_have_value("14")

    jump_to_maker(me, "onedice", "import")
    me.follow("Export")
    assert "\r\nZoë," in me.download("Save the roster").decode("utf-8-sig")
    assert "Mule" in me.download("Save the stat blocks").decode()


def test_a_player_shops_sells_and_trains(visit, keeper):
    player = keeper.invite("Pat")
    earned = {"credits": 8000, "level": 1, "experience": 1500, "weapons": [{"name": "Sword"}]}
    grey = keeper.keep({**GREY, **earned}, controllers=[player])
    me = visit(f"#/cast/{grey['id']}", seat=player)
    me.follow("Shop")
    pick(me, "Power Armour")
    me.sees("3,000 left")
    me.sees("Defence from 9 to 11")
    pick(me, "Combat Rifle")
    pick(me, "Sights for Combat Rifle")
    me.look("shop")
    me.open(re.compile("^Buy for"))
    me.finish("Buy")
    me.sees("The basket is empty")
    purse = keeper.value(grey)["credits"]
    me.follow("Sell")
    me.press("More: Sword")
    me.open("Sell for 15 cr")
    me.finish("Sell")
    expect(me.page.get_by_label("Sword", exact=True)).to_have_count(0)

    me.follow("Grey Asher")
    me.follow("Level up")
    me.sees("Level 5 gives 1 Ability Point.")
    me.press("More: Strong")
    expect(me.page.get_by_role("button", name="More: Quick")).to_be_disabled()
    me.press("More: Bruiser")
    me.look("level-up")
    me.open("Go up to level 5")
    me.finish("Spend")
    me.sees("Grey Asher is level 5, with Strong 4 and Bruiser 3.")
    after = keeper.value(grey)
    assert (after["strong"], after["unspentSkillPoints"], after["credits"]) == (4, 1, purse + 15)
    assert [(one["name"], one["attachments"][0]["name"]) for one in after["weapons"]] == [("Combat Rifle", "Sights")]


def test_an_edit_marks_what_is_set_by_hand_and_keeps_what_play_changed(visit, keeper):
    grey = keeper.keep({**GREY, "move": 25, "credits": 10})
    me = visit(f"#/cast/{grey['id']}/edit", seat=keeper)
    me.press("More: Strong")
    expect(me.page.get_by_label("Full Health", exact=True)).to_have_value("12")
    me.set({"Defence": 9, "Health now": 40})
    me.sees("above their full Health of 12")
    me.look("edit")
    me.set({"Health now": 5})
    me.press("Reset to 20: Move")
    me.follow("Skills")
    me.open("Add a skill")
    pick(me, "Sneaky")
    me.follow("Kit")
    me.open("Add a weapon")
    pick(me, "Sword")
    me.answer("Change Sword", {"Name": "Old Faithful"}, "Done")
    me.follow("Story")
    me.set({"Private notes": "A traitor"})
    keeper.do("PATCH", f"/records/{grey['id']}", {"value": {**grey["value"], "credits": 99}})
    me.page.reload()
    me.press("Save")
    me.sees("Saved.")
    after = keeper.value(grey)
    assert [after[figure] for figure in ("maxHealth", "health", "defence", "move", "credits")] == [12, 5, 9, 20, 99]
    assert (after["skills"]["Sneaky"], after["gamekeeperNotes"]) == (1, "A traitor")
    assert [(one["name"], one["skill"], one["damage"]) for one in after["weapons"]] == [("Old Faithful", "Blades", 3)]


def test_a_player_cannot_edit_an_approved_sheet_that_is_put_away(visit, keeper):
    player = keeper.invite("Pat")
    grey = keeper.keep(GREY, controllers=[player])
    me = visit(f"#/cast/{grey['id']}", seat=player)
    shop = me.page.get_by_role("link", name="Shop")
    expect(shop).to_be_visible()
    keeper.do("PATCH", f"/records/{grey['id']}", {"setAside": True})
    me.sees("This has been put away")
    expect(shop.or_(me.page.get_by_role("link", name="Edit"))).to_have_count(0)
