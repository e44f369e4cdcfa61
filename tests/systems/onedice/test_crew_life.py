"""What follows from serving on a ship: the gravity where it lies, who trades for it, and whom to ask."""

import pytest

from support.any_game import Seated, commands_in
from support.club import ref

SHIP, BUY = "onedice.Ship", "onedice/cargoes:buy"
GREY = {"name": "Grey", "strong": 3, "clever": 1, "quick": 2}
TARN = {"name": "Tarn", "size": 1, "population": 5, "port": 4, "trade": ["Spices"]}


def crewed(club, position=None, **more):
    gamekeeper = club.table()
    ken, pia = gamekeeper.invite("Ken"), gamekeeper.invite("Pia")
    grey, wren = gamekeeper.keep(GREY, controllers=[ken]), gamekeeper.keep({**GREY, "name": "Wren"}, controllers=[pia])
    officers = [{"character": ref(grey), "stations": ["command"]}, {"character": ref(wren), "stations": ["helm"]}]
    ship = {"name": "Kestrel", "model": "Lone Trader", "credits": 50_000, "officers": officers, **more}
    return gamekeeper, ken, pia, grey, gamekeeper.keep({**ship, "position": position or {"system": TARN}}, SHIP)


def refusal(person, route, body):
    response = person.try_play(route, body)
    assert "NOT_YOURS" in response.text
    return response.json()["error"]["message"]


@pytest.mark.parametrize(
    ("position", "more", "usual"),
    [
        ({"system": TARN}, {}, "low"),
        ({"system": {**TARN, "size": 6}}, {}, "high"),
        ({"system": TARN, "inSpace": True}, {}, "standard"),
        ({"system": TARN, "secrecy": {"hidden": True}}, {}, "usual"),
        ({"system": TARN}, {"secrecy": {"revealedFields": ["name"]}}, "usual"),
    ],
)
def test_a_sheet_starts_from_the_gravity_where_the_ship_is_known_to_lie(sqlite_club, position, more, usual):
    gamekeeper, ken, _, grey, _ = crewed(sqlite_club, position, **more)
    for person in (ken, gamekeeper):
        commands = commands_in(Seated(person, grey["id"]).view())
        asked = {one["id"]: each["default"] for one in commands for each in one["inputs"] if each["key"] == "gravity"}
        assert asked.keys() >= {"check", "contest", "hazard"}
        assert set(asked.values()) == {usual}


def test_low_gravity_costs_a_physical_check_two_unless_the_roller_is_aboard(sqlite_club):
    _, ken, _, grey, _ = crewed(sqlite_club)

    def rolled(**inputs):
        return " ".join(Seated(ken, grey["id"]).run({"commandId": "check", "inputs": inputs})["trace"]["lines"])

    assert "- 2 (low gravity)" in rolled(skill="Strong")
    assert "gravity" not in rolled(skill="Clever") + rolled(skill="Strong", gravity="standard")


@pytest.mark.parametrize(("kind", "size"), [("traders", 6), ("smugglers", 3)])
def test_a_generated_trader_trades(sqlite_club, kind, size):
    gamekeeper = sqlite_club.table()
    pia = gamekeeper.invite("Pia")
    ship = gamekeeper.play("onedice/parties:generate", {"kind": kind, "size": size}, visibility="public")["ship"]
    trader = next(one["character"] for one in ship["officers"] if one["character"]["job"] == "Trader")
    gamekeeper.do("PATCH", f"/records/{trader['record']['id']}", {"controllers": {"memberIds": [pia.id]}})
    sheet = Seated(pia, ship["record"]["id"])
    sheet.run({"commandId": "buy-cargo", "inputs": {"units": 2}})
    sheet.run({"commandId": "sell-cargo", "inputs": {"units": 1}})
    assert [lot["units"] for lot in pia.value(ship["record"])["cargo"]] == [1]


def test_a_refusal_says_whom_to_ask_and_shows_no_id(sqlite_club):
    gamekeeper, ken, pia, grey, ship = crewed(sqlite_club)
    buying = {"ship": ref(ship), "goods": "Spices"}
    assert refusal(pia, BUY, buying) == "That is not yours to do aboard Kestrel. Ask the captain or the Gamekeeper."
    steering = {"ship": ref(ship), "station": "helm", "target": 6}
    assert refusal(ken, "onedice/shipChecks:resolve", steering).endswith("Ask the pilot or the Gamekeeper.")
    check = {"character": ref(grey), "skillName": "Strong", "target": 6}
    assert (
        refusal(pia, "onedice/checks:resolve", check)
        == "You do not play Grey. Ask the player who does or the Gamekeeper."
    )
    held = {"@type": SHIP, "model": "Lone Trader", "officers": [{"character": ref(grey)}]}
    assert "You do not play Grey." in pia.send("POST", "/records", {"value": held}).text
    hidden = gamekeeper.keep(GREY, visibility="gamekeeper")
    assert hidden["id"] not in pia.send("GET", f"/records/{hidden['id']}").json()["error"]["message"]

    [battle] = Seated(gamekeeper, ship["id"]).run({"commandId": "start-battle"})["newRecordIds"]
    giving_up = {"battle": ref({"id": battle}), "actions": [{"actor": "kestrel", "surrender": {}}]}
    assert refusal(pia, "onedice/battles:advance", giving_up).endswith("Ask the captain or the Gamekeeper.")


def test_a_refusal_tells_nothing_of_a_concealed_ship(sqlite_club):
    gamekeeper, _, _, _, ship = crewed(sqlite_club, secrecy={"revealedFields": ["size"]})
    told = refusal(gamekeeper.invite("Quinn"), BUY, {"ship": ref(ship), "goods": "Spices"})
    assert told == "You do not play an unknown ship. Ask the Gamekeeper."
