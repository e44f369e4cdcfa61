"""Time passing: minutes of bleeding and dying, hours of shock and stun, days of mending (On the Mend; Ongoing Care)."""

from starkeeper.core.wording import counted
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.serenity.v1.character_pb import Character, Condition
from starkeeper.gen.serenity.v1.medicine_pb import Supplies
from starkeeper.gen.serenity.v1.medicine_service_pb import Activity, Convalescent, MendingDay
from starkeeper.secrecy.subjects import NOBODY, concealed
from starkeeper.systems.serenity.rules.characters import called, injuries_of, settle_condition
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


def pass_time(patient: Character, minutes: int, activity: Activity, house: House, roll: Narrator, by: str) -> None:
    hurt, stun_before = injuries_of(patient), patient.stun
    hurt.second_wind_wait = max(0, hurt.second_wind_wait - minutes)
    while minutes and patient.condition != Condition.DEAD:
        exerting = activity == Activity.STRENUOUS and patient.condition == Condition.ACTIVE
        fading = patient.condition in AWAKE and overwhelmed(patient, house)
        span = 1 if fading or in_danger(patient) else min(minutes, HOUR - hurt.minute)
        minutes -= span
        hurt.minute = (hurt.minute + span) % HOUR
        if fading or in_danger(patient):
            _dangerous_minute(patient, exerting, house, roll, by)
        elif not exerting and not patient.shock:
            _clear_stun(patient, span, house, roll)
        if not hurt.minute:
            _on_the_hour(patient, house, roll, by)
    settle_condition(patient, house)
    if patient.stun < stun_before:
        roll.say(f"{called(patient)}'s stun falls from {stun_before} to {patient.stun}.", about=[patient])


def _dangerous_minute(patient: Character, exerting: bool, house: House, roll: Narrator, by: str) -> None:
    hurt, was_dying, awake_rolls = injuries_of(patient), patient.condition == Condition.DYING, 0
    if hurt.bleeding and not exerting and not (hurt.pressure and hurt.minute % MINUTES_UNDER_PRESSURE):
        bleed(patient, house, roll)
    for _ in range(TURNS_PER_MINUTE):
        if patient.condition not in AWAKE or not ((hurt.bleeding and exerting) or overwhelmed(patient, house)):
            break
        if hurt.bleeding and exerting:
            bleed(patient, house, roll)
        if patient.condition in AWAKE and overwhelmed(patient, house):
            stay_awake(patient, awake_rolls, house, roll, by)
            awake_rolls += 1
    if was_dying and patient.condition == Condition.DYING:
        cling_to_life(patient, house, roll, by)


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


def _on_the_hour(patient: Character, house: House, roll: Narrator, by: str) -> None:
    if patient.condition in (Condition.DYING, Condition.DEAD):
        return
    if patient.shock and check(endurance(patient, house, by), AVERAGE, "shaking off shock", roll).success:
        patient.shock -= 1
        patient.stun = min(MOST_DAMAGE, patient.stun + 1)
        roll.say(f"A point of {called(patient)}'s shock turns to stun, which leaves {patient.shock}.", about=[patient])
    held_under = patient.shock or overwhelmed(patient, house) or patient.wounds >= patient.life_points
    if patient.condition == Condition.UNCONSCIOUS and not held_under:
        patient.condition = Condition.ACTIVE
        roll.say(f"{called(patient)} wakes.", about=[patient])
        roll.cite("waking")


def start_mending(patient: Character, house: House, roll: Narrator, by: str) -> None:
    """One or two wounds mend by themselves; each two more make the Endurance roll a level harder, from Easy."""
    hurt, level = injuries_of(patient), (patient.wounds - 1) // 2
    if hurt.on_the_mend:
        return
    roll.cite("mend-ladder")
    difficulty = EASY + LEVEL * (level - 1)
    if not level or check(endurance(patient, house, by), difficulty, "starting to mend", roll).success:
        hurt.on_the_mend = True
        roll.say(f"{called(patient)} is on the mend.", about=[patient])


