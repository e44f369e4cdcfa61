"""Whatever may be a mark of secrecy leaves nothing public, in each kind of file, and secrecy comes back from each."""

import json

import pytest

from support.calls import call, call_message, refusal

TARN = "001 - Tarn - G-V Station"
LAIR = "002 - Lair - G-V Station"
ADA = "Ada S 2, C 2, Q 2, Sk Pilot 1 X 5"
HEADER = "Name,Strong,Clever,Quick"
MARKS = [
    *("[hidden]", "(secret)", "{GM only}", "<hidden>", "HIDDEN", "[DM only]", "[hiden]", "(hiden)", "[geheim]", "[?]"),
    *("(hidden from players)", "- hidden", "*secret*", "(not for the players)", "GM's eyes only", "- do not reveal"),
    "[the players must not learn of this before the third night]",
]
BANNERS = ["GM ONLY", "Secret", "Hidden below", "# hidden", "# Players must not see these", "--- SPOILERS ---"]


def public(text):
    """Return the names that players would get from an imported map."""
    sector = call("onedice/sectors:import", {"text": text}).get("sector")
    if not sector or "secrecy" in sector:
        return []
    shown = [cluster for cluster in sector["clusters"] if "secrecy" not in cluster]
    return [system["name"] for cluster in shown for system in cluster["systems"] if "secrecy" not in system]


def sheets(text):
    reply = call("onedice/statBlocks:parse", {"text": text})
    return [*reply["characters"], *reply["ships"], *reply["vehicles"]]


def public_sheets(text):
    return [sheet["name"] for sheet in sheets(text) if "secrecy" not in sheet]


@pytest.mark.parametrize("mark", MARKS)
def test_a_mark_in_any_place_of_a_map_leaves_nothing_public(mark):
    for text in (
        f"{LAIR} Art {mark}",
        f"Cluster 7: Amber {mark}\n{LAIR}",
        f"Sector: Rim {mark}\n{LAIR}",
        f"Rim {mark}\n{LAIR}",
        f"{LAIR} Pirate\nBase {mark}",
        f"Cell,Name\n2,Lair {mark}",
        f"Cell,Name,Remarks,Players know\n2,Lair,Art {mark},known",
        f"Cell,Name,Cluster name\n2,Lair,Amber {mark}",
        f"Cell,Name,Cluster name\n99,Far,Amber {mark}\n2,Lair,",
        f"Cluster,Cell,Name\n7 {mark},1,Far\n,2,Lair",
    ):
        assert public(text) == [], text


@pytest.mark.parametrize("mark", MARKS)
def test_a_mark_in_any_place_of_a_sheet_leaves_nothing_public(mark):
    for text in (
        f"Bo {mark}, S 1, C 1, Q 1",
        f"Bo {mark}\nS 1, C 1, Q 1",
        f"Bo S 1, C 1, Q 1 X 5 {mark}",
        f"Mule, S 5 Q 2 H 11 D 6 Mv 40 Cr 2/6 {mark}",
        f"Tub, S 4 Q 3 H 20 D 8 Mv 3 Ju 1 Cr 4 Sz med {mark}",
    ):
        assert public_sheets(f"{ADA}\n\n{text}") == ["Ada"], text
    assert public_sheets(f"{HEADER}\nAda,2,2,2\nBo {mark},1,1,1") == ["Ada"]


