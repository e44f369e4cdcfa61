"""Voyages at a table, what they keep from players, and ships on maps."""

import json
import random
import re

import pytest

from support import pdf
from support.any_game import Alone
from support.calls import call, call_message
from support.club import GREY, ref
from support.recaps import undo

FLY = "onedice/voyages:fly"
HIDDEN, POSITION_ONLY = {"hidden": True}, {"revealedFields": ["cluster", "cell"]}
KINDS = ["deep space station", "meteoroid shower", "space storm", "black hole", "space cloud", "nebula"]
HOME = {"cell": 15, "name": "Tarn", "port": 5}
SCOUT = {"name": "Kestrel", "model": "Prospector/Explorer", "credits": 30_000, "fittings": {"fuelExtractor": True}}
NOOK = {"cell": 16, "name": "Nook", "port": 3, "notes": "Pirates.", "secrecy": HIDDEN}
CLUSTER = {"systems": [HOME, NOOK, {"cell": 17, "name": "Vell", "port": 3}]}


def world(cell, name, chance, **more):
    orbits = chance.choices(["planet", "gas giant", "empty"], k=3)
    return {"cell": cell, "name": name, "port": chance.randrange(6), "orbits": orbits, **more}


def random_map(seed, secrets):
    """What players know follows from `seed`, and all the rest from `secrets`."""
    shown, kept = random.Random(seed), random.Random(secrets)
    cells = shown.sample([cell for cell in range(1, 37) if cell != HOME["cell"]], 35)
    systems = [HOME, *(world(cell, f"Known {cell}", shown, notes=str(secrets)) for cell in cells[:6])]
    systems += [world(cell, f"Faint {secrets}", kept, secrecy=POSITION_ONLY) for cell in cells[6:8]]
    locations = [{"id": "a", "cell": cells[8], "kind": shown.choice(KINDS)}]
    locations.append({"id": "b", "cell": cells[9], "kind": kept.choice(KINDS), "secrecy": POSITION_ONLY})
    if secrets:
        systems += [world(cell, f"Secret {cell}", kept, secrecy=HIDDEN) for cell in kept.sample(cells[8:], 15)]
        locations += [{"cell": cell, "kind": kept.choice(KINDS), "secrecy": HIDDEN} for cell in kept.sample(cells, 12)]
    return {"systems": systems, "specialLocations": locations}


def seat(club, cluster, ship=SCOUT):
    """Return the Gamekeeper, a player at the helm of a ship that lies at Tarn, and a request with no destination."""
    gamekeeper = club.table()
    pia = gamekeeper.invite("Pia")
    officers = [{"character": ref(gamekeeper.keep(GREY, controllers=[pia])), "stations": ["helm"]}]
    request = {
        "ship": ref(gamekeeper.keep({**ship, "officers": officers}, "onedice.Ship")),
        "cluster": ref(gamekeeper.keep(cluster, "onedice.StarCluster")),
    }
    gamekeeper.play(FLY, {**request, "destination": "Tarn", "place": True})
    return gamekeeper, pia, request


def test_hiding_the_whole_map_empties_a_ships_runs_until_that_is_undone(sqlite_club):
    gamekeeper, pia, request = seat(sqlite_club, CLUSTER)
    hiding = {"cluster": request["cluster"], "map": True, "knowledge": "hidden"}
    hidden = gamekeeper.play("onedice/sectors:reveal", hiding)
    assert "Vell" not in json.dumps(pia.value(request["ship"]["record"]))
    gamekeeper.do("POST", "/events:undo", {"event": hidden["trace"]["event"]})
    assert "Vell" in json.dumps(pia.value(request["ship"]["record"]))


@pytest.mark.parametrize("seed", range(2))
def test_quotes_refusals_and_offers_do_not_depend_on_what_is_hidden(sqlite_club, seed):
    cells = random.Random(seed).sample(range(1, 37), 5)

    def all_that_pia_learns(secrets):
        gamekeeper, pia, request = seat(sqlite_club, random_map(seed, secrets), {**SCOUT, "credits": 1000 * seed})
        view = pia.do("GET", f"/records/{request['ship']['record']['id']}:view")["piece"]
        learnt = [[{**command, "actor": ""} for command in view["commands"]], view["facts"]]
        for destination in (*(f"{cell:03}" for cell in cells), f"Secret {cells[0]}", "Faint 1"):
            asked = {**request, "destination": destination}
            quote = pia.try_play(FLY, {**asked, "quote": True})
            if quote.is_success:
                itinerary = quote.json()["itinerary"]
                assert gamekeeper.play(FLY, {**asked, "quote": True})["itinerary"] == itinerary
            is_barred = quote.is_error or any("needs" in warning for warning in itinerary["warnings"])
            learnt.append((quote.status_code, quote.text, pia.try_play(FLY, asked).text if is_barred else ""))
        return learnt

    plain = all_that_pia_learns(0)
    assert {200, 400} <= {answer[0] for answer in plain[2:]}
    assert "fly" in [command["id"] for command in plain[0]]
    assert all_that_pia_learns(1) == plain


