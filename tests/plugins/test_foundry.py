"""The Foundry system, from the served zip, in a stand-in world that a Gamekeeper and two players share."""

import json
import re
from types import SimpleNamespace

import pytest

from page.playing import seat_players, start
from plugins.foundry_users import VIEWPORT, User
from plugins.foundry_world import ROLES, World
from support.node import new_table, packages, seat
from support.server import wait_for
from systems.onedice.fight_view_samples import CHARACTER, GREY

CHAT = "game.messages.map((message) => message.flags.starkeeper.event)"
TRACKER = "game.combats.contents[0]?.turns.map(({ name }) => name)"
AWAITED = "game.combats.contents[0]?.combatant?.name ?? null"
SECRET_NAMES = ["Claw", "Sting", "Space Marine", "Bounty Hunter", "Crow", "Jubal", "Mask", "Ghost"]
TOKENS = "canvas.scene?.tokens.map(({ name }) => name).sort()"


@pytest.fixture(scope="module")
def browsers(browser, server):
    with World(f"{server.url}/plugins/foundry/system.json", 13) as world:
        contexts = [browser.new_context(viewport=VIEWPORT) for _ in ROLES]
        yield world, [User(context.new_page(), name) for context, name in zip(contexts, ROLES, strict=True)]
        for context in contexts:
            context.close()


@pytest.fixture
def launch(browsers, server):
    """Launch a new world for a new table. At the end, nothing was refused and no key was written."""
    world, users = browsers
    keeper = new_table(server)
    cast = seat_players(keeper)
    people = [keeper, *cast.people]

    def launched(generation, seated=3):
        world.begin(keeper.table_id, generation)
        for user, person in list(zip(users, people, strict=True))[:seated]:
            user.enter(world)
            user.keep_seat(seat(server, person))
        gm, pia, quin = users
        return SimpleNamespace(world=world, keeper=keeper, cast=cast, users=users, gm=gm, pia=pia, quin=quin)

    yield launched
    assert [fault for user in users for fault in user.leave()] == []
    assert [person.key for person in people if person.key in written(world)] == []


def written(world):
    return json.dumps(world.changes, ensure_ascii=False)


def scene_of(person, scene_id, query=""):
    return person.do("GET", f"/records/{scene_id}:view{query}")["scene"]


def places(keeper, scene_id):
    return {piece["name"]: (piece["place"]["x"], piece["place"]["y"]) for piece in scene_of(keeper, scene_id)["pieces"]}


def last_event(keeper):
    return keeper.do("GET", "")["table"]["lastEvent"]


def public_results(keeper):
    events = keeper.do("GET", "/events?asSpectator=true&brief=true&pageSize=1000")["events"]
    return [event for event in events if event["kind"] == "EVENT_KIND_PLAY" and not event["withheld"]]


def stage(table, sample):
    scene_id = start(table.cast, sample)
    table.gm.press("Make a new map")
    names = sorted(piece["name"] for piece in scene_of(table.keeper, scene_id, "?asSpectator=true")["pieces"])
    table.pia.comes_to(TOKENS, names)
    return scene_id


def token_of(name):
    return f"canvas.scene.tokens.find(({{ name }}) => name === {json.dumps(name)})"


def invitation(server, keeper, **details):
    return f"{server.url}/#/join/{keeper.do('POST', '/invitations', details)['code']}"


def take_turn(table, scene_id):
    """If it is Pia's turn, she presses her first button. Otherwise the Gamekeeper does."""
    seats = [(table.pia, table.cast.people[0]), (table.gm, table.keeper)]
    offers = ((user, scene_of(person, scene_id, "?focusOnly=true")) for user, person in seats)
    user, scene = next((user, scene) for user, scene in offers if scene["commands"])
    before = last_event(table.keeper)
    catch_up(user, table.keeper)
    command = scene["commands"][0]
    asks = command["inputs"] or command["confirm"] or command.get("verb") or len(command["targets"]) > 1
    user.press(command["label"], user.window.locator(".commands"))
    if asks:
        user.send_form()
    wait_for(lambda: last_event(table.keeper) > before)


def catch_up(user, keeper):
    """Wait until this user's window has the table's last event."""
    user.window.locator(f".window[data-event='{last_event(keeper)}']").wait_for()


def play_automatically(table, scene_id):
    commands = scene_of(table.keeper, scene_id, "?focusOnly=true")["commands"]
    automatic = next(command for command in commands if command["id"] == "auto")
    catch_up(table.gm, table.keeper)
    for folded in table.gm.window.locator(".command-group:not([open]) > summary").all():
        folded.press("Enter")
    table.gm.press(automatic["label"])
    table.gm.form.get_by_text(automatic["inputs"][0]["choices"][-1]["label"]).first.click()
    table.gm.send_form()


