from starkeeper.core.errors import not_allowed
from starkeeper.engine.ids import require_distinct
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.serenity.v1 import medicine_service_pb as pb
from starkeeper.gen.serenity.v1.character_pb import Attribute, Character, Condition
from starkeeper.gen.serenity.v1.medicine_pb import Supplies, Treatment
from starkeeper.secrecy.subjects import concealed
from starkeeper.systems.serenity.rules import medicine, recovery
from starkeeper.systems.serenity.rules.characters import called, injuries_of, ready, require_active
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.odds import Chances
from starkeeper.systems.serenity.rules.pools import check_stakes, pool_of, skill_part, stake, terms
from starkeeper.systems.serenity.rules.rolls import MOST_ROLLS, Progress, work_at
from starkeeper.systems.serenity.rules.steps import DIFFICULTIES


def _healer(request: pb.TreatPatientRequest | pb.PerformSurgeryRequest, house: House) -> Character:
    healer = ready(request.healer, house, "healer")
    require_active(healer, "healer")
    require_distinct({"healer": healer, "patient": request.patient})
    check_stakes(healer, request.stakes)
    return healer


def treat_patient(request: pb.TreatPatientRequest, roll: Narrator) -> pb.TreatPatientResponse:
    house = House(request.options)
    healer = _healer(request, house)
    patient = healer if request.patient is None else ready(request.patient, house, "patient")
    medicine.require_need(patient, request.treatment, "patient")
    supplies = (
        Supplies.UNSPECIFIED if request.treatment == Treatment.PRESSURE else request.supplies or Supplies.STANDARD
    )
    pool = stake(pool_of(healer, Attribute.ALERTNESS, medicine.MEDICAL_EXPERTISE, house), request.stakes)
    pool.skill_steps += medicine.first_aid_steps(supplies, request.setting, roll) + terms(request.modifiers)
    if patient is healer:
        pool.skill_steps.append(medicine.self_treatment(healer, request.head_or_arms))
    rolled, difficulty = (
        medicine.treat(pool, patient, request.treatment, roll),
        medicine.difficulty_of(request.treatment),
    )
    units, cost = medicine.bill(supplies, 1, house, roll)
    return pb.TreatPatientResponse(
        success=rolled.success,
        total=rolled.total,
        botch=rolled.botch,
        chance=Chances(pool).of_success(difficulty),
        difficulty=difficulty,
        units_used=units,
        cost=cost,
        healer=healer,
        patient=request.patient,
    )


def perform_surgery(request: pb.PerformSurgeryRequest, roll: Narrator) -> pb.PerformSurgeryResponse:
    house, supplies = House(request.options), request.supplies or Supplies.STANDARD
    healer, patient = _healer(request, house), ready(request.patient, house, "patient")
    if not concealed(patient):
        medicine.require_living(patient, "patient")
    pool = stake(medicine.medical_pool(healer, supplies, house, roll), request.stakes)
    pool.skill_steps += terms(request.modifiers)
    start = Progress(DIFFICULTIES.get(request.difficulty_name, request.difficulty), request.progress)
    progress = work_at(pool, start, request.max_rolls or MOST_ROLLS, "surgery", roll)
    if helped := progress.done and patient.condition != Condition.DEAD:
        medicine.patch_up(patient, house, roll)
    if helped and patient.wounds:
        injuries_of(patient).on_the_mend = True
        roll.say(f"{called(patient)} is on the mend.", about=[patient])
        roll.cite("mend-ladder")
    units, cost = medicine.bill(supplies, progress.rolls, house, roll)
    return pb.PerformSurgeryResponse(
        success=progress.done,
        progress=progress.total,
        threshold=progress.threshold,
        difficulty=progress.difficulty,
        rolls=progress.rolls,
        units_used=units,
        cost=cost,
        healer=healer,
        patient=patient,
    )


def rest_patients(request: pb.RestPatientsRequest, roll: Narrator) -> pb.RestPatientsResponse:
    house, minutes = House(request.options), request.minutes + recovery.HOUR * request.hours
    patients = {f"patients[{place}]": patient for place, patient in enumerate(request.patients)}
    require_distinct(patients)
    roll.say(f"{minutes // recovery.HOUR} h {minutes % recovery.HOUR} min pass.")
    for field, patient in patients.items():
        recovery.pass_time(ready(patient, house, field), minutes, request.activity, house, roll, field)
    return pb.RestPatientsResponse(patients=request.patients)


def mend_patients(request: pb.MendPatientsRequest, roll: Narrator) -> pb.MendPatientsResponse:
    house, carer = House(request.options), request.carer
    patients = {}
    for place, convalescent in enumerate(request.patients):
        field = f"patients[{place}].character"
        patients[field] = patient = ready(convalescent.character, house, field)
        medicine.require_living(patient, field)
        if recovery.in_danger(patient):
            message = f"{called(patient)} is bleeding or dying, and needs first aid or surgery before days can pass."
            raise not_allowed("PATIENT_DYING", message, field)
    require_distinct({**patients, "carer": carer})
    if carer is not None:
        require_active(ready(carer, house, "carer"), "carer")
        if not skill_part(carer, medicine.MEDICAL_EXPERTISE).step:
            raise not_allowed("UNTRAINED", f"{called(carer)} needs Medical Expertise to give ongoing care.", "carer")
    ward = recovery.Ward(request.patients, carer, request.supplies, house, roll)
    days = [entry for day in range(1, (request.days or 1) + 1) for entry in ward.pass_day(day)]
    units, cost = medicine.bill(request.supplies, ward.care_rolls, house, roll)
    return pb.MendPatientsResponse(patients=list(patients.values()), days=days, units_used=units, cost=cost)


def take_second_wind(request: pb.TakeSecondWindRequest, roll: Narrator) -> pb.TakeSecondWindResponse:
    house = House(request.options)
    character = ready(request.character, house, "character")
    require_active(character, "character")
    medicine.check_second_wind(character, house)
    return pb.TakeSecondWindResponse(character=character, healed=medicine.second_wind(character, house, roll))
