"""Makes the pages of tokens, cards, tents, trackers and mats, for any game."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec import structs

from starkeeper.api.line_up import Member, with_officers
from starkeeper.api.tokens import MOST_TOKENS, side_names, token_of, tokens_of
from starkeeper.core.errors import invalid, within
from starkeeper.engine import prints
from starkeeper.engine.about import about
from starkeeper.engine.art import art_of
from starkeeper_pdf.cards import Card, Deck, card_pages, small_deck
from starkeeper_pdf.chits import chit_batch
from starkeeper_pdf.cutouts import MILLIMETRE, Batch, cutout_pages
from starkeeper_pdf.initials import Initials
from starkeeper_pdf.mats import mat_batch
from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.report import Report, report_pages
from starkeeper_pdf.shapes import Drawing
from starkeeper_pdf.tents import Tent, tent_batch
from starkeeper_pdf.theme import theme_for
from starkeeper_pdf.tokens import token_batch, told_apart
from starkeeper_pdf.tracker import Entrant, strip_batch, tracker_batch

USUAL_MILLIMETRES = 25
_KEEP_BACK = "to keep back until players know of them"


@dataclass
class TablePieces:
    """Each public method returns pages or batches, which are empty if nobody here has such a piece."""

    system: str
    members: Sequence[Member]
    options: Any
    page: PageSetup
    backs: bool = False
    with_secrets: bool = False
    in_view_only: bool = False
    """Whether to leave out the sheets that the Gamekeeper would keep back from players."""
    initials: Initials = field(default_factory=Initials)

    def __post_init__(self) -> None:
        self._game = prints.pieces_of(self.system)
        self._theme = theme_for(self.page)
        self._everyone = with_officers(self.members)

    def _pages(self, *batches: Batch) -> list[Drawing]:
        return [page for batch in batches for page in cutout_pages(batch, self.page, backs=self.backs)]

    def _known(self, *, of_players: bool = False) -> Iterator[tuple[Member, Any]]:
        """Yield each member with the copy to print. `of_players` leaves out foes, unless the caller listed them."""
        for member in self._everyone:
            is_shown = self.with_secrets or not member.is_kept_back
            if is_shown and (member.is_given or member.is_of_the_party or not of_players):
                yield member, member.whole if self.with_secrets else member.seen

    def _made(self, make: Callable[[Any], list[Any]], *, of_players: bool = False) -> list[Any]:
        made = []
        for member, thing in self._known(of_players=of_players):
            with within(member.field):
                made += make(thing)
        return made

    def tokens(self, *, standees: bool = False, copies: int = 1, millimetres: int = USUAL_MILLIMETRES) -> list[Drawing]:
        return self._pages(*self.token_batches(standees=standees, copies=copies, millimetres=millimetres))

    def token_batches(
        self, *, standees: bool = False, copies: int = 1, millimetres: int = USUAL_MILLIMETRES
    ) -> list[Batch]:
        tokens = tokens_of(self.members, self.options, self.page, copies=copies, with_secrets=self.with_secrets)
        sides = side_names(self.members, with_secrets=self.with_secrets)
        title = "Standees" if standees else "Tokens"
        sheets = {title: tokens.in_view, f"{title} {_KEEP_BACK}": [] if self.in_view_only else tokens.kept_back}
        width = millimetres * MILLIMETRE
        return [
            token_batch(heading, told_apart(some, self.initials), sides, width, self._theme, standees=standees)
            for heading, some in sheets.items()
        ]

    def cribs(self) -> list[Drawing]:
        game = about(self.system)
        pages = []
        for crib in filter(None, self._made(lambda thing: [prints.crib_of(thing, self.options)], of_players=True)):
            pages += report_pages(Report(game.name, [crib], game.notice), self.page)
            if self.backs and len(pages) % 2:
                pages.append(Drawing(*self.page.size(), []))
        return pages

    def _cards(self, title: str, cards: Sequence[Card]) -> list[Drawing]:
        return card_pages(deck_of(title, cards, self.system, self.page), self.page, backs=self.backs) if cards else []

    def station_cards(self) -> list[Drawing]:
        company = [thing for _, thing in self._known(of_players=True)]
        stations = self._made(lambda thing: prints.station_cards(thing, self.options, company), of_players=True)
        return self._cards("Station cards", [station.card for station in stations])

    def vehicle_cards(self) -> list[Drawing]:
        return self._cards("Vehicle cards", self._made(lambda thing: prints.vehicle_cards(thing, self.options)))

    def tents(self, blanks: int = 0) -> list[Drawing]:
        tents = self._made(lambda thing: tents_of(thing, self.options, self.page), of_players=True)
        return self._pages(tent_batch([*tents, *[Tent()] * blanks], self._theme))

    def counters(self) -> list[Drawing]:
        return self._pages(self.counter_batch())

    def counter_batch(self) -> Batch:
        things = self._made(lambda thing: [prints.completed(thing, self.options)])
        chits = self._game.chits([thing for thing in things if thing is not None], self.options)
        if (total := sum(kind.count for kind in chits)) > MOST_TOKENS:
            message = f"These need {total:,} counters, and one call prints {MOST_TOKENS:,}. Print fewer at a time."
            raise invalid("INVALID_FIELD", message, "values")
        return chit_batch(chits, self._theme)

    def _entrants(self, members: Sequence[Member]) -> list[Entrant]:
        """Return the tracker's entrants. Everyone sees the tracker, so it shows only the party's initiative rolls."""
        tokens = []
        rolls = []
        for member in members:
            thing = member.whole if self.with_secrets and member.seen is None else member.seen
            tokens.append(token_of(member, thing, self.options, self.page))
            is_open = member.is_of_the_party and member.seen is not None
            rolls.append(prints.initiative_of(member.seen, self.options) if is_open else "")
        return list(map(Entrant, told_apart(tokens, self.initials), rolls))

    def tracker(self) -> list[Drawing]:
        if self._game.tracker is None:
            return []
        in_view = self._entrants([one for one in self._rollers() if not one.is_kept_back])
        ladder = tracker_batch(self._game.tracker(self.options), in_view, self._theme)
        return self._pages(ladder, self.strips_to_keep_back())

    def strips_to_keep_back(self) -> Batch:
        kept_back = self._entrants([one for one in self._rollers() if one.is_kept_back and not self.in_view_only])
        return strip_batch(f"Name strips {_KEEP_BACK}", kept_back, self._theme)

    def _rollers(self) -> list[Member]:
        officers = [one for one in self._everyone[len(self.members) :] if one.is_of_the_party]
        return [one for one in (*self.members, *officers) if type(one.whole) in self._game.initiative or one.is_mooks]

    def mat(self) -> list[Drawing]:
        return self._pages(mat_batch(self._game.mat(self.options), self._theme)) if self._game.mat else []


def deck_of(title: str, cards: Sequence[Card], system: str, page: PageSetup) -> Deck:
    return small_deck(title, cards, page, about(system).credit)


def tents_of(thing: Any, options: Any, page: PageSetup) -> list[Tent]:
    tents = prints.name_tents(thing, options)
    art = art_of(thing, page, options) if tents else None
    return [structs.replace(tent, art=art) for tent in tents]
