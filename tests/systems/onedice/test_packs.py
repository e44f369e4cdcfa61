import io

import pypdf
import pytest

from starkeeper.api.methods import find_method
from support import pdf
from support.calls import call, call_message, fields_of, refusal
from support.club import ref

ROUTE = "onedice/packs:print"
EXAMPLE = find_method(ROUTE).example()


def printed(**changes):
    return call_message(ROUTE, {**EXAMPLE, **changes})


def test_each_part_has_a_bookmark_on_its_first_page():
    pack = printed()
    pages, marks = pdf.pages(pack.data), pdf.bookmarks(pack.data)
    parts = {title: pages[page - 1] for level, title, page in marks if level == 0}
    expected = {
        "Contents": "Opponents",
        "Run-book": "The party at a glance",
        "Grey Asher": "Bodyguard",
        "Ships": "Kestrel",
        "Opponents": "Dock guards",
        "Atlas": "Avalon Reach",
        "Rules": "Stunt",
    }
    assert list(parts) == list(expected)
    assert [title for title, words in expected.items() if words not in parts[title]] == []
    assert [title for title, text in parts.items() if "Gamekeeper only" not in text] == ["Grey Asher", "Ships", "Rules"]
    assert "The Excalibur job" in pages[0]
    assert pack.file_name == "the-excalibur-job-gamekeeper.pdf"
    pdf.assert_legible(pack.data)


def test_secrets_change_no_byte_of_the_players_edition():
    known = {"sir": EXAMPLE["cluster"]["systems"][0]["sir"]}
    bare = printed(edition="player", cluster={"name": "Avalon Reach", "systems": [known]})
    assert printed(edition="player").data == bare.data
    text = pdf.text(printed(edition="gamekeeper").data)
    assert "Lyonesse" in text
    assert "smugglers" in text


def test_the_paper_is_that_of_every_part():
    assert {tuple(sorted(size)) for size in pdf.page_sizes(printed(page={"paper": "letter"}).data)} == {(612, 792)}


def test_an_atlas_keeps_its_links_behind_other_parts():
    sector = call("onedice/sectors:generate", {"clusters": [1, 2], "dice": {"seed": "x"}})["sector"]

    def links(route, request):
        reader = pypdf.PdfReader(io.BytesIO(call_message(route, request).data))
        notes = [note.get_object() for page in reader.pages for note in page.get("/Annots", [])]
        return [reader.get_page_number(note["/Dest"][0].get_object()) for note in notes]

    alone = links("onedice/sirs:print", {"sector": sector})
    assert alone
    bound = links(ROUTE, {"sector": sector, "blanks": 2, "noCover": True, "oneSided": True})
    assert bound == [page + 2 for page in alone]


def test_a_warning_that_two_parts_share_is_given_once():
    odd = {"name": "\U0010fffd", "strong": 2, "clever": 2, "quick": 2}
    (warning,) = call_message(ROUTE, {"characters": [odd], "opponents": [odd]}).warnings
    assert "U+10FFFD" in warning


@pytest.mark.parametrize(
    ("request_", "field"),
    [
        ({}, "characters"),
        ({"opponents": [{"strong": 1, "clever": 1, "quick": 1, "health": 9}]}, "opponents[0].health"),
        ({"ships": [{"model": "Teapot"}]}, "ships[0].model"),
        ({"npcs": ["Thief", "Teapot"]}, "npcs[1]"),
    ],
)
def test_a_refusal_names_the_packs_own_field(request_, field):
    assert fields_of(refusal(ROUTE, request_)) == [field]


HIDDEN, NAME_ONLY = {"hidden": True}, {"revealedFields": ["name"]}
GREY = {"name": "Grey", "strong": 3, "clever": 1, "quick": 2}
KESTREL = {"name": "Kestrel", "model": "Lone Trader"}
SPY = {**GREY, "name": "Mole \U0010fffd", "skills": {"Pilot": 5}, "notes": "Sells them out."}
LAIR = {"name": "Lair", "systems": [{"sir": "001 - Kettle - G-V Station"}], "secrecy": HIDDEN}


def test_nothing_hidden_changes_the_players_file_its_name_or_its_warnings():
    officers = [{"character": {**SPY, "secrecy": secrecy}} for secrecy in (HIDDEN, NAME_ONLY)]
    secrets = {
        "characters": [{**SPY, "secrecy": HIDDEN}, {**GREY, "gamekeeperNotes": "A clone."}],
        "ships": [{"model": "Frigate", "secrecy": HIDDEN}, {**KESTREL, "officers": officers, "gamekeeperNotes": "Bug"}],
        "opponents": [SPY],
        "npcs": ["Thief"],
        "mooks": [{"name": "Guards"}],
    }
    plain = {"characters": [GREY], "ships": [KESTREL]}
    assert call_message(ROUTE, {**secrets, "edition": "player"}) == call_message(ROUTE, {**plain, "edition": "player"})


