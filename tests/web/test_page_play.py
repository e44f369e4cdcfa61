"""The web page at a table: an admin, a Gamekeeper, and a player on a phone."""

import io
import json
import re

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from starkeeper.config import Settings
from starkeeper.systems.adventure.challenge.games import GAMES
from support import pdf
from support.club import admin_key
from support.node import new_table
from support.page import DESKTOP, MARKUP, PHONE, Person, lan_url
from support.server import Server, wait_for

# Quick 9 against 1 wins any initiative, and Shooting 9 then always beats Defence 3 without felling 60 Health.
GREY = "Grey Asher S 3, C 3, Q 9, SP 2/6, Sk Shooting 9 (Damage 4 from Laser Pistol)"
OGRE = "Void Ogre S 1, C 1, Q 1, H 60, D 3"


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """The running server is the last in the list. It wants a key for every call."""
    folder = tmp_path_factory.mktemp("club")
    key, servers = admin_key(Settings(data_dir=folder / "data")), [Server(folder, "--require-key")]
    yield folder, key, servers
    servers[-1].stop()


def as_admin(page, club):
    _, key, servers = club
    admin = Person(page, f"{lan_url(servers[-1])}/#/admin")
    admin.set({"Admin's key": key})
    admin.press("Sign in")
    return admin


def as_gamekeeper(page, club):
    """Open a new table on a device that already remembers it."""
    server = club[2][-1]
    member = new_table(server)
    seats = [{"tableId": member.table_id, "memberId": member.id, "key": member.key}]
    page.add_init_script(f"localStorage['starkeeper.seats'] ??= JSON.stringify({json.dumps(seats)})")
    keeper = Person(page, f"{lan_url(server)}/#/play/{member.id}")
    keeper.sees("Live")
    return keeper


def invitation_on(person):
    """Return the link, as a phone's camera would read it."""
    picture = person.page.get_by_alt_text("QR code of the invitation")
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(picture.screenshot())))
    assert code.text == person.page.get_by_label("Link", exact=True).input_value()
    return code.text


def health_of(person, name):
    return person.page.locator(".roster li", has_text=name).locator(".track b").first


def test_a_gamekeeper_and_a_player_fight_through_a_restart(club, new_page):
    folder, _, servers = club
    keeper = as_admin(new_page(**DESKTOP), club)
    keeper.answer("Make a table…", {"Table's name": "Tuesday night", "Gamekeeper's name": "Morgan"}, "Make it")
    keeper.sees("Live")
    keeper.go("People")
    keeper.answer("Invite someone…", {}, "Make the invitation")
    link = invitation_on(keeper)
    keeper.look("invitation")
    keeper.press("Close")

    player = Person(new_page(**PHONE), link)
    player.sees("You are invited as a Player")
    player.page.reload()  # Looking does not use the invitation up.
    player.set({"Your name": MARKUP})
    player.look("phone-join", axe=False)
    player.press("Join")
    player.sees("You have no character yet")
    code = link.rpartition("/")[2]
    assert code not in player.page.url + servers[-1].log_text()

    keeper.go("Prepare")
    keeper.answer("Paste stat blocks…", {"Stat blocks": GREY}, "Add")
    keeper.go("Opponents")
    keeper.answer("Paste stat blocks…", {"Stat blocks": OGRE}, "Add")
    keeper.go("Map")
    keeper.answer("Generate a map…", {"Name": "Avalon Reach"}, "Generate")
    keeper.answer("Copy to a table…", {}, "Copy")
    keeper.answer("Assign: Grey Asher", {MARKUP: True}, "Save")
    keeper.look("cast")
    expect(player.card("Grey Asher")).to_contain_text("2 / 6")
    seat = player.page.evaluate("JSON.parse(localStorage['starkeeper.seats'])[0]")
    everything = servers[-1].http.get(
        f"/v1/tables/{seat['tableId']}:export", headers={"Authorization": f"Bearer {seat['key']}"}
    )
    assert re.findall("Grey Asher|Ogre|Avalon", everything.text)[0] == "Grey Asher"
    assert not re.search("Ogre|Avalon", everything.text)

    keeper.go("Now")
    keeper.answer("Start night 1…", {"Refill Stunt Points": True}, "Start the night")
    expect(player.card("Grey Asher")).to_contain_text("6 / 6")
    player.open("Shooting 9")
    player.sees("100%")
    player.press("Roll")
    player.sees("Success")
    player.look("phone-roll")
    player.press("Close")
    expect(keeper.page.locator(".log li").first).to_contain_text(re.compile(f"{re.escape(MARKUP)}.*Shooting"))

    keeper.open("Start a fight, battle or challenge…")
    keeper.set({"Void Ogre": True, "Name": "The docking bay"})
    keeper.look("start")
    keeper.finish("Start")
    player.sees("Your move.")
    player.sees("Void Ogre")
    expect(health_of(player, "Void Ogre")).to_have_count(0)
    keeper.set({"What players see of Void Ogre": "Shown to players"})
    expect(health_of(player, "Void Ogre")).to_have_text("60 / 60")
    expect(player.page.get_by_role("button", name=re.compile("night|Play|Override|Undo|Assign|Edit"))).to_have_count(0)
    player.look("phone-fight")
    attack = player.page.get_by_role("button", name=re.compile("^Attack.*Laser Pistol")).first
    attack.click()
    expect(health_of(keeper, "Void Ogre")).not_to_have_text("60 / 60")
    after_one_hit = health_of(keeper, "Void Ogre").inner_text()

    port = servers[-1].url.rpartition(":")[2]
    servers[-1].kill()
    player.sees("Reconnecting")
    servers.append(Server(folder, "--require-key", "--http-port", port))
    keeper.press("Wait")
    attack.click()
    expect(health_of(keeper, "Void Ogre")).not_to_have_text(after_one_hit)
    keeper.look("fight")
    keeper.answer("Undo the last change…", {}, "Undo")
    expect(health_of(player, "Void Ogre")).to_have_text(after_one_hit)
    keeper.forecast("Forecast")
    # Wilson's interval for 20 wins in 20 starts at 20 / (20 + 1.96²) = 0.839.
    expect(keeper.page.locator(".chances > div", has_text="Adventurers")).to_contain_text("100% 83–100%")
    keeper.press("Close")
    keeper.press("Play to the end")
    expect(health_of(player, "Void Ogre")).to_have_text("0 / 60")
    keeper.answer("End night 1…", {}, "End the night")
    player.sees("Between nights")

    keeper.go("Map")
    keeper.set({"What players see of Avalon Reach": "Shown to players"})
    player.go("Map")
    expect(player.page.get_by_alt_text("Map of Avalon Reach")).to_be_visible()
    keeper.answer("Mark many…", {"To players": "Hidden"}, "Mark")
    player.sees("Nothing is charted here.")
    keeper.go("Table")
    keeper.look("table", axe=False)
    player.go("Table")
    assert player.download("Make the PDF").startswith(b"%PDF")
    player.look("phone-table", axe=False)