def heal(patient: Character, half_days: int, house: House, roll: Narrator) -> None:
    """A wound takes a day of rest, or two if it came from a called shot. Those heal last."""
    hurt, before = injuries_of(patient), patient.wounds
    hurt.half_days += half_days
    while patient.wounds and hurt.half_days >= (needed := WHOLE_DAY * (2 if hurt.slow_wounds >= patient.wounds else 1)):
        hurt.half_days -= needed
        patient.wounds -= 1
    settle_condition(patient, house)
    line = f"{called(patient)} heals {counted(before - patient.wounds, 'wound')}, which leaves {patient.wounds}."
    roll.say(line, about=[patient])


def exert(patient: Character, hours: int, house: House, roll: Narrator, by: str) -> None:
    """Each hour of exertion while wounded takes a harder Endurance roll than the last, or costs d2 wounds."""
    for hour in range(hours):
        if patient.condition != Condition.ACTIVE:
            return
        if not check(endurance(patient, house, by), EASY + LEVEL * hour, "exertion", roll).success:
            wounds = roll.die(2, "reopened wounds", by=NOBODY, secret=concealed(patient))
            suffer(patient, 0, wounds, house, roll)


class Ward:
    """Patients mending side by side, perhaps under one carer."""

    def __init__(
        self, stays: list[Convalescent], carer: Character | None, supplies: Supplies, house: House, roll: Narrator
    ) -> None:
        self._beds = [(stay.character, stay, f"patients[{i}]") for i, stay in enumerate(stays) if stay.character]
        self._carer, self._supplies, self._house, self._roll = carer, supplies, house, roll
        self.care_rolls = 0

    def pass_day(self, day: int) -> list[MendingDay]:
        """First the rolls to start mending, then each patient's care or exertion, then a day's stun and shock."""
        house, roll = self._house, self._roll
        roll.say(f"Day {day}.")
        roll.cite("mending")
        wounded = [bed for bed in self._beds if bed[0].wounds and bed[0].condition < Condition.DYING]
        resting = [
            bed for bed in wounded if bed[1].activity != Activity.STRENUOUS or bed[0].condition != Condition.ACTIVE
        ]
        for patient, _, by in resting:
            start_mending(patient, house, roll, by)
        mending = {by: stay for patient, stay, by in resting if injuries_of(patient).on_the_mend}
        under_care = sum(not stay.without_care for stay in mending.values())
        entries = []
        for patient, stay, by in wounded:
            before, cared = patient.wounds, False
            if by in mending:
                cared = not stay.without_care and self._care_for(patient, under_care)
                up_and_about = stay.activity == Activity.MODERATE and patient.condition == Condition.ACTIVE
                heal(patient, (1 if up_and_about else WHOLE_DAY) + WHOLE_DAY * cared, house, roll)
            elif stay.activity == Activity.STRENUOUS:
                exert(patient, stay.strenuous_hours or 1, house, roll, by)
            entry = MendingDay(day=day, name=patient.name, external_id=patient.external_id, cared_for=cared)
            entry.on_the_mend, entry.healed, entry.wounds = by in mending, before - patient.wounds, patient.wounds
            entries.append(entry)
        for patient, _, by in self._beds:
            # Someone whom exertion has left dying waits for the table to do something about it.
            if patient.condition != Condition.DYING:
                pass_time(patient, MINUTES_PER_DAY, Activity.REST, house, roll, by)
        return entries

    def _care_for(self, patient: Character, under_care: int) -> bool:
        if self._carer is None:
            return False
        self.care_rolls += 1
        pool = medical_pool(self._carer, self._supplies, self._house, self._roll, "carer")
        with self._roll.secretly(concealed(patient)):
            return check(pool, EASY + LEVEL * (under_care - 1), f"the care of {called(patient)}", self._roll).success