@pytest.mark.parametrize("banner", BANNERS)
def test_a_line_that_marks_a_secret_hides_all_under_it(banner):
    assert public(f"{TARN}\n\n{banner}\n{LAIR}\nCluster 2\n{LAIR}") == ["Tarn"]
    assert public(f"Cell,Name\n1,Tarn\n{banner},\n2,Lair") == ["Tarn"]
    assert public(f"{banner},\nCell,Name\n2,Lair") == []
    assert public_sheets(f"{ADA}\n\n{banner}\nBo S 1, C 1, Q 1\n\nCy S 1, C 1, Q 1") == ["Ada"]
    assert public_sheets(f"{HEADER}\nAda,2,2,2\n{banner},,,\nBo,1,1,1") == ["Ada"]
    assert public_sheets(f"{banner},,,\n{HEADER}\nBo,1,1,1") == []


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        *(("Status", "hidden"), ("Notes", "Secret"), ("Notes", "GM only"), ("Hidden", "✓"), ("Hidden", "#REF!")),
        *(("Private", "yes"), ("Show", ""), ("Shown to players?", "no"), ("GM?", "x"), ("Seen", "0"), ("", "[hidden]")),
    ],
)
def test_a_column_that_may_be_about_secrecy_leaves_nothing_public(heading, cell):
    assert public(f"Cell,Name,{heading}\n2,Lair,{cell}") == []
    assert public_sheets(f"{HEADER},{heading}\nBo,1,1,1,{cell}") == []


def test_words_that_only_speak_of_secrets_hide_nothing():
    text = "Secrets of Logres\n001 - Hidden Valley - G-V Station Secret Police (red zone)\n"
    text += "Note: The mayor has a secret, and it is hidden."
    assert public(text) == ["Hidden Valley"]
    assert public_sheets("Secret Agent S 2, C 2, Q 2, Sk Lore (Secret) 2") == ["Secret Agent"]
    assert public_sheets(f"{HEADER},Job,Gear,Player\nAda,2,2,2,Private,Knife (hidden),Sam") == ["Ada"]


def test_a_guess_is_explained_and_can_be_overruled():
    (warning,) = call("onedice/sirs:parse", {"text": f"{TARN} [red zone]"})["problems"]
    assert (warning["warning"], "write [known]" in warning["message"]) == (True, True)
    (tarn,) = call("onedice/sirs:parse", {"text": f"{TARN} [red zone] [known]"})["systems"]
    assert (tarn["remarks"], "secrecy" in tarn) == (["[red zone]"], False)


@pytest.mark.parametrize("text", [f"{TARN}\n{LAIR} [hiden]", f"{TARN}\n{TARN} [hidden]", "Cell,Hidden\n1,no\n2,later"])
def test_an_error_about_secrecy_gives_no_sector(text):
    reply = call("onedice/sectors:import", {"text": text})
    assert ("sector" in reply, [problem["aboutSecrecy"] for problem in reply["problems"]]) == (False, [True])


def test_an_error_about_secrecy_is_not_lost_among_hundreds_of_others():
    assert public("\n".join([TARN, *["099 - ?"] * 300, f"{LAIR} [hiden]", "099 - ?"])) == []


def test_loose_systems_keep_the_secrecy_of_their_cluster():
    reply = call("onedice/sirs:parse", {"text": f"Cluster 7: Amber [hidden]\n{LAIR}\nCluster 8\n{TARN}"})
    assert ["secrecy" in system for system in reply["systems"]] == [True, False]


def test_a_comment_on_a_heading_or_a_location_is_a_private_note():
    sector = call("onedice/sectors:import", {"text": "Cluster 7: Amber # at war\n013 - Nebula # a trap"})["sector"]
    (cluster,) = sector["clusters"]
    assert (cluster["name"], cluster["notes"], cluster["specialLocations"][0]["notes"]) == ("Amber", "at war", "a trap")


def test_json_that_hides_in_the_wrong_place_is_not_public():
    systems = [{"cell": 2, "name": "Lair"}]
    assert public(json.dumps({"systems": systems, "secrecy": {"hidden": True}})) == []
    for wrong in ({"systems": systems, "hidden": True}, {"system": systems[0], "secrecy": {"hidden": True}}):
        assert "would hide nothing" in refusal("onedice/sectors:import", {"text": json.dumps(wrong)}).message


