import csv
import io
from functools import cache
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.calls import call, call_message, refusal

EXCALIBUR = "024 - Excalibur - F-V / M-VII 440A-1-3443 Scout Base, Metal Ore"


def parse(text):
    return call("onedice/sirs:parse", {"text": text})


def exported(chart, kind):
    return call_message("onedice/sectors:export", {**chart, "format": kind}).data.decode()


def imported(text):
    reply = call("onedice/sectors:import", {"text": text})
    assert reply["problems"] == []
    return reply["sector"]


@cache
def sector():
    made = call("onedice/sectors:generate", {"dice": {"seed": "x"}, "grid": "hex", "clusters": [2, 9, 36]})["sector"]
    first, second, *_ = made["clusters"][0]["systems"]
    edits = [
        {"id": first["id"], "name": '=SUM(1;2) "Ærø", – Ко', "notes": "One, two.\nThree.", "knowledge": "hidden"},
        {"id": second["id"], "knowledge": "position only", "system": {"remarks": ["Red zone"]}},
        {"id": made["clusters"][1]["specialLocations"][0]["id"], "name": "The Maw", "notes": "-1 to all"},
        {"id": "Cluster 9", "notes": "At war."},
        {"notes": "Doomed."},
    ]
    return call("onedice/sectors:edit", {"sector": made, "edits": edits})["sector"]


