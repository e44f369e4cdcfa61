"""In every kind of scene, play that touches only someone hidden is withheld, and one command reveals them."""

from types import SimpleNamespace

import pytest

from bench.skirmishes import SKIRMISHES, noun_of
from support.any_game import Alone, Follower, Seated, commands_in
from support.calls import call
from support.club import ref

DUKE = {"name": "Duke", "secrecy": {"hidden": True}}
CHANGES = {
    "onedice/fights": "adjust",
    "onedice/battles": "overrule",
    "spacerock/battles": "change-ship",
    "serenity/fights": "overrule",
    "empires/battles": "damage",
    "adventure/challenges": "change",
}
"""The Gamekeeper's command that changes a piece."""


@pytest.fixture(autouse=True)
def _fixed_dice(monkeypatch):
    monkeypatch.setattr("starkeeper.club.nights.secrets", SimpleNamespace(token_hex=lambda size: "5e" * size))


def start_request(route, keep=lambda value, kind: value):
    """Return a scene with one piece on each side, and the hidden Duke."""
    game = route.partition("/")[0]
    if game == "adventure":
        return {"helm": {}, "character": {"name": "Wren"}, "allies": [keep(DUKE, "adventure.Character")]}
    request = SKIRMISHES[route](1)
    cast = request["fleets"][1]["combatants"] if game == "empires" else request["combatants"]
    foe = cast[-1]
    field = "ship" if "ship" in foe else "character"
    cloak = {"fittings": {"cloaking": 20}} if route == "onedice/battles" else {}
    duke = {field: keep(foe[field] | DUKE | cloak, f"{game}.{field.title()}")}
    cast.append(duke | {"side": foe["side"]} if "side" in foe else duke)
    return request


def piece_named(view, name="Duke"):
    return next((piece for piece in view["scene"]["pieces"] if piece["name"] == name), None)


def seats(club, route, *, is_stored=False):
    keeper = club.table()
    pia = keeper.invite("Pia")
    store = (lambda value, kind: ref(keeper.keep(value, kind))) if is_stored else lambda value, kind: value
    record_id = keeper.play(f"{route}:start", start_request(route, store))[noun_of(route)]["record"]["id"]
    return Seated(keeper, record_id, is_gamekeeper=True), Seated(pia, record_id)


def undo(keeper, reply):
    keeper.person.do("POST", "/events:undo", {"event": reply["trace"]["event"]})


@pytest.mark.parametrize("route", CHANGES)
def test_a_change_to_someone_hidden_and_its_undo_are_withheld(sqlite_club, route):
    keeper, pia = seats(sqlite_club, route)
    undo(keeper, keeper.run({"commandId": CHANGES[route], "targets": [piece_named(keeper.view())["id"]]}))
    assert [(event["withheld"], event["summary"]) for event in pia.person.events()[-2:]] == [(True, "")] * 2


@pytest.mark.parametrize(("route", "order"), [("spacerock/battles", "endTurn"), ("empires/battles", "hold")])
def test_a_hidden_ships_orders_are_withheld(sqlite_club, route, order):
    keeper, pia = seats(sqlite_club, route)
    duke = piece_named(keeper.view())["id"]
    scene = {noun_of(route): ref({"id": keeper.record_id})}

    def advance(**request):
        return keeper.person.play(f"{route}:advance", scene | request)["turn"]["actors"]

    awaited = advance()
    while duke not in awaited:
        awaited = advance(autoPlay="action")
    assert advance(actions=[{"actor": duke, order: {}}]) == [one for one in awaited if one != duke]
    assert pia.person.events()[-1]["withheld"]


def test_the_automatic_order_of_a_hidden_empires_ship_is_told_to_no_player():
    request = start_request("empires/battles")
    request["fleets"][1]["combatants"].reverse()
    reply = call("empires/battles:start", {**request, "dice": {"seed": "0"}})
    duke = reply["battle"]["fleets"][1]["combatants"][0]["id"]
    while reply["battle"]["phase"] != "PHASE_ORDERS" or reply["turn"]["actors"][0] != duke:
        reply = call("empires/battles:advance", {"battle": reply["battle"], "autoPlay": "action"})
    trace = call("empires/battles:advance", {"battle": reply["battle"], "autoPlay": "action"})["trace"]
    assert (len(trace["lines"]), trace["secretLines"], trace["plainLines"]) == (1, [0], {})


@pytest.mark.parametrize("is_stored", [False, True])
@pytest.mark.parametrize("route", CHANGES)
def test_reveal_shows_a_name_and_then_the_figures_and_can_be_undone(sqlite_club, route, is_stored):
    keeper, pia = seats(sqlite_club, route, is_stored=is_stored)
    follower = Follower(pia.person)
    assert (
        pia.person.cannot_play("commands:run", {"recordId": pia.record_id, "commandId": "reveal"}) == "UNKNOWN_COMMAND"
    )
    assert piece_named(pia.view()) is None

    keeper.run({"commandId": "reveal"})
    assert pia.person.events()[-1]["summary"].startswith("The Gamekeeper reveals Duke.")
    assert piece_named(pia.view())["bars"] == []

    in_full = keeper.run({"commandId": "reveal", "inputs": {"show": "all"}})
    assert pia.person.events()[-1]["summary"] == "The Gamekeeper reveals Duke in full."
    assert piece_named(pia.view())["bars"] == piece_named(in_full["view"])["bars"] != []
    assert "reveal" not in [command["id"] for command in commands_in(in_full["view"])]
    follower.catch_up()

    undo(keeper, in_full)
    assert piece_named(pia.view())["bars"] == []


@pytest.mark.parametrize("route", CHANGES)
def test_reveal_works_off_a_table(route):
    state = call(f"{route}:start", {**start_request(route), "dice": {"seed": "0"}})[noun_of(route)]
    game = Alone({"@type": f"{route.partition('/')[0]}.{noun_of(route).title()}", **state})
    assert piece_named(game.view(asSpectator=True)) is None
    game.run({"commandId": "reveal", "inputs": {"show": "all"}})
    assert piece_named(game.view(asSpectator=True))["bars"]


def test_a_challenges_vehicle_can_be_revealed():
    request = {"helm": {}, "character": {"name": "Wren"}, "vehicle": {"name": "Skiff", "secrecy": {}}}
    game = Alone({"@type": "adventure.Challenge", **call("adventure/challenges:start", request)["challenge"]})
    assert game.run({"commandId": "reveal"})["summary"] == "The Gamekeeper reveals Skiff."
    assert piece_named(game.view(asSpectator=True), "Skiff")["bars"] == []
