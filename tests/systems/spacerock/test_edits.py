"""A ship's figures follow its size and modules through an edit."""

import random

import pytest

from support.calls import call, call_message, fields_of
from support.club import ref
from support.edits import edited, refused_edit, saved

SHIP = "spacerock.Ship"
NAMES = [
    one["name"]
    for one in call("spacerock/catalog/modules", {})["modules"]
    if not (one.get("shieldDie") or one.get("needsSystems"))
]
DAMAGED = "MODULE_CONDITION_DAMAGED"
WORKING = "MODULE_CONDITION_WORKING"


def built(*modules, size="Small", **more):
    plan = {"name": "Wren", "size": size, "modules": modules, "without": ["Flak Cannon", "Shield Generator"]}
    return call("spacerock/ships:build", {**plan, "hiredCrew": 1, **more})["ship"]


def design(chooser):
    return chooser.sample(NAMES, chooser.randint(0, 4)), chooser.choice(["Small", "Medium", "Large", "Giant"])


def refitted(ship, names, size):
    """Rename the modules that the ship has, with their stale figures, and add or drop the rest."""
    modules = [{**module, "name": name} for module, name in zip(ship["modules"], names, strict=False)]
    return edited(SHIP, ship, size=size, modules=modules + [{"name": name} for name in names[len(modules) :]])


def changed(ship, place, **changes):
    return [{**one, **changes} if number == place else one for number, one in enumerate(ship["modules"])]


def plus(ship, *names):
    return ship["modules"] + [{"name": name} for name in names]


@pytest.mark.parametrize("seed", range(25))
def test_editing_one_ship_into_another_equals_building_it(seed):
    chooser = random.Random(seed)
    (names, size), (other_names, other_size) = design(chooser), design(chooser)
    assert refitted(built(*names, size=size), other_names, other_size) == built(*other_names, size=other_size)


@pytest.mark.parametrize("seed", range(25))
def test_an_edit_and_its_reverse_change_nothing_and_nor_does_an_empty_one(seed):
    chooser = random.Random(seed)
    names, size = design(chooser)
    ship = built(*names, size=size)
    ship = edited(SHIP, ship, hull=ship["hull"] - chooser.randint(0, 6), movement=chooser.choice([1, 7]))
    assert edited(SHIP, ship) == ship
    assert refitted(refitted(ship, *design(chooser)), names, size) == ship


@pytest.mark.parametrize("seed", range(4))
def test_a_ship_from_a_battle_is_unchanged_by_an_empty_edit_and_plays_and_prints_after_a_refit(seed):
    chooser, dice = random.Random(seed), {"seed": str(seed)}
    ships = [
        built("C-Beam", "Radiowave Torpedoes", "Hull +4", "Systems +2", "Shield Generator", hiredCrew=6, dice=dice)
    ] * 2
    start = {"combatants": [{"side": side, "ship": ship} for side, ship in zip("ab", ships, strict=True)], "dice": dice}
    battle = call("spacerock/battles:start", start)["battle"]
    battle = call("spacerock/battles:advance", {"battle": battle, "autoPlay": "AUTO_PLAY_TO_END", "dice": dice})[
        "battle"
    ]
    assert edited("spacerock.Battle", battle) == battle
    for place, fresh in zip(battle["combatants"], start["combatants"], strict=True):
        fresh["ship"] = refitted(place["ship"], *design(chooser))
        assert call_message("spacerock/shipCards:print", {"ships": [fresh["ship"]]}).data.startswith(b"%PDF")
    again = call("spacerock/battles:start", start)["battle"]
    assert b"Wren" in call_message("spacerock/battles:render", {"battle": again}).data


def test_a_stored_ships_figures_follow_each_edit_of_its_modules(sqlite_club):
    keeper = sqlite_club.table()
    record = keeper.keep(built("C-Beam", "Shields 6"), SHIP)

    def patch(modules):
        value = keeper.value(record)
        keeper.do("PATCH", f"/records/{record['id']}", {"value": {**value, "modules": modules(value)}})
        return keeper.value(record)

    ship = patch(lambda ship: plus(ship, "Hull +4", "Armour +2"))
    assert (ship["hull"], ship["maxHull"], ship["armour"], ship["cost"]) == (14, 14, 2, 9500)
    assert patch(lambda ship: changed(ship, 0, name="Auto-Gun"))["modules"][0]["damage"] == "d6"
    assert patch(lambda ship: changed(ship, 1, condition=DAMAGED))["maxShields"] == 0
    assert patch(lambda ship: changed(ship, 1, condition=WORKING))["shields"] == 6
    overloaded = {"value": {**keeper.value(record), "tradeGoods": 5}}
    assert keeper.refused("PATCH", f"/records/{record['id']}", overloaded) == "INVALID_STATE"
    shot = {"attacker": ref(record), "target": {"size": "Small", "shields": 9}, "dice": {"faces": [6]}}
    assert keeper.play("spacerock/attacks:resolve", shot)["die"] == "d6"


def test_damage_is_kept_and_an_edit_neither_destroys_a_ship_nor_raises_one():
    ship = built("Hull +4")
    assert [edited(SHIP, {**ship, "hull": hull}, modules=[])["hull"] for hull in (11, 2, 0)] == [7, 1, 0]
    assert edited(SHIP, {**ship, "hull": 0}, modules=plus(ship, "Hull +2"))["hull"] == 0
    assert edited(SHIP, {**ship, "hull": 11}, maxHull=20)["hull"] == 17