def play(table, sample):
    scene_id = stage(table, sample)
    for _ in range(2):
        shown = scene_of(table.keeper, scene_id, "?asSpectator=true")
        if shown["turn"]["over"]:
            break
        names = [piece["name"] for piece in shown["pieces"]]
        awaited = [piece["name"] for piece in shown["pieces"] if piece["id"] in shown["turn"]["actors"]]
        table.pia.comes_to(f"[{TRACKER}, {AWAITED}]", [names, awaited[0] if awaited else None])
        take_turn(table, scene_id)
    if not scene_of(table.keeper, scene_id)["turn"]["over"]:
        play_automatically(table, scene_id)
    table.pia.sees(re.compile("^Over$"), table.pia.window)
    table.pia.comes_to("game.combats.size", 0)


# The Owlbear extension draws a turn with the same code, and its tests play the other games to their end.
@pytest.mark.parametrize(
    ("generation", "samples"), [(13, ["adventure: speech"]), (14, ["onedice: an ambush", "spacerock: an ambush"])]
)
def test_a_scene_is_played_to_its_end_with_its_turns_in_the_tracker_and_its_dice_in_chat(launch, generation, samples):
    table = launch(generation, seated=2)
    for sample in samples:
        play(table, sample)

    results = public_results(table.keeper)
    table.pia.comes_to(CHAT, [event["number"] for event in results])
    faces = "game.messages.map(({ rolls }) => rolls.map((roll) => JSON.parse(roll).terms[0].results[0].result))"
    assert table.pia.read(faces) == [[roll["face"] for roll in event["trace"]["rolls"][:20]] for event in results]
    # Play can bring someone into view, and the table then tells spectators their name.
    told = json.dumps(table.keeper.do("GET", "/events?asSpectator=true&brief=true&pageSize=1000"))
    assert [name for name in SECRET_NAMES if name in written(table.world) and name not in told] == []


def test_tokens_give_distances_and_targets_and_keep_secrets(launch):
    table = launch(13)
    gm, pia, keeper = table.gm, table.pia, table.keeper
    scene_id = stage(table, "onedice: an ambush")
    assert places(keeper, scene_id)["Guards"] == (14, 3)

    # Jackal's figures are concealed, and the Bounty Hunter is hidden.
    bar = f"{token_of('Jackal')}.drawn.querySelector('meter')?.value ?? null"
    gm.comes_to(bar, 4)
    assert pia.read(bar) is None
    assert pia.read(f"{token_of('Grey')}.getBarAttribute('bar1').value") == 9
    gm.sees("Bounty Hunter", gm.page.locator("#board"))
    assert not re.search("Bounty Hunter|Space Marine", written(table.world))
    assert pia.read("game.actors.filter(({ isOwner }) => isOwner).map(({ name }) => name)") == ["Grey"]

    # A square is 2 m.
    gm.drag("Guards", -3, 1)
    pia.sees("moves Guards", pia.window.get_by_role("region", name="Last result"))
    assert places(keeper, scene_id)["Guards"] == (8, 5)

    start_of_kask = table.quin.read(f"{token_of('Kask')}.x")
    table.quin.drag("Kask", 2)
    table.quin.sees("You cannot move Kask now.")
    table.quin.comes_to(f"{token_of('Kask')}.x", start_of_kask)

    # While the Gamemaster is away, the Thief goes from 0.5 m to 10.5 m. That is 5 squares of 100 pixels.
    before = pia.read(f"{token_of('Thief')}.x")
    assert gm.leave() == []
    move = {"commandId": "adjust", "targets": ["thief"], "inputs": {"place": {"x": 10.5, "y": 0}}}
    keeper.play("commands:run", {"recordId": scene_id, **move})
    gm.enter(table.world)
    pia.comes_to(f"{token_of('Thief')}.x", before + 500)

    pia.target("Jackal")
    catch_up(pia, keeper)
    pia.press("Attack")
    assert pia.form.get_by_role("radio", name="Jackal").is_checked()
    pia.press("Cancel")
    pia.drag("Grey", 0, -1)
    pia.sees("Grey", pia.window.get_by_role("region", name="Last result"))
    assert places(keeper, scene_id)["Grey"] == (0, -2)

    moved = last_event(keeper)
    pia.comes_to(f"{CHAT}.includes({moved})", True)
    where = pia.read(f"{token_of('Grey')}.y")
    keeper.do("POST", "/events:undo", {"event": moved})
    pia.comes_to(f"[{CHAT}.includes({moved}), {token_of('Grey')}.y]", [False, where + 100])

    moment = scene_of(keeper, scene_id)["moment"]
    gm.press("Next Turn", gm.page.locator("#combat"))
    gm.sees("Starkeeper decides whose turn it is.")
    assert scene_of(keeper, scene_id)["moment"] == moment


