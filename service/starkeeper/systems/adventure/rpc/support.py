from collections.abc import Iterable

from starkeeper.core.errors import invalid
from starkeeper.core.names import Catalog
from starkeeper.core.wording import arithmetic, counted
from starkeeper.engine.ids import by_path, record_id, repeated, require_distinct
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.adventure.v1.character_pb import Character, Skill
from starkeeper.gen.adventure.v1.support_service_pb import (
    ResolveAssessmentRequest,
    ResolveAssessmentResponse,
    ResolveCoordinationRequest,
    ResolveCoordinationResponse,
    ResolveRepairRequest,
    ResolveRepairResponse,
    RestPartyRequest,
    RestPartyResponse,
    TreatPatientRequest,
    TreatPatientResponse,
)
from starkeeper.secrecy.audience import refusals_about
from starkeeper.systems.adventure.catalog import skills_for
from starkeeper.systems.adventure.rules.care import require_new_injury, restore, treat_injury, treatable
from starkeeper.systems.adventure.rules.characters import pool_for, ready, ready_vehicle, require_conscious
from starkeeper.systems.adventure.rules.checks import Check, named, resolve, tell_outcome
from starkeeper.systems.adventure.rules.difficulties import (
    ALLY_ASSESSMENT,
    MEDICINE_DIFFICULTY,
    USUAL_CONDITIONS,
    assessment_difficulty,
    coordination_difficulty,
)
from starkeeper.systems.adventure.rules.figures import cap_counters, fill
from starkeeper.systems.adventure.rules.rest import rest, stand_idle


def _roller(character: Character | None, skills: Catalog[Skill], field: str) -> Character:
    character = ready(character, skills, field)
    require_conscious(character, field)
    return character


def _check(who: Character, skill: Skill, focus: bool, difficulty: int | None = None) -> Check:
    pool, terms = pool_for(who, skill)
    return Check(pool, difficulty, focus=focus, purpose=skill.name, terms=terms)


def _refuse_repeats(characters: Iterable[Character], message: str, field: str) -> None:
    if repeated(map(record_id, characters)):
        raise invalid("INVALID_STATE", message, field)


@refusals_about()
def treat_patient(request: TreatPatientRequest, roll: Narrator) -> TreatPatientResponse:
    skills = skills_for(request.options)
    healer = patient = _roller(request.healer, skills, "healer")
    if request.patient is not None:
        patient = ready(request.patient, skills, "patient")
        _refuse_repeats((healer, patient), "To treat the healer, leave patient out.", "patient")
    reply = TreatPatientResponse(healed=0, healer=healer, patient=request.patient)
    if request.medicine:
        require_new_injury(patient, again=request.again)
        fill(request, difficulty=MEDICINE_DIFFICULTY)
        check = _check(healer, skills.find("Medicine"), request.focus, request.difficulty)
        reply.hits = resolve(check, roll, healer)[0].hits
        reply.success = check.succeeds(reply.hits)
        treat_injury(patient, roll, success=reply.success)
        return reply
    if request.has_field("difficulty"):
        raise invalid("INVALID_FIELD", "First Aid has no difficulty. Leave it out, or set medicine.", "difficulty")
    most = treatable(patient, again=request.again)
    reply.hits = resolve(_check(healer, skills.find("First Aid"), request.focus), roll, healer)[0].hits
    reply.healed = restore(patient, reply.hits, most, roll)
    return reply


@refusals_about()
def resolve_repair(request: ResolveRepairRequest, roll: Narrator) -> ResolveRepairResponse:
    skills = skills_for(request.options)
    engineer = _roller(request.engineer, skills, "engineer")
    reply = ResolveRepairResponse(engineer=engineer)
    if request.droid is not None:
        reply.droid = ready(request.droid, skills, "droid")
        _refuse_repeats((engineer, reply.droid), "A droid cannot repair itself. Name another engineer.", "droid")
    if request.vehicle is not None:
        reply.vehicle = ready_vehicle(request.vehicle, "vehicle")
    damaged = reply.droid or reply.vehicle
    most = treatable(damaged, again=request.again) if damaged is not None else 0
    difficulty = request.difficulty if request.has_field("difficulty") else None
    check = _check(engineer, skills.find("Repair"), request.focus, difficulty)
    reply.hits = resolve(check, roll, engineer)[0].hits
    if damaged is not None:
        reply.repaired = restore(damaged, reply.hits, most, roll)
    reply.success = reply.repaired > 0 if difficulty is None else check.succeeds(reply.hits)
    return reply


