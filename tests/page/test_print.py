"""Printing, with a preview. What is printed by default is safe to hand to players."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from starkeeper.api.methods import find_method
from support import pdf
from support.club import GREY, ref

NAME_ONLY = {"revealedFields": ["name"]}
LAIR = {"name": "Dark Reach", "systems": [{"sir": "001 - Kettle - G-V Station"}]}
LETTER = (612, 792)


def previewed(me, label="Page 1"):
    expect(me.page.get_by_role("img", name=label, exact=True)).to_have_js_property("complete", True)
    me.settle()
    assert me.page.get_by_role("img", name=label, exact=True).evaluate("image => image.naturalWidth") > 0


@contextmanager
def no_previews(me):
    """Leave previews unanswered, since each costs the server more than the print itself."""
    pattern = re.compile(r":print$")
    me.page.route(pattern, lambda call: "previewFrom" in call.request.post_data or call.continue_())
    yield
    me.page.unroute_all(behavior="ignoreErrors")


def printed(me, *names):
    """Return which of these names the PDF has."""
    text = pdf.text(me.download("Save the PDF")).lower()
    return [name for name in names if re.search(rf"\b{name.lower()}\b", text)]


def test_a_tables_pack_and_sheets_are_safe_to_hand_out(visit, keeper):
    pat = keeper.invite("Pat")
    grey = keeper.keep({**GREY, "gamekeeperNotes": "A clone."}, controllers=[pat])
    mole = keeper.keep({**GREY, "name": "Mole"}, visibility="gamekeeper")
    keeper.keep({**GREY, "name": "Fixer", "notes": "Sells them out.", "secrecy": NAME_ONLY})
    keeper.keep({**GREY, "name": "Baron Vex", "npc": True})
    keeper.keep({"name": "Wraith", "model": "Frigate"}, "onedice.Ship", visibility="gamekeeper")
    ship = keeper.keep({"name": "Kestrel", "model": "Frigate", "officers": [{"character": ref(mole)}]}, "onedice.Ship")
    keeper.keep(LAIR, "onedice.StarCluster", visibility="gamekeeper")
    known = ["Grey Asher", "Kestrel"]
    secrets = ["Mole", "Sells them out", "Baron Vex", "Wraith", "Dark Reach", "Kettle"]

    me = visit("#/print", seat=keeper)
    me.look("print")
    me.follow("Game pack")
    previewed(me)
    me.look("print-pack")
    me.sees("Counters and mats are in the Gamekeeper's whole kit.")
    assert printed(me, *known, *secrets, "A clone") == known
    me.choose("Gamekeeper's")
    me.sees("For your eyes only")
    me.choose("The run-book alone")
    me.set({"Grey Asher": False, "Save ink": True})
    me.choose("US Letter")
    me.press("Later pages")
    previewed(me, "Page 5")
    me.look("print-gamekeeper")
    assert printed(me, "Grey Asher", *secrets) == secrets

    with no_previews(me):
        me.jump("cast", ship["id"])
        me.page.reload()
        me.follow("Print: Kestrel")
        expect(me.page.get_by_role("checkbox", name="Save ink")).to_be_checked()
        assert printed(me, "Kestrel", "Mole", "Wraith") == ["Kestrel"]
        me.jump("cast", mole["id"])
        me.follow("Print: Mole")
        me.sees("Players may not see this.")
        me.choose("Gamekeeper's")
        with me.page.expect_download() as saved:
            me.press("Save the PDF")
        assert saved.value.suggested_filename == "gamekeeper-mole.pdf"
        assert list(pdf.page_sizes(saved.value.path().read_bytes())) == [LETTER]
    me.jump("print", "onedice", "picture")
    me.sees("hidden from players")
    me.choose("Gamekeeper's")
    previewed(me, "The picture")
    assert me.download("Save the picture").startswith(b"\x89PNG")
    with no_previews(me):
        me.page.get_by_label("Kind of file").select_option(label="PDF, a poster over several sheets")
        assert printed(me, "Kettle", "Row 2 of 2, column 2 of 2") == ["Kettle", "Row 2 of 2, column 2 of 2"]
        me.jump("print", "onedice", "atlas")
        me.sees("This is an empty grid")
        assert printed(me, "Kettle") == []
        me.choose("Gamekeeper's")
        assert printed(me, "Kettle") == ["Kettle"]
        far = {"name": "Far", "number": 2, "systems": [{"sir": "001 - Cauldron - G-V Station"}]}
        keeper.keep(
            {"name": "The Rim", "clusters": [{**LAIR, "number": 1}, far]}, "onedice.StarSector", visibility="gamekeeper"
        )
        me.set({"2 Far": True})
        assert printed(me, "Kettle", "Cauldron") == ["Cauldron"]

    player = visit(f"#/cast/{grey['id']}", seat=pat)
    player.follow("Print: Grey Asher")
    previewed(player)
    player.sees_no("Gamekeeper's")
    assert printed(player, "Grey Asher", "A clone") == ["Grey Asher"]
    player.open("Enlarge: Page 1")
    player.look("print-enlarged")
    player.press("Close")
    player.jump("print", "onedice", "pack")
    player.sees("Quick reference")
    keeper.keep({**GREY, "name": "Ines"})
    helm = {"character": ref(grey), "stations": ["helm"]}
    keeper.keep({"name": "Skiff", "model": "Frigate", "officers": [helm]}, "onedice.Ship")
    player.page.reload()
    expect(player.page.get_by_role("checkbox", name="Ines Level")).not_to_be_checked()
    assert printed(player, *known, *secrets, "A clone", "Ines") == known
    player.set({"Kestrel": False, "Skiff": False})
    assert printed(player, "Helm", "Frigate", *secrets) == ["Helm"]


def test_a_battles_report_is_safe_to_hand_out(visit, keeper):
    ships = [
        ("Crew", {"name": "Kestrel", "model": "Frigate"}),
        ("Foes", {"name": "Vulture", "model": "Frigate", "npc": True, "maxHealth": 777, "secrecy": NAME_ONLY}),
        ("Foes", {"name": "Wraith", "model": "Frigate", "npc": True, "secrecy": {"hidden": True}}),
    ]
    combatants = [{"side": side, "ship": ref(keeper.keep(ship, "onedice.Ship"))} for side, ship in ships]
    start = {"name": "The ambush", "combatants": combatants, "detected": True}
    battle = keeper.play("onedice/battles:start", start)["battle"]["record"]
    keeper.play("onedice/battles:advance", {"battle": ref(battle), "autoPlay": "round"})
    me = visit("#/print", seat=keeper)
    me.follow("The ambush")
    previewed(me)
    me.look("print-battle")
    assert printed(me, "Kestrel", "Vulture", "Round 1", "Wraith", "777") == ["Kestrel", "Vulture", "Round 1"]
    me.choose("Gamekeeper's")
    assert printed(me, "Wraith", "777") == ["Wraith", "777"]
    player = visit(f"#/print/battle/{battle['id']}", seat=keeper.invite("Pat"))
    assert printed(player, "Kestrel", "Round 1", "Wraith", "777") == ["Kestrel", "Round 1"]


def test_the_other_games_print_what_players_may_see(visit, keeper):
    me = visit("#/print", seat=keeper)
    with no_previews(me):
        for game, route, kind, screens in [
            ("spacerock", "shipCards", "Ship", ["ships"]),
            ("serenity", "sheets", "Character", ["sheets"]),
            ("serenity", "shipCards", "Ship", ["ships"]),
            ("empires", "shipCards", "Ship", ["ships", "roster"]),
        ]:
            thing = find_method(f"{game}/{route}:print").example()[f"{kind.lower()}s"][0]
            notes = {} if game == "empires" else {"gamekeeperNotes": "A clone."}
            keeper.keep({**thing, "name": "Mole"}, f"{game}.{kind}", visibility="gamekeeper")
            keeper.keep({**thing, "name": "Wren", **notes}, f"{game}.{kind}")
            for screen in screens:
                me.jump("print", game, screen)
                me.sees("Fleet roster" if screen == "roster" else "Wren")
                me.sees("The Gamekeeper's edition has 1 more.")
                assert printed(me, "Wren", "Mole", "A clone") == ["Wren"]
    for game in ("spacerock", "empires"):
        battle = keeper.play(f"{game}/battles:start", find_method(f"{game}/battles:start").example() | {"dice": None})
        me.jump("print", "battle", battle["battle"]["record"]["id"])
        me.sees("Print the battlespace" if game == "spacerock" else "Print a report")
        previewed(me)
    me.jump("print", "spacerock", "mat")
    me.set({"Heading": "Cinder Belt"})
    assert printed(me, "Cinder Belt") == ["Cinder Belt"]
    me.jump("print", "adventure", "aids")
    me.set({"Animal Handling": True})
    assert printed(me, "Animal Handling", "Slicing") == ["Animal Handling"]


def test_a_browsers_game_keeps_its_opponents_from_the_players_pack(visit):
    me = visit()
    me.start_game()
    me.go("Cast")
    me.follow("Add to the cast")
    me.follow("Opponents from the book")
    me.press(re.compile("^Thief"))
    me.press("Add to the cast")
    me.follow("Print: Thief")
    me.sees("Choose the Gamekeeper's edition to print opponents.")
    me.go("Print")
    me.follow("Game pack")
    me.sees("Nothing to print yet")
    me.choose("Gamekeeper's")
    previewed(me)
    assert printed(me, "Thief") == ["Thief"]


def test_notes_places_and_encounters_go_into_handouts_and_the_kit(visit, keeper):
    grey = keeper.keep(GREY)
    keeper.keep({"title": "Contract", "text": "Carry the crate.", "privateNotes": "A forgery."}, "Note")
    letter = keeper.keep({"title": "Letter", "text": "Come alone."}, "Note", visibility="gamekeeper")
    reach = keeper.keep(LAIR, "onedice.StarCluster")
    start = {"combatants": [{"character": ref(grey)}, {"npcName": "Thief"}]}
    keeper.keep({"name": "Brawl", "sceneKind": "onedice.Fight", "start": start}, "Encounter", visibility="gamekeeper")

    me = visit(f"#/notes/{letter['id']}", seat=keeper)
    me.follow("Print a handout: Letter")
    me.sees("One that players do not know yet is in the Gamekeeper's edition.")
    me.choose("Gamekeeper's")
    assert printed(me, "Come alone", "Gamekeeper's to reveal", "Carry the crate") == [
        "Come alone",
        "Gamekeeper's to reveal",
    ]
    me.jump("map", reach["id"], "place", "001")
    me.follow("Print a handout: Kettle")
    me.set({"Contract": True})
    previewed(me)
    me.look("print-handouts")
    assert printed(me, "Space station", "Carry the crate", "forgery") == ["Space station", "Carry the crate"]

    me.jump("print", "onedice", "pack")
    with no_previews(me):
        me.choose("Gamekeeper's")
        me.sees("Playing out each encounter for its forecast")
        me.set({"Forecasts": False})
    me.set({"Title": "Saturday slot"})
    previewed(me)
    me.look("print-kit")
    wanted = ["Saturday slot", "A forgery", "Encounter 1: Brawl", "For Grey Asher", "Foes' tokens"]
    assert printed(me, *wanted, "Played out") == wanted
