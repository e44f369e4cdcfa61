"""Packs and handouts, for every game."""

import re
from functools import cache
from unittest.mock import patch

import pytest

from support import conventions, pdf
from support.calls import call, call_message, fields_of, refusal
from support.club import ref as stored
from support.conventions import CREW, GAMES, HIDDEN, KESTREL, ONEDICE, REACH, SECRETS, encounter, inside, kept, note

ROUTE = "packs:print"
HANDOUTS = "handouts:print"
TITLE = "The Excalibur job"
SECRET = "Gamekeeper only"
KEPT_BACK = "The Gamekeeper's to reveal"
GREY = CREW[0]
NAMES = ["Bex Calloway", "Éloi Marchand", "Grey Asher", "Ines Okoro", "Tam Rook", "Zenith Park"]
BRAWL = {"combatants": [{"character": inside(GREY)}, {"npcName": "Thief", "count": 2}]}


def printed(values, **more):
    return call_message(ROUTE, {"values": values, "title": TITLE, **more})


@cache
def kit(game):
    paper = "letter" if game in ("onedice", "spacerock") else "a4"
    with patch("starkeeper.api.pack_encounters.RUNS", 20):
        return printed(GAMES[game], edition="kit", page={"paper": paper}).data


@cache
def kit_pages(game):
    return pdf.pages(kit(game))


def readers(data):
    """What the top margin of each page says; nothing for a blank one."""
    pages = zip(pdf.page_sizes(data), pdf.pieces(data), strict=True)
    return [" ".join(one.text for one in pieces if one.bottom > height - 28) for (_, height), pieces in pages]


def pages_of(data, reader):
    return " ".join(text for text, whose in zip(pdf.pages(data), readers(data), strict=True) if whose == reader)


def found(text, words):
    return [word for word in words if word.lower() in text.lower()]


@pytest.mark.parametrize("game", GAMES)
def test_a_secret_is_only_on_pages_that_say_so_and_no_sheet_has_two_readers(game):
    pages, whose = kit_pages(game), readers(kit(game))
    secrets = found(str(GAMES[game]), SECRETS)
    assert found(" ".join(pages), secrets) == secrets
    for number, (text, reader) in enumerate(zip(pages, whose, strict=True), 1):
        assert bool(reader) == bool(text), number
        assert reader in (SECRET, KEPT_BACK) or found(text, [*secrets, TITLE]) == [], number
    assert len(pages) % 2 == 0
    assert [pair for pair in zip(whose[::2], whose[1::2], strict=True) if pair[1] not in ("", pair[0])] == []
    pdf.assert_legible(kit(game))
    assert pdf.language(kit(game)) == "en-GB"


def without_secrets(value):
    if isinstance(value, list):
        return [without_secrets(one) for one in value if not is_secret(one)]
    if not isinstance(value, dict):
        return value
    private = ("gamekeeperNotes", "privateNotes", *(["notes"] if "sir" in value else []))
    return {field: without_secrets(part) for field, part in value.items() if field not in private}


def is_secret(value):
    if not isinstance(value, dict):
        return False
    return "secrecy" in value or value.get("place") == "009" or is_secret(value.get("character"))


@pytest.mark.parametrize("game", GAMES)
def test_secrets_change_no_byte_of_the_players_pack_which_is_the_default(game):
    values = GAMES[game][4:] if game == "onedice" else GAMES[game]
    assert found(str(without_secrets(values)), SECRETS) == []
    whole = printed(values)
    assert whole == printed(without_secrets(values))
    assert whole.file_name == "the-excalibur-job.pdf"
    assert "Players' pack" in pdf.pages(whole.data)[0]


def test_each_page_has_its_one_number_and_the_contents_and_bookmarks_lead_there():
    data, pages = kit("onedice"), kit_pages("onedice")
    for number, pieces in enumerate(pdf.pieces(data), 1):
        at_the_foot = [one.text for one in pieces if one.top < 40 and one.left > 500]
        assert at_the_foot == ([str(number)] if pieces else [])
    marks = pdf.bookmarks(data)[2:]
    assert [(title, page) for _, title, page in marks if f"{title} {page}" not in pages[1]] == []
    chapters = ["Run-book", *NAMES, "Ships and vehicles", "Handouts", "For the table", "For the encounters"]
    assert [title for level, title, _ in marks if level == 0] == chapters
    page_of = {title: page for _, title, page in marks}
    for title in (*NAMES, "The party at a glance", "A torn letter", "Kestrel", "Excalibur", "Range mat"):
        assert title in pages[page_of[title] - 1]
    assert f"The handout of Kettle {page_of['Kettle']}" in pages[page_of["Notes"] - 1]
    assert found(pages[0], [TITLE, "Gamekeeper's kit", *NAMES]) == [TITLE, "Gamekeeper's kit", *NAMES]


