"""What a game supplies for printing.

Every game has `prints.pack`, whose `PACK` is its `GamePack`. A game with more pieces than tokens has `prints.pieces`,
whose `PIECES` is its `GamePieces`.

A game that prints stored records has `prints.stored`, whose `PRINTS` gives a function for each type of record. That
function takes a `Printing`, and returns the request for a print call, without its page and options.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from starkeeper.core.messages import copy_of, system_of
from starkeeper.engine.games import game_module
from starkeeper.secrecy.gaps import is_known_in_part

if TYPE_CHECKING:  # Only processes that print pay for reportlab.
    from starkeeper_pdf.cards import Card, Deck
    from starkeeper_pdf.chits import Chits
    from starkeeper_pdf.mats import RangeMat
    from starkeeper_pdf.models import PageSetup
    from starkeeper_pdf.report import Report, Section
    from starkeeper_pdf.shapes import Drawing
    from starkeeper_pdf.tents import Tent
    from starkeeper_pdf.tracker import Tracker


@dataclass(frozen=True)
class Printing:
    """A record as its reader sees it."""

    value: Any
    is_gamekeepers: bool
    """Whether it is the Gamekeeper's edition."""
    replies: Iterable[Any]
    """The replies of the calls that changed it, in order. They are read only if they are used."""


Prints = dict[type, Callable[[Printing], Any]]


def print_of(value: Any) -> Callable[[Printing], Any] | None:
    module = game_module(system_of(value), "prints.stored")
    prints: Prints = module.PRINTS if module else {}
    return prints.get(type(value))


class StationCard(NamedTuple):
    officer: Any
    """The character or the member of the crew who holds the station; None if nobody does."""
    card: "Card"


@dataclass(frozen=True)
class GamePieces:
    """A game's pieces. Each function takes things that are known in full and filled in, and then the house rules."""

    complete: Callable[[Any, Any], object] = lambda *_: None
    """Fills in the figures of any of the game's characters, ships and vehicles."""
    chits: "Callable[[Sequence[Any], Any], list[Chits]]" = lambda *_: []
    """The counters for a game with these things in it, or for a usual table if there are none."""
    tracker: "Callable[[Any], Tracker] | None" = None
    cribs: "Mapping[type, Callable[[Any, Any], Section]]" = field(default_factory=dict)
    tents: "Mapping[type, Callable[[Any, Any], list[Tent]]]" = field(default_factory=dict)
    stations: Mapping[type, Callable[[Any, Sequence[Any], Any], list[StationCard]]] = field(default_factory=dict)
    """Each function also takes the other things that are being printed, before the house rules."""
    vehicles: "Mapping[type, Callable[[Any, Any], Card]]" = field(default_factory=dict)
    initiative: Mapping[type, Callable[[Any, Any], str]] = field(default_factory=dict)
    """Each function returns a thing's roll for initiative, such as `d6+2`."""
    mat: "Callable[[Any], RangeMat] | None" = None


@cache
def pieces_of(system: str) -> GamePieces:
    module = game_module(system, "prints.pieces")
    pieces: GamePieces = module.PIECES if module else GamePieces()
    return pieces


def completed(value: Any, options: Any) -> Any:
    """Return a copy with all its figures filled in, or None if the thing is known only in part."""
    if is_known_in_part(value):
        return None
    whole = copy_of(value)
    pieces_of(system_of(value)).complete(whole, options)
    return whole


def _maker(value: Any, table: Callable[[GamePieces], Mapping[type, Any]]) -> Any:
    """Return the game's function for a thing, if it has one and the thing is known in full."""
    make = table(pieces_of(system_of(value))).get(type(value))
    return None if make is None or is_known_in_part(value) else make


def crib_of(value: Any, options: Any) -> "Section | None":
    """Return one page of what a character, or the player of a ship or an empire, can do."""
    make = _maker(value, lambda pieces: pieces.cribs)
    return make(completed(value, options), options) if make else None


def station_cards(value: Any, options: Any, company: Sequence[Any] = ()) -> list[StationCard]:
    """Return cards for a ship's stations or a character's roles. A ship with no officers shows `company`'s rolls."""
    make = _maker(value, lambda pieces: pieces.stations)
    return make(completed(value, options), company, options) if make else []


