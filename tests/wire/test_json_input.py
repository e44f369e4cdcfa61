import pytest

from starkeeper.core.errors import CallError
from starkeeper.gen.onedice.v1.check_service_pb import Difficulty, ResolveCheckRequest
from starkeeper.gen.v1.record_service_pb import CreateRecordRequest
from starkeeper.wire.json_input import decode_json, read_message
from support.calls import fields_of, refusal


def read(data):
    return read_message(ResolveCheckRequest, decode_json(data))


@pytest.mark.parametrize(
    ("data", "field", "words"),
    [
        (b'{"character": {"maxHelth": 3}}', "character.maxHelth", 'Did you mean "maxHealth"?'),
        (b'{"modifiers": [{}, {"value": "two"}]}', "modifiers[1].value", 'a whole number, not "two"'),
        (b'{"character": {"skills": {"Climb": 1.5}}}', 'character.skills["Climb"]', "a whole number, not 1.5"),
        (b'{"character": {"skills": ["Climb"]}}', "character.skills", "an object, not a list"),
        (b'{"modifiers": [null]}', "modifiers[0]", "an object, not null"),
        (b'{"target": 99999999999}', "target", "a smaller number"),
        (b'{"target": NaN}', "target", "a whole number"),
        (b'{"difficulty": "tricky"}', "difficulty", "DIFFICULTY_HARD"),
        (b'{"skillName": "\\ud800"}', "", "surrogate"),
        (b'{"\\ud800": 1}', "", "surrogate"),
        (b'{"character": {"traits": ["\xed\xa0\x80"]}}', "", "surrogate"),
        ('{"target": 3, "target": 4}'.encode("utf-16"), "", '"target" twice'),
        (b'{"target": true}', "target", "a whole number, not true"),
        (b'{"skillName": 7}', "skillName", "text"),
        (b"[1]", "", "an object"),
        (b'{"target": 3,\n "ability": }', "", "line 2, column 13"),
        (b'{"target": 3, "target": 4}', "", '"target" twice'),
        (b'{"skillName": "Climb", "skill_name" : "Throw"}', "", 'both "skill_name" and "skillName"'),
        (b'{"target": 3, "target": 4, "skillName": "\\u003a"}', "", '"target" twice'),
        (b'{"character": {"skills": {"a:": 1, "a:": 2}}}', "", '"a:" twice'),
        (b'{"skillName": "Climb", "skill\\u005fname": "Throw"}', "", 'both "skill_name" and "skillName"'),
        (b'{"skillName": "a\nb"}', "", "string at the end of line 1"),
        ('{"skillName": "é"}'.encode("cp1252"), "", "Save it as UTF-8"),
        (b"[" * 100_000, "", "nests too deeply"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_unreadable_json_is_refused_with_its_place(data, field, words):
    with pytest.raises(CallError) as caught:
        read(data)
    assert fields_of(caught.value) == [field]
    assert words in caught.value.message


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_json_may_be_any_unicode_and_a_blank_is_an_empty_object(encoding, mark):
    assert decode_json(f'{mark}{{"name": "Zoë 🚀"}}'.encode(encoding)) == {"name": "Zoë 🚀"}
    assert decode_json(f"{mark}\r\n".encode(encoding)) == decode_json(mark.encode(encoding)) == {}


@pytest.mark.parametrize("spelling", ["DIFFICULTY_VERY_DIFFICULT", "very difficult", "Very-Difficult"])
def test_an_enum_is_read_as_people_say_it(spelling):
    assert read(b'{"difficulty": "%s"}' % spelling.encode()).difficulty == Difficulty.VERY_DIFFICULT


def test_every_broken_bound_is_reported_with_its_path():
    request = {"ability": -1, "target": 3, "modifiers": [{"value": 101}], "abilityName": 9}
    error = refusal("onedice/checks:resolve", request)
    assert sorted(fields_of(error)) == ["ability", "abilityName", "modifiers[0].value"]
    assert "ability must be from 0 to 100, not -1." in error.message


def test_an_any_cannot_hold_another():
    inner = {"@type": "type.googleapis.com/starkeeper.v1.CreateRecordRequest", "value": {"@type": "onedice.Character"}}
    with pytest.raises(CallError) as caught:
        read_message(CreateRecordRequest, {"value": inner})
    assert fields_of(caught.value) == ["value.@type"]
