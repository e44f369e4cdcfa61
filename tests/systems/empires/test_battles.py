from pathlib import Path

import pytest

from starkeeper.api.methods import find_method
from starkeeper.secrecy.views import player_view
from starkeeper.systems.empires.battle import policy
from starkeeper.systems.empires.battle.actions import may_target, objection
from support.calls import call, call_message, refusal
from support.contract import assert_playthrough, play_out

START, ADVANCE = "empires/battles:start", "empires/battles:advance"
MISS, HIT, CRITICAL = [6, 6], [2, 2], [1, 1]


def ship(name, *fittings, drive="Fusion-1", **more):
    fitted = [{"name": each} if isinstance(each, str) else each for each in fittings]
    return {"name": name, "hull": "Battleship", "drive": drive, "fittings": fitted, **more}


def fleets(red, blue, red_fleet=None, blue_fleet=None):
    return [
        {"side": side, "combatants": [{"ship": each} for each in ships], **(more or {})}
        for side, ships, more in (("Red", red, red_fleet), ("Blue", blue, blue_fleet))
    ]


def order(actor, kind, target="", **more):
    return {"actor": actor, kind: {}, "target": target, **more}


def course(actor, wish):
    return {"actor": actor, "manoeuvre": {"course": f"COURSE_{wish}"}}


class Table:
    """A battle played with scripted dice."""

    def __init__(self, red, blue, at="Short", red_fleet=None, blue_fleet=None, **more):
        self.last = call(START, {"fleets": fleets(red, blue, red_fleet, blue_fleet), "range": at, **more})

    def request(self, actions, faces=()):
        return {"battle": self.last["battle"], "actions": list(actions), "dice": {"faces": list(faces)}}

    def play(self, *actions, faces=()):
        self.last = call(ADVANCE, self.request(actions, faces))
        return self

    def hold_range(self):
        if self.last["battle"]["phase"] == "PHASE_MANOEUVRE":
            self.play(*(course(actor, "HOLD") for actor in self.last["turn"]["actors"]))
        return self

    def round(self, *orders, faces=()):
        """Hold the range, give these orders, and have everyone else hold fire."""
        idle = [actor for actor in self.hold_range().last["turn"]["actors"] if all(o["actor"] != actor for o in orders)]
        return self.play(*orders, *(order(actor, "hold") for actor in idle), faces=faces)

    def refuses(self, action):
        return refusal(ADVANCE, self.hold_range().request([action])).reason

    def __getitem__(self, ship_id):
        return next(each for each in combatants(self.last["battle"]) if each["id"] == ship_id)

    def boxes(self, ship_id):
        return self[ship_id]["ship"]["figures"]["boxes"]

    def events(self, kind):
        return [event for event in self.last["events"] if event["kind"] == f"EVENT_KIND_{kind}"]


def combatants(battle):
    return [each for fleet in battle["fleets"] for each in fleet["combatants"]]


