"""How a game says what can be done: an offer, the questions that it asks, and the call that its answers make."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, NamedTuple

from starkeeper.gen.v1.command_pb import InputKind
from starkeeper.gen.v1.place_pb import Place
from starkeeper.secrecy.subjects import Subject, Thing, Words

TARGET = "target"
"""The key by which a choice depends on the command's target."""


class Option(NamedTuple):
    """An answer to a choice, or a target."""

    value: str
    """What a client sends. For a piece or a space, its id."""
    label: str
    means: Any = None
    """What `Answers` gives the game for it."""
    help: str = ""
    place: Place | None = None


@dataclass(frozen=True)
class Question:
    """Make one with `choice`, `number`, `text`, `flag` or `place`."""

    key: str
    label: str
    kind: InputKind
    _: KW_ONLY
    default: Any = None
    options: Sequence[Option] = ()
    depends_on: str = ""
    is_checked: bool = False
    least: int | None = None
    most: int | None = None
    reach: float | None = None
    is_required: bool = False
    is_clearable: bool = False
    is_rare: bool = False
    featured: Collection[str] = ()


def choice(
    key: str, label: str, options: Iterable[Option], *, default: str = "", depends_on: str = "", checked: bool = True
) -> Question:
    """Ask for one of some options. Those that the rules would refuse are not offered.

    The default is the option with the value `default`, or else the first that is open.

    Which are open may depend on `TARGET`, or on one earlier choice, and on nothing else. The engine may try every mix
    of a command's checked options on every target, so leave `checked` off for a list that is always legal.
    """
    options = list(options)
    is_checked = checked or bool(depends_on)
    return Question(
        key, label, InputKind.CHOICE, default=default, options=options, depends_on=depends_on, is_checked=is_checked
    )


def number(key: str, label: str, least: int, most: int, default: int | None) -> Question:
    """Ask for a whole number. Every number in the range must be legal. With no default, no answer gives None."""
    return Question(key, label, InputKind.NUMBER, default=default, least=least, most=most)


def text(
    key: str, label: str, default: str = "", *, longest: int = 200, required: bool = False, clearable: bool = False
) -> Question:
    """Ask for text.

    A required text's `default` is used only to check the offer. A clearable one accepts "" as an answer.
    """
    return Question(
        key, label, InputKind.TEXT, default=default, most=longest, is_required=required, is_clearable=clearable
    )


def flag(key: str, label: str, *, default: bool = False) -> Question:
    """Ask for yes or no. Both answers must be legal, whatever the other answers are."""
    return Question(key, label, InputKind.FLAG, default=default)


def place(key: str, label: str, default: Place | None, *, reach: float | None = None) -> Question:
    """Ask for a place. Every place must be legal, so the actor moves towards one that is beyond `reach`.

    With no default, the game may get None.
    """
    return Question(key, label, InputKind.PLACE, default=default, reach=reach)


def rare(question: Question) -> Question:
    """Mark a question whose default is nearly always right."""
    return replace(question, is_rare=True)


def featuring(question: Question, values: Iterable[str] | None = None) -> Question:
    """Mark the options of a choice that deserve buttons of their own on a sheet: those with these values, or all."""
    return replace(question, featured={one.value for one in question.options} if values is None else set(values))


class Answers:
    """What was chosen. `answers[key]` is what a chosen option `means`, or else the number, text, flag or place."""

    def __init__(self, aims: Sequence[Option], given: Mapping[str, Any]) -> None:
        self.aims = aims
        self.given = given

    def __getitem__(self, key: str) -> Any:
        answer = self.given[key]
        return answer.means if isinstance(answer, Option) else answer

    def get(self, key: str, default: Any = None) -> Any:
        """Return the answer to a question that the offer asks only sometimes, or else `default`."""
        return self[key] if key in self.given else default

    @property
    def target(self) -> Any:
        """The first target's subject, or what its option `means`."""
        return self.aims[0].means

    @property
    def target_id(self) -> str:
        return self.aims[0].value if self.aims else ""

    @property
    def targets(self) -> list[Any]:
        return [aim.means for aim in self.aims]


class Group(NamedTuple):
    """A heading for commands, with the key by which a client finds them."""

    heading: str
    key: str | None = None


@dataclass(frozen=True)
class Offer:
    """Something worth offering. It becomes a command with those of its targets and options that the rules accept."""

    key: str
    """A short name that is the same each time. No two offers to one actor may share it."""
    label: str | Words
    """A plain string here, or in the help or questions, must show nothing of anyone but the actor and `about`."""
    build: Callable[[Answers], Any]
    """Returns a scene's action, or a sheet's request; None if these answers do not go together. It changes nothing."""
    _: KW_ONLY
    help: str
    verb: str = ""
    """What the button of its form says, if not its label."""
    drags: bool = False
    """True if the command takes only a target and a place, and moves that piece there."""
    group: str | Group = ""
    actor: Subject | None = None
    """In a scene, who does it; None for the Gamekeeper. The engine puts their id on an action that has none."""
    targets: Sequence[Subject | Option] | None = None
    """The targets, best first as far as the actor knows, or None if it takes none. Readers get only those they see."""
    most_targets: int = 1
    target_help: Callable[[Any], str] | None = None
    """Says what bears on choosing a subject, such as its distance. It shows no concealed figure."""
    questions: Sequence[Question] = ()
    confirm: str | Callable[[str | None], str] = ""
    """A question to ask before running it. A function takes the viewer's member id, or None for a Gamekeeper."""
    chance: Callable[[Answers], float | None] | None = None
    """Returns the chance of success. Only those who know the actor, the target and `chance_about` see it."""
    chance_about: Sequence[Thing] = ()
    about: Sequence[Thing] = ()
    """Anyone else whose figures a player could work out from this being offered."""
    gamekeeper_only: bool = False
    trial: Any = None
    """On a sheet, one small request to try in place of every request that this builds. The game vouches for those."""
    is_check: bool = False
    """True if it builds a sheet's request that has a `purpose`. The engine then asks for the purpose."""
