import datetime

import pytest

from starkeeper.engine.files.workbooks.sheets import read_sheets
from starkeeper.engine.files.workbooks.text import source_of
from support.calls import call, refusal
from support.workbooks import FORMATS, Sheet, encoded, xls, xlsx

HEADER = ["Name", "Strong", "Clever", "Quick"]
CREW = Sheet("Crew", [[*HEADER, "Credits", "Notes"], ["Zoë", 3.0, 1, 2, 1250.0, "One,\ntwo"], ["Bo", 2, 2, 2]])
CREW_AS_CSV = 'Name,Strong,Clever,Quick,Credits,Notes\nZoë,3,1,2,1250,"One,\ntwo"\nBo,2,2,2'


def read(route, *sheets):
    """This reads the workbook in this process, which is quicker."""
    return call(f"onedice/{route}", {"text": source_of(read_sheets(xls(*sheets))).text})


def hidden(things):
    return {thing["name"]: "secrecy" in thing for thing in things}


def clusters(reply):
    return {one["number"]: [system["name"] for system in one["systems"]] for one in reply["sector"]["clusters"]}


@pytest.mark.parametrize(
    ("save", "route"), [*((save, "rosters:parse") for save in FORMATS), (xlsx, "statBlocks:parse")]
)
def test_a_roster_reads_as_its_csv_does(save, route):
    reply = call(f"onedice/{route}", {"workbook": encoded(save(CREW))})
    assert reply == call(f"onedice/{route}", {"text": CREW_AS_CSV})
    assert [(one["name"], one["health"], one.get("credits", 0)) for one in reply["characters"]] == [
        ("Zoë", 9, 1250),
        ("Bo", 6, 0),
    ]


def test_a_map_reads_as_its_csv_does():
    route = "sectors:import"
    rows = [["Cluster", "Cell", "Name", "Port"], [7, 8.0, "Tarn", 3], [None, 24, "Kettle"], [8, 3, "Wick", 0]]
    reply = call(f"onedice/{route}", {"workbook": encoded(xlsx(Sheet("Map", rows, merges={(1, 0): 2})))})
    assert reply == call(f"onedice/{route}", {"text": "Cluster,Cell,Name,Port\n7,8,Tarn,3\n7,24,Kettle\n8,3,Wick,0"})
    assert reply["problems"] == []


def test_a_problem_has_its_sheet_and_row_and_a_date_is_named_as_one():
    foes = Sheet("Foes", [[], [*HEADER, "Health"], ["Cy", 1, 1, 1], ["Di", 2, 2, 2, datetime.date(2026, 4, 6)]])
    reply = call("onedice/rosters:parse", {"workbook": encoded(xlsx(CREW, Sheet("Loot", [["Gold", 3]]), foes))})
    assert [one["name"] for one in reply["characters"]] == ["Zoë", "Bo", "Cy"]
    passed, date = reply["problems"]
    assert (passed["sheet"], passed["warning"], date["sheet"], date["line"]) == ("Loot", True, "Foes", 4)
    assert "makes a date of something like 4/6" in date["message"]


def test_a_call_takes_a_text_or_a_workbook():
    assert refusal("onedice/rosters:parse", {"text": "a", "workbook": "UEs="}).reason == "INVALID_FIELD"


@pytest.mark.parametrize("more", [{"name": "Foes", "is_hidden": True}, {"name": "GM only"}, {"name": "Secret NPCs"}])
def test_a_hidden_sheet_hides_its_own_characters_whatever_their_cells_say(more):
    foes = Sheet(rows=[[*HEADER, "Hidden"], ["Cy", 1, 1, 1, False]], **more)
    assert hidden(read("rosters:parse", foes, CREW)["characters"]) == {"Cy": True, "Zoë": False, "Bo": False}


def test_a_hidden_row_is_hidden_and_hidden_notes_are_the_gamekeepers():
    reply = read("rosters:parse", Sheet("Crew", CREW.rows, hidden_rows=(2,), hidden_columns=(5,)))
    zoe, _ = reply["characters"]
    assert hidden(reply["characters"]) == {"Zoë": False, "Bo": True}
    assert (zoe["notes"], zoe["gamekeeperNotes"]) == ("", "One,\ntwo")


@pytest.mark.parametrize(
    ("route", "rows"), [("rosters:parse", CREW.rows), ("sirs:parse", [["Cell", "Port"], [1, 3]])], ids=["roster", "map"]
)
def test_a_hidden_column_that_players_would_see_stops_the_import(route, rows):
    reply = read(route, Sheet("One", rows, hidden_columns=(1,)))
    assert [problem["aboutSecrecy"] for problem in reply.pop("problems")] == [True]
    assert not reply.get("characters")
    assert not reply.get("systems")


def test_a_map_keeps_the_secrets_of_its_hidden_sheets_rows_and_columns():
    header = ["Cluster", "Cell", "Name", "Remarks", "Cluster name"]
    shown = Sheet("Map", [header, [1, 1, "Tarn", "A trap"], [1, 2, "Kettle"]], hidden_rows=(2,), hidden_columns=(3,))
    unseen = Sheet("More", [header, [1, 3, "Wick", None, "Doom"], [2, 1, "Lair", None, "Pirate Reach"]], is_hidden=True)
    first, second = read("sectors:import", unseen, shown)["sector"]["clusters"]
    assert hidden(first["systems"] + second["systems"]) == {"Tarn": False, "Kettle": True, "Wick": True, "Lair": True}
    assert hidden([first, second]) == {"": False, "Pirate Reach": True}
    assert (first["systems"][0]["remarks"], first["systems"][0]["notes"]) == ([], "Remarks: A trap")


def test_each_sheet_may_be_a_cluster_in_columns_or_as_sirs():
    one = Sheet("Cluster 1", [["Cell", "Name"], [1, "Tarn"]])
    two = Sheet("Cluster 02", [["SIR"], ["001 - Wick - M-V Station Art, Pets"]])
    reply = read("sectors:import", one, two, Sheet("Read me", [["Hello"]]))
    assert (clusters(reply), reply["sector"]["name"]) == ({1: ["Tarn"], 2: ["Wick"]}, "")
    assert [problem["warning"] for problem in reply["problems"]] == [True]


def test_stat_blocks_may_be_in_a_column():
    shown = Sheet("Crew", [["Ada S 2, C 2, Q 2"], ["Bo S 1, C 2, Q 3"]], hidden_rows=(1,))
    reply = read("statBlocks:parse", Sheet("Foes", [["Cy S 1, C 1, Q 1"]], is_hidden=True), shown)
    assert hidden(reply["characters"]) == {"Cy": True, "Ada": False, "Bo": True}