@pytest.mark.parametrize("game", GAMES)
def test_the_contents_say_who_is_dealt_each_page(game):
    table = kit_pages(game)[1].partition("Dealing it out")[2]
    dealt = {}
    for words, runs in re.findall(r"((?:For|Gamekeeper|The Gamekeeper's) \D+) ([\d–, ]+)", table):
        for first, last in re.findall(r"(\d+)–(\d+)", runs):
            dealt |= dict.fromkeys(range(int(first), int(last) + 1), words)
    whose = readers(kit(game))
    assert dealt == {number + 1: whose[number - number % 2] for number in range(len(whose))}


def test_foes_have_their_initiative_rolls_in_the_run_book_and_strips_without_them():
    book = pages_of(kit("onedice"), SECRET).replace("\xa0", " ")
    assert re.search(r"Initiative Dock guards: d6\+\d · Thief ×3: d6\+3", book)
    (strips,) = (page for page in kit_pages("onedice") if "Name strips to keep back" in page)
    assert found(strips, ["Thief 3", "Dock guards", "Wraith", "d6", "Grey"]) == ["Thief 3", "Dock guards", "Wraith"]
    (battle,) = (page for page in kit_pages("onedice") if "Encounter 2 of 3" in page)
    assert "Hidden from players" in battle


def test_the_notes_say_where_each_encounter_comes_and_a_handout_has_no_running_number():
    values = [GREY, note("1. A letter", "Come."), encounter("1a. Brawl", "onedice.Fight", BRAWL), note("2. Dawn", "")]
    lean = ["cover", "forecasts", "rules", "pieces"]
    _, notes, brawl, *_, letter = pdf.pages(printed(values, edition="kit", leaveOut=lean, oneSided=True).data)
    assert re.search(r"1\. A letter .* Encounter 1a\. Brawl 3 2\. Dawn", notes)
    assert "Thief 2: Health" in brawl
    assert ("A letter" in letter, "1." in letter) == (True, False)


def test_vehicles_and_spare_stations_share_a_sheet_and_only_people_are_on_the_cover():
    ship = {"@type": "onedice.Ship", "name": "Kestrel", "model": "Lone Trader"}
    values = [GREY, ship, {"@type": "onedice.Vehicle", "name": "Airboat"}]
    pages = pdf.pages(printed(values, leaveOut=["rules", "pieces"], oneSided=True).data)
    assert any("Airboat" in page and "Vacant" in page for page in pages)
    cover = pdf.pages(printed(values, edition="gamekeeper", leaveOut=["rules"]).data)[0]
    assert found(cover, ["Grey Asher", "Kestrel", "Airboat"]) == ["Grey Asher"]


def test_pieces_for_one_reader_share_a_sheet_and_nobody_has_two_tokens():
    (foes,) = (page for page in kit_pages("serenity") if "Tokens to keep back" in page)
    assert found(foes, ["Standees to keep", "Name strips to keep"]) == ["Standees to keep", "Name strips to keep"]
    (shared,) = (page for page in kit_pages("onedice") if "The rim shows its side" in page and "The party" in page)
    assert found(shared.partition("The rim shows")[2], ["Kestrel", "Grey", "Stunt"]) == ["Kestrel", "Stunt"]
    assert ("Station and tent" in kit_pages("spacerock")[1], "and token" in kit_pages("spacerock")[1]) == (True, False)


def test_the_party_at_a_glance_has_boxes_for_stunt_points_and_a_few_private_notes():
    (page,) = pdf.pages(printed([GREY], edition="gamekeeper", leaveOut=["cover", "rules"], oneSided=True).data)
    assert re.search(r"Stunt Points / 6 6 5 4 3 2 1 .*A clone", page)


def test_a_challenge_points_to_its_aid_which_needs_no_warning_after_a_booklet():
    values = [encounter("The vault", "adventure.Challenge", {"slicing": {}})]
    pages = pdf.pages(printed(values, edition="gamekeeper", leaveOut=["cover", "rules"]).data)
    assert "Challenge aid, to put on the table 3" in pages[0]
    assert "Slicing" in pages[2]
    assert printed(values, edition="gamekeeper", leaveOut=["rules"], page={"booklet": True}).warnings == []


