"""Damage, and what it leads to (pp.26-28, 92)."""

from starkeeper.core.wording import counted
from starkeeper.engine.news import News, Weight
from starkeeper.gen.onedice.v1.character_pb import Character, Condition
from starkeeper.gen.onedice.v1.combatant_pb import Burning
from starkeeper.gen.onedice.v1.fight_action_pb import FightStage
from starkeeper.gen.onedice.v1.fight_event_pb import FightEventKind
from starkeeper.gen.onedice.v1.mooks_pb import Mooks
from starkeeper.gen.onedice.v1.vehicle_pb import Vehicle
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.onedice.fight import crews
from starkeeper.systems.onedice.fight.fighters import Fighter
from starkeeper.systems.onedice.fight.scene import Scene
from starkeeper.systems.onedice.rules.afflictions import afflictions_of
from starkeeper.systems.onedice.rules.characters import traits_of
from starkeeper.systems.onedice.rules.healing import injuries_of

ROUNDS_TO_LIVE = 3


def wound(scene: Scene, victim: Fighter, damage: int, source: Fighter | None = None, non_lethal: bool = False) -> None:
    scene.has_drawn_blood = True
    body = victim.body
    if isinstance(body, Mooks):
        swept = _sweep(scene, victim, body, damage)
        if not non_lethal:
            crews.count_dead(scene, victim, swept)
    else:
        lost = min(damage, body.health)
        body.health -= lost
        if isinstance(body, Character) and lost:
            injuries = injuries_of(body)
            injuries.wounds = min(injuries.wounds + 1, 100_000)
            injuries.non_lethal += lost if non_lethal else 0
        if scene.roll.explains:
            kind = "non-lethal damage" if non_lethal and isinstance(body, Character) else "damage"
            deed = f"takes {damage} {kind}: Health {body.health} of {body.max_health}"
            noticed = "is damaged" if victim.vehicle else "is hurt"
            scene.tell_figures(victim, deed, noticed if damage else "", Weight.HARM)
    scene.note_effect(FightEventKind.DAMAGE, source, victim, damage=damage, amount=victim.health)
    if damage and isinstance(body, Character) and traits_of(body).dissolves:
        _dissolve(scene, victim, body)
        return
    if victim.health:
        return
    if isinstance(body, Character):
        _allow_last_blow(scene, victim, source)
        _fall(scene, victim, body, non_lethal)
    else:
        scene.tell(victim, "is wrecked" if isinstance(body, Vehicle) else "is out of the fight", Weight.FALL)
        scene.note_effect(FightEventKind.TAKEN_OUT, source, victim)
    drop_out(scene, victim)


def _dissolve(scene: Scene, victim: Fighter, character: Character) -> None:
    """A Space-Remora destroys itself as soon as it is damaged (p.62)."""
    scene.roll.cite("remora-dissolves")
    character.health = 0
    die(scene, victim, "dissolves")
    drop_out(scene, victim)


