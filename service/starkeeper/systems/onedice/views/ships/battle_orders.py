"""Each thing that a ship can be ordered to do now, in words, with its targets best first and its chance."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cache, partial

from starkeeper.engine.views.offers import Answers, Option, Question, choice, number
from starkeeper.gen.onedice.v1 import battle_service_pb as pb
from starkeeper.gen.onedice.v1.battle_pb import BattleRange
from starkeeper.gen.onedice.v1.battle_service_pb import BattleAction
from starkeeper.gen.onedice.v1.fight_action_pb import Stunt
from starkeeper.gen.onedice.v1.ship_pb import ShipStation, ShipWeapon
from starkeeper.systems.onedice.battle import arrivals, chances, gunnery, repairs, teleporters
from starkeeper.systems.onedice.battle.actions import allowed, rule_of, targets_for
from starkeeper.systems.onedice.battle.gunnery import mean_damage
from starkeeper.systems.onedice.battle.scene import Act, Scene, Warship
from starkeeper.systems.onedice.rules.ships import officer_stunts, upkeep
from starkeeper.systems.onedice.rules.ships.standards import TORPEDOES
from starkeeper.systems.onedice.rules.stunts import STUNTS, points
from starkeeper.systems.onedice.views.known_officers import is_concealed, strangers_at, without
from starkeeper.systems.onedice.views.ships.repairs import repair_options
from starkeeper.systems.onedice.views.ships.ship_facts import reach_words
from starkeeper.systems.onedice.views.ships.ship_piece import barrage_effect

_STUNTS = {
    Stunt.IGNORE_DEFENCE: "A sure hit, for a die of damage",
    Stunt.TWO_ATTACKS: "Fire twice",
    Stunt.THREE_ATTACKS: "Fire three times",
    Stunt.TREBLE_DAMAGE: "A sure hit, for a die of damage trebled",
}
_CHASED = "it has had its chase with you this round, so closing in only sets your course"
_UNKNOWN_WORTH = 0.01
"""The worth of a shot at a concealed foe. It sorts after shots that can hurt, and before those that cannot."""


@dataclass(eq=False)
class Order:
    key: str
    """The key of its command. Orders that share a key become choices within one command."""
    label: str
    help: str
    action: BattleAction
    """The action with default answers and no target."""
    _: KW_ONLY
    chance: Callable[[Act], float | None] | None = None
    opposed_by: ShipStation | None = None
    """The foe's station, if its officer's skill bears on the chance."""
    questions: Sequence[Question] = ()
    answered: Callable[[Answers], BattleAction] | None = None
    """Makes its action from the answers to its questions."""
    confirm: str = ""
    worth: Callable[[Warship], float] = lambda _: 0
    """Rates a foe as a target, using only what players know. The highest is listed first."""
    note: Callable[[Warship], str] = lambda _: ""
    """Returns a remark about a foe, for that target's help."""
    foes: dict[str, Warship] = field(default_factory=dict)
    """The foes that it can be aimed at, by id."""


def possible_orders(scene: Scene, me: Warship) -> list[Order]:
    possible = []
    for order in _orders(scene, me):
        if not allowed(scene, me, order.action):
            continue
        order.foes = {foe.id: foe for foe in targets_for(scene, me, order.action)}
        if order.foes or not rule_of(order.action).target_refusal:
            possible.append(order)
    return possible


def _orders(scene: Scene, me: Warship) -> Iterator[Order]:
    yield _boarding(scene, me)
    for weapon in sorted(me.ship.weapons, key=lambda weapon: (weapon.kind in TORPEDOES, -weapon.damage)):
        yield _shot(scene, me, weapon)
    yield _barrage(me)
    yield from _manoeuvres(scene, me)
    yield from _collisions()
    yield from _repairs(scene, me)
    yield _launch(scene, me)
    yield from _signals(me)
    yield from _endings(me)


