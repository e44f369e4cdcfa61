from collections.abc import Iterable

from starkeeper.core.errors import invalid
from starkeeper.core.names import Catalog
from starkeeper.core.wording import arithmetic, counted
from starkeeper.engine.ids import record_id, repeated
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.adventure.v1.character_pb import Character, Skill
from starkeeper.gen.adventure.v1.support_service_pb import (
    ResolveAssessmentRequest,
    ResolveAssessmentResponse,
    ResolveCoordinationRequest,
    ResolveCoordinationResponse,
    ResolveRepairRequest,
    ResolveRepairResponse,
    TreatPatientRequest,
    TreatPatientResponse,
)
from starkeeper.secrecy.subjects import concealed
from starkeeper.systems.adventure.catalog import skills_for
from starkeeper.systems.adventure.rules.characters import heal, pool_for, ready, ready_vehicle, require_conscious
from starkeeper.systems.adventure.rules.checks import Check, resolve
from starkeeper.systems.adventure.rules.figures import cap_counters

ALLY_ASSESSMENT = 3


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


def _restore(patient: Character, hits: int, healer: Character, roll: Narrator) -> int:
    restored = heal(patient, hits)
    line = f"{patient.name or 'The patient'} regains {counted(restored, 'Hit Point')}, and has {patient.hit_points}."
    roll.say(line, about=(healer, patient))
    return restored


def treat_patient(request: TreatPatientRequest, roll: Narrator) -> TreatPatientResponse:
    skills = skills_for(request.options)
    healer = patient = _roller(request.healer, skills, "healer")
    if request.patient is not None:
        patient = ready(request.patient, skills, "patient")
        _refuse_repeats((healer, patient), "To treat the healer, leave patient out.", "patient")
    hits = resolve(_check(healer, skills.find("First Aid"), request.focus), roll, healer)[0].hits
    healed = _restore(patient, hits, healer, roll)
    return TreatPatientResponse(hits=hits, healed=healed, healer=healer, patient=request.patient)


def resolve_repair(request: ResolveRepairRequest, roll: Narrator) -> ResolveRepairResponse:
    skills = skills_for(request.options)
    engineer = _roller(request.engineer, skills, "engineer")
    reply = ResolveRepairResponse(engineer=engineer)
    if request.droid is not None:
        reply.droid = ready(request.droid, skills, "droid")
        _refuse_repeats((engineer, reply.droid), "A droid cannot repair itself. Name another engineer.", "droid")
    if request.vehicle is not None:
        reply.vehicle = ready_vehicle(request.vehicle, "vehicle")
    difficulty = request.difficulty if request.has_field("difficulty") else None
    check = _check(engineer, skills.find("Repair"), request.focus, difficulty)
    reply.hits = resolve(check, roll, engineer)[0].hits
    if reply.droid is not None:
        reply.repaired = _restore(reply.droid, reply.hits, engineer, roll)
    if (vehicle := reply.vehicle) is not None:
        reply.repaired = min(reply.hits, vehicle.max_hull - vehicle.hull)
        vehicle.hull += reply.repaired
        line = (
            f"{vehicle.name or 'The vehicle'} regains {counted(reply.repaired, 'Hull Point')}, and has {vehicle.hull}."
        )
        roll.say(line, about=(engineer, vehicle))
    reply.success = reply.repaired > 0 if difficulty is None else check.succeeds(reply.hits)
    return reply


def resolve_assessment(request: ResolveAssessmentRequest, roll: Narrator) -> ResolveAssessmentResponse:
    skills = skills_for(request.options)
    tactician = _roller(request.tactician, skills, "tactician")
    opponents = [ready(one, skills, f"opponents[{place}]") for place, one in enumerate(request.opponents)]
    difficulty = ALLY_ASSESSMENT if request.ally is not None else request.difficulty
    if opponents:
        roll.cite("assessment")
        guile = (pool_for(one, skills.find(name))[0] for one in opponents for name in ("Stealth", "Deception"))
        difficulty = max(guile)
    check = _check(tactician, skills.find("Assessment"), request.focus, difficulty)
    with roll.secretly(concealed(*opponents)):
        hits = resolve(check, roll, tactician)[0].hits
    return ResolveAssessmentResponse(
        success=check.succeeds(hits), hits=hits, difficulty=difficulty, chance=check.chance(), tactician=tactician
    )


def resolve_coordination(request: ResolveCoordinationRequest, roll: Narrator) -> ResolveCoordinationResponse:
    skills = skills_for(request.options)
    tactician = _roller(request.tactician, skills, "tactician")
    allies = [ready(one, skills, f"allies[{place}]") for place, one in enumerate(request.allies)]
    _refuse_repeats((tactician, *allies), "Name each ally once, and leave the Tactician out.", "allies")
    if request.assessed > len(allies):
        message = f"assessed is {request.assessed}, but the call names {counted(len(allies), 'ally', 'allies')}."
        raise invalid("INVALID_FIELD", message, "assessed")
    conditions = request.difficulty or 2
    terms = [("further allies", len(allies) - 1), ("assessed allies", -request.assessed)]
    difficulty = conditions + len(allies) - 1 - request.assessed
    roll.say(f"The difficulty is {arithmetic(conditions, [term for term in terms if term[1]], difficulty)}.")
    check = _check(tactician, skills.find("Coordination"), request.focus, difficulty)
    hits = resolve(check, roll, tactician)[0].hits
    if success := check.succeeds(hits):
        for ally in allies:
            ally.focus_tokens += 1
            cap_counters(ally)
            roll.say(f"{ally.name or 'An ally'} gains a Focus token.", about=(ally,))
    return ResolveCoordinationResponse(
        success=success, hits=hits, difficulty=difficulty, chance=check.chance(), tactician=tactician, allies=allies
    )
