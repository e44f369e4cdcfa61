"""Who is around an actor, as far as the actor knows, and what several commands share."""

from functools import cached_property
from math import dist

from starkeeper.engine.views.offers import Option, Question, choice
from starkeeper.gen.onedice.v1.combatant_pb import FightExit
from starkeeper.gen.onedice.v1.fight_action_pb import Stunt
from starkeeper.gen.v1.place_pb import Place
from starkeeper.secrecy.subjects import EVERYONE, Reader
from starkeeper.systems.onedice.fight import places, policy
from starkeeper.systems.onedice.fight.fighters import EDGE, Fighter
from starkeeper.systems.onedice.fight.scene import Scene
from starkeeper.systems.onedice.rules import stunts

OFF_GUARD = f"It takes your turn, and leaves you at -{EDGE} Defence."


class Surroundings:
    """The combatants that an actor sees. Each list has the nearest first."""

    def __init__(self, scene: Scene, actor: Fighter) -> None:
        self.scene = scene
        self.actor = actor
        present = (one for one in scene.field.order if one is not actor and one.state.exit != FightExit.ESCAPED)
        self.others = sorted(filter(actor.sees, present), key=lambda one: dist(actor.spot, one.spot))
        self.foes = [one for one in self.others if one.up and not self.is_friend(one)]
        self.beside = [one for one in self.others if not places.metres_between(actor.spot, one.spot)]
        self.ride = scene.field.ride_of(actor)
        self.is_ride_concealed = self.ride is not None and not self.knows(self.ride)

    def is_friend(self, other: Fighter) -> bool:
        return other.state.side == self.actor.state.side

    def knows(self, other: Fighter) -> bool:
        """Whether everyone who could read the actor's commands knows the other's figures."""
        is_gamekeepers_alone = self.actor.secrecy is not None and not self.actor.controllers
        return is_gamekeepers_alone or self.actor.knows(other)

    def name_of(self, other: Fighter) -> str:
        return other.name if self.knows(other) else Reader(EVERYONE).read(lambda reader: reader.name(other))

    def distance(self, other: Fighter) -> int:
        return self.scene.field.distance(self.actor, other)

    def how_far(self, other: Fighter) -> str:
        metres = self.distance(other)
        return f"{metres:,} m away" if metres else "Within reach"

    def is_in_danger(self, other: Fighter) -> bool:
        """Whether a friend is dying or on fire, which anyone can see."""
        return self.is_friend(other) and bool(other.state.dies_after_round or other.state.burning)

    @cached_property
    def patient(self) -> Fighter | None:
        """The dying friend whom the policy would move to.

        A concealed one is left out, as that could reveal their gear.
        """
        action = policy.rescue(self.scene, self.actor)
        if action is None or action.move is None or self.is_ride_concealed:
            return None
        friend = self.scene.field.by_id[action.target]
        return friend if self.knows(friend) else None


def on_the_plane(place: Place) -> Place:
    """Return the nearest place that a fight allows."""
    return Place(x=places.on_the_plane(place.x), y=places.on_the_plane(place.y))


def buying(actor: Fighter, depends_on: str) -> list[Question]:
    """Ask whether to buy a success, if the actor has a point."""
    options = [
        Option("roll", "Roll for it", Stunt.UNSPECIFIED),
        Option("succeed", f"Succeed with no roll ({stunts.points(1)})", Stunt.SUCCEED),
    ]
    return [choice("stunt", "Stunt", options, depends_on=depends_on)] if actor.stunt_points else []