def _shot(scene: Scene, me: Warship, weapon: ShipWeapon) -> Order:
    station = gunnery.station_for(weapon)
    bonus = gunnery.shot(without(me.ship, is_concealed), weapon).bonus
    action = BattleAction(fire=pb.BattleFire(weapon=weapon.name))

    @cache
    def damage(foe: Warship) -> float:
        lead = bonus - gunnery.defence_against(Act(scene, me, action, foe), weapon)
        return mean_damage(lead, weapon.damage, gunnery.tie_hits(scene))

    def note(foe: Warship) -> str:
        if not me.knows(foe) or strangers_at(me.ship, station, is_concealed):
            return ""
        return f"{damage(foe):.1f} damage on average" if damage(foe) else "only a stunt could hurt it"

    def worth(foe: Warship) -> float:
        """Return the share of the foe's remaining Health and shields that a shot would take, on average."""
        if not foe.can_fight:
            return 0
        return damage(foe) / (foe.ship.health + foe.ship.shields) if me.knows(foe) else _UNKNOWN_WORTH

    stock = f" ({gunnery.shots_ready(me, weapon)} ready)" if weapon.kind in TORPEDOES else ""
    extra = f", plus {weapon.damage}" if weapon.damage else ""
    return Order(
        station.name.lower(),
        f"{'Attack with' if me.ship.creature else 'Fire'} {weapon.name[:50]}{stock}",
        f"At {reach_words(weapon)}. It does as much damage as the roll beats Defence by{extra}.",
        action,
        chance=chances.fire,
        questions=_stunt_question(me, station),
        answered=partial(_with_stunt, weapon),
        worth=worth,
        note=note,
    )


def _stunt_question(me: Warship, station: ShipStation) -> list[Question]:
    options = [
        Option(stunt.name.lower().replace("_", "-"), f"{words} ({points(STUNTS[stunt][0])})", stunt)
        for stunt, words in _STUNTS.items()
        if officer_stunts.payer(me, station, stunt)
    ]
    plain = Option("none", "No stunt", Stunt.UNSPECIFIED)
    return [choice("stunt", "Stunt", [plain, *options], checked=False)] if options else []


def _with_stunt(weapon: ShipWeapon, answers: Answers) -> BattleAction:
    return BattleAction(fire=pb.BattleFire(weapon=weapon.name, stunt=answers.get("stunt", Stunt.UNSPECIFIED)))


def _barrage(me: Warship) -> Order:
    label = f"Put up a counter barrage ({me.ship.barrages} left)"
    return Order(
        "barrage", label, f"{barrage_effect(me.ship)} It lasts 1 to 6 rounds.", BattleAction(barrage=pb.BattleBarrage())
    )


def _boarding(scene: Scene, me: Warship) -> Order:
    partner = scene.partner(me)
    if partner and me.knows(partner) and partner.ship.creature:
        label = "Attack it with the crew"
        words = "The crew fight it together."
    else:
        label = "Board it"
        if me.state.boarded:
            label = "Repel the boarders"
        elif me.ship.creature or (partner and partner.state.boarded):
            label = "Attack its crew"
        words = "Each point by which the roll beats their Defence puts one of them out. With none left, it is captured."
    return Order("board", label, words, BattleAction(board=pb.BattleBoard()), chance=chances.board)


def _manoeuvres(scene: Scene, me: Warship) -> Iterator[Order]:
    flying = partial(Order, opposed_by=ShipStation.HELM)
    yield flying(
        "close-in",
        "Close in",
        "Outfly a foe to come one band nearer to it.",
        BattleAction(close_in=pb.BattleCloseIn()),
        chance=chances.close_in,
        worth=lambda foe: foe.can_fight and not scene.has_chased(me, foe),
        note=lambda foe: _CHASED if scene.has_chased(me, foe) else "",
    )
    yield flying(
        "flee",
        "Flee",
        "Draw one band further from each foe that you outfly. Beyond the last band, you have escaped.",
        BattleAction(flee=pb.BattleFlee()),
        chance=chances.flee,
        confirm="If the ship gets out of range, it cannot come back." if _could_get_away(scene, me) else "",
    )
    yield flying(
        "lock-on",
        "Dock",
        "Outfly a foe to lock on, so that the crews can fight. Docked ships cannot fire on each other.",
        BattleAction(lock_on=pb.BattleLockOn()),
        chance=chances.come_alongside,
    )
    yield flying(
        "cast-off",
        "Cast off",
        "Undock. Unless yours is the larger ship, you must outfly the other.",
        BattleAction(cast_off=pb.BattleCastOff()),
        chance=chances.cast_off,
    )


def _could_get_away(scene: Scene, me: Warship) -> bool:
    last = BattleRange.LONG if scene.has_no_extreme_range else BattleRange.EXTREME
    return all(scene.range(me, foe) >= last for foe in scene.known_foes(me) if foe.can_fight)


