"""The extension, with the real SDK, in cross-site frames under a stand-in for Owlbear Rodeo."""

import json
import re
from functools import cached_property

import pytest
from playwright.sync_api import expect

from page.playing import seat_players, start
from plugins.owlbear_room import Room, centre, invitation_link, scale_of, token, tokens_for
from plugins.owlbear_window import Window
from support.browser import FLAGS
from support.club import ref
from support.node import new_table, program
from support.server import wait_for
from support.visitor import LAPTOP, MARKUP, page_url
from systems.onedice.fight_view_samples import GREY, KASK

CHARACTER = "onedice.Character"


@pytest.fixture(scope="module")
def room(server):
    opened = Room(page_url(server).rstrip("/"))
    yield opened
    opened.close()


@pytest.fixture(scope="module")
def windows(playwright, room):
    """Three windows take seconds to open, so they stay in the room and each test gives them new seats."""
    # Playwright's own list of features to disable denies a cross-site frame its storage. This replaces that list.
    flags = [*FLAGS, "--disable-features=AvoidCorsURLLoaderRestartOnRedirect"]
    browser = playwright.chromium.launch(executable_path=program("chromium"), args=flags)
    contexts = [browser.new_context(viewport=LAPTOP, reduced_motion="reduce") for _ in range(3)]
    addresses = [room.address("GM", "GM"), room.address("Pia"), room.address("Quin")]
    opened = [Window(context.new_page(), address) for context, address in zip(contexts, addresses, strict=True)]
    for window in opened:
        window.wait_for_frames()
    yield opened
    browser.close()


class Table:
    """A new table. A window takes its seat when a test first uses it, because each seated window draws every event."""

    def __init__(self, server, windows):
        self.keeper = new_table(server)
        self.cast = seat_players(self.keeper)
        self.people = [self.keeper, *self.cast.people]
        self._url = page_url(server)
        self._windows = windows

    def _seated(self, place):
        self._windows[place].take_seat(self._url, self.people[place])
        return self._windows[place]

    @cached_property
    def gm(self):
        return self._seated(0)

    @cached_property
    def pia(self):
        return self._seated(1)

    @cached_property
    def quin(self):
        return self._seated(2)


@pytest.fixture
def table(server, room, windows):
    """When the test ends, nothing that was written to the room may hold a key."""
    table = Table(server, windows)
    room.open_scene([])
    room.written.clear()
    yield table
    for window in windows:
        window.leave_seat()
    assert [person.id for person in table.people if person.key in json.dumps(room.written)] == []
    faults = [window.faults.pop() for window in windows for _ in window.faults[:]]
    assert faults == []


def scene_of(keeper, scene_id, query=""):
    return keeper.do("GET", f"/records/{scene_id}:view{query}")["scene"]


def last_event(table):
    return table.keeper.do("GET", "")["table"]["lastEvent"]


def link_by_name(gm, count):
    gm.press("Map")
    gm.press(f"Link {count} token", exact=False)
    expect(gm.button("by name", exact=False)).to_have_count(0)
    gm.press("Turn")