def test_a_long_title_is_cut_between_words_in_the_files_name():
    title = "The extraordinarily long and complicated business of the Excalibur"
    pack = printed([note("A", "One.")], title=title, edition="gamekeeper", leaveOut=["cover"])
    assert pack.file_name == "the-extraordinarily-long-and-complicated-business-gamekeeper.pdf"


def test_a_bundle_has_one_persons_sheet_crib_station_and_tent():
    theirs = pages_of(kit("onedice"), "For Tam Rook")
    wanted = ["Laser Pistol", "What you can do", "Helm", "Your pieces"]
    assert found(theirs, [*wanted, *NAMES, "Sickbay"]) == [*wanted, "Tam Rook"]
    assert "Health / 3 " in theirs
    ida = pages_of(kit("spacerock"), "For Ida")
    assert ("Piloting, aboard Wren" in ida, "Weapons, aboard" in ida) == (True, False)
    assert found(pages_of(kit("empires"), "For Terra"), ["Democracy", "Resolute", "Wasp"]) == ["Democracy", "Resolute"]


@pytest.mark.parametrize("edition", ["player", "kit"])
def test_a_ship_that_is_left_out_still_gives_its_officers_their_station_cards(edition):
    data = printed([CREW[2], KESTREL], stationsOnly=["kestrel"], edition=edition, leaveOut=["rules"]).data
    assert "Helm" in pages_of(data, "For Tam Rook")
    others = f"{pages_of(data, 'For the players')} {pages_of(data, SECRET)} {pages_of(data, KEPT_BACK)}"
    assert found(others, ["Kestrel", "Sickbay", "tracer"]) == []


def test_the_run_book_has_the_notes_in_order_and_each_encounters_foes():
    book = pages_of(kit("onedice"), SECRET)
    in_order = [
        "The seal is a forgery",
        "Start in the bar",
        "silent for a week",
        "They want the crate",
        "Thief 3: Health",
    ]
    places = [book.index(words) for words in in_order]
    assert places == sorted(places)
    assert found(book, ["Distance 12 m", "Dock guards and Thief ×3"]) == ["Distance 12 m", "Dock guards and Thief ×3"]
    tokens = pages_of(kit("onedice"), KEPT_BACK)
    assert found(tokens, ["Thief 3", "Space Marine 5", "Wraith", "Grey"]) == ["Thief 3", "Space Marine 5", "Wraith"]


def test_a_forecast_is_the_games_own_on_the_seed_that_its_page_gives():
    start = {"combatants": [{"character": inside(one), "side": one["name"]} for one in conventions.SERENITY[:2]]}
    text = pdf.text(printed([encounter("Duel", "serenity.Fight", start)], edition="gamekeeper").data)
    runs, seed = re.search(r"Played out (\d+) times on the seed “(\w+)”", text).groups()
    forecast = call("serenity/fights:forecast", {"start": start, "runs": int(runs), "dice": {"seed": seed}})
    for side in forecast["sides"]:
        assert 0.2 < side["win"]["chance"] < 0.8
        assert f"Win for {side['side']} {side['win']['chance']:.0%}" in text


def test_an_encounter_that_fails_says_why_and_stops_nothing(monkeypatch):
    monkeypatch.setattr("starkeeper.api.pack_encounters.MOST_WORK", 400)
    starts = {
        "Teapot": {"combatants": [{"character": inside(GREY)}, {"npcName": "Teapot"}]},
        "not sent with it": {"combatants": [{"character": conventions.ref("gone")}, {"npcName": "Thief"}]},
        'no field "weather"': {"weather": "rain"},
        "so large that a pack could play it out only": BRAWL,
    }
    values = [encounter("A fight", "onedice.Fight", start) for start in starts.values()]
    pages = pdf.pages(printed(values, edition="gamekeeper", leaveOut=["cover", "rules"]).data)
    assert [words for words, page in zip(starts, pages, strict=True) if words not in page] == []
    assert "Thief 2: Health" in pages[-1]


