"""A Gamekeeper who has not read the manual shows and loses nothing that they did not choose to."""

import json
import re

import pytest
from playwright.sync_api import expect

from starkeeper.config import Settings
from support import pdf
from support.club import GREY, admin_key, ref
from support.node import new_table
from support.page import DESKTOP, PHONE, Person, lan_url

HIDE = "Keep hidden from players"
SHOW = "Show it to the other players too"
HIDDEN, NAME_ONLY = {"hidden": True}, {"revealedFields": ["name"]}
VILLAIN = {"name": "Baron Vex", "npc": True, "strong": 1, "clever": 1, "quick": 1, "maxHealth": 60}
LAIR = {"name": "Dark Reach", "systems": [{"sir": "001 - Kettle - G-V Station", "notes": "A trap."}]}


@pytest.fixture
def gamekeeper(server):
    return new_table(server)


@pytest.fixture
def ann(gamekeeper):
    return gamekeeper.invite("Ann")


@pytest.fixture
def visit(server, new_page):
    """Open a part of the table on a member's device, which may hold a prepared game."""

    def open_part(member, part, device=DESKTOP, game=None):
        seat = {"tableId": member.table_id, "memberId": member.id, "key": member.key}
        page = new_page(**device)
        for name, kept in (("seats", [seat]), ("game", game)):
            page.add_init_script(f"localStorage['starkeeper.{name}'] ??= JSON.stringify({json.dumps(kept)})")
        person = Person(page, f"{lan_url(server)}/#/play/{member.id}/{part}")
        person.sees("Live")
        return person

    return open_part


def names_known_to(member):
    return [record["name"] for record in member.do("GET", "/records")["records"]]


def set_options(gamekeeper, **options):
    gamekeeper.do("PATCH", "", {"options": [{"@type": "onedice.Options", **options}]})


def options_of(member):
    return member.do("GET", "")["table"]["options"][0]


def homebrew_names(member, kind):
    return [entry["name"] for entry in options_of(member)["homebrew"].get(kind, [])]


def prepared(things, **options):
    """A game as the first release keeps it in a browser."""
    things = [{"id": value["name"], "kind": f"onedice.{kind}", "value": value} for kind, value in things]
    return {"format": "starkeeper-game-1", "title": "Heist", "things": things, "options": options}


def choose_to_add(keeper, what):
    keeper.open("Add…")
    keeper.press(what)
    keeper.sees(HIDE)


def test_whatever_is_added_starts_hidden_and_unticking_shows_it(gamekeeper, ann, visit):
    keeper = visit(gamekeeper, "cast")
    keeper.open("Add…")
    ways = keeper.here.locator(".body button").all_inner_texts()
    keeper.press("Close")
    assert len(ways) == 13
    for way in ways:
        choose_to_add(keeper, way)
        expect(keeper.here.get_by_label(HIDE)).to_be_checked()
        keeper.press("Cancel")

    for hidden, name in ((True, "Secret"), (False, "Open")):
        choice = {} if hidden else {HIDE: False}
        keeper.go("Cast")
        for way, fields in (
            ("Serenity ship", {"Name": f"{name} ship"}),
            ("Opponents' stat blocks", {"Stat blocks": f"{name} ogre S 1, C 1, Q 1"}),
        ):
            choose_to_add(keeper, way)
            keeper.set(fields | choice)
            keeper.finish("Add")
        keeper.go("Map")
        keeper.open("Generate a map…")
        keeper.set({"Name": f"{name} map"} | choice)
        keeper.look("defaults-map", axe=False)
        keeper.finish("Generate")
    assert len(names_known_to(gamekeeper)) == 6
    assert names_known_to(ann) == ["Open ship", "Open ogre", "Open map"]
    assert "Secret" not in json.dumps(ann.events())


