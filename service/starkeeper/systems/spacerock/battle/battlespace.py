"""The line of bands, and what lies between two ships on it (Battlespaces, Facing, Hazards)."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from starkeeper.core.errors import invalid, not_allowed
from starkeeper.core.messages import enum_words
from starkeeper.core.wording import quoted
from starkeeper.gen.spacerock.v1.battle_pb import Battle, Hazard, HazardKind
from starkeeper.gen.spacerock.v1.options_pb import Options
from starkeeper.gen.spacerock.v1.order_pb import Leg
from starkeeper.gen.spacerock.v1.ship_pb import Ship
from starkeeper.secrecy.subjects import NOBODY, Side
from starkeeper.systems.spacerock.rules.attacks import Conditions, by_size
from starkeeper.systems.spacerock.rules.scene import Warship

FARTHEST_BAND = 100_000


def hazard_name(hazard: Hazard) -> str:
    return hazard.name or f"the {enum_words(hazard.kind).lower()}"


def overlaps(hazard: Hazard, one: int, other: int) -> bool:
    return hazard.band <= max(one, other) and hazard.last_band >= min(one, other)


def towards(band: int, goal: int) -> int:
    """Return the heading from a band to a goal: 1 for right, -1 for left, and 0 if they are the same."""
    return max(-1, min(goal - band, 1))


def is_behind(band: int, there: int, heading: int) -> bool:
    """Whether `band` is behind a ship that is in the band `there` and has this heading."""
    return towards(band, there) == heading


@dataclass(slots=True)
class Course:
    """Where a piloting action ends, and the hazards that the ship meets on the way."""

    band: int
    heading: int
    boosted: bool = False
    stopped: bool = False
    """A collision has ended the ship's movement for the turn."""
    spent: int = 0
    stops: list[tuple[bool, int]] = field(default_factory=list)
    """For each leg, whether it began with a flip, and the band where it ended."""
    fields: list[Hazard] = field(default_factory=list)
    atmospheres: list[Hazard] = field(default_factory=list)
    """The planets whose atmospheres the ship enters too fast."""
    crash: Hazard | Warship | None = None


class Battlespace:
    """A battle's state, with lookups for its ships and hazards."""

    def __init__(self, state: Battle) -> None:
        self.state = state
        self.options = state.options or Options()
        self.warships = {combatant.id: Warship(combatant) for combatant in state.combatants}
        self.best_courses: dict[tuple[object, ...], tuple[list[Leg], int]] = {}
        """A cache of the courses that the policy has chosen. Empty it when the hazards change."""

    def find(self, ship_id: str, field: str) -> Warship:
        if not ship_id:
            raise invalid("INVALID_FIELD", f"Give the id of a ship as {field}.", field)
        if ship_id not in self.warships:
            message = f"No ship in this battle has the id {quoted(ship_id)}. Use the id of a combatant."
            raise invalid("UNKNOWN_ID", message, field)
        return self.warships[ship_id]

    def find_enemy(self, warship: Warship, ship_id: str) -> Warship:
        target = self.find(ship_id, "target")
        if target.state.side == warship.state.side or not target.is_active:
            why = "is of the same fleet" if target.is_active else "is out of the battle"
            raise not_allowed(
                "INVALID_TARGET", f"{quoted(ship_id)} {why}. Choose an enemy that is still in it.", "target"
            )
        return target

    def active_ships(self) -> list[Warship]:
        return [warship for warship in self.warships.values() if warship.is_active]

    def on_the_line(self) -> list[Warship]:
        return [warship for warship in self.warships.values() if warship.on_the_line]

    def fleet(self, side: str) -> list[Warship]:
        return [warship for warship in self.warships.values() if warship.state.side == side and warship.is_active]

    def side(self, name: str) -> Side:
        return Side(name, [warship for warship in self.warships.values() if warship.state.side == name])

    def enemies(self, warship: Warship) -> list[Warship]:
        return [other for other in self.warships.values() if other.state.side != warship.state.side and other.is_active]

    def hazards(self, kind: HazardKind) -> list[Hazard]:
        return [hazard for hazard in self.state.hazards if hazard.kind == kind]

    def at(self, kind: HazardKind, band: int) -> list[Hazard]:
        return [each for each in self.state.hazards if each.kind == kind and each.band <= band <= each.last_band]

    def is_open(self, band: int) -> bool:
        return abs(band) <= FARTHEST_BAND and not (self.state.hazards and self.at(HazardKind.PLANET, band))

    def put(self, warship: Warship, band: int) -> None:
        """Move a ship, and extend the line to reach it.

        A hidden ship does not extend the line, which would reveal it.
        """
        warship.state.band = band
        if not self.state.first_band <= band <= self.state.last_band and NOBODY.sees(warship):
            self.state.first_band = min(self.state.first_band, band)
            self.state.last_band = max(self.state.last_band, band)

    def drift(self, band: int, heading: int, bands: int) -> int:
        """Return where a forced move ends: it stops short of a planet."""
        for _ in range(bands):
            if not self.is_open(band + heading):
                break
            band += heading
        return band

    def in_black_hole(self, warship: Warship) -> bool:
        return bool(self.state.hazards and self.at(HazardKind.BLACK_HOLE, warship.state.band))

    def obstacles(self, warship: Warship) -> list[Warship]:
        """Return the ships that can bar a jump: those of other fleets, and any that is a structure."""
        others = (other for other in self.on_the_line() if other is not warship)
        return [other for other in others if other.state.side != warship.state.side or other.state.structure]

    def clear_to_jump(self, band: int, heading: int, obstacles: Iterable[Warship]) -> bool:
        """No hazard or obstacle may be in the ship's band or in any ahead of it (Jump)."""
        end = heading * FARTHEST_BAND
        if any(overlaps(hazard, band, end) for hazard in self.state.hazards):
            return False
        return all((other.state.band - band) * heading < 0 for other in obstacles)

    def shelter(self, band: int, there: int) -> tuple[int, bool]:
        """Return the cover that a ship in band `there` has from `band`, and whether dust is between them."""
        if not self.state.hazards:
            return 0, False
        nearest = band + towards(band, there)
        fields = [field for field in self.hazards(HazardKind.ASTEROID_FIELD) if overlaps(field, nearest, there)]
        dust = any(overlaps(cloud, band, there) for cloud in self.hazards(HazardKind.DUST_CLOUD))
        return max((field.level for field in fields), default=0), dust

    def conditions(
        self, attacker: Warship, band: int, target: Warship, *, boosted: bool, taken_for: Ship | None = None
    ) -> Conditions:
        """Work out the modifiers of an attack made from a band. `taken_for` is a guess at the target's figures."""
        there = target.state.band
        found = by_size(attacker.ship, taken_for or target.ship, self.options)
        found.cover, dust = self.shelter(band, there)
        causes = {"boosting": boosted, "dust": dust, "evasion": target.state.evading, "a screen": target.state.screened}
        found.impaired += [cause for cause, holds in causes.items() if holds]
        found.from_behind = is_behind(band, there, target.heading)
        return found
