"""Treating, dosing, resting and waking."""

from collections.abc import Iterator

from starkeeper.core.wording import counted
from starkeeper.engine.views.offers import Answers, Offer, Option, choice
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.gen.onedice.v1.character_pb import Character, Condition
from starkeeper.gen.onedice.v1.equipment_pb import Gear
from starkeeper.gen.onedice.v1.hazard_service_pb import WakePatientsRequest
from starkeeper.gen.onedice.v1.healing_service_pb import (
    Biology,
    Care,
    DosePatientRequest,
    Mending,
    Remedy,
    RestPatientsRequest,
    Sickbay,
    TreatPatientRequest,
)
from starkeeper.systems.onedice.rules import equipment, healing
from starkeeper.systems.onedice.rules.campaign.aboard import is_aboard
from starkeeper.systems.onedice.rules.checks import check_chance
from starkeeper.systems.onedice.rules.skills import rank_in
from starkeeper.systems.onedice.views.campaign import party, waiting
from starkeeper.systems.onedice.views.campaign.clock import campaign_at
from starkeeper.systems.onedice.views.people.company import Company, Someone
from starkeeper.systems.onedice.views.people.questions import MODIFIER, modifiers

GROUP = "Healing"
_AMOUNTS = {Mending.HALF_DIE: "Half a die", Mending.ONE_DIE: "One die", Mending.DOUBLE_DIE: "A die doubled"}
_MENDING = choice(
    "mending",
    "How much Health to try for",
    [
        Option(mending.name.lower(), f"{_AMOUNTS[mending]}: needs {target}", mending)
        for mending, target in healing.MENDING_TARGETS.items()
    ],
    checked=False,
)
_SICKBAY = choice(
    "sickbay",
    "Where",
    [
        Option("nowhere", "No sickbay", Sickbay.UNSPECIFIED),
        *(
            Option(sickbay.name.lower(), f"{name.capitalize()}: {bonus:+}", sickbay)
            for sickbay, (name, bonus) in healing.SICKBAY_BONUSES.items()
        ),
    ],
    checked=False,
)
_REMEDIES = {
    Remedy.MEDI_PACK: f"Restores {healing.MEDI_PACK_HEALTH} Health with no roll, once for each wound.",
    Remedy.MEDI_FREEZE: "Stops someone dying, with no roll. They then heal more slowly until their Health is full.",
}


def offers(character: Character, company: Company) -> Iterator[Offer]:
    if company.owner.is_up:
        if rank_in(character, "Medicine"):
            yield _treat(character, company)
        for remedy, name in healing.REMEDIES.items():
            if supply := equipment.carried_gear(character, name):
                yield _dose(character, remedy, supply, company)
    if character.condition == Condition.DEAD:
        yield _revive(character)
        return
    if character.afflictions and (minutes := character.afflictions.unconscious_minutes):
        yield Offer(
            "wake",
            "Wait for them to come round",
            lambda _: WakePatientsRequest(patients=[character]),
            help=f"The knockout wears off after {counted(minutes, 'minute')}.",
            group=GROUP,
        )


def _patients(company: Company, remedy: Remedy = Remedy.UNSPECIFIED) -> list[Option]:
    everyone = (company.owner, *company.characters)
    needy = (one for one in everyone if healing.objection(one.figures, remedy) is None)
    return [one.as_target(one.state) for one in company.neediest(needy)]


def _other(patient: Someone, healer: Character) -> Character | None:
    return None if patient.held is healer else patient.held


def _treat(healer: Character, company: Company) -> Offer:
    def request(answers: Answers) -> TreatPatientRequest:
        return TreatPatientRequest(
            healer=healer,
            patient=_other(answers.target, healer),
            mending=answers["mending"],
            biology=answers["biology"],
            sickbay=answers.get("sickbay", Sickbay.UNSPECIFIED),
            modifiers=modifiers(answers),
        )

    def chance(answers: Answers) -> float:
        call = request(answers)
        medicine = healing.medicine_attempt(healer, answers.target.figures, call.sickbay, call.biology)
        return check_chance(medicine.modify(call.modifiers), healing.MENDING_TARGETS[call.mending])

    species = [Option("known", "Familiar", Biology.UNSPECIFIED), Option("alien", "Not studied: -2", Biology.UNFAMILIAR)]
    if rank_in(healer, "Xenology"):
        species.append(Option("new", "Wholly new: Xenology lets them try", Biology.UNKNOWN))
    return Offer(
        "treat",
        "Treat wounds",
        request,
        help="Roll Medicine to restore Health, or to save the dying. "
        f"After a failure, this healer must wait {healing.WAIT_HOURS} hours to try that patient again.",
        group=GROUP,
        targets=_patients(company),
        questions=[
            _MENDING,
            choice("biology", "The patient's species", species, checked=False),
            *([_SICKBAY, MODIFIER] if company.is_gamekeeper else []),
        ],
        chance=chance,
    )


