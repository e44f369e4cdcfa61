"""Whatever a catalogue lists can be had and used, and changes what it says that it changes."""

from decimal import Decimal

import pytest

from support.calls import call

ATTRIBUTES = dict.fromkeys(["agility", "strength", "vitality", "alertness", "intelligence", "willpower"], "d6")
TARGET = {**ATTRIBUTES, "lifePoints": 100}
BLEEDER = {**ATTRIBUTES, "wounds": 1, "injuries": {"bleeding": True}}
TRIP = {"distanceAu": 200, "speed": 5, "crew": 1}
# The call that charges each line of the price list.
CHARGED = {
    "Protein": ("trips:plan", TRIP),
    "Canned Food": ("trips:plan", {**TRIP, "food": "canned"}),
    "Fresh Food": ("trips:plan", {**TRIP, "food": "fresh"}),
    "Luxury Meal": ("trips:plan", {**TRIP, "food": "luxury"}),
    "Fuel": ("trips:plan", TRIP),
    "Fuel Pod": ("trips:plan", {**TRIP, "buyPods": True}),
    "Fuel Pod Rental": ("trips:plan", TRIP),
    "Shuttle Rental": ("trips:plan", {**TRIP, "shuttlesRented": 1}),
    "Cargo": ("trips:plan", {**TRIP, "cargoTons": 1}),
    "Second Class Passage": ("trips:plan", {**TRIP, "secondClassPassengers": 1}),
    "First Class Passage": ("trips:plan", {**TRIP, "firstClassPassengers": 1}),
    "Standard Medical Unit": ("patients:treat", {"healer": BLEEDER}),
    "Emergency Medical Unit": ("patients:treat", {"healer": BLEEDER, "supplies": "emergency"}),
    "Nika's Special Standard Unit": ("patients:treat", {"healer": BLEEDER, "supplies": "special"}),
}
ONLY_QUOTED = {
    *("Drink", "Wine", "Fuel Hour", "Full Tank", "Extra Tank", "Immunisation Packet", "Joshua's Medication"),
    *("Bullets", "Shotgun Shells", "Tranquilliser", "Empty Dart", "Glow Stick", "Paranoiandroid", "Narrowband Request"),
}


def each(kind):
    entries = call(f"serenity/catalog/{kind}", {})[kind]
    return pytest.mark.parametrize("entry", entries, ids=lambda entry: entry["name"])


def built(**choices):
    return call("serenity/characters:build", {**ATTRIBUTES, "level": "greenhorn", **choices})["character"]


def sides(reply):
    return [roll["sides"] for roll in reply["trace"]["rolls"]]


@each("skills")
def test_a_skill_is_bought_and_rolled(entry):
    request = {"character": built(skills={entry["name"]: "d10"}), "attribute": "Agility", "skill": entry["name"]}
    assert sides(call("serenity/checks:resolve", {**request, "difficulty": 7})) == [6, 10]


@each("weapons")
def test_a_weapon_rolls_its_skill_at_its_range_and_does_its_damage(entry):
    """The attack hits by 0, so the damage is the weapon's die alone."""
    attacker = built(skills={entry["skill"]: "d12"}, weapons=[{"name": entry["name"]}])
    request = {"attacker": attacker, "target": TARGET, "surprised": True, "distance": entry["range"] + 1}
    reply = call("serenity/attacks:resolve", {**request, "dice": {"faces": [1, 2, 2]}})
    assert sides(reply) == [6, 8 if entry["range"] else 12, int(entry["damage"][1:])]
    stun, wounds = {"STUN": (2, 0), "BASIC": (1, 1), "WOUND": (0, 2)}[entry["damageType"].rpartition("_")[2]]
    assert reply["damage"] == {"stun": stun, "wounds": wounds, "shock": 0}


@each("armour")
def test_armour_stops_its_rating_and_costs_its_steps(entry):
    wearer = {**built(armour=[{"name": entry["name"]}]), "lifePoints": 100}
    check = {"character": wearer, "attribute": "Agility", "secondAttribute": "Alertness", "difficulty": 7}
    dice = [6 + 2 * entry.get(steps, 0) for steps in ("agilitySteps", "alertnessSteps")]
    assert sides(call("serenity/checks:resolve", check)) == dice
    # Either shot hits by 0, and its damage dice show 6.
    part, faces = ("head", [5, 6, 5, 1, 1, 1]) if entry.get("helmet") else ("unspecified", [1, 2, 6])
    shooter = built(skills={"Guns": "d6"}, weapons=[{"name": "Pistol"}])
    shot = {"attacker": shooter, "target": wearer, "surprised": True, "attack": {"calledShot": part}}
    damage = call("serenity/attacks:resolve", {**shot, "dice": {"faces": faces}})["damage"]
    assert damage["stun" if entry.get("mesh") else "wounds"] == 6 - entry["rating"]


@each("prices")
def test_a_price_is_quoted_and_charged(entry):
    name = entry["name"]
    quote = call("serenity/purchases:quote", {"items": [{"name": name, "quantity": 3}]})
    assert Decimal(quote["total"]) == 3 * Decimal(entry["credits"])
    if name not in ONLY_QUOTED:
        route, request = CHARGED[name]
        dearer = {"homebrew": {"prices": [{"name": name, "credits": "999"}]}}
        usual, raised = (call(f"serenity/{route}", {**request, "options": options}) for options in ({}, dearer))
        assert any(Decimal(raised.get(sum_, 0)) > Decimal(usual.get(sum_, 0)) for sum_ in ("cost", "income"))


@each("callings")
@pytest.mark.parametrize(("level", "points"), [("greenhorn", (42, 62)), ("Big Damn Hero", (54, 74))])
def test_a_calling_is_rolled_up_with_every_point_spent(entry, level, points):
    request = {"calling": entry["name"], "level": level, "dice": {"seed": entry["name"]}}
    character = call("serenity/characters:generate", request)["character"]
    attributes = [int(character[name][1:]) for name in ATTRIBUTES]
    skills = {name: int(die[1:]) for name, die in character["skills"].items()}
    assert (sum(attributes), sum(skills.values())) == points
    assert skills[entry["skills"][0]] >= 8
    assert character["notes"] == f"Calling: {entry['name']}."
    assert {weapon["skill"] for weapon in character["weapons"]} <= skills.keys()


@each("foes")
def test_a_foe_can_use_its_weapons_and_has_no_plot_points_to_hold_or_be_awarded(entry):
    foe = call("edits:apply", {"value": {"@type": "serenity.Character", **entry["character"]}})["value"]
    assert (foe["npc"], foe["plotPoints"], foe["storiedPast"]) == (True, 0, "")
    assert {weapon["skill"] for weapon in foe["weapons"]} <= foe["skills"].keys()
    commands = call("views:describe", {"value": foe})["piece"]["commands"]
    assert [one["id"] for one in commands if "award" in one["id"]] == []