class Duel:
    """Grey, who acts first, and Kask against a foe in view and a hidden one, on a map whose cells are 2 m."""

    def __init__(self, table):
        self.keeper = table.keeper
        self.grey = table.cast.keep(GREY, CHARACTER, player=0)
        jackal = {**GREY, "name": "Jackal", "npc": True, "health": 7, "secrecy": {"revealedFields": ["name"]}}
        self.lurker = self.keeper.keep({**GREY, "name": "Lurker", "npc": True}, visibility="gamekeeper")
        combatants = [
            {"character": self.grey, "initiative": 30},
            {"character": table.cast.keep(KASK, CHARACTER, player=1), "initiative": 20},
            {"character": jackal, "initiative": 10},
            {"character": ref(self.lurker), "initiative": 5},
        ]
        self.id = self.keeper.play("onedice/fights:start", {"combatants": combatants})["fight"]["record"]["id"]

    def lay_out(self, table, room):
        lurker = token("Lurker", 12, 8, id="shadow", visible=False)
        room.open_scene([token("Grey", 1, 2), token("Kask", 1, 5), token("Jackal", 7, 2), token("Flag", 4, 4), lurker])
        link_by_name(table.gm, 4)
        # A cell's centre is half a cell in: column 1 is 1.5 cells of 2 m.
        self.wait_for_places(Grey=(3, 5), Kask=(3, 11), Jackal=(15, 5), Lurker=(25, 17))
        table.pia.sees_on("Grey", "9/9")

    def piece(self, name):
        return next(piece for piece in scene_of(self.keeper, self.id)["pieces"] if piece["name"] == name)

    def wait_for_places(self, **places):
        def are_there():
            pieces = scene_of(self.keeper, self.id)["pieces"]
            return places.items() <= {one["name"]: (one["place"]["x"], one["place"]["y"]) for one in pieces}.items()

        wait_for(are_there, 60)

    def adjust(self, name, **inputs):
        command = next(one for one in scene_of(self.keeper, self.id)["commands"] if one.get("drags"))
        request = {"recordId": self.id, "commandId": command["id"], "targets": [self.piece(name)["id"]]}
        self.keeper.play("commands:run", {**request, "inputs": inputs})


def test_a_player_joins_by_a_link_which_is_not_spent_until_the_seat_can_be_kept(server, table):
    pia = table.pia
    link = invitation_link(server.url, table.keeper, role="player")
    pia.press("Leave the table")
    pia.press("Leave")
    field = pia.popover.get_by_label("Invitation link")
    for wrong, words in (("hello", "That is not an invitation"), (f"{link}x", "has been used, has expired")):
        field.fill(wrong)
        pia.press("Next")
        pia.sees(words)
    pia.look("join")
    field.fill(f" {link} ")
    pia.press("Next")
    expect(pia.popover.get_by_label("Your name")).to_have_value("Pia")
    pia.popover.get_by_label("Your name").fill(MARKUP)

    frame = pia.page.frame("popover")
    frame.evaluate("window.setItem = Storage.prototype.setItem; Storage.prototype.setItem = undefined")
    pia.press("Join")
    pia.sees("Your invitation has not been used")
    frame.evaluate("void (Storage.prototype.setItem = window.setItem)")
    pia.press("Join")
    pia.sees(f"Tuesday {MARKUP} · Player")

    member = next(one for one in table.keeper.do("GET", "/members")["members"] if one["name"] == MARKUP)
    table.keeper.do("DELETE", f"/members/{member['id']}")
    pia.sees("This browser has been signed out")
    expect(pia.badge).to_have_text("!")
    pia.press("Join again")
    pia.sees("Join a table")


