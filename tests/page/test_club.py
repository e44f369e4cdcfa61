"""Tables, people, invitations and lost phones."""

import re

from playwright.sync_api import expect

from starkeeper.config import Settings
from support.club import GREY, Person, admin_key
from support.server import Server
from support.visitor import LAPTOP, MARKUP, PHONE, Visitor

KEY_AND_LINK = r"starkeeper keys|http\S+"


def sign_in(admin, key):
    admin.set({"Admin's key": key})
    admin.press("Sign in")


def take_link(host):
    """Return the address in the invitation that is showing, and close it."""
    expect(host.page.get_by_role("img", name="QR code of the invitation")).to_have_js_property("complete", True)
    link = host.here.get_by_label("Link", exact=True).input_value()
    host.press("Close")
    assert link.startswith(f"{host.url}#/join/")
    return link.removeprefix(host.url)


def test_a_club_that_wants_a_key_from_its_first_table_through_a_restart_and_a_lost_phone(new_page, tmp_path):
    key = admin_key(Settings(data_dir=tmp_path / "data"))
    with Server(tmp_path, "--require-key") as server:
        phone = Visitor(new_page(viewport=PHONE), server, "#/roll")
        phone.sees("This server is only for its club. Join a table first")
        keeper = Visitor(new_page(viewport=LAPTOP, timezone_id="America/Chicago"), server, "#/admin")
        sign_in(keeper, "not-the-key")
        keeper.sees("This server does not know that key")
        keeper.look("admin-sign-in")
        sign_in(keeper, key)
        keeper.answer("Make a table", {"Table's name": "Tuesday", "Gamekeeper's name": "Gil"}, "Make it")
        keeper.open("Invite someone")
        keeper.finish("Make the invitation")
        keeper.look("invitation", allowing=KEY_AND_LINK)
        link = take_link(keeper)
        (table,) = Person(server.http, key).do("GET", "/v1/tables")["tables"]
        assert table["timeZone"] == "America/Chicago"

        phone.page.goto(phone.url + link)
        phone.set({"Your name": MARKUP})
        phone.look("join")
        phone.press("Join")
        phone.go("Log")
        keeper.sees(f"{MARKUP}'s Linux PC")
        keeper.look("people")
        server.kill()
    phone.sees("Reconnecting…")

    with Server(tmp_path, "--require-key", env={"STARKEEPER_HTTP_PORT": server.url.rpartition(":")[2]}) as server:
        keeper.go("Log")
        keeper.press("Roll 2d6")
        expect(phone.page.locator(".story")).to_contain_text("2d6")
        phone.sees_no("Reconnecting…")
        phone.page.goto(f"{phone.url}#/roll")
        phone.sees("67% to succeed")
        phone.page.go_back()

        keeper.go("People")
        keeper.answer(f"Restore access: {MARKUP}", {}, "Make the invitation")
        again = take_link(keeper)
        new_phone = Visitor(new_page(viewport=PHONE), server, link)
        new_phone.sees("This invitation does not work")
        new_phone.answer("Enter an invitation", {"The link that you were sent": new_phone.url + again}, "Open it")
        new_phone.press("Join")
        new_phone.sees("Night 1")
        phone.sees("This device has been signed out")
        phone.look("signed-out")
        assert keeper.faults + new_phone.faults == []


