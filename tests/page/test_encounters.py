"""Setting scenes up, their forecasts, prepared encounters and the ready scenes."""

import re

from playwright.sync_api import expect

from page.playing import settle, take_first_choice
from support.calls import call
from support.club import GREY
from support.visitor import LAPTOP, MARKUP

VILLAIN = {"name": "Baron Vex", "npc": True, "strong": 2, "clever": 2, "quick": 2}
RANGE = re.compile(r"\d% to >?\d+%")
SAVED_THINGS = """() => new Promise((done) => {
  indexedDB.open("starkeeper").onsuccess = ({ target }) => {
    const games = target.result.transaction("games").objectStore("games").getAll();
    games.onsuccess = () => done(games.result[0].things);
  };
})"""


def region(me, name):
    return me.page.get_by_role("region", name=name, exact=True)


def recruit(me, side, *names):
    me.open(f"Add to {side}")
    for name in names:
        me.press(re.compile(f"^{name} "))
    me.finish("Done")


def names_in(person, kind):
    views = person.do("GET", "/views")["views"]
    return [
        {piece["name"]: bool(piece["bars"]) for piece in view["scene"]["pieces"]}
        for view in views
        if view["kind"] == kind
    ]


def sees_in_play(me, name):
    settle(me)
    me.press("Pieces")
    me.sees(name)


def start_at_table(me, button="Start"):
    me.open(button)
    me.finish("Start")
    me.page.wait_for_url(re.compile(r"/scenes/(?!prepare)[^/]+$"))


def test_a_fight_is_prepared_with_no_key_and_started_there_and_at_a_table(visit, keeper):
    me = visit(seat=keeper)
    me.settle()
    me.page.goto(f"{me.url}#/")
    me.look("home-ready")
    me.press("Play a scene of OneDice Space")
    sees_in_play(me, "Boss Karg")
    me.jump("scenes/prepare")
    me.look("kinds")
    me.follow("A fight")
    expect(region(me, "Adventurers")).to_contain_text("Mara Voss")
    me.sees("Add someone to Opponents.")
    me.open("Add to Opponents")
    me.look("recruiting")
    for name in ("Thugs", "Dock Worker", "Dock Worker"):
        me.press(re.compile(f"^{name} "))
    me.finish("Done")
    me.press("One fewer: Thugs")
    me.answer("Adjust Dock Worker", {"Name": "Docker", "In cover": True}, "Done")
    me.choose("30 m")
    me.choose("Low")
    me.choose("Opponents")
    me.set({"Name": MARKUP, "Notes": "They want the crate."})
    expect(region(me, "Who falls")).to_contain_text("Docker 2")
    me.look("fight")
    odds = region(me, "Who wins").inner_text()
    assert RANGE.search(odds)
    me.page.reload()
    expect(region(me, "Who wins")).to_have_text(odds, use_inner_text=True)
    me.press("Keep for later")
    expect(me.card(MARKUP)).to_contain_text(re.compile(r"against Thugs\s×\s3 and Docker\s×\s2"))
    me.look("prepared")
    me.go("Cast")
    me.sees("Mara Voss")
    expect(me.card(MARKUP)).to_have_count(0)
    me.go("Scenes")
    me.open(f"Start {MARKUP}")
    me.choose("I am the Gamekeeper")
    me.finish("Start")
    sees_in_play(me, "Docker 2")
    things = me.page.evaluate(SAVED_THINGS)
    mara = next(thing["id"] for thing in things if thing["value"]["name"] == "Mara Voss")
    assert {"record": {"id": mara}} in [one.get("character") for one in things[-1]["value"]["combatants"]]

    me.go("Settings")
    me.open("Copy to a table")
    me.finish("Copy")
    me.page.wait_for_url(re.compile("#/play/.*/scenes/"))
    settle(me)
    ann = keeper.invite("Ann")
    me.press("Show the scene")
    me.sees_no("The players cannot see this scene.")
    shown = [one for scene in names_in(ann, "onedice.Fight") for one in scene.items()]
    assert {("Mara Voss", True), ("Docker 1", False), ("Thugs", False)} <= set(shown)
    me.go("Scenes")
    me.page.locator(".prepared").get_by_role("link", name=MARKUP).click()
    me.set({"Name": "Crate job"})
    me.press("Save")
    start_at_table(me, "Start Crate job")
    fight = keeper.do("GET", "/records?kind=onedice.Fight")["records"][-1]["value"]
    docker = next(one for one in fight["combatants"] if one.get("character", {}).get("name") == "Docker 1")
    assert (fight["name"], fight["gravity"]) == ("Crate job", "GRAVITY_LOW")
    assert (docker["cover"], docker["position"]) == (True, 30)
    assert [one["mooks"]["count"] for one in fight["combatants"] if "mooks" in one] == [3]