def test_a_token_that_is_on_the_map_already_places_its_piece(launch):
    table = launch(14, seated=1)
    gm = table.gm
    scene_id = start(table.cast, "serenity: a gunfight")
    gm.comes_to("game.combats.contents[0]?.combatants.size", 5)
    gm.read("""(async () => {
        const grid = { size: 100, distance: 10, units: "ft" };
        const map = await Scene.create({ name: "Dock", active: true, grid, levels: [{ name: "Deck" }] });
        const token = (name, x, y) => ({
            name, x, y, actorId: game.actors.find((actor) => actor.name === name).id, level: map.levels.contents[0].id,
        });
        await map.createEmbeddedDocuments("Token", [token("Zoe", 1000, 1000), token("Thug", 1300, 1400)]);
    })()""")
    gm.press("Put tokens on this map")
    gm.comes_to(f"{CHAT}.length", 2)
    gm.comes_to("canvas.scene.tokens.size", 5)
    (zoe_x, zoe_y), (thug_x, thug_y) = (places(table.keeper, scene_id)[name] for name in ("Zoe", "Thug"))
    assert (thug_x - zoe_x, thug_y - zoe_y) == (30, 40)


def test_a_sheet_rolls_to_chat_once_and_names_stay_text(launch):
    table = launch(14)
    gm, pia, keeper = table.gm, table.pia, table.keeper
    name = "<i>Grey</i> [[1d6]] @UUID[x]"
    record = keeper.keep({**GREY, "name": name, "gamekeeperNotes": "A spy"}, CHARACTER, [table.cast.people[0]])
    keeper.keep({**GREY, "name": "Lurker"}, CHARACTER, visibility="gamekeeper")
    second = User(gm.page.context.new_page(), gm.name)
    second.enter(table.world)
    second.is_connected()

    sheet = pia.open_sheet(name)
    pia.press("Shooting", sheet)
    gm.sees(name, gm.page.locator("#chat"))
    assert gm.page.locator("#chat i, #chat .enriched").count() == 0
    assert sheet.locator(".button").first.evaluate("(button) => getComputedStyle(button).fontVariantCaps") == "normal"

    check = {"recordId": record["id"], "commandId": "check"}
    table.cast.people[0].play("commands:run", check, visibility="VISIBILITY_GAMEKEEPER")
    gm.sees(f"Pia, in private: {name}", gm.page.locator("#notifications"))
    pia.press("Shooting", sheet)
    pia.comes_to(f"{CHAT}.length", 2)
    assert second.leave() == []
    second.page.close()

    # With no Gamemaster there, a player's browser posts.
    assert gm.leave() == []
    pia.press("Shooting", sheet)
    table.quin.comes_to(f"{CHAT}.length", 3)
    assert table.quin.read(CHAT) == [event["number"] for event in public_results(keeper)]
    assert not re.search("Lurker|A spy", written(table.world))


def test_a_lost_connection_is_shown_and_the_world_catches_up(launch, server):
    table = launch(13, seated=1)
    gm, calls = table.gm, f"{server.url}/v1/**"
    gm.page.route(calls, lambda call: call.abort())
    gm.enter(table.world)
    gm.sees("Starkeeper is not answering.")
    table.keeper.keep(GREY, CHARACTER)
    gm.page.unroute(calls)
    gm.comes_to("game.actors.map(({ name }) => name)", ["Grey"])


def test_an_actor_follows_its_record(launch):
    table = launch(14, seated=2)
    pia, keeper = table.pia, table.keeper
    record = keeper.keep(GREY, CHARACTER, [table.cast.people[0]])
    actor = "game.actors.contents[0]"
    pia.comes_to(f"{actor}?.system.bars.first", {"value": 9, "max": 9})

    def edit(**changes):
        keeper.do("PATCH", f"/records/{record['id']}", changes)

    edit(value={"@type": CHARACTER, **GREY, "name": "Ash", "health": 0})
    pia.comes_to(f"[{actor}.name, {actor}.system.bars.first.value]", ["Ash", 0])
    piece = keeper.do("GET", f"/records/{record['id']}:view")["piece"]
    labels = [*(condition["label"] for condition in piece["conditions"]), "Down"]
    pia.comes_to(f"{actor}.effects.filter(({{ isShown }}) => isShown).map(({{ name }}) => name)", labels)

    keeper.do("DELETE", f"/records/{record['id']}")
    pia.comes_to(f"[{actor}.level, {actor}.effects.size]", [0, 0])
    keeper.do("POST", f"/records/{record['id']}:restore")
    pia.comes_to(f"{actor}.isOwner", True)


