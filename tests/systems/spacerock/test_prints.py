from xml.etree import ElementTree

import pytest

from support import pdf
from support.calls import call, call_message, refusal

LONG = "The <b>Unreasonably</b> Long & Winding Name " * 4
KINDS = ["PLANET", "STRUCTURE", "ASTEROID_FIELD", "DUST_CLOUD", "BLACK_HOLE"]
HAZARDS = [{"kind": f"HAZARD_KIND_{kind}", "band": band} for kind, band in zip(KINDS, (1, 3, 4, 6, 8), strict=True)]


def built(**plan):
    return call("spacerock/ships:build", {**plan, "dice": {"seed": "print"}})["ship"]


def battle(*combatants):
    start = {"combatants": combatants, "hazards": HAZARDS, "dice": {"seed": "print"}}
    return call("spacerock/battles:start", start)["battle"]


def rendered(state, kind, **more):
    return call_message("spacerock/battles:render", {"battle": state, "format": f"PICTURE_FORMAT_{kind}", **more}).data


def test_cards_show_figures_and_keep_secrets():
    wren = {**built(name="Wren", size="Small", modules=["C-Beam"]), "gamekeeperNotes": "Stolen"}
    giant = built(name=LONG, size="Giant", modules=["Radiowave Torpedoes"] * 18, hiredCrew=50)
    data = call_message("spacerock/shipCards:print", {"ships": [wren, giant], "blanks": 1}).data
    pdf.assert_legible(data)
    assert all(words in pdf.text(data) for words in ("Wren", "cost 5,000", "<b>Unreasonably</b>", "Monolith"))
    assert "Stolen" not in pdf.text(data)


@pytest.mark.parametrize("paper", ["PAPER_A4", "PAPER_LETTER"])
def test_each_page_of_the_mat_has_its_bands_and_the_five_departments(paper):
    data = call_message("spacerock/mats:print", {"bands": 12, "hazards": HAZARDS, "page": {"paper": paper}}).data
    pdf.assert_legible(data)
    first, second, rules = [page.lower() for page in pdf.pages(data)]
    for page in (first, second):
        assert all(name in page for name in ("piloting", "engineering", "systems", "weapons", "command"))
    assert "9 10 11 12" in second
    assert "black hole" in rules


def test_a_hazard_must_be_on_the_mat():
    assert refusal("spacerock/mats:print", {"bands": 4, "hazards": HAZARDS}).reason == "INVALID_FIELD"


def test_a_long_crowded_line_is_folded_and_stays_legible():
    crowd = [{"ship": built(name=LONG, size="Small"), "band": 2} for _ in range(6)]
    state = battle(*crowd, {"ship": built(name="Far", size="Giant", npc=True), "band": 9000})
    pdf.assert_legible(rendered(state, "PDF"))
    assert rendered(state, "PNG").startswith(b"\x89PNG")
    words = "".join(ElementTree.fromstring(rendered(state, "SVG")).itertext())
    assert "9 to 8999" in words
    assert "<b>Unreasonably</b>" in words


def test_the_players_picture_leaves_out_what_is_kept_from_them():
    ghost = built(name="Ghost", size="Small", npc=True, secrecy={"hidden": True})
    masked = built(name="Masked", size="Small", modules=["Hull +4"], npc=True, secrecy={"revealedFields": ["name"]})
    state = battle({"ship": built(name="Wren", size="Small")}, {"ship": ghost}, {"ship": masked})
    whole, seen = (pdf.text(rendered(state, "PDF", edition=edition)) for edition in ("gamekeeper", "player"))
    assert [words in whole for words in ("Masked", "Ghost", "HUL 14/14")] == [True, True, True]
    assert [words in seen for words in ("Masked", "Ghost", "HUL 14/14")] == [True, False, False]
    for kind in ("PDF", "SVG", "PNG"):
        assert rendered(state, kind) == rendered(state, kind, edition="player")


def ambush(**more):
    ghost = built(name="Ghost", size="Small", secrecy={"hidden": True})
    state = battle({"ship": built(name="Wren", size="Small")}, {"ship": ghost, "side": "Reavers"})
    return {**state, "name": "Ambush", **more}


def test_the_players_picture_does_not_name_a_side_that_is_wholly_hidden():
    state = ambush(side="Reavers")
    assert "reavers to act" in pdf.text(rendered(state, "PDF", edition="gamekeeper")).lower()
    assert "reavers" not in pdf.text(rendered(state, "PDF")).lower()


def test_a_hidden_battle_has_no_players_picture():
    state = ambush(secrecy={"hidden": True})
    for asked in ({}, {"edition": "player"}):
        assert refusal("spacerock/battles:render", {"battle": state, **asked}).reason == "CONCEALED"
    assert "Ghost" in pdf.text(rendered(state, "PDF", edition="gamekeeper"))


@pytest.mark.parametrize("revealed", [[], ["combatants"], ["hazards"], ["combatants", "firstBand", "lastBand"]])
def test_the_players_picture_of_a_concealed_battle_has_only_its_revealed_fields(revealed):
    state = ambush(secrecy={"revealedFields": revealed})
    picture = call_message("spacerock/battles:render", {"battle": state})
    assert picture.file_name == "battlespace.svg"
    shown = [words in picture.data for words in (b"Ambush", b"Ghost", b"Wren", b"Black hole")]
    assert shown == [False, False, "combatants" in revealed, "hazards" in revealed]


def test_a_battle_too_long_and_crowded_for_a_page_continues_and_loses_no_ship():
    ship = built(name="Wren", size="Small")
    state = battle(
        *(
            {"ship": ship, "band": band, "side": "Crew" if band == 2 else "Foes"}
            for band in [2] * 14 + list(range(10, 40, 3))
        )
    )
    data = rendered(state, "PDF", page={"paper": "PAPER_LETTER"})
    pdf.assert_legible(data)
    labels = [piece.text.split()[0] for page in pdf.pieces(data) for piece in page if "Wren" in piece.text]
    assert sorted(map(int, labels)) == sorted([*range(1, 25)] * 2), "each is on the line, and in the list"
