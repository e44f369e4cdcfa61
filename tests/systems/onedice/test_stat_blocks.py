import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.calls import call, refusal

MINER = "Miner S 2, C 2, Q 2, H 6, D 6, Mv 10, Sk Bludgeon 1, Craft (Mining) 2 X 25"
GUARD = "Dock Guard S 3, C 1, Q 1, H 9, D 9, Mv 10, Sk Shooting 2, Etiquette 1, Engineering 1, Zero-G 1 X 50"
SHIP = "Kestrel, S 5 Q 5 H 15 D 8 Mv 3 Ju -/1 Ca 50 Cr 4-10 Sz med Lv Basic/E Wp 2 Conventional Torpedoes"
FIGURES = ("name", "strong", "clever", "quick", "psi", "health", "maxHealth", "defence", "move", "skills", "effective")


def parse(text, **more):
    return call("onedice/statBlocks:parse", {"text": text, **more})


def written(characters=(), ships=()):
    return call("onedice/statBlocks:format", {"characters": list(characters), "ships": list(ships)})["text"]


def figures(character):
    return {key: character.get(key) for key in (*FIGURES, "experienceValue", "skillAbilities", "stuntPoints")}


def faults(reply):
    return [(problem["line"], problem["warning"]) for problem in reply["problems"]]


def test_the_miner():
    reply = parse(MINER)
    (miner,) = reply["characters"]
    assert [miner[key] for key in ("name", "npc", "strong", "health", "defence", "move")] == [
        "Miner",
        True,
        2,
        6,
        6,
        10,
    ]
    assert (miner["skills"], miner["experienceValue"]) == ({"Bludgeon": 1, "Craft (Mining)": 2}, 25)
    assert reply["problems"] == []
    assert written([miner]) == MINER


BOTH = f"{MINER}\n{GUARD}\n"
TYPED = {
    "windows": "\ufeff" + BOTH.replace("\n", "\r\n"),
    "old mac": BOTH.replace("\n", "\r"),
    "blank lines": "\n\n" + BOTH.replace("\n", "\n\n \n"),
    "spreadsheet cells": f'"{MINER}"\n"{GUARD}"',
    "one line": BOTH.replace("\n", " "),
    "no commas": BOTH.replace(",", ""),
    "semicolons": BOTH.replace(",", ";"),
    "tabs": BOTH.replace(", ", "\t"),
    "hard spaces": BOTH.replace(" ", "\xa0"),
    "double spaces": BOTH.replace(" ", "  "),
    "tight": BOTH.replace("S 2, C 2, Q 2, H 6, D 6, Mv 10", "S2,C2,Q2,H6,D6,Mv10").replace("X 25", "X25"),
    "colons": BOTH.replace("S 2", "S: 2").replace("Sk ", "Skills: ").replace("Miner", "Name: Miner"),
    "in full": BOTH.replace("S 3, C 1, Q 1, H 9, D 9, Mv", "Strong 3, Clever 1, Quick 1, Health 9, Defense 9 Move"),
    "lower case": BOTH.replace("S 2, C 2, Q 2, H 6, D 6, Mv 10, Sk Bl", "s 2, c 2, q 2, h 6, d 6, mv 10, sk bl"),
    "reordered": BOTH.replace("S 2, C 2, Q 2, H 6", "H 6, Q 2, S 2, C 2"),
    "name above": BOTH.replace("Miner ", "Miner\n").replace("Guard ", "Guard:\n"),
    "a figure a line": BOTH.replace(", ", "\n"),
    "bullets": f"- **Miner**{MINER[5:]}.\n2. {GUARD}",
    "lost ligatures": BOTH.replace("Shooting", "Shoong").replace("Etiquette", "Equee").replace("Craft", "Cra"),
    "garbled ligatures": BOTH.replace("ti", "Ɵ").replace("tt", "Ʃ").replace("ft", "Ō"),
    "hyphenated": BOTH.replace("Engineering", "Engineer-\ning").replace("Zero-G", "Zero\u2011\nG"),
    "split word": BOTH.replace("Engineering", "Engineer ing").replace("Zero-G", "Spacer"),
    **{f"wrapped at {n}": "\n".join(textwrap.fill(each, n) for each in (MINER, GUARD)) for n in range(14, 80, 5)},
}