def start(keeper, what, fields):
    keeper.open("Start a fight, battle or challenge…")
    keeper.set({"What": what})
    if "challenge" not in what:
        keeper.press("Fill in an example")
    keeper.set(fields)


def started_and_played(keeper, name):
    """Start the scene that is being set up. If it has an action, take the first through that action's own form."""
    keeper.finish("Start")
    expect(keeper.page.locator("h2", has_text=name)).to_be_visible()
    options = keeper.page.locator(".move .icon")
    if not options.count():
        return False
    options.first.click()
    keeper.finish("Do it")
    return True


def play_to_the_end(keeper):
    """One action may have ended it already."""
    finish = keeper.page.get_by_role("button", name="Play to the end")
    finish.evaluate_all("buttons => buttons[0]?.click()")
    expect(finish).to_have_count(0)


def test_the_gamekeeper_forecasts_runs_and_reports_every_systems_fights_and_battles(club, new_page):
    keeper = as_gamekeeper(page := new_page(**DESKTOP), club)
    scenes = {
        "OneDice Space battle": ["Pirates", "Traders"],
        "Space Rock battle": ["Crew", "Enemy"],
        "Serenity fight": ["Bandits", "Crew"],
        "Empires battle": ["Krell", "Terra"],
    }
    for what, sides in scenes.items():
        start(keeper, what, {"Name": f"Our {what}"})
        keeper.forecast("Forecast first")
        keeper.sees("Played out 20 times")
        wins = page.locator(".charts > div", has_text="Who wins")
        assert wins.locator("dt").all_inner_texts()[:2] == sides
        assert sum(int(share[:-1]) for share in wins.locator("b").all_inner_texts()) == 100
        keeper.look(f"forecast {what}", axe=False)
        assert started_and_played(keeper, f"Our {what}")
        keeper.look(what, axe=False)
        play_to_the_end(keeper)
        if what.startswith(("OneDice", "Empires")):
            assert re.search(f"Our {what}.*Round 1", pdf.text(keeper.download("Print a report")))


def test_every_challenge_starts_and_is_played_on_a_phone(club, new_page):
    keeper = as_gamekeeper(new_page(**PHONE), club)
    for name in (game.key.replace("_", " ").capitalize() for game in GAMES):
        for attempt in range(8):  # One slicer in sixteen is locked out by the opening roll.
            start(keeper, "Adventure System challenge", {"Challenge": name, "Name": f"{name} {attempt}"})
            if started_and_played(keeper, f"{name} {attempt}"):
                break
        else:
            pytest.fail(f"{name} never had an action")
        keeper.look(name, axe=False)
    play_to_the_end(keeper)