def test_assigning_shows_a_party_member_but_not_a_villain_and_a_fight_draws_in_nobody_hidden(gamekeeper, ann, visit):
    bob = gamekeeper.invite("Bob")
    for value in (GREY, VILLAIN, {**GREY, "name": "Mole"}, {**GREY, "name": "Stranger"}):
        gamekeeper.keep(value, visibility="gamekeeper")
    keeper = visit(gamekeeper, "cast")
    keeper.open("Assign: Grey Asher")
    keeper.set({"Ann": True})
    keeper.look("defaults-assign")
    keeper.finish("Save")
    keeper.answer("Assign: Baron Vex", {"Ann": True}, "Save")
    keeper.answer("Assign: Mole", {"Ann": True, SHOW: False}, "Save")
    keeper.answer("Assign: Mole", {}, "Save")
    keeper.answer("Assign: Stranger", {}, "Save")
    assert names_known_to(ann) == ["Grey Asher", "Baron Vex", "Mole"]
    assert names_known_to(bob) == ["Grey Asher"]
    keeper.go("Now")
    keeper.open("Start a fight, battle or challenge…")
    expect(keeper.here.get_by_label("Grey Asher", exact=True)).to_be_checked()
    expect(keeper.here.get_by_label("Stranger", exact=True)).not_to_be_checked()


def test_revealing_and_clearing_private_notes(gamekeeper, ann, visit):
    villain = gamekeeper.keep({**VILLAIN, "gamekeeperNotes": "A clone."}, visibility="gamekeeper")
    ship = {"name": "Wraith", "model": "Frigate", "gamekeeperNotes": "Bugged."}
    ship = gamekeeper.keep(ship, "onedice.Ship", visibility="gamekeeper")
    lair = gamekeeper.play("onedice/clusters:generate", {"fixed": LAIR})["cluster"]["record"]
    keeper = visit(gamekeeper, "cast")
    keeper.answer("Edit: Baron Vex", {"Job": "Tyrant"}, "Save")
    assert gamekeeper.value(villain)["gamekeeperNotes"] == "A clone."
    for record in (villain, ship):
        keeper.open(f"Edit: {record['name']}")
        if record is ship:
            keeper.here.locator("summary", has_text="More").first.click()
        keeper.set({"Gamekeeper's private notes": ""})
        keeper.finish("Save")
        assert not gamekeeper.value(record).get("gamekeeperNotes")
    assert names_known_to(ann) == []

    player = visit(ann, "cast", PHONE)
    keeper.set({"What players see of Baron Vex": "Name only"})
    expect(player.card("Baron Vex")).to_be_visible()
    expect(player.card("Baron Vex")).not_to_contain_text("Tyrant")
    keeper.set({"What players see of Baron Vex": "Shown to players"})
    expect(player.card("Baron Vex")).to_contain_text("Tyrant")

    keeper.go("Map")
    player.go("Map")
    keeper.page.locator(".entries").get_by_role("button", name="001 Kettle").click()
    keeper.sees("A trap.")
    keeper.answer("Edit", {"Private notes": ""}, "Save")
    assert "A trap." not in json.dumps(gamekeeper.value(lair))
    keeper.set({"What players know of 001 Kettle": "Hidden"})
    keeper.set({"What players see of Dark Reach": "Shown to players"})
    player.sees("Dark Reach")
    assert "Kettle" not in json.dumps(ann.value(lair))
    keeper.set({"What players know of 001 Kettle": "Known"})
    player.sees("001 Kettle")


def test_what_the_gamekeeper_prints_is_safe_to_hand_out(gamekeeper, ann, visit):
    gamekeeper.keep({**GREY, "gamekeeperNotes": "A clone."})
    mole = gamekeeper.keep({**GREY, "name": "Mole"}, visibility="gamekeeper")
    gamekeeper.keep({**GREY, "name": "Fixer", "notes": "Sells them out.", "secrecy": NAME_ONLY})
    gamekeeper.keep(VILLAIN)
    gamekeeper.keep({"name": "Wraith", "model": "Frigate"}, "onedice.Ship", visibility="gamekeeper")
    gamekeeper.keep({"name": "Kestrel", "model": "Frigate", "officers": [{"character": ref(mole)}]}, "onedice.Ship")
    gamekeeper.keep(LAIR, "onedice.StarCluster", visibility="gamekeeper")
    secrets = ["Mole", "Sells them out", "Baron Vex", "Wraith", "Dark Reach", "Kettle"]

    keeper = visit(gamekeeper, "table")
    keeper.look("defaults-print", axe=False)
    for person in (keeper, visit(ann, "table", PHONE)):
        text = pdf.text(person.download("Make the PDF"))
        assert [name for name in ("Grey Asher", "Kestrel", "Fixer") if name not in text] == []
        assert [secret for secret in [*secrets, "A clone"] if secret in text] == []
    keeper.set({"Edition": "Gamekeeper's: everything"})
    keeper.sees("For your eyes only")
    text = pdf.text(keeper.download("Make the PDF"))
    assert [secret for secret in secrets if secret not in text] == []

    keeper.go("Cast")
    assert "A clone" not in pdf.text(keeper.download("Print: Grey Asher"))
    assert re.findall("Kestrel|Mole", pdf.text(keeper.download("Print: Kestrel"))) == ["Kestrel"]
    assert "Mole" in pdf.text(keeper.download("Print, with its secrets: Mole"))