def test_the_map_gives_distances_and_tokens_follow_the_rules(server, table, room):
    gm, pia, quin = table.gm, table.pia, table.quin
    duel = Duel(table)
    duel.lay_out(table, room)
    quin.sees_on("Grey", "9/9")
    events = len(table.keeper.events())

    gm.drag("Jackal", 2, 0)
    duel.wait_for_places(Jackal=(19, 5))
    pia.sees_token_at("Jackal", centre(9, 2))
    pia.select("Kask")
    pia.catch_up(last_event(table))
    pia.sees("Selected on the map: Kask")
    pia.press("Move up to someone…")
    expect(pia.popover.get_by_role("radio", name="Kask 6 m away")).to_be_checked()
    expect(pia.popover.get_by_role("radio", name="Jackal 16 m away")).not_to_be_checked()
    pia.press("Cancel")
    pia.select("Flag")
    pia.sees("Selected on the map: Flag")
    pia.press("Move to a spot, or back away…")
    expect(pia.popover.get_by_label("Where to: across")).to_have_value("9")
    pia.press("Cancel")

    quin.drag("Kask", 1, 0)
    expect(quin.notices).to_contain_text("You cannot move Kask now.")
    wait_for(lambda: room.item("Kask")["metadata"].get("starkeeper/placed"))
    assert room.item("Kask")["position"] == centre(1, 5)

    # Grey covers 20 m in a turn, which is 10 of these 11 cells.
    pia.drag("Grey", 0, 11)
    duel.wait_for_places(Grey=(3, 25))
    quin.sees_token_at("Grey", centre(1, 12))

    # The rules move Jackal while no Gamekeeper is in the room, and then two of the Gamekeeper's browsers come.
    gm.take_seat(page_url(server), table.cast.people[1])
    gm.sees("Quin · Player")
    duel.adjust("Jackal", place={"x": 9, "y": 13})
    gm.take_seat(page_url(server), table.keeper)
    quin.take_seat(page_url(server), table.keeper)
    pia.sees_token_at("Jackal", centre(4, 6))
    assert len(table.keeper.events()) == events + 3, "each move was made once, and following made none"

    # Kask is at (3, 11). The next cell is 2 m from there, and hand to hand is under a metre.
    gm.catch_up(last_event(table))
    gm.drag("Jackal", -2, -1)
    duel.wait_for_places(Jackal=(3.65, 11))
    for window in (gm, quin):
        window.sees_token_at("Jackal", centre(1.325, 5))

    # A cell of 10 ft is 3.048 m. Jackal is 274 pixels across, at 150 to a cell.
    room.change(scale=scale_of(10, "ft"))
    duel.wait_for_places(Grey=(4.57, 38.1), Jackal=(5.57, 16.76))


def test_what_is_hidden_stays_in_the_gamekeepers_browser_until_it_is_revealed(table, room):
    gm, pia = table.gm, table.pia
    duel = Duel(table)
    duel.lay_out(table, room)
    gm.sees_on("Jackal", "7/9")
    gm.sees_on("shadow", "9/9")
    duel.adjust("Lurker", place={"x": 21, "y": 21})
    duel.adjust("Kask", change="stun", number=2, place={"x": 5, "y": 11})
    pia.sees_token_at("Kask", centre(2, 5))
    pia.page.wait_for_function("host.local.some((one) => one.text?.plainText.startsWith('Stunned'))")
    pia.look("player")

    assert pia.words_on("Jackal") == pia.words_on("shadow") == []
    assert [update for update in room.written if update["id"] == "shadow"] == []
    assert not re.search(rf"lurker|health|{duel.lurker['id']}", json.dumps(room.written), re.IGNORECASE)

    duel.adjust("Lurker", change="reveal")
    pia.sees_token_at("shadow", centre(10, 10))
    wait_for(lambda: "starkeeper/link" in room.item("shadow")["metadata"])
    assert pia.words_on("shadow") == [], "the token itself is still hidden"


def test_the_gamekeeper_is_warned_of_a_token_that_gives_a_secret_away(table, room):
    spy = {**GREY, "name": "Spy", "npc": True, "secrecy": {}}
    lurker = table.keeper.keep({**GREY, "name": "Lurker", "npc": True}, visibility="gamekeeper")
    combatants = [{"character": one} for one in (table.cast.keep(GREY, CHARACTER, player=0), spy, ref(lurker))]
    table.keeper.play("onedice/fights:start", {"combatants": combatants})
    room.open_scene([token("Spy", 1, 2), token("Lurker", 4, 2)])
    link_by_name(table.gm, 2)
    table.gm.sees("Players know Spy only as Stranger")
    table.gm.press("Rename the token")
    table.gm.press("Hide the token")
    expect(table.gm.button("the token", exact=False)).to_have_count(0)
    assert room.item("Spy")["name"].startswith("Stranger")
    assert not room.item("Lurker")["visible"]


