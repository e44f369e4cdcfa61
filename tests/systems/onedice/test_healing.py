from support.calls import call


def test_a_patient_remembers_no_more_failed_healers_than_there_is_room_for():
    waits = {f"Doctor {n}": 1 if n == 7 else 20 for n in range(100)}
    patient = {"strong": 2, "clever": 2, "quick": 2, "health": 1, "injuries": {"healerWaits": waits}}
    healer = {"name": "Ines", "strong": 2, "clever": 2, "quick": 2, "skills": {"Medicine": 1}}
    request = {"healer": healer, "patient": patient, "mending": "one_die", "dice": {"faces": [1]}}
    after = call("onedice/patients:treat", request)["patient"]["injuries"]["healerWaits"]
    assert after.keys() ^ waits.keys() == {"Doctor 7", "Ines"}
