from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.character_service_pb import (
    BuildCharacterRequest,
    BuildCharacterResponse,
    GenerateCharacterRequest,
    GenerateCharacterResponse,
)
from starkeeper.systems.onedice.rules.creation import build
from starkeeper.systems.onedice.rules.generation import generate


def build_character(request: BuildCharacterRequest, roll: Narrator) -> BuildCharacterResponse:
    character, warnings = build(request, roll)
    return BuildCharacterResponse(character=character, warnings=warnings)


def generate_character(request: GenerateCharacterRequest, roll: Narrator) -> GenerateCharacterResponse:
    return GenerateCharacterResponse(character=generate(request, roll))
