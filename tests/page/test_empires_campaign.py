"""Empires, their ships and their fleets, and a referee's turn between battles."""

import json
import re

from playwright.sync_api import expect

from page.making import pick
from support.visitor import MARKUP

SHIP, EMPIRE = "empires.Ship", "empires.Empire"


def kept(keeper, kind):
    return [record["value"] for record in keeper.do("GET", f"/records?kind={kind}")["records"]]


def test_a_design_is_held_to_its_hull_and_saves_only_what_was_chosen(visit, keeper):
    keeper.keep({"name": "Terra", "technology": {"Laser": 5, "Fusion Drive": 1}}, EMPIRE)
    me = visit("#/cast/add/empires/design", seat=keeper)
    me.set({"Empire": "Terra", "Fleet": "Home Fleet "})
    me.follow("Next: Hull and drive")
    me.choose("Frigate")
    me.sees("2 left")
    me.follow("Next: Fittings")
    me.sees("3 damage, hitting 92%")
    pick(me, "Laser")
    me.sees("carries at most 1 Laser")
    pick(me, "Structural Armour")
    me.sees("Cost 200")
    me.look("empires-fittings")
    me.follow("Next: Name and notes")
    me.set({"Name": "Vigil"})
    me.press("Add to the cast")
    me.sees("Added Vigil.")
    [vigil] = kept(keeper, SHIP)
    assert [(one["name"], one["level"]) for one in vigil["fittings"]] == [("Laser", 5), ("Structural Armour", 1)]
    assert (vigil["empire"], vigil["fleet"], vigil["secrecy"]["hidden"]) == ("Terra", "Home Fleet", True)
    assert ("commander" in vigil, vigil["notes"], vigil["electronics"]) == (False, "", 0)

    me.follow("Edit")
    me.set({"Commander": "Okoro"})
    me.follow("Damage")
    me.set({"Armour lost": 3})
    me.sees("7 / 10")
    me.look("empires-damage")
    me.press("Save")
    me.sees("Saved.")
    assert kept(keeper, SHIP)[0]["commander"]["name"] == "Okoro"


def test_a_game_with_no_key_has_empires_fleets_and_a_budget(visit):
    me = visit()
    me.start_game("Space Empires")
    me.go("Campaign")
    me.answer("Found an empire", {"Name": MARKUP}, "Found it")
    me.follow(f"Add ships to {MARKUP}")
    pick(me, "Picket")
    me.set({"How many": 3})
    me.sees("at 100 each")
    me.look("empires-stock")
    me.press("Add to the cast")
    expect(me.page.get_by_role("region", name=MARKUP).get_by_role("article")).to_have_count(3)

    me.go("Campaign")
    me.answer(f"Name and government: {MARKUP}", {"Name": "Krell"}, "Save")
    me.answer("Form a fleet for Krell", {"Name": "Swarm", "Picket 1": True, "Picket 3": True}, "Save")
    me.open("Travel: Swarm")
    me.set({"How far": 7})
    me.sees("7 takes 4 jumps: 240 days")
    me.press("Close")
    me.follow("Armies of Krell")
    me.press("Add an army")
    me.set({"Division": 13})
    me.follow("Income")
    me.set({"Income": 1000})
    me.press("Save")
    me.sees("Saved.")

    me.go("Campaign")
    me.follow("Budget")
    # Three cutters at 15, and thirteen divisions at 25, which are over 300 and so doubled.
    me.sees("Total 695")
    me.page.get_by_text("Research", exact=True).first.click()
    me.press("More: Electronics")
    me.sees("195 over")
    me.page.get_by_text("Build ships", exact=True).click()
    me.sees("Cutter, 100 each")
    me.set({"Picket": 2})
    me.sees("Build Picket, 2 at 100")
    me.look("empires-budget")