@pytest.mark.parametrize("seed", range(2))
def test_every_place_on_offer_is_flown_to_within_its_quote(seed):
    cluster = random_map(seed, 0)
    cluster["specialLocations"] = [{"cell": 1, "kind": "deep space station"}]
    start = {"ship": {**SCOUT, "fuelDays": 20 * seed}, "cluster": cluster, "destination": "Tarn", "place": True}
    ship = call(FLY, start)["ship"]
    view = Alone({"@type": "onedice.Ship", **ship}, [{"@type": "onedice.StarCluster", **cluster}]).view()
    commands = {command["id"]: command for command in view["piece"]["commands"]}
    assert not {"jump", "travel"} & commands.keys()
    for target in commands["fly"]["targets"]:
        request = {"ship": ship, "cluster": cluster, "destination": target["id"]}
        quote = call(FLY, {**request, "quote": True})["itinerary"]
        reply = call(FLY, {**request, "dice": {"seed": target["id"]}})
        flown = reply["itinerary"]
        for figure in ("days", "fuelLeft", "cost"):
            assert quote[figure]["least"] <= flown[figure]["most"] <= quote[figure]["most"]
        assert reply["ship"]["credits"] == SCOUT["credits"] - flown["cost"]["most"]
        assert reply["ship"]["position"]["cell"] == int(target["id"])


def test_a_flight_passes_a_hidden_system_unseen_and_a_blind_jump_finds_it(sqlite_club):
    gamekeeper, pia, request = seat(sqlite_club, CLUSTER)
    past = pia.play(FLY, {**request, "destination": "Vell"})
    assert [cell["label"] for cell in past["itinerary"]["jumps"][0]["path"]] == ["016", "017"]
    assert "Nook" not in json.dumps([past, pia.events()])

    events, clock = len(pia.events()), past["campaign"]
    found = pia.play(FLY, {**request, "destination": "016"})
    assert found["briefing"]["summary"] == "At the edge of Nook (016)."
    assert len(pia.events()) == events + 1
    assert "Nook" in json.dumps(pia.value(request["cluster"]["record"]))
    assert "Pirates" not in json.dumps([found, gamekeeper.value(request["ship"]["record"])])

    gamekeeper.do("POST", "/events:undo", {"event": found["trace"]["event"]})
    assert "Nook" not in json.dumps([pia.value(one["record"]) for one in request.values()])
    assert pia.value(clock["record"])["day"] == clock["day"]


def test_a_navigator_runs_each_voyage_command_with_a_stranger_aboard(sqlite_club):
    gamekeeper = sqlite_club.table()
    pia = gamekeeper.invite("Pia")
    gamekeeper.keep({**CLUSTER, "specialLocations": [{"cell": 10, "kind": "nebula"}]}, "onedice.StarCluster")
    officers = [
        {"character": ref(gamekeeper.keep(GREY, controllers=[pia])), "stations": ["navigation"]},
        {"character": {**GREY, "name": "Stowaway", "secrecy": {"revealedFields": ["name"]}}, "stations": ["helm"]},
    ]
    ship = gamekeeper.keep({**SCOUT, "fittings": {"warpReactor": True}, "officers": officers}, "onedice.Ship")

    def cell_after(person, command_id, **more):
        person.play("commands:run", {"recordId": ship["id"], "commandId": command_id, **more})
        return pia.value(ship)["position"]["cell"]

    assert cell_after(gamekeeper, "place") == 15
    assert cell_after(pia, "quote-flight") == 15
    assert cell_after(pia, "fly") == 17
    assert cell_after(pia, "fly-far", inputs={"quote": True}) == 17
    assert cell_after(pia, "fly-far") == 10
    assert cell_after(pia, "jump-blind", targets=["016"]) == 16
    assert cell_after(pia, "fly") == 16
    assert pia.value(ship)["position"]["inSpace"] is False


