"""Getting Health back: Medicine (pp.19-20), rest (pp.26-27) and medical equipment (p.42).

In a fight, give the patient's combatant as `who`, so that players can tell one stranger from another.
"""

from starkeeper.core.errors import CallError, not_allowed
from starkeeper.core.wording import counted
from starkeeper.engine.ids import record_id
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.character_pb import Character, Condition, Injuries
from starkeeper.gen.onedice.v1.healing_service_pb import Biology, Care, Mending, Remedy, Sickbay
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.secrecy.audience import addressed
from starkeeper.secrecy.subjects import NOBODY, Subject, concealed
from starkeeper.systems.onedice.rules import afflictions, equipment
from starkeeper.systems.onedice.rules.characters import called, person, trim_injuries, wake
from starkeeper.systems.onedice.rules.checks import Attempt, Outcome, attempt, check
from starkeeper.systems.onedice.rules.skills import rank_in
from starkeeper.systems.onedice.rules.telling import refusal, sentence, tell, tell_figures

MENDING_TARGETS = {Mending.HALF_DIE: 6, Mending.ONE_DIE: 8, Mending.DOUBLE_DIE: 10}
SICKBAY_BONUSES = {Sickbay.BASIC: ("basic sickbay", 1), Sickbay.ADVANCED: ("advanced sickbay", 3)}
REMEDIES = {Remedy.MEDI_PACK: "Medi-Pack", Remedy.MEDI_FREEZE: "Medi-Freeze"}
WAIT_HOURS = 24
MOST_WAITS = 100
MEDI_PACK_HEALTH = 2
REVIVAL_TARGET = 4


def injuries_of(patient: Character) -> Injuries:
    patient.injuries = patient.injuries or Injuries()
    return patient.injuries


def restore(
    patient: Character, amount: int, roll: Narrator, *, revives: bool = False, who: Subject | None = None
) -> int:
    """Give back Health, lethal damage first, and return how much the patient could take."""
    if patient.condition == Condition.DEAD and not revives:
        tell_figures(roll, person(patient), "is dead, so it does no good")
        return 0
    healed = min(amount, patient.max_health - patient.health)
    patient.health += healed
    tell_figures(roll, person(patient), f"regains {healed} Health: {patient.health} of {patient.max_health}")
    trim_injuries(patient)
    if patient.health and patient.condition != Condition.ACTIVE:
        wake(patient)
        tell(roll, who or person(patient), "comes round")
    return healed


def stabilise(patient: Character, roll: Narrator, who: Subject | None = None) -> None:
    if patient.condition == Condition.DYING:
        patient.condition = Condition.UNCONSCIOUS
        injuries_of(patient)
        tell(roll, who or person(patient), "is stable, but unconscious")


def objection(patient: Character, remedy: Remedy = Remedy.UNSPECIFIED) -> CallError | None:
    """Return why a treatment, or this remedy, would do the patient no good."""
    who = called(patient)
    injuries = patient.injuries
    if patient.condition == Condition.DEAD:
        return not_allowed("PATIENT_DEAD", f"{who} is dead, and past such help.")
    if patient.health == patient.max_health:
        return not_allowed("PATIENT_UNHURT", f"{who} is at full Health.")
    if remedy == Remedy.MEDI_PACK and injuries and injuries.packed_wounds >= max(injuries.wounds, 1):
        return not_allowed("WOUNDS_PACKED", f"Each wound of {who}'s has had its one medi-pack.")
    if remedy == Remedy.MEDI_FREEZE and patient.health:
        return not_allowed("PATIENT_NOT_DOWN", f"Medi-freeze is for a patient at 0 Health, and {who} is not.")
    return None


def require_need(patient: Character, remedy: Remedy = Remedy.UNSPECIFIED) -> None:
    """Refuse a treatment that would do no good.

    A concealed patient is never refused, because the refusal would give their state away.
    """
    if not concealed(patient) and (error := objection(patient, remedy)):
        raise addressed(error, about=[patient])


def half_die(face: int, options: Options, roll: Narrator) -> int:
    if face % 2:
        roll.cite("half-die")
    return (face + 1) // 2 if options.half_die_rounds_up else face // 2


def roll_mending(mending: Mending, purpose: str, options: Options, roll: Narrator, by: Subject | None = None) -> int:
    """Roll how much a successful treatment or repair mends."""
    face = roll.die(6, purpose, by=by)
    if mending == Mending.HALF_DIE:
        amount = half_die(face, options, roll)
        working = f"{face} ÷ 2 = "
    else:
        amount, working = (face * 2, f"{face} × 2 = ") if mending == Mending.DOUBLE_DIE else (face, "")
    roll.say(f"The die for {purpose} gives {working}{amount}.", about=[by])
    return amount


def _identity(healer: Character) -> str:
    return record_id(healer) or healer.external_id or healer.name


def medicine_attempt(
    healer: Character,
    patient: Character,
    sickbay: Sickbay = Sickbay.UNSPECIFIED,
    biology: Biology = Biology.UNSPECIFIED,
    xenology: str = "",
) -> Attempt:
    """Work out the healer's roll, or refuse a treatment that they may not try."""
    medicine = attempt(healer, "Medicine")
    medicine.others = [patient]
    require_need(patient)
    injuries = patient.injuries or Injuries()
    if hours := injuries.healer_waits.get(_identity(healer)):
        wait = f"must wait {counted(hours, 'more hour')}"
        raise refusal(
            "MUST_WAIT",
            lambda reader: f"{reader.name(person(healer))} failed with {reader.name(person(patient))}, and {wait}.",
        )
    needed = f"Xenology ({xenology})" if xenology else "Xenology"
    if biology == Biology.UNKNOWN and not rank_in(healer, needed):
        raise not_allowed("UNTRAINED", f"{called(healer)} needs {needed} to treat an unknown species.")
    if sickbay:
        medicine.terms.append(SICKBAY_BONUSES[sickbay])
    if biology == Biology.UNFAMILIAR:
        medicine.terms.append(("unfamiliar species", -2))
    if injuries.medi_frozen:
        medicine.terms.append(("medi-freeze", -2))
    return medicine


