import pytest

from starkeeper.core.errors import CallError
from starkeeper.engine.ids import by_path, new_id, require_distinct
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.v1.records_pb import Record


def test_ids_come_from_names_and_are_numbered_past_those_taken():
    taken = {"c-beam-2"}
    names = ["C-Beam", "c beam!", "C-Beam", "???", "Żółw", "x" * 200]
    made = [new_id(name, taken, "ship") for name in names]
    assert made == ["c-beam", "c-beam-3", "c-beam-4", "ship", "żółw", "x" * 56]


def test_a_stored_record_is_refused_the_second_time_but_inline_copies_are_not():
    stored, inline = Character(record=Record(id="r1")), Character(record=Record())
    require_distinct(by_path("crew", [inline, inline, None, stored]))
    with pytest.raises(CallError) as refusal:
        require_distinct(by_path("crew", [stored, inline, stored], "character"))
    assert (refusal.value.reason, refusal.value.violations[0].field) == ("INVALID_STATE", "crew[2].character")
