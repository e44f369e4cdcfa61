"""A battle's commands and chances, with figures worked by hand from the rules."""

import pytest

from support.any_game import Alone, assert_sound, commands_in
from support.calls import call, refusal
from systems.spacerock.view_samples import hand, hazard, ship

CREW = [hand("Ash", "piloting", dexterity=14), hand("Bo", "weapons", dexterity=12, weapon="C-Beam")]
CREW += [hand("Cy", "engineering"), hand("Di", "systems", willpower=8), hand("Ed", "command")]
MODULES = ("Flak Cannon", "C-Beam", "Auto-Gun", "Energy Reserves +4", "Smart-Shield", "Jammers")
WREN = ship("Wren", *MODULES, crew=CREW, fuelRods=1, hull=8, repairKits=["SCORE_HULL"])
JACKAL = ship("Jackal", "Auto-Gun", "Armour +2", npc=True)


def battle(ours=WREN, theirs=JACKAL, *more, hazards=()):
    """The Wren is in band 2, and faces the Jackal in band 7."""
    start = {"combatants": [{"ship": one} for one in (ours, theirs, *more)], "hazards": hazards}
    started = call("spacerock/battles:start", {**start, "dice": {"faces": [1]}})
    return Alone({"@type": "spacerock.Battle", **started["battle"]})


def own(game):
    return {one["id"].partition(":")[0]: one for one in commands_in(game.view()) if one["actor"]}


def choices(command, key):
    return {one["value"]: one for asked in command["inputs"] if asked["key"] == key for one in asked["choices"]}


def give(game, key, **inputs):
    return game.run({"commandId": f"{key}:wren", "inputs": inputs})["view"]["scene"]


def test_a_whole_turn_is_ten_commands_in_their_departments():
    game = battle()
    assert [(key, command["group"]) for key, command in own(game).items()] == [
        ("fly", "Piloting"),
        ("fly-attack", "Piloting"),
        ("fire", "Weapons"),
        ("boost", "Engineering"),
        ("encourage", "Command"),
        ("repair", "Any department"),
        ("end", "Whole ship"),
        ("systems", "Systems"),
        ("switch", "Any department"),
        ("surrender", "Whole ship"),
    ]
    assert [key for key, command in own(game).items() if len(choices(command, "who")) > 1] == ["repair", "switch"]
    give(game, "systems")
    assert list(own(game))[-2:] == ["switch", "take-back"]


def test_each_manoeuvre_has_the_courses_that_its_movement_allows():
    def bands(manoeuvre, facing):
        fitting = (one for one in courses.values() if manoeuvre in one["onlyWith"]["values"])
        return sorted(one["place"]["x"] for one in fitting if one["label"].endswith(facing))

    courses = choices(own(battle())["fly"], "course")
    # Movement 5 and Inertia 2. Evading costs 2, and boosting doubles it.
    assert (bands("none", "right"), bands("none", "left")) == ([1, 2, 3, 4, 5, 6, 7], [-1, 0, 1, 2, 3, 4, 5])
    assert (bands("evade", "right"), bands("evade", "left")) == ([2, 3, 4, 5], [1, 2, 3])
    assert bands("boost", "right") == [-4, -3, -2, -1, 0, 8, 9, 10, 11, 12]
    assert courses["8-right"]["help"] == "You are behind Jackal. Your tail is to Jackal."


def test_a_course_ends_where_it_says():
    for value, course in list(choices(own(battle())["fly"], "course").items())[::4]:
        give(game := battle(), "fly", course=value)
        piece = give(game, "end")["pieces"][0]
        assert (piece["place"], piece["facing"]) == (course["place"], 0 if value.endswith("right") else 180)


def test_a_course_warns_of_what_it_meets_and_the_usual_one_is_safe():
    game = battle(hazards=[hazard("STRUCTURE", 7), hazard("ASTEROID_FIELD", 4), hazard("PLANET", 0, atmosphere=True)])
    fly = own(game)["fly"]
    courses = choices(fly, "course")
    assert courses["7-right-crash"]["help"] == "Danger: it hits a structure and enters the asteroid field."
    assert courses["1-left-air"]["label"] == "To band 1, facing left (risky)"
    assert [asked["default"] for asked in fly["inputs"]] == ["evade", "3-right"]
    spaces = {space["place"]["x"]: space["label"] for space in game.view()["scene"]["board"]["spaces"]}
    assert [spaces[x] for x in (0, 1, 2, 4)] == [
        "Band 0: Planet",
        "Band 1: Atmosphere",
        "Band 2",
        "Band 4: Asteroid field",
    ]


def test_each_chance_allows_for_the_orders_given_so_far():
    game = battle()
    commands = own(game)
    assert commands["fly"]["chance"] == 14 / 20
    assert commands["repair"]["chance"] == 10 / 20
    # Armour 2 stops a 1 or a 2. The Auto-Gun needs Bo's DEX save first, and an aimed shot is a d4.
    weapons = choices(commands["fire"], "weapon")
    assert [one["chance"] for one in weapons.values()] == [6 / 8, pytest.approx(12 / 20 * 4 / 6)]
    assert choices(commands["fire"], "aim")["at Auto-Gun"]["chance"] == 2 / 4
    give(game, "fly", course="8-right")
    assert own(game)["fire"]["targets"][0]["chance"] == 2 / 4, "boosting impairs it, even from behind"
    give(game, "boost", what="weapon-c-beam")
    give(game, "encourage", whom="wren/bo")
    assert own(game)["fire"]["targets"][0]["chance"] == 7 / 8
    give(game, "systems")
    assert own(game)["systems"]["chance"] == 8 / 20


