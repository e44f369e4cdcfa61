"""What a ship's stations can do between battles."""

from collections.abc import Iterator
from functools import partial

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted
from starkeeper.engine.views.offers import (
    Answers,
    Group,
    Offer,
    Option,
    Question,
    choice,
    featuring,
    flag,
    number,
    rare,
)
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.gen.onedice.v1 import ship_upkeep_service_pb as upkeep_pb
from starkeeper.gen.onedice.v1 import ship_voyage_service_pb as voyage_pb
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.check_service_pb import Difficulty
from starkeeper.gen.onedice.v1.fight_action_pb import Stunt
from starkeeper.gen.onedice.v1.location_kind_pb import LocationKind
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipCondition, ShipStation
from starkeeper.gen.onedice.v1.ship_surroundings_pb import ShipSurroundings
from starkeeper.systems.onedice.rules.campaign.aboard import is_aboard
from starkeeper.systems.onedice.rules.checks import TARGETS, check_chance
from starkeeper.systems.onedice.rules.healing import MENDING_TARGETS
from starkeeper.systems.onedice.rules.ships import officer_stunts, station_checks, upkeep, voyages
from starkeeper.systems.onedice.rules.ships.figures import crew_strong
from starkeeper.systems.onedice.rules.ships.standards import FULL_TANK_DAYS, fittings_of
from starkeeper.systems.onedice.rules.ships.vessels import Vessel
from starkeeper.systems.onedice.rules.skills import rank_in
from starkeeper.systems.onedice.views.campaign import flying, money, prizes, trade_commands, trouble, waiting
from starkeeper.systems.onedice.views.campaign.clock import dated
from starkeeper.systems.onedice.views.known_officers import is_withheld, strangers_at, without
from starkeeper.systems.onedice.views.ships import posting_commands, shipyard, surroundings
from starkeeper.systems.onedice.views.ships.repairs import mending_option, repair_options
from starkeeper.systems.onedice.views.ships.ship_piece import burns_fuel

_CHECKS = {
    ShipStation.HELM: "Fly through something tricky.",
    ShipStation.SENSORS: "Find or study something.",
    ShipStation.NAVIGATION: "Find the way.",
    ShipStation.COMMUNICATIONS: "Get a message through.",
}
_SHIFTS = {0: "One try, now", 12: "12 hours", 24: "A day", 72: "Three days", 168: "A week", 720: "A month"}
_ENGINEERING = Group("Engineering", "engineering")
_SICKBAY = Group("Sickbay", "sickbay")
_NO_STUNT = Option("none", "No stunt", False)
_STUNT = Option("succeed", "Succeed with no roll (1 Stunt Point)", True)
_IN_A_CLOUD = rare(flag("cloud", "It is in a space cloud, whose dust does 1 damage a day"))


def offers(seen: Ship, options: Options | None, at: Viewpoint) -> Iterator[Offer]:
    if seen.condition == ShipCondition.EXPLODED:
        return
    stations = _Stations(seen, at)
    yield from prizes.offers(seen, options, at)
    yield from flying.offers(stations.ship, options, at)
    yield from dated(stations.offers(), at)
    yield from trade_commands.offers(stations.ship, options, at)
    if at.is_gamekeeper and not seen.npc:
        yield waiting.for_the_party(seen, at)
    if not seen.creature:
        yield from dated(shipyard.offers(stations.ship, options, at), at)
        if at.is_gamekeeper:
            yield from dated(posting_commands.offers(stations.ship, at), at)
        yield from money.offers(stations.ship, at)
    yield from trouble.ship_offers(seen, options, at)


