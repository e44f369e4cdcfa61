"""What is worth offering to a ship on its turn."""

from collections.abc import Iterator

from starkeeper.core.wording import counted
from starkeeper.engine.rules import Candidate
from starkeeper.gen.onedice.v1 import battle_service_pb as pb
from starkeeper.gen.onedice.v1.battle_service_pb import BattleAction
from starkeeper.gen.onedice.v1.healing_service_pb import Mending
from starkeeper.systems.onedice.battle import arrivals, gunnery, repairs
from starkeeper.systems.onedice.battle.actions import allowed, rule_of
from starkeeper.systems.onedice.battle.scene import Scene, Warship
from starkeeper.systems.onedice.rules.healing import MENDING_TARGETS
from starkeeper.systems.onedice.rules.ships.standards import TORPEDOES
from starkeeper.systems.onedice.rules.stunts import STUNTS, points

_MENDINGS = {Mending.HALF_DIE: "half a die", Mending.ONE_DIE: "a die", Mending.DOUBLE_DIE: "a doubled die"}


def candidates(scene: Scene, me: Warship) -> Iterator[Candidate]:
    foes = [foe.id for foe in scene.known_foes(me)]
    for label, action in _actions(scene, me):
        if allowed(scene, me, action):  # Otherwise the engine would check it once for every foe.
            yield Candidate(me, label, action, foes if rule_of(action).target_refusal else None)
    officers = [officer.character for officer in me.ship.officers]
    for stunt in gunnery.STUNTS if officers else ():
        cost, purpose = STUNTS[stunt]
        action = BattleAction(fire=pb.BattleFire(stunt=stunt))
        if allowed(scene, me, action):
            yield Candidate(me, f"Fire, and spend {points(cost)} to {purpose}", action, foes, about=officers)


def _holds_a_creature(scene: Scene, me: Warship) -> bool:
    return (partner := scene.partner(me)) is not None and partner.ship.creature


def _actions(scene: Scene, me: Warship) -> Iterator[tuple[str, BattleAction]]:
    ship = me.ship
    for weapon in ship.weapons:
        stock = f" ({gunnery.shots_ready(me, weapon)} ready)" if weapon.kind in TORPEDOES else ""
        yield f"Fire {weapon.name}{stock}", BattleAction(fire=pb.BattleFire(weapon=weapon.name))
    yield (
        "Attack with the crew" if _holds_a_creature(scene, me) else "Attack its crew",
        BattleAction(board=pb.BattleBoard()),
    )
    yield "Close in", BattleAction(close_in=pb.BattleCloseIn())
    yield "Flee", BattleAction(flee=pb.BattleFlee())
    yield "Lock on", BattleAction(lock_on=pb.BattleLockOn())
    yield "Cast off", BattleAction(cast_off=pb.BattleCastOff())
    yield "Ram", BattleAction(ram=pb.BattleRam())
    yield "Draw in with the tractor beam", BattleAction(tractor=pb.BattleTractor())
    yield "Repel with the tractor beam", BattleAction(tractor=pb.BattleTractor(repel=True))
    yield f"Launch fighters ({arrivals.fighters_aboard(ship)} aboard)", BattleAction(launch=pb.BattleLaunch())
    yield "Teleport someone", BattleAction(teleport=pb.BattleTeleport())
    yield f"Counter barrage ({ship.barrages} left)", BattleAction(barrage=pb.BattleBarrage())
    yield "Sweep the sensors", BattleAction(scan=pb.BattleScan())
    yield "Hide", BattleAction(hide=pb.BattleHide())
    for mending, amount in _MENDINGS.items():
        label = f"Repair {amount} (target {MENDING_TARGETS[mending]})"
        yield f"{label} with all hands", BattleAction(repair=pb.BattleRepair(mending=mending))
        if repairs.spare_strong(me) > (enough := MENDING_TARGETS[mending] - 1):
            party = pb.BattleRepair(mending=mending, crew_strong=enough)
            yield f"{label} with {counted(enough, 'point')} of Strong, and go on", BattleAction(repair=party)
    yield "Hail", BattleAction(hail=pb.BattleHail())
    yield "Hold", BattleAction(hold=pb.BattleHold())
    yield "Surrender", BattleAction(surrender=pb.BattleSurrender())
    yield "Abandon ship", BattleAction(abandon=pb.BattleAbandon())
