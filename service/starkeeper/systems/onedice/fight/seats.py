"""Getting into a vehicle, taking its controls and getting out (p.27)."""

from starkeeper.core.errors import CallError, not_allowed
from starkeeper.gen.onedice.v1.fight_action_pb import FightAction
from starkeeper.gen.onedice.v1.fight_event_pb import FightEventKind
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.onedice.fight import places
from starkeeper.systems.onedice.fight.fighters import Fighter, Play
from starkeeper.systems.onedice.fight.scene import Scene
from starkeeper.systems.onedice.rules.telling import refusal


def get_out(fighter: Fighter) -> None:
    fighter.state.aboard = ""
    fighter.state.driving = False
    fighter.arms = None


def plan_boarding(scene: Scene, actor: Fighter, action: FightAction) -> Play:
    if not action.target:
        return _plan_getting_out(scene, actor)
    ride = scene.field.find(action.target, "target")

    def refuse(reason: str, text: str) -> CallError:
        def words(reader: Reader) -> str:
            return text.format(actor=reader.name(actor), actor_is=reader.does(actor, "is"), ride=reader.name(ride))

        return refusal(reason, words, "target")

    if ride.vehicle is None or not ride.up:
        raise refuse("INVALID_TARGET", "{ride} is not a working vehicle.")
    if places.metres_between(actor.spot, ride.spot):
        raise refuse("OUT_OF_RANGE", "{actor} must move to {ride} first.")
    others = [rider for rider in scene.field.riders(ride) if rider is not actor and rider.up]
    driven = any(rider.state.driving and not rider.state.stunned_rounds for rider in others)
    if actor.state.aboard == ride.id and (driven or actor.state.driving):
        raise refuse("ILLEGAL_ACTION", "{actor_is} aboard already, and {ride} has a driver.")
    if actor.state.aboard != ride.id:
        if sum(rider.heads for rider in [*others, actor]) > ride.vehicle.crew + ride.vehicle.passengers:
            raise refuse("ILLEGAL_ACTION", "{ride} has no room for {actor}.")
        if ride.vehicle.enclosed and any(rider.state.side != actor.state.side for rider in others):
            raise refuse("ILLEGAL_ACTION", "{ride} is shut against {actor}.")

    def play() -> None:
        scene.roll.cite("riders")
        if not driven:
            for rider in scene.field.riders(ride):
                rider.state.driving = False
                rider.arms = None
            ride.state.side = actor.state.side
        actor.state.aboard = ride.id
        actor.state.driving = not driven
        actor.arms = None
        scene.field.place(actor, ride.spot)
        scene.tell_between(actor, "gets into" if driven else "takes the controls of", ride)
        scene.note(FightEventKind.BOARDED, actor, ride)

    return play


def _plan_getting_out(scene: Scene, actor: Fighter) -> Play:
    if (ride := scene.field.ride_of(actor)) is None:
        raise not_allowed(
            "ILLEGAL_ACTION", f"{actor.does('is')} on foot. To get into a vehicle, give its id.", "target"
        )

    def play() -> None:
        get_out(actor)
        scene.tell_between(actor, "gets out of", ride)
        scene.note(FightEventKind.BOARDED, actor)

    return play
