from starkeeper.gen.onedice.v1.healing_service_pb import RestPatientsResponse, TreatPatientResponse
from starkeeper.secrecy.views import player_view
from starkeeper.wire.json_input import read_message


def view(kind, value, **how):
    return player_view(read_message(kind, value), **how)


def test_hidden_things_and_secret_fields_are_absent():
    patients = [
        {"name": "Spy", "secrecy": {"hidden": True}},
        {"name": "Grey", "strong": 3, "gamekeeperNotes": "a clone"},
        {"name": "Guard", "externalId": "t1", "strong": 2, "health": 4, "secrecy": {"revealedFields": ["name"]}},
    ]
    expected = [
        {"name": "Grey", "strong": 3},
        {"name": "Guard", "externalId": "t1", "secrecy": {"revealedFields": ["name"]}},
    ]
    assert view(RestPatientsResponse, {"patients": patients}) == read_message(
        RestPatientsResponse, {"patients": expected}
    )


def test_a_secret_field_cannot_be_revealed():
    patient = {"gamekeeperNotes": "a clone", "secrecy": {"revealedFields": ["gamekeeperNotes"]}}
    assert not view(TreatPatientResponse, {"patient": patient}).patient.has_field("gamekeeper_notes")


def test_a_trace_loses_its_seed_and_its_secret_dice_and_lines():
    rolls = [{"sides": 6, "face": 2, "secret": True}, {"sides": 6, "face": 5}]
    trace = {"seed": "x", "rolls": rolls, "lines": ["open", "secret"], "secretLines": [1], "rulings": ["half-die"]}
    expected = {"trace": {"rolls": rolls[1:], "lines": ["open"]}}
    assert view(TreatPatientResponse, {"trace": trace}) == read_message(TreatPatientResponse, expected)


def test_derived_results_go_only_when_asked_and_the_original_is_untouched():
    reply = read_message(TreatPatientResponse, {"success": True, "total": 9})
    assert player_view(reply, hide_derived=True) == TreatPatientResponse(success=True)
    assert player_view(reply).total == reply.total == 9
