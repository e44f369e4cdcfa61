"""The command for first aid, and for putting out a fire."""

from functools import partial

from starkeeper.engine.views.offers import TARGET, Answers, Offer, Option, choice
from starkeeper.gen.onedice.v1.fight_action_pb import FightAction, FightExtinguish, FightTreatment, Stunt
from starkeeper.gen.onedice.v1.healing_service_pb import Mending, Remedy
from starkeeper.systems.onedice.fight import aid
from starkeeper.systems.onedice.fight.fighters import Fighter
from starkeeper.systems.onedice.rules import equipment, healing
from starkeeper.systems.onedice.rules.checks import check_chance
from starkeeper.systems.onedice.views.fight.surroundings import OFF_GUARD, Surroundings, buying


def _medicine(value: str, amount: str, mending: Mending) -> Option:
    number = healing.MENDING_TARGETS[mending]
    effect = f"Needs a total of {number}, and saves the dying. If you fail, you cannot try again on them for a day."
    return Option(value, f"Medicine: heal {amount}", FightTreatment(mending=mending), effect)


_WAYS = (
    Option("fire", "Put out the fire", None, "It needs no roll."),
    _medicine("little", "half a die", Mending.HALF_DIE),
    _medicine("more", "one die", Mending.ONE_DIE),
    _medicine("most", "one die times two", Mending.DOUBLE_DIE),
    Option(
        "pack",
        "Use up a Medi-Pack",
        FightTreatment(remedy=Remedy.MEDI_PACK),
        f"Heals {healing.MEDI_PACK_HEALTH} with no roll, once for each wound.",
    ),
    Option(
        "freeze",
        "Use up a Medi-Freeze",
        FightTreatment(remedy=Remedy.MEDI_FREEZE),
        "Saves the dying with no roll, but they heal slowly afterwards.",
    ),
)


def offer(around: Surroundings) -> Offer:
    actor = around.actor
    patients = [one for one in [actor, *around.beside] if around.is_friend(one) or not one.up]
    patients.sort(key=lambda one: (not around.is_friend(one), not around.is_in_danger(one), _share_left(around, one)))
    return Offer(
        "aid",
        "Put out the fire" if patients[0].state.burning else "Give first aid",
        partial(_action, around),
        help=f"Help yourself, or someone within reach. {OFF_GUARD}",
        group="Help",
        actor=actor,
        targets=patients,
        target_help=partial(_plight, around),
        questions=[choice("how", "How", _ways(around, patients[0]), depends_on=TARGET), *buying(actor, "how")],
        chance=partial(_chance, around),
    )


def _ways(around: Surroundings, patient: Fighter) -> list[Option]:
    """Sort the kinds of first aid. For the dying, a Medi-Pack is first, and so is a Medi-Freeze in their last round."""
    last_round = patient.state.dies_after_round
    leading = ["fire"]
    if last_round:
        leading.append("pack")
    if last_round == around.scene.round:
        leading.append("freeze")
    return sorted(_WAYS, key=lambda way: way.value not in leading)


def is_urgent(around: Surroundings) -> bool:
    return any(map(around.is_in_danger, [around.actor, *around.beside]))


def _share_left(around: Surroundings, patient: Fighter) -> float:
    character = patient.character
    return character.health / character.max_health if character and around.knows(patient) else 1


def _plight(around: Surroundings, patient: Fighter) -> str:
    if patient.state.burning:
        return "On fire"
    if patient.state.dies_after_round:
        return f"Dies at the end of round {patient.state.dies_after_round}"
    character = patient.character
    return f"Health {character.health} of {character.max_health}" if character and around.knows(patient) else ""


def _action(around: Surroundings, answers: Answers) -> FightAction | None:
    treatment = answers["how"]
    patient = answers.target
    stunt = answers.get("stunt", Stunt.UNSPECIFIED)
    if treatment is None:
        return FightAction(target=patient.id, extinguish=FightExtinguish(), stunt=stunt)
    if treatment.remedy and not _is_worth_offering(around, patient, treatment.remedy):
        return None
    return FightAction(target=patient.id, treat=treatment, stunt=stunt)


def _is_worth_offering(around: Surroundings, patient: Fighter, remedy: Remedy) -> bool:
    """A concealed patient's own remedy is never offered, because the offer would reveal what they carry."""
    healer = around.actor.character
    is_own = healer is not None and equipment.carried_gear(healer, healing.REMEDIES[remedy]) is not None
    return (is_own or around.knows(patient)) and aid.seems_to_need(around.actor, patient, remedy)


def _chance(around: Surroundings, answers: Answers) -> float:
    treatment = answers["how"]
    if treatment is None or treatment.remedy or answers.get("stunt"):
        return 1.0
    medicine = aid.medicine_roll(around.scene, around.actor, answers.target, treatment)
    return check_chance(medicine, healing.MENDING_TARGETS[treatment.mending])