def two(total):
    return [total // 2, total - total // 2]


A = ship("A", "Laser", "Armour")
B = ship("B", "Missile", "Armour", {"name": "Shield", "level": 3})
SHOOT, RETURN = order("a", "fire", "b"), order("b", "fire", "a")


def test_only_the_engine_superior_side_steers_and_its_slowest_ship_counts():
    table = Table([ship("A", drive="Fusion-6"), ship("C")], [ship("B", drive="Fusion-2")], at="")
    assert (table.last["battle"]["range"], table.last["turn"]["actors"]) == ("Extreme", ["b"])
    assert refusal(ADVANCE, table.request([course("a", "CLOSE")])).reason == "NOT_YOUR_TURN"
    assert table.play(course("b", "CLOSE")).last["battle"]["range"] == "Long"


@pytest.mark.parametrize(
    ("red", "blue", "at"),
    [("CLOSE", "OPEN", "Medium"), ("CLOSE", "HOLD", "Short"), ("CLOSE", "CLOSE", "Short"), ("HOLD", "OPEN", "Long")],
)
def test_between_equals_both_wishes_count(red, blue, at):
    assert Table([A], [B], "Medium").play(course("a", red), course("b", blue)).last["battle"]["range"] == at


def test_fire_is_simultaneous():
    table = Table([ship("A", "Laser")], [ship("B", "Laser")]).round(SHOOT, RETURN, faces=HIT + HIT)
    assert table["a"]["status"] == table["b"]["status"] == "SHIP_STATUS_DESTROYED"
    assert (table.last["turn"]["over"], table.last["turn"]["winners"]) == (True, [])


def test_damage_takes_the_shield_then_armour_then_the_last_fitted():
    target = ship("B", "Laser", "Ion", "Heavy Gun", {"name": "Shield", "level": 5})
    table = Table([ship("A", "Heavy Gun")], [target]).round(SHOOT, order("b", "hold", raiseShield=True), faces=[4, 4])
    assert table.events("SHOT")[0]["against"] == 8
    assert (table.events("DAMAGE")[0]["absorbed"], table["b"]["shieldRaised"], table.boxes("b")) == (5, False, 3)
    assert [each["lost"] for each in table["b"]["ship"]["fittings"]] == [0, 0, 1, 0]
    table.round(RETURN, faces=MISS + MISS)
    assert [event["weapon"] for event in table.events("SHOT")] == ["Laser", "Ion Beam"]


def test_the_owner_may_state_the_order_of_damage():
    table = Table([A], [ship("B", "Laser", "Laser", damageOrder=["generator", "laser"])]).round(SHOOT, faces=HIT)
    hit = table["b"]["ship"]
    assert ([each["lost"] for each in hit["fittings"]], hit["figures"]["canJump"]) == ([1, 0], False)


def test_weapons_may_be_aimed_apart_and_twin_guns_fire_twice():
    split = {**SHOOT, "fire": {"aims": [{"fitting": "laser", "target": "c"}]}}
    table = Table([ship("A", "Alternate Lt Gun", "Laser")], [B, ship("C")]).round(split, faces=MISS * 3)
    assert [event["target"] for event in table.events("SHOT")] == ["b", "b", "c"]


@pytest.mark.parametrize(
    ("row", "flag"),
    [
        (2, "destroyed"),
        (3, "driveDamaged"),
        (6, "emShieldLost"),
        (7, None),
        (8, "scannersLost"),
        (9, "ecmLost"),
        (10, "generatorDamaged"),
        (11, "shieldDamaged"),
        (12, "crewLost"),
    ],
)
def test_each_lasting_critical_hit_sets_its_own_damage(row, flag):
    table = Table([A], [B, ship("C")]).round(SHOOT, faces=CRITICAL + two(row))
    assert [key for key, value in table["b"]["ship"]["damage"].items() if value is True] == ([flag] if flag else [])
    assert table.boxes("b") == {2: 0, 7: 8}.get(row, 10)


def test_a_damaged_drive_loses_the_range_and_silences_axial_weapons():
    fast = ship("B", {"name": "Axial", "weapon": "Laser"}, "Armour", drive="Fusion-6")
    table = Table([A], [fast]).round(SHOOT, faces=CRITICAL + two(3))
    assert table.last["turn"]["actors"] == ["a"]
    assert table.refuses(RETURN) == "CANNOT_ACT"


def test_fire_control_is_out_for_its_rounds_from_the_next():
    table = Table([A], [B]).round(SHOOT, RETURN, faces=[*CRITICAL, *two(4), 2, *MISS])
    for _ in range(2):
        assert table.refuses(RETURN) == "CANNOT_ACT"
        table.round()
    assert len(table.round(RETURN, faces=MISS).events("SHOT")) == 1


def test_a_fire_deals_a_critical_each_round_but_no_double_damage():
    table = Table([A], [B]).round(SHOOT, faces=[*CRITICAL, *two(5), 2])
    assert table.round(faces=two(7)).boxes("b") == 10
    assert table.round(faces=two(6))["b"]["ship"]["damage"]["emShieldLost"]
    assert table.round().events("CRITICAL") == []


@pytest.mark.parametrize(
    ("mine", "theirs", "needed"),
    [
        ({"electronics": 1}, {}, 8),
        ({"electronics": 1, "damage": {"scannersLost": True}}, {}, 7),
        ({}, {"electronics": 1, "damage": {"crewLost": True}}, 6),
        ({}, {"electronics": 1, "damage": {"ecmLost": True}}, 7),
        ({}, {"damage": {"emShieldLost": True}}, 9),
    ],
)
def test_electronics_and_exposure_change_the_number_to_hit(mine, theirs, needed):
    table = Table([ship("A", "Missile", **mine)], [{**B, **theirs}, ship("C")]).round(SHOOT, faces=MISS)
    assert table.events("SHOT")[0]["against"] == needed


def test_a_damaged_shield_cannot_be_raised():
    table = Table([A], [{**B, "damage": {"shieldDamaged": True}}])
    assert table.refuses(order("b", "hold", raiseShield=True)) == "ILLEGAL_ACTION"


@pytest.mark.parametrize(("drive", "options", "needed"), [(1, {}, 5), (2, {}, 6), (3, {}, 7), (2, {"ramNumber": 8}, 8)])
def test_a_ram_destroys_the_rammer_and_deals_the_smaller_ships_boxes(drive, options, needed):
    def ram(total):
        ships = [{**A, "drive": f"Fusion-{drive}"}], [{**B, "drive": "Fusion-2"}]
        return Table(*ships, "Point Blank", options=options).round(order("a", "ram", "b"), faces=two(total))

    struck, missed = ram(needed), ram(needed + 1)
    assert (struck.boxes("a"), struck.boxes("b"), struck.last["turn"]["winners"]) == (0, 2, ["Blue"])
    assert (missed.boxes("a"), missed.boxes("b")) == (10, 12)


def test_orders_that_the_rules_forbid():
    table = Table([A, ship("C", "Light Gun")], [B], "Long")
    assert table.refuses(order("a", "ram", "b")) == table.refuses(order("c", "fire", "b")) == "OUT_OF_RANGE"
    assert (
        table.refuses(order("a", "fire", "c")) == table.refuses(order("a", "demandSurrender", "b")) == "INVALID_TARGET"
    )
    assert table.refuses(order("a", "fire", "z")) == table.refuses(order("z", "hold")) == "UNKNOWN_ID"
    assert table.play(order("a", "hold")).refuses(SHOOT) == "NOT_YOUR_TURN"


def test_a_beaten_ship_answers_one_demand_and_a_hive_never_yields():
    demand = order("a", "demandSurrender", "b")
    table = Table([A], [ship("B")], red_fleet={"government": "Democracy"}).round(demand, faces=[4])
    assert (table["b"]["status"], table.last["turn"]["winners"]) == ("SHIP_STATUS_SURRENDERED", ["Red"])
    assert Table([A], [ship("B")]).round(demand, faces=[4]).refuses(demand) == "INVALID_TARGET"
    hive = Table([A], [ship("B")], blue_fleet={"government": "Hive"}).round(demand)
    assert (hive["b"]["status"], hive.refuses(order("b", "surrender"))) == ("SHIP_STATUS_ACTIVE", "ILLEGAL_ACTION")


def test_a_crewless_ship_is_boarded_or_taken_with_the_field():
    hulk = {**B, "damage": {"crewLost": True}}
    table = Table([A], [hulk, ship("C")], "Point Blank")
    assert table.refuses(RETURN) == "CANNOT_ACT"
    assert table.round(order("a", "capture", "b"))["b"]["status"] == "SHIP_STATUS_CAPTURED"
    assert Table([A], [hulk, ship("C")]).round(order("c", "surrender"))["b"]["status"] == "SHIP_STATUS_CAPTURED"


@pytest.mark.parametrize(("chosen", "other"), [("d", "e"), ("e", "d")])
def test_a_withdrawing_fleet_tows_one_cripple_for_each_tractor(chosen, other):
    cripples = [ship(name, damage={"driveDamaged": True}) for name in "DE"]
    table = Table([ship("A", "Tractor"), *cripples], [ship("B", drive="", orbitalBase=True)], "Extreme")
    table.round(order("a", "tow", chosen)).play(course("a", "OPEN"))
    assert table["a"]["status"] == table[chosen]["status"] == "SHIP_STATUS_WITHDRAWN"
    assert (table[other]["status"], table.last["turn"]["winners"]) == ("SHIP_STATUS_STRANDED", ["Blue"])


def test_the_victors_repair_and_tow_their_own_and_their_prizes():
    hurt = ship("C", damage={"emShieldLost": True, "generatorDamaged": True})
    prize = ship("B", "Laser", damage={"generatorLost": True, "ecmLost": True})
    table = Table([ship("A", "RepMod", "Tractor"), hurt], [prize]).round(order("b", "surrender"))
    assert table["c"]["ship"]["figures"]["canJump"]
    assert (table["b"]["ship"]["damage"]["ecmLost"], table["b"]["towedBy"]) == (False, "a")


@pytest.mark.parametrize("wounded", [False, True])
@pytest.mark.parametrize("face", range(1, 7))
def test_a_commanders_fate_follows_the_casualty_tables(face, wounded):
    def fate(damage):
        table = Table([A], [{**B, "commander": {"wounded": wounded}}])
        table.play({"target": "b", "override": {"damage": damage, "end": damage == 1}}, faces=[face])
        commander = table["b"]["ship"]["commander"]
        return "killed" if commander["killed"] else (commander["escaped"], commander["wounded"])

    total = face + wounded
    assert fate(1) == ("killed" if total >= 6 else (False, wounded or total == 5))
    assert fate(12) == ("killed" if total >= 4 else (True, total >= 2))


def fought(red, blue, **orders):
    battle = call(START, {"fleets": fleets(red, blue, {"standingOrders": orders})})["battle"]
    return call(ADVANCE, {"battle": battle, "autoPlay": "AUTO_PLAY_TO_END", "dice": {"seed": "orders"}})


def test_automatic_play_follows_a_fleets_standing_orders():
    fast, small = {**A, "drive": "Fusion-6"}, ship("C", "Laser")
    for targeting, target in {"SPREAD": "b", "WEAKEST": "c", "STRONGEST": "b"}.items():
        events = fought([fast], [B, small], targeting=f"TARGETING_{targeting}")["events"]
        assert next(event["target"] for event in events if event["actor"] == "a") == target
    assert combatants(fought([fast], [B], withdrawAt=0)["battle"])[0]["status"] == "SHIP_STATUS_WITHDRAWN"
    # Medium is the laser's best range that the light gun cannot reach.
    for wanted, ranges in {"": ["Long", "Medium", "Medium"], "long": ["Long"] * 3}.items():
        events = fought([fast], [ship("B", "Light Gun", "Armour")], range=wanted)["events"]
        assert [event["range"] for event in events if "range" in event][:3] == ranges
    rammed = fought([ship("A", "Armour", drive="Fusion-6")], [ship("B")], ram=True)
    assert any(event["kind"] == "EVENT_KIND_RAM" for event in rammed["events"])


def test_bases_out_of_reach_end_in_stalemate():
    turn = fought([ship("A", "Light Gun", drive="")], [ship("B", "Light Gun", drive="")])["turn"]
    assert (turn["stalemate"], turn["winners"]) == (True, [])


def test_a_battle_ends_if_its_last_ship_was_lost_between_calls():
    table = Table([A], [B])
    table["b"]["ship"]["damage"]["destroyed"] = True
    assert table.play(course("a", "HOLD")).last["turn"]["winners"] == ["Red"]


def test_a_state_that_contradicts_itself_is_refused():
    for change in ({"id": "a"}, {"towedBy": "z"}, {"order": {"kind": "ORDER_KIND_RAM", "target": "z"}}):
        table = Table([A], [B])
        table["b"].update(change)
        assert refusal(ADVANCE, table.request([])).reason == "INVALID_STATE"
    stored = {**A, "record": {"id": "one"}}
    assert refusal(START, {"fleets": fleets([stored], [stored])}).reason == "INVALID_STATE"


def test_players_see_neither_pending_orders_nor_hidden_ships():
    ghost = ship("Ghost", "Laser", secrecy={"hidden": True})
    table = Table([A], [B, ghost]).hold_range()
    waiting = player_view(call_message(ADVANCE, table.request([SHOOT])))
    assert waiting.battle.fleets[0].combatants[0].order is None
    ghosts_id = table.request([])["battle"]["fleets"][1]["combatants"][1]["id"]
    reply = call_message(ADVANCE, table.request([order(ghosts_id, "fire", "a"), SHOOT, RETURN], MISS * 2 + HIT))
    assert "Ghost" in reply.to_json()
    assert "ghost" not in player_view(reply).to_json().lower()


EVERYTHING = {
    "range": "Short",
    "fleets": fleets(
        [
            ship("A", {"name": "Axial", "weapon": "Ion"}, "Ion", "RepMod", "Tractor", "Armour", commander={}),
            ship("C", "Grav", "Alternate Lt Gun", {"name": "Shield", "level": 2}, drive="Grav-1"),
            ship("D", "Ion", "Armour", damage={"generatorDamaged": True}),
        ],
        [B, ship("E", "Ion", "Ion", "Armour", "Tractor", commander={}), ship("F", "Part", damage={"crewLost": True})],
        {"government": "Democracy", "standingOrders": {"withdrawAt": 60}},
        {"government": "Hive", "standingOrders": {"ram": True}},
    ),
}


def invariants(before, after):
    for was, now in zip(combatants(before), combatants(after), strict=True):
        figures = now["ship"]["figures"]
        assert 0 <= figures["boxes"] <= was["ship"]["figures"]["boxes"]
        assert (figures["boxes"] == 0) == (now["status"] == "SHIP_STATUS_DESTROYED")
        assert was["status"] in ("SHIP_STATUS_ACTIVE", now["status"])
    tugs = [each["towedBy"] for each in combatants(after) if each["towedBy"]]
    assert len(tugs) == len(set(tugs))


@pytest.mark.parametrize("seed", range(12))
def test_random_battles_keep_the_contract(seed):
    play_out("empires/battles", EVERYTHING, seed, invariants, patience=25)


def test_automatic_play_reads_as_the_recorded_playthrough():
    replies = [call(START, find_method(START).example())]
    while not replies[-1]["turn"]["over"]:
        request = {"battle": replies[-1]["battle"], "autoPlay": "AUTO_PLAY_ROUND", "dice": {"seed": "vega"}}
        replies.append(call(ADVANCE, request))
    assert_playthrough(Path(__file__).parent / "playthroughs" / "battle.txt", replies)


@pytest.mark.parametrize("seed", "abcdef")
def test_every_order_of_the_policy_is_one_that_a_player_could_give(seed, monkeypatch):
    plan, given = policy.orders_for, []

    def checked(side, at):
        orders, ships = plan(side, at), {one.id: one for one in (*side.ships, *side.enemy.ships)}
        for own, order in orders.items():
            assert objection(order.kind, ships[own], at) is None
            assert not order.target or may_target(order.kind, ships[own], ships[order.target])
            given.append(order.kind)
        return orders

    monkeypatch.setattr(policy, "orders_for", checked)
    battle = call("empires/battles:start", EVERYTHING)["battle"]
    call(ADVANCE, {"battle": battle, "autoPlay": "AUTO_PLAY_TO_END", "dice": {"seed": seed}})
    assert given


def test_a_ship_whose_last_box_is_armour_goes_with_it():
    hulk = {"hull": "Cutter", "fittings": [{"name": "Armour"}], "damage": {"generatorLost": True}}
    fleets = [{"side": side, "combatants": [{"id": side, "ship": hulk}]} for side in ("red", "blue")]
    battle = call("empires/battles:start", {"fleets": fleets})["battle"]
    armour = battle["fleets"][0]["combatants"][0]["ship"]["figures"]["armour"]
    reply = call(
        ADVANCE, {"battle": battle, "actions": [{"actor": "red", "target": "red", "override": {"damage": armour}}]}
    )
    assert reply["turn"]["winners"] == ["blue"]


@pytest.mark.parametrize(
    ("ours", "theirs", "government", "drive", "steering"),
    [
        ({"rating": 2}, {"rating": 1}, "", "Fusion-1", ["a"]),
        ({"rating": 2}, {"rating": 0}, "Hive", "Fusion-1", ["b"]),
        ({"rating": 3}, {"rating": 0}, "Hive", "Fusion-1", ["a", "b"]),
        ({"rating": 9, "killed": True}, {}, "", "Fusion-1", ["a", "b"]),
        ({}, {}, "Hive", "Fusion-1", ["a", "b"]),
        ({"rating": 9}, {}, "", "Fusion-2", ["b"]),
    ],
)
def test_between_equal_speeds_the_better_commander_steers(ours, theirs, government, drive, steering):
    blue = {**B, "commander": theirs, "drive": drive}
    table = Table([{**A, "commander": ours}], [blue], blue_fleet={"government": government})
    assert table.last["turn"]["actors"] == steering


@pytest.mark.parametrize(
    ("government", "face", "rating"), [("", 4, 2), ("", 5, 3), ("Autocracy", 5, 2), ("Autocracy", 6, 3)]
)
def test_a_rated_victor_advances_on_5_and_an_autocracys_on_6(government, face, rating):
    red, blue = ({**each, "commander": {"rating": 2}} for each in (A, B))
    table = Table([red], [blue], red_fleet={"government": government}).round(order("b", "surrender"), faces=[face])
    assert [table[each]["ship"]["commander"]["rating"] for each in "ab"] == [rating, 2]


def test_a_ship_whose_drive_is_shot_away_cannot_board():
    table = Table([A], [{**B, "damage": {"crewLost": True}}, ship("C", "Laser")], "Point Blank")
    table.round(order("a", "capture", "b"), order("c", "fire", "a"), faces=CRITICAL + two(3))
    assert table["b"]["status"] == "SHIP_STATUS_ACTIVE"


def test_an_order_that_an_edit_has_made_impossible_is_asked_for_again():
    table = Table([A], [B], "Point Blank").hold_range().play(order("a", "ram", "b"))
    table.last["battle"]["range"] = "Long"
    assert table.play(order("b", "hold")).last["turn"]["actors"] == ["a"]


def test_a_homebrew_weapon_with_no_box_fires_once():
    homebrew = {"technologies": [{"name": "Pod", "weapon": "Missile"}]}
    table = Table([ship("A", "Pod")], [B], options={"homebrew": homebrew}).round(SHOOT, faces=HIT)
    assert table.boxes("b") == 9