def test_the_gamekeepers_battle_and_night_reports_are_safe_to_hand_out(gamekeeper, visit):
    ships = [
        ("Crew", {"name": "Kestrel", "model": "Frigate"}),
        ("Foes", {"name": "Vulture", "model": "Frigate", "npc": True, "maxHealth": 777, "secrecy": NAME_ONLY}),
        ("Foes", {"name": "Wraith", "model": "Frigate", "npc": True, "secrecy": HIDDEN}),
    ]
    combatants = [{"side": side, "ship": ref(gamekeeper.keep(ship, "onedice.Ship"))} for side, ship in ships]
    battle = gamekeeper.play("onedice/battles:start", {"combatants": combatants, "detected": True})["battle"]
    gamekeeper.play("onedice/battles:advance", {"battle": ref(battle["record"]), "autoPlay": "round"})
    keeper = visit(gamekeeper, "now")
    text = pdf.text(keeper.download("Print a report"))
    keeper.look("defaults-battle", axe=False)
    assert set(re.findall("Kestrel|Vulture|Round 1|Wraith|777", text)) == {"Kestrel", "Vulture", "Round 1"}
    assert set(re.findall("Wraith|777", pdf.text(keeper.download("Print a report, with secrets")))) == {"Wraith", "777"}
    keeper.go("Table")
    assert set(re.findall(r"Kestrel|Wraith|\b777\b", pdf.text(keeper.download("Print the report")))) == {"Kestrel"}


def test_a_prepared_game_prints_and_is_copied_with_its_secrets_kept_and_the_tables_rules(gamekeeper, ann, visit):
    things = [
        ("Character", GREY),
        ("Character", VILLAIN),
        ("Ship", {"name": "Wraith", "model": "Frigate", "npc": True}),
        ("StarCluster", LAIR),
    ]
    homebrew = {"gear": [{"name": "Rope", "cost": 9}], "npcs": [{**VILLAIN, "gamekeeperNotes": "A clone."}]}
    keeper = visit(gamekeeper, "now", game=prepared(things, fights={"tieHits": False}, homebrew=homebrew))
    keeper.go("Prepare")
    keeper.go("Print")
    assert set(re.findall("Grey Asher|Baron Vex|Wraith", pdf.text(keeper.download("Make the PDF")))) == {"Grey Asher"}

    keeper.open("Copy to a table…")
    keeper.look("defaults-copy")
    gear = [{"name": "rope", "cost": 1}, {"name": "Lamp"}]
    set_options(gamekeeper, halfDieRoundsUp=True, fights={"luckyHits": True}, homebrew={"gear": gear})
    before = options_of(gamekeeper)
    keeper.finish("Copy")
    assert len(names_known_to(gamekeeper)) == 4
    assert names_known_to(ann) == []
    after = options_of(gamekeeper)
    assert (after["halfDieRoundsUp"], after["fights"]) == (True, {"luckyHits": True, "tieHits": False})
    assert homebrew_names(gamekeeper, "gear") == ["Lamp", "Rope"]
    assert after["homebrew"]["npcs"][0]["gamekeeperNotes"] == "A clone."
    assert not re.search("Vex|Wraith|Dark Reach", json.dumps(ann.do("GET", f"/v1/tables/{ann.table_id}:export")))

    keeper.go("Table")
    expect(keeper.page.get_by_label("A tie hits")).to_have_value("false")
    keeper.answer("Undo the last change…", {}, "Undo")
    expect(keeper.page.get_by_label("A tie hits")).to_have_value("")
    assert options_of(gamekeeper) == before


def test_a_copy_shows_the_party_and_the_map_if_asked(gamekeeper, ann, visit):
    things = [("Character", GREY), ("Character", VILLAIN), ("StarCluster", LAIR)]
    keeper = visit(gamekeeper, "now", game=prepared(things))
    keeper.go("Prepare")
    choices = {"Keep the party and its ships hidden": False, "Keep the map hidden": False}
    keeper.answer("Copy to a table…", choices, "Copy")
    assert names_known_to(ann) == ["Grey Asher", "Dark Reach"]


