"""A pack's tokens, tents and other cut-outs. Pieces for the same reader share sheets of paper."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from starkeeper.api.line_up import Member, empire_of, line_up, with_officers
from starkeeper.api.table_pieces import USUAL_MILLIMETRES, TablePieces, deck_of, tents_of
from starkeeper.api.tokens import token_of
from starkeeper.core.wording import listing
from starkeeper.engine.about import about
from starkeeper.engine.packs.pack import Pack
from starkeeper.secrecy.copies import viewers_copy
from starkeeper.secrecy.gaps import is_known_in_part
from starkeeper_pdf.cards import Card, card_cutouts
from starkeeper_pdf.cutouts import MILLIMETRE, WIDTH, Batch, Cutout, cutout_pages, joined
from starkeeper_pdf.initials import Initials
from starkeeper_pdf.shapes import Drawing
from starkeeper_pdf.tents import tent_cutout
from starkeeper_pdf.theme import theme_for
from starkeeper_pdf.tokens import round_token, standee, told_apart

_SPACE = Cutout(8, 0, ())
_SPACE_BELOW = Cutout(WIDTH, 8, ())


class PackPieces:
    """The `CutOuts` of a pack."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._page = pack.loose_page
        self._theme = theme_for(pack.page)

    @cached_property
    def _in_view(self) -> list[Member]:
        seen = map(viewers_copy, self._pack.party.values())
        return line_up([one for one in seen if one is not None and not is_known_in_part(one)], self._pack.options)

    @cached_property
    def _partys_initials(self) -> Initials:
        """The party's initials are chosen first. Otherwise they could hint at the name of a hidden foe."""
        known = (one for one in with_officers(self._in_view) if one.seen is not None)
        initials = Initials()
        told_apart([token_of(one, one.seen, self._pack.options, self._page) for one in known], initials)
        return initials

    def _pieces(self, members: Sequence[Member], *, with_secrets: bool = False) -> TablePieces:
        pack = self._pack
        initials = Initials(self._partys_initials)
        return TablePieces(pack.system, members, pack.options, self._page, True, with_secrets, initials=initials)

    def _cards(self, title: str, cards: Sequence[Card]) -> list[Cutout]:
        return card_cutouts(deck_of(title, cards, self._pack.system, self._page), self._page)

    def _together(self, title: str, kinds: Mapping[str, Sequence[Batch]]) -> dict[str, list[Drawing]]:
        """Put several kinds of piece on shared pages. The kinds that are present are listed at the `{}` in `title`."""
        batches = [(kind, one) for kind, some in kinds.items() for one in some if not one.is_empty]
        title = title.format(listing(dict(batches))).capitalize()
        pages = cutout_pages(joined(title, [one for _, one in batches], self._theme), self._page, backs=True)
        return {title: pages} if pages else {}

    def own(self, value: Any, officer: Any, cards: Sequence[Card]) -> dict[str, list[Drawing]]:
        options = self._pack.options
        theme = self._theme
        width = USUAL_MILLIMETRES * MILLIMETRE
        side = next((one.side for one in self._in_view if one.side_name and one.side_name == empire_of(value)), 0)
        token = token_of(Member(value, value, "", side=side), value, options, self._page)
        (token,) = told_apart([token], Initials(self._partys_initials))
        theirs = (one for one in tents_of(value, options, self._page) if officer is None or one.name == officer.name)
        tents = [tent_cutout(tent, theme) for tent in theirs]
        figures = [] if officer else [standee(token, width, theme), _SPACE, round_token(token, width, theme), _SPACE]
        stations = self._cards("Station cards", cards)
        kinds = {"station": stations, "tent": tents, "token": figures}
        if not any(kinds.values()):
            return {}
        note = "Cut along the solid lines, and fold along the broken ones."
        note += "" if officer else " A standee's two flaps make its base."
        batch = Batch("Your pieces", note, [tents, [_SPACE_BELOW], [*figures, *stations]])
        title = listing(kind for kind, some in kinds.items() if some).capitalize()
        return {title: cutout_pages(batch, self._page, backs=True)}

    def shared(self, party: Sequence[Any], dealt: Sequence[Any], cards: Sequence[Card]) -> dict[str, list[Drawing]]:
        if not party:
            return {}
        game = about(self._pack.system).name
        members = line_up(party, self._pack.options)
        everyone = self._pieces(members)
        has_a_token = set(map(id, dealt))
        kinds = {
            "cards": [Batch("Cards to share out", "Cut along the solid lines.", [self._cards(game, cards)])],
            "tokens": self._pieces([one for one in members if id(one.whole) not in has_a_token]).token_batches(),
            "counters": [everyone.counter_batch()],
        }
        sheets = {**self._together("{}", kinds), "Initiative tracker": everyone.tracker(), "Range mat": everyone.mat()}
        return {title: pages for title, pages in sheets.items() if pages}

    def foes(self, things: Sequence[Any]) -> dict[str, list[Drawing]]:
        members = [replace(one, side=one.side or 1, is_awaited=True) for one in line_up(things, self._pack.options)]
        pieces = self._pieces(members, with_secrets=True)
        kinds = {
            "tokens": pieces.token_batches(),
            "standees": pieces.token_batches(standees=True),
            "name strips": [pieces.strips_to_keep_back()],
        }
        return self._together("Foes' {}", kinds)
