"""Draws a battle as two facing fleets. The range is a track, so that no piece moves when it changes."""

from collections.abc import Iterator

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted, listing
from starkeeper.engine.views.pieces import bar, put_first, section
from starkeeper.gen.empires.v1.battle_pb import Battle, Combatant, Fleet, ShipStatus, StandingOrders, Targeting
from starkeeper.gen.v1.board_pb import Board, BoardShape, Section, Space, Track
from starkeeper.gen.v1.place_pb import Place
from starkeeper.gen.v1.play_pb import Turn
from starkeeper.gen.v1.view_pb import Condition, Link, Piece, Scene
from starkeeper.systems.empires.catalog import EXTREME, RANGES, government
from starkeeper.systems.empires.views import ship_sheet

SHIELD_HELP = "It takes damage first, but every weapon except a laser hits the ship more easily."
_GOAL = "Be the last fleet with a crewed ship in the battle."
_HELP = (
    "Each round the faster fleet may move the range one step. Then all ships give secret orders, and fire at once. "
    "Most weapons hit more often at short range."
)


_STATUSES = {
    ShipStatus.WITHDRAWN: "It has got away.",
    ShipStatus.STRANDED: "Its fleet has left it behind.",
    ShipStatus.SURRENDERED: "It has given itself up to the enemy.",
    ShipStatus.CAPTURED: "The enemy has taken it.",
}
TARGETING = {
    Targeting.UNSPECIFIED: "The most dangerous for their size",
    Targeting.SPREAD: "One enemy each",
    Targeting.WEAKEST: "The weakest",
    Targeting.STRONGEST: "The strongest",
}


def band_id(x: int) -> str:
    return f"band-{x}"


def picture(battle: Battle) -> Scene:
    at = RANGES.find(battle.range)
    labels = [battle.fleets[0].side, f"{at.name} range", battle.fleets[1].side]
    spaces = [Space(id=band_id(x), label=label, place=Place(x=x)) for x, label in enumerate(labels)]
    distance = Track(key="range", label=f"Range: {at.name}", value=at.steps, max=EXTREME.steps)
    distance.detail = "From Point Blank to Extreme. A fleet that opens it further withdraws."
    board = Board(shape=BoardShape.BANDS, step=1, spaces=spaces, tracks=[distance])
    board.facts = [part for part in map(_fleet_facts, battle.fleets) if part.facts]
    pieces = []
    for is_second, fleet in enumerate(battle.fleets):
        for row, combatant in enumerate(fleet.combatants):
            piece = _piece(combatant)
            piece.side = fleet.side
            piece.place = Place(x=2 if is_second else 0, y=row)
            piece.facing = 180 if is_second else 0
            pieces.append(piece)
    return Scene(title="Fleet battle", goal=_GOAL, help=_HELP, pieces=pieces, board=board)


def _fleet_facts(fleet: Fleet) -> Section:
    orders = fleet.standing_orders
    return section(
        fleet.side,
        ("Government", _government_words(fleet.government)),
        ("In automatic play", _orders_words(orders) if orders else None),
    )


def _government_words(name: str) -> str:
    rulers = government(name)
    effects = {
        "enemies surrender to it more readily": rulers.restrained,
        "it never surrenders": rulers.never_surrenders,
        f"its commanders count as {rulers.commander_bonus} better": rulers.commander_bonus,
    }
    return ": ".join(filter(None, [rulers.name, listing(words for words, holds in effects.items() if holds)]))


def _orders_words(orders: StandingOrders) -> str:
    demands = "always" if orders.demand_surrender else "never"
    parts = {
        f"seeks {orders.range} range": orders.range,
        f"fires on {TARGETING[orders.targeting].lower()}": orders.targeting,
        f"withdraws at {orders.withdraw_at}% losses": orders.has_field("withdraw_at"),
        "keeps shields down": orders.shields_down,
        "rams when unarmed": orders.ram,
        f"{demands} demands surrender": orders.has_field("demand_surrender"),
    }
    words = listing(words for words, holds in parts.items() if holds)
    return words and f"It {words}."


def _piece(combatant: Combatant) -> Piece:
    assert combatant.ship is not None
    piece = ship_sheet.piece(combatant.ship, combatant)
    figures = combatant.ship.figures
    if figures and figures.shield and not piece.down:
        piece.bars.append(bar("shield", "Shield", figures.shield - combatant.shield_lost, figures.shield))
    piece.down = piece.down or combatant.status != ShipStatus.ACTIVE
    if combatant.status == ShipStatus.DESTROYED:
        piece.conditions = [ship_sheet.DESTROYED]
    else:
        piece.conditions += _conditions(combatant)
        put_first(piece, combatant.status.name.lower() if combatant.status in _STATUSES else "crew_lost")
    if combatant.towed_by:
        piece.links.append(Link(label="Towed by", piece=combatant.towed_by))
    return piece


def _conditions(combatant: Combatant) -> Iterator[Condition]:
    if fate := _STATUSES.get(combatant.status):
        yield Condition(key=combatant.status.name.lower(), label=enum_words(combatant.status), help=fate)
        return
    if combatant.refused_surrender:
        yield Condition(
            key="defiant", label="Will not surrender", help="It has refused once, and hears no more demands."
        )
    if combatant.shield_raised:
        yield Condition(key="shield_raised", label="Shield up", help=SHIELD_HELP)
    if rounds := combatant.fire_control_out:
        yield Condition(key="fire_control_out", label="Cannot fire", help=f"For {counted(rounds, 'more round')}.")
    if rounds := combatant.burning:
        yield Condition(key="burning", label="On fire", help=f"A critical hit a round, for {counted(rounds, 'round')}.")


def facts(battle: Battle, piece_id: str) -> Iterator[Section]:
    for fleet in battle.fleets:
        for combatant in fleet.combatants:
            if combatant.id == piece_id and combatant.ship is not None:
                yield from ship_sheet.facts(combatant.ship, battle.options)


def moment(battle: Battle, turn: Turn) -> object:
    return battle.phase