def test_a_table_draws_in_nobody_hidden_and_asks_what_players_see(visit, keeper):
    ann = keeper.invite("Ann")
    keeper.keep(GREY, controllers=[ann])
    keeper.keep({**GREY, "name": "Stranger"}, visibility="gamekeeper")
    keeper.keep(VILLAIN, visibility="gamekeeper")
    me = visit("#/scenes/prepare/onedice-fight", seat=keeper, viewport=LAPTOP)
    expect(region(me, "Adventurers")).to_contain_text("Grey Asher")
    me.sees_no("Stranger")
    held = []
    me.page.route("**/fights:forecast", held.append)
    with me.page.expect_request("**/fights:forecast"):
        recruit(me, "Opponents", "Baron Vex", "Thief")
    with me.page.expect_event("requestfailed", lambda sent: sent.url.endswith(":forecast")):
        me.press("Keep for later")
    me.page.unroute("**/fights:forecast")
    assert [view["piece"]["name"] for view in ann.do("GET", "/views")["views"]] == ["Grey Asher"]

    me.open("Start Fight")
    me.set({"Start it in secret": True})
    me.finish("Start")
    sees_in_play(me, "Thief")
    assert len(ann.do("GET", "/views")["views"]) == 1
    me.press("Show the scene")
    me.sees_no("The players cannot see this scene.")
    assert names_in(ann, "onedice.Fight") == [{"Grey Asher": True, "Thief": False}]
    me.page.get_by_role("status").get_by_role("button", name="Undo").last.click()
    me.sees("The players cannot see this scene.")
    assert names_in(ann, "onedice.Fight") == []
    me.go("Scenes")
    me.open("Start Fight")
    me.sees("Hidden from the players: Baron Vex")
    me.look("starting")
    me.finish("Start")
    sees_in_play(me, "Thief")
    assert names_in(ann, "onedice.Fight") == [{"Grey Asher": True, "Baron Vex": False, "Thief": False}]
    me.press("Gamekeeper")
    me.open("Forecast")
    expect(region(me, "Who wins")).to_contain_text(RANGE)


def test_a_fight_takes_its_world_from_the_ship_and_seats_people_in_a_vehicle(visit, keeper):
    ann = keeper.invite("Ann")
    keeper.keep(GREY, controllers=[ann])
    cluster = call("onedice/clusters:generate", {"dice": {"seed": "reach"}})["cluster"]
    system = next(one for one in cluster["systems"] if one["mainWorld"] == "MAIN_WORLD_KIND_PLANET")
    position = {"cell": system["cell"], "system": system}
    keeper.keep({"name": "Kestrel", "model": "Lone Trader", "position": position}, "onedice.Ship", [ann])
    vehicle = call("onedice/catalog/vehicles", {})["vehicles"][0]["name"]
    me = visit("#/scenes/prepare/onedice-fight", seat=keeper)
    me.page.route("**/fights:forecast", lambda route: route.abort())
    recruit(me, "Opponents", "Thief", vehicle, "Bounty Hunter")
    me.answer("Adjust Bounty Hunter", {"Hidden from the players": True}, "Done")
    me.open("Adjust Thief")
    me.choose(vehicle)
    me.finish("Done")
    me.set({"Where it is": f"{system['name']}, where Kestrel is"})
    me.choose("Indoors")
    start_at_table(me)
    fight = keeper.do("GET", "/records?kind=onedice.Fight")["records"][0]["value"]
    assert (fight["site"]["name"], fight["site"]["shelter"]) == (system["name"], "SHELTER_INDOORS")
    assert [one["character"]["name"] for one in fight["combatants"] if one["aboard"]] == ["Thief"]
    assert names_in(ann, "onedice.Fight") == [{"Grey Asher": True, "Thief": False, vehicle: False}]
    keeper.play("commands:run", {"recordId": fight["record"]["id"], "commandId": "reveal"})
    assert names_in(ann, "onedice.Fight")[0]["Bounty Hunter"] is False


