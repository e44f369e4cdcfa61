"""Plundering a beaten ship and keeping it, whether it has a sheet or was only ever in the battle."""

import json

import pytest

from support.any_game import Alone, Seated, assert_sound, commands_in
from support.calls import call
from support.club import ref

SHIP, PLUNDER, KEEP = "onedice.Ship", "onedice/prizes:plunder", "onedice/prizes:keep"
GREY = {"name": "Grey", "strong": 3, "clever": 1, "quick": 2}
KESTREL = {"name": "Kestrel", "model": "Lone Trader", "credits": 100, "cargoCapacity": 12}
SPICES = {"name": "Spices", "grade": "expensive", "units": 10}
WASP = {"name": "Wasp", "model": "Lone Trader", "npc": True, "credits": 3000, "cargo": [SPICES]}
TARN, VELL = {"cell": 1, "name": "Tarn", "port": 4}, {"cell": 2, "name": "Vell", "port": 4}


def cargo(ship):
    return {lot["name"]: lot["units"] for lot in ship["cargo"]}


class Party:
    def __init__(self, club):
        self.gamekeeper = gamekeeper = club.table()
        self.pia = gamekeeper.invite("Pia")
        self.grey = gamekeeper.keep(GREY, controllers=[self.pia])
        officers = [{"character": ref(self.grey), "stations": ["command"]}]
        self.ship = gamekeeper.keep({**KESTREL, "officers": officers}, SHIP)
        self.sheet = Seated(gamekeeper, self.ship["id"])
        self.cluster = gamekeeper.keep({"systems": [TARN, VELL]}, "onedice.StarCluster")
        self.place("Tarn")

    def place(self, name):
        request = {"ship": ref(self.ship), "cluster": ref(self.cluster), "destination": name, "place": True}
        self.gamekeeper.play("onedice/voyages:fly", request)

    def commands(self):
        assert_sound(view := self.sheet.view())
        return {one["id"]: one for one in commands_in(view)}

    def offered(self):
        return self.commands().keys() & {"plunder", "keep-prize"}

    def run(self, command, *targets, **inputs):
        return self.sheet.run({"commandId": command, "targets": list(targets), "inputs": inputs})

    def beat(self, ruling="surrenders", **foe):
        [battle_id] = self.run("start-battle", **foe)["newRecordIds"]
        self.battle = {"id": battle_id}
        self.foe_id = self.foe()["id"]
        command = {"commandId": "overrule", "targets": [self.foe_id], "inputs": {"ruling": ruling}}
        Seated(self.gamekeeper, battle_id).run(command)

    def foe(self):
        return next(one for one in self.gamekeeper.value(self.battle)["combatants"] if one["side"] == "Opponents")

    def undo(self, reply):
        self.gamekeeper.do("POST", "/events:undo", {"event": reply["trace"]["event"]})

    def totals(self):
        """Return the credits and the cargo units of every ship that there is."""
        records = self.gamekeeper.do("GET", f"/records?kind={SHIP}")["records"]
        ships = [self.gamekeeper.value(one) for one in records]
        if "record" not in (fought := self.foe()["ship"]):
            ships.append(fought)
        return sum(one.get("credits", 0) for one in ships), sum(sum(cargo(one).values()) for one in ships)


@pytest.fixture
def party(sqlite_club):
    return Party(sqlite_club)


@pytest.fixture(params=["from the catalogue", "stored"])
def won(party, request):
    if request.param == "stored":
        party.beat(foe=party.gamekeeper.keep(WASP, SHIP)["id"])
    else:
        party.beat(foe="Lone Trader", name="Wasp", goods="Spices", units=10, credits=3000)
    return party


def test_only_the_gamekeeper_plunders_once_and_only_until_the_ship_moves_on(won):
    assert not {"plunder", "keep-prize"} & {one["id"] for one in commands_in(Seated(won.pia, won.ship["id"]).view())}
    request = {"ship": ref(won.ship), "battle": ref(won.battle), "prizeId": won.foe_id}
    assert [won.pia.cannot_play(route, request) for route in (PLUNDER, KEEP)] == ["FORBIDDEN"] * 2
    taken = won.run("plunder")
    ship = won.gamekeeper.value(won.ship)
    assert (ship["credits"], cargo(ship), won.totals()) == (3100, {"Spices": 10}, (3100, 10))
    assert [(one["amount"], one["other"]) for one in ship["ledger"]["entries"]] == [(3000, "Wasp")]
    assert won.pia.events()[-1]["summary"].startswith("Kestrel takes 10 units of Spices and 3,000 credits from Wasp.")
    assert won.offered() == {"keep-prize"}
    assert won.gamekeeper.cannot_play(PLUNDER, request) == "NOT_ENOUGH"
    won.undo(taken)
    ship = won.gamekeeper.value(won.ship)
    assert (ship["credits"], cargo(ship), won.totals()) == (100, {}, (3100, 10))
    won.place("Vell")
    assert won.offered() == set()


