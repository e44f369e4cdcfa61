"""What must hold of every market, of jobs from taking to delivery, and of trade at a table."""

import json
import random

import pytest

from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.systems.onedice.rules.campaign.trade.house_rules import trade_rules
from starkeeper.systems.onedice.rules.sectors.tables import TABLES
from starkeeper.systems.onedice.rules.ships.damage import _lose_cargo
from starkeeper.systems.onedice.rules.ships.voyages import light_years
from starkeeper.wire.json_input import read_message
from support import pdf
from support.any_game import Seated, commands_in
from support.calls import call, call_message, refusal
from support.club import GREY, ref
from systems.onedice.trading import KESTREL, TARN, VELL, arrived, in_port

BUY, SELL, HAGGLE = "onedice/cargoes:buy", "onedice/cargoes:sell", "onedice/markets:haggle"
DESCRIBE, TAKE = "onedice/markets:describe", "onedice/shipJobs:take"
RAW = TABLES.asteroid_goods[:-1]
EXPORTS = [*(name for table in TABLES.goods for name in table), *RAW, *(f"Processed {name}" for name in RAW)]


def market(ship, day=1, **more):
    return call(DESCRIBE, {"ship": ship, "campaign": {"day": day}, **more})["market"]


def test_every_export_that_a_world_can_roll_has_a_grade():
    assert [name for name in EXPORTS if trade_rules(None).goods.get(name) is None] == []


def test_buying_and_selling_on_one_world_always_loses_even_after_the_widest_haggle():
    chooser = random.Random(1)
    options = {"trade": {"hagglePercent": 6, "unneededPercent": 100, "blackMarketPercent": 1000, "dutyPercent": 0}}
    for goods in EXPORTS:
        codes = {code: chooser.randint(1, 5) for code in ("water", "port", "population", "civilization", "security")}
        at = {"system": {"name": "W" * chooser.randint(1, 5), "trade": [goods], **codes}, "options": options}
        won = {"modifiers": [{"label": "luck", "value": 20}], "dice": {"faces": [6, 1]}}
        ship = call(HAGGLE, {"ship": KESTREL, **at, **won})["ship"]
        assert ship["visit"]["hagglePercent"] == 30
        for route in (BUY, SELL):
            ship = call(route, {"ship": ship, "goods": goods, **at})["ship"]
        assert ship["cargo"] == []
        assert ship["credits"] < KESTREL["credits"], goods


def test_coming_straight_back_renews_the_haggle_but_not_the_stock_or_the_jobs():
    ship = call(HAGGLE, {"ship": arrived(KESTREL, "Tarn")})["ship"]
    ship = call(BUY, {"ship": ship, "goods": "Spices", "units": 10})["ship"]
    first, *others = market(ship)["jobs"]
    ship = call(TAKE, {"ship": ship, "job": first["job"]["id"]})["ship"]
    ship = call("onedice/shipJobs:abandon", {"ship": ship, "job": first["job"]["id"]})["ship"]
    back = market(arrived(ship, "Tarn", day=7), day=7)
    assert "hagglePercent" not in back
    assert back["sells"][0]["unitsLeft"] == 32 - 10
    assert [one["job"] for one in back["jobs"]] == [one["job"] for one in others]
    later = market(ship, day=8)["jobs"]
    assert len(later) == 4
    assert {one["job"]["id"] for one in later}.isdisjoint(one["job"]["id"] for one in (first, *others))


def test_freight_and_passengers_are_paid_for_once_and_only_where_they_are_bound():
    ship = arrived(KESTREL, "Tarn")
    freight, party = market(ship)["jobs"][:2]
    for offer in (freight, party):
        ship = call(TAKE, {"ship": ship, "job": offer["job"]["id"]})["ship"]
    here = market(ship)
    assert (here["freeUnits"], here["freeBerths"]) == (50 - freight["units"], 6 - party["passengers"])
    assert arrived(ship, "Tarn")["credits"] == 100_000
    fare = 5000 + {"First class": 100, "Standard class": 50}[party["name"]] * light_years(1, None)
    there = arrived(arrived(ship, "Vell", day=30), "Vell", day=31)
    assert there["credits"] == 100_000 + 400 * freight["units"] + fare * party["passengers"]
    assert [entry["day"] for entry in there["ledger"]["entries"]] == [30, 30]
    assert not {"cargo", "passengers"} & there.keys()


def test_a_job_needs_room():
    ship = arrived({**KESTREL, "cargo": [{"grade": "cheap", "units": 46}]}, "Tarn")
    freight, party = (one["job"]["id"] for one in market(ship)["jobs"][:2])
    assert refusal(TAKE, {"ship": ship, "job": freight}).reason == "HOLD_FULL"
    assert refusal(TAKE, {"ship": ship, "job": party, "options": {"trade": {"berths": 0}}}).reason == "NO_BERTHS"


def test_freight_that_damage_destroys_is_not_paid_for():
    job = {"id": "mail", "destination": "Vell", "destinationId": "002", "fee": 400}
    cargo = [{"grade": "standard", "units": 20, "job": job}, {"grade": "cheap", "units": 10, "paid": 450}]
    ship = read_message(Ship, {**KESTREL, "cargo": cargo})
    assert _lose_cargo(ship) == 3
    there = arrived(json.loads(ship.to_json()), "Vell")
    assert there["credits"] == 100_000 + 18 * 400
    assert market(there)["hold"][0]["cost"] == 9 * 450