def test_the_scanners_tokens_are_face_up_only_while_they_are_studied(table):
    start(table.cast, "adventure: scanner")
    pia = table.pia
    face_down = pia.popover.locator(".space[data-tone=unknown]")
    pia.sees("Token 1")
    expect(face_down).to_have_count(0)
    pia.take_first_command()
    # Eight tokens, and the sample's two of Static.
    expect(face_down).to_have_count(10)
    face_down.first.press("Enter")
    expect(pia.popover.get_by_role("region", name="Your pick")).to_contain_text("Token 1")


def test_a_token_is_linked_from_its_menu_and_its_sheet_rolls_for_all_to_see(table, room):
    gm, pia, quin = table.gm, table.pia, table.quin
    table.cast.keep({**GREY, "name": MARKUP}, CHARACTER, player=0)
    room.open_scene([token("Pawn", 3, 3)])
    gm.select("Pawn")
    gm.page.get_by_role("button", name="Link to a piece").press("Enter")
    gm.popover.get_by_label("Pawn stands for").select_option(label=MARKUP)
    pia.sees_on("Pawn", "9/9")

    pia.toggle_popover()
    quin.toggle_popover()
    pia.select("Pawn")
    pia.page.get_by_role("button", name="Open sheet").press("Enter")
    expect(pia.popover.get_by_role("heading", name=MARKUP)).to_be_visible()
    quin.page.evaluate("host.refuses = 'OBR_NOTIFICATION_SHOW'")
    for _ in range(2):
        with pia.page.expect_response("**/commands:run"):
            pia.press("Shooting", exact=False)
        expect(pia.popover.locator("[aria-busy=true]")).to_have_count(0)
        quin.page.wait_for_function("!host.refuses")
    summary = table.keeper.events()[-1]["summary"]
    assert MARKUP in summary
    pia.look("sheet")
    expect(quin.notices).to_contain_text(summary)
    quin.toggle_popover()
    quin.press("Log")
    expect(quin.popover.get_by_role("log").get_by_role("article").first).to_contain_text(summary)
    quin.look("log")


def test_a_lost_connection_and_a_stale_button_are_said_to_be_so(table):
    pia = table.pia
    duel = Duel(table)
    expect(pia.badge).to_have_text("Turn")
    expect(pia.notices).to_contain_text("Your turn")
    held = []

    def hold(route):
        held.append(route)

    pia.page.route("**/commands:run", hold, times=1)
    pia.catch_up(last_event(table))
    pia.commands.filter(has_text="to a spot").press("Enter")
    with pia.page.expect_request("**/commands:run"):
        pia.popover.locator("dialog [type=submit]").press("Enter")
    wait = next(one for one in scene_of(table.keeper, duel.id)["commands"] if one["label"] == "Wait")
    table.keeper.play("commands:run", {"recordId": duel.id, "commandId": wait["id"]})
    wait_for(lambda: pia.page.evaluate("true") and held)
    held[0].continue_()
    pia.sees("Play has moved on")
    pia.press("Cancel")

    pia.page.route("**/v1/**", lambda route: route.abort())
    duel.adjust("Grey", change="health", number=4)
    pia.sees("Starkeeper is not answering")
    expect(pia.badge).to_have_text("!")
    pia.page.unroute("**/v1/**")
    pia.sees("Pia · Player")
    pia.sees("4 / 9")
    expect(pia.badge).not_to_have_text("!")


