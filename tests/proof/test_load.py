import asyncio

import pytest

from proof.largest import try_together
from proof.oversize import CAP_MIB, try_all, try_case
from proof.serving import serving
from proof.soak import Soak, growth


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("load")) as running:
        yield running


def test_a_short_soak_has_no_error_and_every_stream_sees_every_event(club):
    soak = Soak(*club, streams=20, seed=1)
    asyncio.run(soak.run(2))
    assert soak.errors == {}
    assert soak.calls >= 4
    assert [follower.seen for follower in soak.followers] == [len(one.person.events()) for one in soak.followers]


def test_a_leak_is_told_from_a_warm_up():
    assert growth([100, 300, 400, 400, 400, 400, 400, 400]) == 0
    assert growth([100, 300, 400, 400, 450, 450, 500, 500]) == 0.25


@pytest.mark.parametrize(
    "name",
    ["a body of 2 GiB", "a long text", "deep nesting", "millions of faces", "gRPC, millions of characters"],
)
def test_oversize_input_is_refused_under_the_memory_cap(club, name):
    sound, outcome = try_case(club[0], name)
    assert sound, outcome


def test_the_largest_copies_are_made_or_refused_under_the_memory_cap(club):
    outcomes, peak = try_together(club[0], [f"{count} copies of the largest sheet" for count in (28, 500)])
    assert (outcomes, peak <= CAP_MIB) == (["OK", "TOO_MUCH_WORK"], True)


def test_a_server_past_the_cap_is_a_fault(tmp_path):
    ((_, sound, outcome),) = try_all(tmp_path, ["a billion dice"], cap=1)
    assert (sound, outcome.startswith("killed")) == (False, True)
