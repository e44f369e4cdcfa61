"""Who reads which version of a line, an event, a label or an error. It is settled as each is made."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from protobuf import Message

from starkeeper.core.errors import CallError, Violation
from starkeeper.secrecy.subjects import EVERYONE, Reader, Subject, Thing, Words, those_concealed

T = TypeVar("T")
Versions = Mapping[str, T]
"""By member id. All who are not listed get the version of `EVERYONE`."""


def version_for(versions: Versions[T], member_id: str) -> T:
    return versions.get(member_id, versions[EVERYONE])


class Limit(NamedTuple):
    """Limits who may read anything that is written while it is in force."""

    known: Sequence[Subject] = ()
    """Only those who know the figures of all these."""
    seen: Sequence[Subject] = ()
    """Only those who know that all these are there."""
    gamekeeper_only: bool = False

    def admits(self, member_id: str) -> bool:
        reader = Reader(member_id)
        return not self.gamekeeper_only and all(map(reader.knows, self.known)) and all(map(reader.sees, self.seen))


def readers_of(subjects: Iterable[Subject], limit: Limit | None = None) -> list[str]:
    """Return the member ids that may need a version of their own, and `EVERYONE`."""
    everyone = [*subjects, *limit.known, *limit.seen] if limit else subjects
    return [EVERYONE, *{member_id for one in everyone if one.secrecy is not None for member_id in one.controllers}]


def mentioned_in(words: Words) -> list[Subject]:
    gamekeeper = Reader()
    spectator = Reader(EVERYONE)
    words(gamekeeper)
    words(spectator)
    return gamekeeper.mentioned + spectator.mentioned


def versions_of(
    text: str | None, about: Sequence[Subject], plain: Words | None, limit: Limit | None = None
) -> Versions[str | None]:
    """Return each reader's version of a text.

    Readers who know the figures of everyone in `about` get the text. The rest get `plain`, if they can see anyone in
    it.
    """
    versions: dict[str, str | None] = {}
    for member_id in readers_of([*about, *mentioned_in(plain)] if plain else about, limit):
        if limit is not None and not limit.admits(member_id):
            versions[member_id] = None
        elif text is not None and all(map(Reader(member_id).knows, about)):
            versions[member_id] = text
        else:
            versions[member_id] = _noticed(plain, Reader(member_id)) if plain else None
    return versions


def _noticed(words: Words, reader: Reader) -> str | None:
    text = reader.read(words)
    mentioned = list(reader.mentioned)
    return text if text and (not mentioned or any(map(reader.sees, mentioned))) else None


class Edit(NamedTuple):
    """How a reader's copy of one part of a reply differs."""

    dropped: bool = False
    only: frozenset[str] | None = None
    """If given, all other fields are cleared."""
    texts: Mapping[str, str] = {}
    cleared: tuple[str, ...] = ()


class Told:
    """All that one call's narrator has written differently for different readers."""

    def __init__(self) -> None:
        self.lines: dict[int, Versions[str | None]] = {}
        """Each line's versions, by its place in the trace. Lines that everyone reads alike are left out."""
        self._parts: dict[int, tuple[Message[Any], Versions[Edit]]] = {}

    def add_part(self, part: Message[Any], edits: Versions[Edit]) -> None:
        self._parts[id(part)] = part, edits  # Holding the part stops Python from reusing its id.

    def keep_back(self, part: Message[Any], field: str, *, about: Iterable[Thing]) -> None:
        """Clear one field of a part for each reader who does not know the figures of everyone in `about`."""
        if not (subjects := those_concealed(about)):
            return
        edits = {}
        for member_id in {*self.readers(), *readers_of(subjects)}:
            edit = self.edit_of(part, member_id) or Edit()
            knows_all = all(map(Reader(member_id).knows, subjects))
            edits[member_id] = edit if knows_all else edit._replace(cleared=(*edit.cleared, field))
        self.add_part(part, edits)

    def edit_of(self, part: Message[Any], member_id: str) -> Edit | None:
        found = self._parts.get(id(part))
        return version_for(found[1], member_id) if found else None

    def readers(self) -> set[str]:
        """Return the member ids that have versions of their own."""
        all_versions = [*self.lines.values(), *(edits for _, edits in self._parts.values())]
        return {member_id for versions in all_versions for member_id in versions}


def addressed(error: CallError, *, about: Iterable[Thing], plain: Words | None = None) -> CallError:
    """Mark an error with whose names and figures it shows, and with the `plain` words for readers who do not know them.

    If anything in a call is concealed from a player, an error with no such mark tells them only its reason.
    """
    subjects = those_concealed(about)
    versions = versions_of(error.message, subjects, plain)
    if plain is not None:  # A refused caller is always told something, even if they see nobody in the words.
        versions = {member_id: text or Reader(member_id).read(plain) for member_id, text in versions.items()}
    error.audience = versions
    return error


@contextmanager
def refusals_about(*about: Thing) -> Iterator[None]:
    """Mark each unmarked error from inside as being about these things. It must show nobody else's name or figures."""
    try:
        yield
    except CallError as error:
        if error.audience is None:
            addressed(error, about=about)
        raise


def error_for(error: CallError, member_id: str) -> CallError:
    """Return a refusal as a player reads it, when something in the call is concealed from them."""
    text = version_for(error.audience, member_id) if error.audience else None
    if text == error.message:
        return error
    text = text or f"The rules refuse this ({error.reason.replace('_', ' ').lower()}). The Gamekeeper can tell you why."
    return CallError(error.status, error.reason, text, [Violation("", text)])