def test_one_side_has_no_backs_and_parts_can_be_left_out():
    values = [GREY, REACH, note("Letter", "Come."), encounter("Brawl", "onedice.Fight", BRAWL)]
    parts = ["cover", "forecasts", "handouts", "map", "rules", "pieces"]
    pack = printed(values, edition="kit", oneSided=True, leaveOut=parts, page={"inkSaver": True})
    assert "Secrets of the cast Grey Asher A clone" in pdf.pages(pack.data)[1]
    assert readers(pack.data) == [SECRET] * 3 + ["For Grey Asher"] * 2
    assert "Forecast" not in pdf.text(pack.data)


def test_only_the_run_book_is_folded_into_a_booklet():
    pack = printed([GREY], edition="kit", leaveOut=["rules", "pieces"], page={"booklet": True})
    # The cover, the contents, and the party with its private notes take one folded sheet.
    assert pdf.page_sizes(pack.data) == [(842, 595)] * 2 + [(595, 842)] * 2
    assert readers(pack.data)[2:] == ["For Grey Asher"] * 2
    assert "Only a run-book is folded" in pack.warnings[0]


def test_a_booklets_rules_take_two_of_its_pages():
    data = printed([GREY], edition="gamekeeper", page={"booklet": True}).data
    # Once in the contents, and once at the top of each page.
    assert pdf.text(data).count("Fights and battles") == 3


def test_what_one_player_alone_knows_is_only_in_their_bundle_of_the_kit():
    spy = kept("onedice.Character", "spy", "ann", name="Vantongeren", strong=2, clever=2, quick=2, secrecy=HIDDEN)
    grey = {**GREY, "record": {"id": "grey", "controllers": ["bob"]}}
    orders = note(
        "Orders", "Open the airlock.", privateNotes="A forgery.", secrecy=HIDDEN, record={"controllers": ["ann"]}
    )
    data = printed([grey, spy, orders], edition="kit", leaveOut=["rules"]).data
    assert found(pages_of(data, "For Vantongeren"), SECRETS) == ["Vantongeren", "airlock"]
    assert found(pages_of(data, "For Grey Asher") + pages_of(data, "For the players"), SECRETS) == []
    shared = printed([grey, spy, orders], leaveOut=["rules"])
    assert found(pdf.text(shared.data), SECRETS) == []
    assert "leaves out 1 sheet" in shared.warnings[0]


def test_a_handout_has_no_private_note_and_a_hidden_one_must_be_asked_for():
    request = {"values": ONEDICE, "handouts": ["the contract", "024", "Kettle", "Lyonesse", "A torn letter"]}
    known = call_message(HANDOUTS, request)
    contract, _, world, _, station, _ = pdf.pages(known.data)
    assert "4,000 credits" in contract
    assert found(world, ["Excalibur", "Scout Base", "two moons"]) == ["Excalibur", "Scout Base", "two moons"]
    assert "Space station" in station
    assert found(pdf.text(known.data), SECRETS) == []
    assert known.warnings == ["This leaves out 2 handouts that players do not know yet."]
    everything = call_message(HANDOUTS, {**request, "withHidden": True, "oneSided": True})
    assert readers(everything.data) == ["For the players"] * 3 + [KEPT_BACK] * 2
    assert found(pdf.text(everything.data), SECRETS) == ["Lyonesse", "airlock"]
    assert everything.file_name == "handouts-gamekeeper.pdf"


def test_a_long_note_runs_on_and_loses_no_word():
    words = [f"word{number}" for number in range(1500)]
    data = call_message(HANDOUTS, {"values": [note("W" * 200, " ".join(words))]}).data
    assert len(pdf.pages(data)) > 1
    assert re.findall(r"word\d+", pdf.text(data)) == words
    pdf.assert_legible(data)


