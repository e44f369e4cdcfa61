import re
from base64 import b64decode
from itertools import combinations

from playwright.sync_api import expect

from page.playing import SCENES, choices, latest, seat_players, settle, show, start, take_first_choice, token
from support.server import wait_for
from support.visitor import LAPTOP, MARKUP

CHARACTER = "onedice.Character"
# Nobody here misses but on a 1, or falls to a few blows.
HERO = {"name": "Grey", "strong": 3, "clever": 2, "quick": 2, "skills": {"Bruiser": 5}, "maxHealth": 200}
OGRE = {"strong": 3, "clever": 1, "quick": 1, "skills": {"Bruiser": 9}, "maxHealth": 200, "npc": True, "stuntPoints": 0}
LURKER = "Vexillary"
ONE_OF_EACH = [
    "onedice: an ambush",
    "onedice: a melee of ships",
    "serenity: a gunfight",
    "spacerock: an ambush",
    "empires: battle",
    *(name for name in SCENES if name.startswith("adventure")),
]
OTHER_WAYS = ("chase", "flee", "race by vehicle", "deal", "repair", "animal handling with a hidden card")


def brawl(cast):
    hero = {"id": "grey", "character": cast.keep(HERO, CHARACTER, player=0), "initiative": 30}
    foes = [
        {"id": "ogre", "character": {**OGRE, "name": "Ogre"}, "initiative": 20, "place": {"x": 0.5, "y": 0}},
        {"id": "zed", "character": {**OGRE, "name": MARKUP}, "initiative": 10, "place": {"x": -0.5, "y": 0}},
        {"character": {**OGRE, "name": LURKER}, "initiative": 1, "position": 14, "secrecy": {"hidden": True}},
    ]
    fight = {"name": "The docks", "combatants": [hero, *({**foe, "side": "opponents"} for foe in foes)]}
    return cast.gamekeeper.play("onedice/fights:start", fight)["fight"]["record"]["id"]


def pieces(keeper, scene_id):
    return {piece["id"]: piece for piece in keeper.do("GET", f"/records/{scene_id}:view")["scene"]["pieces"]}


def overlap(one, other):
    """Whether two boxes share more than a pixel, both across and down."""
    return all(
        min(one[edge] + one[size], other[edge] + other[size]) - max(one[edge], other[edge]) > 1
        for edge, size in [("x", "width"), ("y", "height")]
    )


class Wire:
    """All that a browser receives, streams included."""

    def __init__(self, me):
        self.size, self._texts, self._calls, self._finished = 0, [], set(), set()
        self._tools = me.page.context.new_cdp_session(me.page)
        self._tools.on("Network.dataReceived", self._count)
        self._tools.on("Network.loadingFinished", lambda done: self._finished.add(done["requestId"]))
        self._tools.on("Network.responseReceived", self._note_reply)
        self._tools.send("Network.enable")

    def _count(self, part):
        self.size += part["encodedDataLength"]
        self._texts.append(b64decode(part.get("data", "")).decode(errors="replace"))

    def _note_reply(self, reply):
        if "/v1/" in reply["response"]["url"]:
            self._calls.add(reply["requestId"])
        if "events:watch" in reply["response"]["url"]:
            earlier = self._tools.send("Network.streamResourceContent", {"requestId": reply["requestId"]})
            self._texts.append(b64decode(earlier["bufferedData"]).decode())

    def text(self):
        replies = self._calls & self._finished
        bodies = (self._tools.send("Network.getResponseBody", {"requestId": one})["body"] for one in replies)
        return "".join([*self._texts, *bodies])

    def delay(self, milliseconds):
        conditions = {"offline": False, "latency": milliseconds, "downloadThroughput": -1, "uploadThroughput": -1}
        self._tools.send("Network.emulateNetworkConditions", conditions)


