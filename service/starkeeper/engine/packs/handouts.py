"""Notes, worlds and stations, each on a sheet to hand over. No handout has a private note."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import structs

from starkeeper.core.errors import invalid
from starkeeper.core.names import best_named, suggestion
from starkeeper.core.wording import counted, listing, quoted
from starkeeper.engine.ids import record_id
from starkeeper.engine.packs.pack import KEPT_BACK, OPEN, Pack, name_of, printing, unnumbered
from starkeeper.engine.prints import Place
from starkeeper.gen.v1.note_pb import Note
from starkeeper.secrecy.views import is_hidden, player_view
from starkeeper_pdf.binder import Label, Part
from starkeeper_pdf.letters import letter_pages


class Handout(NamedTuple):
    ids: Sequence[str]
    name: str
    is_open: bool
    """Every player may read it now."""
    source: Note | Place


def note_title(note: Note) -> str:
    return note.title.strip() or "A note"


def note_part(pack: Pack, note: Note, label: Label) -> Part:
    return Part(note_title(note), letter_pages(unnumbered(note.title), note.text, pack.loose_page), label, alone=True)


class Handouts:
    """Every note and place that could be a handout, and whether players know each."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self.places: list[Place] = []
        self._on_maps: dict[tuple[str, str], Place] = {}
        ships = [seen for thing in pack.party.values() if (seen := player_view(thing)) is not None]
        for path, star_map in pack.maps.items():
            assert pack.game.maps is not None
            with printing(star_map, path):
                places = pack.game.maps.places(star_map, ships)
            self.places += places
            self._on_maps |= {(record_id(star_map), place.id): place for place in places}
        self._all = [
            Handout([record_id(one), one.external_id], one.title, self.is_open(one), one) for one in pack.notes
        ]
        self._all += [Handout([place.id], place.name, place.is_open, place) for place in self.places]

    def place_of(self, note: Note) -> Place | None:
        return self._on_maps.get((note.about, note.place))

    def subject_of(self, note: Note) -> str:
        if place := self.place_of(note):
            return place.name
        return name_of(self._pack.records[note.about]) if note.about in self._pack.records else ""

    def is_open(self, note: Note) -> bool:
        """Whether every player may read a note. It is hidden if its subject is hidden, or is not in the pack."""
        if note.secrecy is not None or not note.about:
            return note.secrecy is None
        if note.place:
            return (place := self.place_of(note)) is not None and place.is_on_players_map
        return note.about in self._pack.records and not is_hidden(self._pack.records[note.about])

    def notes(self) -> list[Handout]:
        return [handout for handout in self._all if isinstance(handout.source, Note)]

    def usual(self) -> list[Handout]:
        """Return the notes that players may read, the places that notes are about, and where the party is."""
        notes = [note for note in self._pack.notes if self._pack.is_kit or self.is_open(note)]
        noted = {id(self.place_of(note)) for note in notes}

        def is_usual(handout: Handout) -> bool:
            if isinstance(handout.source, Place):
                is_wanted = id(handout.source) in noted or handout.source.has_the_party
                return is_wanted and (handout.is_open or self._pack.is_kit)
            return handout.is_open and bool(handout.source.text.strip())

        return list(filter(is_usual, self._all))

    def named(self, names: Sequence[str]) -> list[Handout]:
        found = [self._find(name, f"handouts[{place}]") for place, name in enumerate(names)]
        return list({id(handout): handout for handout in found}.values())

    def _find(self, name: str, field: str) -> Handout:
        found = [handout for handout in self._all if name in handout.ids]
        found = found or best_named(name, self._all, lambda handout: handout.name)
        if not found:
            hint = suggestion(name, (handout.name for handout in self._all if handout.is_open and handout.name))
            raise invalid("UNKNOWN_ID", f"No note or place here has the id or name {quoted(name)}.{hint}", field)
        if len(found) > 1:
            ids = listing((next(filter(None, one.ids), "one that you give it") for one in found[:10]), "or")
            raise invalid("UNKNOWN_NAME", f"{quoted(name)} fits more than one note or place. Use an id: {ids}.", field)
        return found[0]

    def printable(self, chosen: Sequence[Handout], *, with_hidden: bool) -> list[Handout]:
        kept = [handout for handout in chosen if handout.is_open or with_hidden]
        if unknown := len(chosen) - len(kept):
            self._pack.warnings.append(f"This leaves out {counted(unknown, 'handout')} that players do not know yet.")
        return kept


def handout_anchor(source: object, chosen: Sequence[Handout]) -> str:
    """Return the anchor of a note's or a place's handout, or an empty string if it has none."""
    return next((f"handout {place}" for place, handout in enumerate(chosen) if handout.source is source), "")


def handout_parts(pack: Pack, chosen: Sequence[Handout]) -> list[Part]:
    return [structs.replace(_part(pack, one), alone=True, anchor=handout_anchor(one.source, chosen)) for one in chosen]


def _part(pack: Pack, handout: Handout) -> Part:
    label = OPEN if handout.is_open else KEPT_BACK
    if isinstance(handout.source, Note):
        return note_part(pack, handout.source, label)
    return pack.section_part(handout.name, handout.source.handout(pack.loose_page), label, pack.loose_page)
