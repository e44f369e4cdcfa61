from support import pdf
from support.calls import call_message, fields_of, refusal

ROUTE = "adventure/sheets:print"
OYA = {"name": "Oya Tern", "agility": 4, "perception": 3, "skills": {"Observation": 2, "Stealth": 3}}


def test_a_sheet_adds_up_the_dice_of_every_skill_on_one_page():
    sheet = call_message(ROUTE, {"characters": [{**OYA, "impaired": True, "movement": 5}], "blanks": 1})
    own, blank = pdf.pages(sheet.data)
    # Attribute plus rank; an untrained skill rolls the attribute alone. Impaired, Movement 5 is halved to 2.
    rows = ["Stealth Agility 3 7", "Observation Perception 2 5", "Acrobatics Agility 4", "Logic Intelligence 2"]
    assert [words for words in [*rows, "Oya Tern Scout", "Movement 2"] if words not in own] == []
    assert "Stealth Agility Survival" in blank
    pdf.assert_legible(sheet.data)


def test_someone_known_in_part_has_nothing_worked_out():
    view = {"name": "Oya", "skills": {"Stealth": 3}, "secrecy": {"revealedFields": ["name", "skills"]}}
    text = pdf.text(call_message(ROUTE, {"characters": [view]}).data)
    assert ("Stealth 3" in text, "Agility ?" in text, "Dice" in text) == (True, True, False)


def test_a_refusal_names_the_character():
    assert fields_of(refusal(ROUTE, {"characters": [OYA, {"skills": {"Juggling": 1}}]})) == ["characters[1].skills"]
