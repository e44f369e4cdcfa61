import hashlib
import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from starkeeper.core.dice import SeededDice, d6_faces, fresh_seed
from starkeeper.core.errors import CallError
from starkeeper.engine.narrator import MAX_DICE, Narrator
from starkeeper.gen.v1.dice_pb import Dice
from support.calls import call, fields_of, refusal


def second_implementation(seed, dice):
    """`sha256-v1`, written from docs/dice.md with none of the service's code."""
    digests = (hashlib.sha256(seed.encode("utf-8") + bytes(1) + bytes.fromhex(f"{i:016x}")) for i in itertools.count())
    words = (int(digest.hexdigest()[at : at + 8], 16) for digest in digests for at in range(0, 64, 8))
    return [next(word for word in words if word < 2**32 // sides * sides) % sides + 1 for sides in dice]


# The two huge dice skip a quarter and half of all words.
@given(st.text(min_size=1), st.lists(st.sampled_from([1, 2, 6, 8, 20, 100, 1000, 3 * 2**30, 2**31 + 1]), max_size=40))
def test_the_stream_is_as_documented(seed, dice):
    source = SeededDice(seed)
    assert [source.draw(sides) for sides in dice] == second_implementation(seed, dice)


@given(st.text(min_size=1))
def test_a_sectors_d6s_are_the_same_stream(seed):
    assert list(itertools.islice(d6_faces(seed), 20)) == second_implementation(seed, [6] * 20)


def test_a_part_has_its_own_seed_and_leaves_the_whole_undisturbed():
    roll = Narrator.from_dice(Dice(seed="x"))
    first = roll.die(1000, "first")
    with roll.part("7"):
        assert roll.dice(3, 1000, "part") == second_implementation("x/7", [1000] * 3)
    assert [first, roll.die(1000, "second")] == second_implementation("x", [1000] * 2)


def test_a_fresh_seed_is_returned_and_replays():
    first, second = (call("dice:roll", {"expression": "20d100"}) for _ in range(2))
    assert first["trace"]["seed"] != second["trace"]["seed"]
    assert call("dice:roll", {"expression": "20d100", "dice": {"seed": first["trace"]["seed"]}}) == first


def test_too_few_faces_names_the_next_die():
    error = refusal("dice:roll", {"expression": "d6+d8", "label": "damage", "dice": {"faces": [4]}})
    assert (error.reason, error.metadata["sides"], error.metadata["purpose"]) == ("DICE_NEEDED", "8", "damage")
    assert fields_of(error) == ["dice.faces"]


@pytest.mark.parametrize(
    ("route", "asked", "wanted"),
    [
        ("dice:roll", {"expression": "3d8"}, ("8", "2", "3")),
        ("serenity/checks:resolve", {"attribute": "d12+d2", "skill": "d6", "difficulty": 7}, ("2", "2", "3")),
        ("adventure/checks:resolve", {"pool": 4, "difficulty": 2}, ("8", "2", "4")),
        ("empires/shots:resolve", {"weapon": "Laser", "range": "Short"}, ("6", "2", "2")),
    ],
)
def test_a_die_that_is_thrown_with_others_says_which_it_is_of_how_many(route, asked, wanted):
    metadata = refusal(route, {**asked, "dice": {"faces": [4]}}).metadata
    assert (metadata["sides"], metadata["place"], metadata["count"]) == wanted


@pytest.mark.parametrize(
    ("dice", "reason", "field"),
    [
        ({}, "DICE_NEEDED", "dice.faces"),
        ({"faces": [1, 2]}, "DICE_LEFT_OVER", "dice.faces[1]"),
        ({"faces": [7]}, "DICE_IMPOSSIBLE", "dice.faces[0]"),
        ({"faces": [0]}, "INVALID_FIELD", "dice.faces[0]"),
        ({"faces": [1], "seed": "x"}, "INVALID_FIELD", "dice"),
        ({"seed": ""}, "INVALID_FIELD", "dice.seed"),
    ],
)
def test_dice_that_do_not_fit_are_refused(dice, reason, field):
    error = refusal("dice:roll", {"expression": "d6", "dice": dice})
    assert (error.reason, fields_of(error)) == (reason, [field])


def test_a_call_has_a_cap_on_its_dice():
    roll = Narrator.from_dice(Dice(seed="x"), generator=True)
    roll.dice(MAX_DICE, 6, "many")
    assert roll.trace.rolls == []
    with pytest.raises(CallError, match="200,000 dice"):
        roll.die(6, "one more")


def test_fresh_seeds_are_128_bits_and_never_repeat():
    seeds = {fresh_seed() for _ in range(1000)}
    assert len(seeds) == 1000
    assert {len(bytes.fromhex(seed)) for seed in seeds} == {16}
