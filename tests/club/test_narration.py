"""What the narrator gives each reader, and how the log sums things up."""

import pytest

from starkeeper.core.errors import not_allowed
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.empires.v1.battle_pb import Event, EventKind
from starkeeper.gen.empires.v1.battle_service_pb import AdvanceBattleResponse
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.v1.dice_pb import Dice
from starkeeper.gen.v1.records_pb import Record, Secrecy
from starkeeper.secrecy.audience import addressed, error_for
from starkeeper.secrecy.copies import viewers_copy
from starkeeper.secrecy.subjects import Subject
from support.club import GREY


def someone(id, name, secrecy=None, controller=None):
    record = Record(id=id, controllers=[controller]) if controller else None
    return Subject(id, name, Character(name=name, secrecy=secrecy, record=record))


WREN = someone("wren", "Wren")
JACKAL = someone("jackal", "Jackal", Secrecy(revealed_fields=["name"]), "ole")
VEIL = someone("unknown-7f3a", "Veil", Secrecy())
DUKE = someone("duke", "Duke", Secrecy(hidden=True), "pia")


@pytest.fixture
def roll():
    return Narrator.from_dice(Dice(seed="narration"))


def read(roll, member_id=""):
    return viewers_copy(AdvanceBattleResponse(events=roll.events, trace=roll.trace), member_id, roll.told)


def hit(roll, attacker, target):
    line = f"{attacker.name} hits {target.name} for 5."
    roll.say(line, about=[attacker, target], plain=lambda one: f"{one.does(attacker, 'hits')} {one.name(target)}.")


@pytest.mark.parametrize(
    ("attacker", "target", "member_id", "lines"),
    [
        (WREN, JACKAL, "", ["Wren hits Jackal."]),
        (WREN, JACKAL, "ole", ["Wren hits Jackal for 5."]),
        (VEIL, WREN, "", ["Stranger 7F3A hits Wren."]),
        (DUKE, WREN, "", ["Someone unseen hits Wren."]),
        (DUKE, WREN, "pia", ["Duke hits Wren for 5."]),
        (DUKE, JACKAL, "pia", ["Duke hits Jackal."]),
        (DUKE, JACKAL, "ole", ["Someone unseen hits Jackal."]),
        (DUKE, DUKE, "ole", []),
    ],
)
def test_each_reader_gets_the_line_or_what_they_would_notice(roll, attacker, target, member_id, lines):
    hit(roll, attacker, target)
    assert read(roll, member_id).trace.lines == lines


def test_a_forgotten_mark_hides(roll):
    roll.say("Jackal has 3 Health.", about=[JACKAL])
    roll.note(Event(kind=EventKind.DAMAGE, target="jackal", damage=2), about=[JACKAL])
    assert (read(roll).trace.lines, read(roll).events) == ([], [])
    error = not_allowed("OUT_OF_RANGE", "Duke is 9 m away.")
    assert error_for(error, "ole").message == "The rules refuse this (out of range). The Gamekeeper can tell you why."


def test_a_noticed_event_keeps_only_what_is_named_and_its_readers_own_lines(roll):
    hit(roll, WREN, JACKAL)
    whole = Event(kind=EventKind.SHOT, actor="wren", target="jackal", success=True, total=7, weapon="Laser")
    roll.note(whole, about=[WREN, JACKAL], noticed=["weapon"])
    plain = {"kind": EventKind.SHOT, "actor": "wren", "target": "jackal", "success": True, "weapon": "Laser"}
    assert read(roll).events == [Event(**plain, summary="Wren hits Jackal.")]
    assert read(roll, "ole").events == [Event(**plain, total=7, summary="Wren hits Jackal for 5.")]


def test_a_secret_of_the_games_own_is_told_to_no_controller(roll):
    with roll.if_seen(DUKE):
        roll.say("The floor creaks.", about=())
        with roll.secretly():
            roll.say("It is a trap.", about=())
    assert [read(roll, member_id).trace.lines for member_id in ("pia", "ole")] == [["The floor creaks."], []]


def test_a_die_is_open_unless_it_would_show_a_name_or_a_figure(roll):
    for owner in (WREN, JACKAL, VEIL, DUKE):
        roll.die(6, "the shot", by=owner)
    roll.die(12, "the damage", by=JACKAL, about=[JACKAL])
    assert [one.secret for one in roll.trace.rolls] == [False, False, True, True, True]


def test_an_addressed_refusal_has_a_plain_form():
    whole = not_allowed("OUT_OF_RANGE", "Duke is 9 m away.")
    error = addressed(whole, about=[DUKE], plain=lambda reader: f"{reader.name(DUKE)} is too far away.")
    assert [error_for(error, one).message for one in ("pia", "ole")] == [
        whole.message,
        "Someone unseen is too far away.",
    ]


def test_the_log_says_what_was_done_to_a_record(gamekeeper, pia):
    duke = gamekeeper.keep({**GREY, "name": "Duke"}, visibility=None)
    path = f"/records/{duke['id']}"

    def summaries(verb, address, body=None):
        gamekeeper.do(verb, address, body)
        return gamekeeper.events()[-1]["summary"], pia.events()[-1]["summary"]

    def edit(**fields):
        return summaries("PATCH", path, {"value": {**gamekeeper.value(duke), **fields}})

    assert edit(secrecy={}) == ("Gamekeeper brought Duke into view.", "Gamekeeper brought a stranger into view.")
    assert summaries("PATCH", path, {"visibility": "public"}) == ("Gamekeeper revealed Duke.",) * 2
    assert summaries("PATCH", path, {"controllers": {"memberIds": [pia.id]}}) == ("Gamekeeper handed Duke to Pia.",) * 2
    assert edit(gamekeeperNotes="A clone") == ("Gamekeeper privately edited Duke.", "")
    assert edit(strong=4) == ("Gamekeeper edited Duke.",) * 2
    undo = {"event": gamekeeper.do("GET", "/events")["undoableEvent"]}
    assert summaries("POST", "/events:undo", undo) == (
        "Gamekeeper took this back: Gamekeeper edited Duke.",
        "Gamekeeper took back their last change.",
    )
    assert summaries("DELETE", path)[0] == "Gamekeeper deleted Duke."


def test_a_concealed_figure_is_absent_and_the_gamekeepers_zero_is_there(gamekeeper, pia):
    masked = gamekeeper.keep({**GREY, "secrecy": {"revealedFields": ["name", "job"]}})
    assert pia.value(masked).keys() == {"@type", "record", "externalId", "secrecy", "name", "job"}
    assert gamekeeper.value(masked)["npc"] is False
