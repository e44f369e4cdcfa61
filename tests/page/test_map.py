"""The star map: making one, moving about it, keeping its secrets and flying across it."""

import json
import re
from itertools import combinations

from playwright.sync_api import expect

from support.club import GREY, ref
from support.visitor import MARKUP

FLY = "onedice/voyages:fly"
LINES = [
    "015 - Tarn - G-V 323A-5-6443",
    "016 - Vell - K-V 440A-3-3443",
    "017 - Zoë - F-V / M-VII 2210-4-4432",
    "022 - The Maw - Black Hole",
]
NOOK = {"sir": "009 - Nook - M-V Station", "notes": "Pirates hide here.", "secrecy": {"hidden": True}}
REACH = {"name": "Dark Reach", "systems": [*({"sir": line} for line in LINES[:3]), NOOK]}
TRADER = {"model": "Lone Trader", "credits": 90_000}
# It keeps all that the server sends, streams included.
EAVESDROPPER = """
const fetchItself = fetch;
window.heard = "";
window.fetch = async (...given) => {
  const response = await fetchItself(...given);
  const write = (text) => { heard += text; };
  response.clone().body?.pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({ write })).catch(() => {});
  return response;
};
"""
# A text's own box includes the room above and below its letters, so only the middle half of it counts.
LABELS = """texts => texts.filter((text) => text.textContent.trim()).map((text) => {
  const { left, right, top, height } = text.getBoundingClientRect();
  const pixels = text.getAttribute("font-size") * text.getScreenCTM().a;
  return { text: text.textContent, pixels, left, right, top: top + height / 4, bottom: top + height * 0.75 };
})"""


def chart(me):
    return me.page.get_by_role("application")


def label(me, text):
    return chart(me).locator("text", has_text=re.compile(f"^{re.escape(text)}$"))


def tap(me, text):
    box = label(me, text).bounding_box()
    me.page.mouse.click(box["x"] + box["width"] / 2, box["y"])


def shows_panel(me, title):
    expect(me.page.get_by_role("region", name=title, exact=True)).to_be_visible()


def find(me, text, title=None):
    search = me.page.get_by_role("searchbox", name="Search the map")
    search.fill(text)
    search.press("Enter")
    shows_panel(me, title or text)


def hold(me, route):
    """Keep calls to a route waiting. Return what lets them go."""
    held, pattern = [], re.compile(route)
    me.page.route(pattern, lambda call: held.append(call))  # noqa: PLW0108 (Playwright refuses a built-in.)

    def release():
        for call in held:
            call.continue_()
        me.page.unroute(pattern)

    return release


def assert_legible(me):
    labels = chart(me).locator("text").evaluate_all(LABELS)
    assert labels
    assert [one["text"] for one in labels if one["pixels"] < 8] == []
    collisions = [
        (one["text"], other["text"])
        for one, other in combinations(labels, 2)
        if max(one["left"], other["left"]) < min(one["right"], other["right"])
        and max(one["top"], other["top"]) < min(one["bottom"], other["bottom"])
    ]
    assert collisions == []
    assert chart(me).locator("svg *").count() < 2500


