import pytest

from support.adventure import LOST, WON, Case, assert_covers_every_face_and_action, play

CASES = [
    Case(
        "Each hardship marks the card",
        "watch 4; spot HH; rest; watch 5; rest; watch 6; rest; watch 7",
        {"seen": {"fear": 3, "hunger": 2, "thirst": 1, "tiredness": 1}, "love": 0},
    ),
    Case(
        "Care that meets a need earns 1 Love",
        "watch 6; feed; watch 7; calm; watch 4; spot HH; rest",
        {"seen": {"fear": 1, "hunger": 0, "thirst": 0, "tiredness": 0}, "love": 3},
    ),
    Case("An unhappy animal runs unless it is seen", "watch 1; spot HH; calm; watch 2; rest", {"love": 1, "round": 3}),
    Case("Unseen, it is gone", "watch 3; spot HB", {"outcome": LOST}),
    Case(
        "An unhappy animal attacks until it is calmed",
        "watch 8 HH eb; soothe HBBB HB bb; soothe HHBB",
        {"pending": "Care", "lead": {"hitPoints": 8}},
    ),
    Case("A loving one does not", "watch 8", {"pending": "Care"}, given={"love": 3}),
    Case("7 Love tames it", "watch 5; feed", {"outcome": WON, "level": 0}, given={"love": 6}),
    Case(
        "A tame animal does not run, and learns a lesson",
        "watch 1; calm",
        {"pending": "", "love": 1},
        setup={"tame": True, "card": {"fear": 5}},
    ),
    Case(
        "A lesson may be an ability",
        "watch 5; feed",
        {"outcome": WON, "level": 3, "abilities": 2},
        setup={"tame": True, "level": 2, "abilities": 1, "teachAbility": True},
        given={"love": 6},
    ),
    Case(
        "There is no fifth ability",
        "start !INVALID_FIELD",
        {},
        setup={"tame": True, "level": 4, "abilities": 4, "teachAbility": True},
    ),
    Case(
        "A frightened animal hides, and gets no care unless it is found",
        "watch 4; calm !ILLEGAL_ACTION; spot HB; calm !ILLEGAL_ACTION",
        {"seen": {"fear": 1}, "love": 0, "round": 2, "frightened": True},
        setup={"tame": True},
    ),
    Case("Found, it can be calmed", "watch 4; spot HH; calm", {"love": 1, "frightened": False}),
    Case(
        "An impaired handler has half their Defence",
        "watch 8 HH eb",
        {"lead": {"hitPoints": 9}},
        start={"character": {"impaired": True, "defence": 5}},
    ),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.rule)
def test_a_scripted_case_follows_its_rule(case):
    play("animalHandling", case)


def test_every_face_and_action_has_a_case():
    assert_covers_every_face_and_action("animalHandling", CASES)
