import pytest

from support.adventure import LOST, WON, Case, assert_covers_every_face_and_action, play


def rivals(*spaces):
    return [{"position": space} for space in spaces]


CASES = [
    Case(
        "A race starts on the Athlete's Movement, 10 from the goal",
        "start",
        {"position": 5, "setup": {"goal": 15}},
        start={"character": {"movement": 5}},
    ),
    Case(
        "A Dash moves 1, and a Double Dash costs 1 Motivation",
        "dash 1; doubleDash 2; doubleDash !ILLEGAL_ACTION",
        {"position": 5, "lead": {"motivation": 2}},
    ),
    Case(
        "Rivals move 1 on a Hit and 2 on a Critical",
        "dash 3; endTurn H C",
        {"position": 5, "competitors": rivals(4, 5), "round": 2},
    ),
    Case("An Obstacle that is cleared gives 1", "dash 4; attempt=athletics HHBB d4:2", {"position": 4}),
    Case(
        "An Obstacle that is failed attacks with its d4",
        "dash 4; attempt=Acrobatics HHBB d4:3 HHC eb",
        {"position": 3, "lead": {"hitPoints": 7}},
    ),
    Case(
        "A scenario may set an Obstacle's difficulty",
        "dash 4; attempt=Acrobatics HBBB",
        {"position": 4},
        setup={"acrobaticsDifficulty": 1, "athleticsDifficulty": 4},
    ),
    Case("Going around an Obstacle wastes the turn", "dash 4; goAround", {"position": 3, "pending": ""}),
    Case(
        "A Risk that comes off sets every rival back",
        "dash 5; attempt=Athletics CBBB",
        {"position": 4, "competitors": rivals(2, 2)},
    ),
    Case(
        "A Risk that fails does d4 damage and loses 2",
        "dash 5; attempt=Athletics HFFB d4:3",
        {"position": 1, "lead": {"hitPoints": 7}},
    ),
    Case("Going around a Risk loses 1", "dash 5; goAround", {"position": 2}),
    Case(
        "A new Competitor starts level with the fastest",
        "dash 6",
        {"position": 4, "competitors": rivals(2, 7, 7)},
        setup={"competitors": rivals(2, 7)},
    ),
    Case("A Shortcut that works gives 3", "dash 7; attempt=Perception HH d4:2", {"position": 6}),
    Case("A Shortcut that fails loses 1", "dash 7; attempt=Intelligence HH d4:3", {"position": 2}),
    Case("Ignoring a Shortcut gives 1", "dash 7; goAround", {"position": 4}),
    Case("Interference is an attack", "dash 8; defend HC eb", {"position": 3, "lead": {"hitPoints": 8}}),
    Case(
        "An Active Defence costs 1 Motivation",
        "dash 8; defendActively HC bbee",
        {"lead": {"hitPoints": 10, "motivation": 2}},
    ),
    Case(
        "A rival who is hit makes no Progress",
        "interfere@competitor-1 HBB bb; endTurn H",
        {"competitors": rivals(3, 4), "lead": {"motivation": 3}},
    ),
    Case(
        "To Dash and Interfere costs 1 Motivation",
        "obstruct@competitor-2 HBBB eb; dash 1; endTurn B H",
        {"position": 4, "competitors": rivals(3, 4), "lead": {"motivation": 2}},
    ),
    Case(
        "Without Motivation the turn ends by itself",
        "dash 1 F H",
        {"round": 2, "competitors": rivals(3, 4)},
        start={"character": {"motivation": 0}},
    ),
    Case(
        "A Rest clears Stress or heals 2",
        "rest BB; heal BB",
        {"lead": {"stress": 0, "hitPoints": 7}},
        start={"character": {"stress": 4, "hitPoints": 5}},
    ),
    Case(
        "The Gamekeeper may share out the movement dice",
        "rest CB; assign@competitor-2",
        {"competitors": rivals(3, 5), "round": 2},
        setup={"gamekeeperAssigns": True},
    ),
    Case("First to the goal wins", "dash 3", {"outcome": WON}, given={"position": 11}),
    Case("A rival at the goal wins", "rest CB", {"outcome": LOST}, setup={"goal": 5}),
    Case(
        "A chase starts 3 apart, and reaching the quarry wins it",
        "dash 3; doubleDash 1",
        {"position": 3, "outcome": WON},
        setup={"mode": "chase"},
    ),
    Case("A quarry at the goal escapes", "rest H", {"outcome": LOST}, setup={"mode": "chase", "goal": 4}),
    Case("A pursuer who draws level catches the Athlete", "rest C; rest H", {"outcome": LOST}, setup={"mode": "flee"}),
    Case("A fleeing Athlete wins at the goal", "dash 1", {"outcome": WON}, setup={"mode": "flee", "goal": 4}),
    Case(
        "Evading and a Double Dash each stress a vehicle",
        "dash 4; attempt=Evasion HH d4:1; doubleDash 1",
        {"position": 5, "vehicle": {"stress": 2, "hull": 8}},
        setup={"byVehicle": True},
    ),
    Case(
        "Ramming and Interference damage a vehicle",
        "dash 4; attempt=Ramming HH d4:1; doubleDash 8; defend HH bb",
        {"vehicle": {"hull": 5}, "lead": {"hitPoints": 10}},
        setup={"byVehicle": True},
    ),
    Case(
        "A clumsy vehicle makes Obstacles and Risks harder",
        "dash 4; attempt=Evasion HH d4:2 BB b; doubleDash 5; attempt=Piloting HH d4:1",
        {"position": 1, "vehicle": {"hull": 7}},
        start={"vehicle": {"manoeuvrability": -1}},
    ),
    Case(
        "And a nimble one easier",
        "dash 4; attempt=Evasion HB d4:2; doubleDash 5; attempt=Piloting HB",
        {"position": 5},
        start={"vehicle": {"manoeuvrability": 1}},
    ),
    Case(
        "Stress past a vehicle's limit is System Damage",
        "dash 1; doubleDash 1",
        {"vehicle": {"stress": 5, "hull": 7, "systemDamage": 1}},
        start={"vehicle": {"stress": 5}},
    ),
    Case(
        "A Focus token is spent only to turn a failure",
        "dash 5; attempt=Athletics HHFB; doubleDash 5; attempt=Athletics HFBB",
        {"position": 5, "lead": {"focusTokens": 1}},
        start={"character": {"focusTokens": 2, "skills": {"Athletics": 2}}},
    ),
    Case(
        "A chase that has no room for a gap of 3 is refused",
        "start !INVALID_FIELD",
        {},
        setup={"mode": "chase", "competitors": rivals(6, 2)},
    ),
    Case("The gap is to the nearest", "start", {"position": 1}, setup={"mode": "chase", "competitors": rivals(6, 4)}),
    Case(
        "An impaired Athlete has half their Movement, and half their Passive and Active Defence",
        "dash 8; defend BB b; doubleDash 8; defendActively BB bb",
        {"position": 2},
        start={"character": {"impaired": True, "movement": 5, "defence": 3, "skills": {"Acrobatics": 2}}},
    ),
    Case(
        "Falling to 0 Hit Points is an Injury",
        "dash 8; defend HH bb",
        {"outcome": LOST, "lead": {"hitPoints": 0, "injuries": 2}},
        start={"character": {"hitPoints": 1, "injuries": 1}},
    ),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.rule)
def test_a_scripted_case_follows_its_rule(case):
    play("race", case)


def test_every_face_and_action_has_a_case():
    assert_covers_every_face_and_action("race", CASES)