@pytest.mark.parametrize("form", TYPED)
def test_blocks_as_people_type_and_paste_them(form):
    assert parse(TYPED[form]) == parse(BOTH)


def test_a_block_may_cross_a_page():
    reply = parse(MINER.replace("1, ", "1,\n64\nChapter 2 - Life Among the Stars\n"))
    assert reply["characters"] == parse(MINER)["characters"]
    assert faults(reply) == [(2, True), (3, True)]


def test_a_pair_of_defences_is_without_and_with_gear():
    text = "Envoy S 3, C 6, Q 3, H 9, D 9/11*, Mv 30, Sk Lore 4 X 300\n*Personal Energy Shield\n"
    text += "Guard S 2, C 1, Q 2, H 6, D 8*, Mv 20 X 40 *Padded suit Thug S 1, C 1, Q 1, D 3/4"
    reply = parse(text)
    envoy, guard, thug = reply["characters"]
    assert [(each["defence"], each["effective"]["defence"]) for each in (envoy, guard, thug)] == [
        (9, 11),
        (8, 8),
        (3, 4),
    ]
    assert (envoy["gear"][0]["name"], thug["gear"][0]["name"]) == ("Personal Energy Shield +2", "Armour")
    assert reply["problems"] == []
    assert parse(written([envoy]))["characters"] == [envoy]


def test_odd_blocks_are_read_with_warnings():
    reply = parse(
        "M: S 5, C 4, Q 0.5, Psi 4 H 10, Sk Engulf 4 (Damage 3 per round), Shoting 2 + Any 3 Psi Skills at 2 X 60"
    )
    (blob,) = reply["characters"]
    assert (blob["name"], blob["quick"], blob["psi"]) == ("M", 0, 4)
    assert blob["skillAbilities"] == {"Engulf": "ABILITY_STRONG"}
    assert blob["skills"] == {"Engulf": 4, "Shooting": 2}
    assert [(each["skill"], each["damage"], each["natural"]) for each in blob["weapons"]] == [("Engulf", 3, True)]
    assert faults(reply) == [(1, True)] * 3


def test_a_weapon_in_brackets_is_carried():
    (guard,) = parse("Guard S 2, C 2, Q 2, Sk Shooting 2 (Laser Pistol)")["characters"]
    assert [(weapon["name"], weapon["damage"]) for weapon in guard["weapons"]] == [("Laser Pistol", 4)]


def test_an_adventurer_in_the_long_form():
    reply = parse("Grey Asher, Strong 3, Clever 1, Quick 2, Bruiser 2, Dodgy 1 (Plating +2 to Defence)", npc=False)
    (grey,) = reply["characters"]
    assert (grey["stuntPoints"], grey["health"], grey["effective"]["defence"]) == (6, 9, 11)