def without(value, *fields):
    if isinstance(value, dict):
        return {key: without(item, *fields) for key, item in value.items() if key not in fields}
    return [without(item, *fields) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize(
    ("kind", "lost"), [("json", []), ("csv", ["seed"]), ("sir", ["seed", "id", "orbits", "mainOrbit", "mainWorld"])]
)
def test_a_sector_comes_back_from_each_kind_of_file(kind, lost):
    assert without(imported(exported({"sector": sector()}, kind)), *lost) == without(sector(), *lost)


LIMITS = {
    "size": 6,
    "atmosphere": 6,
    "water": 5,
    "moons": 5,
    "port": 6,
    "population": 10,
    "civilization": 8,
    "security": 6,
}
PIECES = ["-", " - ", " ", "–", "F-V", "Station", "Nebula", "/", ",", '"', "'", "=", "7", "é", "星", "Al", "#", "?x"]
SYSTEMS = st.fixed_dictionaries(
    {
        "cell": st.integers(1, 49),
        "name": st.lists(st.sampled_from(PIECES), max_size=5).map("".join)
        | st.text(max_size=20).filter(lambda name: "?" not in name),
        "stars": st.lists(
            st.fixed_dictionaries(
                {"type": st.sampled_from("BAFGKM"), "size": st.sampled_from(["I", "II", "III", "IV", "V", "VI", "VII"])}
            ),
            max_size=3,
        ),
    },
    optional={
        **{field: st.integers(0, most) for field, most in LIMITS.items()},
        "government": st.integers(1, 6),
        "exoticAtmosphere": st.sampled_from(["Exotic", "Low"]),
        "governmentNature": st.just("Captive"),
        "trade": st.lists(st.sampled_from(["Raw Crystals/Gems", "Processed Non-Ferrous Metal", "Art"]), max_size=2),
        "remarks": st.lists(st.sampled_from(["Red zone", "No-fly; ever", "Home of K-9"]), max_size=2),
    },
)


@given(SYSTEMS, st.sampled_from(["sir", "csv"]))
def test_whatever_is_written_is_read_back(system, kind):
    reply = parse(exported({"systems": [system]}, kind))
    (read,) = reply["systems"]
    assert reply["problems"] == []
    assert {field: read[field] for field in system} == {
        **system,
        "name": normalize("NFC", " ".join(system["name"].split())),
    }
    assert not ({*LIMITS, "government"} - system.keys()) & read.keys()


@pytest.mark.parametrize(
    "text",
    [
        "024 – Excalibur — F‑V / M−VII 440A–1–3443 Scout Base, Metal Ore",
        "024 - Excalibur - f-v / m-vii 440a-1-3443 scout base, METAL ORE",
        "  24-Excalibur-F-V/M-VII   440A - 1 - 3443   Scout  Base ,Metal Ore,  ",
        "024\tExcalibur\tFV M VII\t440A-1-3443\tScout Base; Metal Ore",
        "024\u00a0--\u00a0Excalibur -- F-V, M-VII - 440A-1-3443 - Scout Base, Metal Ore\u200b",
        f"\ufeffMy campaign\r\n===========\r\n\r\n2 of 3\r\n{EXCALIBUR}\r\n\r\n",
        f"# Rim\r* {EXCALIBUR}\r",
        f'SIR\n"{EXCALIBUR}"\n',
        'Cell,Name,Stars,Codes,Remarks\n2.40E+01,Excalibur,F-V / M-VII,440A-1-3443,"Scout Base, Metal Ore"',
        f'Id,SIR\n,"{EXCALIBUR}"\n',
        f'Cell,Name,Stars,SIR\n24,Excalibur,F-V / M-VII,"{EXCALIBUR}"',
        "sep=;\nRim;;\n\nLOCATION; system ;Stars;Codes;Remarks\n"
        "24.0;Excalibur;F-V / M-VII;440A-1-3443;Scout Base, Metal Ore\n;;;;",
    ],
)
def test_a_sir_is_read_as_people_type_and_save_it(text):
    reply = parse(text)
    assert (reply["problems"], [system["sir"] for system in reply["systems"]]) == ([], [EXCALIBUR])


@pytest.mark.parametrize("kind", ["sir", "csv", "json"])
def test_loose_systems_in_one_cell_are_written_and_read_back(kind):
    systems = [{"cell": 1, "name": name, "notes": "one\u2028two"} for name in ("One", "Two")]
    read = parse(exported({"systems": systems}, kind))["systems"]
    assert [(system["name"], system["notes"].split()) for system in read] == [
        ("One", ["one", "two"]),
        ("Two", ["one", "two"]),
    ]


def test_a_system_with_no_stars_is_not_read_again_from_its_own_sir():
    once = call("onedice/sectors:edit", {"cluster": {"systems": [{"cell": 1, "trade": ["Moon cheese"]}]}})["cluster"]
    assert call("onedice/sectors:edit", {"cluster": once})["cluster"] == once


def test_a_name_keeps_its_own_dashes():
    assert parse("7 — Al-Rashid - Tau–9 — G-V Station")["systems"][0]["name"] == "Al-Rashid - Tau–9"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("050 - Far - G-V Station", 'no cell "050"'),
        ("001 - Wet - G-V 449A-1-3443", '"9" is not a code for water'),
        ("001 - Oh - G-V 44OA-1-3443", '"O" is not a code for water'),
        ("001 - Lawless - G-V 440A-1-3403", '"0" is not a code for government'),
        ("001 - Dark - O-V 440A-1-3443", "has no star"),
        ("001 - Bright - G-V / G-V / G-V / G-V Station", "at most three"),
        ("001 - Short - G-V 440-1", "four codes, one and four"),
        ("001 - Shifted - G-V 440A-1-443", "Write ? for any that is not known"),
        ("Lost - G-V 440A-1-3443", "does not start with the number of a cell"),
        ("and some words", "does not start with the number of a cell"),
        ("001 - Lair - G-V Station [hiden]", "is not what players know"),
        ("Cluster 37", 'no cluster "37"'),
    ],
)
def test_a_bad_line_is_named_with_its_cause_and_the_others_are_read(line, cause):
    reply = parse(f"{EXCALIBUR}\n\n{line}\n013 - nebula")
    assert [(problem["line"], problem["warning"]) for problem in reply["problems"]] == [(3, False)]
    assert cause in reply["problems"][0]["message"]
    assert (len(reply["systems"]), len(reply["specialLocations"])) == (1, 1)


def test_text_with_no_sir_is_a_problem_and_not_a_title():
    assert [problem["line"] for problem in parse("\nDear diary")["problems"]] == [2]


