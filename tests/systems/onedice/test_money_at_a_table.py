"""Who may spend what, and what each seat is told."""

import json

import pytest

from starkeeper.gen.onedice.v1.money_pb import Debt
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.systems.onedice.rules.campaign.debts import due_words
from support.any_game import Seated
from support.calls import call
from support.club import GREY, ref

TRANSFER, PASS = "onedice/credits:transfer", "onedice/days:pass"
TARN = {"system": {"name": "Tarn", "port": 5}}


class Crew:
    """Ken plays the captain, and Pia the engineer."""

    def __init__(self, club, *more_officers, **ship):
        self.gamekeeper = club.table()
        self.ken, self.pia = self.gamekeeper.invite("Ken"), self.gamekeeper.invite("Pia")
        self.grey = ref(self.gamekeeper.keep({**GREY, "health": 3, "credits": 100}, controllers=[self.ken]))
        self.wren = ref(self.gamekeeper.keep({**GREY, "name": "Wren", "credits": 100}, controllers=[self.pia]))
        officers = [{"character": self.grey, "stations": ["command"]}]
        officers += [{"character": self.wren, "stations": ["engineering"]}]
        officers += [{"character": one} for one in more_officers]
        kestrel = {"name": "Kestrel", "model": "Lone Trader", "credits": 900000, "officers": officers, **ship}
        self.ship = ref(self.gamekeeper.keep(kestrel, "onedice.Ship"))

    def value(self, reference):
        return self.gamekeeper.value(reference["record"])


def test_a_player_pays_only_from_their_own_purse_or_as_captain(sqlite_club):
    crew = Crew(sqlite_club)
    to_wren = {"payees": [{"character": crew.wren}], "amount": 50}
    assert crew.pia.cannot_play(TRANSFER, to_wren) == "FORBIDDEN"
    assert crew.pia.cannot_play(TRANSFER, {**to_wren, "payer": {"character": crew.grey}}) == "NOT_YOURS"
    assert crew.pia.cannot_play(TRANSFER, {**to_wren, "payer": {"ship": crew.ship}}) == "NOT_YOURS"
    assert crew.pia.cannot_play(TRANSFER, {**to_wren, "payer": {"character": crew.wren}}) == "RECORD_REPEATED"
    assert crew.ken.cannot_play(PASS, {"days": 1, "ships": [crew.ship]}) == "FORBIDDEN"
    loan = {"account": {"character": crew.grey}, "debt": {"name": "Loan", "owed": 1}, "lent": 999}
    assert crew.ken.cannot_play("onedice/debts:add", loan) == "FORBIDDEN"
    crew.ken.play(TRANSFER, {**to_wren, "payer": {"ship": crew.ship}})
    assert (crew.value(crew.ship)["credits"], crew.value(crew.wren)["credits"]) == (899950, 150)


@pytest.mark.parametrize(
    ("route", "order", "off_the_map"),
    [
        ("refuel", {"atPort": True}, "GAMEKEEPER_ONLY"),
        ("repair", {"atPort": True}, "GAMEKEEPER_ONLY"),
        ("refit", {"add": [{"name": "Fuel Extractor"}]}, "FORBIDDEN"),
    ],
)
def test_a_position_lets_the_engineer_order_a_ports_work(sqlite_club, route, order, off_the_map):
    spy = {**GREY, "name": "Spy", "secrecy": {"revealedFields": ["name"]}}
    crew = Crew(sqlite_club, spy, health=9, fuelDays=1)
    route, order = f"onedice/ships:{route}", {**order, "ship": crew.ship}
    assert crew.pia.cannot_play(route, order) == off_the_map
    docked = {**crew.value(crew.ship), "position": TARN}
    crew.gamekeeper.do("PATCH", f"/records/{crew.ship['record']['id']}", {"value": docked})
    assert crew.pia.cannot_play(route, {**order, "terms": {"price": 0}}) == "GAMEKEEPER_ONLY"
    assert crew.pia.cannot_play(route, {**order, "payment": {"payer": crew.grey}}) == "NOT_YOURS"
    events = len(crew.gamekeeper.events())
    cost = crew.gamekeeper.play(route, {**order, "quote": True})["cost"]
    assert f"{cost:,} credits" in crew.pia.play(route, {**order, "quote": True})["trace"]["lines"][0]
    assert len(crew.gamekeeper.events()) == events
    crew.pia.play(route, order)
    assert crew.value(crew.ship)["credits"] == 900000 - cost < 900000


