"""What a medic can do at once (Medical Treatments & Cost; Bleeding), and the second wind."""

from collections.abc import Collection
from fractions import Fraction

from starkeeper.core.errors import not_allowed
from starkeeper.core.messages import enum_words
from starkeeper.core.wording import Term
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.serenity.v1.character_pb import Attribute, Character, Condition
from starkeeper.gen.serenity.v1.medicine_pb import Setting, Supplies, Treatment
from starkeeper.secrecy.subjects import Reader, Thing
from starkeeper.systems.serenity.rules.characters import (
    ARMS,
    cannot_use,
    has_wound_penalty,
    injuries_of,
    settle_condition,
)
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.money import cents, figure, price, written
from starkeeper.systems.serenity.rules.people import Person, report, sentence
from starkeeper.systems.serenity.rules.pools import WOUND_PENALTY, Pool, pool_of
from starkeeper.systems.serenity.rules.rolls import Rolled, check, roll_step
from starkeeper.systems.serenity.rules.steps import EASY, HARD, NAMES, step_of

MEDICAL_EXPERTISE = "Medical Expertise"
MINUTES_PER_DAY = 24 * 60
_SUPPLY_STEPS = {Supplies.IMPROVISED: -2, Supplies.LIMITED: -1, Supplies.SPECIAL: 1, Supplies.EMERGENCY: 2}
_SETTING_STEPS = {
    Setting.HEAVY_DISTRACTION: -2,
    Setting.LIGHT_DISTRACTION: -1,
    Setting.AMBULANCE: 1,
    Setting.CORE_HOSPITAL: 2,
}
# Each kind's line of the price list, and how many of its units one roll uses.
_UNITS = {
    Supplies.LIMITED: ("Standard Medical Unit", Fraction(1, 2)),
    Supplies.STANDARD: ("Standard Medical Unit", Fraction(1)),
    Supplies.SPECIAL: ("Nika's Special Standard Unit", Fraction(1)),
    Supplies.EMERGENCY: ("Emergency Medical Unit", Fraction(1)),
}


def medical_pool(healer: Person, supplies: Supplies, house: House, roll: Narrator) -> Pool:
    """Build the pool for surgery or ongoing care. First aid has its own, in `first_aid_pool`."""
    pool = pool_of(healer, Attribute.ALERTNESS, MEDICAL_EXPERTISE, house)
    pool.skill_steps.append((f"{supplies.name.lower()} supplies", _SUPPLY_STEPS.get(supplies, 0)))
    if supplies == Supplies.EMERGENCY:
        roll.cite("emergency-supplies")
    elif supplies == Supplies.SPECIAL:
        roll.cite("drugs")
    return pool


def bill(
    supplies: Supplies, rolls: int, house: House, roll: Narrator, about: Collection[Thing], *, is_news: bool = False
) -> tuple[float, str]:
    """Return the units that so many rolls use, and their cost. With `is_news`, the call's summary has them too."""
    if supplies not in _UNITS:
        return 0, written(0)
    item, each = _UNITS[supplies]
    units = each * rolls
    cost = written(cents(units * price(item, house)))
    line = f"Supplies used: {figure(units)} × {item} = {cost} credits."

    def news(reader: Reader) -> str:
        return line if all(map(reader.knows, about)) else ""

    if units:
        roll.say(line, about=about, plain=news if is_news else None)
    return float(units), cost


def require_living(patient: Character, field: str) -> None:
    if patient.condition == Condition.DEAD:
        raise not_allowed("PATIENT_DEAD", "The patient is dead, and past help.", field)


def require_need(healer: Person, person: Person, treatment: Treatment, field: str) -> None:
    """Refuse treatment that the patient does not need, unless they are concealed: a refusal would show their state."""
    if not healer.knows(person):
        return
    patient = person.sheet
    require_living(patient, field)
    if patient.injuries is not None and patient.injuries.bleeding:
        return
    if treatment == Treatment.PRESSURE:
        raise not_allowed("PATIENT_UNHURT", "The patient is not bleeding.", field)
    if patient.condition not in (Condition.DYING, Condition.INCAPACITATED):
        message = "The patient is not bleeding, dying or incapacitated. Other harm heals by rest and mending."
        raise not_allowed("PATIENT_UNHURT", message, field)


