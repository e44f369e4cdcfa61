"""Rolling a power, and what it does when it works (pp.108-114)."""

from collections.abc import Callable
from contextlib import suppress

from starkeeper.core.errors import CallError
from starkeeper.core.names import name_key
from starkeeper.core.wording import arithmetic, counted, sum_of
from starkeeper.gen.onedice.v1.character_pb import Condition
from starkeeper.gen.onedice.v1.check_service_pb import Winner
from starkeeper.gen.onedice.v1.combatant_pb import FightExit
from starkeeper.gen.onedice.v1.fight_action_pb import FightAction, FightPending, FightStage
from starkeeper.gen.onedice.v1.fight_event_pb import FightEvent, FightEventKind
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.onedice.fight import movement, places, psi_costs, seats
from starkeeper.systems.onedice.fight.aid import note_healing
from starkeeper.systems.onedice.fight.fighters import Fighter, Play
from starkeeper.systems.onedice.fight.powers import HARMFUL, Casting, concentration, is_futile, prepare
from starkeeper.systems.onedice.fight.scene import Scene
from starkeeper.systems.onedice.rules import healing
from starkeeper.systems.onedice.rules.afflictions import PSYCORADICATOR_USES, afflictions_of
from starkeeper.systems.onedice.rules.characters import psi_defences
from starkeeper.systems.onedice.rules.checks import check, check_chance, contest, contest_chance
from starkeeper.systems.onedice.rules.skills import rank_in

HEALTH_PER_SACRIFICE = 4
_OUTCOMES = {
    "Empathic": "{user} senses what {target} feels and intends.",
    "Suggestion": "{target} takes {user}'s suggestion.",
    "Interphasic": "{user} is linked to {target}.",
    "Psychometry": "{user} gets a feeling from the object's past.",
    "Pyrokinetic": "{user} sets it alight.",
    "Telekinesis": "{user} can move {target} by thought.",
    "Telepathy": "{user} reads {target}'s thoughts, and can send their own.",
}
"""The words for each power that has no mechanical effect. The Gamekeeper decides what follows."""


def plan_power(scene: Scene, user: Fighter, action: FightAction) -> Play:
    casting = prepare(scene, user, action)
    return lambda: _cast(scene, casting, bought=bool(action.stunt))


def chance_of(scene: Scene, casting: Casting) -> float:
    """Return the chance that a power works, if no Stunt Point buys it."""
    if casting.target is not None and is_futile(scene, casting.name, casting.target):
        return 0.0
    if _is_innate(casting):
        return 1.0
    if casting.resistance is None:
        return check_chance(casting.attempt, casting.target_number)
    return contest_chance(casting.attempt, casting.resistance, Winner.DRAW, Winner.CHALLENGER)


def _tell(scene: Scene, casting: Casting, text: str) -> None:
    """Tell of a power, to readers who know the figures of its user or its target.

    `text` may contain `{user}`, `{target}` and `{power}`.
    """
    user = casting.user
    target = casting.target

    def words(reader: Reader) -> str:
        if not (reader.knows(user) or (target and reader.knows(target))):
            return ""
        return text.format(user=reader.name(user), power=casting.name, target=reader.name(target) if target else "it")

    scene.roll.tell(words)


def _cast(scene: Scene, casting: Casting, *, bought: bool) -> None:
    user = casting.user
    target = casting.target
    name = casting.name
    _tell(scene, casting, "{user} uses {power} on {target}." if target else "{user} uses {power}.")
    if scene.round and name not in HARMFUL:
        user.state.exposed = True
    with scene.roll.if_known(user if target is None or not user.knows(target) else None):
        event = scene.note(FightEventKind.POWER, user, target, noticed=["name"], name=name)
    if innate := _is_innate(casting):
        scene.roll.cite("innate-telepathy")
        scene.say("Among their own kind it needs no roll.", user, target)
    else:
        _pay(scene, casting)
    if bought or innate:
        event.success = True
        event.chance = 1.0
    elif _roll(scene, casting, event):
        scene.push(FightStage.BACKLASH, None, user)
    psi_costs.trip_detectors(scene, user)
    if target is not None and is_futile(scene, name, target):
        event.success = False
        event.chance = 0.0
        scene.say(f"{name} can do nothing to {target.name}.", user, target)
    if not event.success:
        _tell(scene, casting, "{user}'s {power} fails.")
    elif name in _EFFECTS and (target is not None or name != "Pyrokinetic"):
        _EFFECTS[name](scene, casting, event)
    else:
        scene.roll.cite("psi-outcomes")
        _tell(scene, casting, _OUTCOMES[name])


