"""What a builder, a shipyard or a list of officers may offer for a ship."""

from collections.abc import Iterator, Sequence

from starkeeper.core.errors import CallError
from starkeeper.core.messages import copy_of
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.choice_service_pb import ListRefitChoicesResponse, RefitChoice, StationChoice
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipCraft, ShipCraftKind, ShipFittings, ShipImprovement, ShipModel
from starkeeper.gen.onedice.v1.ship_service_pb import RefitShipRequest, ShipImprovementModel
from starkeeper.systems.onedice.rules.campaign import port_work, ports
from starkeeper.systems.onedice.rules.ships import building, catalog, designs, refits
from starkeeper.systems.onedice.rules.ships.standards import fittings_of
from starkeeper.systems.onedice.rules.ships.stations import CLEVER_STATIONS, STATION_SKILLS, worth_at
from starkeeper.systems.onedice.views.ships.ship_facts import DUTIES

_ARMS = "Weapons and defences"
_HULL = "Hull and engines"
_SYSTEMS = "Systems"
_TOO_ADVANCED = "For advanced ships only"
_CATEGORIES = (_ARMS, _HULL, _SYSTEMS, _TOO_ADVANCED)
CRAFT_KINDS = (ShipCraftKind.FIGHTER, ShipCraftKind.SHUTTLE, ShipCraftKind.ESCAPE_POD)
_MOST_CRAFT = 1000


def for_a_refit(ship: Ship, options: Options | None) -> ListRefitChoicesResponse:
    yard = _Yard(ship, options)
    improvements = [yard.improvement(entry) for entry in catalog.IMPROVEMENTS if entry.only_for in ("", ship.model)]
    improvements.sort(key=lambda choice: _CATEGORIES.index(choice.category))
    return ListRefitChoicesResponse(improvements=improvements, craft=list(yard.craft()), shipyard=_shipyard_words(ship))


def stations_for(characters: Sequence[Character]) -> list[StationChoice]:
    return [
        StationChoice(
            station=station,
            duty=f"{duty}.",
            skill=f"Clever and {STATION_SKILLS[station]}" if station in CLEVER_STATIONS else STATION_SKILLS[station],
            bonuses=[worth_at(character, station) for character in characters],
        )
        for station, duty in DUTIES.items()
    ]


def bare_hull(ship: Ship) -> Ship:
    """Return a copy without the large parts that no refit depends on, since every refit is tried on a fresh copy."""
    hull = copy_of(ship)
    hull.officers = []
    hull.ledger = None
    hull.position = None
    return hull


def replaced_by(entry: ShipImprovementModel, ship: Ship) -> list[ShipImprovement]:
    """Return the ship's improvements that this one would replace, such as weaker shields."""
    fitted = [(one, old) for one in ship.improvements if (old := catalog.IMPROVEMENTS.get(one.name))]
    return [one for one, old in fitted if entry.group and old.group == entry.group and old is not entry]


class _Yard:
    def __init__(self, ship: Ship, options: Options | None) -> None:
        self._ship = ship
        self._options = options
        self._hull = bare_hull(ship)

    def improvement(self, entry: ShipImprovementModel) -> RefitChoice:
        ship = self._ship
        choice = RefitChoice(name=entry.name, effect=entry.effect, category=_category(ship, entry), group=entry.group)
        rivals = replaced_by(entry, ship)
        count = sum(one.count or 1 for one in ship.improvements if catalog.IMPROVEMENTS.get(one.name) is entry)
        choice.most = count
        room = self._room(entry, rivals)
        if count and count >= room:
            choice.why_not = "There is no room for more."
        elif not rivals and designs.has_already(ship, entry):
            choice.why_not = "It has this already."
        else:
            self._try(choice, RefitShipRequest(add=[ShipImprovement(name=entry.name)], remove=rivals), room)
        return choice

    def craft(self) -> Iterator[RefitChoice]:
        for kind in CRAFT_KINDS:
            name = catalog.craft_model(ShipCraft(kind=kind), self._ship.tech_level)
            model = catalog.models(self._options).find(name)
            effect = f"Strong {model.strong}, Quick {model.quick}, Health {model.health}, Defence {model.defence}."
            choice = RefitChoice(name=name, effect=effect, category="Small craft", craft_kind=kind)
            self._try(choice, RefitShipRequest(craft=[ShipCraft(kind=kind, count=1)]), _MOST_CRAFT)
            yield choice

    def _room(self, entry: ShipImprovementModel, rivals: list[ShipImprovement]) -> int:
        bare = copy_of(self._hull)
        for old in (entry, *(catalog.IMPROVEMENTS.find(one.name) for one in rivals)):
            designs.take_out(bare, ShipModel(), old)
        bare.barrages = fittings_of(bare).max_barrages
        return building.room_for(bare, entry)

    def _try(self, choice: RefitChoice, order: RefitShipRequest, most: int) -> None:
        order.ship = self._hull
        try:
            changes, _ = refits.try_out(order, self._options)
        except CallError as error:
            choice.why_not = " ".join(fault.description for fault in error.violations) or error.message
            return
        choice.most = most
        if changes.bought is not None:
            choice.price = changes.bought
        work = port_work.refit(changes, self._options)
        if not port_work.can_do(self._ship, work):
            choice.why_not_here = f"Not here: it takes {port_work.port_words(work.port)}."


def _category(ship: Ship, entry: ShipImprovementModel) -> str:
    fittings = entry.fittings or ShipFittings()
    if entry.tech_level > ship.tech_level:
        return _TOO_ADVANCED
    if entry.weapon or fittings.max_barrages or fittings.max_shields or fittings.cloaking:
        return _ARMS
    if entry.quick or entry.defence or entry.jump or fittings.fuel_extractor or fittings.warp_reactor:
        return _HULL
    return _SYSTEMS


def _shipyard_words(ship: Ship) -> str:
    port = ports.port_at(ship)
    if port is None:
        return ""
    here = f"{ship.name} is at {port_work.port_words(port)}"
    if port >= port_work.FULL_SHIPYARD:
        return f"{here}, whose shipyard can fit anything."
    if port >= port_work.BASIC_SHIPYARD:
        return f"{here}, whose shipyard fits only basic technology."
    return f"{here}. A refit takes a shipyard, at {port_work.port_words(port_work.BASIC_SHIPYARD)} or better."
