"""What a ship with a Bombardment Battery can do to a world."""

from collections.abc import Iterator

from starkeeper.engine.narrator import Narrator
from starkeeper.engine.views.offers import Answers, Offer, Option, choice, number
from starkeeper.gen.empires.v1 import ground_service_pb as pb
from starkeeper.gen.empires.v1.ship_pb import Ship
from starkeeper.systems.empires.catalog import POPULATIONS, Chart
from starkeeper.systems.empires.rules.invasions import Belligerent, invade

_GROUP = "Over a world"
_MOST_STRENGTH = 100_000


def offers(ship: Ship, chart: Chart) -> Iterator[Offer]:
    worlds = [Option(one.name, one.name, one.name, f"It shelters {one.shelter} troops.") for one in POPULATIONS]
    units = [Option(unit.name, unit.name, unit.name) for unit in chart.units]
    yield Offer(
        "bombard",
        "Bombard a garrison",
        lambda answers: pb.CalculateGarrisonRequest(
            population=answers["world"],
            units=[pb.Troops(name=answers["unit"], count=answers["count"])],
            bombardment=pb.Bombardment(ships=[ship]),
        ),
        help="Works out how many troops find no shelter and are destroyed. The Gamekeeper decides if it is allowed.",
        group=_GROUP,
        questions=[
            choice("world", "What kind of world", worlds, checked=False),
            choice("unit", "What troops hold it", units, checked=False),
            number("count", "How many units", 1, 1000, 10),
        ],
    )
    yield _invasion(ship, chart)


def _invasion(ship: Ship, chart: Chart) -> Offer:
    def build(answers: Answers) -> pb.ResolveInvasionRequest:
        attacker = pb.Force(strength=answers["attackers"], technology=int(answers["technology"] > 0))
        defender = pb.Force(strength=answers["defenders"], technology=int(answers["technology"] < 0))
        request = pb.ResolveInvasionRequest(attacker=attacker, defender=defender)
        (request.defender_ships if answers["defends"] else request.attacker_ships).append(ship)
        return request

    def chance(answers: Answers) -> float:
        request = build(answers)
        attacker = Belligerent(request.attacker, "attacker", chart)
        defender = Belligerent(request.defender, "defender", chart)
        (defender if answers["defends"] else attacker).supported = True
        conquest = invade(attacker, defender, (), chart, Narrator.for_trial()).chance
        return 1 - conquest if answers["defends"] else conquest

    sides = [Option("attack", "The attackers", False), Option("defence", "The defenders", True)]
    leads = [Option("even", "Neither", 0), Option("attack", "The attackers", 1), Option("defence", "The defenders", -1)]
    return Offer(
        "support-troops",
        "Support troops from orbit",
        build,
        help="Fights one round on the ground. The chance is of taking the world in it, or of holding it.",
        group=_GROUP,
        questions=[
            choice("defends", "Whom it supports", sides, checked=False),
            number("attackers", "The attackers' strength", 1, _MOST_STRENGTH, 10),
            number("defenders", "The defenders' strength", 1, _MOST_STRENGTH, 10),
            choice("technology", "Who has the better technology", leads, checked=False),
        ],
        chance=chance,
    )
