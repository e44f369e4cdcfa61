"""What a ship does when it has no orders, as docs/games/onedice-ships.md describes it to users.

`_Plan.ideas` yields actions from the most wanted to the least, and the first that the rules allow is played. The ship's
quarry is the foe that `Outlook.urgency` rates highest.
"""

from collections.abc import Iterator
from typing import NamedTuple

from starkeeper.gen.onedice.v1 import battle_service_pb as pb
from starkeeper.gen.onedice.v1.battle_pb import BattleCourse, BattleRange
from starkeeper.gen.onedice.v1.battle_service_pb import BattleAction
from starkeeper.gen.onedice.v1.healing_service_pb import Mending
from starkeeper.gen.onedice.v1.ship_pb import ShipCondition
from starkeeper.systems.onedice.battle import boarding, gunnery, repairs
from starkeeper.systems.onedice.battle.actions import allowed
from starkeeper.systems.onedice.battle.outlook import Outlook
from starkeeper.systems.onedice.battle.scene import Act, Scene, Warship
from starkeeper.systems.onedice.rules.checks import check_chance
from starkeeper.systems.onedice.rules.healing import MENDING_TARGETS
from starkeeper.systems.onedice.rules.ships import stations, upkeep
from starkeeper.systems.onedice.rules.ships.figures import crew_strong

_CRIPPLED = 2
"""The penalty that a crippled ship's rolls would lose if it were repaired."""
# Playing an action does not change it, so these are shared.
_FLEE = BattleAction(flee=pb.BattleFlee())
_CLOSE_IN = BattleAction(close_in=pb.BattleCloseIn())
_FIRE = BattleAction(fire=pb.BattleFire())
_HOLD = BattleAction(hold=pb.BattleHold())


class Idea(NamedTuple):
    action: BattleAction
    foe: Warship | None = None
    withdraws: bool = False


def choose(scene: Scene, me: Warship) -> Act:
    idea = next(idea for idea in _Plan(scene, me).ideas() if allowed(scene, me, idea.action, idea.foe))
    return Act(scene, me, idea.action, idea.foe or me, idea.withdraws)


