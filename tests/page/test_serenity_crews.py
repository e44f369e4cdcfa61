"""Making Serenity's crew and foes, and keeping them between scenes, in a browser's own game and at a table."""

import json
import re

from playwright.sync_api import expect

from page.making import jump_to_maker, open_maker, records
from support.visitor import MARKUP
from systems.serenity.view_samples import BLEEDING, CHARACTER, SHIP, firefly, foe, person

MAKERS = "#/cast/add/serenity"


def test_a_player_builds_only_what_they_chose_and_later_shops_and_spends_what_is_left(visit, keeper):
    me = visit(f"{MAKERS}/build/attributes", seat=keeper.invite("Pat"))
    me.set({"Agility": "d12", "Vitality": "d8"})
    me.sees("A Greenhorn has 42 attribute points, and these dice cost 44.")
    me.look("serenity-build")
    me.press("Less: Agility")
    me.sees("0 left")
    me.follow("Next: Skills")
    me.set({"Guns": "d8", "Medical Expertise": "d6"})
    me.sees("48 left")
    me.follow("Kit")
    me.open("Add a weapon")
    me.press(re.compile("^Pistol"))
    me.set({"Credits": "12.5"})
    me.look("serenity-kit")
    me.follow("Next: Name and notes")
    me.set({"Name": MARKUP})
    me.sees("Choose a die for their Storied Past.")
    me.follow("Traits")
    me.choose("d4")
    me.answer("Add a trait", {"Its name": "Loyal"}, "Add")
    me.follow("Name and notes")
    me.press("Send for approval")
    me.sees("to be approved")
    [record] = records(keeper)
    built = record["value"]
    assert (built["storiedPast"], built["skills"]) == ("d4", {"Guns": "d8", "Medical Expertise": "d6"})
    assert [one["name"] for one in built["traits"] + built["weapons"] + built["armour"]] == ["Loyal", "Pistol"]

    keeper.do("POST", f"/records/{record['id']}:approve")
    # Medicine starts with their Alertness of d6, and Guns with their Agility of d10.
    expect(me.page.get_by_role("button", name="Medical Expertise")).to_contain_text("d6 + d6")
    expect(me.page.get_by_role("button", name="Guns")).to_contain_text("d10 + d8")
    me.follow("Shop")
    me.press(re.compile("^Glow Stick"))
    me.sees("Buy for 10.00 cr")
    me.look("serenity-shop")
    me.press("More: Glow Stick")
    me.sees("has 12.50 credits, and cannot pay 20.00.")
    me.press("Less: Glow Stick")
    me.open("Buy for 10.00 cr")
    me.finish("Buy")
    me.sees("has 2.50 cr.")
    me.page.go_back()
    me.follow("Advance")
    me.set({"Pilot": "d10", "Strength": "d8"})
    me.sees("these dice cost 44.")
    me.press("Less: Strength")
    me.open("Advance")
    me.finish("Spend them")
    me.sees("Pilot rises from none to d10.")
    after = keeper.value(record)
    assert (after["skills"]["Pilot"], after["strength"], after["gear"]) == ("d10", "d6", ["Glow Stick"])


def test_a_game_with_no_key_takes_a_rolled_crew_numbered_foes_a_ship_and_a_file(visit):
    me = visit()
    me.start_game("Serenity")
    open_maker(me, "Roll up a character")
    me.set({"Calling": "Doctor", "Name": "Simon"})
    me.sees("Tranquilliser Gun")
    me.look("serenity-generate")
    me.press("Add to the cast")
    me.follow("Edit")
    me.follow("Health")
    me.set({"Wounds": 3})
    me.look("serenity-edit")
    me.press("Save")
    me.sees("Saved.")
    jump_to_maker(me, "serenity", "foes")
    me.choose("Bandit")
    me.set({"How many": 2, "Minions": True})
    me.sees("Bandit 1 to Bandit 2")
    me.press("Add to the cast")
    expect(me.card("Bandit 2")).to_contain_text("Minion")
    expect(me.page.get_by_role("region", name="The party").get_by_role("article")).to_have_count(1)
    jump_to_maker(me, "serenity", "ship")
    me.set({"Name": "Gift", "Speed Class": 5})
    me.sees("5 AU in 18 hours")
    me.press("Add to the cast")
    me.sees("Added Gift.")
    jump_to_maker(me, "serenity", "import")
    me.open("Export")
    sheets = json.loads(me.download("Save the file"))
    assert [(one["name"], one.get("plotPoints"), one["wounds"]) for one in sheets] == [
        ("Simon", 6, 3),
        ("Bandit 1", 0, 0),
        ("Bandit 2", 0, 0),
        ("Gift", None, 0),
    ]
    others = [{**sheets[0], "name": "Zoë"}, firefly(), {"name": "Nobody"}]
    me.upload("Open a file", "crew.json", json.dumps(others, indent=1, ensure_ascii=False).encode())
    me.sees("Nobody: Agility is missing.")
    me.press("Add to the cast")
    expect(me.card("Zoë")).to_be_visible()
    expect(me.card("Summer's Gift")).to_contain_text("Firefly")


def test_the_gamekeeper_patches_up_pays_and_rewards_the_whole_crew_and_no_foe(visit, keeper):
    zoe = keeper.keep(person("Zoe", stun=4), CHARACTER)
    wash = keeper.keep(person("Wash", **BLEEDING), CHARACTER)
    keeper.keep(person("Simon", skills={"Medical Expertise": "d12"}), CHARACTER)
    thug = keeper.keep(foe("Thug", stun=4), CHARACTER)
    keeper.keep(firefly(speed=5), SHIP)
    me = visit("#/campaign", seat=keeper)
    expect(me.page.get_by_label("Who treats them").locator("option:checked")).to_have_text("Simon (d12)")
    me.look("serenity-medicine")
    me.sees("First aid: Wash")
    me.open("Rest for minutes or hours")
    me.sees("Without first aid, Wash may not live.")
    me.set({"Wash": False})
    me.choose("8 hours")
    me.finish("Rest")
    me.follow("Trips")
    # The house rules' own trip is 120 AU at Speed 5. Its fuel is 201.60, and food for six and two passengers is 72.
    me.set({"How far, in AU": 120, "Crew to feed": 6, "In second class": 2})
    me.sees("26.40 cr")
    me.look("serenity-trip")
    me.answer("Share the profit", {}, "Share")
    me.sees("This trip is settled.")
    me.sees_no("Share the profit")
    me.follow("Money")
    me.sees("8.80 cr")
    me.look("serenity-money")
    me.follow("Plot points")
    me.answer("Award the crew plot points", {}, "Award")
    expect(me.card("Simon")).to_contain_text("7 / 12")
    after = [keeper.value(one) for one in (zoe, wash, thug)]
    assert [(one["stun"], one["plotPoints"], one.get("credits")) for one in after] == [
        (0, 7, "8.80"),
        (3, 7, "8.80"),
        (4, 0, None),
    ]
    me.answer("Start the crew's next episode", {}, "Start it")
    expect(me.card("Zoe")).to_contain_text("6 / 12")
