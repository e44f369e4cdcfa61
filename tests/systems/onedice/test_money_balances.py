"""Money is never made or lost by accident, whatever is done at a table and whatever is undone.

A step makes one call, and returns the credits that the world paid in, less those that it was paid. A debt counts as
paid when it is taken on. The step works this out from what it asked for or from the bill, and never from a ledger.
To try a new call, add a step to `STEPS`, and the refusals that it may meet to `REFUSALS`.
"""

import random
from collections import Counter

from support.club import GREY, ref
from support.server import reason_of

REFUSALS = {"CANNOT_AFFORD", "NOT_CARRIED", "NOTHING_OWED", "UNKNOWN_NAME", "TANK_FULL", "SHIP_UNDAMAGED"}
REFUSALS |= {"ILLEGAL_BUILD", "MARKET_LIMIT", "NOT_ENOUGH", "HOLD_FULL"}
WAGES, MAIL = 70, 40
"""The ship pays the first and earns the second, every day."""


class RefusedError(Exception):
    pass


class Books:
    def __init__(self, club, seed):
        self.chance = random.Random(seed)
        self.gamekeeper = club.table()
        self.campaign = ref(self.gamekeeper.keep({}, "onedice.Campaign"))
        self.people = [ref(self.gamekeeper.keep({**GREY, "name": name, "credits": 500})) for name in ("Grey", "Wren")]
        ship = {"name": "Kestrel", "model": "Lone Trader", "credits": 150_000, "health": 9, "fuelDays": 5}
        ship["officers"] = [{"character": self.people[0]}]
        worlds = [
            {"cell": cell, "name": name, "port": 6, "trade": ["Timber"]} for cell, name in [(1, "Tarn"), (2, "Vell")]
        ]
        self.cluster = ref(self.gamekeeper.keep({"systems": worlds}, "onedice.StarCluster"))
        ship["position"] = {"cell": 1, "system": worlds[0]}
        ship["debts"] = [{"name": "Wages", "instalment": WAGES, "everyDays": 1, "dueDay": 2}]
        ship["debts"] += [{"name": "Mail", "instalment": MAIL, "everyDays": 1, "dueDay": 2, "income": True}]
        self.ship = ref(self.gamekeeper.keep(ship, "onedice.Ship"))
        self.accounts = [{"ship": self.ship}, *({"character": one} for one in self.people)]
        self.read()

    def read(self):
        self.now = {one["id"]: one["value"] for one in self.gamekeeper.do("GET", "/records")["records"]}

    def value(self, reference):
        return self.now[reference["record"]["id"]]

    def purses(self):
        return [self.value(one) for one in (self.ship, *self.people)]

    def play(self, route, body):
        response = self.gamekeeper.try_play(f"onedice/{route}", body)
        if response.status_code != 200:
            assert reason_of(response) in REFUSALS, response.text
            raise RefusedError
        return response.json()

    def worth(self):
        """All the credits, less all that is owed, less what the days so far have earned. Time leaves this as it is."""
        owed = sum(debt.get("owed", debt["arrears"]) for purse in self.purses() for debt in purse["debts"])
        days = self.value(self.campaign)["day"] - 1
        return sum(purse["credits"] for purse in self.purses()) - owed - days * (MAIL - WAGES)

    def amount(self):
        return self.chance.choice([1, 7, 100, 333, 200_000])

    def paying(self):
        """Return a way to pay a ship's bill. One on credit lowers the party's worth just as much."""
        payer = {"payment": {"payer": self.people[0]}, "terms": {"price": 99}}
        return {"ship": self.ship, **self.chance.choice([{}, payer, {"terms": {"onCredit": True}}])}


def transfer(books):
    payer, *payees = books.chance.sample(books.accounts, books.chance.randint(1, 3))
    body = {"amount": (amount := books.amount()), "payees": payees}
    books.play("credits:transfer", {**body, "payer": payer})
    return 0 if payees else -amount


def reward(books):
    payees = books.chance.sample(books.accounts, books.chance.randint(1, 3))
    books.play("credits:transfer", {"amount": (amount := books.amount()), "payees": payees})
    return amount


