import pytest

from support.adventure import LOST, WON, Case, assert_covers_every_face_and_action, play

ACE = {"speed": 2, "mastered": list(range(1, 9))}
ENGINEER = {"allies": [{"skills": {"Mechanics": 2}}]}
INCOMING, PURSUING, RETREATING = ({"bearing": f"BEARING_{name}"} for name in ("INCOMING", "PURSUING", "RETREATING"))

CASES = [
    Case(
        "The Pilot chooses the starting speed",
        "setSpeed=5 !ILLEGAL_ACTION; setSpeed=4; fly 1",
        {"speed": 4, "checkpointsLeft": 6},
    ),
    Case(
        "Navigating never removes the last checkpoint",
        "fly 1; navigate CCCC; endTurn; fly 2",
        {"outcome": WON},
        setup={"speed": 2},
    ),
    Case(
        "An Obstacle attacks with the vehicle's speed, and a Critical is Critical Damage",
        "fly 3; endTurn HHC eb",
        {"vehicle": {"hull": 6, "criticalDamage": 1}, "threats": []},
        setup={"speed": 3},
    ),
    Case(
        "Slowing takes a die from it",
        "fly 4; decreaseSpeed; endTurn HH bb",
        {"vehicle": {"hull": 6}},
        setup={"speed": 3},
    ),
    Case(
        "Turning avoids it, for 1 Stress above Cruising Speed",
        "fly 3; turnAway; endTurn",
        {"vehicle": {"hull": 8, "stress": 1}},
        setup={"speed": 3},
    ),
    Case(
        "It is destroyed by more damage than its Durability",
        "fly 3; attack HHB b; attack HBB b",
        {"threats": [], "lead": {"motivation": 2}},
        setup={"speed": 1},
    ),
    Case(
        "A Dodge adds Piloting",
        "fly 5; attack !ILLEGAL_ACTION; dodge; endTurn HH bbee",
        {"vehicle": {"hull": 8}, "threats": [{"bearing": "BEARING_STARBOARD", "roundsLeft": 1}]},
        setup={"speed": 2},
    ),
    Case(
        "Turning towards an interceptor lets it be shot, and adds speed to its attack",
        "fly 6; turnToward; attack HBB bb; endTurn HHHH bb",
        {"vehicle": {"hull": 4, "stress": 0}, "threats": [{**INCOMING, "damage": 1}]},
        setup={"speed": 2},
    ),
    Case(
        "Slowing adds a die against an interceptor",
        "fly 6; decreaseSpeed; endTurn HH bbe",
        {"vehicle": {"hull": 7}},
        setup={"speed": 2},
    ),
    Case(
        "Speed adds to the defence against a pursuer, and there is one manoeuvre a round",
        "fly 8; increaseSpeed; dodge !ILLEGAL_ACTION; endTurn HH bbbee",
        {"vehicle": {"hull": 8}, "speed": 3},
        setup={"speed": 2},
    ),
    Case(
        "Below Cruising Speed the vehicle sheds Stress",
        "fly 1; endTurn",
        {"vehicle": {"stress": 2}},
        setup={"speed": 1},
        start={"vehicle": {"stress": 3}},
    ),
    Case(
        "A wreck loses", "fly 7; endTurn HBB bb", {"outcome": LOST}, setup={"speed": 1}, start={"vehicle": {"hull": 1}}
    ),
    Case(
        "A Gunner turns and fires the turret, but does not fly",
        "fly 8; ally-1/dodge !NOT_YOUR_TURN; ally-1/rotateTurret=aft; fireTurret HHHB bb",
        {"threats": []},
        setup={"speed": 2, "proficient": True},
        start={"vehicle": {"turret": 2}, "allies": [{}]},
    ),
    Case(
        "A Co-Pilot may Navigate",
        "fly 1; ally-1/navigate HHB; ally-1/navigate !NOT_YOUR_TURN",
        {"checkpointsLeft": 4},
        setup={"speed": 2, "copilot": True},
    ),
    Case(
        "A Target Lock rerolls an attack's misses",
        "fly 7; attack HBF HH bb",
        {"threats": [], "lead": {"targetLocks": 0}},
        setup={"speed": 2},
        start={"character": {"targetLocks": 1}},
    ),
    Case(
        "A special manoeuvre must be known, and is harder until mastered",
        "fly 8; manoeuvre=boost !ILLEGAL_ACTION; manoeuvre=koiogran_turn HHBB",
        {"threats": [PURSUING]},
        setup={"speed": 2, "manoeuvres": [1]},
    ),
    Case(
        "A Koiogran Turn swaps Pursuing and Incoming",
        "fly 8; manoeuvre=koiogran_turn HHBB",
        {"threats": [INCOMING]},
        setup=ACE,
    ),
    Case(
        "A Segnor's Loop can leave an interceptor Retreating, harmless and easier to hit",
        "fly 5; manoeuvreBehind=segnors_loop HHBB; attack BBBBH bb; endTurn",
        {"threats": [{**RETREATING, "damage": 1}]},
        setup=ACE,
    ),
    Case(
        "It gives 2 dice against an Obstacle",
        "fly 3; manoeuvre=segnors_loop HHBB; endTurn HH bbee",
        {"vehicle": {"hull": 8}},
        setup=ACE,
    ),
    Case(
        "A Tallon Roll gives 2 dice to the Primary Weapon",
        "fly 6; manoeuvre=tallon_roll HHBB; attack BBBHH bb",
        {"threats": [{**INCOMING, "damage": 2}]},
        setup=ACE,
    ),
    Case(
        "A Full Stop removes the Incoming bonus, and spares a Reverse Straight its Stress",
        "fly 7; manoeuvre=full_stop HHBB; endTurn BB bb; fly 3; manoeuvre=reverse_straight HHBB",
        {"speed": 1, "vehicle": {"stress": 0}, "threats": [{"avoided": False}, {"avoided": True}]},
        setup=ACE,
    ),
    Case(
        "A Reverse Straight turns the bonus to defence for both",
        "fly 7; manoeuvre=reverse_straight HHBB; attack HHH bbee; endTurn HH bbee",
        {"vehicle": {"stress": 2, "hull": 8}, "threats": [{"damage": 1}]},
        setup=ACE,
    ),
    Case(
        "A Reverse Bank gives 2 dice against Incoming",
        "fly 7; manoeuvre=reverse_bank HHBB; attack BBBHH bb",
        {"threats": [{"damage": 2}]},
        setup=ACE,
    ),
    Case(
        "A Barrel Roll gets behind an interceptor",
        "fly 5; manoeuvre=barrel_roll HHBB",
        {"threats": [RETREATING]},
        setup=ACE,
    ),
    Case("It clears an Obstacle", "fly 4; manoeuvre=barrel_roll HHBB; endTurn", {"vehicle": {"hull": 8}}, setup=ACE),
    Case(
        "A Boost passes the maximum for a round, for 1 Stress",
        "fly 1; manoeuvre=boost HHBB; endTurn; fly 3; manoeuvre=boost HHBB; endTurn BBBBB bb",
        {"speed": 4, "vehicle": {"stress": 1}},
        setup=ACE,
    ),
    Case(
        "Moving obstacles roll the vehicle's speed",
        "fly 5; endTurn HHH bb",
        {"vehicle": {"hull": 5}, "threats": []},
        setup={"speed": 3, "movingObstacles": True},
    ),
    Case(
        "By the text, slowing adds no die against an interceptor",
        "fly 6; decreaseSpeed; endTurn HH bb",
        {"vehicle": {"hull": 6}},
        setup={"speed": 2},
        start={"options": {"noDefenceFromSlowing": True}},
    ),
    Case(
        "Routing power moves a die, and one for each spare Hit, for the round",
        "fly 7; ally-1/routePower=defence HHHB; attack B bb; endTurn HHH eeeb; fly 1; attack BBB bb",
        {"vehicle": {"hull": 8}, "routedDice": "$absent"},
        setup={"speed": 1},
        start=ENGINEER,
    ),
    Case(
        "A station gives no more dice than it has",
        "fly 7; ally-1/routePower=weapons CCCC; attack BBBBB bb; endTurn HBB",
        {"vehicle": {"hull": 7}},
        setup={"speed": 1},
        start=ENGINEER,
    ),
    Case(
        "It takes training, and 2 Hits",
        "fly 7; routePower=weapons !NOT_YOUR_TURN; ally-1/routePower=weapons HBBB",
        {"routedDice": "$absent"},
        setup={"speed": 1},
        start=ENGINEER,
    ),
    Case("A flight cannot start above the Maximum Speed", "start !INVALID_FIELD", {}, setup={"speed": 5}),
    Case("A vehicle that has been made slower flies on", "fly 1", {"speed": 4}, setup={"speed": 4}, given={"speed": 9}),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.rule)
def test_a_scripted_case_follows_its_rule(case):
    play("helm", case)


def test_every_face_and_action_has_a_case():
    assert_covers_every_face_and_action("helm", CASES)
