"""Time passing: minutes of bleeding and dying, hours of shock and stun, days of mending (On the Mend; Ongoing Care)."""

from starkeeper.core.wording import counted
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.news import harm_to
from starkeeper.gen.serenity.v1.character_pb import Character, Condition
from starkeeper.gen.serenity.v1.medicine_pb import Supplies
from starkeeper.gen.serenity.v1.medicine_service_pb import Activity, Convalescent, MendingDay
from starkeeper.secrecy.subjects import NOBODY
from starkeeper.systems.serenity.rules.characters import injuries_of, settle_condition
from starkeeper.systems.serenity.rules.harm import (
    AWAKE,
    MOST_DAMAGE,
    TURNS_PER_MINUTE,
    bleed,
    cling_to_life,
    overwhelmed,
    stay_awake,
    suffer,
)
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.medicine import MINUTES_PER_DAY, medical_pool
from starkeeper.systems.serenity.rules.people import Person, name_for_those_who_know, report
from starkeeper.systems.serenity.rules.pools import endurance
from starkeeper.systems.serenity.rules.rolls import check
from starkeeper.systems.serenity.rules.steps import AVERAGE, EASY, LEVEL

HOUR = 60
MINUTES_UNDER_PRESSURE = 10
WHOLE_DAY = 2
"""Mending is counted in half days."""


def in_danger(patient: Character) -> bool:
    bleeding = patient.injuries is not None and patient.injuries.bleeding
    return patient.condition == Condition.DYING or (bleeding and patient.condition != Condition.DEAD)


def pass_time(person: Person, minutes: int, activity: Activity, house: House, roll: Narrator) -> None:
    patient = person.sheet
    hurt = injuries_of(patient)
    stun_before = patient.stun
    hurt.second_wind_wait = max(0, hurt.second_wind_wait - minutes)
    while minutes and patient.condition != Condition.DEAD:
        exerting = activity == Activity.STRENUOUS and patient.condition == Condition.ACTIVE
        fading = patient.condition in AWAKE and overwhelmed(patient, house)
        if not exerting:
            hurt.exerted_minutes = 0
        quiet = min(minutes, HOUR - hurt.minute, HOUR - hurt.exerted_minutes % HOUR)
        span = 1 if fading or in_danger(patient) else quiet
        minutes -= span
        hurt.minute = (hurt.minute + span) % HOUR
        if fading or in_danger(patient):
            _dangerous_minute(person, exerting, house, roll)
        elif not exerting and not patient.shock:
            _clear_stun(patient, span, house, roll)
        if exerting:
            _exert(person, span, house, roll)
        if not hurt.minute:
            _on_the_hour(person, house, roll)
    settle_condition(patient, house)
    if patient.stun < stun_before:
        roll.say(f"{person.name}'s stun falls from {stun_before} to {patient.stun}.", about=[person])


def _dangerous_minute(person: Person, exerting: bool, house: House, roll: Narrator) -> None:
    patient = person.sheet
    hurt = injuries_of(patient)
    was_dying = patient.condition == Condition.DYING
    awake_rolls = 0
    if hurt.bleeding and not exerting and not (hurt.pressure and hurt.minute % MINUTES_UNDER_PRESSURE):
        bleed(person, house, roll)
    for _ in range(TURNS_PER_MINUTE):
        if patient.condition not in AWAKE or not ((hurt.bleeding and exerting) or overwhelmed(patient, house)):
            break
        if hurt.bleeding and exerting:
            bleed(person, house, roll)
        if patient.condition in AWAKE and overwhelmed(patient, house):
            stay_awake(person, awake_rolls, house, roll)
            awake_rolls += 1
    if was_dying and patient.condition == Condition.DYING:
        cling_to_life(person, house, roll)


def _exert(person: Person, minutes: int, house: House, roll: Narrator) -> None:
    """Each hour of exertion while wounded takes a harder Endurance roll than the last, or costs d2 wounds."""
    patient = person.sheet
    hurt = injuries_of(patient)
    hours, odd_minutes = divmod(hurt.exerted_minutes + minutes, HOUR)
    hurt.exerted_minutes = (hurt.exerted_minutes + minutes) % MINUTES_PER_DAY
    if odd_minutes or not patient.wounds or patient.condition != Condition.ACTIVE:
        return
    roll.cite("exertion")
    if not check(endurance(person, house), EASY + LEVEL * (hours - 1), "exertion", roll).success:
        wounds = roll.die(2, "reopened wounds", by=NOBODY, about=[person])
        suffer(person, 0, wounds, house, roll)


def _clear_stun(patient: Character, minutes: int, house: House, roll: Narrator) -> None:
    hurt = injuries_of(patient)
    hurt.rested_minutes += minutes
    while patient.stun:
        needed = HOUR * house.hours_per_stun * (2 if hurt.slow_stun >= patient.stun else 1)
        if hurt.rested_minutes < needed:
            return
        hurt.rested_minutes -= needed
        patient.stun -= 1
        roll.cite("stun-recovery")
    hurt.rested_minutes = 0