@pytest.mark.parametrize(
    "bad",
    [
        "Broken S 2, C two, Q 2, H 6 X 5",
        "Broken S 2, Q 2, H 6",
        "Broken S 2, C 2, Q 2, H 6, H 7",
        "Broken S 2, C 2, Q 2, H 0",
        "Broken S -2, C 2, Q 2",
        "Broken S 2, C 2, Q 2, H 99999999999999",
        "Broken S 2, C 2, Q 2, H 6, D six, Mv 10",
        "Broken S 2, C 2, Q 2, H 6, D 1O, Mv 10 X 5",
        "Broken S 2, C 2, Q 2, Mv 10/20",
        "Broken S 2, C 2, Q 2, Sk Bruiser, Pilot 1 X 5",
        "Broken S 2, C 2, Q 2, Sk Pilot 1, Bruiser X 5",
        "Broken S 2, C 2, Q 2, Sk Bruiser Pilot 1 X 5",
        "Broken S 2, C 2, Q 2, Sk Pilot 1, pilot 2",
        "Broken S 2, C 2, Q 2, Sk Zero-G 3",
        "Broken S 2, C 2, Q 2, Sk Brawling 2",
        "Broken S 2, C 2, Q 2, Sk Shooting 2 (Damage four)",
        "Broken S 2, C 2, Q 2, Sk Dodgy 1 (+2 Defence)",
        "Broken S 2, C 2, Q 2 X 1.250",
        "Airboat, S 3 Q 4 D 5 Mv 50 Cr 1/8 Cost 30,000+",
        "Airboat, S 300 Q 4 H 10 D 5 Mv 50 Cr 1/8",
        "Airboat, S 3 Q 4 H 10 D 5 Mv 50 Cr 8-2",
        "He carries 2 knives.",
    ],
)
def test_a_bad_line_is_reported_and_its_neighbours_are_read(bad):
    reply = parse(f"{MINER}\n{bad}\n{GUARD}")
    assert reply["characters"] == parse(BOTH)["characters"]
    assert set(faults(reply)) == {(2, False)}


@pytest.mark.parametrize("name", ["R2 D2", "Pilot 2", "Unit S 7", "Guard 12", "Agent X", "Dr. Quick", "Зоя"])
@pytest.mark.parametrize("joint", [" ", "\n"])
def test_a_name_may_look_like_a_figure_or_a_skill(name, joint):
    reply = parse(f"First S 1, C 1, Q 1, Sk Art 1\n{name}{joint}S 2, C 3, Q 4")
    read = [(each["name"], each["strong"], each["defence"], each["skills"]) for each in reply["characters"]]
    assert read == [("First", 1, 3, {"Art": 1}), (name, 2, 12, {})]


def test_too_much_text_is_refused_whole():
    assert "1,000 stat blocks" in refusal("onedice/statBlocks:parse", {"text": f"{MINER}\n" * 1001}).message


def test_ships_among_characters():
    reply = parse(f"{MINER}\n{textwrap.fill(SHIP, 50)}\nA small freighter.\n{GUARD}")
    (ship,) = reply["ships"]
    assert (ship["name"], ship["maxHealth"], ship["weapons"][0]["count"]) == ("Kestrel", 15, 2)
    assert reply["characters"] == parse(BOTH)["characters"]
    assert faults(reply) == [(4, False)]
    assert written(ships=[ship]) == SHIP


def test_every_catalogue_character_comes_back():
    npcs = call("onedice/catalog/npcs", {})["npcs"]
    reply = parse(written(npcs))
    assert reply["problems"] == []
    for before, after in zip(npcs, reply["characters"], strict=True):
        assert figures(after) == figures(before) | {"skillAbilities": after["skillAbilities"]}
        assert after["skillAbilities"].items() <= before["skillAbilities"].items()
        trained = {each["skill"]: each["damage"] for each in before["weapons"] if each["skill"] in before["skills"]}
        assert {each["skill"]: each["damage"] for each in after["weapons"]} == trained