def test_a_table_is_archived_and_deleted_with_its_drafts_and_its_copy_is_named(visit, server, keeper):
    data = server.log_file.parent / "data"
    keeper.do("PATCH", "", {"name": "Old campaign"})
    me = visit("#/notes", seat=keeper)
    me.open("Write a note")
    me.set({"Private part": "Mott sold it."})
    me.press("Cancel")
    assert "Mott" in me.page.evaluate("JSON.stringify(localStorage)")
    me.go("Settings")
    me.choose("Players too")
    me.sees("Saved.")
    me.look("table-settings")
    me.answer("Archive the table", {}, "Archive")
    me.sees("This table is archived")
    table = keeper.do("GET", "")["table"]
    assert (table["physicalDice"], table["archived"]) == ("PHYSICAL_DICE_PLAYERS", True)

    me.page.goto(f"{me.url}#/admin")
    sign_in(me, admin_key(Settings(data_dir=data)))
    me.sees("Old campaign")
    me.look("admin-tables")
    me.answer("Delete Old campaign", {}, "Delete the table")
    me.sees("Deleted Old campaign")
    (copy,) = data.rglob(f"*{keeper.table_id}*")
    me.sees(f"starkeeper tables import {copy.name}")
    assert "Mott" not in me.page.evaluate("JSON.stringify(localStorage)")
    me.page.goto(f"{me.url}#/")
    me.sees("I run the game")
    me.sees_no("Old campaign")


def test_the_admin_sees_a_new_gamekeeper_arrive_and_can_then_remove_the_old_one(visit, server, keeper):
    invitation = keeper.do("POST", "/invitations", {"name": "Hal", "role": "ROLE_GAMEKEEPER"})
    me = visit(f"#/admin/{keeper.table_id}")
    sign_in(me, admin_key(Settings(data_dir=server.log_file.parent / "data")))
    me.sees("Unused invitations")
    visit(f"#/join/{invitation['code']}").press("Join")
    expect(me.page.get_by_role("button", name="Remove Hal")).to_be_enabled()


def test_a_new_table_opens_on_the_game_that_was_chosen_for_it(visit, server):
    me = visit("#/admin")
    sign_in(me, admin_key(Settings(data_dir=server.log_file.parent / "data")))
    me.open("Make a table")
    me.set({"Table's name": "Out in the black", "Game": "Serenity"})
    me.look("new-table")
    me.finish("Make it")
    me.go("Cast")
    me.follow("Add to the cast")
    expect(me.page.get_by_role("link", name="Serenity", exact=True)).to_have_attribute("aria-current", "page")
    me.sees_no(re.compile("^Map$"))


def test_an_admins_key_outlasts_its_tab_only_if_they_ask(visit, server):
    key = admin_key(Settings(data_dir=server.log_file.parent / "data"))
    me = visit("#/admin")
    sign_in(me, key)
    me.sees("The club's tables")
    second_tab = Visitor(me.page.context.new_page(), server, "#/admin")
    second_tab.set({"Remember me in this browser": True})
    sign_in(second_tab, key)
    second_tab.sees("The club's tables")
    Visitor(me.page.context.new_page(), server, "#/admin").sees("The club's tables")


def test_each_games_credit_and_rulings_can_be_read(visit):
    me = visit()
    me.follow("The games, their credits and the rulings")
    me.sees("Space Empires")
    me.look("about")
    me.follow("Rulings: OneDice Space")
    me.set({"Search the rulings": "xyzzy"})
    me.sees("No ruling matches that search.")
    me.set({"Search the rulings": "stunt"})
    expect(me.page.get_by_role("listitem").first).to_contain_text(re.compile("stunt", re.IGNORECASE))


def test_two_members_with_one_name_are_told_apart_everywhere(visit, keeper):
    keeper.invite("Sam")
    second = keeper.invite("Sam")
    second.play("dice:roll", {"expression": "d6"})
    grey = keeper.keep(GREY)
    me = visit(f"#/cast/{grey['id']}", seat=keeper)
    me.open("Hand to a player")
    me.set({"Sam (1)": False, "Sam (2)": True})
    me.finish("Hand to a player")
    me.sees("Played by Sam (2)")
    assert keeper.value(grey)["record"]["controllers"] == [second.id]
    me.go("Log")
    expect(me.page.locator(".story .tag")).to_have_text(["Sam (2)"])
    me.go("People")
    me.answer("Remove Sam (1)", {}, "Remove")
    expect(me.page.get_by_role("listitem").filter(has_text="Plays Grey Asher")).to_have_text(re.compile("^Sam Player"))
