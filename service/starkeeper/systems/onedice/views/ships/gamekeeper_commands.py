"""The Gamekeeper's own commands in a battle."""

from collections.abc import Callable, Iterator
from functools import partial

from starkeeper.engine.ids import record_id
from starkeeper.engine.views.automatic import GAMEKEEPER
from starkeeper.engine.views.newcomers import ask_to_show_figures, newcomers_secrecy
from starkeeper.engine.views.offers import TARGET, Answers, Offer, Option, choice, flag, number, text
from starkeeper.engine.views.reveals import participants_in
from starkeeper.gen.onedice.v1.battle_pb import Battle, BattleCombatant, BattleCourse, BattleRange, BattleStatus
from starkeeper.gen.onedice.v1.battle_service_pb import BattleAction, BattleJoin, BattleOverride
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.secrecy.subjects import concealed
from starkeeper.secrecy.views import is_hidden
from starkeeper.systems.onedice.battle import arrivals
from starkeeper.systems.onedice.battle.gunnery import MOST_DAMAGE
from starkeeper.systems.onedice.battle.scene import Scene, Warship, range_words
from starkeeper.systems.onedice.battle.turns import BattleRules
from starkeeper.systems.onedice.rules.ships.catalog import models
from starkeeper.systems.onedice.rules.ships.standards import fittings_of
from starkeeper.systems.onedice.views.campaign.foes import RANGES, ships

Ruling = Callable[[Ship, int], BattleOverride]
"""A function of the ship and the amount that was given."""
_REVEAL = "reveal"
_MOST_PAIRED = 12
"""In a battle with more ships than this, a change of range or detection always applies to every foe."""


def offers(rules: BattleRules) -> Iterator[Offer]:
    scene = rules.scene
    yield _overrule(scene)
    if arrivals.room(scene):
        yield _bring_in(scene)
    yield Offer(
        "end",
        "End the battle",
        lambda _: BattleAction(override=BattleOverride(end=True)),
        help="Stop here, as for a truce.",
        group=GAMEKEEPER,
        confirm="End the battle here?",
    )


def _overrule(scene: Scene) -> Offer:
    most = max(1000, *(who.ship.crew.max_health for who in scene.ships if who.ship.crew), 0)
    questions = [
        choice("ruling", "What happens", _rulings(scene), checked=False),
        number("amount", "Amount, for damage or a figure", 0, most, 1),
    ]
    if 2 < len(scene.ships) <= _MOST_PAIRED:
        foes = [Option("*", "Every foe"), *(Option(who.id, who.name, who) for who in scene.ships)]
        questions.append(choice("foe", "Which foe, for range or detection", foes, depends_on=TARGET))
    return Offer(
        "overrule",
        "Change a ship",
        partial(_ruling, scene),
        help="Damage it, set its figures, move it, reveal it or take it out, with no roll.",
        group=GAMEKEEPER,
        targets=sorted(scene.ships, key=lambda who: (not who.is_active, who.id in scene.players)),
        target_help=lambda who: who.side,
        questions=questions,
    )


def _rulings(scene: Scene) -> Iterator[Option]:
    def fixed(value: str, label: str, change: BattleOverride) -> Option:
        return Option(value, label, lambda *_: change)

    ships = [who.ship for who in scene.ships]
    yield Option("damage", "It takes the amount in damage", _damage, "Shields and crew suffer as from any hit.")
    yield Option("health", "Its Health becomes the amount", _health)
    if any(fittings_of(ship).max_shields for ship in ships):
        yield Option("shields", "Its shields become the amount", _shields)
    if any(ship.crew for ship in ships):
        yield Option("crew", "Its crew becomes the amount", _crew)
    for distance in filter(None, BattleRange):
        value = distance.name.lower().replace("_", "-")
        yield fixed(value, f"It is {range_words(distance)}", BattleOverride(range=distance))
    yield Option(_REVEAL, "A foe detects it", None, "This shows the players a ship that they have not found.")
    yield fixed("detects", "It detects its foes", BattleOverride(detects=True))
    yield fixed("loses", "It loses its foes from its sensors", BattleOverride(detects=False))
    yield fixed("flees", "It turns to flee", BattleOverride(course=BattleCourse.FLEEING))
    yield fixed("stands", "It stands and fights", BattleOverride(course=BattleCourse.HOLDING))
    yield fixed("skip", "It misses its turn this round", BattleOverride(acted=True))
    yield fixed("surrenders", "It surrenders", BattleOverride(status=BattleStatus.SURRENDERED))
    yield fixed("escapes", "It escapes", BattleOverride(status=BattleStatus.ESCAPED))
    yield fixed("captured", "It is captured", BattleOverride(status=BattleStatus.CAPTURED))
    if not all(who.is_active for who in scene.ships):
        yield fixed("returns", "It is back in the battle", BattleOverride(status=BattleStatus.ACTIVE))