def test_a_forecast_stops_when_it_is_left_and_a_scene_waits_out_the_rate_limit(club, new_page):
    keeper = as_gamekeeper(page := new_page(**DESKTOP), club)
    server = club[2][-1]

    def stops(button, leave):
        before = server.log_text().count("DISCONNECTED")
        keeper.forecast(button, runs=100_000)
        keeper.sees("Playing it out")
        leave()
        wait_for(lambda: server.log_text().count("DISCONNECTED") > before, seconds=20)
        expect(page.locator(".notice, dialog")).to_have_count(0)

    start(keeper, "Space Rock battle", {})
    stops("Forecast first", lambda: keeper.press("Cancel"))

    details = [{"reason": "RATE_LIMITED", "metadata": {"retryAfter": "30"}}]
    limited = {"error": {"code": 429, "message": "There are too many calls.", "details": details}}
    page.route("**/battles:advance", lambda route: route.fulfill(status=429, json=limited))
    start(keeper, "Space Rock battle", {})
    keeper.finish("Start")
    keeper.sees("There are too many calls.")
    page.unroute("**/battles:advance")
    stops("Forecast", lambda: keeper.go("Cast"))


def test_a_server_that_wants_a_key_tells_a_stranger_what_to_do(club, new_page):
    stranger = Person(new_page(**PHONE), f"{lan_url(club[2][-1])}/#/roll")
    stranger.sees("Join a table on this device, or sign in under Admin")
    stranger.go("Admin")
    stranger.set({"Admin's key": club[1]})
    stranger.press("Sign in")
    stranger.sees("Make a table")
    stranger.go("Roll")
    stranger.sees("chance to succeed")


def test_a_players_own_character_waits_for_approval_and_then_shops(club, new_page):
    keeper = as_gamekeeper(new_page(**DESKTOP), club)
    keeper.go("People")
    keeper.answer("Invite someone…", {"Their name": "Pat"}, "Make the invitation")
    player = Person(new_page(**PHONE), invitation_on(keeper))
    keeper.press("Close")
    player.press("Join")
    player.go("Cast")
    player.open("Add…")
    player.press("Generate characters")
    player.sees("Whatever you leave empty")
    player.set({"Job": "Captain"})
    player.finish("Generate")
    player.sees("Waiting for approval")
    keeper.go("Cast")
    keeper.page.get_by_role("button", name=re.compile("^Approve")).click()
    player.page.get_by_role("button", name=re.compile("^Act")).click()
    player.set({"What happens": "Buy gear", "Name": "Dagger"})
    player.finish("Do it")
    expect(keeper.page.get_by_role("article")).to_contain_text("Dagger (damage 2)")

    for kind, name in (("Space Rock ship", "Wren"), ("OneDice Space vehicle", "War-Trike")):
        keeper.open("Add…")
        keeper.press(kind)
        keeper.sees("Keep hidden from players")
        keeper.set({"Name": name, "Keep hidden from players": False})
        keeper.finish("Add")
        expect(player.card(name).locator(".track").first).to_be_visible()
    player.look("phone-cast", axe=False)
    assert "Wren" in pdf.text(keeper.download("Print: Wren"))


def test_the_admin_restores_access_and_a_phone_keeps_both_tables(club, new_page):
    admin = as_admin(new_page(**DESKTOP), club)
    phone = Person(new_page(**PHONE), admin.origin)
    for table in ("Monday", "Friday"):
        fields = {"Table's name": table, "Gamekeeper's name": "Ida", "Who runs it": "Someone else: make an invitation"}
        admin.answer("Make a table…", fields, "Make it")
        phone.page.goto(invitation_on(admin))
        admin.press("Close")
        phone.press("Join")
        phone.sees("Live")
    admin.look("admin")
    admin.page.get_by_role("link", name="People: Friday").click()
    admin.answer("Restore access: Ida", {}, "Make the invitation")
    new_phone = Person(new_page(**PHONE), invitation_on(admin))
    new_phone.press("Join")
    new_phone.sees("Ida // Gamekeeper")
    phone.sees("Shut out")
    phone.go("Play")
    expect(phone.page.get_by_role("link", name=re.compile("^Open"))).to_have_count(2)
    phone.page.get_by_role("link", name="Open: Monday").click()
    phone.sees("Live")


def test_a_concealed_foes_card_agrees_with_the_log(club, new_page):
    server = club[2][-1]
    gamekeeper = new_table(server)
    player = gamekeeper.invite("Pia")
    hero = {"name": "Hero", "strong": 9, "clever": 1, "quick": 9, "skills": {"Bruiser": 9}}
    duke = {"name": "Duke", "npc": True, "strong": 1, "clever": 1, "quick": 1, "secrecy": {}}
    start = {"distance": 0, "combatants": [{"character": hero}, {"character": duke}]}
    fight = gamekeeper.play("onedice/fights:start", start)["fight"]
    (token,) = [one["id"][-4:].upper() for one in fight["combatants"] if one["character"]["name"] == "Duke"]
    seats = [{"tableId": player.table_id, "memberId": player.id, "key": player.key}]
    page = new_page(**DESKTOP)
    page.add_init_script(f"localStorage['starkeeper.seats'] ??= JSON.stringify({json.dumps(seats)})")
    pia = Person(page, f"{lan_url(server)}/#/play/{player.id}")
    pia.sees(f"The fight begins with Hero against Stranger {token}.")
    gamekeeper.play("onedice/fights:advance", {"fight": {"record": fight["record"]}, "autoPlay": "to end"})
    expect(page.locator(".roster li", has_text=f"Stranger {token}")).to_contain_text("Down")