def test_only_the_gamekeeper_places_and_only_the_bridge_flies(sqlite_club):
    gamekeeper, pia, request = seat(sqlite_club, CLUSTER)
    request["destination"] = "Vell"
    assert pia.cannot_play(FLY, {**request, "place": True}) == "GAMEKEEPER_ONLY"
    assert pia.cannot_play(FLY, {**request, "edition": "gamekeeper"}) == "GAMEKEEPER_ONLY"
    assert gamekeeper.invite("Quin").cannot_play(FLY, request) == "NOT_YOURS"
    assert gamekeeper.cannot_play(FLY, {**request, "destination": "Nook"}) == "UNKNOWN_ID"
    assert gamekeeper.play(FLY, {**request, "destination": "Nook", "edition": "gamekeeper"})["briefing"]["port"] == 3


def test_a_ship_of_the_gamekeepers_does_not_lead_players_to_a_hidden_system(sqlite_club):
    gamekeeper, pia, request = seat(sqlite_club, CLUSTER)
    request["ship"] = ref(fang := gamekeeper.keep({"name": "Fang", "model": "Frigate", "npc": True}, "onedice.Ship"))
    gamekeeper.play(FLY, {**request, "destination": "Tarn", "place": True})
    gamekeeper.play(FLY, {**request, "destination": "Nook"})
    assert "position" not in pia.value(fang)
    gamekeeper.play("onedice/credits:transfer", {"payees": [{"ship": ref(fang)}], "amount": 100_000})
    gamekeeper.play("onedice/ships:refuel", {"ship": ref(fang), "atPort": True})
    assert gamekeeper.cannot_play("onedice/markets:haggle", {"ship": ref(fang)}) == "NO_MARKET"
    brawlers = [{"npcName": "Thief", "side": side} for side in "ab"]
    gamekeeper.play("onedice/fights:start", {"combatants": brawlers, "setting": {"ship": ref(fang)}})
    gamekeeper.play(FLY, {**request, "destination": "Vell"})
    assert [stop["name"] for stop in pia.value(fang)["position"]["trail"]] == ["Tarn", "Vell"]
    seen = json.dumps([pia.events(), pia.do("GET", f"/records/{fang['id']}:view")])
    assert "Nook" not in seen
    assert re.findall(r".{30}\b016\b", seen) == []


@pytest.mark.parametrize("knowledge", ["hidden", "position only"])
def test_a_world_that_is_hidden_after_the_ship_arrives_leaves_its_runs_and_jobs(sqlite_club, knowledge):
    gamekeeper, pia, request = seat(sqlite_club, {"systems": [*CLUSTER["systems"], {"cell": 14, "name": "Orr"}]})

    def noted():
        return {one["system"]["name"] for one in pia.value(request["ship"]["record"])["visit"]["neighbours"]}

    assert noted() == {"Vell", "Orr"}
    gamekeeper.play("onedice/sectors:reveal", {"cluster": request["cluster"], "ids": ["Vell"], "knowledge": knowledge})
    assert noted() == {"Orr"}
    market = json.dumps(pia.play("onedice/markets:describe", {"ship": request["ship"]}))
    assert set(re.findall("Vell|Orr", market)) == {"Orr"}


def test_putting_a_ship_where_it_is_refreshes_its_copy_and_its_trail_is_bounded():
    trail = [{"cell": 1 + stop % 2, "day": stop + 1} for stop in range(50)]
    request = {"destination": "Tarn", "place": True}
    ship = call(FLY, {**request, "ship": {**SCOUT, "position": {"trail": trail}}, "cluster": CLUSTER})["ship"]
    place = call(FLY, {**request, "ship": ship, "cluster": {"systems": [{**HOME, "port": 1}]}})["ship"]["position"]
    assert place["system"]["port"] == 1
    assert [stop["day"] for stop in place["trail"]] == [*range(2, 51), 1]


def test_maps_and_cards_show_ships_and_a_players_map_has_no_hidden_one():
    kestrel = {**SCOUT, "position": {"cell": 17, "trail": [{"cell": 15, "name": "Tarn"}, {"cell": 17}]}}
    fang = {"name": "Fang", "model": "Frigate", "secrecy": HIDDEN, "position": {"cell": 15}}
    request = {"cluster": CLUSTER, "ships": [kestrel, fang]}
    layout = call("onedice/maps:layout", {**request, "edition": "player", "cellSize": 100, "margins": False})
    [ship] = layout["ships"]
    assert (ship["pin"]["name"], ship["pin"]["x"], ship["pin"]["y"]) == ("Kestrel", 450, 250)
    assert [(stop["x"], stop["y"]) for stop in ship["trail"]] == [(250, 250), (450, 250)]

    def picture(**more):
        return call_message("onedice/maps:render", {**request, **more}).data

    assert (
        picture(edition="player") == picture(edition="player", ships=[kestrel]) != picture(edition="player", ships=[])
    )
    assert "Fang" in pdf.text(call_message("onedice/sirs:print", {**request, "form": "maps"}).data)
    assert "cell 017" in pdf.text(call_message("onedice/shipCards:print", {"ships": [kestrel]}).data)


