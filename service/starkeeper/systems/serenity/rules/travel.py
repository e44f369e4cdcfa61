"""Trips and their accounts (Flyin' in the Verse; Common Prices), and signals (Communication Lag)."""

from fractions import Fraction
from math import ceil, floor

from starkeeper.core.errors import invalid, not_allowed, within
from starkeeper.core.wording import counted
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.serenity.v1.ship_pb import Ship
from starkeeper.gen.serenity.v1.travel_service_pb import Food, PlanTripRequest, PlanTripResponse
from starkeeper.secrecy.withheld import require_revealed
from starkeeper.systems.serenity.rules.characters import STANDARD_TANK_TONS
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.money import cents, exact, figure, price, written
from starkeeper.systems.serenity.rules.steps import EASY, LEVEL

HOURS_PER_LEG = 18
"""In this many hours, a ship flies as many AU as its Speed Class."""
HOURS_PER_TON = Fraction(600, STANDARD_TANK_TONS)
POD_TONS = 5
"""A pod holds this many tons of fuel, and takes this many tons of the hold."""
DAY = 24
WEEK = 7 * 24
MONTH = 30 * 24
KILOMETRES_PER_LIGHT_SECOND = 300_000
LAG_HOURS_PER_AU = 2
# Each diet's line of the price list, and how many of its units one person eats in a day.
DIETS = {
    Food.PROTEIN: ("Protein", 1),
    Food.CANNED: ("Canned Food", 1),
    Food.FRESH: ("Fresh Food", 1),
    Food.LUXURY: ("Luxury Meal", 3),
}


def range_hours(tank_tons: int, pods: int) -> int:
    return floor((tank_tons + POD_TONS * pods) * HOURS_PER_TON)


def flight_hours(distance_au: float, speed: int) -> Fraction:
    return exact(distance_au) * HOURS_PER_LEG / speed


def pods_needed(hours: Fraction, tank_tons: int, owned: int) -> int:
    """Return how many more fuel pods a flight takes."""
    return max(0, ceil((hours / HOURS_PER_TON - tank_tons) / POD_TONS) - owned)


def cargo_room(ship: Ship, more_pods: int = 0) -> int:
    """Return the tons of its hold that fuel pods leave; a negative number if they do not all fit."""
    return ship.cargo_tons - POD_TONS * (ship.fuel_pods + more_pods)


