"""Tokens and pieces of what a table keeps."""

from support import pdf
from support.club import GREY, ref


def value(record, kind="onedice.Character"):
    return {"@type": kind, **ref(record)}


def encounter(*records):
    start = {"combatants": [{"character": ref(record)} for record in records]}
    return {"name": "Ambush", "sceneKind": "onedice.Fight", "start": start}


def test_a_player_gets_no_token_of_what_they_do_not_know(gamekeeper, pia):
    grey = gamekeeper.keep(GREY, controllers=[pia])
    vex = gamekeeper.keep({**GREY, "name": "Baron Vex", "npc": True}, visibility="gamekeeper")
    jackal = gamekeeper.keep({**GREY, "name": "Jackal", "npc": True, "secrecy": {"revealedFields": ["health"]}})
    prepared = gamekeeper.keep(encounter(grey, vex, jackal), "Encounter", visibility="gamekeeper")
    request = {"values": [value(prepared, "Encounter")]}
    assert "Vex" not in pdf.text(gamekeeper.play("tokens:print", request))
    assert "Baron Vex" in pdf.text(gamekeeper.play("tokens:print", {**request, "withSecrets": True}))
    assert pia.cannot_play("tokens:print", request) == "RECORD_NOT_FOUND"
    assert (
        pia.cannot_play("tokens:print", {"values": [{"@type": "Encounter", **encounter(grey, vex)}]})
        == "RECORD_NOT_FOUND"
    )

    fight = gamekeeper.play("onedice/fights:start", encounter(grey, vex, jackal)["start"], visibility="public")["fight"]
    request = {"values": [value(fight["record"], "onedice.Fight")]}
    (page,) = pdf.pages(pia.play("tokens:print", request))
    assert (page.count("Grey Asher"), page.count("Stranger"), "Vex" in page, "Jackal" in page) == (1, 1, False, False)
    assert pia.cannot_play("tokens:print", {**request, "withSecrets": True}) == "GAMEKEEPER_ONLY"
    pieces = pdf.text(pia.play("pieces:print", request))
    assert ("What you can do" in pieces, "Vex" in pieces, "Jackal" in pieces) == (True, False, False)


def test_pieces_for_nobody_follow_the_tables_house_rules(gamekeeper, pia):
    gamekeeper.do("PATCH", "", {"options": [{"@type": "onedice.Options", "ships": {"noExtremeRange": True}}]})
    mat = pdf.text(pia.play("pieces:print", {"system": "onedice", "kinds": ["PIECE_KIND_RANGE_MAT"]}))
    assert ("Long" in mat, "Extreme" in mat) == (True, False)