def _on_the_hour(person: Person, house: House, roll: Narrator) -> None:
    patient = person.sheet
    if patient.condition in (Condition.DYING, Condition.DEAD):
        return
    if patient.shock and check(endurance(person, house), AVERAGE, "shaking off shock", roll).success:
        patient.shock -= 1
        patient.stun = min(MOST_DAMAGE, patient.stun + 1)
        roll.say(f"A point of {person.name}'s shock turns to stun, which leaves {patient.shock}.", about=[person])
    held_under = patient.shock or overwhelmed(patient, house) or patient.wounds >= patient.life_points
    if patient.condition == Condition.UNCONSCIOUS and not held_under:
        patient.condition = Condition.ACTIVE
        report(person, "wakes", "wakes", roll)
        roll.cite("waking")


def start_mending(person: Person, house: House, roll: Narrator) -> None:
    """Try to start mending. Up to two wounds need no roll. Three need an Easy one, and each two more add a level."""
    patient = person.sheet
    hurt = injuries_of(patient)
    level = (patient.wounds - 1) // 2
    if hurt.on_the_mend:
        return
    roll.cite("mend-ladder")
    difficulty = EASY + LEVEL * (level - 1)
    if not level or check(endurance(person, house), difficulty, "starting to mend", roll).success:
        hurt.on_the_mend = True
        roll.say(f"{person.name} is on the mend.", about=[person])


def heal(person: Person, half_days: int, house: House, roll: Narrator) -> None:
    """Heal a wound for each day of rest. Wounds from called shots take two days each, and heal last."""
    patient = person.sheet
    hurt = injuries_of(patient)
    before = patient.wounds
    hurt.half_days += half_days
    while patient.wounds and hurt.half_days >= (needed := WHOLE_DAY * (2 if hurt.slow_wounds >= patient.wounds else 1)):
        hurt.half_days -= needed
        patient.wounds -= 1
    settle_condition(patient, house)
    line = f"{person.name} heals {counted(before - patient.wounds, 'wound')}, which leaves {patient.wounds}."
    roll.say(line, about=[person])


def tell_progress(person: Person, wounds_before: int, roll: Narrator) -> None:
    """Sum up what days of mending have done, for those who know the patient's figures."""
    wounds = person.sheet.wounds
    if wounds == wounds_before:
        line = f"{person.name} still has {counted(wounds, 'wound')}."
    else:
        line = f"{person.name}'s wounds go from {wounds_before} to {wounds}."
    if wounds_before:
        roll.tell(harm_to(person, line))


class Ward:
    """Patients mending side by side, perhaps under one carer."""

    def __init__(
        self, stays: dict[Person, Convalescent], carer: Person | None, supplies: Supplies, house: House, roll: Narrator
    ) -> None:
        self._stays = stays
        self._carer = carer
        self._supplies = supplies
        self._house = house
        self._roll = roll
        self.care_rolls = 0

    def pass_day(self, day: int) -> list[MendingDay]:
        """Pass a day: the rolls to start mending, then each patient's care or exertion, then hours of rest."""
        house = self._house
        roll = self._roll
        roll.say(f"Day {day}.", about=())
        roll.cite("mending")
        wounded = [one for one in self._stays if one.sheet.wounds and one.sheet.condition < Condition.DYING]
        resting = [one for one in wounded if self._activity(one) != Activity.STRENUOUS]
        for person in resting:
            start_mending(person, house, roll)
        mending = [one for one in resting if injuries_of(one.sheet).on_the_mend]
        under_care = [one for one in mending if not self._stays[one].without_care]
        entries = []
        worked = {}
        for person in self._stays:
            before = person.sheet.wounds
            worked[person] = self._work(person)
            if person not in wounded:
                continue
            cared = person in under_care and self._care_for(person, len(under_care))
            if person in mending:
                rest = 1 if self._activity(person) == Activity.MODERATE else WHOLE_DAY
                heal(person, rest + WHOLE_DAY if cared else rest, house, roll)
            entry = MendingDay(day=day, external_id=person.sheet.external_id, cared_for=cared)
            entry.on_the_mend = person in mending
            entry.healed = before - person.sheet.wounds
            entry.wounds = person.sheet.wounds
            name_for_those_who_know(entry, person, roll)
            entries.append(entry)
        for person in self._stays:
            # Time stops for anyone whom exertion has left dying, so that the table can treat them.
            if person.sheet.condition != Condition.DYING:
                pass_time(person, MINUTES_PER_DAY - worked[person], Activity.REST, house, roll)
        return entries

    def _work(self, person: Person) -> int:
        """Pass the patient's strenuous hours, stopping if they fall. Return the minutes that passed."""
        minutes = 0
        for _ in range(self._stays[person].strenuous_hours or 1):
            if self._activity(person) == Activity.STRENUOUS:
                pass_time(person, HOUR, Activity.STRENUOUS, self._house, self._roll)
                minutes += HOUR
        return minutes

    def _activity(self, person: Person) -> Activity:
        return self._stays[person].activity if person.sheet.condition == Condition.ACTIVE else Activity.REST

    def _care_for(self, person: Person, under_care: int) -> bool:
        if self._carer is None:
            return False
        self.care_rolls += 1
        pool = medical_pool(self._carer, self._supplies, self._house, self._roll)
        with self._roll.if_known(person):
            return check(pool, EASY + LEVEL * (under_care - 1), f"the care of {person.name}", self._roll).success
