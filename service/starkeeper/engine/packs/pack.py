"""What goes into a pack, and whose each page is."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from msgspec import structs

from starkeeper.core.errors import CallError, within
from starkeeper.engine.about import about
from starkeeper.engine.ids import record_id
from starkeeper.engine.prints import GamePack, game_pack
from starkeeper.engine.views.pieces import is_of_the_party, piece_of
from starkeeper.gen.v1.encounter_pb import Encounter
from starkeeper.gen.v1.forecast_pb import Forecast
from starkeeper.gen.v1.note_pb import Note
from starkeeper.gen.v1.pack_service_pb import PackEdition, PackPart
from starkeeper.secrecy.gaps import is_known_in_part
from starkeeper_pdf.binder import Label, Part
from starkeeper_pdf.cards import Card, Deck, card_pages
from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.report import Report, Section, report_pages
from starkeeper_pdf.shapes import Drawing

SECRET = Label("Gamekeeper only", is_secret=True)
KEPT_BACK = Label("The Gamekeeper's to reveal", is_secret=True)
OPEN = Label("For the players")
_RUNNING_NUMBER = re.compile(r"^\s*\d{1,3}[a-z]?[.)]\s+(?=\S)")


class Prepared(NamedTuple):
    """An encounter that has been started on trial, so that the pack can describe it."""

    encounter: Encounter
    start: Any = None
    """Its request, with everyone filled in; None if that cannot be done."""
    scene: Any = None
    """What the request starts; None if it is refused."""
    forecast: Forecast | None = None
    problem: str = ""
    """Why it has no scene, or no forecast."""


class CutOuts(Protocol):
    """Draws the pieces for the table. Each method returns pages by title, and each page is followed by its back."""

    def own(self, value: Any, officer: Any, cards: Sequence[Card]) -> dict[str, list[Drawing]]:
        """Draw one person's pieces and station cards. An `officer` is one of a ship's crew, and shares its token."""

    def shared(self, party: Sequence[Any], dealt: Sequence[Any], cards: Sequence[Card]) -> dict[str, list[Drawing]]:
        """Draw the pieces that the party shares, and any spare cards. Those in `dealt` already have tokens."""

    def foes(self, things: Sequence[Any]) -> dict[str, list[Drawing]]:
        """Tokens, standees and name strips for those whom the party may meet."""


@dataclass
class Pack:
    title: str
    system: str
    """The game, such as `onedice`. It is empty if the pack has only notes."""
    options: Any
    page: PageSetup
    edition: PackEdition
    things: Mapping[str, Any]
    """Characters, ships, maps and notes, in order, each by its field in the request."""
    encounters: Sequence[Prepared] = ()
    running_order: Sequence[Note | Encounter] = ()
    """Its notes and encounters, as they were given."""
    handouts: Sequence[str] = ()
    left_out: Collection[PackPart] = ()
    stations_only: Collection[str] = ()
    """The paths of the ships that are not printed, but whose officers get their station cards."""
    one_sided: bool = False
    cut_outs: CutOuts | None = None
    warnings: list[str] = field(default_factory=list)

    @property
    def game(self) -> GamePack:
        return game_pack(self.system)

    @property
    def is_kit(self) -> bool:
        return self.edition == PackEdition.KIT

    @property
    def notice(self) -> str:
        return about(self.system).notice if self.system else ""

    @property
    def loose_page(self) -> PageSetup:
        """The page for anything that is handed out. It is never a booklet's, which would share paper with another's."""
        return structs.replace(self.page, booklet=False)

    @cached_property
    def notes(self) -> list[Note]:
        return [thing for thing in self.things.values() if isinstance(thing, Note)]

    @cached_property
    def maps(self) -> dict[str, Any]:
        types = self.game.maps.types if self.game.maps else ()
        return {path: thing for path, thing in self.things.items() if isinstance(thing, types)}

    @cached_property
    def cast(self) -> dict[str, Any]:
        printed = {path: thing for path, thing in self.things.items() if path not in self.stations_only}
        return {path: thing for path, thing in printed.items() if self.game.is_of_the_cast(thing)}

    @cached_property
    def party(self) -> dict[str, Any]:
        known = {path: one for path, one in self.cast.items() if not is_known_in_part(one)}
        return {path: one for path, one in known.items() if type(one) in self.game.glances and is_of_the_party(one)}

    @cached_property
    def records(self) -> dict[str, Any]:
        return {record_id(thing): thing for thing in self.things.values() if record_id(thing)}

    @cached_property
    def aids(self) -> dict[int, Report]:
        """What goes on the table for each encounter that needs something, by its number."""
        wanted = () if PackPart.PIECES in self.left_out else enumerate(self.encounters, 1)
        found = {number: self.game.aids(one.scene, self.loose_page) for number, one in wanted if one.scene is not None}
        return {number: aid for number, aid in found.items() if aid}

    def has_a_place_for(self, path: str) -> bool:
        thing = self.things[path]
        return isinstance(thing, Note) or self.game.is_of_the_cast(thing) or path in self.maps

    def section_part(self, title: str, section: Section, label: Label, page: PageSetup) -> Part:
        """Return a part that has one section. The pack's title may be a spoiler, so only secret pages carry it."""
        game_name = about(self.system).name if self.system else ""
        heading = self.title if label == SECRET else game_name
        return report_part(title, Report(heading, [section], self.notice), label, page)


def report_part(title: str, report: Report, label: Label, page: PageSetup) -> Part:
    return Part(title, report_pages(report, page), label)


def deck_part(title: str, deck: Deck, label: Label, page: PageSetup) -> Part:
    return Part(title, card_pages(deck, page, backs=True), label, has_backs=True)


def unnumbered(title: str) -> str:
    """Return a title without its place in the running order, such as `2.` or `2a.`."""
    return _RUNNING_NUMBER.sub("", title)


def name_of(thing: Any) -> str:
    return piece_of(thing).name


def identity(thing: Any) -> tuple[type, str]:
    """Return a key that is the same for any two copies of one character, ship or member of a crew."""
    kept_as = record_id(thing) if hasattr(thing, "record") else thing.id
    return type(thing), kept_as or thing.name


@contextmanager
def printing(thing: Any, path: str) -> Iterator[None]:
    """Add the thing's name to any refusal. A table's pack has no request in which the user could look the path up."""
    try:
        with within(path):
            yield
    except CallError as error:
        message = f"{name_of(thing)} cannot be printed. {error.message}"
        raise CallError(error.status, error.reason, message, error.violations, error.metadata) from None