def _dose(healer: Character, remedy: Remedy, supply: Gear, company: Company) -> Offer:
    name = healing.REMEDIES[remedy].lower()
    patients = _patients(company, remedy)
    if remedy == Remedy.MEDI_FREEZE:
        patients = [one for one in patients if one.means.figures.condition == Condition.DYING]
    return Offer(
        name,
        f"Use a {name} ({supply.quantity:,} left)",
        lambda answers: DosePatientRequest(healer=healer, patient=_other(answers.target, healer), remedy=remedy),
        help=_REMEDIES[remedy],
        group=GROUP,
        targets=patients,
    )


def supplied(patient: Character, group: str) -> Iterator[Offer]:
    """Offer the Gamekeeper a remedy that comes from nobody's gear."""
    useful = [Remedy.MEDI_PACK, *([Remedy.MEDI_FREEZE] if patient.condition == Condition.DYING else [])]
    remedies = [
        Option(healing.REMEDIES[remedy].lower(), healing.REMEDIES[remedy], remedy, _REMEDIES[remedy])
        for remedy in useful
        if healing.objection(patient, remedy) is None
    ]
    if remedies:
        yield Offer(
            "dose",
            "Give first aid",
            lambda answers: DosePatientRequest(patient=patient, remedy=answers["remedy"]),
            help="It comes from a locker or a passer-by, and not from anyone's gear.",
            group=group,
            questions=[choice("remedy", "With what", remedies, checked=False)],
            gamekeeper_only=True,
        )


def _time_would_help(character: Character) -> bool:
    ills = character.afflictions
    is_afflicted = ills is not None and bool(ills.jump_sickness_hours or ills.psi_stun_hours or ills.psi_day)
    return character.health < character.max_health or character.injuries is not None or is_afflicted


def resting(character: Character, at: Viewpoint) -> Iterator[Offer]:
    """Offer to let time pass.

    Adventurers heal whenever time passes for the party, so their `rest` command is only for time that they missed.
    """
    if not at.is_gamekeeper or character.condition == Condition.DEAD:
        return
    has_clock = campaign_at(at) is not None
    with_the_party = not character.npc or any(is_aboard(character, one.means) for one in party.ships(at))
    if not character.npc and (_time_would_help(character) or not has_clock):
        yield waiting.for_the_party(character, at)
    if _time_would_help(character) and (has_clock or character.npc):
        yield _rest(character, with_the_party)


def _rest(character: Character, with_the_party: bool) -> Offer:
    hours = healing.hours_for_a_point(character)
    twice = "They heal already whenever time passes for the party. Is this for time that they missed?"
    return Offer(
        "rest",
        "Catch up on missed rest" if with_the_party else "Let them rest",
        lambda answers: RestPatientsRequest(
            patients=[character], hours=waiting.hours_in(answers), care=answers["care"]
        ),
        help=f"It is for them alone, and the date stays as it is. Complete rest restores 1 Health every {hours} hours.",
        group=GROUP,
        questions=[*waiting.how_long(hours), choice("care", "How it is spent", waiting.CARE)],
        confirm=twice if with_the_party else "",
    )


def _revive(character: Character) -> Offer:
    return Offer(
        "revive",
        "Try to revive in a recovery unit",
        lambda _: RestPatientsRequest(patients=[character], hours=24, care=Care.RECOVERY_UNIT, revive=True),
        help="Only for someone who has just died. If it works, they spend a day in the unit and wake.",
        group=GROUP,
        chance=lambda _: (7 - healing.REVIVAL_TARGET) / 6,
        gamekeeper_only=True,
    )
