"""OneDice's life between scenes: arriving, trading, mending and flying on, at a table and with no key."""

import json
import re

from playwright.sync_api import expect

from page.making import panel
from support.calls import call
from support.club import GREY, ref
from support.visitor import LAPTOP

SHIP, CLUSTER = "onedice.Ship", "onedice.StarCluster"
TARN = {"cell": 1, "name": "Tarn", "size": 3, "atmosphere": 2, "water": 3, "port": 4, "population": 5, "security": 2}
TARN |= {"civilization": 3, "trade": ["Meat"]}
VELL = {"cell": 2, "name": "Vell", "size": 1, "atmosphere": 2, "water": 0, "port": 5, "population": 6, "security": 3}
VELL |= {"civilization": 5, "trade": ["Tools"]}
REACH = {"name": "The Reach", "systems": [TARN, VELL]}
WREN = {"name": "Wren", "strong": 2, "clever": 2, "quick": 2, "skills": {"Trade": 2, "Pilot": 1}}


def test_three_nights_at_a_table_need_no_notebook(visit, keeper):
    pia = keeper.invite("Pia")
    grey, wren = keeper.keep({**GREY, "health": 2}), keeper.keep(WREN, controllers=[pia])
    officers = [{"character": ref(grey), "stations": ["command", "helm"]}]
    officers.append({"character": ref(wren), "stations": ["sensors"]})
    ship = keeper.keep({"name": "Kestrel", "model": "Lone Trader", "health": 12, "officers": officers}, SHIP)
    keeper.keep(REACH, CLUSTER)

    def purse():
        return keeper.value(ship)["credits"]

    keeper.do("POST", "/nights:start")
    boss = visit("#/campaign", seat=keeper, viewport=LAPTOP)
    boss.sees("Choose where Kestrel starts.")
    boss.press("Start the clock")
    boss.sees("It is day 1.")
    boss.answer("Give it a purse", {"Credits": 50_000, "What for": "Savings"})
    boss.open("Put it on the map")
    boss.choose("Tarn")
    boss.finish("Put it on the map")
    boss.sees_no("First steps")
    loan = {"What to call it": "Loan", "The sum, in credits": 100_000, "Days between payments": 20}
    boss.answer("Add a debt, wages or an income", {**loan, "For a debt or a loan, how many instalments": 20})

    # The book heals 1 Health for each 12 hours of rest, with nobody's care.
    boss.answer("Rest, or let time pass", {"How long": 2})
    boss.answer("Award Experience", {"Or an amount of your own": 25})
    assert keeper.value(grey)["health"] == 2 + 4
    assert [keeper.value(one)["experience"] for one in (grey, wren)] == [25, 25]

    # Wren is not the captain, and trades by her skill. Her form outlasts the Gamekeeper's play.
    trader = visit("#/campaign/onedice/trade", seat=pia)
    trader.open("Buy Meat")
    trader.set({"Units": 10})
    boss.answer("Pay money in", {"Credits": 1000, "What for": "A tip"})
    expect(trader.page.locator(".headline")).to_contain_text("51,000")
    # Meat is standard cargo at 2,000, and the 8 letters of Tarn and Meat make that 105%.
    trader.sees("21,000 credits")
    trader.sees("Up to 24")
    trader.look("campaign-deal")
    trader.finish("Buy 10 units")
    # Dry Vell needs Meat, so it pays 5,000 × 105%, less 472 in duty.
    expect(panel(trader, "Where to sell next")).to_contain_text("+26,780")
    trader.look("campaign-trade")
    expect(trader.page.get_by_role("button", name="Fly Meat to Vell")).to_have_count(0)
    keeper.do("POST", "/nights:end")

    keeper.do("POST", "/nights:start")
    boss.follow("Trade")
    boss.answer("Fly Meat to Vell", {}, "Fly there")
    trader.sees("For sale at Vell")
    trader.answer("Sell Meat", {}, "Sell 10 units")
    # A month's jump and two legs end between days 34 and 41, and the loan falls due on days 21 and 41.
    day = int(re.search(r"Day (\d+)", trader.page.locator(".screen-head").inner_text())[1])
    assert purse() == 51_000 - 21_000 + 47_780 - 5000 * ((day - 1) // 20)
    trader.follow("Today")
    trader.sees("Kestrel: Loan")
    trader.sees_no("Pay money in")
    trader.follow("Wren")
    # Vell is a small world. Clever 2 and Trade 2 need a 2 to reach 6, and Quick 2 in low gravity needs a 6.
    trader.sees("Gravity: low on this world")
    expect(trader.page.get_by_role("button", name=re.compile("^Quick"))).to_contain_text("17%")
    trader.set({"Gravity: low on this world, and standard aboard": "Standard"})
    expect(trader.page.get_by_role("button", name=re.compile("^Quick"))).to_contain_text("50%")
    trader.look("sheet-player")
    keeper.do("POST", "/nights:end")

    keeper.do("POST", "/nights:start")
    boss.follow("Port")
    boss.sees("Repairs")
    # A medium ship's repairs cost 2,000 × 2 for each Health.
    boss.answer("Have the port repair it (12,000 credits)", {})
    assert keeper.value(ship)["health"] == 15
    boss.follow("Today")
    boss.answer("Write a note", {"Title": "The harbour master", "What it says": "He takes bribes."}, "Save the note")
    expect(panel(boss, "Notes on Vell")).to_contain_text("He takes bribes.")
    boss.look("campaign-today")
    boss.follow("Ledger")
    boss.sees("−21,000")
    boss.look("campaign-ledger")
    boss.set({"Search the ledger": "tip"})
    boss.sees_no("−21,000")
    boss.sees("+1,000")

    trader.go("Campaign")
    trader.sees("Kestrel: Loan")
    trader.sees_no("bribes")
    trader.follow("Read the recap")
    trader.set({"Game night": "Night 2"})
    trader.sees("Kestrel went from Tarn to Vell")
    trader.look("recap")


def after_a_battle():
    """Return a saved game in which the Kestrel lies at Tarn, and the Wasp has just surrendered to it."""

    def kept(name, value):
        return {**value, "record": {"id": name}}

    grey = kept("grey", {**GREY, "health": 2})
    reach = kept("reach", call("edits:apply", {"value": {"@type": CLUSTER, **REACH}})["value"])
    del reach["@type"]
    ship = {"name": "Kestrel", "model": "Lone Trader", "credits": 50_000, "officers": [{"character": grey}]}
    placing = {"ship": kept("kestrel", ship), "cluster": reach, "destination": "Tarn", "place": True}
    ship = call("onedice/voyages:fly", placing)["ship"]
    wasp = {"name": "Wasp", "model": "Lone Trader", "npc": True, "credits": 30_000}
    wasp["cargo"] = [{"name": "Spices", "grade": "expensive", "units": 10}]
    sides = [{"side": "Adventurers", "ship": ship}, {"id": "wasp", "side": "Opponents", "ship": wasp}]
    battle = call("onedice/battles:start", {"combatants": sides, "detected": True, "dice": {"seed": "1"}})["battle"]
    ruling = {"commandId": "overrule", "targets": ["wasp"], "inputs": {"ruling": "surrenders"}}
    battle = call("commands:run", {"value": {"@type": "onedice.Battle", **battle}, **ruling})["value"]
    del battle["@type"]
    for combatant in battle["combatants"]:
        if "record" in combatant["ship"]:
            combatant["ship"] = ref({"id": "kestrel"})
    ship["officers"][0]["character"] = ref({"id": "grey"})
    values = {"grey": ("Character", grey), "reach": ("StarCluster", reach), "kestrel": ("Ship", ship)}
    values |= {"battle": ("Battle", battle), "clock": ("Campaign", {"day": 1})}
    things = [{"id": name, "kind": f"onedice.{kind}", "value": value} for name, (kind, value) in values.items()]
    return json.dumps({"format": "starkeeper-game-2", "title": "Prizes", "things": things}).encode()


def test_with_no_key_a_prize_is_plundered_and_kept_and_both_ships_fly_on(visit):
    me = visit()
    me.upload("Open a file", "prizes.json", after_a_battle())
    me.go("Campaign")
    me.open("Take cargo and credits from a beaten ship")
    me.choose("Wasp: 10 units of Spices")
    me.finish("Take cargo and credits from a beaten ship")
    me.answer("Keep a beaten ship", {"A new name for it": "Second Wind"})
    me.sees_no("has won a battle")
    expect(panel(me, "Purses")).to_contain_text("80,000 credits")
    me.open("Fly somewhere near")
    me.sees("1 cell in 1 jump")
    me.press("Cancel")
    me.follow("Trade")
    me.open("Buy for the run: Meat to Vell")
    me.set({"Units": 5})
    me.finish("Buy 5 units")
    me.press(re.compile("^Take .* to Vell$"))
    me.sees("paid on arrival")
    me.open("Fly Spices to Vell")
    me.sees("With Second Wind. The days pass once")
    me.finish("Fly there")
    me.sees("For sale at Vell")
    me.sees_no("paid on arrival")
    me.set({"Ship": "Second Wind"})
    me.sees("There is no cargo to sell.")
    me.sees("For sale at Vell")
    # One jump of a month, and two legs of up to 4 days.
    me.sees(re.compile(r"Day 3\d"))

    me.follow("Today")
    expect(panel(me, "The party")).to_contain_text("9 / 9")
    me.answer("Share out a reward", {"Credits in all": 700})
    expect(panel(me, "Purses")).to_contain_text("700 credits")
    me.answer("Write a note", {"Title": "A buyer", "Private part": "She is a spy."}, "Save the note")
    me.follow("See it on the map")
    me.sees("She is a spy.")
    me.page.get_by_text("Its market").click()
    me.sees("Your Spices")
    me.sees("Agricultural, information, natural, novelty and processed goods")
    me.look("place-market")
    me.follow("See it as players do")
    me.sees_no("She is a spy.")

    me.go("Cast")
    me.follow("Kestrel")
    me.sees("What you can do")
    me.look("sheet-ship")
    me.follow("Trade")
    me.open("Sell Meat")
    me.sees("23,890 credits")
    me.finish("Sell 5 units")
    me.sees_no("5 units, cost")
    me.press("Undo")
    me.sees("5 units, cost 10,500")
