from starkeeper.core.roller import Roller
from starkeeper.gen.onedice.v1.character_service_pb import BuildCharacterRequest, BuildCharacterResponse
from starkeeper.systems.onedice.creation import build


def build_character(request: BuildCharacterRequest, roll: Roller) -> BuildCharacterResponse:
    return BuildCharacterResponse(character=build(request, roll))
