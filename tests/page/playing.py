"""Setting the sample scenes up at a table, and playing them on the page."""

from types import SimpleNamespace

from playwright.sync_api import expect

from bench.skirmishes import noun_of
from systems.test_views import TableCast, samples

SCENES = {sample.id: sample.values[0] for sample in samples("SCENES")}


def seat_players(keeper):
    return TableCast(SimpleNamespace(gamekeeper=keeper, pia=keeper.invite("Pia")))


def start(cast, sample):
    route, request = SCENES[sample](cast)
    return cast.gamekeeper.play(f"{route}:start", request)[noun_of(route)]["record"]["id"]


def show(me, scene_id):
    me.jump("scenes", scene_id)
    settle(me)


def settle(me):
    me.page.get_by_role("region", name="The board").wait_for()
    me.sees_no("Loading…")
    expect(me.page.locator("[aria-busy=true]:visible")).to_have_count(0)


def choices(me):
    return me.page.locator(".play-buttons button")


def take_first_choice(me):
    """Press the first command's button, and send its form as it stands."""
    choices(me).first.press("Enter")
    settle(me)
    send = me.page.locator(".dock-foot button").last
    if send.count():
        send.press("Enter")
        expect(send).to_have_count(0)
        settle(me)


def token(me, name):
    return me.page.locator(".ground, .bands").get_by_role("button", name=name).first


def latest(me):
    return me.page.get_by_role("log").locator("> *").last
