"""Every row of the chart, copied here a second time and reached through the API, with icepool for the odds."""

from itertools import product

import pytest
from icepool import d6

from support.calls import call, refusal

RANGES = ["Point Blank", "Short", "Medium", "Long", "Extreme"]
WEAPONS = {
    "Laser": ("10 9 8 7 6*", (2, 3, 5)),
    "Ion Beam": ("6 5 5 5 5*", (4, 5, 6)),
    "Particle Beam": ("7 6 5 3* -", (4, 6, 7)),
    "Missile": ("6 7 7 7 6", (3, 4, 5)),
    "Heavy Gun": ("7 6 5 4 3*", (7, 8, 9)),
    "Light Gun": ("5 5 4* - -", (3, 4, 5)),
}
SEED = {"seed": "chart"}


def two(total):
    return [total // 2, total - total // 2]


def rolled(route, faces, **request):
    return call(f"empires/{route}", {**request, "dice": {"faces": faces}})


def chance(die, wanted):
    return float(die.map(lambda total: bool(wanted(total))).probability(True))


@pytest.mark.parametrize("weapon", WEAPONS)
def test_the_space_combat_table_and_its_odds(weapon):
    critical = 3 if weapon == "Ion Beam" else 2
    cells = zip(RANGES, WEAPONS[weapon][0].split(), strict=True)
    for (at, cell), level, edge, exposed in product(cells, (5, 6), (-1, 0, 1), (False, True)):
        shot = {"weapon": weapon, "level": level, "range": at, "dice": SEED, "targetShieldRaised": exposed}
        shot |= {"electronics": 3 + 2 * edge, "targetElectronics": 3}
        if cell == "-" or (cell.endswith("*") and level < 6):
            assert refusal("empires/shots:resolve", shot).reason == "OUT_OF_RANGE"
            continue
        needed = int(cell.rstrip("*")) + edge + (2 if exposed and weapon != "Laser" else 0)
        reply = call("empires/shots:resolve", shot)
        assert reply["against"] == needed
        assert reply["chance"] == float((2 @ d6).probability("<=", max(needed, critical)))
        assert reply["criticalChance"] == float((2 @ d6).probability("<=", critical))


@pytest.mark.parametrize("weapon", WEAPONS)
def test_the_weapons_table_matches_the_chart(weapon):
    low, middle, high = WEAPONS[weapon][1]
    for level, damage in {1: low, 4: low, 5: middle, 8: middle, 9: high, 30: high}.items():
        assert rolled("shots:resolve", [2, 2], weapon=weapon, level=level, range="Short")["damage"] == damage


def test_the_hull_table_matches_the_chart():
    hulls = [
        (hull["name"], hull["slots"], hull["buildYears"], hull["upkeep"])
        for hull in call("empires/catalog/hulls", {})["hulls"]
    ]
    assert hulls == [
        ("Cutter", 1, 1, 15),
        ("Frigate", 2, 2, 20),
        ("Destroyer", 3, 3, 30),
        ("Cruiser", 5, 3, 40),
        ("Battlecruiser", 7, 4, 50),
        ("Battleship", 8, 5, 60),
    ]


@pytest.mark.parametrize(
    ("name", "slots", "cost", "development", "boxes", "armour"),
    [
        ("Abs", 0, 50, 350, 0, 0),
        ("Ax-", 2, 400, 250, 1, 0),
        ("Batt", 2, 200, 400, 1, 0),
        ("E", None, 0, 500, 0, 0),
        ("Fus", None, 0, 250, 0, 0),
        ("Grav", 1, 100, 350, 1, 0),
        ("GFT", None, 0, 250, 0, 0),
        ("HVY Gun", 1, 100, 300, 1, 0),
        ("Lt Gun", 1, 100, 200, 1, 3),
        ("Alternate Lt Gun", 1, 100, None, 2, 0),
        ("Ion", 1, 100, 250, 1, 1),
        ("Laser", 1, 100, 250, 1, 0),
        ("Missile", 1, 100, 300, 1, 2),
        ("Part", 1, 100, 250, 1, 2),
        ("Quantum Generator", None, 0, None, 0, 0),
        ("RepMod", 2, 200, 200, 1, 0),
        ("Arm", 1, 100, None, 0, 8),
        ("Trac", 0, 25, 200, 0, 0),
    ],
)
def test_the_technology_table_matches_the_chart(name, slots, cost, development, boxes, armour):
    fitting = {"name": name, "weapon": "Laser" if name == "Ax-" else ""}
    design = {"hull": "Battleship", "drive": "Grav-1" if name == "Grav" else "", "fittings": [fitting]}
    if slots is None:
        assert refusal("empires/ships:build", design).reason == "ILLEGAL_BUILD"
    else:
        figures = call("empires/ships:build", design)["ship"]["figures"]
        assert [figures[key] for key in ("slotsUsed", "cost", "armour")] == [slots, cost, armour]
        assert figures["boxes"] == boxes + armour + 1
    research = {"research": [{"name": name}]}
    if development is None:
        assert refusal("empires/budgets:calculate", research).reason == "INVALID_FIELD"
    else:
        assert call("empires/budgets:calculate", research)["total"] == development


@pytest.mark.parametrize(
    ("drive", "days", "jumps", "reach", "area"),
    [
        ("Fusion-1", 60, 3, 2, 15),
        ("Fusion-2", 45, 4, 3, 20),
        ("Fusion-3", 36, 5, 3, 25),
        ("Fusion-4", 26, 7, 4, 35),
        ("Fusion-5", 20, 9, 4, 45),
        ("Fusion-6", 16, 11, 5, 55),
        ("Gravitic-1", 30, 6, 3, 30),
        ("Gravitic-2", 26, 7, 4, 35),
        ("Gravitic-3", 20, 9, 4, 45),
        ("Gravitic-4", 18, 10, 4, 50),
        ("Gravitic-5", 16, 11, 4, 55),
        ("Gravitic-6", 15, 12, 4, 60),
    ],
)
def test_the_engine_and_patrol_tables(drive, days, jumps, reach, area):
    for extra in (0, 1):
        journey = call("empires/journeys:plan", {"drive": drive, "distance": jumps * reach + extra})
        assert (journey["jumps"], journey["days"], journey["years"]) == (
            jumps + extra,
            (jumps + extra) * days,
            1 + extra,
        )
    assert rolled("patrols:resolve", [], patrols=[{"drive": drive, "sector": "N"}])["sectors"][0]["area"] == area


@pytest.mark.parametrize("total", range(2, 13))
def test_the_exploration_tables_match_the_chart(total):
    def found(*totals):
        return rolled("systems:explore", [face for each in totals for face in two(each)])["systems"][0]

    planet = {2: "HABITABLE", 3: "TERRAFORMABLE", 12: "PULSAR"}.get(total, "NONE")
    assert (found(2, 7) if total == 2 else found(total))["planet"] == f"PLANET_{planet}"
    culture = "PRIMITIVE" if total <= 4 else "SPACEFARING" if total == 12 else "NONE"
    assert (found(2, total) if culture == "NONE" else found(2, total, 7))["culture"] == f"CULTURE_{culture}"
    governments = ["Xenophobic Isolationist"] * 2 + ["Autocracy"] * 3 + ["Democracy"] * 2 + ["Hive Culture"] * 4
    assert found(2, 3, total)["government"] == governments[total - 2]


@pytest.mark.parametrize(
    ("culture", "rows"),
    [
        ("PRIMITIVE", ["WAR"] * 4 + ["TOLERANCE"] * 2 + ["ALLIANCE"] * 5),
        ("SPACEFARING", ["WAR"] * 4 + ["NON_AGGRESSION_PACT"] * 3 + ["TRADE_PACT"] * 2 + ["MILITARY_ALLIANCE"] * 2),
    ],
)
def test_the_diplomacy_tables_and_their_odds(culture, rows):
    for total, row in enumerate(rows, 2):
        assert rolled("diplomacy:resolve", two(total), culture=f"CULTURE_{culture}")["relation"] == f"RELATION_{row}"
    natives = {"Xenophobic": -3, "Democratic": 1, "Hive": 0}
    for native, war, spying, occupied in product(natives, *[(False, True)] * 3):
        shift = natives[native] + (war - spying - 2 * occupied if culture == "SPACEFARING" else 0)
        facts = {"atWarWithAnother": war, "caughtSpying": spying, "populationsOccupied": occupied}
        facts |= {"culture": f"CULTURE_{culture}", "government": "Democracy", "nativeGovernment": native}
        answers = (2 @ d6 + shift).clip(2, 12).map(lambda total: f"RELATION_{rows[total - 2]}")
        for each in rolled("diplomacy:resolve", [3, 4], **facts)["chances"]:
            assert each["chance"] == float(answers.probability(each["relation"]))


def test_the_espionage_table_and_its_odds():
    for face, counter, war, trade in product(range(1, 7), *[(False, True)] * 3):
        shift = counter + war - trade
        reply = rolled("espionage:resolve", [face], counterIntelligence=counter, atWar=war, trading=trade)
        row = min(6, max(1, face + shift))
        assert (reply["total"], reply["success"], reply["detected"]) == (row, row <= 4, row in (4, 6))
        assert reply["chance"] == chance(d6 + shift, lambda total: total <= 4)
        assert reply["detectionChance"] == chance(d6 + shift, lambda total: total == 4 or total >= 6)


def test_the_surrender_table_and_its_odds():
    for face, (government, bonus) in product(range(1, 7), [("Autocracy", 0), ("Democracy", 1)]):
        reply = rolled("surrenders:resolve", [face], government=government)
        assert reply["success"] == (face + bonus >= 5)
        assert reply["chance"] == chance(d6 + bonus, lambda total: total >= 5)


def test_the_mls_and_research_tables():
    def total(account, basic):
        unit = {"name": "X", "upkeep": 1, "size": 1, "strength": 1}
        homebrew = {"units": [unit], "technologies": [{"name": "X", "development": basic}]}
        thousands, rest = divmod(basic, 1000)
        troops = [{"name": "X", "count": count} for count in [1000] * thousands + [rest] if count]
        budget = {"troops": troops, "research": [{"name": "X"}], "options": {"homebrew": homebrew}}
        return call("empires/budgets:calculate", budget)[account]["total"]

    for basic, factor in {300: 1, 301: 2, 500: 2, 501: 3, 1000: 3, 1001: 4, 2000: 4, 2001: 5}.items():
        assert total("army", basic) == basic * factor
    for basic, cost in {1000: 1000, 1001: 1502, 1050: 1575, 1500: 2250, 1550: 3100}.items():
        assert total("research", basic) == cost


@pytest.mark.parametrize(
    ("name", "cost", "months", "upkeep", "transport", "size", "strength"),
    [
        ("Militia", 6, 1, 2, None, 1, 1),
        ("Battalion", 5, 6, 1, 5, 1, 1),
        ("Regiment", 24, 12, 5, 10, 5, 6),
        ("Division", 100, 12, 25, 50, 25, 40),
        ("Commando", 100, 12, 20, 40, 5, 10),
    ],
)
def test_the_ground_forces_table_matches_the_chart(name, cost, months, upkeep, transport, size, strength):
    units = {"units": [{"name": name, "count": 2}]}
    levy = call("empires/troops:raise", {**units, "population": "Homeworld"})
    assert levy["months"] == months
    assert [levy[key] / 2 for key in ("cost", "upkeep", "size", "strength")] == [cost, upkeep, size, strength]
    if transport is None:
        assert refusal("empires/troops:move", units).reason == "CANNOT_ACT"
    else:
        assert call("empires/troops:move", units)["cost"] == 2 * transport


@pytest.mark.parametrize(
    ("population", "most", "regulars", "occupation", "shelter"),
    [
        ("Homeworld", 75, True, 80, 50),
        ("Colony", 25, True, 40, 25),
        ("Non-Producing Colony", 10, False, 24, 25),
        ("Domed Colony", 1, False, 1, 1),
        ("Primitive Culture", 3, False, 6, 2),
    ],
)
def test_the_population_table_matches_the_chart(population, most, regulars, occupation, shelter):
    def troops(count, name="Militia"):
        return {"population": population, "units": [{"name": name, "count": count}] if count else []}

    assert call("empires/troops:raise", troops(most))["remaining"] == 0
    assert refusal("empires/troops:raise", troops(most + 1)).reason == "ILLEGAL_BUILD"
    if regulars:
        assert call("empires/troops:raise", troops(1, "Battalion"))["remaining"] == most - 1
    else:
        assert "only militia" in refusal("empires/troops:raise", troops(1, "Battalion")).message
    assert call("empires/garrisons:calculate", troops(occupation))["occupies"]
    assert call("empires/garrisons:calculate", troops(occupation - 1))["shortfall"] == 1
    garrison = call("empires/garrisons:calculate", troops(100))
    assert (garrison["sheltered"], garrison["exposed"]) == (shelter, 100 - shelter)


# What 120 attackers and 200 defenders lose on each row, by hand.
GROUND_LOSSES = [
    *[(20, 200), (50, 200), (100, 200), (120, 200), (60, 200), (120, 150), (60, 150), (60, 100)],
    *[(60, 60), (60, 150), (90, 100), (120, 120), (120, 150), (120, 90), (120, 100)],
]


@pytest.mark.parametrize("row", range(15))
def test_the_ground_combat_results_table(row):
    forces = {"attacker": {"strength": 120}, "defender": {"strength": 200}}
    reply = rolled("invasions:resolve", [3, 4], **forces, modifiers=[{"value": row - 7}])
    assert (reply["attackerResult"]["losses"], reply["defenderResult"]["losses"]) == GROUND_LOSSES[row]
    assert reply["chance"] == chance((2 @ d6 + row - 7).clip(0, 14), lambda total: total in (0, 1, 2, 4))


@pytest.mark.parametrize(("row", "losses"), [(3, 75), (5, 75)])
def test_losses_measured_by_the_defenders_when_the_attacker_has_enough(row, losses):
    reply = rolled("invasions:resolve", two(row), attacker={"strength": 160}, defender={"strength": 100})
    assert reply["attackerResult"]["losses"] == losses


def test_a_system_keeps_what_it_holds_in_any_case_and_its_neighbours_roll_their_own():
    def rolls(name):
        reply = call("empires/systems:explore", {"names": [name], "dice": {"seed": "map", "listRolls": True}})
        return tuple(roll["face"] for roll in reply["trace"]["rolls"])

    assert rolls("Tau Ceti") == rolls(" tau  CETI")
    assert rolls("1,12") != rolls("11,2")
    assert rolls("Sgr A*") != rolls("Sgr A")