def _is_innate(casting: Casting) -> bool:
    """Ba'len, and Mantids who are still part of the hive, share their thoughts with no roll (pp.85, 107)."""
    user = casting.user.character
    target = casting.target and casting.target.character
    if casting.name != "Telepathy" or not (user and target) or name_key(user.species) != name_key(target.species):
        return False
    return name_key(user.species) == name_key("Ba'len") or (user.species == "Mantid" and user.npc and target.npc)


def _pay(scene: Scene, casting: Casting) -> None:
    user = casting.user
    character = casting.user.character
    assert character is not None
    if casting.use.psycoradicator:
        ills = afflictions_of(character)
        ills.psycoradicator_uses += 1
        scene.say(
            f"The Psycoradicator has {counted(PSYCORADICATOR_USES - ills.psycoradicator_uses, 'use')} left.", user
        )
        return
    psi_costs.count_use(scene, user)
    if casting.name == "Restore":
        cost = casting.use.sacrifice or 1
        character.health -= cost
        scene.say(f"{user.name} gives up {cost} Health: {character.health} of {character.max_health}.", user)
        scene.note(FightEventKind.DAMAGE, user, user, noticed=None, damage=cost, amount=character.health)


def _roll(scene: Scene, casting: Casting, event: FightEvent) -> bool:
    """Put the roll in the event, and return whether it brings a backlash."""
    attempt = casting.attempt
    if casting.resistance is None:
        number = casting.target_number
        if len(casting.number) > 1:
            working = arithmetic(casting.number[0][1], casting.number[1:], number)
            scene.say(f"The target number is {working}.", casting.user)
        return scene.check(attempt, number, event, noticed=False).face == 1
    result = contest(attempt, casting.resistance, Winner.DRAW, scene.roll, noticed=False)
    event.success = result.winner == Winner.CHALLENGER
    event.total = result.challenger.total
    event.against = result.opponent.total
    event.margin = event.total - event.against
    event.chance = contest_chance(attempt, casting.resistance, Winner.DRAW, Winner.CHALLENGER)
    return result.challenger.fumbled


def _strike(scene: Scene, casting: Casting, event: FightEvent) -> None:
    assert casting.target is not None
    event.damage = min(event.margin + 1, 100_000)
    scene.say(f"The strike does {event.margin} + 1 = {event.damage} damage.", casting.user, casting.target)
    scene.push(FightStage.HIT, casting.user, casting.target, damage=event.damage)


def _kindle(scene: Scene, casting: Casting, event: FightEvent) -> None:
    assert casting.target is not None
    event.damage = 1
    scene.push(FightStage.HIT, casting.user, casting.target, damage=1, ignites=True)


def _restore(scene: Scene, casting: Casting, event: FightEvent) -> None:
    target = casting.target
    assert target is not None
    assert target.character is not None
    scene.roll.cite("psi-restore")
    amount = HEALTH_PER_SACRIFICE * (casting.use.sacrifice or 1)
    recent = bool(scene.round) or casting.use.recently_dead
    healed = healing.restore(target.character, amount, scene.roll, revives=recent, who=target)
    note_healing(scene, casting.user, target, healed, was_dying=False)


def _sense(scene: Scene, casting: Casting, event: FightEvent) -> None:
    user = casting.user
    found = [other for other in scene.field.order if other is not user and _is_sensed(scene, user, other, event)]
    with scene.roll.if_known(user):
        for other in found:
            scene.tell_between(user, "senses that", other, " has Psi")
            scene.note(FightEventKind.SENSED, user, other)
        scene.tell(user, "senses nobody else with Psi")