def sheet(person, ship):
    piece = person.do("GET", f"/records/{ship['record']['id']}:view")["piece"]
    facts = {fact["label"]: fact["text"] for section in piece["facts"] for fact in section["facts"]}
    return {command["id"]: command for command in piece["commands"]}, facts


def test_two_ships_fly_together_in_one_event_for_whoever_may_fly_both(sqlite_club):
    gamekeeper, pia, request = seat(sqlite_club, CLUSTER)
    tender = gamekeeper.keep({**SCOUT, "name": "Tender"}, "onedice.Ship")
    gamekeeper.play(FLY, {**request, "ship": ref(tender), "destination": "Tarn", "place": True})
    assert "fly-together" not in sheet(pia, request["ship"])[0]
    assert pia.cannot_play(FLY, {**request, "escorts": [ref(tender)], "destination": "Vell"}) == "NOT_YOURS"

    gamekeeper.do("PATCH", f"/records/{tender['id']}", {"controllers": {"memberIds": [pia.id]}})
    assert "With Tender" in sheet(pia, request["ship"])[0]["fly-together"]["help"]
    pia.play("commands:run", {"recordId": request["ship"]["record"]["id"], "commandId": "fly-together"})
    ships = [pia.value(one) for one in (request["ship"]["record"], tender)]
    assert [ship["position"]["cell"] for ship in ships] == [17, 17]
    (campaign,) = pia.do("GET", "/records?kind=onedice.Campaign")["records"]
    # Two cells are 60 days, and the legs and a stop for fuel cannot make that 120.
    assert 60 < pia.value(campaign)["day"] < 120

    undo(gamekeeper)
    assert [pia.value(one)["position"]["cell"] for one in (request["ship"]["record"], tender)] == [15, 15]


def test_a_ship_that_cannot_leave_says_why(sqlite_club):
    """A medium ship pays 2 × 100 for each of 30 days."""
    _, pia, request = seat(sqlite_club, CLUSTER, {**SCOUT, "credits": 0, "fuelDays": 0})
    commands, facts = sheet(pia, request["ship"])
    assert "fly" not in commands
    assert "cannot pay for the fuel" in commands["quote-flight"]["help"]
    assert "purse has only 0" in commands["quote-flight"]["targets"][0]["help"]
    assert facts["Cannot leave"] == "It must fill its tank for 6,000 credits, and its purse has 0."


def test_flying_together_is_offered_with_the_time_of_the_slowest():
    def placed(ship):
        start = {"ship": ship, "cluster": CLUSTER, "destination": "Tarn", "place": True}
        return {"@type": "onedice.Ship", **call(FLY, start)["ship"]}

    others = [{"@type": "onedice.StarCluster", **CLUSTER}, placed(SCOUT)]
    view = Alone(placed({**SCOUT, "name": "Swift", "techLevel": "advanced"}), others).view()
    (together,) = (command for command in view["piece"]["commands"] if command["id"] == "fly-together")
    assert together["targets"][0]["help"].startswith("For Kestrel, the slowest: 2 cells in 1 jump")


def test_a_debt_cannot_be_added_in_secret_to_a_purse_that_players_read(sqlite_club):
    gamekeeper, pia, request = seat(sqlite_club, CLUSTER)
    debt = {"account": {"ship": request["ship"]}, "debt": {"name": "Blackmail", "owed": 500}}
    assert gamekeeper.cannot_play("onedice/debts:add", debt, visibility="gamekeeper") == "NOT_SECRET"
    assert "Blackmail" not in json.dumps(pia.value(request["ship"]["record"]))

    foe = gamekeeper.keep({**SCOUT, "name": "Raider", "npc": True}, "onedice.Ship", visibility="gamekeeper")
    gamekeeper.play("onedice/debts:add", {**debt, "account": {"ship": ref(foe)}}, visibility="gamekeeper")
    assert gamekeeper.value(foe)["debts"][0]["name"] == "Blackmail"