def treat(
    medicine: Attempt,
    patient: Character,
    mending: Mending,
    options: Options,
    roll: Narrator,
    who: Subject | None = None,
) -> tuple[Outcome, int]:
    """Roll Medicine, and return how it went and the Health regained."""
    assert medicine.character is not None
    outcome = check(medicine, MENDING_TARGETS[mending], roll)
    if not outcome.success:
        roll.cite("medicine-wait")
        waits = injuries_of(patient).healer_waits
        if len(waits) >= MOST_WAITS:
            del waits[min(sorted(waits), key=waits.__getitem__)]
        waits[_identity(medicine.character)] = WAIT_HOURS
        wait = f"must wait {WAIT_HOURS} hours to treat"
        roll.tell(lambda reader: f"{reader.name(medicine.roller)} {wait} {reader.name(who or person(patient))} again.")
        return outcome, 0
    if patient.injuries and 0 < patient.injuries.non_lethal < patient.max_health - patient.health:
        roll.cite("lethal-first")
    healed = restore(patient, roll_mending(mending, "the healing", options, roll, medicine.by), roll, who=who)
    if patient.condition == Condition.DYING:
        roll.cite("stabilising")
        stabilise(patient, roll, who)
    return outcome, healed


def dose(patient: Character, remedy: Remedy, roll: Narrator, who: Subject | None = None) -> int:
    """Return the Health regained."""
    require_need(patient, remedy)
    if error := objection(patient, remedy):
        roll.say(f"It does no good. {error.message}", about=[patient])
    elif remedy == Remedy.MEDI_PACK:
        return _apply_medi_pack(patient, roll, who)
    else:
        _apply_medi_freeze(patient, roll, who)
    return 0


def _apply_medi_pack(patient: Character, roll: Narrator, who: Subject | None) -> int:
    injuries = injuries_of(patient)
    injuries.wounds = max(injuries.wounds, 1)
    injuries.packed_wounds += 1
    roll.cite("medi-pack-wounds")
    return restore(patient, MEDI_PACK_HEALTH, roll, who=who)


def _apply_medi_freeze(patient: Character, roll: Narrator, who: Subject | None) -> None:
    injuries_of(patient).medi_frozen = True
    roll.say(
        f"{called(patient)} is frozen. Until Health is full, Medicine is at -2 and rest is half as quick.",
        about=[patient],
    )
    stabilise(patient, roll, who)


def try_revival(patient: Character, roll: Narrator) -> None:
    """Give the newly dead their chance in a recovery unit."""
    roll.cite("recovery-unit")
    face = roll.die(6, f"{called(patient)}'s revival", by=NOBODY, about=[patient])
    if face >= REVIVAL_TARGET:
        patient.condition = Condition.UNCONSCIOUS
    verdict = "revives" if face >= REVIVAL_TARGET else "cannot revive"
    line = f"The recovery unit rolls {face}, needing {REVIVAL_TARGET}, and {verdict} {called(patient)}."
    roll.say(line, about=[patient], plain=lambda reader: f"The recovery unit {verdict} {reader.name(person(patient))}.")


def hours_for_a_point(patient: Character) -> int:
    hours = 24 if patient.injuries and patient.injuries.medi_frozen else 12
    return hours // 2 if equipment.bonus(patient, "fast_healing") else hours


def _spends(hours: int) -> str:
    return f"passes {counted(hours, 'hour')}"


def pass_time(patient: Character, hours: int, care: Care, roll: Narrator) -> None:
    if care == Care.RECOVERY_UNIT:
        roll.cite("recovery-unit")
        stabilise(patient, roll)
    if patient.condition == Condition.DYING:
        raise not_allowed("PATIENT_DYING", f"{called(patient)} is dying, and must be stabilised before they can rest.")
    if patient.condition == Condition.DEAD:
        tell_figures(roll, person(patient), "is dead", _spends(hours))
        return
    afflictions.wear_off(patient, hours, roll)
    injuries = injuries_of(patient)
    injuries.healer_waits = {who: wait - hours for who, wait in sorted(injuries.healer_waits.items()) if wait > hours}
    points = 0
    if care == Care.NONE:
        injuries.rested_hours = 0 if hours else injuries.rested_hours
    else:
        points, injuries.rested_hours = divmod(injuries.rested_hours + hours, hours_for_a_point(patient))
    if care == Care.RECOVERY_UNIT:
        days, injuries.recovery_unit_hours = divmod(injuries.recovery_unit_hours + hours, 24)
        points += days
    bruises = min(hours, injuries.non_lethal)
    if patient.health < patient.max_health and (injuries.rested_hours or care == Care.NONE):
        roll.cite("rest-hours")
    line = (
        f"{counted(hours, 'hour')} for {called(patient)}: {points} from rest and care, {bruises} from fading bruises."
    )
    roll.say(line, about=[patient], plain=lambda reader: sentence(reader, person(patient), _spends(hours)))
    injuries.non_lethal -= bruises
    restore(patient, bruises + points, roll)