def test_a_map_is_imported_edited_and_flown_with_no_key(visit):
    me = visit()
    me.start_game()
    me.go("Cast")
    me.follow("Add to the cast")
    me.follow("A whole crew")
    me.press("Keep them all")
    me.sees("Added")
    me.go("Map")
    me.sees("There is no map yet")
    me.follow("Import a map")
    me.upload("Open a file", "reach.txt", "\n".join(["Sector: Logres", *LINES, "099 - ?"]).encode("cp1252"))
    me.page.get_by_role("dialog").wait_for()
    me.finish("Use this one")
    me.sees("4 places in 1 cluster.")
    me.look("map-import")
    me.press("Import, leaving out 1 line")
    expect(label(me, "Zoë")).to_be_visible()
    me.press("Close the notice")

    tap(me, "Tarn")
    me.sees("Very good port: fuel, basic shipyard")
    me.answer("Put a ship here", {}, "Put it here")
    me.follow("Edit")
    me.set({"Name": MARKUP, "Port": "Good port: fuel, major repairs (4)", "Private notes": "The mayor is a clone."})
    me.page.reload()
    me.look("map-edit")
    me.press("Save")
    shows_panel(me, MARKUP)
    me.answer("Write a note", {"Title": "Mott owes us"}, "Save the note")
    me.sees("Mott owes us")
    me.press("Close the notice")
    me.look("map-place")
    me.page.get_by_role("list", name="Ships here").get_by_role("link").click()
    me.sees(f"{MARKUP} (")
    me.page.go_back()

    me.follow("See it as players do")
    me.sees("Good port: fuel, major repairs")
    me.page.reload()
    me.sees("Good port: fuel, major repairs")
    assert not re.search("clone|Mott", me.page.locator("main").inner_html())
    me.follow("Back to your view")
    me.sees("The mayor is a clone.")

    find(me, "Vell")
    me.follow("Fly here")
    me.sees("The voyage would take")
    expect(chart(me).locator(".course")).to_have_count(1)
    me.press("Fly")
    me.sees(re.compile(" is here$"))
    expect(chart(me).locator(".trail")).to_have_count(1)
    me.press("Undo")
    expect(chart(me).locator(".trail")).to_have_count(0)

    release = hold(me, "sectors:reveal")
    me.choose("Hidden")
    find(me, "zoe", "Zoë")
    me.choose("Hidden")
    release()
    me.follow("About this map")
    me.sees("4 places: 2 hidden, 2 known.")
    me.open("Export")
    me.choose("Plain text")
    me.set({"Only what players know": True})
    exported = me.download("Save the file").decode()
    assert ("The Maw" in exported, re.findall("Vell|Zoë|clone", exported)) == (True, [])

    me.follow("Other maps, or a new one")
    me.follow("Make a map")
    me.set({"Name": "Second"})
    me.look("map-make")
    me.open("Make the map")
    me.sees("already has Logres")
    me.finish("Add it")
    me.sees("Added Second.")
    me.press("Undo")
    expect(me.page.get_by_role("article")).to_have_text(re.compile("^Logres"))


def test_a_player_receives_only_what_is_revealed_and_cancel_cancels(visit, keeper):
    pat = keeper.invite("Pat")
    player = visit("#/", seat=pat)
    player.page.add_init_script(EAVESDROPPER)
    player.go("Map")
    player.page.reload()
    player.sees("as soon as the Gamekeeper shows it")

    me = visit("#/map/new", seat=keeper)
    for route in ("clusters:generate", "/records$"):
        release = hold(me, route)
        with me.page.expect_request(re.compile(route)):
            me.press("Make the map")
        me.follow("Cancel")
        me.sees("There is no map yet")
        if route == "/records$":
            with me.page.expect_response(lambda reply: reply.request.method == "DELETE"):
                release()
        else:
            release()
        me.follow("Make a map")
    assert keeper.do("GET", "/records")["records"] == []

    me.follow("Cancel")
    me.follow("Import a map")
    me.set({"Or paste it here": "\n".join([*LINES, f"{NOOK['sir']} [hidden] # {NOOK['notes']}"])})
    me.press("Import the map")
    me.follow("Hidden from players")
    assert pat.do("GET", "/records")["records"] == []
    me.look("map-about")
    me.answer("Show the map to players", {}, "Show it")
    expect(label(player, "Vell")).to_be_visible()
    (record,) = keeper.do("GET", "/records")["records"]

    def known():
        return sorted(system.get("name", "") for system in pat.value(record)["clusters"][0]["systems"])

    release = hold(me, "sectors:reveal")
    for name in ("Vell", "Zoë"):
        find(me, name)
        me.choose("Hidden")
    release()
    expect(label(player, "Zoë")).to_have_count(0)
    assert known() == ["Tarn"]

    find(me, "Tarn")
    me.follow("Edit")
    me.set({"Name": "Mistake"})
    release = hold(me, "sectors:edit")
    with me.page.expect_request(re.compile("sectors:edit")):
        me.press("Save")
    me.press("Cancel")
    with me.page.expect_response(re.compile("events:undo")):
        release()
    assert known() == ["Tarn"]

    me.answer("Reveal all nearby", {}, "Mark them")
    assert known() == ["", "", "Tarn"]
    find(player, "009", "Unsurveyed system")
    player.sees("nobody has surveyed it")
    player.look("map-player")
    me.follow("See it as players do")
    me.sees("This is what players see.")
    assert not re.search("Nook|Vell", me.page.locator("main").inner_html())
    heard = player.page.evaluate("heard")
    assert "Tarn" in heard
    assert "data:" in heard
    assert not re.search("Nook|Pirates", heard)

    me.follow("Back to your view")
    find(me, "Nook")
    me.follow("Edit")
    me.set({"Private notes": ""})
    me.press("Save")
    shows_panel(me, "Nook")
    assert "Pirates" not in json.dumps(keeper.value(record))
    me.follow("Move")
    find(me, "001", "Nook")
    me.sees("Cell 001")
    me.answer("Add a place here", {"What it is": "Nebula", "Name": "The Veil"}, "Add")
    me.follow("About this map")
    me.follow("Mark many")
    expect(me.page.get_by_role("button", name="Undo")).to_have_count(0)
    me.press("Show the whole map")
    for name in ("Nook", "Zoë"):
        find(me, name, "Mark many places")
    me.sees("Nook, The Veil and Zoë")
    assert "Veil" not in player.page.evaluate("heard")
    me.press("Known")
    expect(label(player, "Nook")).to_be_visible()
    assert known() == ["", "Nook", "Tarn", "Zoë"]


