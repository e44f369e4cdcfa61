"""One ship's part in a voyage: its plan, its flight and what is told of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from starkeeper.core.errors import not_allowed
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.news import News, Weight
from starkeeper.gen.onedice.v1.character_pb import Condition
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.secrecy.audience import addressed
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.onedice.rules.campaign.aboard import people_aboard
from starkeeper.systems.onedice.rules.campaign.flight_plans import Jump, Legs, Navigator, Stage, has_warp_drive
from starkeeper.systems.onedice.rules.campaign.flights import Explorer
from starkeeper.systems.onedice.rules.campaign.known_space import is_players_ship
from starkeeper.systems.onedice.rules.campaign.purses import Purse
from starkeeper.systems.onedice.rules.campaign.whereabouts import berth_of, place_name
from starkeeper.systems.onedice.rules.jump_sickness import sicken
from starkeeper.systems.onedice.rules.ships.vessels import Vessel


@dataclass
class Passage:
    """A ship that is ready to set out."""

    explorer: Explorer
    navigator: Navigator
    stages: list[Stage]
    purse: Purse | None

    @property
    def worst_cost(self) -> int:
        return self.navigator.estimate(self.stages, 6).cost


def are_of_a_kind(ship: Ship, other: Ship) -> bool:
    """Whether two ships can fly together: both use the same edition of the map, and both or neither move the clock."""
    return ship.npc == other.npc and is_players_ship(ship) == is_players_ship(other)


def lie_together(ship: Ship, other: Ship) -> bool:
    here = ship.position
    there = other.position
    if here is None or there is None:
        return False
    is_same_cell = (here.map_id, here.cluster, here.cell) == (there.map_id, there.cluster, there.cell)
    return is_same_cell and berth_of(here) == berth_of(there)


def require_funds(passages: Sequence[Passage]) -> None:
    """Refuse unless each purse could pay for all its ships' fuel if the dice were at their worst."""
    for passage in passages:
        if (purse := passage.purse) is None:
            continue
        sharers = [one for one in passages if one.purse is purse]
        most = sum(one.worst_cost for one in sharers)
        if most > purse.credits:
            message = f"Fuel on the way can come to {most:,} credits, and {purse.name} has {purse.credits:,}."
            vessels = [one.explorer.vessel for one in sharers]
            raise addressed(not_allowed("CANNOT_AFFORD", message, "payment"), about=[*vessels, purse])


def where(ship: Ship) -> str:
    assert ship.position is not None
    return place_name(ship.position)


def announce(vessel: Vessel, deed: str, roll: Narrator) -> None:
    def words(reader: Reader) -> str:
        return f"{reader.name(vessel)} {deed if reader.knows(vessel) else 'is on the move.'}"

    roll.tell(News(Weight.ENDING, words))


def sicken_crew(ship: Ship, flown: Sequence[Stage], options: Options, roll: Narrator) -> None:
    """Give those aboard jump sickness, if the voyage ends with a jump. After any longer ending it has worn off."""
    lasting = [stage for stage in flown if not (isinstance(stage, Legs) and not stage.legs)]
    if has_warp_drive(ship, options) or not (lasting and isinstance(lasting[-1], Jump)):
        return
    for character in people_aboard(ship):
        if character.condition != Condition.DEAD:
            sicken(character, "ship", roll)