def test_a_second_system_in_a_cell_is_parsed_but_not_imported():
    text = f"{EXCALIBUR}\n{EXCALIBUR}"
    assert [len(parse(text)[part]) for part in ("systems", "problems")] == [2, 1]
    reply = call("onedice/sectors:import", {"text": text})
    assert len(reply["sector"]["clusters"][0]["systems"]) == 1
    assert [(problem["line"], problem["warning"]) for problem in reply["problems"]] == [(2, False)]


def test_each_code_is_explained():
    codes = parse(EXCALIBUR)["explanations"][0]["codes"]
    assert [code["code"] for code in codes] == ["F-V", "M-VII", *"440A13443", "Scout Base", "Metal Ore"]
    expected = ["blue-white", "white dwarf", "15,000", "dense", "no water", "one moon", "frontier", "thousands"]
    expected += ["stellar", "democracy", "concealed", "facility", "export"]
    assert [word for word, code in zip(expected, codes, strict=True) if word not in code["meaning"]] == []


def test_no_cell_of_the_csv_is_a_formula():
    rows = list(csv.reader(io.StringIO(exported({"sector": sector()}, "csv"))))
    assert any("=SUM" in cell for row in rows for cell in row)
    assert [cell for row in rows for cell in row if cell.startswith(("=", "+", "-", "@"))] == []


def test_a_csv_problem_has_the_line_that_its_row_starts_on():
    text = 'Cell,Name,Notes,Port,Colour\n1,One,"two\nlines",3,red\n2,Two,,9,blue\n'
    assert [(problem["line"], problem["warning"]) for problem in parse(text)["problems"]] == [(1, True), (4, False)]


def test_a_spreadsheets_error_is_no_comment_and_a_missing_cluster_is_pointed_out():
    text = "Cluster,Cell,Name\n# a comment\n,2,Two\n#N/A,1,One\n,4,Four\n7,３,Three\n```"
    reply = parse(text)
    faults = [(problem["line"], problem["warning"]) for problem in reply["problems"]]
    assert faults == [(3, True), (4, False), (5, False)]
    assert [system["id"] for system in reply["systems"]] == ["01-002", "07-003"]


@pytest.mark.parametrize(
    "ending",
    [
        *("[hidden]", "(Hidden)", "[HIDDEN] Art", "Art [hidden] [red zone]", "[secret]", "[GM only]"),
        *("HIDDEN", "hidden", "Art, secret", "HIDDEN, Art", "SECRET # for now", "# hidden"),
    ],
)
def test_a_system_is_hidden_wherever_its_line_says_so(ending):
    assert parse(f"001 - Lair - G-V Station {ending}")["systems"][0]["secrecy"]["hidden"]


@pytest.mark.parametrize(
    "text",
    [
        "SIR,Notes\n001 - Lair - G-V Station [hidden],",
        "SIR,Players know\n001 - Lair - G-V Station (Hidden),hidden",
        "Cell,Name,Stars,Main world\n1,Lair [hidden],G-V,Station",
        "Cell,Name,Stars,Main world,Remarks\n1,Lair,G-V,Station,[hidden]",
        "Cell,Name,Stars,Main world,Hidden\n1,Lair,G-V,Station,yes",
        "Cell,Name,Stars,Main world,Secret\n1,Lair,G-V,Station,x",
        "Cell,Name,Stars,Main world,Players knows\n1,Lair,G-V,Station,hidden",
    ],
)
def test_a_system_is_hidden_wherever_its_row_says_so(text):
    assert parse(text) == parse("001 - Lair - G-V Station [hidden]")


