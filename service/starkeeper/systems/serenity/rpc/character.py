from starkeeper.core.errors import invalid
from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted
from starkeeper.engine.ids import require_distinct
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.serenity.v1 import character_service_pb as pb
from starkeeper.gen.serenity.v1.ship_pb import Ship
from starkeeper.secrecy.subjects import NOBODY
from starkeeper.systems.serenity.rules.characters import called, ready, ready_ship
from starkeeper.systems.serenity.rules.creation import build
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.plot_points import BEST_CHANCE_CARD, WORTH, award
from starkeeper.systems.serenity.rules.travel import range_hours


def build_character(request: pb.BuildCharacterRequest, roll: Narrator) -> pb.BuildCharacterResponse:
    return build(request, House(request.options), roll)


def build_ship(request: pb.BuildShipRequest, roll: Narrator) -> pb.BuildShipResponse:
    given = (field.local_name for field in request if field.name not in ("options", "table"))
    ship = ready_ship(Ship(**{name: getattr(request, name) for name in given}), "")
    hours = range_hours(ship.tank_tons, ship.fuel_pods)
    roll.cite("ships")
    roll.say(
        f"{ship.name or 'The ship'} has {ship.life_points} Life Points and fuel for {hours:,} hours.", about=[ship]
    )
    warnings = [] if ship.speed else ["The ship has no speed, so each trip will need one. Give its Speed Class."]
    return pb.BuildShipResponse(ship=ship, range_hours=hours, warnings=warnings)


def refill_plot_points(request: pb.RefillPlotPointsRequest, roll: Narrator) -> pb.RefillPlotPointsResponse:
    house, cast = House(request.options), {f"characters[{place}]": one for place, one in enumerate(request.characters)}
    require_distinct(cast)
    roll.cite("plot-points")
    for field, character in cast.items():
        ready(character, house, field)
        character.plot_points = character.starting_plot_points
        roll.say(f"{called(character)} starts with {counted(character.plot_points, 'plot point')}.", about=[character])
    return pb.RefillPlotPointsResponse(characters=request.characters)


def award_plot_points(request: pb.AwardPlotPointsRequest, roll: Narrator) -> pb.AwardPlotPointsResponse:
    character, points = ready(request.character, House(request.options), "character"), request.amount
    if request.award == pb.Award.CHANCE_DECK:
        if points > BEST_CHANCE_CARD:
            raise invalid("INVALID_FIELD", f"A Chance card is worth 1 to 3 plot points, not {points}.", "amount")
        points = points or roll.die(BEST_CHANCE_CARD, "the Chance card", by=NOBODY)
    gained = award(character, points or WORTH.get(request.award, 1), enum_words(request.award).lower(), roll)
    return pb.AwardPlotPointsResponse(character=character, gained=gained)
