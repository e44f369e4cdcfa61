import json
import re
import struct
from collections import Counter
from functools import cache
from hashlib import sha256
from math import sqrt

import icepool
import pytest
from icepool import d6

from starkeeper.core.dice import SeededDice
from starkeeper.engine.narrator import Narrator
from starkeeper.systems.onedice.rules.sectors.dice import ChartDice
from support.calls import call, refusal

SEEDS = 12


@cache
def sector(seed="x", grid="square"):
    return call("onedice/sectors:generate", {"dice": {"seed": seed}, "grid": grid})["sector"]


def every(kind, sectors):
    return [thing for whole in sectors for cluster in whole["clusters"] for thing in cluster[kind]]


def sample(kind):
    return every(kind, [sector(f"seed {number}") for number in range(SEEDS)])


def assert_follows(values, die):
    """Every count is within 4.5 standard deviations of its chance, and nothing impossible occurs."""
    counts = Counter(values)
    total = counts.total()
    assert total > 300
    assert set(counts) <= set(die.outcomes())
    for outcome in die.outcomes():
        chance = float(die.probability(outcome))
        assert abs(counts[outcome] - total * chance) <= 4.5 * sqrt(total * chance * (1 - chance)) + 1, outcome


def table(*results):
    return icepool.Die(list(results))


STAR_SIZE = table(*["V"] * 4, *[table("I", "II", "III", "IV", "VI", "VII")] * 2)


@cache
def code_odds():
    """The chance of each code on a world that is not a station, from the book's tables by icepool."""
    bonus = {"I": 20, "II": 15, "III": 10, "IV": 5, "V": 5, "VI": 0, "VII": -4}
    main_star = table(1, 1, 1, 2, 2, 3).map(lambda stars: STAR_SIZE.map(bonus).highest(stars, 1))
    belt = (main_star + d6).clip(0, None).map(lambda orbits: orbits @ (d6 == 6) > 0)
    size = table(belt.if_else(0, d6), d6, d6, d6, d6)
    air = table(1, 2, 3, 4, 5, table(0, 6, 6, 6, 6, 6))

    def settled(size, atmosphere, water):
        def civilization(people, face):
            return people, max(0, face + (size == 0 or atmosphere == 6) + (water == 0) - 2 * (people <= 1))

        return icepool.map(civilization, (d6 - 2 + size).clip(0, None), d6)

    people = size.map(lambda size: icepool.map(settled, size, air, d6 - 1) if size else settled(0, 0, 0))
    return {
        "size": size,
        "atmosphere": size.map(lambda size: air if size else 0),
        "water": size.map(lambda size: d6 - 1 if size else 0),
        "moons": size.map(lambda size: (d6 - {5: 2, 6: 1}.get(size, 3)).clip(0, None) if size else 0),
        "population": people.marginals[0],
        "civilization": people.marginals[1],
        "government": d6,
        "security": (d6 + table(-5, 0, 0, 0, 3, 1)).clip(0, 6),
        "port": people.map(lambda pop, civ: (d6 - 3 * (pop <= 1) + (pop >= 6) + (civ >= 6)).clip(0, 6), star=True),
    }


CODES = ["size", "atmosphere", "water", "moons", "port", "population", "civilization", "government", "security"]


@pytest.mark.parametrize("code", CODES)
def test_each_code_is_as_frequent_as_the_tables_make_it(code):
    assert_follows([system[code] for system in sample("systems") if "size" in system], code_odds()[code])


def test_cells_and_stars_are_as_frequent_as_the_tables_make_them():
    systems = sample("systems")
    special = len(
        {
            (number, place["cluster"], place["cell"])
            for number in range(SEEDS)
            for place in every("specialLocations", [sector(f"seed {number}")])
        }
    )
    cells = ["system"] * len(systems) + ["special"] * special + ["empty"] * (SEEDS * 36 * 36 - len(systems) - special)
    assert_follows(cells, table("special", "empty", "empty", "empty", "system", "system"))
    assert_follows([len(system["stars"]) for system in systems], table(1, 1, 1, 2, 2, 3))
    stars = [star for system in systems for star in system["stars"]]
    assert_follows([star["type"] for star in stars], table(*"BAFGKM"))
    assert_follows([star["size"] for star in stars], STAR_SIZE)
    assert_follows(["size" not in system for system in systems], d6 == 6)
    outer = [orbit.removeprefix("ORBIT_CONTENT_") for system in systems for orbit in system["orbits"][6:]]
    assert_follows(outer, table("EMPTY", "PLANET", "PLANET", "PLANET", "GAS_GIANT", "ASTEROID_BELT"))


