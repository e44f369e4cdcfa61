"""Builds the print request for each kind of record that a table keeps."""

from starkeeper.engine.prints import Printing, Prints
from starkeeper.gen.onedice.v1.atlas_service_pb import AtlasForm, PrintSirsRequest
from starkeeper.gen.onedice.v1.battle_pb import Battle
from starkeeper.gen.onedice.v1.battle_service_pb import BattleResponse
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.mooks_pb import Mooks
from starkeeper.gen.onedice.v1.sector_pb import ChartEdition, StarCluster, StarSector
from starkeeper.gen.onedice.v1.sheet_service_pb import PrintOpponentCardsRequest, PrintSheetsRequest
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.gen.onedice.v1.ship_print_service_pb import Edition, PrintBattleReportRequest, PrintShipCardsRequest


def _chart_edition(it: Printing) -> ChartEdition:
    return ChartEdition.GAMEKEEPER if it.is_gamekeepers else ChartEdition.PLAYER


def _report(it: Printing) -> PrintBattleReportRequest:
    story = [BattleResponse(events=reply.events) for reply in it.replies if isinstance(reply, BattleResponse)]
    edition = Edition.GAMEKEEPER if it.is_gamekeepers else Edition.PLAYER
    return PrintBattleReportRequest(replies=[*story, BattleResponse(battle=it.value)], edition=edition)


PRINTS: Prints = {
    Character: lambda it: PrintSheetsRequest(characters=[it.value]),
    Mooks: lambda it: PrintOpponentCardsRequest(mooks=[it.value]),
    Ship: lambda it: PrintShipCardsRequest(ships=[it.value]),
    StarCluster: lambda it: PrintSirsRequest(cluster=it.value, edition=_chart_edition(it)),
    StarSector: lambda it: PrintSirsRequest(sector=it.value, edition=_chart_edition(it), form=AtlasForm.MAPS),
    Battle: _report,
}