def vehicle_cards(value: Any, options: Any) -> "list[Card]":
    make = _maker(value, lambda pieces: pieces.vehicles)
    return [make(completed(value, options), options)] if make else []


def name_tents(value: Any, options: Any) -> "list[Tent]":
    make = _maker(value, lambda pieces: pieces.tents)
    return make(completed(value, options), options) if make else []


def initiative_of(value: Any, options: Any) -> str:
    make = _maker(value, lambda pieces: pieces.initiative)
    return make(completed(value, options), options) if make else ""


class Person(NamedTuple):
    """Someone who gets a bundle in a pack."""

    name: str
    value: Any
    """What they play: a character, an empire or a ship."""
    officer: Any = None
    """Their place in that ship's crew, if they do not play all of it."""
    ships: Sequence[Any] = ()
    """Ships that are theirs alone."""

    @property
    def has_own_pieces(self) -> bool:
        """False for someone who plays only ships, since their tokens are printed with the other ships'."""
        return all(ship is not self.value for ship in self.ships)


class Glance(NamedTuple):
    """What a Gamekeeper needs to know of one of the party, by label."""

    figures: Mapping[str, str]
    details: Mapping[str, str]
    points: str = ""
    """The key of a bar of points to spend, such as Stunt Points. It gets a track of boxes, as the first bar does."""


class Place(NamedTuple):
    """Something on a map that can be a handout."""

    id: str
    name: str
    is_open: bool
    """Players know all of it but its notes."""
    is_on_players_map: bool
    has_the_party: bool
    notes: str
    handout: "Callable[[PageSetup], Section]"


class GameMaps(NamedTuple):
    types: tuple[type, ...]
    places: Callable[[Any, Sequence[Any]], list[Place]]
    """Takes a map, and the party as players know it."""
    atlas: "Callable[[Any, Sequence[Any], Sequence[Place], bool, PageSetup], Report | None]"
    """Takes a map, the cast, the places that notes are about, and whether it is for the Gamekeeper."""


@dataclass(frozen=True)
class GamePack:
    """A game's part of a pack. As in `GamePieces`, its functions take filled-in things and then the house rules."""

    people: Callable[[Sequence[Any]], list[Person]]
    """Returns the people who play a party."""
    sheet: "Callable[[Person, Any, PageSetup], list[Drawing]]"
    glances: Mapping[type, Callable[[Any, Any], Glance]]
    """Sums up a member of the party. Every type that can be in the party must be here."""
    stat_cards: "Mapping[type, Callable[[Any, Any], Card]]"
    """Makes a card for someone whom the Gamekeeper plays."""
    opening: Callable[[Any, Any], Iterable[tuple[str, str]]]
    """Takes a start request and its scene. Returns facts about the opening, other than its cast and its board."""
    ships: "Callable[[Sequence[Any], Any], Deck | Report | None]" = lambda *_: None
    """The cards or sheets of any ships among some things."""
    drop_strangers: Callable[[Any], None] = lambda _: None
    """Removes from a reader's copy of a ship anyone aboard whom the reader knows only in part."""
    rules: "Callable[[Any, PageSetup], Report] | None" = None
    run_book_rules: "Callable[[Any, PageSetup], Report] | None" = None
    """The Gamekeeper's copy of the rules, if it differs from the table's."""
    aids: "Callable[[Any, PageSetup], Report | None]" = lambda *_: None
    """What goes on the table for one scene."""
    maps: GameMaps | None = None

    def is_of_the_cast(self, thing: Any) -> bool:
        """Whether a thing is a character, a ship or the like, and not a map, a note or a scene."""
        return type(thing) in self.glances or type(thing) in self.stat_cards


_NOTES_ONLY = GamePack(lambda _: [], lambda *_: [], {}, {}, lambda *_: ())


def game_pack(system: str) -> GamePack:
    pack: GamePack = game_module(system, "prints.pack").PACK if system else _NOTES_ONLY
    return pack
