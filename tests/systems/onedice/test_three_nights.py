"""Three nights of travel, trade, a fight, a battle and repairs, played by commands alone."""

from support import pdf
from support.club import ref

TARN = {"cell": 1, "name": "Tarn", "size": 3, "atmosphere": 2, "water": 3, "port": 4, "population": 5, "security": 2}
TARN |= {"civilization": 3, "trade": ["Meat"]}
VELL = {"cell": 2, "name": "Vell", "size": 1, "atmosphere": 2, "water": 0, "port": 5, "population": 6, "security": 3}
VELL |= {"civilization": 5, "trade": ["Tools"], "notes": "Zarquon lives here"}
LAIR = {"cell": 8, "name": "Zarquon's Lair", "port": 6, "secrecy": {"hidden": True}}
CHOSEN_BY_LABEL = {"goods", "job", "foe", "howFar"}
"""Only a command with one of these inputs, or a target, needs the view to be read first."""


class Seat:
    def __init__(self, person):
        self.person = person

    def view(self, record_id):
        return self.person.do("GET", f"/records/{record_id}:view")

    def commands(self, record_id):
        view = self.view(record_id)
        return {command["id"]: command for command in (view.get("piece") or view["scene"])["commands"]}

    def run(self, record_id, command_id, target="", **inputs):
        """A target or a choice is given by how its label begins."""
        if not target and not inputs.keys() & CHOSEN_BY_LABEL:
            return self.person.play("commands:run", {"recordId": record_id, "commandId": command_id, "inputs": inputs})
        command = self.commands(record_id)[command_id]
        targets = [one["id"] for one in command["targets"] if target and one["label"].startswith(target)][:1]
        assert targets or not target
        for question in command["inputs"]:
            if question["choices"] and (words := inputs.get(question["key"])):
                inputs[question["key"]] = next(one["value"] for one in question["choices"] if words in one["label"])
        body = {"recordId": record_id, "commandId": command_id, "targets": targets, "inputs": inputs}
        return self.person.play("commands:run", body)


def play_out(keeper, scene):
    keeper.run(scene, "auto", howFar="To the end")
    assert keeper.view(scene)["scene"]["turn"]["over"]


def test_three_nights_need_no_notebook_and_the_second_can_be_caught_up_on(sqlite_club):
    gamekeeper = sqlite_club.table()
    captain, absent = gamekeeper.invite("Pia"), gamekeeper.invite("Quinn")
    keeper, pia = Seat(gamekeeper), Seat(captain)
    hero = {"strong": 3, "clever": 3, "quick": 3, "credits": 100, "weapons": [{"name": "Laser Rifle"}]}
    hero["skills"] = {"Shooting": 4, "Artillery": 4, "Pilot": 2, "Command": 2}
    grey = gamekeeper.keep({**hero, "name": "Grey"}, controllers=[captain])
    wren = gamekeeper.keep({**hero, "name": "Wren"}, controllers=[absent])
    kestrel = {"name": "Kestrel", "model": "Lone Trader", "credits": 50_000, "health": 12}
    kestrel["officers"] = [{"character": ref(grey), "stations": ["command", "helm"]}, {"character": ref(wren)}]
    ship = (kept := gamekeeper.keep(kestrel, "onedice.Ship"))["id"]
    gamekeeper.keep({"systems": [TARN, VELL, LAIR]}, "onedice.StarCluster")

    def purse():
        return gamekeeper.value(kept)["credits"]

    gamekeeper.do("POST", "/nights:start")
    keeper.run(ship, "place", "Tarn")
    keeper.run(ship, "add-debt", name="Loan", amount=100_000, instalments=20, every=20)
    pia.run(ship, "buy-cargo", goods="Meat", units=10)
    pia.run(ship, "take-job", job="freight")
    # Meat is standard cargo at 2,000, and the 8 letters of Tarn and Meat make that 105%.
    assert purse() == 50_000 - 10 * 2100
    gamekeeper.do("POST", "/nights:end")

    arrival = pia.run(ship, "fly", "Vell")["trace"]["lines"]
    # A month's jump and two legs of up to 4 days end between days 32 and 39, after one payment and before the next.
    assert any(line.startswith('Kestrel must pay 5,000 credits for "Loan" on day 41') for line in arrival)
    assert purse() == 29_000 - 5000 + 10 * 400
    pia.run(ship, "sell-cargo", goods="Meat")
    # Dry Vell needs Meat, so it pays 5,000 × 105%, less 9% duty.
    assert purse() == 28_000 + 10 * (5250 - 472)
    fight = keeper.run(ship, "start-fight", foe="Thief", name="Mott", title="The dockside brawl")["newRecordIds"][0]
    play_out(keeper, fight)
    pia.run(ship, "share", amount=1000, reason="Wages")
    keeper.run(ship, "note-write", title="A lead", text="Mott worked for the Consortium.", night=2, show=True)
    keeper.run(ship, "note-write", title="A lead", text="Zarquon is behind it.", night=2)
    gamekeeper.do("POST", "/nights:end")

    battle = keeper.run(ship, "start-battle", foe="Basic Shuttle", name="Wasp")["newRecordIds"][0]
    play_out(keeper, battle)
    pia.run(ship, "port-repair")
    keeper.run(ship, "wait", length=7)
    pia.run(ship, "fly", "Tarn")
    gamekeeper.do("POST", "/nights:end")
    assert gamekeeper.value(kept)["health"] == 15

    recap = absent.do("GET", "/nights:recap?night=2")["text"]
    for news in ("Kestrel went from Tarn to Vell", "Mott (Thief)", "The dockside brawl, at Vell", "Mott (dead)"):
        assert news in recap
    for news in (
        "Sold 10 units of Meat at Vell (47,780)",
        "Money 100 credits → 600 credits",
        "worked for the Consortium",
        "Wages shared among 2 (1,000)",
        "Kestrel has 74,780 credits, owes 95,000 credits and carries fuel for",
    ):
        assert news in recap
    assert "cluster" not in absent.do("GET", "/nights:recap?night=1")["text"]
    assert "Zarquon" not in recap + str(absent.events()) + pdf.text(absent.do("POST", "/nights:print", {"night": 2}))
    methods = [event["method"] for event in gamekeeper.events()]
    assert not [method for method in methods if method.endswith("UpdateRecord")]


def test_a_ship_learns_of_an_edit_of_its_world_but_not_of_a_hidden_neighbour(sqlite_club):
    gamekeeper = sqlite_club.table()
    ship = gamekeeper.keep({"name": "Kestrel", "model": "Lone Trader"}, "onedice.Ship")
    cluster = gamekeeper.keep({"systems": [TARN]}, "onedice.StarCluster")
    Seat(gamekeeper).run(ship["id"], "place", "Tarn")
    edited = gamekeeper.value(cluster)
    edited["systems"][0] |= {"port": 6, "notes": "Zarquon"}
    edited["specialLocations"] = [{"cell": 1, "kind": "alien artefact", "name": "Zarquon", "secrecy": {"hidden": True}}]
    gamekeeper.do("PATCH", f"/records/{cluster['id']}", {"value": edited})
    position = gamekeeper.value(ship)["position"]
    assert (position["system"]["port"], "Zarquon" in str(position)) == (6, False)
    gamekeeper.do("POST", "/events:undo", {"event": gamekeeper.do("GET", "/events?pageSize=1")["undoableEvent"]})
    assert gamekeeper.value(ship)["position"]["system"]["port"] == 4
