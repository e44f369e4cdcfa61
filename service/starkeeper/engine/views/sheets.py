"""The view of a character, a ship or anything else that is not a scene."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple, TypeVar

from starkeeper.core.errors import CallError
from starkeeper.core.messages import copy_of
from starkeeper.engine.views.menu import Menu, as_drafted, command_id
from starkeeper.engine.views.offers import Answers, Offer, rare, text
from starkeeper.engine.views.pieces import mark_party, piece_of, section
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.gen.v1.board_pb import Section
from starkeeper.gen.v1.view_pb import Piece
from starkeeper.secrecy.withheld import withheld_fields

T = TypeVar("T")
UNCHECKED = "Starkeeper does not check how this kind of sheet was built. Read it through."


@dataclass(frozen=True)
class SheetView(Generic[T]):
    """Each function takes the viewer's copy, which may lack figures that are concealed."""

    complete: Callable[[T, Any], object]
    """Fills in the figures of a whole thing, under the options. It is the game's one function for that."""
    piece: Callable[[T], Piece]
    """Its name, bars and conditions."""
    facts: Callable[[T, Any], Iterable[Section]]
    """Takes the thing and the options, and returns the sections of its sheet."""
    offers: Callable[[T, Any, Viewpoint], Iterable[Offer]]
    """Each builds one of the game's requests, without `options`. The thing's figures are all known."""
    is_large: bool = False
    """It is too large to copy, as a map is. Players get only its name and notes, and `complete` leaves it alone."""
    facts_of_others: Callable[[T, Viewpoint], Iterable[Section]] = lambda *_: ()
    """What the sheet says of the viewer's `others`, after its own facts."""
    breaches: Callable[[T, Any], Iterable[str]] = lambda *_: [UNCHECKED]
    """Returns the rules for a new character or ship that this one breaks, under the options."""


class Draft(NamedTuple):
    """A command whose form is being filled in."""

    command_id: str
    target_id: str
    inputs: Mapping[str, Any]


PLAIN_SHEET: SheetView[Any] = SheetView(lambda *_: None, piece_of, lambda *_: (), lambda *_: (), is_large=True)
"""The view of a thing that has only a name to show."""


class OpenSheet:
    """One thing, ready to be viewed by anyone."""

    def __init__(self, view: SheetView[Any], value: Any, options: Any) -> None:
        self._view = view
        self._value = value if view.is_large else copy_of(value)
        self._problem = ""
        try:
            view.complete(self._value, options)
        except CallError as error:
            self._view, self._problem = PLAIN_SHEET, error.message

    def brief(self, at: Viewpoint) -> Piece | None:
        seen = at.see(_name_only(self._value) if self._view.is_large else self._value)
        return None if seen is None else self._piece(seen)

    def _piece(self, seen: Any) -> Piece:
        piece = self._view.piece(seen)
        mark_party(piece, seen)
        return piece

    def breaches(self, at: Viewpoint) -> list[str]:
        seen = at.see(self._value)
        return [] if seen is None or withheld_fields(seen) else list(self._view.breaches(seen, at.options(seen)))

    def _shows_only_its_name(self, at: Viewpoint) -> bool:
        return self._view.is_large and not at.is_gamekeeper

    def _seen(self, at: Viewpoint) -> Any:
        return at.see(_name_only(self._value) if self._shows_only_its_name(at) else self._value)

    def whole(self, at: Viewpoint, draft: Draft | None = None) -> Piece | None:
        if (seen := self._seen(at)) is None:
            return None
        piece = self._piece(seen)
        if not self._shows_only_its_name(at):
            sections = [*self._view.facts(seen, at.options(self._value)), *self._view.facts_of_others(seen, at)]
            piece.facts = [part for part in sections if part.facts]
        if self._problem and at.is_gamekeeper:
            piece.facts.append(section("This needs an edit before it can be played", ("Problem", self._problem)))
        at.add_notes(piece)
        menu = self.menu(at)
        offers = self.offers(at)
        if draft is not None:
            wanted = (one for one in offers if command_id(one) == draft.command_id and menu.may_know_of(one))
            offers = (as_drafted(one, draft.target_id, draft.inputs) for one in wanted)
        piece.commands = [command for offer in offers if (command := menu.command(offer))]
        for command in piece.commands:
            command.actor = piece.id
        return piece

    def menu(self, at: Viewpoint) -> Menu:
        tried: dict[str, bool] = {}

        def accepts(offer: Offer, request: Any) -> bool:
            if offer.trial is None:
                return at.may_call(request)
            if offer.key not in tried:
                tried[offer.key] = at.may_call(offer.trial)
            return tried[offer.key]

        return Menu(at.member_id, accepts)

    def offers(self, at: Viewpoint) -> Iterator[Offer]:
        seen = self._seen(at)
        if not at.may_act() or seen is None:
            return
        if not (self._shows_only_its_name(at) or withheld_fields(seen)):
            for offer in self._view.offers(seen, at.options(self._value), at):
                yield _asking_its_purpose(offer) if offer.is_check else offer
        yield from at.table_offers()


def _asking_its_purpose(check: Offer) -> Offer:
    def build(answers: Answers) -> Any:
        if (request := check.build(answers)) is not None:
            request.purpose = answers["purpose"]
        return request

    question = rare(text("purpose", 'What it is for, such as "force the airlock"'))
    return replace(check, build=build, questions=[*check.questions, question])


def _name_only(value: Any) -> Any:
    return type(value)(record=value.record, external_id=value.external_id, secrecy=value.secrecy, name=value.name)
