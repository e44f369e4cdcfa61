from starkeeper.core.roller import Roller
from starkeeper.gen.onedice.v1.character_service_pb import (
    BuildCharacterRequest,
    BuildCharacterResponse,
    GenerateCharacterRequest,
    GenerateCharacterResponse,
)
from starkeeper.systems.onedice.people.creation import build
from starkeeper.systems.onedice.people.generation import generate


def build_character(request: BuildCharacterRequest, roll: Roller) -> BuildCharacterResponse:
    character, warnings = build(request, roll)
    return BuildCharacterResponse(character=character, warnings=warnings)


def generate_character(request: GenerateCharacterRequest, roll: Roller) -> GenerateCharacterResponse:
    return GenerateCharacterResponse(character=generate(request, roll))