def test_what_is_known_in_part_shows_only_what_is_revealed():
    def pack(strong, model, notes):
        ally = {**GREY, "strong": strong, "job": "Fixer", "notes": notes}
        ally["secrecy"] = {"revealedFields": ["name", "job", "gamekeeperNotes"]}
        ship = {"name": "Wraith", "model": model, "notes": notes, "secrecy": NAME_ONLY}
        nameless = {**GREY, "name": notes, "secrecy": {"revealedFields": ["quick"]}}
        characters = [{**ally, "gamekeeperNotes": notes}, nameless]
        return call_message(ROUTE, {"characters": characters, "ships": [ship], "edition": "player"})

    one = pack(3, "Frigate", "Traitor")
    assert one == pack(1, "Lone Trader", "Loyal")
    text = pdf.text(one.data)
    assert [word for word in ("Grey", "Fixer", "Wraith", "Someone", "Quick") if word not in text] == []
    assert [word for word in ("Strong", "Health", "Frigate", "Traitor") if word in text] == []
    pdf.assert_legible(one.data)


def test_a_hidden_map_is_left_out_and_the_warning_says_to_reveal_it():
    pack = call_message(ROUTE, {"characters": [GREY], "cluster": LAIR, "edition": "player"})
    assert pack.data == call_message(ROUTE, {"characters": [GREY], "edition": "player"}).data
    (warning,) = pack.warnings
    assert ("reveal it first" in warning, "Lair" in warning) == (True, False)


@pytest.mark.parametrize("part", [{"cluster": LAIR}, {"npcs": ["Thief"]}, {"characters": [{**SPY, "secrecy": HIDDEN}]}])
def test_a_players_pack_with_nothing_to_show_is_refused(part):
    assert refusal(ROUTE, {**part, "edition": "player"}).reason == "CONCEALED"


def test_an_error_in_the_players_edition_counts_the_hidden_too():
    request = {"characters": [{**SPY, "secrecy": HIDDEN}, {**GREY, "health": 99}], "edition": "player"}
    assert fields_of(refusal(ROUTE, request)) == ["characters[1].health"]


def test_a_pack_with_no_edition_is_the_gamekeepers_and_says_so_if_it_holds_secrets():
    secret = call_message(ROUTE, {"characters": [GREY], "cluster": LAIR})
    assert "Kettle" in pdf.text(secret.data)
    assert secret.file_name == "game-pack-gamekeeper.pdf"
    assert pypdf.PdfReader(io.BytesIO(secret.data)).metadata.title == "Game pack (Gamekeeper's edition)"
    assert call_message(ROUTE, {"characters": [GREY]}).file_name == "game-pack.pdf"


@pytest.mark.parametrize(
    ("route", "field", "thing", "more"),
    [
        ("sheets:print", "characters", GREY, {}),
        ("sheets:print", "characters", GREY, {"fillable": True}),
        ("opponentCards:print", "characters", GREY, {}),
        ("shipCards:print", "ships", KESTREL, {"layout": "sheets"}),
        ("shipCards:print", "ships", KESTREL, {}),
        ("packs:print", "characters", GREY, {}),
    ],
)
def test_no_print_carries_the_gamekeepers_notes(route, field, thing, more):
    noted = call_message(f"onedice/{route}", {field: [{**thing, "gamekeeperNotes": "A clone."}], **more})
    assert noted == call_message(f"onedice/{route}", {field: [thing], **more})


def test_at_a_table_the_gamekeeper_prints_the_players_view_and_reveals_the_map(sqlite_club):
    gamekeeper = sqlite_club.table()
    player = gamekeeper.invite("Ann")
    people = [ref(gamekeeper.keep(one)) for one in (GREY, {**SPY, "secrecy": HIDDEN})]
    cluster = ref(gamekeeper.keep(LAIR, "onedice.StarCluster"))
    request = {"characters": people, "opponents": people[1:], "cluster": cluster, "edition": "player"}
    assert gamekeeper.play(ROUTE, request) == call_message(ROUTE, {"characters": [GREY]}).data
    gamekeeper.play("onedice/sectors:reveal", {"cluster": cluster, "map": True, "knowledge": "known"})
    gamekeeper.play("onedice/sectors:edit", {"cluster": cluster, "edits": [{"id": "002", "add": True, "name": "Den"}]})
    for text in (pdf.text(gamekeeper.play(ROUTE, request)), pdf.text(player.play(ROUTE, {"cluster": cluster}))):
        assert [word in text for word in ("Kettle", "Mole", "Den")] == [True, False, False]


def test_a_ship_with_any_secret_is_on_a_page_that_says_so():
    lost = {**KESTREL, "name": "Lost", "position": {"cell": 3, "secrecy": HIDDEN}}
    request = {"ships": [lost, KESTREL], "shipLayout": "sheets", "noCover": True, "oneSided": True}
    kestrel, other = pdf.pages(call_message(ROUTE, request).data)
    assert ("Kestrel" in kestrel, "For the players" in kestrel) == (True, True)
    assert ("Lost" in other, "Gamekeeper only" in other) == (True, True)
