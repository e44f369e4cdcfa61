import pytest

from support.adventure import LOST, WON, Case, assert_covers_every_face_and_action, play

CASES = [
    Case("A speech takes at least 3 Motivation", "start !CANNOT_ACT", {}, start={"character": {"motivation": 2}}),
    Case(
        "It takes 7 rolls less Coordination, and fails with no votes",
        "speak 1; speak 2; speak 3; wrapUp !ILLEGAL_ACTION; speak 1; wrapUp",
        {
            "length": 5,
            "result": "SPEECH_RESULT_FAILURE",
            "outcome": LOST,
            "lead": {"motivation": 0},
            "ally": {"motivation": 3},
        },
    ),
    Case(
        "Some votes give each ally 1, and the Commander 1 a vote",
        "speak 4; skip; speak 5; covered; speak 3; speak 1; recordVote@ally-1; recordVote@ally-2; wrapUp",
        {
            "result": "SPEECH_RESULT_PARTIAL_SUCCESS",
            "outcome": WON,
            "lead": {"motivation": 2},
            "ally": {"motivation": 4},
        },
    ),
    Case(
        "Every vote gives 2, and every topic 1 more",
        "start 6 7 8 3; covered; covered; covered; ally-1/vote; wrapUp",
        {
            "result": "SPEECH_RESULT_COMPLETE_SUCCESS",
            "outcome": WON,
            "lead": {"motivation": 2},
            "ally": {"motivation": 5},
        },
        setup={"rollFirst": True, "listeners": ["ally-2"]},
        start={"allies": [{"record": {"id": "oya"}}, {}]},
    ),
    Case("A topic that is missed forfeits the bonus", "speak 8; covered=false", {"missed": 1, "covered": 0}),
    Case(
        "Nobody votes twice, or for an ally who is not stored",
        "speak 1; ally-1/vote !ILLEGAL_ACTION; recordVote@ally-1; recordVote@ally-1 !INVALID_TARGET",
        {"votes": ["ally-1"]},
    ),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.rule)
def test_a_scripted_case_follows_its_rule(case):
    play("speech", case)


def test_every_face_and_action_has_a_case():
    assert_covers_every_face_and_action("speech", CASES)