@pytest.mark.parametrize(
    "text",
    [
        "SIR,Notes\n001 - Lair - G-V Station [hiden],",
        "SIR,Players know\n001 - Lair - G-V Station [hidden],known",
        "Cell,Name,Secret\n1,Lair,a pirate base",
        "Cell,Name,Visible\n1,Lair,no",
        "Cell,Name,Players know,Players know\n1,Lair,,hidden",
        "001 - Lair - G-V Station [keep from players]",
    ],
)
def test_a_wish_to_hide_that_cannot_be_read_leaves_nothing_public(text):
    reply = parse(text)
    assert (reply["systems"], [problem["warning"] for problem in reply["problems"]]) == ([], [False])


def test_a_sir_field_that_says_hidden_is_not_shown_to_players():
    request = {"systems": [{"sir": "001 - Lair - G-V Station [hidden]"}], "edition": "player"}
    assert refusal("onedice/sectors:export", request).reason == "BAD_SIR"


@pytest.mark.parametrize("kind", ["sir", "csv"])
def test_a_name_is_not_taken_for_a_mark(kind):
    (system,) = parse(exported({"systems": [{"cell": 1, "name": "Vale (Hidden)"}]}, kind))["systems"]
    assert (system["name"], "secrecy" in system) == ("Vale (Hidden)", False)


def test_a_quote_left_open_swallows_no_other_row():
    reply = parse('Cell,Name,Notes\n1,One,"open\n2,"Two" ,\n3,Three,"a, b"')
    assert [system["name"] for system in reply["systems"]] == ["Two", "Three"]
    assert [(problem["line"], problem["warning"]) for problem in reply["problems"]] == [(2, False)]


@pytest.mark.parametrize(
    "text",
    [
        "024 - Ex - G-V Station\nNote: Spies, mostly.  ",
        "1. 024 - Ex - G-V Station\n   - Note: Spies, mostly.",
        '024 - Ex - G-V Station\n"  Note: Spies, mostly."',
        "| SIR | Notes |\n|---|:---|\n| 024 - Ex - G-V Station | Spies, mostly. |",
    ],
)
def test_a_listing_reads_the_same_as_people_type_it(text):
    assert parse(text) == parse("024 - Ex - G-V Station\nNote: Spies, mostly.")


def test_a_clusters_note_is_dropped_only_if_it_is_repeated():
    text = "Cell,Cluster notes\n1,No pirates\n2,No pirates\n3,pirates"
    assert imported(text)["clusters"][0]["notes"] == "No pirates\npirates"


def test_json_is_held_to_the_same_bounds_and_is_no_reference_to_a_record():
    assert refusal("onedice/sectors:import", {"text": '[{"cell": 1, "port": 9}]'}).reason == "INVALID_FIELD"
    assert "record" not in imported('{"sector": {"record": {"id": "abc"}, "clusters": []}}')


@given(
    st.lists(
        st.sampled_from(
            [*PIECES, "\n", "024", "Cell,Name,Orbits\n", "Cluster ", "Note:", "440A-1-3443", "\0", "İ", "Grid: hex"]
        )
    )
)
def test_any_text_is_read_or_has_problems(pieces):
    text = "".join(pieces)
    assert all(1 <= problem["line"] <= text.count("\n") + 1 for problem in parse(text)["problems"])


@pytest.mark.parametrize("kind", ["sir", "csv"])
def test_a_system_holds_no_more_remarks_than_can_be_read_back(kind):
    own = [f"Oddity {number}" for number in range(21)]
    system = {"cell": 1, "stars": [{"type": "G", "size": "V"}], "facilities": own[:10], "trade": ["Art", "Pets"]}
    assert parse(exported({"systems": [{**system, "remarks": own[10:20]}]}, kind))["systems"][0]["remarks"] == own[:20]
    error = refusal("onedice/sectors:export", {"systems": [{**system, "remarks": own[10:]}]})
    assert (error.reason, "over 20 remarks" in error.message) == ("INVALID_STATE", True)