def test_special_locations_and_remarks_are_as_frequent_as_the_tables_make_them():
    rare = ["SPACE_STORM", "ALIEN_ARTEFACT", "SPECIAL_STAR", "NOVA", "BLACK_HOLE"]
    common = ["DEEP_SPACE_STATION", "METEOROID_SHOWER", "NEBULA", "NAVIGATION_BEACON", "SPACE_CLOUD"]
    kinds = [place["kind"].removeprefix("LOCATION_KIND_") for place in sample("specialLocations")]
    assert_follows(kinds, table(*common * 6, *rare))
    worlds = [system for system in sample("systems") if "size" in system]
    exotic = [world["exoticAtmosphere"] for world in worlds if world["atmosphere"] == 6]
    assert_follows(exotic, table("Exotic", "Corrosive", "Insidious", "High", "Low"))
    assert_follows([world["tainted"] for world in worlds if 1 <= world["atmosphere"] <= 5], d6 <= 2)
    natures = table("Religious", "Bureaucratic", "Charismatic", "Captive", "Corporate", "Impersonal")
    assert_follows([world["governmentNature"] for world in worlds], natures)
    facilities = table(0, 0, 0, 0, *[table(1, 1, 1, 1, 1, table(1, 2, 2, 2, 2))] * 2)
    assert_follows([len(world["facilities"]) for world in worlds], facilities)
    farmed = {"Grains", "Vegetables", "Meat", "Spices", "Timber", "Livestock"}
    assert_follows([world["trade"][0] in farmed for world in worlds if world["water"] > 2], d6 == 4)
    assert not any(farmed & set(world["trade"]) for world in worlds if world["water"] <= 2)
    assert len({goods for world in worlds if world["size"] for goods in world["trade"]}) == 36


@pytest.mark.parametrize(("grid", "cells"), [("square", 36), ("hex", 49)])
def test_a_sector_has_36_clusters_and_names_that_are_unique_and_can_be_said(grid, cells):
    whole = sector(grid=grid)
    systems = every("systems", [whole])
    names = [system["name"] for system in systems] + [cluster["name"] for cluster in whole["clusters"]]
    assert [cluster["number"] for cluster in whole["clusters"]] == list(range(1, 37))
    assert max(system["cell"] for system in systems) == cells
    assert len(set(names)) == len(names)
    assert [name for name in names if re.search("[^aeiouy ]{5}|[aeiou]{4}|[^a-z ]", name.lower())] == []


def test_a_fixed_system_changes_nothing_else_in_the_sector():
    first = sector()["clusters"][6]["systems"][0]
    fixed = {"clusters": [{"number": 7, "systems": [{"cell": first["cell"], "name": "Home"}]}]}
    after = call("onedice/sectors:generate", {"dice": {"seed": "x"}, "fixed": fixed})["sector"]
    pairs = zip(every("systems", [sector()]), every("systems", [after]), strict=True)
    renamed = {**first, "name": "Home", "sir": first["sir"].replace(first["name"], "Home")}
    assert [new for old, new in pairs if old != new] == [renamed]
    assert every("specialLocations", [after]) == every("specialLocations", [sector()])


@pytest.mark.parametrize(
    "fixed", [{"port": 0}, {"security": 6}, {"moons": 0}, {"facilities": ["Zoo"]}, {"tainted": False}]
)
def test_a_fixed_value_changes_nothing_that_does_not_depend_on_it(fixed):
    for seed in "abcdefgh":
        free, held = (
            call("onedice/systems:generate", {"dice": {"seed": seed}, "fixed": {"mainWorld": "planet", **values}})[
                "system"
            ]
            for values in ({}, fixed)
        )
        assert {**held, "sir": ""} == {**free, **fixed, "sir": ""}


def test_rolling_one_system_again_keeps_its_name_and_all_the_others():
    old = sector()["clusters"][3]["systems"][1]
    edit = {"id": old["name"], "reroll": True, "system": {"port": 6}}
    after = call("onedice/sectors:edit", {"sector": sector(), "edits": [edit], "dice": {"seed": "x"}})["sector"]
    pairs = zip(every("systems", [sector()]), every("systems", [after]), strict=True)
    (new,) = [new for before, new in pairs if before != new]
    assert (new["id"], new["name"], new["port"]) == (old["id"], old["name"], 6)
    assert (new["stars"], new["orbits"]) != (old["stars"], old["orbits"])


def test_listing_the_dice_changes_nothing_and_their_faces_replay_as_physical_dice():
    listed = call("onedice/clusters:generate", {"dice": {"seed": "x", "listRolls": True}})
    assert listed["cluster"] == call("onedice/clusters:generate", {"dice": {"seed": "x"}})["cluster"]
    faces = [roll["face"] for roll in listed["trace"]["rolls"]]
    replayed = call("onedice/clusters:generate", {"dice": {"faces": faces}})["cluster"]

    def facts(cluster):
        return [{**system, "name": "", "sir": ""} for system in cluster["systems"]]

    assert facts(replayed) == facts(listed["cluster"])


