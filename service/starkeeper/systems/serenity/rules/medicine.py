"""What a medic can do at once (Medical Treatments & Cost; Bleeding), and the second wind."""

from fractions import Fraction

from starkeeper.core.errors import not_allowed
from starkeeper.core.messages import enum_words
from starkeeper.core.wording import Term
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.serenity.v1.character_pb import Attribute, BodyPart, Character, Condition
from starkeeper.gen.serenity.v1.medicine_pb import Setting, Supplies, Treatment
from starkeeper.secrecy.subjects import concealed
from starkeeper.systems.serenity.rules.characters import called, injuries_of, settle_condition
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.money import cents, figure, price, written
from starkeeper.systems.serenity.rules.pools import Pool, pool_of
from starkeeper.systems.serenity.rules.rolls import Rolled, check, roll_step
from starkeeper.systems.serenity.rules.steps import EASY, HARD, NAMES, step_of

MEDICAL_EXPERTISE = "Medical Expertise"
MINUTES_PER_DAY = 24 * 60
_SUPPLY_STEPS = {Supplies.IMPROVISED: -2, Supplies.LIMITED: -1, Supplies.EMERGENCY: 2}
_SETTING_STEPS = {
    Setting.HEAVY_DISTRACTION: -2,
    Setting.LIGHT_DISTRACTION: -1,
    Setting.AMBULANCE: 1,
    Setting.CORE_HOSPITAL: 2,
}
_UNITS = {Supplies.LIMITED: Fraction(1, 2), Supplies.STANDARD: Fraction(1), Supplies.EMERGENCY: Fraction(1)}


def medical_pool(healer: Character, supplies: Supplies, house: House, roll: Narrator, by: str = "") -> Pool:
    """Any medical roll but first aid."""
    pool = pool_of(healer, Attribute.ALERTNESS, MEDICAL_EXPERTISE, house, by)
    pool.skill_steps.append((f"{supplies.name.lower()} supplies", _SUPPLY_STEPS.get(supplies, 0)))
    if supplies == Supplies.EMERGENCY:
        roll.cite("emergency-supplies")
    return pool


def bill(supplies: Supplies, rolls: int, house: House, roll: Narrator) -> tuple[float, str]:
    """Return the units that so many rolls use, and their cost."""
    units = _UNITS.get(supplies, Fraction(0)) * rolls
    item = "Emergency Medical Unit" if supplies == Supplies.EMERGENCY else "Standard Medical Unit"
    cost = written(cents(units * price(item, house)))
    if units:
        roll.say(f"Supplies used: {figure(units)} × {item} = {cost} credits.")
    return float(units), cost


def require_living(patient: Character, field: str) -> None:
    if patient.condition == Condition.DEAD:
        raise not_allowed("PATIENT_DEAD", "The patient is dead, and past help.", field)


def require_need(patient: Character, treatment: Treatment, field: str) -> None:
    """Anyone concealed may be treated, since a refusal would tell for nothing what ails them."""
    if concealed(patient):
        return
    require_living(patient, field)
    if patient.injuries is not None and patient.injuries.bleeding:
        return
    if treatment == Treatment.PRESSURE:
        raise not_allowed("PATIENT_UNHURT", "The patient is not bleeding.", field)
    if patient.condition not in (Condition.DYING, Condition.INCAPACITATED):
        message = "The patient is not bleeding, dying or incapacitated. Other harm heals by rest and mending."
        raise not_allowed("PATIENT_UNHURT", message, field)


def first_aid_steps(supplies: Supplies, setting: Setting, roll: Narrator) -> list[Term]:
    """The best bonus and the worst penalty of the table's rows that apply."""
    for_supplies = _SUPPLY_STEPS.get(supplies, 0)
    if supplies == Supplies.EMERGENCY:
        roll.cite("emergency-supplies")
        for_supplies = 2 if setting == Setting.SICK_BAY else 1
    rows = [
        (f"{supplies.name.lower()} supplies", for_supplies),
        (enum_words(setting).lower(), _SETTING_STEPS.get(setting, 0)),
    ]
    worst, best = sorted(rows, key=lambda row: row[1])
    if worst[1] and best[1]:
        roll.cite("first-aid")
    return [worst] * (worst[1] < 0) + [best] * (best[1] > 0)


def self_treatment(healer: Character, head_or_arms: bool) -> Term:
    awkward = head_or_arms or not {BodyPart.ARM, BodyPart.HAND}.isdisjoint(injuries_of(healer).disabled)
    return "treating oneself", -2 if awkward else -1


def difficulty_of(treatment: Treatment) -> int:
    return EASY if treatment == Treatment.PRESSURE else HARD


def treat(pool: Pool, patient: Character, treatment: Treatment, roll: Narrator) -> Rolled:
    roll.cite("bleeding")
    rolled = check(pool, difficulty_of(treatment), "first aid", roll)
    if not rolled.success or patient.condition == Condition.DEAD:
        return rolled
    if treatment != Treatment.PRESSURE:
        patch_up(patient, pool.house, roll)
    elif patient.injuries is not None and patient.injuries.bleeding:
        patient.injuries.pressure = True
        roll.say(f"{called(patient)} now bleeds only every ten minutes.", about=[patient])
    return rolled


def patch_up(patient: Character, house: House, roll: Narrator) -> None:
    hurt = injuries_of(patient)
    if hurt.bleeding:
        roll.say(f"{called(patient)} stops bleeding.", about=[patient])
    hurt.bleeding = hurt.pressure = False
    if patient.condition == Condition.DYING:
        patient.condition = Condition.UNCONSCIOUS
        roll.say(f"{called(patient)} is stable, though unconscious.", about=[patient])
        roll.cite("stabilising")
    elif patient.condition == Condition.INCAPACITATED:
        patient.condition = Condition.ACTIVE
        roll.say(f"{called(patient)} can act again.", about=[patient])
        roll.cite("stabilising")
    settle_condition(patient, house)


def check_second_wind(character: Character, house: House) -> None:
    if not house.second_wind:
        raise not_allowed("ILLEGAL_ACTION", "The option secondWind is off, so there are no second winds.")
    if character.injuries is not None and character.injuries.second_wind_wait:
        raise not_allowed("ILLEGAL_ACTION", f"{called(character)} has had today's second wind.")
    if character.shock or not character.stun:
        raise not_allowed("ILLEGAL_ACTION", "A second wind is for someone with stun and no shock.")


def second_wind(character: Character, house: House, roll: Narrator, by: str = "") -> int:
    roll.cite("second-wind")
    step = max(step_of(character.vitality), step_of(character.willpower))
    total = sum(roll_step(step, "a second wind", roll, by, secret=concealed(character)))
    healed = min(total, character.stun)
    character.stun -= healed
    injuries_of(character).second_wind_wait = MINUTES_PER_DAY
    settle_condition(character, house)
    line = f"{called(character)} rolls {total} ({NAMES[step]}) for a second wind and clears {healed} stun."
    roll.say(line, about=[character])
    return healed