def test_a_gamekeeper_a_player_and_a_television_share_a_fight(visit, keeper):
    cast = seat_players(keeper)
    keeper.do("POST", "/nights:start")  # Otherwise the measured action would start it, and fetch the table too.
    pia = visit("#/cast", seat=cast.people[0])
    pia.settle()
    wire = Wire(pia)
    pia.page.reload()
    pia.sees("Cast")
    scene_id = brawl(cast)
    expect(pia.page).to_have_title("Your turn · Cast · Starkeeper")
    pia.follow("Your turn")
    settle(pia)
    boss = visit("#/", seat=keeper, viewport=LAPTOP)
    settle(boss)
    assert "Your turn" not in boss.page.title()
    pia.look("play-fight")
    expect(token(pia, "Grey").locator(".disc")).to_have_attribute("data-initials", "Gr")
    boxes = [one.bounding_box() for one in pia.page.locator(".tokens .token").all()]
    assert [pair for pair in combinations(boxes, 2) if overlap(*pair)] == []

    # What she is choosing outlasts the Gamekeeper's moving a piece.
    token(pia, "Zed").click()
    pia.press(re.compile("^Attack 83%"))
    token(boss, "Ogre").drag_to(boss.page.locator(".ground-frame"), target_position={"x": 200, "y": 80})
    wait_for(lambda: pieces(keeper, scene_id)["ogre"]["place"] != {"x": 0.5, "y": 0})
    expect(latest(pia)).to_contain_text(keeper.events()[-1]["summary"])
    expect(pia.page.get_by_role("radio", name="Zed")).to_be_checked()
    pia.look("play-form")

    # On a slow line, a double tap acts once.
    wire.delay(300)
    before, wire.size = len(keeper.events()), 0
    asked = []
    pia.page.on("request", lambda sent: asked.append(sent.url))
    send = pia.page.locator(".dock-foot button").last.bounding_box()
    for _ in range(2):
        pia.page.mouse.click(send["x"] + 20, send["y"] + 20)
        pia.page.wait_for_timeout(300)
    pia.sees("Waiting for Ogre")
    settle(pia)
    assert [event["kind"] for event in keeper.events()[before:]].count("EVENT_KIND_PLAY") == 1
    assert 0 < wire.size < 10_000
    # The command's reply has her view. She is no longer awaited, so only her own piece's is fetched.
    assert [url for url in asked if ":view" in url and "focus=grey" not in url] == []
    wire.delay(0)
    expect(latest(pia)).to_contain_text(re.compile("Grey .*Zed.* (hits|misses)"))
    expect(latest(pia)).to_be_in_viewport(ratio=0.9)
    pia.open("Dice and arithmetic")
    pia.sees("against Defence")
    pia.press("Close")

    # She is cut off while the foes play, and is then asked how she meets their blow.
    expect(boss.page).to_have_title("Your turn · The docks · Starkeeper")
    pia.page.context.set_offline(True)
    blow = {"recordId": scene_id, "commandId": "attack:zed", "dice": {"faces": [6]}}
    keeper.do("PATCH", "", {"physicalDice": "PHYSICAL_DICE_GAMEKEEPERS"})
    keeper.play("commands:run", {"recordId": scene_id, "commandId": "wait:ogre"})
    keeper.play("commands:run", blow)
    boss.sees("Take the hit")
    pia.page.context.set_offline(False)
    pia.sees("Dodge the hit")
    expect(pia.page).to_have_title("Your turn · The docks · Starkeeper")
    expect(boss.page).to_have_title("The docks · Starkeeper")

    boss.open("Undo")
    boss.finish("Take it back")
    pia.sees(re.compile("Waiting for .*Zed"))

    boss.press("Gamekeeper")
    boss.look("play-gamekeeper")
    boss.sees(LURKER)
    boss.follow("Pia")
    boss.sees("As Pia sees it")
    boss.sees_no(LURKER)
    boss.page.go_back()
    boss.press("Gamekeeper")
    boss.follow("Big screen")
    boss.sees(re.compile("hits|misses"))
    boss.sees_no(LURKER)
    boss.look("play-television")

    boss.page.go_back()
    boss.press("Play the NPCs")
    expect(pia.page).to_have_title("Your turn · The docks · Starkeeper")

    received = wire.text()
    assert "Take the hit" in received
    assert '"brief"' in received
    assert LURKER not in received


def test_each_officers_phone_has_their_own_station(visit, keeper):
    cast = seat_players(keeper)
    start(cast, "onedice: a melee of ships")
    pilot, gunner = (visit("#/", seat=person) for person in cast.people)
    pilot.sees("Helm")
    pilot.sees_no("Fire ")
    gunner.sees("Fire ")
    gunner.sees_no("Flee")
    pilot.look("play-battle")
    pilot.press(re.compile("^Surrender"))
    pilot.sees(re.compile(r"\?$"))
    pilot.press("Cancel")
    take_first_choice(gunner)
    expect(latest(pilot)).to_contain_text("Resolute fires")


def test_a_flagship_that_has_set_a_course_is_offered_fire_first(visit, keeper):
    cast = seat_players(keeper)
    scene_id = start(cast, "empires: battle")
    pia = visit("#/", seat=cast.people[0])
    pia.press("Stay at Short range")
    keeper.play("commands:run", {"recordId": scene_id, "commandId": "hold:fang"})
    pia.sees("Hold fire")
    expect(choices(pia).first).to_contain_text("Fire")


def test_the_page_opens_at_the_scene_that_is_waiting(visit, keeper):
    cast = seat_players(keeper)
    brawl(cast)
    keeper.play(
        "onedice/fights:start",
        {"name": "Elsewhere", "combatants": [{"npcName": "Thief"}, {"mooks": {"count": 9}, "side": "mob"}]},
    )
    pia = visit("#/", seat=cast.people[0])
    expect(pia.page.get_by_role("heading", level=1)).to_have_text("The docks")
    pia.follow("All scenes")
    expect(pia.card("The docks")).to_contain_text("Your turn")
    expect(pia.card("Elsewhere")).not_to_contain_text("Your turn")
    pia.look("scenes")


def play_to_the_end(keeper, scene):
    automatic = next(one for one in scene["commands"] if one["label"] == "Play automatically")
    (how_far,) = automatic["inputs"]
    end = next(choice["value"] for choice in how_far["choices"] if choice["label"].startswith("To the end"))
    keeper.play("commands:run", {"recordId": scene["id"], "commandId": automatic["id"], "inputs": {"howFar": end}})


def test_every_kind_of_scene_is_drawn_played_and_ended_on_a_phone(visit, keeper):
    cast, shapes = seat_players(keeper), set()
    me = visit("#/scenes", seat=keeper)

    def scene_now(scene_id):
        return {**keeper.do("GET", f"/records/{scene_id}:view")["scene"], "id": scene_id}

    for sample in [one for one in ONE_OF_EACH if one.partition(": ")[2] not in OTHER_WAYS]:
        scene_id = start(cast, sample)
        show(me, scene_id)
        assert choices(me).count(), sample
        take_first_choice(me)
        scene = scene_now(scene_id)
        is_new_shape = scene["board"]["shape"] not in shapes
        if is_new_shape:
            shapes.add(scene["board"]["shape"])
            me.look(f"board-{sample.partition(': ')[2]}")
        if is_new_shape and not scene["turn"]["over"]:
            me.press("Gamekeeper")
            me.press("Play automatically")
            me.choose("To the end")
            me.press("Play automatically")
        elif not scene["turn"]["over"]:
            play_to_the_end(keeper, scene)
        me.sees("Read the log")
        me.sees(scene_now(scene_id)["turn"]["summary"])