@pytest.mark.parametrize("kind", ["sir", "csv"])
@pytest.mark.parametrize("name", ["", "Amber", "Vale (Hidden)"])
@pytest.mark.parametrize("hidden", [[True, False], [False, True]])
def test_a_hidden_sector_or_cluster_comes_back_hidden(kind, name, hidden):
    whole, part = ({"name": name, "secrecy": {"hidden": True} if one else None} for one in hidden)
    back = imported(
        exported({"sector": {**whole, "clusters": [{**part, "number": 7, "systems": [{"cell": 1}]}]}}, kind)
    )
    assert [(one["name"], "secrecy" in one) for one in (back, back["clusters"][0])] == [(name, one) for one in hidden]


def test_nothing_is_read_under_a_hiding_heading_that_cannot_be_read():
    reply = parse("Cluster 70 [hidden]\n001 - Lair - G-V Station\nCluster 8\n002 - Home - G-V Station")
    assert [system["name"] for system in reply["systems"]] == ["Home"]


def test_a_comment_is_a_private_note():
    (system,) = parse("030 - Wick - M-V Station Dock #3, Secret Police # pirates, mostly")["systems"]
    assert (system["remarks"], system["notes"]) == (["Dock #3", "Secret Police"], "pirates, mostly")


def test_a_column_of_the_writers_own_is_kept_in_the_private_notes():
    (system,) = parse("Cell,Populaton,Notes,GM notes,Ruler\n1,3,Cold.,A trap.,Ming")["systems"]
    assert (system["population"], system["notes"]) == (3, "Cold.\nGM notes: A trap.\nRuler: Ming")


def test_nothing_is_read_under_a_heading_that_is_only_like_a_known_one():
    reply = parse("Cell,Name,Prot\n1,One,3")
    assert (reply["systems"], "Call it Port" in reply["problems"][0]["message"]) == ([], True)


def test_a_blank_cluster_is_the_one_above_as_when_cells_were_merged():
    sector = imported("Cluster,Cell,Name\n7,8,Tarn\n,24,Kettle\n8,3,Lantern\n,5,Wick")
    ids = [system["id"] for cluster in sector["clusters"] for system in cluster["systems"]]
    assert ids == ["07-008", "07-024", "08-003", "08-005"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Cell,Stars\n8,G2 V", "write G-V"),
        ("Cell,Stars\n8,K1", "write K-V"),
        ("008 - Tarn - F-V / M3III 332A-5-7542", "write M-III"),
        ("Cell,Stars\n8,O9.5 Ia", "types are B, A, F, G, K and M"),
        ("Cell,Name\n24-Jul,Tarn", "makes a date"),
    ],
)
def test_a_real_stars_class_or_a_date_is_named_as_the_cause(text, cause):
    (problem,) = parse(text)["problems"]
    assert cause in problem["message"]


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("SIR,Remarks,Port\n001 - Tarn - G-V 440A-1-3443,Pirates,5", "Port: 5\nRemarks: Pirates"),
        ("Cell,Stars,Codes,SIR\n1,G-V,440A-1-3443,002 - Vell - M-V Station", "SIR: 002 - Vell - M-V Station"),
        ("Cell,Special location,Remarks\n1,Black Hole,Keep out", "Remarks: Keep out"),
    ],
)
def test_a_cell_that_does_not_fit_its_row_goes_in_the_private_notes(text, notes):
    reply = parse(text)
    (place,) = reply["systems"] + reply["specialLocations"]
    assert (place["cell"], place["notes"]) == (1, notes)
    assert [(problem["line"], problem["warning"]) for problem in reply["problems"]] == [(2, True)]


@pytest.mark.parametrize("text", ["Name,Cell\n#1 Dock,3\nTarn,4", "Name,Cell,Notes on it\n,,Cold\nTarn,4,"])
def test_a_row_that_may_be_a_place_is_not_passed_over_in_silence(text):
    reply = parse(text)
    assert [system["name"] for system in reply["systems"]] == ["Tarn"]
    assert "passed over" in reply["problems"][-1]["message"]


def test_json_that_holds_no_map_imports_nothing():
    reply = call("onedice/sectors:import", {"text": '{"characters": [{"name": "Grey"}]}'})
    assert "sector" not in reply
    assert "holds no map" in reply["problems"][0]["message"]