def test_a_star_map_becomes_a_scene_of_the_players_edition(table):
    gm, keeper = table.gm, table.keeper
    cluster = keeper.do("POST", "/v1/onedice/clusters:generate", {"grid": "hex", "dice": {"seed": "x"}})["cluster"]
    kept = keeper.keep(cluster, "onedice.StarCluster")
    gm.press("Map")
    gm.page.evaluate("host.uploads = []")
    with gm.page.expect_request("**/maps:render") as asked:
        gm.press("Make a scene")
    assert asked.value.post_data_json["edition"] == "CHART_EDITION_PLAYER"
    gm.sees("has been sent to your scenes")
    gm.look("map")

    request = {"cluster": ref(kept), "edition": "player", "format": "png"}
    layout = keeper.play("onedice/maps:layout", request)
    scene = gm.page.evaluate("({ ...host.uploads[0], baseMap: host.uploads[0].baseMap.grid })")
    assert (scene["width"], scene["height"]) == (layout["width"], layout["height"])
    assert scene["grid"]["type"] == "HEX_HORIZONTAL"
    assert scene["baseMap"] == {"dpi": 140, "offset": {"x": layout["offsetX"], "y": layout["offsetY"]}}


def is_over(table, scene_id):
    return scene_of(table.keeper, scene_id)["turn"]["over"]


def take_turn(table, scene_id):
    """If it is Pia's turn, she presses her first button. Otherwise the Gamekeeper does. Return the window."""
    window, scene = table.pia, scene_of(table.cast.people[0], scene_id, "?focusOnly=true")
    if not scene["commands"]:
        window, scene = table.gm, scene_of(table.keeper, scene_id, "?focusOnly=true")
    window.catch_up(last_event(table))
    if any(command["actor"] for command in scene["commands"]):
        window.take_first_command()
    else:
        window.play_automatically("One action")
    return window


def sees_the_end(table, scene_id):
    assert is_over(table, scene_id)
    for person, window in ((table.keeper, table.gm), (table.cast.people[0], table.pia)):
        window.sees(scene_of(person, scene_id)["turn"]["summary"])
        expect(window.commands).to_have_count(0)
        expect(window.badge).to_be_empty()


def lay_out(table, room, scene_id):
    """Give each piece a token, and see that only those in view are linked in public."""
    pieces = scene_of(table.keeper, scene_id)["pieces"]
    tokens = tokens_for(pieces)
    room.open_scene(tokens)
    link_by_name(table.gm, len(tokens))
    in_view = {one["id"] for one in tokens if one["visible"]}
    wait_for(lambda: in_view <= {update["id"] for update in room.written})
    assert {update["id"] for update in room.written} == in_view
    board = scene_of(table.keeper, scene_id)["board"]
    if board["shape"] == "BOARD_SHAPE_PLANE":
        # The last token is the last to be measured. Its row is the third, and 2.5 cells are 5 m or 16.4 ft.
        down = {"m": 5, "ft": 16}[board["unit"]]
        wait_for(lambda: scene_of(table.keeper, scene_id)["pieces"][-1]["place"]["y"] == down)


def test_a_fight_is_played_to_its_end_by_the_buttons(table, room):
    unarmed = {"strong": 1, "clever": 1, "quick": 1}
    combatants = [
        {"character": {**unarmed, "name": "Jackal", "npc": True}, "initiative": 20},
        {"character": table.cast.keep(GREY, CHARACTER, player=0), "initiative": 10},
    ]
    scene_id = table.keeper.play("onedice/fights:start", {"combatants": combatants})["fight"]["record"]["id"]
    lay_out(table, room, scene_id)
    played = []
    while not is_over(table, scene_id):
        played.append(take_turn(table, scene_id))
    assert set(played) == {table.gm, table.pia}
    sees_the_end(table, scene_id)


# The Foundry system draws a turn with the same code, and its tests play the other games to their end.
@pytest.mark.parametrize("sample", ["empires: battle", "serenity: a gunfight"])
def test_a_scene_takes_turns_and_then_ends_by_automatic_play(table, room, sample):
    scene_id = start(table.cast, sample)
    lay_out(table, room, scene_id)
    table.gm.look(sample.partition(":")[0])
    for _ in range(2):
        take_turn(table, scene_id)
    if not is_over(table, scene_id):
        table.gm.catch_up(last_event(table))
        table.gm.play_automatically("To the end")
    sees_the_end(table, scene_id)
