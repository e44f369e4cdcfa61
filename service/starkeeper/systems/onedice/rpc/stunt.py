from starkeeper.core.errors import not_allowed
from starkeeper.engine.ids import by_path, record_id, repeated, require_distinct
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.character_pb import Character, Condition
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.stunt_service_pb import (
    RefillStuntPointsRequest,
    RefillStuntPointsResponse,
    SpendStuntPointsRequest,
    SpendStuntPointsResponse,
    StuntUse,
)
from starkeeper.secrecy.audience import refusals_about
from starkeeper.systems.onedice.rules import stunts
from starkeeper.systems.onedice.rules.characters import called, person, ready, require_active
from starkeeper.systems.onedice.rules.telling import tell, tell_figures

_PURPOSES = {
    StuntUse.SUCCEED: "succeed with no roll",
    StuntUse.CANCEL: "cancel the other side's stunt",
    StuntUse.AVOID_DEATH: "avoid death",
}


def _check_use(character: Character, request: SpendStuntPointsRequest) -> None:
    if request.use == StuntUse.SUCCEED:
        require_active(character, "character")
    elif request.use == StuntUse.AVOID_DEATH:
        # The Gamekeeper's characters are dead as soon as they reach 0 Health, with no time spent dying.
        if character.condition != Condition.DYING and not (character.npc and character.condition == Condition.DEAD):
            raise not_allowed("ILLEGAL_ACTION", f"{called(character)} is not dying.", "use")
    elif character.condition == Condition.DEAD:
        require_active(character, "character")
    if request.cancelled_by is not None and request.use in (StuntUse.CANCEL, StuntUse.AVOID_DEATH):
        raise not_allowed("ILLEGAL_ACTION", "Neither a cancel nor avoiding death can be cancelled.", "cancelledBy")


def spend_stunt_points(request: SpendStuntPointsRequest, roll: Narrator) -> SpendStuntPointsResponse:
    assert request.character is not None
    character = ready(request.character, "character", request.options)
    rival = request.cancelled_by
    with refusals_about(character):
        _check_use(character, request)
        if request.use in _PURPOSES:
            cost = 1
            purpose = _PURPOSES[request.use]
        else:
            major = request.use == StuntUse.MAJOR_PLOT_CHANGE
            cost, purpose = stunts.plot_change(major, request.options or Options(), "use")
    stunts.spend(character, cost, purpose, roll, "character.stuntPoints", description=request.description)
    if rival is not None:
        if repeated(map(record_id, (rival, character))):
            raise not_allowed("INVALID_TARGET", f"{called(character)} cannot cancel their own stunt.", "cancelledBy")
        require_active(ready(rival, "cancelledBy", request.options), "cancelledBy")
        roll.cite("stunt-cancel")
        stunts.spend(rival, 1, "cancel it", roll, "cancelledBy.stuntPoints")
    elif request.use == StuntUse.AVOID_DEATH:
        stunts.cheat_death(character)
        tell(roll, person(character), "is unconscious, but in no danger")
    return SpendStuntPointsResponse(success=rival is None, cost=cost, character=character, cancelled_by=rival)


def refill_stunt_points(request: RefillStuntPointsRequest, roll: Narrator) -> RefillStuntPointsResponse:
    require_distinct(by_path("characters", request.characters))
    for place, character in enumerate(request.characters):
        character.stunt_points = ready(character, f"characters[{place}]", request.options).max_stunt_points
        tell_figures(roll, person(character), f"starts the game with {stunts.points(character.stunt_points)}")
    return RefillStuntPointsResponse(characters=request.characters)