def test_a_referee_hands_out_a_fleet_and_invades_and_explores_in_secret(visit, keeper):
    ann, bob = keeper.invite("Ann"), keeper.invite("Bob")
    armies = [{"name": "Marines", "units": [{"name": "Division"}]}]
    terra = keeper.keep({"name": "Terra", "government": "Democracy", "armies": armies}, EMPIRE, visibility=None)
    keeper.keep({"name": "Krell", "government": "Hive", "income": 900}, EMPIRE, visibility=None)
    for name, damage in (("Valiant", {"generatorLost": True}), ("Vigil", {})):
        ship = {"name": name, "hull": "Cruiser", "drive": "Fusion-1", "fittings": [{"name": "Batt"}], "damage": damage}
        keeper.keep({**ship, "empire": "Terra", "fleet": "Home Fleet"}, SHIP, visibility=None)
    keeper.do("PATCH", "", {"physicalDice": "gamekeepers"})
    me = visit("#/campaign/empires", seat=keeper)
    me.sees("Generator lost")
    me.look("empires-fleets")
    me.answer("Repair: Home Fleet", {}, "Repair")
    me.sees_no("Generator lost")
    me.answer("Players: Home Fleet", {"Who commands these ships": "Ann"}, "Save")
    assert ([ship["name"] for ship in kept(ann, SHIP)], kept(bob, SHIP)) == (["Valiant", "Vigil"], [])

    me.page.evaluate("localStorage['starkeeper.realDice'] = 'true'")
    me.follow("Invade")
    me.page.reload()
    me.set({"Attacker's army": "Terra: Marines", "Attacker's fleet in orbit": "Home Fleet", "Militia": 20})
    me.set({"They are allies": True})
    me.sees("A Democracy respects its allies")
    me.set({"They are allies": False})
    me.sees("Strength 40 against 20.")
    me.look("empires-invasion")
    me.press("Fight a round")
    show_dice(me, 2, 3)
    # 5, less 2 for the battery and 1 for the odds: the defenders are eliminated, and the attacker loses half of 20.
    me.sees("1 × Division (10 strength lost)")
    me.sees("The attacker wins")
    me.press("Undo")
    me.sees("Strength 40 against 20.")
    assert keeper.value(terra)["armies"][0]["units"][0]["lost"] == 0

    me.follow("Explore")
    me.set({"Systems": "Vega"})
    me.press("Explore")
    show_dice(me, 1, 1, 1, 2, 3, 4)
    me.sees("Primitive natives: Democracy")
    me.sees("Vega has a habitable planet and primitive natives.")
    me.look("empires-explore")
    me.open("Approach Vega")
    me.press("Roll")
    show_dice(me, 3, 4)
    me.sees("alliance")
    me.follow("Other")
    me.open("Count troops")
    me.set({"World": "Colony", "Division": 2})
    me.sees("takes 40 troops to occupy, and has 50: enough")
    me.press("Close")
    for button, fields, faces, said in [
        ("Start a project", {"The year it begins": 10}, (3, 3), "done in year 15"),
        ("Send spies", {"The two trade": True}, (4,), "The attempt succeeds, undetected."),
        ("Patrol a sector", {"Vigil": True}, (6,), "slips by, on a 6"),
        ("Demand surrender", {}, (4,), "the unit yields"),
    ]:
        me.open(button)
        me.set(fields)
        me.press("Roll")
        show_dice(me, *faces)
        me.sees(said)
    assert re.findall("Terra|Marines|Vega|Valiant|alliance", json.dumps(bob.events())) == []


def test_a_player_has_the_fleets_and_budget_of_their_own_empire_alone(visit, keeper):
    ann = keeper.invite("Ann")
    named = {"secrecy": {"revealedFields": ["name"]}}
    keeper.keep({"name": "Krell", "income": 900, **named}, EMPIRE, visibility=None)
    keeper.keep({"name": "Terra", "income": 500, **named}, EMPIRE, [ann], visibility=None)
    keeper.keep(
        {"name": "Fang", "hull": "Cutter", "empire": "Krell", "fleet": "Ambush", **named}, SHIP, visibility=None
    )
    keeper.keep({"name": "Valiant", "hull": "Cruiser", "empire": "Terra", **named}, SHIP, [ann], visibility=None)
    me = visit("#/campaign/empires/invasion", seat=ann)
    expect(me.page.get_by_role("region", name="Terra")).to_contain_text("Valiant")
    expect(me.page.get_by_role("region", name="Other ships")).to_contain_text("Fang")
    me.sees_no(re.compile("Ambush|900|Invade|Found an empire"))
    me.follow("Budget")
    me.sees("Plans for Terra")
    me.sees("460 left")


def show_dice(me, *faces):
    for face in faces:
        prompt = me.page.get_by_role("dialog", name="roll a d6")
        button = prompt.get_by_role("button", name=str(face)).element_handle()
        button.press("Enter")
        button.wait_for_element_state("hidden")
    expect(me.page.locator("dialog[open]")).to_have_count(0)
