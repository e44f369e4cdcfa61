"""Nights, the log and dice."""

import re
from collections import Counter
from operator import setitem

from playwright.sync_api import expect

from support import pdf
from support.club import GREY, ref
from support.visitor import PHONE, Visitor

VILLAIN = {"name": "Baron Vex", "npc": True, "strong": 1, "clever": 1, "quick": 1, "maxHealth": 60}
MAL = {
    "name": "Mal",
    **dict.fromkeys(["agility", "strength", "vitality", "alertness", "intelligence", "willpower"], "d6"),
    "plotPoints": 1,
}


def test_a_night_that_a_player_starts_still_offers_the_refill_and_its_report_keeps_secrets(visit, keeper):
    pat = keeper.invite("Pat")
    grey = keeper.keep({**GREY, "stuntPoints": 2}, controllers=[pat])
    retired = keeper.keep({**GREY, "name": "Old Tom", "stuntPoints": 0})
    keeper.do("PATCH", f"/records/{retired['id']}", {"setAside": True})
    mal = keeper.keep(MAL, "serenity.Character")
    player = visit("#/log", seat=pat)
    player.sees("Night 1 has not started")
    player.press("Roll d20")

    me = visit("#/log", seat=keeper)
    me.sees("Night 1 has started. Refill Stunt Points for Grey Asher and plot points for Mal?")
    me.look("log-refill")
    me.press("Refill")
    me.sees_no("Night 1 has started. Refill")
    assert (keeper.value(grey)["stuntPoints"], keeper.value(mal)["plotPoints"]) == (6, 6)

    combatants = [{"side": "crew", "character": ref(grey)}, {"side": "foes", "character": VILLAIN}]
    keeper.play("onedice/fights:start", {"combatants": combatants})
    expect(player.page.locator(".story")).to_contain_text("Baron Vex")
    expect(me.page.locator(".story")).to_contain_text("Baron Vex")
    player.sees_no("Undo the last change")
    me.answer("Undo the last change", {}, "Take it back")
    for _ in ("as it happens", "on coming back"):
        player.sees("The Gamekeeper took this back.")
        player.sees_no("Baron Vex")
        player.page.reload()

    spy = keeper.keep({**VILLAIN, "name": "Wraith"}, visibility="gamekeeper")
    keeper.play("onedice/checks:resolve", {"character": ref(spy), "skillName": "Sneaky", "target": 6})
    keeper.play("onedice/checks:resolve", {"character": ref(grey), "skillName": "Bruiser", "target": 6})
    expect(player.page.locator(".story")).to_contain_text("Bruiser")
    expect(player.page.locator(".story")).not_to_contain_text(re.compile("secret|Sneaky"))
    player.look("log-player")
    me.open("End night 1")
    me.set({"Print the night's report": True})
    me.look("end-night")
    report = pdf.text(me.download("End the night"))
    assert set(re.findall("Grey Asher|Wraith|Baron Vex", report)) == {"Grey Asher"}
    me.answer("Start night 2", {}, "Start the night")
    player.sees("Night 2 is in play")


CHECKS = [
    # 3 + 2 + a die makes 8 on a 3 or more.
    ("OneDice Space: a check", {"Ability": 3, "Skill": 2, "Difficulty": "Hard (8): 67%"}, "67% to succeed"),
    # Equal sides draw on 6 rolls in 36, and share the rest.
    ("OneDice Space: an opposed check", {}, "42% to win, and 17% to draw"),
    ("Space Rock: a save", {"Score": 15}, "75% to pass"),
    # Two d4 make 8 on one roll in 16, and both show 1 as often.
    (
        "Serenity: a check",
        {"Attribute": "d4", "Skill": "d4", "Difficulty": "Another number", "Total to reach": 8},
        "6% to succeed, and 6% to botch",
    ),
    # Half of a red die's faces score, so three all fail once in 8.
    ("Adventure System: a check", {"Red dice": 3, "Hits needed": 1}, "88% to succeed"),
    # 7 or less on two dice is 21 in 36.
    ("Space Empires: a shot", {"Level": 5, "Range": "Long"}, "58% to hit"),
]