def test_a_figure_set_by_hand_stays_even_when_the_rules_come_to_agree():
    ship = edited(SHIP, built(), maxHull=14, movement=4)
    alike = edited(SHIP, ship, size="Medium", modules=plus(ship, "Hull +4"))
    assert (alike["maxHull"], alike["movement"], alike["holds"]) == (14, 4, 12)
    assert edited(SHIP, alike, size="Small", modules=[]) == ship


def test_a_module_that_is_mended_by_an_edit_moves_a_figure_set_by_hand_as_a_repair_would():
    ship = edited(SHIP, built("Hull +4"), maxHull=20)
    broken = edited(SHIP, ship, modules=changed(ship, 0, condition=DAMAGED))
    assert (broken["hull"], broken["maxHull"]) == (16, 16)
    assert edited(SHIP, broken, modules=changed(broken, 0, condition=WORKING)) == ship


def test_a_fried_ship_loses_its_modules_bonuses_and_gets_them_back():
    ship = built("Hull +4", "Systems +2", "Shields 6")
    fried = edited(SHIP, ship, systems=0)
    assert (fried["hull"], fried["systems"], fried["maxSystems"], fried["shields"]) == (10, 0, 10, 0)
    assert edited(SHIP, fried, systems=12) == ship


def test_a_weapon_with_a_name_of_its_own_keeps_its_figures_until_it_is_changed_for_another():
    ship = built("Chaingun", hiredCrew=2)
    named = edited(SHIP, ship, modules=changed(ship, 0, name="Old Faithful"))
    assert named["modules"] == changed(ship, 0, name="Old Faithful")
    assert edited(SHIP, named, modules=changed(named, 0, name="Chaingun")) == ship
    assert edited(SHIP, named, modules=changed(named, 0, name="Auto-Gun")) == built("Auto-Gun", hiredCrew=2)


def test_a_generators_roll_is_kept_and_goes_with_the_generator():
    ship = built("Shield Generator", dice={"faces": [4]})
    assert edited(SHIP, ship, size="Medium")["shields"] == 4
    assert edited(SHIP, ship, modules=changed(ship, 0, name="Shields 8")) == built("Shields 8")


def test_a_corrected_homebrew_module_is_followed_but_for_what_was_set_by_hand():
    def homebrew(**figures):
        return {"homebrew": {"modules": [{"name": "Lance", **figures}]}}

    old, new = homebrew(damage="d6", hull=2, cost=100, bulky=True), homebrew(damage="d10", hull=5, cost=300)
    ship = built("Lance", "Lance", options=old)
    ship = edited(SHIP, ship, options=old, hull=11, modules=changed(ship, 1, damage="d4"))
    after = saved(SHIP, ship, ship, options=new, options_before=old)
    assert [one["damage"] for one in after["modules"]] == ["d10", "d4"]
    assert (after["hull"], after["maxHull"], after["freeHolds"], after["cost"]) == (17, 20, 6, 4600)
    assert saved(SHIP, after, after, options={}, options_before=new) == after


def test_a_corrected_homebrew_size_is_followed_and_one_that_is_dropped_leaves_its_figures():
    old, new = ({"homebrew": {"sizes": [{"name": "Barge", "sizeClass": 3, "maxCrew": 2, "holds": n}]}} for n in (5, 9))
    ship = built(size="Barge", options=old)
    assert saved(SHIP, ship, ship, options=new, options_before=old) == built(size="Barge", options=new)
    assert saved(SHIP, ship, ship, options={}, options_before=old) == ship


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"tradeGoods": 9}, "modules"),
        ({"hull": 11}, "hull"),
        ({"size": "Smal"}, "size"),
        ({"size": "Fighter", "crew": [{}, {}, {}]}, "crew"),
        ({"modules": [{"name": "Sea Beam"}]}, "modules[0].name"),
        ({"modules": [{"name": "Disintegrator Beam"}]}, "modules"),
    ],
)
def test_an_impossible_edit_is_refused_at_its_field(changes, field):
    assert fields_of(refused_edit(SHIP, built(), **changes)) == [f"value.{field}"]


@pytest.mark.parametrize("fault", [{"tradeGoods": 50}, {"hull": 11}, {"size": ""}, {"modules": [{"name": "Sea Beam"}]}])
def test_an_impossible_ship_that_was_stored_is_mended_by_an_edit(fault):
    ship = built()
    assert saved(SHIP, ship, {**ship, **fault}) == ship


def test_a_ship_that_was_stored_with_few_figures_keeps_those_that_it_has():
    stored = {"size": "Small", "hull": 30, "engines": 4, "modules": [{"name": "C-Beam", "damage": "d12"}]}
    ship = edited(SHIP, stored, modules=plus(stored, "Engines +2"))
    assert (ship["hull"], ship["maxHull"], ship["engines"], ship["maxEngines"]) == (30, 30, 6, 12)
    assert ship["modules"][0]["damage"] == "d12"


def test_an_edit_of_a_battle_revises_its_ships_and_is_refused_if_it_cannot_be_played():
    places = [{"side": side, "ship": built()} for side in "ab"]
    battle = call("spacerock/battles:start", {"combatants": places})["battle"]
    first, second = battle["combatants"]
    refit = {**first, "ship": {**first["ship"], "modules": [{"name": "Hull +4"}]}}
    assert edited("spacerock.Battle", battle, combatants=[refit, second])["combatants"][0]["ship"]["hull"] == 14
    assert fields_of(refused_edit("spacerock.Battle", battle, side="c")) == ["value.side"]
