"""The contact of each pair of opposing ships: their range, who detects whom, and whether they raced this round.

A battle's state stores the usual contact once, and lists only the pairs that differ from it. `Contacts` expands that,
so that the rules can look up every pair in the same way.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from starkeeper.core.errors import not_allowed
from starkeeper.gen.onedice.v1.battle_pb import Battle, BattleContact, BattleRange, BattleUsualContact
from starkeeper.gen.v1.records_pb import Secrecy

MOST_CONTACTS = 30_000


def count_pairs(sides: Sequence[str]) -> int:
    """Count the opposing pairs, given the side of each ship."""
    return (len(sides) ** 2 - sum(size**2 for size in Counter(sides).values())) // 2


class Contacts:
    """Every pair's contact, looked up by the ships' ids."""

    def __init__(self, state: Battle) -> None:
        usual = state.usual_contact or BattleUsualContact()
        ships = state.combatants
        rows = {
            side: {who.id: usual.range for who in ships if who.side != side} for side in {who.side for who in ships}
        }
        self.ranges = {who.id: rows[who.side].copy() for who in ships}
        """Each ship's range to every ship of another side."""
        self.unaware = {who.id: set() if usual.detected else set(rows[who.side]) for who in ships}
        """For each ship, the opposing ships that have not detected it."""
        self.chased: set[tuple[str, str]] = set()
        for contact in state.contacts:
            first = contact.first
            second = contact.second
            self.set_range(first, second, contact.range)
            self.set_detects(first, second, contact.first_detects)
            self.set_detects(second, first, contact.second_detects)
            if contact.chased:
                self.set_chased(first, second)

    def set_range(self, one: str, other: str, distance: BattleRange) -> None:
        self.ranges[one][other] = self.ranges[other][one] = distance

    def set_detects(self, who: str, other: str, detects: bool) -> None:
        if detects:
            self.unaware[other].discard(who)
        else:
            self.unaware[other].add(who)

    def set_chased(self, one: str, other: str) -> None:
        self.chased |= {(one, other), (other, one)}

    def add(self, who: str, ranges: dict[str, BattleRange], unseen: Collection[str], unaware: Collection[str]) -> None:
        """Add a ship. It has not detected the ships in `unseen`, and the ships in `unaware` have not detected it."""
        self.ranges[who] = {}
        self.unaware[who] = set(unaware)
        for foe, distance in ranges.items():
            self.set_range(who, foe, distance)
        for foe in unseen:
            self.set_detects(who, foe, False)

    def rename(self, old: str, new: str) -> None:
        self.ranges[new] = self.ranges.pop(old)
        self.unaware[new] = self.unaware.pop(old)
        for foe in self.ranges[new]:
            self.ranges[foe][new] = self.ranges[foe].pop(old)
            self.set_detects(new, foe, old not in self.unaware[foe])
            self.unaware[foe].discard(old)
            if (old, foe) in self.chased:
                self.set_chased(new, foe)

    def write(self, state: Battle, hidden: set[str]) -> None:
        """Store the contacts in the state.

        Only pairs that players see decide the usual one, or it would reveal others.
        """
        usual = self._usual(hidden)
        if usual is None and (usual := self._usual(set())):
            usual.secrecy = Secrecy(hidden=True)
        state.usual_contact = usual
        state.contacts = []
        for contact in self._unlike(usual, [who.id for who in state.combatants]) if usual else ():
            if len(state.contacts) == MOST_CONTACTS:
                limit = f"At most {MOST_CONTACTS:,} pairs of ships can differ from the rest in range or detection."
                raise not_allowed("BATTLE_TOO_SCATTERED", f"{limit} Fight this as several smaller battles.")
            if contact.first in hidden or contact.second in hidden:
                contact.secrecy = Secrecy(hidden=True)
            state.contacts.append(contact)

    def _usual(self, ignored: set[str]) -> BattleUsualContact | None:
        counts = Counter[BattleRange]()
        unaware = 0
        for who, row in self.ranges.items():
            if who not in ignored:
                counts.update([row[foe] for foe in row.keys() - ignored] if ignored else row.values())
                unaware += len(self.unaware[who] - ignored)
        if not counts:
            return None
        return BattleUsualContact(
            range=max(sorted(counts), key=counts.__getitem__), detected=2 * unaware <= counts.total()
        )

    def _unlike(self, usual: BattleUsualContact, order: list[str]) -> Iterator[BattleContact]:
        for place, one in enumerate(order):
            row = self.ranges[one]
            unaware = self.unaware[one]
            for other in filter(row.__contains__, order[place + 1 :]):
                sees = one not in self.unaware[other]
                seen = other not in unaware
                chased = (one, other) in self.chased
                if chased or row[other] != usual.range or not sees == seen == usual.detected:
                    yield BattleContact(
                        first=one,
                        second=other,
                        range=row[other],
                        first_detects=sees,
                        second_detects=seen,
                        chased=chased,
                    )
