"""Whatever a catalogue lists can be used, and does what it says."""

import pytest

from starkeeper.systems.adventure import catalog
from starkeeper.systems.adventure.challenge.games.diagnosis import AILMENTS, SYMPTOM_NAMES
from starkeeper.systems.adventure.challenge.games.slicing import PASSWORDS
from support.adventure import START, WON, Case, play
from support.calls import call

SKILLS = call("adventure/catalog/skills", {})["skills"]
ROLES = call("adventure/catalog/roles", {})["roles"]
GUIDES = call("adventure/catalog/challenges", {})["challenges"]


@pytest.mark.parametrize("skill", SKILLS, ids=lambda skill: skill["name"])
def test_a_skill_rolls_its_rank_and_its_own_attribute(skill):
    attribute = skill["attribute"].removeprefix("ATTRIBUTE_").lower()
    character = {attribute: 5, "skills": {skill["name"].upper(): 3}}
    reply = call("adventure/checks:resolve", {"character": character, "skillName": skill["name"], "difficulty": 1})
    assert len(reply["trace"]["rolls"]) == 5 + 3


@pytest.mark.parametrize("guide", GUIDES, ids=lambda guide: guide["name"])
def test_a_challenge_has_a_whole_die_and_one_role_whose_specialist_takes_it(guide):
    (role,) = [role for role in ROLES if guide["name"] in role["challenges"]]
    lead = call(START, {guide["name"]: {}, "dice": {"seed": "stock"}})["challenge"]["participants"][0]
    assert lead["character"]["skills"] == dict.fromkeys(role["skills"], 2)
    assert sorted(face for result in guide["die"] for face in result["faces"]) == list(range(1, 9))


@pytest.mark.parametrize("name", [guide["name"] for guide in GUIDES])
def test_rewording_a_dies_results_changes_only_the_words(name, monkeypatch):
    def played():
        challenge = call(START, {name: {}, "dice": {"seed": "words"}})["challenge"]
        request = {"challenge": challenge, "autoPlay": "to end", "dice": {"seed": "words"}}
        return call("adventure/challenges:advance", request)

    before = played()
    for result in catalog.GUIDES.find(name).die:
        monkeypatch.setattr(result, "name", "Reworded x2")
    after = played()
    assert "Reworded" in str(after["trace"])
    assert after["challenge"] == before["challenge"]


def test_roles_name_only_listed_skills_and_challenges():
    assert {skill for role in ROLES for skill in role["skills"]} <= {skill["name"] for skill in SKILLS}
    assert {name for role in ROLES for name in role["challenges"]} == {guide["name"] for guide in GUIDES}


@pytest.mark.parametrize("ailment", list(AILMENTS), ids=lambda ailment: ailment.name)
def test_an_ailment_shows_its_symptoms_and_can_be_named(ailment):
    script = f"{'; '.join(f'examine {face}' for face in range(4, 9))}; diagnose={ailment.name.replace(' ', '_')}"
    findings = [{"present": symptom in ailment.symptoms} for symptom in SYMPTOM_NAMES]
    play("diagnosis", Case("", script, {"findings": findings, "outcome": WON}, setup={"ailment": ailment.name}))


def test_every_stock_password_can_be_drawn_and_opens_its_firewall():
    for face, word in enumerate(PASSWORDS, 1):
        script = f"start HHHH; probe 5 d{len(PASSWORDS)}:{face}; guess BBBB; password={word}"
        play("slicing", Case("", script, {"firewall": "$absent"}))
