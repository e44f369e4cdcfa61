"""Two games that differ only in a secret must look the same to a player, until the rules reveal it."""

import json

import pytest

from starkeeper.secrecy.views import player_view
from support.adventure import ADVANCE, START
from support.calls import call_message

MOODS = {"smiles": "angry", "frowns": "happy", "softEyes": "sad", "eyesWiden": "surprised"}
READINGS = ["Anomaly", "Creature", "Encounter", "System", "Nav Data", "Obstacle", "Power", "Treasure"]


def views(kind, setup, opening, steps, **start):
    """What a player sees of each reply. A step is an action, its faces, and perhaps its target."""
    replies = [call_message(START, {kind: setup, "dice": {"faces": opening}, **start})]
    for move, faces, *target in steps:
        challenge = json.loads(replies[-1].challenge.to_json())
        action = {"actor": challenge["participants"][0]["id"], "target": "".join(target), kind: move}
        replies.append(call_message(ADVANCE, {"challenge": challenge, "actions": [action], "dice": {"faces": faces}}))
    return [player_view(reply).to_json() for reply in replies]


def test_a_diagnosis_shows_only_the_answers_to_what_was_asked():
    # Viral Infection and Bacterial Infection both have Fatigue and Temperature, and neither has Dizziness.
    steps = [({"examine": True}, [face]) for face in (4, 1, 5, 7)] + [({"diagnose": "Hypothermia"}, [])]
    assert views("diagnosis", {}, [2], steps) == views("diagnosis", {}, [3], steps)
    pain = [({"examine": True}, [8])]
    assert views("diagnosis", {}, [2], pain) != views("diagnosis", {}, [3], pain)


def test_an_acted_diagnosis_shows_no_answer():
    steps = [({"examine": True}, [face]) for face in range(4, 9)]
    assert len({tuple(views("diagnosis", {"actedOut": True}, [face], steps)) for face in range(1, 11)}) == 1


def test_an_offence_and_its_mending_do_not_show():
    steps = [({"speak": True}, [1]), ({"speak": True}, [4]), ({"smoothOver": True}, []), ({"speak": True}, [5])]
    assert views("comms", {}, [1, 1, 1], steps) == views("comms", {}, [2, 3, 2], steps)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (
            [({"speak": True}, [4]), ({"interpret": True}, [5, 1, 1, 1, 1, 3])],
            [({"speak": True}, [4]), ({"interpret": True}, [5, 1, 1, 1, 4, 1])],
        ),
        (
            [({"speak": True}, [8, 1]), ({"insight": True}, [5, 5, 2])],
            [({"speak": True}, [8, 2]), ({"insight": True}, [1, 1, 1])],
        ),
    ],
)
def test_a_wrong_reading_looks_like_a_right_one(right, wrong):
    happy = {"expressions": {**MOODS, "smiles": "happy"}}
    assert views("comms", happy, [], right) == views("comms", {"expressions": MOODS}, [], wrong)


def test_face_down_tokens_do_not_show():
    steps = [({"ready": True}, []), ({"check": True}, [1]), ({"flip": True}, [], "token-2")]
    one = views("scanner", {"layout": READINGS}, [], steps)
    other = views("scanner", {"layout": [READINGS[7], *READINGS[1:7], READINGS[0]]}, [], steps)
    assert one == other


def test_a_password_shows_only_its_revealed_letters():
    steps = [({"probe": True}, [5]), ({"guess": True}, [5, 1, 1, 1]), ({"password": "sandwich"}, [])]
    one, other = (views("slicing", {"passwords": [word]}, [5] * 4, steps) for word in ("sapphire", "scorpion"))
    assert one == other
    assert "S_______" in one[-1]


@pytest.mark.parametrize(("face", "way", "dice"), [(7, "Perception", [8, 8]), (4, "Athletics", [8, 8, 1, 1])])
def test_the_difficulty_of_a_shortcut_or_an_obstacle_does_not_show(face, way, dice):
    games = [views("race", {}, [], [({"dash": True}, [face]), ({"attempt": way}, [*dice, d4])]) for d4 in (1, 4)]
    assert games[0] == games[1]


def test_intel_chatter_and_question_tokens_do_not_show():
    def mission(word, kind):
        setup = {"intel": [word], "chatter": word, "questionTokens": [{"circle": "2-1", "kind": kind}]}
        return views("reconnaissance", setup, [], [({"enter": True}, [], "0-1"), ({"sneak": True}, [], "1-1")])

    assert mission("Six bells", "Key") == mission("Eight bells", "Locked Door")


def test_forbidden_topics_and_the_gamekeepers_buttons_do_not_show():
    steps = [({"speak": True}, [1]), ({"argue": "Charm"}, [])]
    seen = views("negotiation", {"forbiddenTopics": ["The war"]}, [], steps)
    assert seen == views("negotiation", {}, [], steps)
    assert "legalActions" not in json.loads(seen[-1])


def test_a_hidden_card_does_not_show():
    hungry, tired = (views("animalHandling", {"hiddenCard": True}, [], [({"watch": True}, [face])]) for face in (5, 7))
    assert hungry == tired


def test_the_blow_of_an_obstacle_does_not_show_its_difficulty():
    def stumble(difficulty):
        steps = [({"dash": True}, [4]), ({"attempt": "Athletics"}, [1] * 4 + [5] + [1] * (difficulty - 1) + [1, 1])]
        return views("race", {"athleticsDifficulty": difficulty}, [], steps)

    assert stumble(2) == stumble(3)
    assert "Athlete takes 1 damage" in stumble(2)[-1]