def _damage(ship: Ship, amount: int) -> BattleOverride:
    return BattleOverride(damage=min(amount, MOST_DAMAGE)) if amount else BattleOverride(health=ship.health)


def _health(ship: Ship, amount: int) -> BattleOverride:
    return BattleOverride(health=min(amount, ship.max_health))


def _shields(ship: Ship, amount: int) -> BattleOverride:
    return BattleOverride(shields=min(amount, fittings_of(ship).max_shields))


def _crew(ship: Ship, amount: int) -> BattleOverride:
    return BattleOverride(crew_health=min(amount, ship.crew.max_health if ship.crew else 0))


def _ruling(scene: Scene, answers: Answers) -> BattleAction | None:
    who: Warship = answers.target
    foe: Warship | None = answers.get("foe")
    if foe and foe.side == who.side:
        return None
    if answers.given["ruling"].value == _REVEAL:
        return _detection(scene, who, foe)
    ruling: Ruling = answers["ruling"]
    change = ruling(who.ship, answers["amount"])
    is_paired = change.range or change.has_field("detects")
    return BattleAction(actor=who.id, target=foe.id if foe and is_paired else "", override=change)


def _detection(scene: Scene, who: Warship, watcher: Warship | None = None) -> BattleAction:
    """Return the action by which a foe detects a ship. With no `watcher`, one of the players' ships does if it can."""
    watcher = watcher or min(scene.opposed(who), key=lambda one: (one.id not in scene.players, not one.is_active))
    return BattleAction(actor=watcher.id, target=who.id, override=BattleOverride(detects=True))


def revealable(battle: Battle) -> dict[str, Ship]:
    """Leave out the fighters that a concealed carrier has launched, because they are revealed with it."""
    cast = participants_in(battle)
    for who in battle.combatants:
        if who.carrier and not record_id(who.ship) and concealed(who.ship) and who.carrier in cast:
            del cast[who.id]
    return cast


def to_find(rules: BattleRules, ship_id: str) -> Iterator[BattleAction]:
    who = rules.scene.by_id[ship_id]
    if is_hidden(who.state):
        yield _detection(rules.scene, who)


def _bring_in(scene: Scene) -> Offer:
    friendly = {who.side for who in scene.ships if who.id in scene.players}
    sides = sorted({who.side for who in scene.ships}, key=lambda side: (side in friendly, side))
    usual = next(who.ship.model for who in scene.ships if who.side == sides[0])
    known = sorted(models(scene.options), key=lambda model: (model.name != usual, model.name))

    def arrival(answers: Answers) -> BattleAction:
        ship = Ship(name=answers["name"], model=answers["model"], npc=True, secrecy=newcomers_secrecy(answers))
        who = BattleCombatant(side=answers["side"], ship=ship)
        return BattleAction(join=BattleJoin(combatant=who, range=answers["range"], detected=answers["detected"]))

    return Offer(
        "bring-in",
        "Bring in a ship",
        arrival,
        help="A ship of yours arrives, and acts from the next round.",
        group=GAMEKEEPER,
        questions=[
            choice("model", "Model", ships(known), checked=False),
            choice("side", "Side", [Option(side, side, side) for side in sides], checked=False),
            choice("range", "Range to its foes", RANGES, checked=False),
            flag("detected", "It and its foes see each other at once"),
            text("name", "Name, if not its model's", longest=100),
            ask_to_show_figures(scene.ships),
        ],
    )
