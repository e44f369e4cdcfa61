"""Moving, driving, breaking away and chases (pp.25, 27)."""

from functools import partial
from math import dist

from starkeeper.core.errors import invalid, not_allowed
from starkeeper.engine.news import News, Weight
from starkeeper.gen.onedice.v1.character_pb import Ability
from starkeeper.gen.onedice.v1.check_service_pb import Winner
from starkeeper.gen.onedice.v1.combatant_pb import FightExit
from starkeeper.gen.onedice.v1.fight_action_pb import FightAction, FightStage
from starkeeper.gen.onedice.v1.fight_event_pb import FightEventKind
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.onedice.fight import harm, places
from starkeeper.systems.onedice.fight.fighters import Fighter, Play
from starkeeper.systems.onedice.fight.places import Spot
from starkeeper.systems.onedice.fight.scene import Scene
from starkeeper.systems.onedice.rules.checks import contest, contest_chance
from starkeeper.systems.onedice.rules.telling import sentence


def pace(scene: Scene, actor: Fighter) -> int:
    """Return the metres that the actor can cover this turn: none for a passenger."""
    if ride := scene.field.ride_of(actor):
        return ride.move(scene.gravity) if actor.state.driving else 0
    return actor.move(scene.gravity)


def _require_pace(scene: Scene, actor: Fighter) -> int:
    if metres := pace(scene, actor):
        return metres
    passenger = actor.state.aboard and not actor.state.driving
    if passenger:
        raise not_allowed(
            "ILLEGAL_ACTION", f"{actor.does('is')} not driving. Take the controls or get out, with `board`."
        )
    raise not_allowed("ILLEGAL_ACTION", f"{actor.does('has')} a Move of 0.")


def away(scene: Scene, actor: Fighter) -> Spot:
    """Return the spot that the actor would reach by moving as far as they can from the nearest foe."""
    x, y = here = actor.spot
    foe = scene.field.by_id.get(actor.state.chased_by) or scene.field.nearest_known_foe(actor)
    if foe is not None and not places.is_same(here, foe.spot):
        return places.towards(here, foe.spot, -pace(scene, actor))
    return places.towards(here, (x - 1 if actor.adventurer else x + 1, y), pace(scene, actor))


def plan_move(scene: Scene, actor: Fighter, action: FightAction) -> Play:
    assert action.move is not None
    goal = places.goal_of(action.move, "move.")
    if (goal is not None) == bool(action.target):
        raise invalid("INVALID_FIELD", "A move needs one goal: a `target`, a `place` or a position in `to`.", "move")
    metres = _require_pace(scene, actor)
    here = actor.spot
    if goal is None:
        target = scene.field.find(action.target, "target")
        if target.state.exit == FightExit.ESCAPED:
            raise target.refuse("INVALID_TARGET", "is gone")
        goal = target.spot if places.metres_between(here, target.spot) else here
    if places.is_same(here, goal):
        raise not_allowed("ILLEGAL_ACTION", f"{actor.does('is')} there already.", "move")
    end = goal if places.metres_between(here, goal) <= metres else places.towards(here, goal, metres)
    return lambda: _set_off(scene, actor, end, fleeing=False)


def plan_flight(scene: Scene, actor: Fighter, action: FightAction) -> Play:
    _require_pace(scene, actor)
    return lambda: _set_off(scene, actor, away(scene, actor), fleeing=True)


def _set_off(scene: Scene, actor: Fighter, to: Spot, *, fleeing: bool) -> None:
    actor.state.fleeing = fleeing
    actor.state.cover = actor.state.advantage = False
    if fleeing:
        scene.roll.cite("fleeing")
        scene.tell(actor, "runs for it")
    chaser = scene.field.by_id.get(actor.state.chased_by)
    foes = scene.field.hand_to_hand(actor) if chaser is None else []
    if not foes:
        get_away(scene, actor, chaser, to)
    else:
        goal = places.move_to(to)
        scene.push(FightStage.GETTING_AWAY, None, actor, to=goal.to, place=goal.place)
        scene.roll.cite("breaking-away")
        _tell_of_breaking_away(scene, actor, min(foes, key=Fighter.is_hidden))
        opponents = [foe for foe in foes if foe.state.opponent == actor.id or foe.id == actor.state.opponent]
        for foe in reversed(opponents or foes[:1]):
            scene.push(FightStage.BREAKING_AWAY, actor, foe)


def _tell_of_breaking_away(scene: Scene, actor: Fighter, foe: Fighter) -> None:
    """Tell of a move out of hand-to-hand fighting. A reader who cannot see the foe reads only that it has begun."""

    def words(reader: Reader) -> str:
        deed = "breaks away from the hand-to-hand fighting" if reader.sees(foe) else "starts to move"
        return sentence(reader, actor, deed)

    with scene.roll.if_seen(actor):
        scene.roll.tell(words)
    with scene.roll.if_seen(foe):
        scene.note(FightEventKind.BREAKING_AWAY, actor)