def require_room_for_pods(ship: Ship) -> None:
    if ship.has_field("cargo_tons") and cargo_room(ship) < 0:
        most = counted(ship.cargo_tons // POD_TONS, "fuel pod")
        message = f"A hold of {counted(ship.cargo_tons, 'ton')} has room for {most}, not {ship.fuel_pods:,}."
        raise not_allowed("OVERLOADED", f"{message} Each takes {POD_TONS} tons.", "fuelPods")


def _require_room(ship: Ship, cargo_tons: float, more_pods: int, roll: Narrator) -> None:
    if more_pods:
        with within("ship"):
            require_revealed(ship, "cargo_tons")
    if not ship.has_field("cargo_tons"):
        return
    name = ship.name or "The ship"
    room = cargo_room(ship, more_pods)
    pods = counted(ship.fuel_pods + more_pods, "fuel pod")
    if more_pods and room < 0:
        message = f"{name} would need {pods}, and has no room for so many. Make the trip in shorter legs."
        raise not_allowed("OVERLOADED", message, "distanceAu")
    room = max(0, room)
    beside = f" beside {pods}" if room < ship.cargo_tons else ""
    if cargo_tons > room:
        limit = f"{name} carries {counted(room, 'ton')} of cargo at most{beside}"
        raise not_allowed("OVERLOADED", f"{limit}, not {figure(cargo_tons)}. Take less.", "cargoTons")
    if beside:
        roll.cite("pod-space")
        roll.say(f"The hold has room for {counted(room, 'ton')} of cargo{beside}.", about=[ship])


def figures_needed(trip: PlanTripRequest) -> list[str]:
    """Name the fields of the ship that the plan depends on."""
    needed = ["tank_tons", "fuel_pods"]
    if not trip.speed:
        needed.append("speed")
    if not trip.crew:
        needed.append("crew")
    if trip.cargo_tons:
        needed.append("cargo_tons")
    return needed


def plan(trip: PlanTripRequest, house: House, roll: Narrator) -> PlanTripResponse:
    ship = trip.ship
    speed = trip.speed or (ship.speed if ship else 0)
    if not speed:
        raise invalid("INVALID_FIELD", "Give speed, or a ship that has one.", "speed")
    tank, owned = (ship.tank_tons, ship.fuel_pods) if ship else (STANDARD_TANK_TONS, 0)
    hours = flight_hours(trip.distance_au, speed)
    tons = hours / HOURS_PER_TON
    pods = pods_needed(hours, tank, owned)
    sum_ = f"{figure(trip.distance_au)} AU × {HOURS_PER_LEG} hours ÷ speed {speed} = {figure(hours)} hours"
    roll.say(f"{sum_}, or {figure(hours / DAY)} days.", about=[ship])
    if ship is not None:
        _require_room(ship, trip.cargo_tons, pods, roll)
    roll.cite("fuel-pod")
    roll.cite("charging")

    def charged(period: int) -> Fraction:
        return hours / period if house.pro_rata else Fraction(ceil(hours / period))

    def line(item: str, *quantities: tuple[Fraction | int, str]) -> int:
        credits = each = price(item, house)
        for quantity, _ in quantities:
            credits *= quantity
        if credits:
            factors = " × ".join(f"{figure(quantity)} {unit}" for quantity, unit in quantities)
            roll.say(f"{item}: {factors} × {figure(each)} = {written(cents(credits))} credits.", about=[ship])
        return cents(credits)

    weeks = charged(WEEK), "weeks"
    mouths = (trip.crew or (len(ship.crew) if ship else 0)) + trip.first_class_passengers + trip.second_class_passengers
    diet, servings = DIETS[trip.food or Food.PROTEIN]
    fuel = line("Fuel", (tons, "tons"))
    for_pods = line("Fuel Pod", (pods, "pods")) if trip.buy_pods else line("Fuel Pod Rental", (pods, "pods"), weeks)
    food = line(diet, (mouths, "aboard"), (charged(DAY) * servings, "days" if servings == 1 else "meals"))
    fares = line("First Class Passage", (trip.first_class_passengers, "aboard"), weeks)
    fares += line("Second Class Passage", (trip.second_class_passengers, "aboard"), weeks)
    cargo = line("Cargo", (exact(trip.cargo_tons), "tons"), weeks)
    shuttles = line("Shuttle Rental", (trip.shuttles_rented, "shuttles"), (charged(MONTH), "months"))
    cost = fuel + for_pods + food
    income = fares + cargo + shuttles
    roll.say(f"Income {written(income)} - costs {written(cost)} = {written(income - cost)} credits.", about=[ship])

    warnings = []
    if pods:
        needed = counted(pods, "more fuel pod")
        warnings.append(f"The trip needs {needed}, each in the place of {POD_TONS} tons of cargo.")
    return PlanTripResponse(
        hours=float(hours),
        days=float(hours / DAY),
        fuel_tons=float(tons),
        pods=pods,
        range_hours=range_hours(tank, owned + pods),
        fuel_cost=written(fuel),
        pod_cost=written(for_pods),
        food_cost=written(food),
        fares=written(fares),
        cargo_income=written(cargo),
        shuttle_income=written(shuttles),
        cost=written(cost),
        income=written(income),
        profit=written(income - cost),
        warnings=warnings,
    )


def radio_difficulty(light_seconds: Fraction) -> int:
    """Return Easy for up to one light second, and a level more for each doubling, or part of one."""
    return EASY + LEVEL * max(0, ceil(light_seconds) - 1).bit_length()


def eased(difficulty: int, plot_points: int) -> tuple[int, int]:
    """Return the difficulty after plot points, and how many were of use."""
    spent = min(plot_points, max(0, ceil((difficulty - EASY) / LEVEL)))
    return (max(EASY, difficulty - LEVEL * spent) if spent else difficulty), spent