def test_one_command_rests_the_party_once_and_tells_nothing_of_a_stowaway(sqlite_club):
    hidden = {**GREY, "secrecy": {"hidden": True}, "credits": 5, "debts": [{"name": "Hush", "owed": 4, "dueDay": 2}]}
    crew = Crew(sqlite_club, {**hidden, "name": "Stowaway", "health": 1}, {**hidden, "name": "Corpse", "health": 0})
    crew.gamekeeper.keep({"model": "Lone Trader", "officers": [{"character": crew.grey}]}, "onedice.Ship")
    sheet = Seated(crew.gamekeeper, crew.grey["record"]["id"], is_gamekeeper=True)
    sheet.run({"commandId": "wait", "inputs": {"length": 3}})
    assert crew.ken.events()[-1]["summary"] == "Three days pass. It is day 4. Grey Asher recovers."
    aboard = [one["character"]["health"] for one in crew.value(crew.ship)["officers"]]
    assert aboard == [9, 9, 7, 0]
    told = json.dumps(crew.ken.do("GET", ":export"))
    assert [word for word in ("Stowaway", "Corpse", "Hush") if word in told] == []


def test_a_payment_to_someone_hidden_keeps_its_reason_from_the_payers_ledger(sqlite_club):
    crew = Crew(sqlite_club)
    spy = ref(crew.gamekeeper.keep({**GREY, "name": "Spy"}, visibility="gamekeeper"))
    theft = {"payer": {"character": crew.grey}, "payees": [{"character": spy}], "amount": 30, "reason": "Picked"}
    crew.gamekeeper.play(TRANSFER, theft)
    assert crew.value(crew.grey)["ledger"]["entries"][0]["privateReason"] == "Picked (Spy)"
    told = json.dumps([Seated(crew.ken, crew.grey["record"]["id"]).view(), crew.ken.do("GET", ":export")])
    assert "-30" in told
    assert "Picked" not in told
    assert "Spy" not in told


def test_a_briefing_lists_what_is_overdue_and_then_what_is_due_soon():
    loan = Debt(name="Loan", owed=1500, instalment=1000, arrears=700, due_day=20)
    later = Debt(name="Fees", instalment=5, due_day=40)
    mail = Debt(name="Mail", instalment=5, due_day=11, income=True)
    assert due_words(Ship(name="Kestrel", debts=[later, loan, mail]), 10) == [
        'Kestrel is 700 credits behind with "Loan".',
        'Kestrel must pay 800 credits for "Loan" on day 20, in 10 days.',
    ]


def test_an_edit_that_leaves_the_ledger_out_keeps_it_and_enters_the_change(sqlite_club):
    crew = Crew(sqlite_club)
    crew.ken.play(TRANSFER, {"payer": {"character": crew.grey}, "amount": 30})
    value = {"@type": "onedice.Character", **GREY, "credits": 75}
    crew.gamekeeper.do("PATCH", f"/records/{crew.grey['record']['id']}", {"value": value})
    entries = crew.value(crew.grey)["ledger"]["entries"]
    assert [(entry["amount"], entry["reason"]) for entry in entries] == [(-30, ""), (5, "Changed by hand")]


def test_a_full_ledger_folds_its_oldest_entry_into_what_is_brought_forward():
    grey = {**GREY, "credits": 70, "ledger": {"broughtForward": 10, "entries": [{"amount": 2}] * 30}}
    ledger = call(TRANSFER, {"payer": {"character": grey}, "amount": 1})["payer"]["character"]["ledger"]
    assert (ledger["broughtForward"], len(ledger["entries"]), ledger["entries"][-1]["amount"]) == (12, 30, -1)