class _Plan:
    def __init__(self, scene: Scene, me: Warship) -> None:
        self.scene = scene
        self.me = me
        self.ship = me.ship
        self.outlook = Outlook(scene, me)
        self.foes = [foe for foe in scene.known_foes(me) if foe.ship.health > 0]
        self.prey = self._prey()

    def _prey(self) -> list[Warship]:
        """Return the foes that it can hurt, best first."""
        outlook = self.outlook
        ranges = self.scene.contacts.ranges[self.me.id]
        ranked = [(urgency, foe) for foe in self.foes if (urgency := outlook.urgency(foe))]
        ranked.sort(key=lambda pair: (-pair[0], ranges[pair[1].id]))
        return [foe for _, foe in ranked] or list(filter(outlook.would_board, self.foes))

    def ideas(self) -> Iterator[Idea]:
        partner = self.scene.partner(self.me)
        if not partner and self.ship.health > 0 and (party := self._repair(spared=1)):
            yield Idea(party)
        if not self.me.state.manoeuvred:
            yield from self._docked(partner) if partner else self._manoeuvres()
        if self.ship.barrages and any(map(self._has_torpedoes_on_it, self.foes)):
            yield Idea(BattleAction(barrage=pb.BattleBarrage()))
        if partner and self._can_hurt_crew(partner):
            yield Idea(BattleAction(board=pb.BattleBoard()), partner)
        yield from self._attacks()
        yield from self._with_no_shot()

    def _manoeuvres(self) -> Iterator[Idea]:
        state = self.me.state
        outlook = self.outlook
        if state.course == BattleCourse.FLEEING and not state.withdrawing:
            yield Idea(_FLEE)
        elif self._should_flee():
            yield Idea(_FLEE, withdraws=True)
        elif not self.prey or (state.has_surprise and any(map(outlook.harm_now, self.prey))):
            return
        elif outlook.would_board(quarry := self.prey[0]):
            yield Idea(BattleAction(lock_on=pb.BattleLockOn()), quarry)
            yield Idea(_CLOSE_IN, quarry)
        elif quarry.state.carrier and quarry.state.course == BattleCourse.FLEEING:
            return  # A fleeing fighter is not worth a chase.
        elif (now := outlook.harm_now(quarry)) == outlook.harm(quarry):
            return
        elif outlook.harm_nearer(quarry) > now:
            yield Idea(_CLOSE_IN, quarry)
        elif not any(map(outlook.harm_now, self.prey)):
            yield Idea(_FLEE, withdraws=True)  # It is too near for its torpedoes.

    def _should_flee(self) -> bool:
        outlook = self.outlook
        foes = self.foes
        if not foes:
            return self.me.state.withdrawing
        if (carrier := self.scene.by_id.get(self.me.state.carrier)) and not carrier.can_fight:
            return True
        crippled = self.ship.condition == ShipCondition.CRIPPLED
        if crippled and outlook.is_losing(foes):
            return True
        if self.prey or outlook.flight_harm(foes):
            return False
        if crippled and self._repairs_well():
            return not any(outlook.harm(foe, bonus=_CRIPPLED) for foe in foes)
        return True

    def _repairs_well(self) -> bool:
        strong = crew_strong(self.ship)
        if upkeep.repair_refusal(self.ship, strong, strong):
            return False
        target = MENDING_TARGETS[Mending.HALF_DIE] + repairs.repair_increase(self.scene, self.me)
        return check_chance(upkeep.repair_attempt(self.ship, strong), target) >= 1 / 2

    def _docked(self, partner: Warship) -> Iterator[Idea]:
        if not (self._can_hurt_crew(partner) and self._is_a_match_for(partner)):
            yield Idea(BattleAction(cast_off=pb.BattleCastOff()), partner)

    def _can_hurt_crew(self, partner: Warship) -> bool:
        crew = partner.ship.crew
        return bool(self.outlook.crew_harm(partner) or (crew and not crew.health))

    def _is_a_match_for(self, partner: Warship) -> bool:
        if not boarding.could_board(self.ship, partner.ship):
            return False
        return (
            not self.outlook.knows(partner)
            or boarding.crew_attack(self.me).bonus >= boarding.crew_attack(partner).bonus
        )

    def _has_torpedoes_on_it(self, foe: Warship) -> bool:
        distance = self.scene.range(self.me, foe)
        if not self.outlook.knows(foe):
            return distance in gunnery.RANGES[gunnery.ROCKETS]
        near = [weapon for weapon in foe.ship.weapons if distance in gunnery.RANGES[weapon.kind]]
        hindered = any(gunnery.barrage_against(self.ship, weapon) and gunnery.is_ready(foe, weapon) for weapon in near)
        return hindered and self.outlook.threat(foe) > 0

    def _attacks(self) -> Iterator[Idea]:
        if self.ship.craft and self.foes and self._would_launch():
            yield Idea(BattleAction(launch=pb.BattleLaunch()))
        for foe in self.prey:
            if self.outlook.harm_now(foe) and self._has_a_shot_at(foe):
                yield Idea(_FIRE, foe)

    def _has_a_shot_at(self, foe: Warship) -> bool:
        """Whether the ship can hurt the foe this turn, allowing for tubes that are recharging and for the foe's
        barrage.
        """
        if not (self.outlook.knows(foe) and (self.me.state.recharging or foe.state.barrage_rounds)):
            return True
        return gunnery.can_hurt(Act(self.scene, self.me, _FIRE, foe))

    def _would_launch(self) -> bool:
        """Whether launching is worth giving up this turn's shot. Fighters act only from the next round."""
        outlook = self.outlook
        if self.me.state.course == BattleCourse.FLEEING or not (flight := outlook.flight_harm(self.foes)):
            return False
        shot = next(filter(None, map(outlook.harm_now, self.prey)), 0)
        rounds = sum(map(outlook.health, self.foes)) / (flight + shot)
        return not shot or flight * (rounds - 1) > shot

    def _with_no_shot(self) -> Iterator[Idea]:
        state = self.me.state
        if state.course == BattleCourse.CLOSING and self.prey:
            if self.scene.range(self.me, self.prey[0]) == BattleRange.CLOSE:
                yield Idea(BattleAction(tractor=pb.BattleTractor()), self.prey[0])
        elif state.course == BattleCourse.FLEEING and not self.prey:
            yield Idea(BattleAction(hide=pb.BattleHide()))
        if self._is_cornered():
            yield Idea(BattleAction(surrender=pb.BattleSurrender()))
        if repair := self._repair(spared=0):
            yield Idea(repair)
        if not self.foes and not state.unwary:
            yield Idea(BattleAction(scan=pb.BattleScan()))
        yield Idea(_HOLD)

    def _is_cornered(self) -> bool:
        """Whether this is a crippled ship of the Gamekeeper's that cannot fight, repair itself or outfly its foes."""
        me = self.me
        outlook = self.outlook
        if self.prey or not me.state.withdrawing or me.id in self.scene.players:
            return False
        if self.ship.condition != ShipCondition.CRIPPLED or self._repairs_well():
            return False
        speed = stations.piloting(self.ship, "").bonus
        near = (foe for foe in self.foes if self.scene.range(me, foe) <= BattleRange.LONG and outlook.threat(foe))
        return any(stations.piloting(foe.ship, "").bonus > speed for foe in near)

    def _repair(self, *, spared: int) -> BattleAction | None:
        """Return the best repair, if any. `spared` is the crew Strong to keep back, which lets the turn go on.

        A repair that keeps some back uses no more Strong than it needs to be certain.
        """
        if self.ship.health == self.ship.max_health:
            return None
        strong = repairs.spare_strong(self.me) - spared
        if strong < spared or self.me.state.has_field("repair_strong") or not (mending := self._best_mending(strong)):
            return None
        if spared:
            enough = upkeep.strong_for_certain(self.ship, mending, repairs.repair_increase(self.scene, self.me))
            strong = max(1, min(strong, enough))
        return BattleAction(repair=pb.BattleRepair(mending=mending, crew_strong=strong))

    def _best_mending(self, strong: int) -> Mending | None:
        if upkeep.repair_refusal(self.ship, strong, strong):
            return None
        effort = upkeep.repair_attempt(self.ship, strong)
        increase = repairs.repair_increase(self.scene, self.me)
        worths = {mending: upkeep.repair_worth(self.ship, effort, mending, increase) for mending in MENDING_TARGETS}
        best = max(worths, key=worths.__getitem__)
        return best if worths[best] else None
