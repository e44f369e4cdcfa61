"""Whatever the catalogues list can be had, can be used, and changes what its entry says."""

import pytest

from starkeeper.core.errors import CallError
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.equipment_pb import Gear, GearEffects, Weapon
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.rules import equipment
from starkeeper.systems.onedice.rules.characters import defence_against, new_npc, ready
from support.calls import call, refusal

BUYER = {"name": "Grey", "strong": 3, "clever": 1, "quick": 2, "psi": 1, "credits": 1_000_000}
DUMMY = {"name": "Dummy", "npc": True, "strong": 1, "clever": 1, "quick": 1, "defence": 0, "maxHealth": 100}
SCORES = {"ABILITY_STRONG": 3, "ABILITY_CLEVER": 1, "ABILITY_QUICK": 2}


def listed(kind):
    return call(f"onedice/catalog/{kind}", {})[kind]


def each(entries):
    return pytest.mark.parametrize("entry", entries, ids=lambda entry: entry["name"])


SKILLS = {skill["name"]: skill for skill in listed("skills")}
WEAPONS = listed("weapons")
GEAR = listed("gear")


def bought(*names):
    return call("onedice/gear:buy", {"character": BUYER, "items": [{"name": name} for name in names]})


def bonus(character, **roll):
    return call("onedice/odds:calculate", {"character": character, **roll})["bonus"]


def damage_on_a_two(attacker, weapon, distance):
    request = {"attacker": {"character": attacker}, "target": {"character": DUMMY}, "attack": {"weapon": weapon}}
    reply = call("onedice/attacks:resolve", {**request, "distance": distance, "dice": {"faces": [2]}})
    return 100 - reply["target"]["character"]["health"]


@each([weapon for weapon in WEAPONS if "cost" in weapon])
def test_a_weapon_is_bought_and_does_its_damage_as_far_as_it_reaches(entry):
    reply = bought(entry["name"])
    assert reply["total"] == entry["cost"]
    reach = entry.get("range") or 3 * entry.get("thrownRange", 0)
    request = {"attacker": {"character": reply["character"]}, "target": {"character": DUMMY}}
    request["attack"] = {"weapon": entry["name"]}
    assert refusal("onedice/attacks:resolve", {**request, "distance": reach + 1}).reason == "OUT_OF_RANGE"
    if "poison" in entry:
        lines = call("onedice/attacks:resolve", {**request, "dice": {"faces": [2, 4]}})["trace"]["lines"]
        assert any("4 damage" in line or "4 rounds" in line for line in lines), lines
    else:
        score = SCORES[SKILLS["Throw" if "thrownRange" in entry else entry["skill"]]["ability"]]
        assert damage_on_a_two(reply["character"], entry["name"], reach) == 2 + score + entry["damage"]


def test_only_what_nobody_sells_has_no_price():
    free = [weapon["name"] for weapon in WEAPONS if "cost" not in weapon and "round" not in weapon]
    assert free == ["Unarmed", "Improvised", "Rock"]


@each([weapon for weapon in WEAPONS if "round" in weapon])
def test_a_round_and_a_rifle_make_one_shot_of_a_grenade(entry):
    grenadier = ready(Character(strong=3, clever=1, quick=2, gear=[Gear(name=entry["round"])]))
    with pytest.raises(CallError, match="no rifle"):
        equipment.find_weapon(grenadier, entry["name"])
    grenadier.weapons.append(equipment.new_weapon("Combat Rifle"))
    rifle, grenade = equipment.weapons_to_hand(grenadier)
    assert (grenade.name, grenade.damage, grenade.range) == (entry["name"], entry["damage"], entry["range"])
    assert equipment.find_weapon(grenadier, entry["round"]) == grenade
    assert [equipment.spend_round(grenadier, weapon) for weapon in (rifle, grenade)] == [False, True]
    assert equipment.weapons_to_hand(grenadier) == [rifle]


def test_an_energy_shield_counts_against_energy_weapons_alone():
    stored = Gear(name="Personal Energy Shield +2", effects=GearEffects(slot="shield", defence=2))
    wearer = ready(Character(strong=2, clever=2, quick=2, gear=[stored]))
    weapons = [*catalog.WEAPONS, Weapon(name="Laser Cannon"), Weapon(name="Laser-Sighted Bow", energy=False)]
    defences = {weapon.name: defence_against(wearer, weapon) for weapon in weapons}
    assert set(defences.values()) == {6, 8}
    assert {name for name, defence in defences.items() if defence == 8} == {
        *("Laser Sword", "Laser Pistol", "Laser Carbine", "Laser Rifle", "Laser Cannon"),
        *("Antimatter Pistol", "Antimatter Rifle", "Plasma Rifle Grenade", "Energy-Bow"),
    }


