"""Nothing is lost. `released` holds what the page of release 0.1.0 left in a browser; its saved files were the same."""

import gzip
import json
import re
from pathlib import Path

from playwright.sync_api import expect

from support.club import GREY, ref
from support.visitor import PHONE, Visitor

RELEASED = Path(__file__).parent / "released"
OLD_GAME = gzip.decompress((RELEASED / "game.json.gz").read_bytes())
OLD_CAST = ["Wren", "Grey Asher", "Odile Marsh", "Kestrel", "Thief 1", "Thief 2", "Guards"]
ASKING_TO_KEEP = "navigator.storage = {persist: async () => window.hasAsked = true, persisted: async () => false}"


def game_file(things, **more):
    """Return a saved game. `things` has each one's kind and value, by its id."""
    listed = [{"id": key, "kind": kind, "value": value} for key, (kind, value) in things.items()]
    game = {"format": "starkeeper-game-2", "title": "Heist", "game": "onedice", "things": listed}
    return json.dumps({**game, **more}).encode()


def saved(me):
    me.go("Settings")
    return json.loads(me.download("Save to a file"))


def figures(game):
    """Return the things in a saved game without the parts that a new page adds or links."""
    return [{**thing["value"], "record": None, "officers": None} for thing in game["things"]]


def records_of(member):
    return {record["name"]: record for record in member.do("GET", "/records")["records"]}


def test_what_the_release_left_in_a_browser_opens_whole_and_is_copied_with_its_secrets_kept(new_page, server, keeper):
    (seat,) = json.loads((RELEASED / "seats.json").read_text(encoding="utf-8"))
    seat |= {"tableId": keeper.table_id, "memberId": keeper.id, "key": keeper.key}
    page = new_page(viewport=PHONE)
    page.add_init_script(ASKING_TO_KEEP)
    for name, text in [("seats", json.dumps([seat])), ("game", OLD_GAME.decode())]:
        page.add_init_script(f"localStorage['starkeeper.{name}'] ??= {json.dumps(text)}")
    me = Visitor(page, server, "#/prepare/party")
    me.follow("Zoë’s Reach")
    for name in OLD_CAST:
        expect(me.card(name)).to_be_visible()
    assert page.evaluate("window.hasAsked")
    me.sees_no("mended")
    old, new = json.loads(OLD_GAME), saved(me)
    assert (new["title"], new["options"], figures(new)) == (old["title"], {"onedice": old["options"]}, figures(old))
    # Odile was renamed after she came aboard, and Tam was deleted.
    officers = [officer["character"] for officer in new["things"][3]["value"]["officers"]]
    assert officers == [*map(ref, old["things"][:3]), old["things"][3]["value"]["officers"][3]["character"]]
    me.look("game-settings", allowing=r"\S+\.json")
    game = page.url

    page.goto(f"{me.url}#/play/{keeper.id}/settings")
    me.sees("Export the table")
    page.goto(f"{me.url}#/play")
    expect(me.card("Tuesday")).to_be_visible()
    me.look("home", allowing=r"\S+\.json")
    me.upload("Open a file", "old.json", OLD_GAME)
    me.sees("Opened Zoë’s Reach (2), as a new game")
    assert figures(saved(me)) == figures(old)

    pat = keeper.invite("Pat")
    own_rules = {"characters": {"stuntPoints": 5}, "homebrew": {"weapons": [{"name": "Club", "skill": "Bruiser"}]}}
    keeper.do("PATCH", "", {"options": [{"@type": "onedice.Options", **own_rules}]})
    page.goto(game)
    me.open("Copy to a table")
    expect(me.here.get_by_role("checkbox", name="Kestrel")).to_be_checked()
    me.set({"Avalon Reach": True, **dict.fromkeys(OLD_CAST[:4], False)})
    me.look("copy-to-table", allowing=r"\S+\.json")
    me.finish("Copy")
    me.sees("Copied 8 things to Tuesday.")
    (rules,) = keeper.do("GET", "")["table"]["options"]
    assert rules["characters"]["stuntPoints"] == 5
    assert [weapon["name"] for weapon in rules["homebrew"]["weapons"]] == ["Club", "Zapper"]
    there = records_of(keeper)
    aboard = [officer["character"]["record"]["id"] for officer in keeper.value(there["Kestrel"])["officers"][:3]]
    assert aboard == [there[name]["id"] for name in OLD_CAST[:3]]
    known = json.dumps(pat.do("GET", f"/v1/tables/{pat.table_id}:export"))
    assert set(re.findall("Quarica|Pirate Haven|Kestrel|Thief|Wren", known)) == {"Quarica"}