def test_a_pilot_flies_two_ships_together_after_a_quote(visit, keeper):
    pat = keeper.invite("Pat")
    reach = keeper.keep(REACH, "onedice.StarCluster")
    officers = [{"character": ref(keeper.keep(GREY, controllers=[pat])), "stations": ["helm"]}]
    raider = keeper.keep({**TRADER, "name": "Raider", "npc": True}, "onedice.Ship")
    kestrel = keeper.keep({**TRADER, "name": "Kestrel", "officers": officers}, "onedice.Ship")
    tender = keeper.keep({**TRADER, "name": "Tender", "fuelDays": 0, "credits": 5}, "onedice.Ship", [pat])
    for ship in (raider, kestrel, tender):
        keeper.play(FLY, {"ship": ref(ship), "cluster": ref(reach), "destination": "Tarn", "place": True})
    me = visit("#/map", seat=pat)
    expect(label(me, "Vell")).to_be_visible()
    me.look("map-cluster")
    find(me, "Zoë")
    me.follow("Route")
    me.set({"Jump rating": 1})
    me.sees("2 jumps, over 2 cells")
    me.look("map-route")
    find(me, "Vell", "Route to Zoë")
    me.sees("1 jump, over 1 cell")

    me.follow("Close")
    find(me, "Vell")
    me.follow("Fly here")
    me.sees("The voyage would take Kestrel")
    expect(me.page.get_by_role("region", name="Fly to Vell")).not_to_contain_text("Raider")
    me.set({"Tender": True})
    me.sees("Tender has 5 credits, and needs")
    me.look("map-fly")
    me.press("Fly together")
    me.sees("Fuel on the way can come to")
    keeper.do("PATCH", f"/records/{tender['id']}", {"value": {**keeper.value(tender), "credits": 90_000}})
    me.sees_no(re.compile("Tender has 5"))
    me.press("Fly together")
    me.sees("Tender is here")
    assert [keeper.value(ship)["position"]["cell"] for ship in (raider, kestrel, tender)] == [15, 16, 16]
    (campaign,) = keeper.do("GET", "/records?kind=onedice.Campaign")["records"]
    # One cell is 30 days, and a leg at each end is at most 12 more. Flown in turn, they would take over 60.
    assert 30 < keeper.value(campaign)["day"] < 60
    me.look("map-arrived")