def _sweep(scene: Scene, victim: Fighter, mooks: Mooks, damage: int) -> int:
    """Take out one mook for every 2 damage, rounding up and at least one, and return how many fall (p.92)."""
    scene.roll.cite("mook-sweep")
    lost = min(mooks.count, max(1, (damage + 1) // 2))
    mooks.count -= lost
    victim.state.mooks_lost = min(victim.state.mooks_lost + lost, 1_000_000)
    victim.arms = None
    blow = f"{damage} damage" if damage else "The hit"
    line = f"{blow} takes out {lost} of {victim.name}, leaving {mooks.count}."

    def words(reader: Reader) -> str:
        if reader.knows(victim):
            return line
        return f"{reader.does(victim, 'takes')} losses." if mooks.count else ""

    if scene.roll.explains:
        scene.roll.tell(News(Weight.HARM, words))
    return lost


def _allow_last_blow(scene: Scene, victim: Fighter, source: Fighter | None) -> None:
    """Let a fallen Adventurer still attack if they tied on initiative with the Adventurer who felled them (p.24)."""
    if not (scene.round and source and source.adventurer and victim.adventurer and victim.alert):
        return
    mine = victim.state
    theirs = source.state
    if theirs.acted and not mine.acted and mine.initiative == theirs.initiative and mine.side != theirs.side:
        scene.roll.cite("initiative-tie")
        mine.last_blow = True
        scene.field.last_blows.add(victim.id)
        scene.tell(victim, "was acting at the same moment, and still gets to attack")


def _fall(scene: Scene, victim: Fighter, character: Character, non_lethal: bool) -> None:
    if non_lethal:
        minutes = scene.roll.die(6, f"the minutes that {victim.name} is out", by=victim, about=[victim])
        character.condition = Condition.UNCONSCIOUS
        afflictions_of(character).unconscious_minutes = minutes
        scene.tell_figures(victim, f"is knocked out for {counted(minutes, 'minute')}", "is knocked out", Weight.FALL)
        scene.note(FightEventKind.UNCONSCIOUS, None, victim, amount=minutes)
    else:
        character.condition = Condition.DYING
        start_clock(scene, victim)
        scene.push(FightStage.FALL, None, victim)


def start_clock(scene: Scene, victim: Fighter) -> None:
    """Set the round after which a dying fighter dies, unless it is set already."""
    if scene.round and victim.dying and not victim.state.dies_after_round:
        victim.state.dies_after_round = scene.round + ROUNDS_TO_LIVE


def succumb(scene: Scene, victim: Fighter) -> None:
    """Play out a fall to 0 Health. An Adventurer has three rounds to live, and anyone else dies at once (p.27)."""
    if not victim.adventurer:
        die(scene, victim)
        return
    scene.roll.cite("dying-clock")
    when = f"by the end of round {victim.state.dies_after_round}" if scene.round else "within three rounds"
    scene.tell(victim, f"is dying, and must be stabilised {when}", Weight.FALL)
    scene.note(FightEventKind.DYING, None, victim)


def die(scene: Scene, victim: Fighter, deed: str = "dies") -> None:
    assert victim.character is not None
    victim.character.condition = Condition.DEAD
    scene.tell(victim, deed, Weight.FALL)
    scene.note(FightEventKind.DIED, None, victim)
    crews.count_dead(scene, victim, 1)
    scene.field.refresh(victim)


def drop_out(scene: Scene, fighter: Fighter) -> None:
    """End the fire, task, flight and stun of a fighter who has fallen or left. A wreck's riders are put on foot."""
    state = fighter.state
    state.burning = None
    state.task = None
    state.fleeing = False
    state.exposed = False
    state.stunned_rounds = 0
    scene.field.end_chase(fighter)
    if fighter.vehicle and not fighter.health:
        for rider in scene.field.riders(fighter):
            scene.roll.cite("wrecks")
            rider.state.aboard = ""
            rider.state.driving = False
            rider.state.fleeing = False
            rider.arms = None
            scene.tell(rider, "is left on foot")
    scene.field.refresh(fighter)


def stun(scene: Scene, victim: Fighter, rounds: int) -> None:
    scene.roll.cite("stunned")
    victim.state.stunned_rounds = max(victim.state.stunned_rounds, rounds)
    scene.tell(victim, f"is stunned for {counted(rounds, 'round')}")
    scene.note(FightEventKind.STUNNED, None, victim, noticed=["amount"], amount=rounds)


def ignite(scene: Scene, victim: Fighter, source: Fighter | None) -> None:
    scene.roll.cite("psi-fire")
    victim.state.burning = victim.state.burning or Burning(damage=1, round=scene.round)
    scene.tell(victim, "is on fire")
    scene.note_effect(FightEventKind.IGNITED, source, victim)


def burn(scene: Scene, victim: Fighter) -> None:
    """Deal a fire's damage at the end of a round. It does 1 more in each round after its first (p.111)."""
    fire = victim.state.burning
    if fire is not None and fire.round < scene.round and victim.up:
        scene.roll.cite("psi-fire")
        fire.damage = min(fire.damage + 1, 1000)
        fire.round = scene.round
        scene.roll.tell(lambda reader: f"The fire on {reader.name(victim)} grows.")
        wound(scene, victim, fire.damage)
