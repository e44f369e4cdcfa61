"""A bundle for each person, and the party's ships. Each is made from its reader's copies, so it cannot leak."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import structs

from starkeeper.core.collation import sort_key
from starkeeper.core.wording import counted
from starkeeper.engine.packs.handouts import note_part
from starkeeper.engine.packs.pack import OPEN, Pack, deck_part, identity, printing, report_part
from starkeeper.engine.prints import Person, completed, crib_of, station_cards, vehicle_cards
from starkeeper.gen.v1.pack_service_pb import PackPart
from starkeeper.secrecy.concealment import controllers_of, find_concealed
from starkeeper.secrecy.copies import viewers_copy
from starkeeper.secrecy.gaps import is_known_in_part
from starkeeper.secrecy.subjects import EVERYONE
from starkeeper.secrecy.views import is_hidden
from starkeeper_pdf.binder import Chapter, Label, Part
from starkeeper_pdf.cards import Card, Deck, small_deck
from starkeeper_pdf.report import Report


class KnownParty:
    """The members of the party whom one reader knows in full, with all their figures filled in.

    The `unprinted` ships give only the station cards that these people hold.
    """

    def __init__(self, pack: Pack, things: Sequence[Any], unprinted: Sequence[Any] = ()) -> None:
        self.things = things
        self.people = pack.game.people(things)
        self.stations: dict[object, list[Card]] = defaultdict(list)
        """The station cards of each officer, by `_officer_key`. Cards that nobody holds are under None."""
        for thing in things:
            for officer, card in station_cards(thing, pack.options, things):
                self.stations[None if officer is None else _officer_key(thing, officer)].append(card)
        self._taken = {_officer_key(person.value, person.officer or person.value) for person in self.people}
        for ship in unprinted:
            for officer, card in station_cards(ship, pack.options, things):
                if officer is not None and (post := _officer_key(ship, officer)) in self._taken:
                    self.stations[post].append(card)

    def cards_of(self, person: Person) -> list[Card]:
        return self.stations[_officer_key(person.value, person.officer or person.value)]

    def spare_cards(self) -> list[Card]:
        """Return the cards that are in nobody's bundle."""
        return [card for post, cards in self.stations.items() if post not in self._taken for card in cards]


def _officer_key(ship: Any, officer: Any) -> object:
    """Return a key for an officer. One who is not a record has an id that is unique only aboard their own ship."""
    return identity(officer) if hasattr(officer, "record") else (identity(ship), identity(officer))


def known_copy(pack: Pack, path: str, reader: str) -> Any:
    """Return a reader's copy of something, with all its figures; None unless they know it in full."""
    seen = viewers_copy(pack.things[path], reader)
    if seen is None or is_known_in_part(seen):
        return None
    pack.game.drop_strangers(seen)
    with printing(seen, path):
        return completed(seen, pack.options)


def _reader_of(person: Person) -> str:
    controllers = getattr(person.officer, "controllers", None) or controllers_of(person.value)
    return controllers[0] if controllers else EVERYONE