def test_a_kept_ship_is_the_partys_with_what_was_left_aboard(won):
    what = won.commands()["plunder"]["inputs"][0]["choices"]
    won.run("plunder", what=next(one["value"] for one in what if "10 units of Spices" in one["label"]), units=4)
    kept = won.run("keep-prize", name="Second Wind")
    ships = [won.pia.value(one) for one in won.pia.do("GET", f"/records?kind={SHIP}")["records"]]
    prize = next(one for one in ships if one["name"] == "Second Wind")
    assert (prize["npc"], prize["credits"], cargo(prize)) == (False, 3000, {"Spices": 6})
    assert prize["position"]["system"]["name"] == "Tarn"
    assert (len(ships), won.totals(), won.offered()) == (2, (3100, 10), set())
    assert won.pia.events()[-1]["summary"] == "Kestrel takes Second Wind as a prize."
    again = {"ship": ref(won.ship), "battle": ref(won.battle), "prizeId": won.foe_id}
    assert won.gamekeeper.cannot_play(KEEP, again) == "INVALID_TARGET"

    posted = Seated(won.gamekeeper, prize["record"]["id"]).run({"commandId": "post", "targets": [won.grey["id"]]})
    assert "sell-cargo" in {one["id"] for one in commands_in(Seated(won.pia, prize["record"]["id"]).view())}
    won.undo(posted)
    won.undo(kept)
    assert (won.totals(), won.offered()) == ((3100, 10), {"plunder", "keep-prize"})


def test_a_ship_that_is_still_fighting_or_got_away_is_no_prize(party):
    party.beat("skip", foe="Lone Trader", credits=5)
    request = {"ship": ref(party.ship), "battle": ref(party.battle), "prizeId": party.foe_id}
    assert (party.offered(), party.gamekeeper.cannot_play(PLUNDER, request)) == (set(), "NOT_OVER")
    escape = {"actor": party.foe_id, "override": {"status": "escaped"}}
    party.gamekeeper.play("onedice/battles:advance", {"battle": ref(party.battle), "actions": [escape]})
    assert (party.offered(), party.gamekeeper.cannot_play(PLUNDER, request)) == (set(), "INVALID_TARGET")


def test_players_learn_of_a_concealed_prize_only_what_they_take(party):
    ore = {"name": "Ore", "grade": "cheap", "units": 9, "origin": "Yonder"}
    secrets = {"gamekeeperNotes": "Zarquon", "debts": [{"name": "Yonder Bank", "owed": 5}]}
    secrets["officers"] = [{"character": {**GREY, "name": "Zarquon", "npc": True, "secrecy": {"hidden": True}}}]
    wasp = party.gamekeeper.keep({**WASP, **secrets, "cargo": [ore, SPICES]}, SHIP, visibility="gamekeeper")
    party.beat(foe=wasp["id"])
    party.run("plunder")
    # The 12 units of room take the dearer Spices first.
    assert cargo(party.pia.value(party.ship)) == {"Spices": 10, "Ore": 2}
    assert cargo(party.gamekeeper.value(wasp)) == {"Ore": 7}
    told = json.dumps([party.pia.events(), party.pia.value(party.ship)])
    assert "2 units of Ore" in told
    assert [word for word in ("Wasp", "Zarquon", "Yonder", "7 units") if word in told] == []

    party.run("keep-prize")
    assert party.pia.value(wasp)["name"] == "Wasp"
    assert "Zarquon" not in json.dumps([party.pia.events(), party.pia.value(wasp), party.pia.value(party.battle)])
    assert "Yonder" not in json.dumps([party.pia.events(), party.pia.value(wasp)])


def test_a_prize_is_taken_once_off_a_table_too():
    sides = [{"side": "Us", "ship": KESTREL}, {"side": "Them", "ship": WASP}]
    battle = call("onedice/battles:start", {"combatants": sides, "detected": True})["battle"]
    surrender = {"actor": "wasp", "override": {"status": "captured"}}
    battle = call("onedice/battles:advance", {"battle": battle, "actions": [surrender]})["battle"]
    sheet = Alone({"@type": SHIP, **KESTREL}, [{"@type": "onedice.Battle", **battle}])
    sheet.run({"commandId": "plunder"})
    assert (sheet.value["credits"], cargo(sheet.value)) == (3100, {"Spices": 10})
    sheet.run({"commandId": "keep-prize"})
    assert [(one["name"], one["credits"]) for one in sheet.others if one["@type"].endswith("Ship")] == [("Wasp", 0)]
    assert sheet.value["name"] == "Kestrel"
    assert not {"plunder", "keep-prize"} & {one["id"] for one in commands_in(sheet.view())}
