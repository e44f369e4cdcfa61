"""All that a ship and its crew can do."""

from collections.abc import Iterator

from starkeeper.core.messages import enum_words
from starkeeper.engine.views.offers import Answers, Offer, Option, choice, flag, number
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.gen.serenity.v1.options_pb import Options
from starkeeper.gen.serenity.v1.ship_pb import Ship
from starkeeper.gen.serenity.v1.travel_service_pb import PlanTripRequest
from starkeeper.systems.serenity.rules import travel
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.money import cents, price, written
from starkeeper.systems.serenity.views import prices
from starkeeper.systems.serenity.views.company import company
from starkeeper.systems.serenity.views.crew_commands import Crew, Post

_FURTHEST_AU = 10_000
_USUAL_AU = 10
_MOST_TONS = 10_000


def offers(ship: Ship, options: Options | None, at: Viewpoint) -> Iterator[Offer]:
    house = House(options)
    people = company(at, house)
    posts = [person._replace(means=Post(person.means, ship, ship)) for person in people]
    yield from Crew(posts, people, house, at).offers()
    yield _trip(ship, house)
    yield prices.quote(house, "Fuel")


def _furthest(ship: Ship) -> int:
    """Return the AU that the ship can fly with its hold full of fuel pods. Assume speed 1 if it has none."""
    if not ship.has_field("cargo_tons"):
        return _FURTHEST_AU
    pods = max(ship.fuel_pods, ship.cargo_tons // travel.POD_TONS)
    return min(_FURTHEST_AU, travel.range_hours(ship.tank_tons, pods) * (ship.speed or 1) // travel.HOURS_PER_LEG)


def _trip(ship: Ship, house: House) -> Offer:
    has_hold = ship.has_field("cargo_tons")
    furthest = _furthest(ship)
    diets = [
        Option(
            food.name.lower(), f"{enum_words(food)}: {written(cents(price(item, house) * meals))} credits a day", food
        )
        for food, (item, meals) in travel.DIETS.items()
    ]
    questions = [number("distance", "How far, in AU", 0, furthest, min(_USUAL_AU, furthest))]
    if not ship.speed:
        questions.append(number("speed", f"Speed, in AU each {travel.HOURS_PER_LEG} hours", 1, 100, 1))
    questions += [
        number("crew", "Crew to feed", 1, 1000, len(ship.crew) or 1),
        number("firstClass", "First-class passengers", 0, 1000, 0),
        number("secondClass", "Second-class passengers", 0, 1000, 0),
        number("cargo", "Tons of cargo, as far as fuel leaves room", 0, ship.cargo_tons if has_hold else _MOST_TONS, 0),
        number("shuttles", "Shuttles rented out", 0, 100, 0),
        choice("food", "Food for each person", diets, checked=False),
        flag("buyPods", "Buy any extra fuel pods, and do not rent them"),
    ]

    def build(answers: Answers) -> PlanTripRequest:
        speed = answers.get("speed", ship.speed)
        pods = travel.pods_needed(travel.flight_hours(answers["distance"], speed), ship.tank_tons, ship.fuel_pods)
        room = max(0, travel.cargo_room(ship, pods)) if has_hold else _MOST_TONS
        return PlanTripRequest(
            ship=ship,
            distance_au=answers["distance"],
            speed=speed,
            crew=answers["crew"],
            first_class_passengers=answers["firstClass"],
            second_class_passengers=answers["secondClass"],
            cargo_tons=min(answers["cargo"], room),
            shuttles_rented=answers["shuttles"],
            food=answers["food"],
            buy_pods=answers["buyPods"],
        )

    help = "Works out the time, the fuel, the costs and the profit. Nothing changes."
    return Offer("trip", "Plan a trip", build, help=help, group="Money", questions=questions)