def test_the_quick_dice_are_those_of_the_rollers_parts():
    roll = Narrator(SeededDice("x"))
    with roll.part("07"), roll.part("024/stars"):
        expected = roll.dice(20, 6, "a test")
    roll.trace.seed = "x"
    die = ChartDice(roll, listed=False).part("07/024/stars")
    assert [die("a test") for _ in range(20)] == expected


def test_a_seed_reaches_each_cell_and_star_by_the_documented_sub_seeds():
    def faces(seed):
        blocks = b"".join(sha256(seed.encode() + b"\0" + block.to_bytes(8, "big")).digest() for block in range(5))
        return [word % 6 + 1 for word in struct.unpack(">40I", blocks)]

    systems = sector()["clusters"][6]["systems"]
    cells = [cell for cell, face in enumerate(faces("x/07/cells")[:36], 1) if face >= 5]
    assert [system["cell"] for system in systems] == cells
    types = ["BAFGKM"[faces(f"x/07/{cell:03}/stars")[1] - 1] for cell in cells]
    assert [system["stars"][0]["type"] for system in systems] == types


def test_each_edit_rolls_its_own_dice():
    cluster = {"systems": [{"cell": 1}]}
    once, often = (
        call(
            "onedice/sectors:edit",
            {"cluster": cluster, "edits": [{"id": "001", "reroll": True}] * count, "dice": {"seed": "x"}},
        )
        for count in (1, 100)
    )
    assert once["cluster"]["systems"][0]["sir"] != often["cluster"]["systems"][0]["sir"]


def test_a_die_cannot_be_rolled_again_for_ever():
    request = {"fixed": {"stars": [{"type": "G", "size": "V"}], "size": 0}, "options": {"sectors": {"orbits": False}}}
    assert refusal("onedice/systems:generate", {**request, "dice": {"faces": [1] * 500}}).reason == "TOO_MANY_DICE"


@pytest.mark.parametrize(
    ("grid", "digest"),
    [
        ("square", "3b64a604a36eb6f8029470b8b547fc68fb2265586b3e736c75333bc34338c545"),
        ("hex", "d49df7cabfb312d261a4ec00c9223da98410884f071d521241a34102f5db5265"),
    ],
)
def test_a_seed_gives_the_same_sector_for_ever(grid, digest):
    """People keep only the seed, so a change that fails this must be undone."""
    whole = sector(grid=grid)
    facts = [
        [
            cluster["name"],
            [[s["id"], s["sir"], s["orbits"], s["mainWorld"], s.get("mainOrbit")] for s in cluster["systems"]],
            [[location["id"], location["kind"]] for location in cluster["specialLocations"]],
        ]
        for cluster in whole["clusters"]
    ]
    assert (whole["name"], sha256(json.dumps(facts).encode()).hexdigest()) == ("Xanian", digest)


def test_a_seed_gives_the_same_system_cluster_and_edit_for_ever():
    dice = {"dice": {"seed": "x"}}
    assert call("onedice/systems:generate", dice)["system"]["sir"] == (
        "001 - Kestos - F-VII 3410-1-3333 Tainted Atmosphere, Corporate Government, Illegal Products, Currency"
    )
    cluster = call("onedice/clusters:generate", dice)["cluster"]
    assert (cluster["name"], cluster["systems"][0]["sir"]) == (
        "Vespimex Span",
        "002 - Nemeon - B-VII / K-V 630E-2-A562 Captive Government, Chemical Compounds, Raw Crystals/Gems",
    )
    edited = call("onedice/sectors:edit", {"cluster": cluster, "edits": [{"id": "001", "add": True}], **dice})
    assert edited["cluster"]["systems"][0]["sir"] == (
        "001 - Iland - K-V / K-II 1140-4-3222 Charismatic Government, Electronics, Unique Natural Resource"
    )


def test_no_id_lets_players_test_a_guess_at_a_secret():
    def open_ids(secret):
        text = f"{secret}\n005 - Nebula\n009 - Nova [position only]"
        chart = call("onedice/sectors:import", {"text": text})["sector"]
        edits = [{"id": "020", "add": True, "kind": "nova"}]
        chart = call("onedice/sectors:edit", {"sector": chart, "edits": edits, "dice": {}})["sector"]
        return [
            place["id"] for place in every("specialLocations", [chart]) if not place.get("secrecy", {}).get("hidden")
        ]

    secrets = ["", "002 - Black Hole [hidden]", "005 - Black Hole [hidden]", "003 - Lair - K-V Station [hidden]"]
    assert [open_ids(secret) for secret in secrets] == [open_ids("")] * 4


def test_without_a_seed_names_follow_from_the_faces_and_not_from_the_results():
    def cluster(empty):
        return call("onedice/clusters:generate", {"dice": {"faces": [empty] * 36}})["cluster"]

    assert cluster(2) == cluster(2)
    assert cluster(2)["name"] != cluster(3)["name"]
