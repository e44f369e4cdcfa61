"""The keys by which a client finds the parts of a ship's sheet, whatever their wording."""

from support.calls import call


def sheet(**ship):
    return call("views:describe", {"value": {"@type": "onedice.Ship", **ship}})["piece"]


def test_a_debt_that_is_called_purse_is_not_the_purse():
    piece = sheet(model="Frigate", credits=500, debts=[{"name": "Purse", "owed": 20}])
    (money,) = (part for part in piece["facts"] if part.get("key") == "money")
    assert [(fact["label"], fact.get("key")) for fact in money["facts"]] == [("Purse", "purse"), ("Purse", None)]


def test_a_damaged_ship_has_systems_and_an_engineers_commands():
    piece = sheet(model="Frigate", health=10)
    assert {"systems", "stores", "weapons", "crew"} <= {part.get("key") for part in piece["facts"]}
    assert {one["id"]: one.get("groupKey") for one in piece["commands"]}["repair"] == "engineering"
