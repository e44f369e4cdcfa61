"""Rolling a power, and what it does when it works (pp.108-114)."""

from collections.abc import Callable
from contextlib import suppress

from starkeeper.core.errors import CallError
from starkeeper.core.names import name_key
from starkeeper.core.wording import arithmetic, counted
from starkeeper.gen.onedice.v1.check_service_pb import Winner
from starkeeper.gen.onedice.v1.combatant_pb import FightExit
from starkeeper.gen.onedice.v1.fight_action_pb import FightAction, FightPending, FightStage
from starkeeper.gen.onedice.v1.fight_event_pb import FightEvent, FightEventKind
from starkeeper.secrecy.subjects import concealed
from starkeeper.systems.onedice.fight import movement, strain
from starkeeper.systems.onedice.fight.aid import note_healing
from starkeeper.systems.onedice.fight.fighters import Fighter, Play
from starkeeper.systems.onedice.fight.powers import HARMFUL, Casting, concentration, is_futile, prepare
from starkeeper.systems.onedice.fight.scene import Scene
from starkeeper.systems.onedice.rules import healing
from starkeeper.systems.onedice.rules.afflictions import PSYCORADICATOR_USES, afflictions_of
from starkeeper.systems.onedice.rules.checks import check, contest, contest_chance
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
"""What the Gamekeeper takes from here."""


def plan_power(scene: Scene, user: Fighter, action: FightAction) -> Play:
    casting = prepare(scene, user, action)

    def play() -> None:
        target = casting.target
        with scene.among(user, target):
            event = _cast(scene, casting, bought=bool(action.stunt))
        if target is not None and concealed(target.body) and not target.hidden and not concealed(user.body):
            verdict = "works" if event.success else "fails"
            scene.roll.say(f"{user.name}'s {casting.name} {verdict} on {target.known_as('someone')}.")

    return play


def _cast(scene: Scene, casting: Casting, *, bought: bool) -> FightEvent:
    user, target, name = casting.user, casting.target, casting.name
    named = [user, target] if target else [user]
    scene.say(f"{user.name} uses {name}{f' on {target.name}' if target else ''}.", *named)
    if scene.round and name not in HARMFUL:
        user.state.exposed = True
    event = scene.note(FightEventKind.POWER, user, target, name=name)
    if innate := _is_innate(casting):
        scene.roll.cite("innate-telepathy")
        scene.tell("Among their own kind it needs no roll.", user)
    else:
        _pay(scene, casting)
    if bought or innate:
        event.success, event.chance = True, 1.0
    elif _roll(scene, casting, event):
        scene.push(FightStage.BACKLASH, None, user)
    strain.trip_detectors(scene, user)
    if target is not None and is_futile(scene, name, target):
        event.success, event.chance = False, 0.0
        scene.say(f"{name} can do nothing to {target.name}.", *named)
    if event.success and name in _EFFECTS and (target is not None or name != "Pyrokinetic"):
        _EFFECTS[name](scene, casting, event)
    elif event.success:
        scene.roll.cite("psi-outcomes")
        scene.tell(_OUTCOMES[name].format(user=user.name, target=target.name if target else "it"), *named)
    return event


def _is_innate(casting: Casting) -> bool:
    """Ba'len, and Mantids who are still part of the hive, share their thoughts with no roll (pp.85, 107)."""
    user, target = casting.user.character, casting.target and casting.target.character
    if casting.name != "Telepathy" or not (user and target) or name_key(user.species) != name_key(target.species):
        return False
    return name_key(user.species) == name_key("Ba'len") or (user.species == "Mantid" and user.npc and target.npc)


def _pay(scene: Scene, casting: Casting) -> None:
    user, character = casting.user, casting.user.character
    assert character is not None
    if casting.use.psycoradicator:
        ills = afflictions_of(character)
        ills.psycoradicator_uses += 1
        scene.say(
            f"The Psycoradicator has {counted(PSYCORADICATOR_USES - ills.psycoradicator_uses, 'use')} left.", user
        )
        return
    strain.count_use(scene, user)
    if casting.name == "Restore":
        cost = casting.use.sacrifice or 1
        character.health -= cost
        scene.say(f"{user.name} gives up {cost} Health: {character.health} of {character.max_health}.", user)
        scene.note(FightEventKind.DAMAGE, user, user, damage=cost, amount=character.health)


