"""The Gamekeeper's guide can be followed from its first step to its last."""

import re

from manual import gamekeeper
from support import pdf
from support.node import new_table
from support.visitor import LAPTOP, Visitor


def test_the_guide_leads_to_a_printed_kit_a_fight_at_a_table_and_a_recap(new_page, server):
    keeper = new_table(server)
    ada = keeper.invite("Ada")
    me = Visitor(new_page(viewport=LAPTOP, locale="en-GB"), server, seat=keeper)
    gamekeeper.make_a_crew(me)
    gamekeeper.make_a_map(me)
    gamekeeper.prepare_a_fight(me)
    kit = pdf.text(gamekeeper.print_the_kit(me))
    gamekeeper.copy_to_the_table(me)
    party = gamekeeper.party_at(keeper)
    assert len(party) == 4
    assert [name for name in [*party, gamekeeper.GAME, gamekeeper.ENCOUNTER] if name not in kit] == []

    gamekeeper.hand_over(me, party[0], "Ada")
    gamekeeper.start_the_fight(me)
    (scene,) = [view["scene"] for view in ada.do("GET", "/views")["views"] if "scene" in view]
    has_bars = {piece["name"]: bool(piece["bars"]) for piece in scene["pieces"]}
    assert has_bars == dict.fromkeys(party, True) | dict.fromkeys(gamekeeper.FOES, False)

    gamekeeper.end_the_night(me)
    me.sees(re.compile(gamekeeper.ENCOUNTER))
    assert me.faults == []