def test_each_other_kind_of_fight_or_battle_is_set_up_forecast_and_started(visit, keeper):
    ann = keeper.invite("Ann")
    keeper.keep({"name": "Kestrel", "model": "Lone Trader"}, "onedice.Ship", [ann])
    keeper.keep({"name": "Wren", "size": "Small", "modules": [{"name": "C-Beam"}]}, "spacerock.Ship", [ann])
    dice = dict.fromkeys(["agility", "strength", "vitality", "alertness", "intelligence", "willpower"], "d8")
    keeper.keep({"name": "Juno", **dice, "weapons": [{"name": "Rifle"}]}, "serenity.Character", [ann])
    me = visit("#/scenes/prepare/onedice-battle", seat=keeper)

    def started(kind, picture):
        expect(region(me, "Who wins")).to_contain_text(RANGE)
        me.look(picture)
        start_at_table(me)
        return keeper.do("GET", f"/records?kind={kind}")["records"][0]["value"]

    recruit(me, "Opponents", "Frigate")
    me.set({"They have already found": True, "Choose the hazards": True, "Nebula": True})
    assert started("onedice.Battle", "battle")["surroundings"]["kinds"] == ["LOCATION_KIND_NEBULA"]

    me.jump("scenes/prepare/spacerock-battle")
    recruit(me, "Enemy", "Raider")
    me.press("Planet")
    me.set({"In band": 4})
    me.sees("must be at one end")
    expect(me.page.get_by_role("button", name="Start", exact=True)).to_have_attribute("aria-disabled", "true")
    me.press("Take out: Planet")
    me.press("Asteroids")
    me.set({"Bands wide": 2})
    assert [(one["band"], one["lastBand"]) for one in started("spacerock.Battle", "spacerock")["hazards"]] == [(4, 5)]

    me.jump("scenes/prepare/serenity-fight")
    recruit(me, "Opponents", "Bandit", "Bandit")
    me.choose("Opponents")
    me.press("Keep for later")
    me.follow("Fight")
    me.press("One more: Bandit")
    fight = started("serenity.Fight", "serenity")
    surprised = sorted(one["character"]["name"] for one in fight["combatants"] if one["surprised"])
    assert surprised == ["Bandit 1", "Bandit 2", "Bandit 3"]

    me.jump("scenes/prepare/empires-battle")
    region(me, "First empire").get_by_label("Empire's name").fill("Terra")
    region(me, "Second empire").get_by_label("Empire's name").fill("Krell")
    recruit(me, "Terra", "Lancer")
    recruit(me, "Krell", "Escort", "Escort")
    fleets = started("empires.Battle", "empires")["fleets"]
    assert [(fleet["side"], len(fleet["combatants"])) for fleet in fleets] == [("Terra", 1), ("Krell", 2)]


def test_every_challenge_is_set_up_and_a_player_has_its_buttons(visit, keeper):
    ann, bob = keeper.invite("Ann"), keeper.invite("Bob")
    keeper.keep({"name": "Brick"}, "adventure.Character", [bob])
    keeper.keep({"name": "Oya", "skills": {"Lock Picking": 20}}, "adventure.Character", [ann])
    me = visit("#/scenes/prepare/challenge", seat=keeper)
    me.look("challenges")
    for guide in call("adventure/catalog/challenges", {})["challenges"]:
        with me.page.expect_response("**/challenges:start") as tried:
            me.jump(f"scenes/prepare/challenge/{guide['name']}")
        assert tried.value.ok, tried.value.text()
        assert guide["name"] in tried.value.request.post_data_json
    goal = me.page.locator(".challenge-goal")
    me.sees("To win:")
    me.settle()
    usual = goal.inner_text()
    me.choose("Very hard")
    expect(goal).not_to_have_text(usual)
    me.page.get_by_text("More settings").click()
    me.set({"Passwords": "short"})
    me.sees("Each password is eight letters")
    me.set({"Passwords": "aardvark\n"})
    me.look("challenge")
    start_at_table(me)

    def has_buttons(person):
        record = keeper.do("GET", "/records?kind=adventure.Challenge")["records"][-1]
        return bool(person.do("GET", f"/records/{record['id']}:view")["scene"]["commands"])

    assert (has_buttons(ann), has_buttons(bob)) == (True, False)
    me.jump("scenes/prepare/challenge/travel")
    me.choose("Oya")
    me.page.get_by_text("More settings").click()
    me.page.get_by_role("group", name="Scouts").get_by_label("Brick").check()
    start_at_table(me)
    journey = keeper.do("GET", "/records?kind=adventure.Challenge")["records"][-1]["value"]
    names = {one["id"]: one["character"]["name"] for one in journey["participants"]}
    assert [names[scout] for scout in journey["travel"]["setup"]["outfit"]["scouts"]] == ["Brick"]

    me.jump("scenes/prepare/challenge/guard")
    me.choose("A stock Guard")
    me.set({"Oya": False})
    me.open("Start")
    me.set({"Bob": True})
    me.finish("Start")
    settle(me)
    assert (has_buttons(ann), has_buttons(bob)) == (False, True)


def test_the_other_ready_scenes_start(visit):
    me = visit()
    for game, piece in [
        ("Space Rock", "Jackal"),
        ("Serenity", "Dutch"),
        ("Adventure System", "Doctor Oya"),
        ("Space Empires", "Wasp 2"),
    ]:
        me.page.goto(f"{me.url}#/")
        me.press(f"Play a scene of {game}")
        sees_in_play(me, piece)


def test_someone_alone_is_kept_from_the_answer_even_in_a_copy_until_they_take_the_gamekeepers_seat(visit):
    me = visit()
    me.press("Play a scene of Adventure System")
    settle(me)
    take_first_choice(me)
    me.page.reload()
    me.sees("3 examinations")
    me.open("Dice and arithmetic")
    me.press("Close")
    me.go("Settings")
    me.press("Duplicate")
    me.sees("(copy)")
    settle(me)
    assert "The ailment" not in me.page.locator("body").inner_text()
    me.press("More")
    me.answer("Be the Gamekeeper", {}, "Show me")
    me.sees("The ailment")