def _roll(scene: Scene, casting: Casting, event: FightEvent) -> bool:
    """Put the roll in the event, and return whether it brings a backlash."""
    attempt, target = casting.attempt, casting.target
    # The sum would give away a concealed target's Psi Dampener.
    with scene.roll.secretly(
        target is not None and target.body.secrecy is not None and "psi-devices" in attempt.rulings
    ):
        if casting.resistance is None:
            number = sum(value for _, value in casting.number)
            if len(casting.number) > 1:
                scene.roll.say(f"The target number is {arithmetic(casting.number[0][1], casting.number[1:], number)}.")
            return scene.check(attempt, number, event).face == 1
        result = contest(attempt, casting.resistance, Winner.DRAW, scene.roll)
    event.success = result.winner == Winner.CHALLENGER
    event.total, event.against = result.challenger.total, result.opponent.total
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
    amount, recent = HEALTH_PER_SACRIFICE * (casting.use.sacrifice or 1), bool(scene.round) or casting.use.recently_dead
    healed = healing.restore(target.character, amount, scene.roll, revives=recent)
    note_healing(scene, casting.user, target, healed, was_dying=False)


def _sense(scene: Scene, casting: Casting, event: FightEvent) -> None:
    user = casting.user
    others = (other for other in scene.field.order if other is not user and not other.state.exit)
    found = [other for other in others if other.character and other.character.psi]
    for other in found:
        scene.tell(f"{user.name} senses that {other.name} has Psi.", user, other)
        scene.note(FightEventKind.SENSED, user, other)
    scene.tell(f"{user.name} senses nobody else with Psi.", user)


def _watch(scene: Scene, casting: Casting, event: FightEvent) -> None:
    user, minutes = casting.user, 0
    scene.tell(f"{user.name} sees and hears the place.", user)
    if casting.use.minutes:
        attempt, number = concentration(scene, casting)
        while minutes < casting.use.minutes and check(attempt, number, scene.roll).success:
            minutes += 1
        scene.tell(f"{user.name} keeps it up for {counted(minutes, 'minute')} of {casting.use.minutes}.", user)
        scene.note(FightEventKind.WATCHED, user, amount=minutes)


def _teleport(scene: Scene, casting: Casting, event: FightEvent) -> None:
    user = casting.user
    scene.tell(f"{user.name} teleports.", user)
    if not scene.round:
        return
    scene.roll.cite("psi-teleport")
    movement.get_out(user)
    user.state.cover = user.state.advantage = False
    if casting.use.has_field("to"):
        scene.field.place(user, casting.use.to)
        scene.tell(f"{user.name} appears at position {casting.use.to:,}.", user)
        scene.note(FightEventKind.MOVED, user, amount=casting.use.to)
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
            strain.psi_attempt(scene, defender, "Shielding")
            return True
    return False


def shield(scene: Scene, defender: Fighter, hit: FightPending) -> bool:
    """Roll higher than the attack, and it has no effect (pp.111-112)."""
    scene.roll.cite("psi-shielding")
    attempt, attacker = strain.psi_attempt(scene, defender, "Shielding"), scene.field.by_id.get(hit.source)
    strain.count_use(scene, defender)
    rolled = attempt.roll(scene.roll)
    margin = rolled.total - hit.total
    held = margin > 0 and not rolled.fumbled
    chance = sum(face + attempt.bonus > hit.total for face in range(2, 7)) / 6
    event = scene.note(FightEventKind.POWER, defender, name="Shielding", success=held, chance=chance)
    event.total, event.against, event.margin = rolled.total, hit.total, margin
    verdict = "the attack bounces off" if held else "a natural 1 fails" if rolled.fumbled else "the shield fails"
    scene.say(f"{rolled.sum} against the attack's {hit.total}: {verdict}.", defender, attacker or defender)
    if attacker is not None and attacker.body.secrecy is not None:
        scene.tell(f"{defender.name}'s Shielding {'holds' if held else 'fails'}.", defender)
    strain.trip_detectors(scene, defender)
    if rolled.fumbled:
        scene.push(FightStage.BACKLASH, None, defender)
    return held
