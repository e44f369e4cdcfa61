"""`forms/` has the blank sheet as pdf.js 4.10 and MuPDF saved it with `answers.json`, and one that 0.1.0 printed."""

import base64
import gzip
import io
import json
from pathlib import Path

import pypdf
import pytest

from starkeeper.systems.onedice import catalog
from support.calls import call, call_message, refusal
from support.forms import typed_in

FORMS = Path(__file__).with_name("forms")
GREY = {"name": "Grey Asher", "strong": 3, "clever": 1, "quick": 2, "skills": {"Bruiser": 2}}
ABILITIES = {"Strong": "2", "Clever": "2", "Quick": "2"}


def form(*characters):
    return call_message("onedice/sheets:print", {"characters": characters, "fillable": True}).data


def request_for(data):
    return {"pdf": base64.b64encode(data).decode()}


def read(data, **more):
    return call("onedice/sheets:read", request_for(data) | more)


def messages(reply):
    return [problem["message"] for problem in reply["problems"]]


def saved(writer):
    data = io.BytesIO()
    writer.write(data)
    return data.getvalue()


@pytest.fixture(scope="module")
def blank():
    return form()


@pytest.fixture(scope="module")
def greys_form():
    return form(GREY)


@pytest.mark.parametrize("program", ["pdfium", "pdfjs", "mupdf"])
def test_a_blank_sheet_reads_the_same_whichever_program_filled_it_in(program, blank):
    if program == "pdfium":
        data = typed_in(blank, json.loads((FORMS / "answers.json").read_bytes()))
    else:
        data = gzip.decompress((FORMS / f"{program}.pdf.gz").read_bytes())
    reply = read(data)
    [marr] = reply["characters"]
    assert (marr["name"], marr["job"], marr["credits"]) == ("Éloïse Marr", "Pilot", 1250)
    # Health is 3 x Strong 2, less two crosses. Defence is 3 x Quick 3, and the plating's 2.
    assert (marr["maxHealth"], marr["health"], marr["effective"]["defence"]) == (6, 4, 11)
    assert marr["skills"] == {"Cooking": 1, "Pilot": 2, "Shooting": 1}
    weapons = [(weapon["name"], weapon["skill"], weapon["range"]) for weapon in marr["weapons"]]
    assert weapons == [("Laser Pistol", "Shooting", 50), ("Zapper", "Shooting", 30)]
    assert [(item["name"], item["quantity"]) for item in marr["gear"]] == [("Medi-Pack", 2), ("Plating", 1)]
    assert marr["notes"] == "Owes a favour (a big one)."
    assert [problem["warning"] for problem in reply["problems"]] == [True, True]


def test_a_form_from_the_first_release_is_read():
    reply = read(gzip.decompress((FORMS / "first-release.pdf.gz").read_bytes()))
    [grey] = reply["characters"]
    assert (grey["health"], grey["maxHealth"], grey["skills"]) == (7, 9, {"Bruiser": 2, "Shooting": 1})
    assert [thing["name"] for thing in grey["weapons"] + grey["gear"]] == ["Laser Rifle", "Medi-Pack"]
    assert reply["problems"] == []


def as_played(character):
    value = {"@type": "onedice.Character", **character}
    return {key: one for key, one in call("edits:apply", {"value": value})["value"].items() if key != "@type"}


def test_what_is_printed_comes_back_whole():
    own = {
        **GREY,
        "name": "Żółć Иван <b>",
        "psi": 1,
        "health": 5,
        "stuntPoints": 2,
        "experience": 1200,
        "credits": 0,
        "highGravityNative": True,
        "unspentSkillPoints": 2,
        "skills": {"Craft (Mining)": 1, "Cooking": 2, "Telepathy": 1},
        "skillAbilities": {"Cooking": "ABILITY_QUICK"},
        "weapons": [
            {"name": "Ladle", "skill": "Cooking", "damage": 1, "thrownRange": 4, "notes": "Dented; beloved"},
            {"name": "Laser Rifle", "damage": 9},
        ],
        "gear": [
            {"name": "Apron, heavy", "effects": {"defence": 1, "move": -5, "skills": {"Cooking": 1}}, "notes": "Red"},
            {"name": "Boots", "effects": {"move": 10}, "stowed": True},
            {"name": "Pins", "quantity": 1500, "notes": "Loose"},
        ],
        "notes": "A long first paragraph, which runs over several lines of the sheet. " * 3 + "End.\n\nA second.",
    }
    carriers = [
        {**GREY, "weapons": [{"name": weapon.name} for weapon in catalog.WEAPONS if not weapon.round]},
        {**GREY, "gear": [{"name": item.name} for item in catalog.GEAR], "weapons": [{"name": "Laser Rifle"}]},
    ]
    aliens = [{**GREY, "strong": 1, "species": species.name} for species in catalog.species(None)]
    characters = [as_played(one) for one in (own, *carriers, *aliens)]
    reply = read(form(*characters))
    assert messages(reply) == []
    for before, after in zip(characters, reply["characters"], strict=True):
        assert as_played(after) == before


