"""A fight's board and commands."""

from typing import Any

from starkeeper.engine.views.scenes import SceneView
from starkeeper.gen.onedice.v1.fight_service_pb import AdvanceFightRequest, Fight
from starkeeper.systems.onedice.fight.setup import FIGHTS
from starkeeper.systems.onedice.views.fight import board, gamekeeper_commands, turn

VIEWS: dict[type, Any] = {
    Fight: SceneView(
        FIGHTS,
        AdvanceFightRequest,
        picture=board.picture,
        facts=board.facts,
        moment=board.moment,
        offers=turn.offers,
        gamekeepers_offers=gamekeeper_commands.offers,
        offers_out_of_turn=turn.offers_out_of_turn,
    )
}
