"""The Gamekeeper's own commands in a battle."""

from collections.abc import Iterable, Iterator
from typing import Any

from starkeeper.core.messages import copy_of, enum_words
from starkeeper.engine.views.automatic import GAMEKEEPER
from starkeeper.engine.views.offers import Answers, Offer, Option, Question, choice, number
from starkeeper.gen.empires.v1.battle_pb import Action, Critical, Override, ShipStatus
from starkeeper.systems.empires.battle.turns import BattleRules
from starkeeper.systems.empires.catalog import BANDS
from starkeeper.systems.empires.rules.gunnery import CRITICALS
from starkeeper.systems.empires.views.battle_board import TARGETING, band_id


def offers(rules: BattleRules) -> Iterator[Offer]:
    afloat = [ship for ship in rules.ships.values() if not ship.damage.destroyed]
    yield Offer(
        "damage",
        "Damage or remove a ship",
        _harm,
        help="Harm a ship by your word, as for a mine or a storm. One that is out of the battle is brought back.",
        group=GAMEKEEPER,
        targets=sorted(afloat, key=lambda ship: (not ship.is_active, bool(ship.controllers))),
        target_help=lambda ship: ship.side.name if ship.is_active else "Out of the battle: this brings it back",
        questions=[
            choice("harm", "What happens", _harms(), checked=False),
            number("boxes", "Boxes, if any", 1, 100, 1),
        ],
    )
    yield _fleets(rules)
    yield Offer(
        "end",
        "End the battle",
        lambda _: Action(override=Override(end=True)),
        help="Stop here, with no winner.",
        group=GAMEKEEPER,
        confirm="End the battle with no winner?",
    )


def _harms() -> Iterator[Option]:
    yield Option("boxes", "It loses boxes")
    for row in range(CRITICALS.lowest, CRITICALS.highest + 1):
        kind, words = CRITICALS[row]
        if kind not in (Critical.DOUBLE_DAMAGE, Critical.DESTROYED):
            yield Option(f"critical-{row}", f"Critical hit: {words}", Override(critical=row))
    for status in ShipStatus:
        if status > ShipStatus.ACTIVE:
            yield Option(
                status.name.lower(), f"Out of the battle: {enum_words(status).lower()}", Override(status=status)
            )


def _harm(answers: Answers) -> Action:
    if not answers.target.is_active:
        return Action(target=answers.target_id, override=Override(status=ShipStatus.ACTIVE))
    return Action(target=answers.target_id, override=answers["harm"] or Override(damage=answers["boxes"]))


def _setting(key: str, label: str, settings: Iterable[tuple[str, Any]]) -> Question:
    """Ask for one standing order. "As it is" means None. Any other answer means `[value]`, and `[None]` clears it."""
    options = (Option(str(place), words, [value]) for place, (words, value) in enumerate(settings))
    return choice(key, label, [Option("same", "As it is"), *options], checked=False)


_STANDING_ORDERS = {
    "range": _setting("seeks", "Range to seek", [("Whichever suits it", None), *((at.name, at.name) for at in BANDS)]),
    "targeting": _setting("targeting", "Whom to fire on", ((words, kind) for kind, words in TARGETING.items())),
    "withdraw_at": _setting(
        "withdraws",
        "When to withdraw",
        [("When it has no weapons", None), ("At once", 0), *((f"At {lost}% losses", lost) for lost in (25, 50, 75))],
    ),
    "shields_down": _setting("shields", "Shields", [("Up when they help", False), ("Always down", True)]),
    "ram": _setting("rams", "Ramming", [("Never", False), ("When a ship has no weapons", True)]),
    "demand_surrender": _setting(
        "demands", "Demanding surrender", [("When it pays", None), ("Always", True), ("Never", False)]
    ),
}
"""The question for each field of `StandingOrders`."""


def _fleets(rules: BattleRules) -> Offer:
    sides = [Option(band_id(2 * place), side.name, side) for place, side in enumerate(rules.sides)]
    sides.sort(key=lambda side: bool(side.means.controllers))
    ranges = [Option(str(at.steps), at.name, at) for at in sorted(BANDS, key=lambda at: at != rules.range)]

    def build(answers: Answers) -> Action:
        side = answers.target
        orders = copy_of(side.orders)
        for field, question in _STANDING_ORDERS.items():
            for value in answers[question.key] or ():
                if value is None:
                    orders.clear_field(field)
                else:
                    setattr(orders, field, value)
        moves = answers["range"] != rules.range
        change = Override(range=answers["range"].name if moves else "")
        if orders != side.orders or not moves:
            change.standing_orders = orders
        return Action(target=side.ships[0].id, override=change)

    return Offer(
        "fleets",
        "Set the range or standing orders",
        build,
        help="The range is for both fleets. Standing orders say how automatic play fights the one that you choose.",
        group=GAMEKEEPER,
        targets=sides,
        questions=[choice("range", "The range", ranges, checked=False), *_STANDING_ORDERS.values()],
    )