@pytest.mark.parametrize(
    ("answers", "expected", "message"),
    [
        ({"Health box 9": True, "Health box 8": True}, {"health": 7}, None),
        ({"Health (2)": "4", "Stunt Points box 6": True}, {"health": 4, "stuntPoints": 5}, None),
        (
            {"Health (2)": "4", "Health box 9": True},
            {"health": 4},
            "Health is 4 as written, though the crosses leave 8.",
        ),
        ({"Quick": "4"}, {"defence": 9, "move": 20}, "Defence 9 is kept as written. By the rules it would be 12."),
        ({"Gear": "Plating (Defence +2)"}, {"defence": 9}, "Defence 9 lacks the gear's +2, so it is now 11."),
        ({"Credits": "2M"}, {"notes": "Credits: 2M"}, 'Credits must be a whole number, not "2M".'),
        ({"Credits": "1.250"}, {"notes": "Credits: 1.250"}, 'Credits must be a whole number, not "1.250".'),
        ({"Weapons Weapon": "Doom ray"}, {"notes": "Weapon: Doom ray"}, "Write its skill, such as Shooting"),
        ({"Skills Skill (2)": "Pilot"}, {"notes": "Skill: Pilot"}, "A skill needs a name, and a rank"),
        ({"Gear": "x" * 101}, {"gear": []}, "is too long for a name"),
        ({"Traits and conditions": "Seasick"}, {"notes": "Trait: Seasick"}, '"Seasick" is kept as a note'),
    ],
)
def test_a_players_changes_are_read_or_reported(greys_form, answers, expected, message):
    reply = read(typed_in(greys_form, answers))
    [grey] = reply["characters"]
    assert {key: grey[key] for key in expected} == expected
    assert message in messages(reply)[0] if message else messages(reply) == []


def test_forms_that_were_joined_are_read_sheet_by_sheet(blank):
    writer = pypdf.PdfWriter()
    for data in (typed_in(blank, {"Name": "Half done", "Strong": "2"}), blank, typed_in(blank, ABILITIES)):
        writer.append(io.BytesIO(data))
    reply = read(saved(writer), npc=True)
    assert [(one["strong"], one["npc"]) for one in reply["characters"]] == [(2, True)]
    [problem] = reply["problems"]
    assert (problem["line"], problem["warning"]) == (1, False)
    assert problem["message"] == "Half done was not read. It needs Clever. Mend the PDF, and save it again."
    assert messages(read(blank)) == ["Nothing is filled in. Save the form after typing in it, and read the saved file."]


def test_any_other_file_is_refused_with_its_cause(blank):
    locked, long, other = (pypdf.PdfWriter(clone_from=io.BytesIO(blank)) for _ in range(3))
    locked.encrypt("secret")
    for _ in range(100):
        long.add_blank_page()
    del other.pages[0].annotations[1:]
    files = {
        "is not a PDF": b"Name,Strong",
        "is damaged": blank[:300],
        "is locked": saved(locked),
        "over 100 pages": saved(long),
        "has no form fields": call_message("onedice/sheets:print", {}).data,
        "is not one of Starkeeper's": saved(other),
        "at most 8000000 bytes": blank + bytes(8_000_000),
    }
    for cause, data in files.items():
        assert cause in refusal("onedice/sheets:read", request_for(data)).message


def test_long_text_shrinks_until_all_of_it_shows(blank):
    words = "A long remark about the harbour master of Tycho Deep, and then rather more about his dog. " * 2
    filled = pypdf.PdfReader(io.BytesIO(typed_in(blank, {"Weapons Notes": words})))
    [field] = [one.get_object() for one in filled.pages[0].annotations if one.get_object()["/T"] == "Weapons Notes"]
    drawn = pypdf.generic.ContentStream(field["/AP"]["/N"], filled).operations
    [size] = {float(operands[1]) for operands, operator in drawn if operator == b"Tf"}
    lines = sum(operator == b"Tj" for _, operator in drawn)
    _, bottom, _, top = field["/Rect"]
    assert lines > 1
    assert lines * size <= top - bottom


def test_a_level_may_be_an_ordinal_and_a_slip_in_the_job_is_pointed_out(blank):
    reply = read(typed_in(blank, {"Name": "Zoe", "Job": "Pilto", "Level": "2nd", **ABILITIES}))
    assert [(one["job"], one["level"]) for one in reply["characters"]] == [("Pilto", 2)]
    assert messages(reply) == ['Zoe: The job "Pilto" is not in the catalogue. Did you mean "Pilot"?']
