"""What the engine needs of each kind of scene: a fight, a battle or a challenge."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from starkeeper.engine.narrator import Narrator
from starkeeper.secrecy.subjects import Reader, Subject, Thing, Words

Actor = TypeVar("Actor", bound=Subject)
Action = TypeVar("Action", contravariant=True)


class Move(Struct, frozen=True):
    """An action that has been checked, and is ready to happen."""

    actor: Subject | None
    """Who acts, or None for an action of the Gamekeeper's own."""
    play: Callable[[], object]


class Candidate(NamedTuple):
    """An action that is worth offering. It is offered with only those targets on which it passes `check`."""

    actor: Subject
    label: str | Words
    """A plain string must show nothing about anyone but the actor and those in `about`."""
    action: Any
    """The engine sets its `actor` and its `target`."""
    targets: Sequence[str] | None = None
    """Their ids, best first; None if it takes no target."""
    about: Sequence[Thing] = ()
    """Anyone else whose figures a player could work out from this being offered."""
    gamekeeper_only: bool = False


class Ending(NamedTuple):
    winners: Sequence[str]
    stalemate: bool = False


class Fate(NamedTuple):
    """How one participant stands."""

    id: str
    external_id: str
    name: str
    side: str
    fallen: bool
    dead: bool


class Rules(Protocol[Actor, Action]):
    """The rules of one scene, over a state message that they change in place. They write with one narrator.

    Once settled, a scene is over or waits for someone. Where everyone declares and all is then resolved at once, each
    declaration is an action, and the last one sets off the rest.
    """

    state: Any

    def waiting(self) -> Iterable[Actor]:
        """Whose move it is, in the order in which automatic play takes them."""

    def candidates(self, actor: Actor) -> Iterable[Candidate]:
        """What is worth offering while play waits for this actor. Some of it may be for others to do."""

    def check(self, action: Action) -> Move:
        """Refuse an action, or return its move. This changes nothing and rolls nothing.

        If the action could be offered, its move must not refuse anything when it is played.
        """

    def policy(self, actor: Actor) -> Move:
        """Choose for someone with no orders, by the stated policy and without dice."""

    def own_move(self, actor: Actor) -> Move | None:
        """Choose for one of the Gamekeeper's pieces while players choose for theirs.

        Return None to leave it waiting.
        """
        return self.policy(actor)

    def settle(self) -> None:
        """Play whatever follows by itself, from a move or from sheets that have changed between calls."""

    def ending(self) -> Ending | None:
        """How it ended, if it has."""

    def is_due(self, order: Action) -> bool:
        """Whether the moment has come for an order that was given for automatic play."""

    def call_stalemate(self) -> None:
        """End play with no winner."""

    def summary(self, reader: Reader) -> str:
        """What play is waiting for, or how it ended."""

    def fates(self) -> Iterable[Fate]:
        """How each participant stands, for a forecast."""
        return ()

    def check_orders(self, orders: Sequence[Action]) -> None:
        """Refuse a wrong order now, since its moment to be checked might never come."""
        return

    def is_a_players_choice(self) -> bool:
        """Whether automatic play of one round should stop here."""
        return False

    def is_wait_secret(self) -> bool:
        """Whether being awaited now follows from an actor's figures, as with a reaction that costs a point.

        If so, `turn.actors` names the actor only to those who know the actor's figures.
        """
        return False

    def is_deadlocked(self) -> bool:
        """Whether automatic play to the end should call a stalemate now, since more rounds would change nothing."""
        return False

    def write_back(self) -> None:
        """Bring the state up to date before it is returned."""
        return


R = TypeVar("R", bound=Rules[Any, Any])


@dataclass(frozen=True)
class SceneKind(Generic[R]):
    noun: str
    """The field of requests and replies that holds the state."""
    begin: Callable[[Any, Narrator], R]
    """Sets a scene up from its start request, and plays its opening."""
    resume: Callable[[Any, Narrator], R]
    """Takes up a state that a caller sent, and fills in its figures. It refuses a state that contradicts itself."""
    legal_action: Callable[..., Any]
    """The game's message type for a legal action."""
