"""Every chance is the double nearest to icepool's exact fraction."""

import random
from itertools import product

import icepool
import pytest

from support.calls import call

LADDER = ["none", "d2", "d4", "d6", "d8", "d10", "d12", *(f"d12+d{sides}" for sides in range(2, 13, 2))]
# For each level of risk: the highest face in a botch, and how many dice may show it.
BOTCHES = [(1, 99), (2, 1), (2, 2), (2, 99), (3, 1), (3, 2), (3, 99)]


def dice_of(name):
    return [icepool.d(int(part[1:])) for part in name.split("+") if part != "none"]


def oracle(side, bought_counts=False):
    """A die of (total, botch)."""
    top, most = BOTCHES[side.get("risk", 0)]

    def add(state, dice, sign=1, least=0, counts=True):
        def step(before, *faces):
            total, tops, low = before
            if counts:
                tops += faces.count(top)
                low = low and max(faces) <= top and tops <= most
            return total + sign * max(least, sum(faces)), tops * low, low

        return icepool.map(step, state, *dice, star=False) if dice else state

    state = icepool.Die([(0, 0, True)])
    for name in (side["attribute"], side["skill"]):
        state = add(state, dice_of(name))
    for trait in side.get("traits", []):
        state = add(state, dice_of(trait["die"]), -1 if trait["penalty"] else 1)
    bought = side.get("risk", 0) + side.get("plotPoints", 0)
    state = add(state, dice_of(LADDER[bought]), least=bought, counts=bought_counts)
    return state.map(lambda total, _, low: (total + side.get("plotPointsAfter", 0), low), star=True)


def chance(test, *dice):
    return float(icepool.map(test, *dice, star=False).probability(True))


def any_side(pick):
    return {
        "attribute": pick.choice(LADDER[1:]),
        "skill": pick.choice(LADDER),
        "traits": [{"die": pick.choice(LADDER[1:8]), "penalty": pick.random() < 0.5} for _ in range(pick.randrange(3))],
        "risk": pick.randrange(7),
        "plotPoints": pick.choice([0, 0, 1, 3, 6]),
        "plotPointsAfter": pick.choice([0, 0, 2]),
    }


@pytest.mark.parametrize(("seed", "counts"), list(product(range(10), [False, True])))
def test_a_check_at_every_risk_and_difficulty(seed, counts):
    side = any_side(random.Random(seed))
    reply = call("serenity/odds:calculate", {**side, "difficulty": 14, "options": {"boughtDieBotches": counts}})
    assert len(reply["risks"]) == 7
    for risk, odds in enumerate(reply["risks"]):
        die = oracle({**side, "risk": risk}, counts)
        assert odds["chance"] == chance(lambda roll: roll[0] >= 14 and not roll[1], die)
        assert odds["botchChance"] == chance(lambda roll: roll[1], die)
        lucky = chance(lambda roll: roll[0] - side["plotPointsAfter"] >= 21 and not roll[1], die)
        assert odds["extraordinaryChance"] == lucky
    die = oracle(side, counts)
    expected = [chance(lambda roll, need=need: roll[0] >= need and not roll[1], die) for need in range(3, 32, 4)]
    assert [odds["chance"] for odds in reply["difficulties"]] == expected


@pytest.mark.parametrize(("seed", "counts"), list(product(range(15), [False, True])))
def test_an_opposed_check_has_the_chances_that_the_oracle_gives(seed, counts):
    pick = random.Random(seed)
    first, second = any_side(pick), any_side(pick)
    request = {"challenger": first, "opponent": second, "options": {"boughtDieBotches": counts}}
    reply = call("serenity/opposedChecks:resolve", request)
    dice = oracle(first, counts), oracle(second, counts)
    assert reply["challenger"]["chance"] == chance(lambda a, b: not a[1] and (b[1] or a[0] >= b[0]), *dice)
    assert reply["opponent"]["chance"] == chance(lambda a, b: not b[1] and (a[1] or b[0] > a[0]), *dice)


@pytest.mark.parametrize("risk", range(7))
def test_an_attack_on_someone_in_cover(risk):
    figures = dict.fromkeys(["agility", "strength", "vitality", "alertness", "intelligence", "willpower"], "d8")
    person = {**figures, "skills": {"Guns": "d10", "Athletics": "d4"}, "weapons": [{"name": "Rifle"}]}
    mine, theirs = {"risk": risk, "plotPointsAfter": 2}, {"risk": 6 - risk, "plotPointsAfter": 1}
    request = {"attacker": person, "target": person, "stakes": mine, "reaction": {"stakes": theirs}, "cover": "light"}
    dice = oracle({"attribute": "d8", "skill": "d10", **mine}), oracle({"attribute": "d8", "skill": "d4", **theirs})
    hits = chance(lambda a, b: not a[1] and a[0] >= 4 + (2 if b[1] else b[0]), *dice)
    assert call("serenity/attacks:resolve", request)["chance"] == hits


@pytest.mark.parametrize("risk", range(7))
def test_the_chance_is_the_share_of_faces_that_win(risk):
    challenger = {"attribute": "d4", "skill": "d2", "risk": risk, "plotPointsAfter": 1}
    request = {"challenger": challenger, "opponent": {"attribute": "d6", "plotPointsAfter": 3}}
    sides = [4, 2, *([2 * risk] if risk else []), 6]
    throws = product(*(range(1, count + 1) for count in sides))
    replies = [call("serenity/opposedChecks:resolve", {**request, "dice": {"faces": faces}}) for faces in throws]
    wins = sum(reply["winner"] == "WINNER_CHALLENGER" for reply in replies)
    assert wins / len(replies) == replies[0]["challenger"]["chance"]