class _Stations:
    def __init__(self, seen: Ship, at: Viewpoint) -> None:
        self._seen = seen
        self._at = at
        self.ship = without(seen, is_withheld)

    def offers(self) -> Iterator[Offer]:
        ship = self.ship
        yield self._check()
        if ship.health < ship.max_health:
            yield from self._repairs()
        if ship.crew and ship.crew.casualties:
            yield self._heal()
        if ship.position is None:
            yield self._travel()
        if ship.position is None and ship.jump:
            yield self._jump()
        if burns_fuel(ship) and ship.fuel_days < FULL_TANK_DAYS:
            yield self._gather_fuel()
        if ship.npc and (ship.repair_wait_hours or ship.shields < fittings_of(ship).max_shields):
            yield self._wait()

    def _is_known(self, station: ShipStation) -> bool:
        return not strangers_at(self._seen, station, is_withheld)

    def _can_stunt(self, station: ShipStation) -> bool:
        return self._is_known(station) and officer_stunts.payer(Vessel(self.ship), station, Stunt.SUCCEED) is not None

    def _check(self) -> Offer:
        posts = [Option(post.name.lower(), enum_words(post), post, use) for post, use in _CHECKS.items()]
        targets = [
            Option(str(total), f"{enum_words(level).capitalize()}: needs {total}", total)
            for level, total in TARGETS.items()
        ]
        usual = str(TARGETS[Difficulty.CHALLENGING])
        questions = [
            featuring(choice("station", "Station", posts)),
            choice("difficulty", "How hard it is", targets, default=usual, checked=False),
        ]
        if self._at.is_gamekeeper:
            questions.append(rare(choice("where", "Where", _places(), checked=False)))
        if any(map(self._can_stunt, _CHECKS)):
            questions.append(choice("stunt", "Stunt", [_NO_STUNT, _STUNT], depends_on="station"))
        return Offer(
            "check",
            "Make a station's check",
            self._check_request,
            help="Roll a die and the station's bonus, to reach the difficulty.",
            group="Rolls",
            is_check=True,
            questions=questions,
            chance=self._check_chance,
        )

    def _check_request(self, answers: Answers) -> voyage_pb.ResolveShipCheckRequest | None:
        station = answers["station"]
        stunt = answers.get("stunt", False)
        if stunt and not self._can_stunt(station):
            return None
        return voyage_pb.ResolveShipCheckRequest(
            ship=self.ship,
            station=station,
            target=answers["difficulty"],
            surroundings=answers.get("where"),
            stunt=stunt,
        )

    def _check_chance(self, answers: Answers) -> float | None:
        if answers.get("stunt"):
            return 1.0
        if not self._is_known(station := answers["station"]):
            return None
        where = answers.get("where") or ShipSurroundings()
        return station_checks.chance_at(self.ship, station, where, answers["difficulty"])

    def _repairs(self) -> Iterator[Offer]:
        ship = self.ship
        strong = crew_strong(self.ship)
        yield Offer(
            "auto-repair",
            "Run the auto-repair",
            lambda _: upkeep_pb.AutoRepairShipRequest(ship=ship),
            help="It mends all the damage in 1 to 6 hours.",
            group=_ENGINEERING,
        )
        questions = [choice("amount", "How much", repair_options(ship, strong), checked=False)]
        if self._at.is_gamekeeper:
            shifts = [Option(str(hours), words, hours) for hours, words in _SHIFTS.items()]
            long_enough = [shift for shift in shifts if shift.means >= ship.repair_wait_hours]
            questions.append(choice("hours", "Keep at it for", long_enough, checked=False))
        if self._can_stunt(ShipStation.ENGINEERING):
            questions.append(choice("stunt", "Stunt", [_NO_STUNT, _STUNT], checked=False))

        def request(answers: Answers) -> upkeep_pb.RepairShipRequest:
            asked = upkeep_pb.RepairShipRequest(ship=ship, mending=answers["amount"], stunt=answers.get("stunt", False))
            if hours := answers.get("hours"):
                asked.hours = hours
            return asked

        def chance(answers: Answers) -> float | None:
            if answers.get("stunt"):
                return 1.0
            if not self._is_known(ShipStation.ENGINEERING):
                return None
            return check_chance(upkeep.repair_attempt(ship, strong), MENDING_TARGETS[answers["amount"]])

        yield Offer(
            "repair",
            "Repair the ship",
            request,
            help="The crew get one try in 12 hours, and the chance is of each try. Mending more is harder.",
            group=_ENGINEERING,
            questions=questions,
            chance=chance,
        )

    def _heal(self) -> Offer:
        ship = self.ship
        assert ship.crew is not None
        questions: list[Question] = []
        if medics := self._medics():
            amounts = [mending_option(mending, "of the badly hurt") for mending in MENDING_TARGETS]
            questions = [choice("medic", "Medic", medics), choice("amount", "Try to save", amounts, checked=False)]
            questions.append(choice("stunt", "Stunt", [_NO_STUNT, _STUNT], depends_on="medic"))
        return Offer(
            "heal-crew",
            f"See to the {counted(ship.crew.casualties, 'casualty', 'casualties')}",
            partial(_healing, ship),
            help="About half go back to work. A medic gets one try to save some of the rest, and the others die.",
            group=_SICKBAY,
            questions=questions,
            confirm="Those who are not saved now will die. Go ahead?",
            chance=partial(_healing_chance, ship) if self._is_known(ShipStation.SICKBAY) else None,
        )

    def _medics(self) -> list[Option]:
        """List the medics, with the ship's own first. The option "own" is always legal, and means no outside medic."""
        own = upkeep.ships_medic(self.ship)
        trained = [one for one in self._at.others(Character) if rank_in(one.means, "Medicine")]
        visitors = [one for one in trained if not is_aboard(one.means, self.ship)]
        if own:
            return [Option("own", own.name or "The ship's medic"), *visitors]
        return [*visitors, Option("own", "Nobody")] if visitors else []

    def _travel(self) -> Offer:
        ship = self.ship
        unit = voyages.time_unit(self.ship).name.lower()
        fuel = ", and burns fuel for that long" if burns_fuel(ship) else ""
        return Offer(
            "travel",
            "Fly to another planet",
            lambda answers: voyage_pb.TravelShipRequest(ship=ship, legs=answers["legs"], surroundings=_cloud(answers)),
            help=f"Each hop within a star system takes 2 to 12 {unit}, divided by Move{fuel}.",
            group="Helm",
            questions=[number("legs", "Planets to hop", 1, 50, 1), *([_IN_A_CLOUD] if self._at.is_gamekeeper else [])],
        )

    def _jump(self) -> Offer:
        ship = self.ship
        distances = []
        for distance in range(1, ship.jump + 1):
            days = voyages.jump_fuel(ship, distance)
            if not burns_fuel(ship):
                distances.append(Option(str(distance), counted(distance, "cell"), distance))
            elif voyages.has_fuel_for(ship, days):
                label = f"{counted(distance, 'cell')} ({float(days):.3g} days of fuel)"
                distances.append(Option(str(distance), label, distance))
        return Offer(
            "jump",
            "Jump to another star",
            lambda answers: voyage_pb.JumpShipRequest(ship=ship, distance=answers["distance"]),
            help="Count the hexes or squares on the star map.",
            group="Navigation",
            questions=[choice("distance", "How far", distances, checked=False)],
        )

    def _gather_fuel(self) -> Offer:
        return Offer(
            "gather-fuel",
            "Gather fuel",
            lambda _: upkeep_pb.RefuelShipRequest(ship=self.ship),
            help="The fuel extractor fills the tank in 1 to 6 days.",
            group=_ENGINEERING,
        )

    def _wait(self) -> Offer:
        def request(answers: Answers) -> voyage_pb.RestShipRequest:
            hours = waiting.hours_in(answers)
            at_port = answers["atPort"]
            return voyage_pb.RestShipRequest(ship=self.ship, hours=hours, at_port=at_port, surroundings=_cloud(answers))

        return Offer(
            "wait",
            "Let it wait",
            request,
            help="Shields recharge, and the wait between repairs runs down. The party's date stays as it is.",
            group=_ENGINEERING,
            questions=[
                *waiting.how_long(self.ship.repair_wait_hours or 1),
                flag("atPort", "It is in port, and burns no fuel"),
                _IN_A_CLOUD,
            ],
            gamekeeper_only=True,
        )


def _places() -> Iterator[Option]:
    yield Option("clear", "Clear space")
    for kind, effect in surroundings.EFFECTS.items():
        yield Option(kind.name.lower().replace("_", "-"), enum_words(kind), ShipSurroundings(kinds=[kind]), effect)


def _cloud(answers: Answers) -> ShipSurroundings | None:
    return ShipSurroundings(kinds=[LocationKind.SPACE_CLOUD]) if answers.get("cloud") else None


def _healing(ship: Ship, answers: Answers) -> upkeep_pb.HealCrewRequest:
    request = upkeep_pb.HealCrewRequest(ship=ship, healer=answers.get("medic"), stunt=answers.get("stunt", False))
    request.mending = answers.get("amount", request.mending)
    return request


def _healing_chance(ship: Ship, answers: Answers) -> float | None:
    """Return the chance that the medic's one try succeeds, or None if there is no medic."""
    if (medic := answers.get("medic") or upkeep.ships_medic(ship)) is None:
        return None
    each = check_chance(upkeep.medic_attempt(ship, medic), MENDING_TARGETS[answers["amount"]])
    return 1.0 if answers["stunt"] else each
