"""What an evening on paper needs of the games other than OneDice Space. The figures are from each game's rules."""

import pytest

from starkeeper.api import pack_pieces
from starkeeper.systems.adventure.catalog import GUIDES, ROLES
from starkeeper_pdf.cutouts import squeezed
from support import pdf
from support.calls import call_message

ATTRIBUTES = dict.fromkeys(("agility", "strength", "vitality", "alertness", "intelligence", "willpower"), "d6")
CASS = {"@type": "serenity.Character", "name": "Cass", **ATTRIBUTES, "armour": [{"name": "Mesh"}]}
WREN = {"name": "Wren", "size": "Small"}
LEAGUE = {"@type": "empires.Empire", "name": "League"}


def pack(*values, **request):
    request = {"values": values, "leaveOut": ["cover", "forecasts"], "page": {"paper": "letter"}, **request}
    return call_message("packs:print", request).data


@pytest.mark.parametrize(
    ("value", "pages", "phrases"),
    [
        (CASS, 2, ["Heart, knee, eye or ear +12 +8", "Wine 0.50 to 2.00", "Formidable"]),
        ({"@type": "adventure.Character", "name": "Tam"}, 1, ["Slicing Technician", "Green d8."]),
        ({"@type": "spacerock.Ship", **WREN}, 1, ["Encourage.", "Black hole."]),
        (
            LEAGUE,
            2,
            [
                "Particle Beam 7 6 5 3* – 4 6 7 2",
                "Ion Beam 6 5 5 5 5* 4 5 6 2-3",
                "Gravitic-4 18 10 4",
                "Light Gun 200 1 100 1 3",
                "Division 100 12 25 50 25 40",
                "0 10% as many All",
                "8 50% As many",
            ],
        ),
    ],
)
def test_every_run_book_has_its_games_rules(value, pages, phrases):
    data = pack(value, edition="gamekeeper", oneSided=True)
    _, *rules = pdf.pages(data)
    assert len(rules) == pages
    assert [phrase for phrase in phrases if phrase not in " ".join(rules)] == []
    pdf.assert_legible(data)


def test_a_booklets_tables_stay_tables():
    text = pdf.text(pack(LEAGUE, edition="gamekeeper", page={"booklet": True}))
    assert "Light Gun 200 1 100 1 3" in text
    assert "Laser 10 9 8 7 6* 2 3 5 2" in text


def test_a_battles_page_says_where_each_ship_starts_and_faces():
    start = {"combatants": [{"ship": WREN}, {"ship": {**WREN, "name": "Crow", "npc": True}, "band": 5}]}
    text = pdf.text(pack({"@type": "Encounter", "sceneKind": "spacerock.Battle", "start": start}, edition="gamekeeper"))
    assert "facing right: Wren Band 5, facing left: Crow" in text


def test_an_empires_crib_is_on_the_back_of_its_sheet_and_roster():
    ship = {"@type": "empires.Ship", "name": "Resolute", "hull": "Cruiser", "empire": "League"}
    sheet, crib, *_ = pdf.pages(pack(LEAGUE, ship, leaveOut=["cover", "rules", "pieces"]))
    assert "Resolute Cruiser" in sheet
    assert "A natural 2 always hits" in crib


def test_an_empires_own_token_has_its_sides_rim(monkeypatch):
    sides, draw = {}, pack_pieces.round_token

    def noting(token, *rest):
        sides[token.name] = token.side
        return draw(token, *rest)

    monkeypatch.setattr(pack_pieces, "round_token", noting)
    pack(LEAGUE, {**LEAGUE, "name": "Hive"}, leaveOut=["cover", "rules"])
    assert sides == {"League": 0, "Hive": 1}


def cribs(value):
    request = {"values": [value], "kinds": ["PIECE_KIND_CRIBS"], "page": {"paper": "letter"}}
    return pdf.pages(call_message("pieces:print", request).data)


def test_a_serenity_crib_says_what_mesh_and_an_exceptional_hit_do():
    (crib,) = cribs(CASS)
    assert "up to 8 wounds become stun" in crib
    assert "They roll Endurance against 7" in crib


@pytest.mark.parametrize("role", [role for role in ROLES if len(role.challenges) > 1], ids=lambda role: role.name)
def test_a_crib_has_every_challenge_of_its_role_on_one_page(role):
    (crib,) = cribs({"@type": "adventure.Character", "name": "Tam", "skills": dict.fromkeys(role.skills, 2)})
    assert [guide.title for guide in map(GUIDES.find, role.challenges) if guide.title not in crib] == []


@pytest.mark.parametrize(("name", "initials"), [("Ada Voss III", "AV"), ("Bo Rook Jr", "BR"), ("Kestrel II", "KeII")])
def test_initials_pass_over_a_suffix_but_keep_a_ships_numeral(name, initials):
    token = call_message("tokens:print", {"values": [{**CASS, "name": name}]}).data
    assert initials in pdf.text(token).split()


def test_a_name_that_is_cut_short_splits_no_word():
    _, lines = squeezed("Max Wolfeschlegelsteinhausenbergerdorffwelchevoralternwaren III", 65, 8, 3)
    assert lines[0] == "Max"
    assert lines[1].endswith("…")
    assert lines[2:] == ["III"]


def test_both_faces_of_a_ships_standee_point_the_same_way():
    """So on the flat sheet, both have their broad stern on the left."""
    request = {"values": [{"@type": "spacerock.Ship", **WREN}], "standees": True}
    page = pdf.image(call_message("tokens:print", request).data, scale=2).convert("L")

    def darker_half(top):
        left, right = (page.crop((x, top, x + 44, top + 60)).resize((1, 1)).getpixel((0, 0)) for x in (88, 132))
        return "left" if left < right else "right"

    assert [darker_half(top) for top in (386, 528)] == ["left", "left"]