@pytest.mark.parametrize(
    ("weapon", "theirs", "chance"),
    [
        ("Fusion Cutter", ["Shields 6"], 0),
        ("Fusion Cutter", ["Armour +1"], 7 / 8),
        ("EMP Rockets", [], 0),
        ("EMP Rockets", ["Shields 6", "Armour +3"], 5 / 8),
        ("Chaingun", ["Armour +3"], 7 / 10),
    ],
)
def test_a_shots_chance_is_that_it_does_damage(weapon, theirs, chance):
    game = battle(ship("Wren", weapon), ship("Jackal", *theirs, npc=True))
    assert own(game)["fire"]["targets"][0]["chance"] == chance


def test_orders_are_listed_and_can_be_taken_back_after_the_ship_has_ended_its_turn():
    start = {"combatants": [{"ship": one} for one in (WREN, ship("Lark"), JACKAL)], "dice": {"faces": [1, 1]}}
    game = Alone({"@type": "spacerock.Battle", **call("spacerock/battles:start", start)["battle"]})
    moment = game.view()["scene"]["moment"]
    give(game, "fly-attack", manoeuvre="ram-7")
    give(game, "fire")
    scene = give(game, "end")
    assert [(order["group"], order["label"]) for order in scene["orders"]] == [
        ("Piloting", "Ash, fly 5 bands to band 7 and ram Jackal"),
        ("Weapons", "Bo, fire the C-Beam, against Jackal"),
    ]
    assert [one["label"] for one in commands_in(game.view(focus="wren")) if one["actor"]] == ["Reopen the turn"]
    assert len(give(game, "take-back")["orders"]) == 2
    scene = give(game, "take-back", order="crew-ash")
    assert (len(scene["orders"]), scene["turn"]["actors"], scene["moment"]) == (1, ["wren", "lark"], moment)
    give(game, "end")
    assert game.run({"commandId": "end:lark"})["view"]["scene"]["moment"] != moment


def test_a_damaged_module_is_a_condition():
    game = battle()
    reply = game.run({"commandId": "change-ship", "targets": ["wren"], "inputs": {"change": "damage C-Beam"}})
    piece = reply["view"]["scene"]["pieces"][0]
    assert [condition["label"] for condition in piece["conditions"]] == ["C-Beam damaged"]
    modules = next(part["facts"] for part in piece["facts"] if part["title"] == "Modules")
    assert modules[1] == {"label": "C-Beam", "text": "Damaged. Damage d8"}


def test_the_gamekeeper_cannot_drop_a_ship_beyond_a_planet():
    game = battle(hazards=[hazard("PLANET", 0)])
    reply = game.run({"commandId": "change-ship", "inputs": {"place": {"x": -5, "y": 0}}})
    assert reply["view"]["scene"]["pieces"][0]["place"]["x"] == 1


@pytest.mark.parametrize("revealed", [[], ["hull"], ["maxHull"], ["modules"], ["crew", "minCrew"], ["size"]])
def test_a_ship_that_is_partly_known_shows_no_guess(revealed):
    view = Alone({"@type": "spacerock.Ship", **WREN, "secrecy": {"revealedFields": revealed}}).view(asSpectator=True)
    assert_sound(view)
    piece = view["piece"]
    assert (piece["bars"], piece["conditions"], piece["down"]) == ([], [], False)
    scores = [fact["text"] for part in piece["facts"] if part["title"] == "Scores" for fact in part["facts"]]
    assert scores == {"hull": ["8"], "maxHull": ["10 when full"]}.get("".join(revealed), [])


def test_a_hidden_side_is_offered_no_shot_on_the_last_turn_of_a_jam():
    game = battle(WREN, {**JACKAL, "secrecy": {"hidden": True}})
    give(game, "systems", what="use-jammers")
    end = {
        "battle": {k: v for k, v in game.value.items() if k != "@type"},
        "actions": [{"actor": "wren", "endTurn": {}}],
    }
    reply = call("spacerock/battles:advance", {**end, "dice": {"faces": [1]}})
    assert [legal for legal in reply["legalActions"] if "attack" in legal["action"]] == []
    assert list(own(Alone({"@type": "spacerock.Battle", **reply["battle"]}))) == [
        "fly",
        "fly-attack",
        "end",
        "switch",
        "surrender",
    ]


def test_one_of_the_crew_rolls_a_save():
    request = {"ship": WREN, "crew": "Ash", "ability": "ABILITY_DEXTERITY", "dice": {"faces": [14]}}
    reply = call("spacerock/saves:resolve", request)
    assert (reply["success"], reply["chance"]) == (True, 0.7)
    assert reply["trace"]["lines"] == ["The d20 for Ash (Wren)'s DEX save: 14 against 14, passed."]
    assert refusal("spacerock/saves:resolve", {**request, "shipScore": "SCORE_HULL"}).reason == "INVALID_FIELD"


def test_an_empty_department_cannot_be_given_away():
    request = {"ship": {**WREN, "crew": CREW[:2]}, "department": "DEPARTMENT_COMMAND", "controllers": ["pia"]}
    assert "Nobody aboard Wren is in command" in refusal("spacerock/crews:assign", request).message


def test_a_ship_may_arrive_with_the_name_of_a_hazard():
    game = battle(hazards=[hazard("STRUCTURE", 4, name="Haven")])
    arrival = game.run({"commandId": "add", "inputs": {"name": "Haven"}})["view"]["scene"]["pieces"][-1]
    assert (arrival["id"], arrival["side"], arrival["place"]["x"]) == ("haven-2", "enemy", 8)