def test_saving_one_rule_or_entry_keeps_what_another_device_saved(gamekeeper, visit):
    keeper = visit(gamekeeper, "table")
    # The page hears nothing more from the log, so what it shows is out of date.
    keeper.page.route("**/events:watch*", lambda route: route.abort())
    keeper.page.reload()
    keeper.set({"A tie hits": "No"})
    set_options(gamekeeper, fights={"luckyHits": True}, homebrew={"weapons": [{"name": "Zapper", "damage": 3}]})
    keeper.press("Save house rules")
    keeper.sees("House rules saved.")
    assert options_of(gamekeeper)["fights"] == {"luckyHits": True, "tieHits": False}
    assert homebrew_names(gamekeeper, "weapons") == ["Zapper"]

    keeper.page.locator("summary", has_text="Homebrew").click()
    keeper.set({"Start from": "Laser Pistol"})
    keeper.open("Copy and change…")
    set_options(gamekeeper, fights={"tieHits": False}, homebrew={"weapons": [{"name": "Stinger", "damage": 3}]})
    keeper.finish("Save")
    assert homebrew_names(gamekeeper, "weapons") == ["Stinger", "My Laser Pistol"]
    assert options_of(gamekeeper)["fights"] == {"tieHits": False}

    keeper.set({"A tie hits": "As usual"})
    with keeper.page.expect_response(lambda reply: reply.request.method == "PATCH"):
        keeper.press("Save house rules")
    assert not options_of(gamekeeper).get("fights")


def test_a_scene_is_set_aside_so_that_a_player_can_shop(gamekeeper, ann, visit):
    # Quick 9 against 1 wins any initiative.
    grey = gamekeeper.keep({**GREY, "quick": 9, "credits": 500}, controllers=[ann])
    sides = {"crew": grey, "foes": gamekeeper.keep(VILLAIN)}
    combatants = [{"side": side, "character": ref(one)} for side, one in sides.items()]
    gamekeeper.play("onedice/fights:start", {"name": "The dock", "combatants": combatants})
    keeper, player = visit(gamekeeper, "now"), visit(ann, "now", PHONE)
    player.sees("Your move.")
    player.open("Act…: Grey Asher")
    player.set({"What happens": "Buy gear", "Name": "Dagger"})
    player.press("Do it")
    expect(player.here.get_by_role("alert")).to_contain_text(re.compile("fight .The dock., which is not over.*aside"))
    player.look("defaults-in-scene", axe=False)

    keeper.press("Set it aside")
    keeper.sees("Take it up again")
    keeper.look("defaults-aside", axe=False)
    player.finish("Do it")
    expect(player.card("Grey Asher")).to_contain_text("Dagger")
    player.sees("This is set aside")
    expect(player.page.locator(".move")).to_have_count(0)
    expect(player.page.get_by_role("button", name=re.compile("Something else|aside|Take it up"))).to_have_count(0)
    player.look("defaults-phone-aside", axe=False)
    keeper.press("Take it up again")
    player.sees("Your move.")


def test_what_is_undone_leaves_a_players_log(gamekeeper, ann, visit):
    player = visit(ann, "now")
    combatants = [{"side": "crew", "character": GREY}, {"side": "foes", "character": VILLAIN}]
    started = gamekeeper.play("onedice/fights:start", {"combatants": combatants})
    log = player.page.locator(".log")
    expect(log).to_contain_text("Baron Vex")
    gamekeeper.do("POST", "/events:undo", {"event": started["trace"]["event"]})
    for _ in ("as it happens", "on coming back"):
        expect(log).to_contain_text("The Gamekeeper took this back.")
        expect(player.page.locator("main")).not_to_contain_text("Baron Vex")
        player.page.reload()


def test_deleting_a_table_names_its_copy(server, gamekeeper, new_page):
    data = server.log_file.parent / "data"
    gamekeeper.do("PATCH", "", {"name": "Old campaign", "archived": True})
    admin = Person(new_page(**DESKTOP), f"{lan_url(server)}/#/admin")
    admin.set({"Admin's key": admin_key(Settings(data_dir=data))})
    admin.press("Sign in")
    admin.answer("Delete: Old campaign", {}, "Delete the table")
    (copy,) = data.rglob(f"*{gamekeeper.table_id}*")
    admin.sees(f"Its copy is {copy.name}")
