import json

import click
import pytest

from starkeeper.cli.reading import read_contents
from starkeeper.core.errors import CallError
from support.calls import call_message
from support.workbooks import Sheet, ods, xlsx

HEADER = ["Name", "Strong", "Clever", "Quick"]
ADA = {"name": "Ada", "strong": 2, "clever": 2, "quick": 2}


def read(data, *, force=False):
    return read_contents(data if isinstance(data, bytes) else data.encode(), encoding="UTF-8", force=force)


def names(data, **flags):
    return [character.name for character in read(data, **flags).game.values]


def test_a_workbook_holds_a_roster_or_a_chart_and_a_problem_names_its_sheet(capsys):
    assert names(xlsx(Sheet("Crew", [[], HEADER, ["Ada", 2, 2, 2], ["Bo", "x", 1, 1]])), force=True) == ["Ada"]
    assert 'Sheet "Crew", row 4: ' in capsys.readouterr().err
    (cluster,) = read(ods(Sheet("Map", [["Cell", "Name"], [8, "Tarn"]]))).chart["sector"].clusters
    assert cluster.systems[0].sir.startswith("008 - Tarn")


def test_a_filled_in_sheet_is_read():
    assert names(call_message("onedice/sheets:print", {"characters": [ADA], "fillable": True}).data) == ["Ada"]


def test_json_that_the_page_exported_is_read_for_any_game():
    assert names(json.dumps([{"@type": "type.googleapis.com/starkeeper.onedice.v1.Character", **ADA}])) == ["Ada"]
    assert names('[{"@type": "serenity.Character", "name": "Ada"}]') == ["Ada"]


@pytest.mark.parametrize(
    ("data", "what"),
    [
        ("Hex\tName\tUWP\n0102\tTarn\tC552100-7\n", "Traveller"),
        ('{"sector": {}, "system": {}, "planet": {}}', "Stars Without Number"),
        (b"\x89PNG\r\n", "a picture"),
    ],
)
def test_another_tools_file_gets_one_message(capsys, data, what):
    with pytest.raises(CallError, match=what):
        read(data)
    assert capsys.readouterr().err == ""


def test_a_chart_with_no_good_row_gets_a_charts_problems(capsys):
    with pytest.raises(click.ClickException):
        read("Cell,Name,Stars\n8,Tarn,G2 V\n")
    assert capsys.readouterr().err.startswith('Line 2: The star "G2 V"')


@pytest.mark.parametrize("line", ["002 - Lair - G-V Station [hiden]", "001 - Tarn - G-V Station [hidden]"])
def test_force_does_not_pass_over_an_error_about_secrecy(line):
    with pytest.raises(click.ClickException, match="may hide something"):
        read(f"001 - Tarn - G-V Station\n{line}", force=True)


def test_a_crowded_chart_keeps_the_secrecy_of_its_clusters():
    chart = read("Cluster 7 [hidden]\n001 - Tarn - G-V Station\n001 - Wick - G-V Station").chart
    assert [system.secrecy.hidden for system in chart["systems"]] == [True, True]


def test_a_sheet_with_misspelt_kit_prints_with_a_warning_for_each_name():
    kit = {"species": "Mantis", "gear": [{"name": "Power Armur"}, {"name": "Lucky Coin"}]}
    kit["weapons"] = [{"name": "Lazer Pistol"}, {"name": "Lazer Rifle", "skill": "Shooting", "damage": 3}]
    warnings = call_message("onedice/sheets:print", {"characters": [ADA | kit]}).warnings
    assert [warning.split("Did you mean ")[1] for warning in warnings] == [
        '"Mantid"?',
        '"Power Armour"?',
        '"Laser Pistol"?',
    ]