@refusals_about()
def resolve_assessment(request: ResolveAssessmentRequest, roll: Narrator) -> ResolveAssessmentResponse:
    skills = skills_for(request.options)
    tactician = _roller(request.tactician, skills, "tactician")
    opponents = [ready(one, skills, f"opponents[{place}]") for place, one in enumerate(request.opponents)]
    difficulty = ALLY_ASSESSMENT if request.ally is not None else request.difficulty
    if opponents:
        roll.cite("assessment")
        difficulty = assessment_difficulty(opponents, skills)
    check = _check(tactician, skills.find("Assessment"), request.focus, difficulty)
    hits = resolve(check, roll, tactician, opponents)[0].hits
    return ResolveAssessmentResponse(
        success=check.succeeds(hits), hits=hits, difficulty=difficulty, chance=check.chance(), tactician=tactician
    )


def _advise(ally: Character, roll: Narrator, *, again: bool) -> None:
    subject = named(ally, "An ally")
    if record_id(ally) and ally.focus_tokens and not again:
        gain = "holds a Focus token already"
        roll.cite("one-try")
    else:
        gain = "gains a Focus token"
        ally.focus_tokens += 1
        cap_counters(ally)

    tell_outcome(subject, gain, "takes the advice", roll)


@refusals_about()
def resolve_coordination(request: ResolveCoordinationRequest, roll: Narrator) -> ResolveCoordinationResponse:
    skills = skills_for(request.options)
    tactician = _roller(request.tactician, skills, "tactician")
    allies = [ready(one, skills, f"allies[{place}]") for place, one in enumerate(request.allies)]
    _refuse_repeats((tactician, *allies), "Name each ally once, and leave the Tactician out.", "allies")
    if request.assessed > len(allies):
        message = f"assessed is {request.assessed}, but the call names {counted(len(allies), 'ally', 'allies')}."
        raise invalid("INVALID_FIELD", message, "assessed")
    conditions = request.difficulty or USUAL_CONDITIONS
    terms = [("further allies", len(allies) - 1), ("assessed allies", -request.assessed)]
    difficulty = coordination_difficulty(conditions, len(allies), request.assessed)
    changes = [term for term in terms if term[1]]
    roll.say(f"The difficulty is {arithmetic(conditions, changes, difficulty) if changes else difficulty}.", about=())
    check = _check(tactician, skills.find("Coordination"), request.focus, difficulty)
    hits = resolve(check, roll, tactician)[0].hits
    if success := check.succeeds(hits):
        for ally in allies:
            _advise(ally, roll, again=request.again)
    return ResolveCoordinationResponse(
        success=success, hits=hits, difficulty=difficulty, chance=check.chance(), tactician=tactician, allies=allies
    )


def rest_party(request: RestPartyRequest, roll: Narrator) -> RestPartyResponse:
    skills = skills_for(request.options)
    characters = by_path("characters", request.characters)
    vehicles = by_path("vehicles", request.vehicles)
    if not (characters or vehicles):
        raise invalid("INVALID_FIELD", "Say who rests.", "characters")
    require_distinct({**characters, **vehicles})
    roll.cite("rest")
    for field, character in characters.items():
        rest(ready(character, skills, field), request.nights, roll, renews_motivation=request.renews_motivation)
    for field, vehicle in vehicles.items():
        stand_idle(ready_vehicle(vehicle, field), roll)
    return RestPartyResponse(characters=request.characters, vehicles=request.vehicles)
