"""The base class for the rules of one challenge.

Each challenge lists what may be done now as offers. That one list gives the legal actions, checks an incoming action,
finds the rule to play and limits automatic play, so those four can never disagree.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cache
from typing import Any, ClassVar, Generic, TypeVar

from protobuf import Message

from starkeeper.core.errors import invalid
from starkeeper.core.names import name_key
from starkeeper.core.wording import listing
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.adventure.v1.catalog_service_pb import DieResult
from starkeeper.gen.adventure.v1.challenge_pb import Challenge, EventKind
from starkeeper.gen.adventure.v1.character_pb import Character
from starkeeper.gen.adventure.v1.levels_pb import Alertness, Difficulty
from starkeeper.gen.adventure.v1.scanner_pb import ScanToken
from starkeeper.secrecy.audience import addressed
from starkeeper.secrecy.subjects import NOBODY, Reader
from starkeeper.systems.adventure.catalog import GUIDES
from starkeeper.systems.adventure.challenge.members import Member
from starkeeper.systems.adventure.challenge.rolls import RollingScene
from starkeeper.systems.adventure.challenge.terms import Obstacle, Result

State = TypeVar("State", bound=Message[Any])
Setup = TypeVar("Setup", bound=Message[Any])

OBSTACLES: dict[str, tuple[str, ...]] = {
    Obstacle.LOCKED_DOOR: ("Lock Picking",),
    Obstacle.PHYSICAL_BARRIER: ("Athletics", "Acrobatics"),
    Obstacle.ANIMAL_GUARD: ("Animal Handling",),
    Obstacle.COMPUTER_SYSTEM: ("Computers",),
}
"""The Obstacle Type Table, in the order of its d4, with the skills that clear each."""


def target_for(difficulty: Difficulty) -> int:
    """Return the Navigation Target, Clue Threshold or Compute Target. It runs from 3 for Very Easy up to 13."""
    return 1 + 2 * (difficulty or Difficulty.INTERMEDIATE)


def threshold_for(alertness: Alertness) -> int:
    """Return the Heat or Alarm Threshold. It runs from 5 for Sleepy down to 2."""
    return 6 - (alertness or Alertness.NORMAL)


@dataclass(slots=True)
class Offer:
    """One thing that a participant or the Gamekeeper may do now, and the function that plays it."""

    field: str
    """The field of the game's action message."""
    label: str
    play: Callable[[], object]
    _: KW_ONLY
    value: bool | int | str = True
    targets: Sequence[str] = ()
    actor: Member | None = None
    prompt: str = ""
    """A question that the user answers with text. `value` is then only an example, and `Game.text` holds the answer."""

    def accepts(self, value: object) -> bool:
        """Return whether an action with this value in `field` matches the offer."""
        if isinstance(self.value, str) and isinstance(value, str):
            return bool(self.prompt) or name_key(self.value) == name_key(value)
        return self.value == value


@cache
def _results_by_face(key: str) -> dict[int, DieResult]:
    return {face: result for result in GUIDES.find(key).die for face in result.faces}


class Game(RollingScene, ABC, Generic[State, Setup]):
    key: ClassVar[str]
    """The name of this challenge's field in a start request, a state and an action."""
    state_type: ClassVar[type[Message[Any]]]
    action_type: ClassVar[type[Message[Any]]]
    figures: ClassVar[tuple[str, ...]] = ()
    """The fields of the set-up that `work_out` fills in."""

    def __init__(self, challenge: Challenge, roll: Narrator) -> None:
        super().__init__(challenge, roll)
        self.state: State = getattr(challenge, self.key)
        self.setup: Setup = getattr(self.state, "setup")  # noqa: B009 - every state has one, of its own type

    @classmethod
    def stock_allies(cls, setup: Setup) -> list[Character]:
        """Return the allies to use if the caller gives none."""
        return []

    @staticmethod
    def work_out(setup: Setup) -> None:
        """Fill in the set-up's `figures`, and whatever `allowances` reads, unless they are set."""

    @staticmethod
    def allowances(setup: Setup) -> dict[str, int]:
        """Return the fields of the state that count down, each with the figure that it starts from."""
        return {}

    def ids_in_setup(self) -> list[list[str]]:
        """Return each list in the set-up that holds participants' ids."""
        return []

    def complete_setup(self) -> None:
        """Fill in the set-up's other defaults, and refuse a set-up that cannot be played. This runs on every call."""

    @abstractmethod
    def begin(self) -> None:
        """Lay out the opening position."""

    def verify(self) -> None:
        """Refuse a state that contradicts itself."""

    def settle(self) -> None:
        """React to a change that was made to an ally's sheet between calls."""

    @abstractmethod
    def offers(self) -> Iterator[Offer]: ...

    @abstractmethod
    def status(self, reader: Reader) -> str:
        """Say how the challenge stands. Give a figure from a sheet only if the reader may know it."""

    def glimpse(self) -> list[ScanToken]:
        """Return the tokens that players may see at this moment, but must not be able to look up later."""
        return []

    def require(self, holds: object, field: str, fault: str) -> None:
        if not holds:
            raise invalid("INVALID_STATE", f"{fault} Send the state as the last reply gave it.", field)

    def require_unique(self, ids: Iterable[str], field: str) -> None:
        listed = list(ids)
        self.require(len(set(listed)) == len(listed), field, f"Two entries of {field} are the same.")

    def require_members(self, ids: Iterable[str], field: str) -> None:
        known = [member.id for member in self.party]
        if any(one not in known for one in ids):
            error = invalid("UNKNOWN_ID", f"In {field}, give the id of a participant: {listing(known, 'or')}.", field)
            raise addressed(error, about=self.party)

    def member(self, id: str) -> Member:
        return next(member for member in self.party if member.id == id)

    def challenge_die(self, *, gamekeepers: bool = False, secret: bool = False) -> Result:
        """Roll this challenge's own die, and return its result."""
        face = self.roll.die(8, "the challenge die", by=NOBODY if gamekeepers else self.actor, secret=secret)
        row = _results_by_face(self.key)[face]
        line = f"The challenge die shows {face}: {row.name}."
        if secret:
            self.say_secretly(line)
        else:
            self.tell(line)
            self.note(EventKind.DIE, row.key, face, about=())
        return Result(row.key)


AnyGame = Game[Any, Any]
