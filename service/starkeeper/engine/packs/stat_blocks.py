"""The figures of those whom the Gamekeeper plays, with a track to cross off for each numbered copy."""

from collections.abc import Iterable, Iterator, Sequence
from string import digits
from typing import Any

from msgspec import structs

from starkeeper.core.messages import copy_of
from starkeeper.core.wording import listing
from starkeeper.engine.ids import record_id
from starkeeper.engine.packs.pack import Pack, name_of
from starkeeper.engine.prints import initiative_of
from starkeeper.engine.views.things import open_thing, whole_view
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.gen.v1.view_pb import Piece
from starkeeper.secrecy.gaps import is_known_in_part
from starkeeper.secrecy.views import is_hidden
from starkeeper_pdf import blocks as b
from starkeeper_pdf.cards import Card


def sheet_of(thing: Any, options: Any) -> Piece:
    view = whole_view(open_thing(thing, options), Viewpoint(None))
    assert view is not None
    assert view.piece is not None
    return view.piece


def tracks_of(piece: Piece) -> list[b.Track]:
    return [b.Track(bar.label, bar.max, bar.value if bar.value < bar.max else None) for bar in piece.bars]


def secrecy_words(thing: Any) -> str:
    if thing.secrecy is None:
        return ""
    return "Hidden from players" if is_hidden(thing) else "Players know only some of this"


def _card(pack: Pack, thing: Any) -> Card:
    if (make := pack.game.stat_cards.get(type(thing))) and not is_known_in_part(thing):
        return make(copy_of(thing), pack.options)
    piece = sheet_of(thing, pack.options)
    facts = [
        b.Paragraph(", ".join(f"{fact.label} {fact.text}" for fact in part.facts), lead=f"{part.title}:")
        for part in piece.facts
    ]
    return Card(piece.name, [*tracks_of(piece), *facts], piece.subtitle)


def _stem(thing: Any) -> str:
    return name_of(thing).rstrip(digits).rstrip() or name_of(thing)


def _copies(things: Iterable[Any]) -> list[list[Any]]:
    """Group those that differ only in the number after their name."""
    groups: dict[str, list[list[Any]]] = {}
    for thing in things:
        alike = groups.setdefault(_stem(thing), [])
        if alike and _without_name(alike[-1][0]) == _without_name(thing):
            alike[-1].append(thing)
        else:
            alike.append([thing])
    return [group for alike in groups.values() for group in alike]


def _without_name(thing: Any) -> Any:
    copy = copy_of(thing)
    copy.name = ""
    return copy


def _stat_block(pack: Pack, copies: Sequence[Any]) -> Iterator[list[b.Block]]:
    """Yield one stat block for numbered copies, with a track for each. If they have other boxes, each gets its own."""
    first = copies[0]
    card = _card(pack, first)
    kinds = set(map(type, card.blocks))
    if len(copies) > 1 and (b.Track not in kinds or kinds & {b.BoxGrid, b.Columns}):
        for one in copies:
            yield from _stat_block(pack, [one])
        return
    # Starting a battle to try it out can turn a hidden ship into a contact, so the secrecy comes from its record.
    secrecy = secrecy_words(pack.records.get(record_id(first), first))
    about = " · ".join(filter(None, [card.subtitle, card.badge, secrecy]))
    blocks: list[b.Block] = [b.Heading(_name_of_copies(copies), 2), b.Paragraph(about, "small")]
    for block in card.blocks:
        if isinstance(block, b.Track) and len(copies) > 1:
            blocks += [structs.replace(block, label=f"{name_of(one)}: {block.label}") for one in copies]
        elif not getattr(block, "fill", False):
            blocks.append(block)
    if private := getattr(first, "gamekeeper_notes", ""):
        blocks.append(b.Paragraph(private, "italic", lead="Private:"))
    yield blocks


def stat_blocks(pack: Pack, things: Iterable[Any]) -> list[b.Block]:
    """Lay out stat blocks two abreast. One that has columns of its own takes the whole width."""
    everyone = [blocks for copies in _copies(things) for blocks in _stat_block(pack, copies)]
    wide = [blocks for blocks in everyone if _is_wide(blocks)]
    narrow = [blocks for blocks in everyone if not _is_wide(blocks)]
    return [*abreast(narrow, 2), *map(b.Together, wide)]


def abreast(entries: Sequence[Sequence[b.Block]], across: int) -> list[b.Block]:
    """Return rows of entries, none of which is split between pages if that can be helped."""
    columns: list[list[b.Block]] = [[b.Together(entry)] for entry in entries]
    return [b.Columns([*columns[start : start + across], []][:across]) for start in range(0, len(columns), across)]


def _is_wide(blocks: Sequence[b.Block]) -> bool:
    return any(isinstance(block, b.Columns) for block in blocks)


def names_of(things: Iterable[Any]) -> str:
    """Return them in words, such as `Vex and Thief ×3`."""
    return listing(map(_name_of_copies, _copies(things)))


def initiatives_of(things: Iterable[Any], options: Any) -> str:
    """Return what each rolls for their place, such as `Vex: d6+2 · Thief ×3: d6+3`."""
    rolls = ((_name_of_copies(copies), initiative_of(copies[0], options)) for copies in _copies(things))
    return " · ".join(f"{name}:\xa0{roll}" for name, roll in rolls if roll)


def _name_of_copies(copies: Sequence[Any]) -> str:
    return name_of(copies[0]) if len(copies) == 1 else f"{_stem(copies[0])} ×{len(copies)}"