def test_any_kind_of_thing_keeps_its_references_through_a_file_and_a_copy(visit, server, keeper):
    combatants = [{"side": "crew", "character": GREY}, {"side": "foes", "character": {**GREY, "name": "Vex"}}]
    fight = server.http.post("/v1/onedice/fights:start", json={"combatants": combatants}).json()["fight"]
    things = {"plan": ("Note", {"title": "The plan", "about": "a-Vex"}), "brawl": ("onedice.Fight", fight)}
    for combatant in fight["combatants"]:
        key = f"a-{combatant['character']['name']}"
        things[key] = ("onedice.Character", combatant["character"])
        combatant["character"] = ref({"id": key})
    things["tom"] = ("onedice.Character", {**GREY, "name": "Old Tom", "notes": ""})
    aboard = {"officers": [{"character": ref({"id": "a-Vex"})}], "crew": {"health": 4, "officers": 1}}
    worlds = [{"id": name.lower(), "name": name, "cell": cell} for cell, name in enumerate(["Tarn", "Vell", "Nook"], 1)]
    systems = [*worlds[:2], {**worlds[2], "secrecy": {"hidden": True}}]
    things["map"] = ("onedice.StarCluster", {"name": "The Reach", "systems": systems})
    noted = [{"system": world, "jumps": 1, "distance": 1} for world in worlds[1:]]
    docked = {"position": {"mapId": "map", "cell": 1}, "visit": {"marketId": "tarn", "neighbours": noted}}
    things["wasp"] = ("onedice.Ship", {"name": "Wasp", "model": "Lone Trader", "npc": True, **aboard, **docked})
    things["date"] = ("onedice.Campaign", {"name": "The long haul", "day": 12})
    keeper.keep({**GREY, "name": "Made at the table"}, visibility="gamekeeper")
    me = visit("#/settings", seat=keeper)
    me.sees("Export the table")
    me.page.goto(f"{me.url}#/")
    me.upload("Open a file", "heist.json", game_file(things, setAside=["tom"]))
    me.follow("All scenes")
    again = saved(me)
    assert (again["setAside"], [thing["id"] for thing in again["things"]]) == (["tom"], list(things))
    settings = me.page.url
    me.answer("Copy to a table", {"Vex": False}, "Copy")
    me.sees("Copied 8 things")
    there = records_of(keeper)
    (brawl,) = [record for record in there.values() if record["kind"] == "onedice.Fight"]
    fighters = {combatant["character"]["record"]["id"] for combatant in keeper.value(brawl)["combatants"]}
    assert fighters == {there["Grey Asher"]["id"], there["Vex"]["id"]}
    assert (keeper.value(there["The plan"])["about"], there["Old Tom"]["setAside"]) == (there["Vex"]["id"], True)
    assert list(records_of(keeper.invite("Pat"))) == ["Grey Asher", "The long haul"]
    assert keeper.value(there["Old Tom"])["notes"] == ""
    assert keeper.value(there["Wasp"])["crew"]["health"] == 4
    assert [one["system"]["name"] for one in keeper.value(there["Wasp"])["visit"]["neighbours"]] == ["Vell"]
    me.page.goto(settings)
    me.answer("Copy to a table", {}, "Copy")
    me.sees("It already had 8 things")


def test_a_bad_file_says_why_and_a_thing_that_is_refused_can_be_mended(visit):
    me = visit()
    ship = {"name": "Kestrel", "model": "Frigate", "officers": [{"character": ref({"id": "gone"})}]}
    for content, why in [
        (OLD_GAME[:500], "it is cut short"),
        (b'{"format": "starkeeper-game-9"}', "A newer Starkeeper saved that game"),
        (game_file({"ship": ("onedice.Ship", ship)}), "something that is part of another thing is missing"),
    ]:
        me.upload("Open a file", "game.json", content)
        me.sees(why)
    me.upload("Open a file", "party.csv", b"Name,Strong,Clever,Quick")
    me.sees("import it under Cast or Map")
    me.sees_no("Your games")
    faulty = {
        "grey": ("onedice.Character", {**GREY, "strong": 5000}),
        "wren": ("onedice.Character", {**GREY, "name": "Wren", "luck": 3}),
    }
    me.upload("Open a file", "game.json", game_file(faulty))
    me.follow("Mend")
    me.look("mending")
    me.sees("Luck is not something that this Starkeeper knows.")
    me.press("Delete Wren")
    me.answer("Mend Grey Asher", {"Strong": 3}, "Save")
    me.sees("Mended Grey Asher.")
    me.sees_no("Needs mending")


def test_two_tabs_keep_each_others_changes(visit, server):
    first = visit()
    things = {name: ("onedice.Character", {**GREY, "name": name}) for name in ("Ash", "Bo")}
    first.upload("Open a file", "heist.json", game_file(things))
    first.go("Settings")
    # This tab hears nothing from the other, so what it holds goes stale.
    page = first.page.context.new_page()
    page.add_init_script("BroadcastChannel.prototype.addEventListener = () => {}")
    second = Visitor(page, server, first.page.url.removeprefix(first.url).replace("settings", "cast/Ash"))
    second.sees("Roll a check")
    first.answer("Rename", {"Name": "The big job"}, "Save")
    second.press("Delete Ash")
    second.sees("The big job")
    first.go("Log")
    expect(first.page.locator(".story p")).to_have_text(["Deleted Ash.", "Renamed the game The big job."])
    first.look("game-log")
    first.page.reload()
    first.answer("Undo the last change", {}, "Take it back")
    first.go("Cast")
    expect(first.card("Ash")).to_be_visible()
    first.follow("Bo")
    first.press("Delete Bo")
    first.sees("Deleted Bo")
    second.follow("Bo")
    second.press("Delete Bo")
    second.sees("This has just been changed, perhaps in another tab.")