def _is_sensed(scene: Scene, user: Fighter, other: Fighter, event: FightEvent) -> bool:
    """Whether Psi Sense finds this fighter.

    The roll must reach the target number plus the fighter's psi defences (p.114). A success bought with a Stunt Point
    always does.
    """
    character = other.character
    if character is None or not character.psi or character.condition == Condition.DEAD:
        return False
    if other.state.exit == FightExit.ESCAPED or scene.field.shut_off(other, user):
        return False
    guards = [(name, -penalty) for name, penalty in psi_defences(character)]
    if not guards or not event.has_field("total"):
        return True
    if user.knows(other):
        scene.roll.cite("psi-sense")
    number = event.against + sum_of(guards)
    scene.say(f"For {other.name}, the target number is {arithmetic(event.against, guards, number)}.", user, other)
    return event.total >= number


def _watch(scene: Scene, casting: Casting, event: FightEvent) -> None:
    user = casting.user
    minutes = 0
    scene.tell_figures(user, "sees and hears the place")
    if casting.use.minutes:
        attempt, number = concentration(scene, casting)
        while minutes < casting.use.minutes and check(attempt, number, scene.roll, noticed=False).success:
            minutes += 1
        scene.tell_figures(user, f"keeps it up for {counted(minutes, 'minute')} of {casting.use.minutes}")
        scene.note(FightEventKind.WATCHED, user, noticed=None, amount=minutes)


def _teleport(scene: Scene, casting: Casting, event: FightEvent) -> None:
    user = casting.user
    scene.tell(user, "teleports")
    if not scene.round:
        return
    scene.roll.cite("psi-teleport")
    seats.get_out(user)
    user.state.cover = user.state.advantage = False
    if spot := places.goal_of(casting.use, "power."):
        scene.field.place(user, spot)
        scene.tell(user, f"appears at {places.in_words(spot)}")
        movement.note_move(scene, user)
    else:
        movement.leave(scene, user, FightExit.ESCAPED)


_EFFECTS: dict[str, Callable[[Scene, Casting, FightEvent], None]] = {
    "Psychic Strike": _strike,
    "Pyrokinetic": _kindle,
    "Restore": _restore,
    "Psi Sense": _sense,
    "Remote Sensing": _watch,
    "Teleportation": _teleport,
}


def can_shield(scene: Scene, defender: Fighter) -> bool:
    character = defender.character
    if character is not None and character.psi and defender.alert and rank_in(character, "Shielding"):
        with suppress(CallError):
            psi_costs.psi_attempt(scene, defender, "Shielding")
            return True
    return False


def chance_to_shield(scene: Scene, defender: Fighter, hit: FightPending) -> float:
    return check_chance(psi_costs.psi_attempt(scene, defender, "Shielding"), hit.total + 1)


def shield(scene: Scene, defender: Fighter, hit: FightPending) -> bool:
    """Roll Shielding, and return whether it stops the hit. It must beat the attack's total (pp.111-112)."""
    scene.roll.cite("psi-shielding")
    attempt = psi_costs.psi_attempt(scene, defender, "Shielding")
    chance = chance_to_shield(scene, defender, hit)
    attacker = scene.field.by_id.get(hit.source)
    psi_costs.count_use(scene, defender)
    rolled = attempt.roll(scene.roll)
    margin = rolled.total - hit.total
    held = margin > 0 and not rolled.fumbled
    event = scene.note(FightEventKind.POWER, defender, about=[defender, attacker], noticed=["name"], name="Shielding")
    event.success = held
    event.chance = chance
    event.total = rolled.total
    event.against = hit.total
    event.margin = margin
    failure = "a natural 1 fails" if rolled.fumbled else "the shield fails"
    verdict = "the attack bounces off" if held else failure
    scene.roll.say(
        f"{rolled.sum} against the attack's {hit.total}: {verdict}.",
        about=[defender, attacker],
        plain=lambda reader: f"{reader.whose(defender)} Shielding {'holds' if held else 'fails'}.",
    )
    psi_costs.trip_detectors(scene, defender)
    if rolled.fumbled:
        scene.push(FightStage.BACKLASH, None, defender)
    return held