def buy_gear(books):
    books.play("gear:buy", {"character": books.people[0], "items": [{"name": "Space-Rum", "quantity": 4}]})
    return -4 * 3


def sell_gear(books):
    books.play("gear:sell", {"character": books.people[0], "items": [{"name": "Space-Rum", "quantity": 2}]})
    return 2 * 3 // 2


def edit_by_hand(books):
    record = books.chance.choice([books.ship, *books.people])
    value = {**books.value(record), "credits": (credits := books.amount())}
    if books.chance.random() < 0.5:
        value.pop("ledger", None)
    books.gamekeeper.do("PATCH", f"/records/{record['record']['id']}", {"value": value})
    return credits - books.value(record)["credits"]


def pass_days(books):
    books.play("days:pass", {"hours": books.chance.randint(1, 2000), "ships": [books.ship], "characters": books.people})
    return 0


def borrow(books):
    debt = {"name": "Loan", "owed": (lent := books.amount()) + 10, "instalment": 90, "everyDays": 7}
    books.play("debts:add", {"account": books.chance.choice(books.accounts), "debt": debt, "lent": lent})
    return -10


def repay(books):
    books.play("debts:pay", {"account": books.chance.choice(books.accounts), "name": "Loan", "amount": books.amount()})
    return 0


def forgive(books):
    books.play("debts:forgive", {"account": books.chance.choice(books.accounts), "name": "Loan", "amount": 1})
    return 1


def mend_or_refuel(books):
    return -books.play(books.chance.choice(["ships:repair", "ships:refuel"]), {**books.paying(), "atPort": True})[
        "cost"
    ]


def refit(books):
    change = "remove" if books.value(books.ship)["improvements"] else "add"
    return -books.play("ships:refit", {**books.paying(), change: [{"name": "Fuel Extractor"}]})["cost"]


def buy_cargo(books):
    return -books.play("cargoes:buy", {"ship": books.ship, "goods": "Timber", "units": 3})["deal"]["total"]


def sell_cargo(books):
    return books.play("cargoes:sell", {"ship": books.ship, "goods": "Timber", "units": 1})["deal"]["total"]


def fly(books):
    destination = "Vell" if books.value(books.ship)["position"]["cell"] == 1 else "Tarn"
    reply = books.play("voyages:fly", {"ship": books.ship, "cluster": books.cluster, "destination": destination})
    return -reply["itinerary"]["cost"]["most"]


STEPS = [buy_cargo, sell_cargo, fly]
STEPS += [transfer, reward, buy_gear, sell_gear, edit_by_hand, pass_days, borrow, repay, forgive, mend_or_refuel, refit]


def undo(books):
    event = books.gamekeeper.do("GET", "/events?pageSize=1")["undoableEvent"]
    books.gamekeeper.do("POST", "/events:undo", {"event": event})


def assert_balanced(books, worth):
    for purse in books.purses():
        if ledger := purse.get("ledger"):
            assert ledger["broughtForward"] + sum(entry["amount"] for entry in ledger["entries"]) == purse["credits"]
    assert books.worth() == worth


def entries_by_hand(books):
    entries = (entry for purse in books.purses() for entry in purse.get("ledger", {}).get("entries", []))
    return sum(entry["reason"] == "Changed by hand" for entry in entries)


def test_every_ledger_balances_and_only_the_world_changes_the_total(sqlite_club):
    books = Books(sqlite_club, seed=1)
    worths, done = [books.worth()], Counter()
    for tries in range(400):
        if tries >= 70 and done.keys() == {*STEPS, undo}:
            break
        step = books.chance.choice([*STEPS, undo] if len(worths) > 1 else STEPS)
        before, by_hand = books.now, entries_by_hand(books)
        try:
            gained = step(books)
        except RefusedError:
            books.read()
            assert books.now == before
            continue
        books.read()
        done[step] += 1
        if step is undo:
            worths.pop()
        elif books.now != before:
            worths.append(worths[-1] + gained)
        assert_balanced(books, worths[-1])
        assert step in (edit_by_hand, undo) or entries_by_hand(books) <= by_hand, "a call went round the ledger"
    assert done.keys() == {*STEPS, undo}