@pytest.mark.parametrize(
    ("route", "request_", "reason", "field"),
    [
        (ROUTE, {}, "INVALID_FIELD", "values"),
        (ROUTE, {"values": [GREY, conventions.SERENITY[0]]}, "INVALID_FIELD", "values"),
        (ROUTE, {"values": [encounter("Joust", "chess.Game", {})]}, "INVALID_FIELD", "values"),
        (ROUTE, {"values": [GREY, {"@type": "onedice.Campaign"}]}, "INVALID_FIELD", "values[1]"),
        (ROUTE, {"values": [KESTREL, {**GREY, "health": 99}]}, "INVALID_STATE", "values[1].health"),
        (ROUTE, {"values": [note("Plan", "Secret.", secrecy=HIDDEN)]}, "CONCEALED", "edition"),
        (ROUTE, {"values": [GREY, KESTREL], "stationsOnly": ["grey"]}, "UNKNOWN_ID", "stationsOnly[0]"),
        (ROUTE, {"values": [REACH], "handouts": ["Kettle", "Teapot"]}, "UNKNOWN_ID", "handouts[1]"),
        (
            HANDOUTS,
            {"values": [note("A", "One."), note("A", "Two.")], "handouts": ["A"]},
            "UNKNOWN_NAME",
            "handouts[0]",
        ),
        (HANDOUTS, {"values": [note("A", "Of someone unknown.", about="mole")]}, "CONCEALED", "handouts"),
        (HANDOUTS, {"values": [REACH]}, "INVALID_FIELD", "handouts"),
    ],
)
def test_a_refusal_names_its_field(route, request_, reason, field):
    error = refusal(route, request_)
    assert (error.reason, fields_of(error)) == (reason, [field])


@pytest.mark.slow
def test_a_table_prints_what_it_has(sqlite_club):
    gamekeeper = sqlite_club.table("Saturday slot")
    ann = gamekeeper.invite("Ann")

    def keep(value, **more):
        fields = {field: part for field, part in inside(value).items() if field != "record"}
        return gamekeeper.keep(fields, value["@type"], **more)

    grey = keep(GREY, controllers=[ann])
    mole = keep(conventions.STOWAWAY, visibility="gamekeeper")
    gone = keep({**GREY, "name": "Gone", "npc": True}, visibility="gamekeeper")
    keep(note("The contract", "Carry the crate.", privateNotes="A forgery."))
    clue = keep(note("A clue", "Look in the airlock.", about=mole["id"]))
    ann.keep({"title": "Ann's diary", "text": "Dear diary."}, "Note")
    fights = [{"combatants": [{"character": stored(grey)}, {"character": stored(foe)}]} for foe in (mole, gone)]
    ambush, _ = (keep(encounter("Ambush", "onedice.Fight", start), visibility="gamekeeper") for start in fights)
    gamekeeper.do("DELETE", f"/records/{gone['id']}")

    lean = {"leaveOut": ["rules", "pieces", "forecasts"]}
    players = gamekeeper.play(ROUTE, lean)
    assert players == ann.play(ROUTE, lean)
    wanted = ["Saturday slot", "Grey Asher", "Carry the crate"]
    assert found(pdf.text(players), [*wanted, *SECRETS, "diary"]) == wanted
    book = pdf.text(gamekeeper.play(ROUTE, {**lean, "edition": "gamekeeper"}))
    wanted = ["Oskar Vantongeren", "forgery", "airlock", "clone", "has been deleted"]
    assert found(book, wanted) == wanted
    assert ann.cannot_play(ROUTE, {"edition": "kit"}) == "GAMEKEEPER_ONLY"

    alone = {**lean, "values": [{"@type": "Encounter", **stored(ambush)}], "edition": "gamekeeper"}
    assert "Navigate +8" in pdf.text(gamekeeper.play(ROUTE, alone))
    handout = {"values": [{"@type": "Note", **stored(clue)}]}
    assert gamekeeper.cannot_play(HANDOUTS, handout) == "CONCEALED"
    assert ann.try_play(HANDOUTS, handout).status_code == 404

    keep(conventions.ADVENTURE[0])
    assert gamekeeper.cannot_play(ROUTE, lean) == "INVALID_FIELD"
    assert found(pdf.text(gamekeeper.play(ROUTE, {**lean, "system": "adventure"})), ["Oya", "Grey"]) == ["Oya"]


def test_a_challenge_gives_its_set_up_and_names_its_stock_characters():
    start = {"slicing": {"computeTarget": 11}}
    text = pdf.text(printed([encounter("The vault", "adventure.Challenge", start)], edition="gamekeeper").data)
    assert found(text, ["Compute target 11", "Players Technician", "Unnamed character"]) == [
        "Compute target 11",
        "Players Technician",
    ]


def test_a_warning_says_why_a_hidden_adventurer_or_map_has_no_pages():
    pack = printed([CREW[1], {**GREY, "secrecy": HIDDEN}, {**REACH, "secrecy": HIDDEN}])
    assert pack.data == printed([CREW[1]]).data
    sheet, star_map = pack.warnings
    assert ("1 hidden sheet" in sheet, "Reveal it" in star_map) == (True, True)