def test_each_games_check_shows_its_odds_and_a_player_can_roll_it(visit, keeper):
    me = visit("#/log/dice", seat=keeper.invite("Pat"))
    for name, fields, odds in CHECKS:
        me.set({"Game and roll": name, **fields})
        expect(me.page.locator(".check-odds")).to_have_text(odds)
        me.press("Roll")
        expect(me.page.locator(".notice .die").first).to_be_visible()
        me.press("Close the notice")
    me.look("roll-at-a-table")
    assert [event["kind"] for event in keeper.events()].count("EVENT_KIND_PLAY") == len(CHECKS)


def test_real_dice_are_one_setting_and_each_is_asked_for_by_its_place(visit, keeper):
    me = visit("#/log/dice", seat=keeper.invite("Pat"))
    at_the_table = me.page.url
    me.page.goto(f"{me.url}#/")
    me.follow("Roll")
    me.set({"Other dice": "2d6x10"})
    me.press("Roll these")
    expect(me.page.get_by_role("alert")).to_contain_text("2d6x10")
    me.set({"I roll real dice": True, "Other dice": "2d8+1"})
    me.look("roll")
    me.open("Roll these")
    me.sees("Die 1 of 2: roll a d8")
    me.press("7")
    me.sees("Die 2 of 2: roll a d8")
    me.look("real-die")
    me.press("3")
    me.sees("2d8 (7, 3) + 1 = 11")
    me.set({"Game and roll": "Adventure System: a check", "Red dice": 1})
    me.open("Roll")
    me.press("8 Critical")
    me.sees("1 red die (Critical)")

    me.page.goto(at_the_table)
    me.sees("This table does not take your real dice")
    keeper.do("PATCH", "", {"physicalDice": "players"})
    me.sees_no("This table does not take your real dice")
    me.set({"Who sees it": "Private"})
    me.open("Roll 2d6")
    for place, face in [(1, "6"), (2, "5")]:
        me.sees(f"Die {place} of 2: roll a d6")
        me.press(face)
    me.sees("2d6 (6, 5) = 11")
    me.follow("Log")
    expect(me.page.locator(".story .tag")).to_have_text(["Pat", "Secret", "Real dice"])
    expect(me.page.get_by_label("Who sees it").locator(":checked")).to_have_text("Private")


def test_a_table_with_600_systems_and_a_long_log_opens_in_under_300_kb(new_page, server, keeper):
    clusters = [{"number": number, "systems": [{"cell": cell} for cell in range(1, 18)]} for number in range(1, 37)]
    made = keeper.play("onedice/sectors:generate", {"fixed": {"clusters": clusters}}, visibility="public")
    assert sum(len(cluster["systems"]) for cluster in made["sector"]["clusters"]) >= 600
    keeper.keep(GREY)
    for _ in range(300):
        keeper.play("dice:roll", {"expression": "20d100"})
    page, received = new_page(viewport=PHONE), Counter()
    network = page.context.new_cdp_session(page)
    # The stream of events never finishes, so its parts are counted as they come.
    network.on("Network.dataReceived", lambda part: received.update({part["requestId"]: part["encodedDataLength"]}))
    network.on("Network.loadingFinished", lambda end: setitem(received, end["requestId"], end["encodedDataLength"]))
    network.send("Network.enable")
    me = Visitor(page, server, seat=keeper)
    me.go("Cast")
    me.sees("Grey Asher")
    me.go("Log")
    expect(page.locator(".story > li")).to_have_count(25)
    assert 50_000 < received.total() < 300_000
    me.press("Show earlier")
    expect(page.locator(".story > li")).to_have_count(50)
