from starkeeper.core.messages import copy_of
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1 import choice_service_pb as pb
from starkeeper.gen.onedice.v1.character_service_pb import BuildCharacterRequest
from starkeeper.systems.onedice.rules import allowances, experience, levels, shopping
from starkeeper.systems.onedice.rules.characters import ready
from starkeeper.systems.onedice.rules.ships.figures import whole_ship
from starkeeper.systems.onedice.views.people.wares import wares
from starkeeper.systems.onedice.views.ships import ship_choices


def list_build_choices(request: pb.ListBuildChoicesRequest) -> pb.ListBuildChoicesResponse:
    choices = BuildCharacterRequest(
        species=request.species,
        job=request.job,
        job_choice=request.job_choice,
        psi=request.psi,
        options=request.options,
    )
    return pb.ListBuildChoicesResponse(allowance=allowances.at_creation(choices, request.specialities))


def list_level_choices(request: pb.ListLevelChoicesRequest) -> pb.ListLevelChoicesResponse:
    assert request.character is not None
    character = ready(request.character, "character", request.options)
    experience.go_up(character, request.options, Narrator.for_trial())
    character.psi += request.added_psi
    return pb.ListLevelChoicesResponse(
        allowance=allowances.from_levels(character, request.specialities, request.options),
        level=character.level,
        levels=[*map(copy_of, levels.table(request.options))],
    )


def list_shop_choices(request: pb.ListShopChoicesRequest) -> pb.ListShopChoicesResponse:
    assert request.character is not None
    character = ready(request.character, "character", request.options)
    goods = [
        pb.Ware(name=good.name, weapon=good.weapon, price=good.price, most=good.held)
        for good in shopping.goods(character, request.options)
    ]
    return pb.ListShopChoicesResponse(wares=list(wares(character, request.options)), goods=goods)


def list_refit_choices(request: pb.ListRefitChoicesRequest) -> pb.ListRefitChoicesResponse:
    return ship_choices.for_a_refit(whole_ship(request.ship, request.options), request.options)


def list_station_choices(request: pb.ListStationChoicesRequest) -> pb.ListStationChoicesResponse:
    characters = [ready(one, f"characters[{place}]", request.options) for place, one in enumerate(request.characters)]
    return pb.ListStationChoicesResponse(stations=ship_choices.stations_for(characters))