def test_each_user_joins_by_invitation_and_has_a_seat_of_their_own(launch, server):
    table = launch(13, seated=0)
    gm, keeper, world = table.gm, table.keeper, table.world
    gm.enter(world)
    gm.window.get_by_label("Invitation link").press_sequentially("ok")
    gm.press("Next")
    gm.sees("That is not an invitation.")
    assert gm.read("shortcuts") == []
    gm.join(invitation(server, keeper, memberId=keeper.id))
    gm.comes_to("game.settings.get('starkeeper', 'table')", keeper.table_id)
    key = json.loads(gm.read("localStorage.getItem(`starkeeper.seat.${game.world.id}.${game.user.id}`)"))["key"]

    guest = User(gm.page, "Pia")
    guest.enter(world)
    guest.join(invitation(server, new_table(server), role="player"))
    guest.sees("This world plays at another table")

    gm.enter(world)
    gm.is_connected()
    gm.press("Close Window")
    gm.press("Starkeeper", gm.page.locator("#controls"))
    newest = keeper.do("GET", "/keys")["keys"]
    keeper.do("DELETE", f"/keys/{next(one['id'] for one in newest if one['device'] == 'Foundry VTT')}")
    gm.sees("This browser has been signed out.")
    assert key not in written(world)

    world.begin("another", 13)
    gm.enter(world)
    gm.sees("Join a table")


@pytest.mark.parametrize(
    ("generation", "grid", "picture"),
    [(13, "square", "canvas.scene.background.src"), (14, "hex", "canvas.scene.levels.contents[0].background.src")],
)
def test_a_star_map_becomes_a_scene(launch, generation, grid, picture):
    table = launch(generation, seated=1)
    systems = [{"cell": 8, "name": "Tarn"}, {"cell": 14, "name": "Nook", "secrecy": {"hidden": True}}]
    table.keeper.keep({"name": "Avalon", "grid": grid, "systems": systems}, "onedice.StarCluster")
    table.gm.press("Maps")
    table.gm.press("Make a scene")
    table.gm.comes_to("canvas.scene?.notes.map(({ text }) => text)", ["Tarn"])
    png = table.world.files[f"/{table.gm.read(picture)}"]
    size = [int.from_bytes(png[16:20]), int.from_bytes(png[20:24])]
    assert table.gm.read("[canvas.scene.width, canvas.scene.height]") == size
    assert table.gm.read("canvas.scene.grid instanceof foundry.grid.HexagonalGrid") == (grid == "hex")
    assert table.gm.read("game.actors.size") == 0
    assert "Nook" not in written(table.world)


def test_the_stand_in_refuses_what_foundry_would_and_has_only_published_fields(launch):
    table = launch(13, seated=2)
    table.keeper.keep(GREY, CHARACTER)
    table.pia.comes_to("game.actors.size", 1)
    attempts = [
        (table.pia, "game.actors.contents[0].update({ name: 'Mine' })", "lacks permission"),
        (table.pia, "game.settings.set('starkeeper', 'table', '')", "may not change"),
        (table.pia, "ChatMessage.create({ author: 'Gamemaster000000' })", "lacks permission"),
        (table.gm, "Scene.create({ name: 'Deck', levels: [] })", "no field levels"),
        (table.gm, "game.actors.contents[0].update({ 'system.bars.first.value': 0.5 })", "may not be 0.5"),
    ]
    for user, attempt, reason in attempts:
        assert reason in user.read(f"{attempt}.then(() => 'It was done.', () => refusals.pop())")

    folder = packages() / "fvtt-types/src/foundry/client/documents"
    fields = "Object.entries(CONFIG).map(([type, { documentClass }]) => [type, documentClass?.schema.fields ?? {}])"
    for kind, names in table.gm.read(f"{fields}.map(([type, fields]) => [type, Object.keys(fields)])"):
        file = folder / f"{re.sub('(?<=.)(?=[A-Z])', '-', kind).lower()}.d.mts"
        published = re.findall(r"^    (\w+): ", file.read_text(encoding="utf-8"), re.MULTILINE) if names else []
        assert set(names) <= set(published), kind