def first_aid_steps(supplies: Supplies, setting: Setting, roll: Narrator) -> list[Term]:
    """Return the best bonus and the worst penalty among the supplies and the setting."""
    for_supplies = _SUPPLY_STEPS.get(supplies, 0)
    if supplies == Supplies.EMERGENCY:
        roll.cite("emergency-supplies")
        for_supplies = 2 if setting == Setting.SICK_BAY else 1
    elif supplies == Supplies.SPECIAL:
        roll.cite("drugs")
        for_supplies = 0
    rows = [
        (f"{supplies.name.lower()} supplies", for_supplies),
        (enum_words(setting).lower(), _SETTING_STEPS.get(setting, 0)),
    ]
    worst, best = sorted(rows, key=lambda row: row[1])
    if worst[1] and best[1]:
        roll.cite("first-aid")
    return [(worst[0], min(0, worst[1])), (best[0], max(0, best[1]))]


def supplies_for(treatment: Treatment, given: Supplies) -> Supplies:
    return Supplies.UNSPECIFIED if treatment == Treatment.PRESSURE else given or Supplies.STANDARD


def first_aid_pool(healer: Person, supplies: Supplies, setting: Setting, house: House, roll: Narrator) -> Pool:
    pool = pool_of(healer, Attribute.ALERTNESS, MEDICAL_EXPERTISE, house)
    pool.skill_steps += first_aid_steps(supplies, setting, roll)
    return pool


def self_treatment(healer: Character, *, head_or_arms: bool = False) -> Term:
    awkward = head_or_arms or (healer.injuries is not None and healer.injuries.head_wound) or cannot_use(healer, ARMS)
    return "treating oneself", -2 if awkward else -1


def difficulty_of(treatment: Treatment) -> int:
    return EASY if treatment == Treatment.PRESSURE else HARD


def treat(pool: Pool, person: Person, treatment: Treatment, roll: Narrator) -> Rolled:
    roll.cite("bleeding")
    patient = person.sheet
    attempt = sentence("{0} tries first aid on " + ("themselves" if pool.by is person else "{1}"), pool.by, person)
    rolled = check(pool, difficulty_of(treatment), "first aid", roll, attempt=attempt)
    if not rolled.success or patient.condition == Condition.DEAD:
        return rolled
    if treatment != Treatment.PRESSURE:
        patch_up(person, pool.house, roll)
    elif patient.injuries is not None and patient.injuries.bleeding:
        patient.injuries.pressure = True
        report(person, "now bleeds only every ten minutes", "", roll)
    return rolled


def patch_up(person: Person, house: House, roll: Narrator) -> None:
    patient = person.sheet
    hurt = injuries_of(patient)
    if hurt.bleeding:
        report(person, "stops bleeding", "", roll)
    hurt.bleeding = hurt.pressure = False
    if patient.condition == Condition.DYING:
        patient.condition = Condition.UNCONSCIOUS
        report(person, "is stable, though unconscious", "", roll)
        roll.cite("stabilising")
    elif patient.condition == Condition.INCAPACITATED:
        patient.condition = Condition.ACTIVE
        report(person, "can act again", "gets up", roll)
        roll.cite("stabilising")
    settle_condition(patient, house)


def check_second_wind(character: Character, house: House) -> None:
    if not house.second_wind:
        raise not_allowed("ILLEGAL_ACTION", "The option secondWind is off, so there are no second winds.")
    if character.injuries is not None and character.injuries.second_wind_wait:
        raise not_allowed("ILLEGAL_ACTION", f"{Person(character).name} has had today's second wind.")
    if character.shock or not character.stun:
        raise not_allowed("ILLEGAL_ACTION", "A second wind is for someone with stun and no shock.")


def second_wind(person: Person, house: House, roll: Narrator) -> int:
    character = person.sheet
    roll.cite("second-wind")
    step = max(step_of(character.vitality), step_of(character.willpower))
    if has_wound_penalty(character):
        step = max(1, step + WOUND_PENALTY)
    total = sum(roll_step(step, "a second wind", roll, person))
    healed = min(total, character.stun)
    character.stun -= healed
    injuries_of(character).second_wind_wait = MINUTES_PER_DAY
    settle_condition(character, house)
    line = f"{person.name} rolls {total} ({NAMES[step]}) for a second wind and clears {healed} stun."
    roll.say(line, about=[person])
    return healed