def test_a_sector_of_600_systems_is_light_and_legible_by_finger_and_keyboard(visit, keeper):
    sector = keeper.http.post("/v1/onedice/sectors:generate", json={"grid": "hex", "dice": {"seed": "x"}}).json()
    clusters = sector["sector"]["clusters"]
    assert sum(len(cluster["systems"]) for cluster in clusters) >= 600
    kept = keeper.keep(sector["sector"], "onedice.StarSector")
    home = next(system for system in clusters[14]["systems"] if system["cell"] > 7 and system["name"].isalpha())
    ship = keeper.keep({**TRADER, "name": "The Long Way Round Again"}, "onedice.Ship")
    keeper.play(FLY, {"ship": ref(ship), "sector": ref(kept), "destination": home["id"], "place": True})
    me = visit("#/map", seat=keeper)
    expect(chart(me).locator(".cluster-name").first).to_be_visible()
    me.look("map-sector")
    assert me.page.evaluate("performance.getEntries().reduce((sum, one) => sum + (one.transferSize ?? 0), 0)") < 300_000
    assert chart(me).bounding_box()["height"] > 720 * 0.7
    assert_legible(me)

    touch = me.page.context.new_cdp_session(me.page)

    def drag(*fingers):
        """Each finger goes along the middle of the screen, from one x to another."""
        for kind, end in (("touchStart", 0), ("touchMove", 1)):
            points = [{"x": finger[end], "y": 400, "id": number} for number, finger in enumerate(fingers)]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    drag((165, 60), (195, 300))
    name = chart(me).locator(".name").first
    expect(name).to_be_attached()
    assert_legible(me)
    me.press("Show the whole map")
    expect(name).not_to_be_attached()
    chart(me).locator(".ship circle").click(force=True)
    expect(label(me, home["name"])).to_be_in_viewport()
    me.look("map-hexes")
    assert_legible(me)
    before = label(me, home["name"]).bounding_box()["x"]
    drag((200, 160))
    assert round(label(me, home["name"]).bounding_box()["x"] - before) == -40

    find(me, home["name"])
    for detail in (".world-codes", ".star-codes", ".orbit"):
        chart(me).press("+")
        expect(chart(me).locator(detail).first).to_be_attached()
        assert_legible(me)
    me.look("map-orbits")
    chart(me).press("ArrowUp")
    chart(me).press("Enter")
    me.sees(re.compile(f"[Cc]ell 15-{home['cell'] - 7:03} of"))
    chart(me).press("Escape")
    me.sees_no(re.compile("^Route$"))
    chart(me).press("0")
    expect(name).not_to_be_attached()

    find(me, clusters[14]["name"])
    me.press("Position only")
    places = len(clusters[14]["systems"]) + len(clusters[14]["specialLocations"])
    me.sees(f"{places} places: all position only.")
    me.press("Close the notice")
    me.look("map-one-cluster")
    me.follow("About this map")
    me.page.get_by_text("What the symbols mean").click()
    me.page.get_by_text("Black hole").scroll_into_view_if_needed()
    me.look("map-legend")
    me.answer("Delete Xanian", {}, "Delete")
    me.sees("There is no map yet")
    me.press("Undo")
    me.sees("Xanian")
    assert keeper.value(kept)["name"] == "Xanian"


def test_a_player_downloads_only_the_cluster_that_changed_and_nothing_for_a_secret_roll(visit, keeper):
    rolled = {"clusters": list(range(1, 13)), "dice": {"seed": "x"}}
    sector = keeper.http.post("/v1/onedice/sectors:generate", json=rolled).json()["sector"]
    kept = keeper.keep(sector, "onedice.StarSector")
    me = visit("#/map", seat=keeper.invite("Pat"))
    expect(chart(me).locator(".cluster-name").first).to_be_visible()
    me.settle()
    replies = []
    me.page.on("response", lambda reply: "/v1/" in reply.url and replies.append(reply))

    keeper.play("dice:roll", {"expression": "d6"}, visibility="gamekeeper")
    keeper.play("onedice/sectors:edit", {"sector": ref(kept), "edits": [{"id": "Cluster 02", "name": "Avalon"}]})
    expect(chart(me).locator(".cluster-name", has_text="Avalon")).to_have_count(1)
    (read,) = [reply.json() for reply in replies if "/records" in reply.url]
    assert [part["value"]["name"] for part in read["parts"] if "value" in part] == ["Avalon"]
    find(me, sector["clusters"][8]["systems"][0]["name"])
