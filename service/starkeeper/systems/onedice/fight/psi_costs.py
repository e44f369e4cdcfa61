"""What using psi costs and risks: the daily limit, detectors and backlash (pp.107, 114)."""

from starkeeper.core.errors import not_allowed
from starkeeper.core.wording import counted
from starkeeper.gen.onedice.v1.afflictions_pb import PsiDay
from starkeeper.gen.onedice.v1.fight_event_pb import FightEventKind
from starkeeper.secrecy.subjects import NOBODY
from starkeeper.systems.onedice.fight import harm
from starkeeper.systems.onedice.fight.fighters import Fighter
from starkeeper.systems.onedice.fight.scene import Scene
from starkeeper.systems.onedice.rules.afflictions import afflictions_of
from starkeeper.systems.onedice.rules.checks import Attempt
from starkeeper.systems.onedice.rules.skills import rank_in

DETECTOR_RANGE = 100
MAJOR_PSI_STUN_HOURS = 24


def psi_attempt(scene: Scene, user: Fighter, power: str) -> Attempt:
    """Work out the roll for a power, or refuse one that cannot be used just now."""
    character = user.character
    if character is None:
        raise not_allowed("UNTRAINED", "Mooks have no Psi.", "power")
    attempt = user.attempt(power)
    if not rank_in(character, power):
        if scene.rules.psi_needs_training:
            raise not_allowed("UNTRAINED", f"{user.name} has not learnt {power}.", "power.name")
        attempt.rulings = [*attempt.rulings, "psi-untrained"]
    if ills := character.afflictions:
        if ills.psi_stun_hours:
            message = f"{user.name} has psi stun, and no powers for {counted(ills.psi_stun_hours, 'more hour')}."
            raise not_allowed("PSI_STUNNED", message, "power")
        if scene.rules.daily_psi_limit and ills.psi_day and ills.psi_day.used >= ills.psi_day.allowed:
            message = f"{user.name} has no psi left for {counted(24 - ills.psi_day.hours, 'more hour')}."
            raise not_allowed("PSI_USED_UP", message, "power")
    return attempt


def count_use(scene: Scene, user: Fighter) -> None:
    if not scene.rules.daily_psi_limit or user.character is None:
        return
    scene.roll.cite("psi-day")
    ills = afflictions_of(user.character)
    if ills.psi_day is None:
        die = scene.roll.die(6, f"{user.name}'s uses of psi today", by=user, about=[user])
        ills.psi_day = PsiDay(allowed=user.character.psi + die)
        scene.say(f"{user.name} has {die} + {user.character.psi} (Psi) = {ills.psi_day.allowed} uses today.", user)
    ills.psi_day.used += 1


def trip_detectors(scene: Scene, user: Fighter) -> None:
    """Each detector in range sounds on 4 or more."""
    near: list[Fighter | None] = [
        owner
        for owner in scene.field.detectors
        if owner is not user and not owner.state.exit and scene.field.distance(owner, user) <= DETECTOR_RANGE
    ]
    for owner in near + [None] * scene.other_detectors:
        _roll_detector(scene, owner, user)


def _roll_detector(scene: Scene, owner: Fighter | None, user: Fighter) -> None:
    scene.roll.cite("psi-devices")
    name = f"{owner.name}'s Psi Detector" if owner else "a Psi Detector"
    die = scene.roll.die(6, name, by=NOBODY, about=[owner, user])
    if die < 4:
        scene.say(f"The die for {name} gives {die}: it stays quiet.", owner, user)
        return
    scene.roll.say(
        f"The die for {name} gives {die}: the alarm sounds.",
        about=[owner, user],
        plain=lambda reader: f"{reader.whose(owner) if owner else 'A'} Psi Detector sounds.",
    )
    scene.note(FightEventKind.ALARM, owner)


def backlash(scene: Scene, user: Fighter) -> None:
    """Roll on the table: nothing on 1-2, a stun on 3-4, damage on 5-6, and psi stun from 4 up."""
    if user.character is None:
        return

    def die(purpose: str) -> int:
        return scene.roll.die(6, f"{user.name}'s {purpose}", by=user, about=[user])

    result = die("backlash")
    event = scene.note(FightEventKind.BACKLASH, user, noticed=None, total=result)
    effect = ("no harm done", "a stun", "a major stun", "a backlash", "a major backlash")[max(0, result - 2)]
    scene.tell_figures(user, f"rolls {result} for backlash: {effect}")
    rounds = die("rounds of stun") if result in (3, 4) else 0
    damage = die("backlash damage") if result >= 5 else 0
    if result >= 4:
        hours = event.amount = MAJOR_PSI_STUN_HOURS if result == 6 else die("hours of psi stun")
        ills = afflictions_of(user.character)
        ills.psi_stun_hours = max(ills.psi_stun_hours, hours)
        scene.say(f"{user.name} can use no psi for {counted(hours, 'hour')}.", user)
    if rounds and user.up:
        harm.stun(scene, user, rounds)
    if damage and user.up:
        harm.wound(scene, user, damage)
