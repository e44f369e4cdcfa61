"""Printing tokens, cribs and table pieces from the page."""

import re

from support import pdf
from support.club import GREY, ref


def saved(me):
    return pdf.text(me.download("Save the PDF"))


def test_a_tables_tokens_start_safe_to_hand_out(visit, keeper):
    grey = keeper.keep(GREY, controllers=[keeper.invite("Pat")])
    keeper.keep({**GREY, "name": "Baron Vex", "npc": True}, visibility="gamekeeper")
    start = {"combatants": [{"character": ref(grey)}, {"npcName": "Thief", "count": 2}]}
    keeper.keep({"name": "Ambush", "sceneKind": "onedice.Fight", "start": start}, "Encounter", visibility="gamekeeper")
    me = visit("#/print", seat=keeper)
    me.follow("Tokens and standees")
    text = saved(me)
    assert ("Grey Asher" in text, "Vex" in text, "Stranger" in text) == (True, False, False)
    me.choose("Gamekeeper's")
    me.set({"Ambush": True, "Miner": True})
    text = saved(me)
    assert [name for name in ("Baron Vex", "Thief 2", "Miner") if name not in text] == []
    me.look("print-tokens")


def test_a_browsers_game_prints_cards_pieces_and_a_token(visit):
    me = visit()
    me.start_game()
    me.go("Cast")
    me.follow("Add to the cast")
    me.follow("Opponents from the book")
    me.press(re.compile("^Thief"))
    me.press("Add to the cast")
    me.go("Print")
    me.follow("Token as a picture")
    me.sees("Choose the Gamekeeper's edition")
    me.choose("Gamekeeper's")
    assert me.download("Save the picture").startswith(b"\x89PNG")
    me.go("Print")
    me.follow("Cribs and cards")
    me.set({"Cribs": False, "Vehicle cards": True, "War-Trike": True})
    assert "War-Trike" in saved(me)
    me.look("print-cribs")
    me.go("Print")
    me.follow("Table pieces")
    assert "Range mat" in saved(me)