def _collisions() -> Iterator[Order]:
    for label, way, repel in (("Pull", "nearer", False), ("Push", "further off", True)):
        action = BattleAction(tractor=pb.BattleTractor(repel=repel))
        words = f"Overpower a foe to move it one band {way}."
        yield Order("tractor", f"{label} with the tractor beam", words, action, chance=chances.tractor)
    yield Order(
        "ram",
        "Ram",
        "Outfly a foe to hit it for a third of your Strong. You take a sixth of its Strong.",
        BattleAction(ram=pb.BattleRam()),
        chance=chances.come_alongside,
        opposed_by=ShipStation.HELM,
        confirm="Your own ship is damaged too.",
    )


def _repairs(scene: Scene, me: Warship) -> Iterator[Order]:
    """Offer a repair. By default it leaves some of the crew at their posts, so that the turn goes on."""
    if me.ship.health == me.ship.max_health:
        return
    ship = without(me.ship, is_concealed)
    spare = repairs.spare_strong(me)
    increase = repairs.repair_increase(scene, me)
    hands = [Option("all", "All hands, which ends the turn", True)]
    if spare and upkeep.can_mend(ship, spare - 1, increase):
        party = Option("party", "A work party, so that the turn goes on", False, "They cannot fight until next turn.")
        hands.insert(0, party)
    amounts = repair_options(ship, spare if hands[0].means else spare - 1, increase)

    def repair(all_hands: bool, amount: Option) -> BattleAction:
        party = max(0, min(spare - 1, upkeep.strong_for_certain(ship, amount.means, increase)))
        return BattleAction(repair=pb.BattleRepair(mending=amount.means, crew_strong=spare if all_hands else party))

    questions = [choice("amount", "How much", amounts, checked=False)]
    if len(hands) > 1:
        questions.append(choice("hands", "Who", hands, checked=False))
    if upkeep.can_mend(ship, spare, increase) or strangers_at(me.ship, ShipStation.ENGINEERING, is_concealed):
        yield Order(
            "repair",
            "Repair the ship",
            "One try a turn. The more that you try to mend, the harder it is.",
            repair(hands[0].means, amounts[0]),
            chance=chances.repair,
            questions=questions,
            answered=lambda answers: repair(answers.get("hands", True), answers.given["amount"]),
        )


def _launch(scene: Scene, me: Warship) -> Order:
    aboard = arrivals.fighters_aboard(me.ship)
    most = min(aboard, arrivals.room(scene))
    return Order(
        "launch",
        f"Launch fighters ({aboard} aboard)",
        "They fight from the next round, and the Gamekeeper flies them.",
        BattleAction(launch=pb.BattleLaunch()),
        questions=[number("fighters", "How many", 1, most, most)] if most > 1 else [],
        answered=lambda answers: BattleAction(launch=pb.BattleLaunch(count=answers.get("fighters", 1))),
    )


def _signals(me: Warship) -> Iterator[Order]:
    words = "Look again for ships that you have not found. The sensors also sweep by themselves each round."
    yield Order("scan", "Sweep the sensors", words, BattleAction(scan=pb.BattleScan()))
    yield Order(
        "hide",
        "Hide",
        "Slip from foes' sensors, so that they cannot fire on you. An attack gives you away.",
        BattleAction(hide=pb.BattleHide()),
        chance=chances.hide,
        opposed_by=ShipStation.SENSORS,
    )
    most = teleporters.most_travellers(me.ship)
    yield Order(
        "teleport",
        "Teleport aboard",
        "Send people to a foe's ship. What they do there is played as a fight.",
        BattleAction(teleport=pb.BattleTeleport()),
        chance=chances.teleport,
        questions=[number("travellers", "People to teleport", 1, most, 1)] if most > 1 else [],
        answered=lambda answers: BattleAction(teleport=pb.BattleTeleport(travellers=answers.get("travellers", 1))),
    )
    words = "Call a ship, to talk. If it hears you, it knows where you are."
    yield Order("hail", "Hail", words, BattleAction(hail=pb.BattleHail()), chance=chances.hail)


def _endings(me: Warship) -> Iterator[Order]:
    hold = BattleAction(hold=pb.BattleHold())
    if me.state.has_surprise:
        yield Order(
            "hold", "Pass up the free action", "Do nothing with your surprise. Your turn is still to come.", hold
        )
    else:
        yield Order("hold", "End the turn", "Take no main action.", hold)
    final = "The ship will be out of the battle for good."
    surrender = BattleAction(surrender=pb.BattleSurrender())
    abandon = BattleAction(abandon=pb.BattleAbandon())
    yield Order("give-up", "Surrender", "Give the ship up to the enemy.", surrender, confirm=final)
    yield Order("give-up", "Abandon ship", "Everyone takes to the escape pods.", abandon, confirm=final)