def effects_seen(character, name):
    """Return what gear changes, by the names of its effects, as calls show it."""
    using = {"using": [name]}
    figures = character["effective"]
    strong = figures["strong"] - 3
    skills = {
        skill: bonus(character, skillName=skill, abilityName="ABILITY_CLEVER", skill=1, situation=using) - 2
        for skill in SKILLS
    }
    mind_reader = {"ability": 1, "skill": 1, "skillName": "Telepathy"}
    resisting = {"character": character, "abilityName": "ABILITY_CLEVER"}
    rested = call("onedice/patients:rest", {"patients": [{**character, "health": 1}], "hours": 6})["patients"][0]
    seen = {
        "strong": strong,
        "defence": figures["defence"] - 3 * figures["strong"],
        "energyOnly": "unshieldedDefence" in figures,
        "move": figures["move"] - 20,
        "strongRolls": bonus(character, abilityName="ABILITY_STRONG") - 3 - strong,
        "psiRolls": bonus(character, abilityName="ABILITY_PSI") - 1,
        "poisonRolls": bonus(character, abilityName="ABILITY_CLEVER", situation={"poison": True}) - 1,
        "psiDefence": 2 - call("onedice/odds:calculate", {**mind_reader, "opponent": resisting})["bonus"],
        "fastHealing": rested["health"] == 2,
        "skills": {skill: gain for skill, gain in skills.items() if gain},
    }
    return {effect: value for effect, value in seen.items() if value}


@each([item for item in GEAR if item["category"] != "Attachment"])
def test_gear_is_bought_and_changes_just_what_it_says(entry):
    reply = bought(entry["name"])
    character = reply["character"]
    assert character["credits"] == 1_000_000 - entry["cost"]
    assert [item["name"] for item in character["gear"]] == ([] if entry["category"] == "Service" else [entry["name"]])
    if "effects" in entry:
        said = {name: value for name, value in entry["effects"].items() if value and name not in ("slot", "onlyFor")}
        assert effects_seen(character, entry["name"]) == said


@each([item for item in GEAR if item["category"] == "Attachment"])
def test_an_attachment_fits_each_weapon_that_takes_it_and_helps_it(entry):
    takers = [weapon for weapon in WEAPONS if entry["name"] in weapon["takes"]]
    assert takers
    for weapon in takers:
        character = bought(weapon["name"], entry["name"])["character"]
        gain = entry["effects"]["skills"].get("Shooting", 0)
        assert damage_on_a_two(character, weapon["name"], 10) == 2 + 1 + gain + weapon["damage"]
        assert character["weapons"][0]["attachments"][0]["effects"] == entry["effects"]


def test_the_order_of_gear_never_matters():
    for first in catalog.GEAR:
        for second in (item for item in catalog.GEAR if equipment.slot_of(item) == equipment.slot_of(first)):
            assert equipment.in_use([first, second]) == equipment.in_use([second, first])


@each(listed("species"))
def test_a_species_given_by_name_has_the_body_of_one_that_was_built(entry):
    built = call("onedice/characters:generate", {"species": entry["name"], "dice": {"seed": "body"}})["character"]
    typed = {key: built[key] for key in ("species", "strong", "clever", "quick")}
    typed = call("onedice/gear:stow", {"character": typed})["character"]
    assert (typed["effective"], typed.get("traits")) == (built["effective"], built.get("traits"))
    assert typed["weapons"] == [weapon for weapon in built["weapons"] if weapon.get("natural")]
    assert typed["gear"] == [item for item in built["gear"] if item.get("fitted")]
    for weapon in typed["weapons"]:
        assert damage_on_a_two(typed, weapon["name"], 0) > 2 + weapon["damage"]


@each(listed("jobs"))
def test_a_job_gives_its_skills_its_weapon_and_its_outfit(entry):
    request = {"job": entry["name"], "species": "Human", "dice": {"seed": "job"}}
    character = call("onedice/characters:generate", request)["character"]
    assert any(set(skills) <= set(character["skills"]) for skills in (entry["skills"], entry["otherSkills"]) if skills)
    assert (character["weapons"][0]["name"], character["gear"][0]["name"]) == (entry["weapon"], entry["outfit"])


@each(listed("npcs"))
def test_a_character_of_the_catalogue_has_a_weapon_for_each_weapon_skill(entry):
    trained = {"Shooting", "Archery", "Blades", "Bludgeon"} & set(entry["skills"])
    assert trained <= {weapon["skill"] for weapon in entry["weapons"]}
    for weapon in entry["weapons"]:
        assert damage_on_a_two(entry, weapon["name"], weapon.get("range", 0)) > 2 + weapon["damage"]


def test_the_arms_that_a_ruling_gives_can_be_left_off_and_the_books_cannot():
    names = ("Space Marine", "Lion-Like", "Representative of the Android Collective")
    kept = [[weapon.name for weapon in new_npc(name, armed=False).weapons] for name in names]
    assert kept == [[], ["Bite", "Claw"], ["Laser Cannon"]]


def test_a_gift_is_not_told_as_a_purchase():
    request = {"character": {"name": "Doc", "strong": 2, "clever": 2, "quick": 2}}
    reply = call("onedice/gear:buy", {**request, "items": [{"name": "Cosh", "price": 0}]})
    assert reply["trace"]["lines"][0] == "Doc gets Cosh for nothing."