NAMES = ["Ada", "Vale (Hidden)", "Vale [known]", "Vale [7]", "SECRET", "GM", "Amber # two"]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("secrecy", [None, {"hidden": True}])
def test_a_name_and_its_secrecy_come_back_from_every_export(name, secrecy):
    named = {"name": name, "secrecy": secrecy}
    back = []
    for kind in ("sir", "csv", "json"):
        sector = {"clusters": [{**named, "notes": "Secret", "systems": [{**named, "cell": 1, "notes": "Secret"}]}]}
        file = call_message("onedice/sectors:export", {"sector": sector, "format": kind}).data.decode()
        (cluster,) = call("onedice/sectors:import", {"text": file})["sector"]["clusters"]
        back += [cluster, *cluster["systems"]]
    person = {**named, "strong": 3, "clever": 1, "quick": 2, "notes": "GM: hello", "gear": [{"name": "Power Armour"}]}
    back += sheets(call_message("onedice/rosters:export", {"characters": [person]}).data.decode())
    vehicle = {**named, "strong": 3, "quick": 2, "maxHealth": 9, "defence": 5, "move": 9, "crew": 1}
    things = {"characters": [person], "ships": [{**named, "model": "Frigate"}], "vehicles": [vehicle]}
    back += sheets(call("onedice/statBlocks:format", things)["text"])
    assert [(one["name"], "secrecy" in one) for one in back] == [(name, bool(secrecy))] * 10


@pytest.mark.parametrize("kind", ["sir", "csv"])
def test_an_export_does_not_reveal_a_place_that_was_known_only_by_name(kind):
    systems = [{"cell": 1, "name": "Lair", "secrecy": {"revealedFields": ["name"]}}]
    file = call_message("onedice/sectors:export", {"systems": systems, "format": kind}).data.decode()
    assert call("onedice/sirs:parse", {"text": file})["systems"][0]["secrecy"]["hidden"]


def test_a_sir_with_a_remark_in_brackets_can_be_given_and_edited():
    given = {"@type": "onedice.StarCluster", "systems": [{"sir": f"{TARN} [red zone] [known]"}]}
    before = call("edits:apply", {"value": given})["value"]
    (tarn,) = before["systems"]
    edited = {**before, "systems": [{**tarn, "sir": tarn["sir"].replace("Tarn", "Wick")}]}
    (wick,) = call("edits:apply", {"before": before, "value": edited})["value"]["systems"]
    assert (wick["name"], wick["remarks"], "secrecy" in wick) == ("Wick", ["[red zone]"], False)


@pytest.mark.parametrize(
    ("note", "hides"),
    [
        ("players don't know about this yet", True),
        ("Home of the Red Hand pirates. The party hasn't found it yet.", True),
        ("The PCs are unaware that this place exists", True),
        ("Do not reveal this to the players until they have the star chart", True),
        ("Home of the Red Hand pirates and their fleet [hidden]", True),
        ("Home of the Red Hand pirates - keep it secret for now", True),
        ("Has not been discovered by the players so far", True),
        ("The players don't know that the mayor is a robot", False),
        ("GM: the mayor is a robot", False),
        ("A market world. The players don't know about this yet [known]", False),
    ],
)
def test_a_note_hides_its_subject_if_a_sentence_says_only_that(note, hides):
    shown = [] if hides else ["Lair"]
    assert public(f"Cell,Name,Notes\n2,Lair,{note}") == shown
    assert public(f"{LAIR}\nNote: {note}") == shown
    assert public_sheets(f"{HEADER},GM Notes\nLair,1,1,1,{note}") == shown


def test_a_column_of_remarks_called_gm_only_is_mended_as_its_refusal_says():
    for path, text in (("rosters", f"{HEADER},GM only\nBo,1,1,1,a spy"), ("sirs", "Cell,Name,GM only\n2,Bo,a spy")):
        (problem,) = call(f"onedice/{path}:parse", {"text": text})["problems"]
        assert (problem["aboutSecrecy"], "call it GM Notes" in problem["message"]) == (True, True)
        mended = text.replace("GM only", "GM Notes")
        assert public(mended) + public_sheets(mended) == ["Bo"]