@pytest.mark.parametrize("secrecy", [{"hidden": True}, {"revealedFields": ["cluster", "cell"]}])
def test_a_system_that_players_do_not_know_changes_nothing(secrecy):
    """It would be the best buyer, and the only fuel on the way to Far."""
    lair = {**VELL, "cell": 8, "name": "Lair", "population": 9, "port": 6, "secrecy": secrecy}
    known = [TARN, {**VELL, "port": 1}, {**VELL, "cell": 15, "name": "Far"}]

    def seen(systems):
        ship = arrived(KESTREL, "Tarn", systems)
        return ship, call(DESCRIBE, {"ship": ship, "cluster": {"systems": systems}})

    assert seen([*known, lair]) == seen(known)
    assert "Far" in json.dumps(seen([*known, {**lair, "secrecy": None}]))


def test_the_card_lists_named_cargo_freight_and_passengers():
    job = {"id": "a", "destination": "Vell"}
    cargo = [{"name": "Spices", "grade": "expensive", "units": 2, "paid": 4500}]
    cargo.append({"name": "Mail", "grade": "standard", "units": 5, "job": job})
    ship = {**KESTREL, "cargo": cargo, "passengers": [{"count": 3, "job": job}]}
    for layout in ("cards", "sheets"):
        words = pdf.text(call_message("onedice/shipCards:print", {"ships": [ship], "layout": layout}).data)
        assert "Spices" in words, layout
    assert all(part in words for part in ("Spices at 4,500", "Mail, for Vell", "3 for Vell"))


def test_the_captain_trades_any_officer_haggles_and_the_gamekeeper_sets_prices(sqlite_club):
    gamekeeper = sqlite_club.table()
    captain, pilot = gamekeeper.invite("Ken"), gamekeeper.invite("Pia")
    grey = gamekeeper.keep(GREY, controllers=[captain])
    wren = gamekeeper.keep({**GREY, "name": "Wren", "stuntPoints": 1}, controllers=[pilot])
    mole = gamekeeper.keep({**GREY, "name": "Mole", "skills": {"Trade": 6}, "secrecy": {"revealedFields": ["name"]}})
    posts = {"command": grey, "helm": wren, "guns": mole}
    officers = [{"stations": [post], "character": ref(one)} for post, one in posts.items()]
    ship = gamekeeper.keep(in_port({**KESTREL, "officers": officers}), "onedice.Ship")
    gamekeeper.keep({"day": 9}, "onedice.Campaign")

    def offered(person):
        return {one["id"] for one in commands_in(Seated(person, ship["id"]).view()) if one["group"] == "Trade"}

    assert offered(pilot) == {"compare-runs", "haggle"}
    assert offered(captain) == {"compare-runs", "haggle", "buy-cargo", "take-job"}
    spices = {"ship": ref(ship), "goods": "Spices", "units": 2}
    assert pilot.try_play(BUY, spices).status_code == 403
    assert captain.try_play(BUY, {**spices, "price": 0}).status_code == 403
    assert pilot.try_play(HAGGLE, {"ship": ref(ship), "trader": ref(grey)}).status_code == 403

    events = len(gamekeeper.events())
    assert "9,000 credits" in pilot.play(BUY, {**spices, "quote": True})["trace"]["lines"][-1]
    # Grey's Clever of 1 against 4. The concealed officer's skill is no part of it.
    assert pilot.play(DESCRIBE, {"ship": ref(ship)})["market"]["haggleChance"] == 3 / 36
    assert len(gamekeeper.events()) == events

    pilot.play(HAGGLE, {"ship": ref(ship), "trader": ref(wren), "stunt": True})
    assert gamekeeper.value(wren)["stuntPoints"] == 0
    before = gamekeeper.value(ship)
    bought = captain.play(BUY, spices)
    (entry,) = gamekeeper.value(ship)["ledger"]["entries"]
    assert (entry["day"], entry["amount"]) == (9, -2 * 4230)
    gamekeeper.do("POST", "/events:undo", {"event": bought["trace"]["event"]})
    assert {**gamekeeper.value(ship), "record": None} == {**before, "record": None}


def test_players_learn_nothing_of_a_concealed_ships_trade(sqlite_club):
    gamekeeper = sqlite_club.table()
    ken = gamekeeper.invite("Ken")
    ship = gamekeeper.keep(in_port({**KESTREL, "secrecy": {"revealedFields": ["name"]}}), "onedice.Ship")
    job = gamekeeper.play(DESCRIBE, {"ship": ref(ship)})["market"]["jobs"][0]["job"]["id"]
    gamekeeper.play(HAGGLE, {"ship": ref(ship)})
    gamekeeper.play(TAKE, {"ship": ref(ship), "job": job})
    for route in (BUY, SELL):
        gamekeeper.play(route, {"ship": ref(ship), "goods": "Spices"})
    refused = [ken.try_play(BUY, {"ship": ref(ship), "goods": "Timber", "quote": True})]
    refused.append(ken.try_play(DESCRIBE, {"ship": ref(ship)}))
    assert all("CONCEALED" in one.text for one in refused)
    told = json.dumps([ken.events(), Seated(ken, ship["id"]).view()])
    assert "Kestrel takes on cargo" in told
    assert [word for word in ("Tarn", "Vell", "Spices", "credits", "%") if word in told] == []