WORDS = st.sampled_from(["S", "2", "C", "Q", "X", "Sk", '"', "*", "Bo", ",", "(", ")", "-", "é", "9/11", "H", ":", "."])


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(WORDS, min_size=1, max_size=6).map(" ".join), st.lists(WORDS, max_size=3).map(" ".join))
def test_any_name_or_skill_comes_back(name, skill):
    skill = f"Odd {skill}".strip()
    character = {"name": name, "npc": True, "strong": 1, "clever": 2, "quick": 3, "health": 2, "stuntPoints": 1}
    character |= {"skills": {skill: 2}, "skillAbilities": {skill: "quick"}}
    expected = figures(call("onedice/gear:stow", {"character": character})["character"])
    assert [figures(each) for each in parse(written([character] * 2))["characters"]] == [expected] * 2


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(WORDS | st.sampled_from([MINER, SHIP, "\n", "S 1 C 1 Q 1", "(Damage 9999)", "0.5"]), max_size=14))
def test_any_text_gives_valid_characters_or_problems(pieces):
    text = " ".join(pieces)
    reply = parse(text)
    assert any(reply.values()) or not any(char.isalnum() for char in text)
    assert all(1 <= line <= text.count("\n") + 1 for line, _ in faults(reply))


@pytest.mark.parametrize(
    "block",
    [
        *(f"Boss S 3, C 2, Q 1, Sk Bruiser 2 X {number}" for number in ("1.250", "1.000", "1 250", "1'250")),
        "Mule, S 5 Q 2 H 11 D 6 Mv 40 Cr 2/6 Cost 30.000",
        "Tub, S 4 Q 3 H 20 D 8 Mv 3 Ju 1 Cr 4 Sz med Cost 30 000",
    ],
)
def test_thousands_are_never_dropped(block):
    reply = parse(block)
    (problem,) = reply.pop("problems")
    assert ("in thousands" in problem["message"], any(reply.values())) == (True, False)


@pytest.mark.parametrize(
    ("before", "name"),
    [
        ("Typical Gamekeeper-Controlled Characters Monkey God:", "Monkey God"),
        ("Sample Opponents Dock Boss", "Dock Boss"),
        ("They are good at it. Dock Boss", "Dock Boss"),
        ("usually with a crew of 6. Dock Boss", "Dock Boss"),
        ("who never pays his debts Dock Boss", "Dock Boss"),
        ("Bruiser 1 + 4 skills. Example:", ""),
        ("Example:", ""),
        ("Mand Warrior", "Mand Warrior"),
    ],
)
def test_a_name_in_prose_is_read_alone_or_with_a_warning(before, name):
    reply = parse(f"{before} S 2, C 2, Q 2")
    assert [each["name"] for each in reply["characters"]] == [name]
    assert (1, True) in faults(reply)


@pytest.mark.parametrize("name", ["Dr. Quick", "Keeper of the Keys", "Veteran Miner", "old man", "Jan van der Berg"])
def test_an_ordinary_name_is_not_doubted(name):
    reply = parse(f"{name} S 2, C 2, Q 2")
    assert ([each["name"] for each in reply["characters"]], reply["problems"]) == ([name], [])


def test_a_line_of_weapons_under_a_block_arms_it_and_a_bad_one_costs_only_itself():
    reply = parse(
        "Thug\nS 3, C 1, Q 2\nSkills: Bruiser 1\nWeapons: Knife, Laser Pistol\n\nBo S 1, C 1, Q 1\nWeapon: Blaster"
    )
    armed = [(one["name"], [weapon["name"] for weapon in one["weapons"]]) for one in reply["characters"]]
    assert (armed, faults(reply)) == ([("Thug", ["Knife", "Laser Pistol"]), ("Bo", [])], [(7, False)])


def test_a_line_of_weapons_does_not_double_one_that_a_skill_gave():
    block = "Thug S 3, C 1, Q 2, Sk Shooting 1 (Damage 4 from Laser Pistol) X 5"
    (thug,) = parse(f"{block}\nWeapons: Laser Pistol, Knife")["characters"]
    assert [weapon["name"] for weapon in thug["weapons"]] == ["Laser Pistol", "Knife"]


def test_a_range_may_have_thousands():
    (thug,) = parse("Thug S 3, C 1, Q 2, Sk Shooting 1 (Damage 4 from Zapper, range 1,200 m)")["characters"]
    assert [(weapon["name"], weapon["range"]) for weapon in thug["weapons"]] == [("Zapper", 1200)]