class Bundles:
    """Makes the players' pages.

    The players' edition may be shared as one file, so only the kit has what just one player may know.
    """

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._common = {path: known_copy(pack, path, EVERYONE) for path in pack.party}
        self.party = self._known_party(self._common, EVERYONE)
        self._own_secrets: dict[str, set[str]] = defaultdict(set)
        for path in [*pack.party, *pack.stations_only] if pack.is_kit else ():
            for member in {member for part in find_concealed(pack.things[path]) for member in part.controllers}:
                self._own_secrets[member].add(path)

    def _party_of(self, member: str) -> KnownParty:
        paths = sorted(path for path in self._own_secrets[member] if path in self._common)
        own = {path: known_copy(self._pack, path, member) for path in paths}
        return self._known_party({**self._common, **own}, member)

    def _known_party(self, copies: Mapping[str, Any], reader: str) -> KnownParty:
        pack = self._pack
        ships = (known_copy(pack, path, reader) for path in pack.stations_only)
        things = [thing for thing in copies.values() if thing is not None]
        return KnownParty(pack, things, [ship for ship in ships if ship is not None])

    def chapters(self) -> list[Chapter]:
        people = [(one, self.party) for one in self.party.people if _reader_of(one) not in self._own_secrets]
        for member in sorted(self._own_secrets):
            party = self._party_of(member)
            people += [(person, party) for person in party.people if _reader_of(person) == member]
        people.sort(key=lambda found: sort_key(found[0].name))
        self._pack.warnings += self._left_out()
        return [bundle(self._pack, person, party.cards_of(person)) for person, party in people]

    def _left_out(self) -> Iterator[str]:
        pack = self._pack
        if not pack.is_kit and (unknown := list(self._common.values()).count(None)):
            left_out = f"This leaves out {counted(unknown, 'sheet')} that not every player may know."
            yield f"{left_out} The whole kit has them, each in its own player's bundle."
        # Whatever a Gamekeeper makes at a table starts hidden, ready-made adventurers too.
        others = (thing for path, thing in pack.cast.items() if path not in pack.party)
        if unshown := sum(is_hidden(thing) and not getattr(thing, "npc", True) for thing in others):
            yield f"Players get no pages for {counted(unshown, 'hidden sheet')}. Show them any that are theirs to play."

    def _shared(self) -> list[Any]:
        owned = {id(ship) for person in self.party.people for ship in person.ships}
        return [thing for thing in self.party.things if id(thing) not in owned]

    def ships(self) -> Iterator[Part]:
        return ship_parts(self._pack, self._pack.game.ships(self._shared(), self._pack.options), OPEN)

    def vehicle_cards(self) -> list[Card]:
        return [card for thing in self._shared() for card in vehicle_cards(thing, self._pack.options)]

    def spare_deck(self) -> Iterator[Part]:
        """Yield the cards that are in nobody's bundle. This is for a pack with no sheets of pieces to put them on."""
        vehicles, spare, page = self.vehicle_cards(), self.party.spare_cards(), self._pack.loose_page
        if vehicles or spare:
            kinds = "Vehicles" if vehicles else "Stations"
            if vehicles and spare:
                kinds = "Vehicles and stations"
            title = f"{kinds} to share out" if spare else kinds
            yield deck_part(title, small_deck(kinds, [*vehicles, *spare], page), OPEN, page)


def ship_parts(pack: Pack, laid_out: Deck | Report | None, label: Label) -> Iterator[Part]:
    if isinstance(laid_out, Deck):
        if laid_out.cards:
            yield deck_part("Ship cards", laid_out, label, pack.loose_page)
    elif laid_out is not None:
        for section in laid_out.sections:
            part = report_part(section.title, structs.replace(laid_out, sections=[section]), label, pack.loose_page)
            yield structs.replace(part, alone=True)


def bundle(pack: Pack, person: Person, stations: Sequence[Card]) -> Chapter:
    """Return one person's pages. Their crib comes second, so that it is on the back of their sheet."""
    label = Label(f"For {person.name}")
    page = pack.loose_page
    parts = [Part("Sheet", pack.game.sheet(person, pack.options, page), label)]
    if crib := crib_of(person.value, pack.options):
        parts.append(pack.section_part("What you can do", crib, label, page))
    parts += ship_parts(pack, pack.game.ships(person.ships, pack.options), label)
    if pack.cut_outs and person.has_own_pieces and PackPart.PIECES not in pack.left_out:
        own = pack.cut_outs.own(person.value, person.officer, stations)
        parts += [Part(title, pages, label, has_backs=True) for title, pages in own.items()]
    elif stations:
        parts.append(deck_part("Station", small_deck("Stations", stations, page), label, page))
    parts += _passed_notes(pack, person, label)
    return Chapter(person.name, [part for part in parts if part.pages])


def _passed_notes(pack: Pack, person: Person, label: Label) -> Iterator[Part]:
    reader = _reader_of(person)
    for note in pack.notes if pack.is_kit and PackPart.HANDOUTS not in pack.left_out else ():
        if is_hidden(note) and reader in controllers_of(note):
            yield note_part(pack, note, label)
