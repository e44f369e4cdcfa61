"""Maps each kind of stored record to the call that prints it."""

from starkeeper.engine.prints import Printing, Prints
from starkeeper.gen.empires.v1.battle_pb import Battle
from starkeeper.gen.empires.v1.battle_service_pb import AdvanceBattleResponse, StartBattleResponse
from starkeeper.gen.empires.v1.print_service_pb import Edition, PrintBattleReportRequest, PrintShipCardsRequest
from starkeeper.gen.empires.v1.ship_pb import Ship


def _report(it: Printing) -> PrintBattleReportRequest:
    played = (reply for reply in it.replies if isinstance(reply, StartBattleResponse | AdvanceBattleResponse))
    story = [AdvanceBattleResponse(events=reply.events) for reply in played]
    edition = Edition.GAMEKEEPER if it.is_gamekeepers else Edition.PLAYER
    return PrintBattleReportRequest(replies=[*story, AdvanceBattleResponse(battle=it.value)], edition=edition)


PRINTS: Prints = {Ship: lambda it: PrintShipCardsRequest(ships=[it.value]), Battle: _report}