def get_away(scene: Scene, runner: Fighter, chaser: Fighter | None, to: Spot) -> None:
    """Finish a move after every foe has reacted to it, and roll for the chase if there is one."""
    scene.field.end_chase(runner)
    if not runner.alert:
        return
    start = runner.spot
    _arrive(scene, runner, to)
    if chaser is None or not chaser.alert or chaser.state.aboard or runner.state.aboard:
        return
    winner = _chase(scene, runner, chaser)
    if winner == Winner.CHALLENGER:
        runner.state.fleeing = False
        _arrive(scene, chaser, to)
        scene.tell_between(chaser, "catches", runner, ": they are hand to hand again")
    elif winner == Winner.DRAW:
        runner.state.chased_by = chaser.id
        scene.field.runners.append(runner)
        _arrive(scene, chaser, to if places.is_same(to, start) else places.towards(to, start, 1))
        scene.roll.tell(
            lambda reader: f"{reader.does(chaser, 'is')} on {reader.whose(runner)} heels, and the chase goes on."
        )
    elif runner.state.fleeing:
        leave(scene, runner, FightExit.ESCAPED)


def chance_to_catch(scene: Scene, runner: Fighter, chaser: Fighter) -> float:
    hunting, running = (fighter.attempt("", Ability.QUICK, scene.gravity) for fighter in (chaser, runner))
    return contest_chance(hunting, running, Winner.DRAW, Winner.CHALLENGER)


def _chase(scene: Scene, runner: Fighter, chaser: Fighter) -> Winner:
    scene.roll.cite("foot-chases")
    hunting, running = (fighter.attempt("", Ability.QUICK, scene.gravity) for fighter in (chaser, runner))
    result = contest(hunting, running, Winner.DRAW, scene.roll)
    total = result.challenger.total
    against = result.opponent.total
    chance = chance_to_catch(scene, runner, chaser)
    event = scene.note(
        FightEventKind.CHASE, chaser, runner, total=total, against=against, margin=total - against, chance=chance
    )
    if result.winner != Winner.DRAW:
        event.success = result.winner == Winner.CHALLENGER
    return result.winner


def _arrive(scene: Scene, actor: Fighter, to: Spot) -> None:
    ride = scene.field.ride_of(actor)
    start = actor.spot
    mover = ride or actor
    mover.state.cover = mover.state.advantage = False
    scene.field.place(mover, to)
    if not scene.roll.explains:
        return
    _tell_of_move(scene, actor, ride, places.metres_between(start, to) or round(dist(start, to), 1))
    note_move(scene, actor)


def _tell_of_move(scene: Scene, actor: Fighter, ride: Fighter | None, metres: float) -> None:
    """Tell of a move. The trace gives the coordinates, and an event's summary says whom the mover reached instead."""
    there = (one for one in scene.field.order if one.spot == actor.spot and one not in (actor, ride))
    in_view = [one for one in there if not (one.is_hidden() or one.state.exit or one.state.aboard)]
    reached = min(in_view, key=lambda one: (not one.up, one.state.side == actor.state.side), default=None)

    def words(reader: Reader, where: str) -> str:
        deed = f"drives {reader.name(ride)}" if ride else "moves"
        return sentence(reader, actor, f"{deed} {metres:,} m{where}")

    def gist(reader: Reader) -> str:
        return words(reader, f", up to {reader.name(reached)}" if reached and reader.sees(actor) else "")

    scene.roll.tell(News(Weight.ROUTINE, partial(words, where=f", to {places.in_words(actor.spot)}"), gist))


def note_move(scene: Scene, mover: Fighter) -> None:
    place = places.as_place(mover.spot)
    scene.note(FightEventKind.MOVED, mover, noticed=["amount", "place"], amount=mover.state.position, place=place)


def stop_running(scene: Scene, actor: Fighter) -> None:
    """End the flight of someone who does anything but run. A foe who was chasing them catches up."""
    actor.state.fleeing = False
    if chaser := scene.field.by_id.get(actor.state.chased_by):
        scene.field.end_chase(actor)
        scene.field.place(chaser, actor.spot)
        scene.roll.tell(
            lambda reader: f"{reader.does(actor, 'stops')} running, and {reader.does(chaser, 'catches')} up."
        )
        note_move(scene, chaser)


def stop_chasing(scene: Scene, chaser: Fighter) -> None:
    if runner := scene.field.quarry_of(chaser):
        scene.field.end_chase(runner)
        scene.tell_between(chaser, "gives up chasing", runner)


def slip_away(scene: Scene, runner: Fighter) -> bool:
    """At the start of a fleeing fighter's turn, let them escape if nobody has caught them. Return whether they did."""
    if not (runner.state.fleeing or runner.state.chased_by):
        return False
    chaser = scene.field.by_id.get(runner.state.chased_by)
    if chaser is not None and (not chaser.alert or chaser.state.aboard):
        stop_chasing(scene, chaser)
    if not runner.state.fleeing or runner.state.chased_by:
        return False
    if not runner.alert or scene.field.hand_to_hand(runner):
        runner.state.fleeing = False
        return False
    ride = scene.field.ride_of(runner) if runner.state.driving else None
    for fighter in [*scene.field.riders(ride), ride] if ride else [runner]:
        if not fighter.state.exit:
            leave(scene, fighter, FightExit.ESCAPED)
    return True


def leave(scene: Scene, fighter: Fighter, how: FightExit) -> None:
    fighter.state.exit = how
    escaped = how == FightExit.ESCAPED
    scene.tell(fighter, "gets away" if escaped else "surrenders", Weight.FALL)
    scene.note(FightEventKind.ESCAPED if escaped else FightEventKind.SURRENDERED, fighter)
    harm.drop_out(scene, fighter)
