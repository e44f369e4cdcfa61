"""Psionic powers outside a fight: a command for each, since each asks its own questions."""

from collections.abc import Iterator
from functools import partial

from starkeeper.core.names import name_key
from starkeeper.core.wording import camel_case
from starkeeper.engine.views.offers import Answers, Offer, Option, Question, choice, flag, number
from starkeeper.gen.onedice.v1.character_pb import Character, Condition
from starkeeper.gen.onedice.v1.fight_action_pb import FightAction
from starkeeper.gen.onedice.v1.power_pb import Power, PowerUse, TelekinesisSize
from starkeeper.gen.onedice.v1.psionics_service_pb import RechargePsycoradicatorRequest, UsePowerRequest
from starkeeper.secrecy.subjects import subject_of
from starkeeper.systems.onedice.fight.effects import HEALTH_PER_SACRIFICE, chance_of
from starkeeper.systems.onedice.fight.powers import (
    HARMFUL,
    MAY_HAVE_A_TARGET,
    MOST_SACRIFICE,
    NEED_A_TARGET,
    POWERS,
    prepare,
)
from starkeeper.systems.onedice.rules import afflictions, equipment
from starkeeper.systems.onedice.rules.skills import rank_in
from starkeeper.systems.onedice.views.people.company import Company, Someone
from starkeeper.systems.onedice.views.people.questions import MODIFIER, modifiers
from starkeeper.systems.onedice.views.people.rolls import can_roll
from starkeeper.systems.onedice.views.people.staging import TARGET_ID, stage

GROUP = "Psionics"
UNTRAINED = "Psionics, untrained"
_RISK = "A die that shows 1 fails, and risks a backlash."
_ACTIVITIES = number("activities", "How many separate things are asked", 1, 20, 1)
_PLACE_KNOWN = choice(
    "known",
    "How well the place is known",
    [
        Option("somewhat", "Somewhat", ""),
        Option("well", "Well: 1 easier", "visited"),
        Option("hearsay", "Only from pictures or reports: 1 harder", "second_hand"),
    ],
    checked=False,
)
_DETAILS = ("sacrifice", "activities", "size", "miles", "in_sight", "visited", "minutes", "stressed")
"""The fields of a `PowerUse` that are filled from the answers with the same names."""


def offers(character: Character, company: Company) -> Iterator[Offer]:
    if equipment.carried_gear(character, "Psycoradicator"):
        yield from _psycoradicator(character, company)
    if company.owner.is_up and character.psi:
        for power in sorted(POWERS, key=lambda power: -rank_in(character, power.name)):
            if power.name != "Shielding" and can_roll(character, power.name):
                yield from _uses(character, power, company)


def _uses(character: Character, power: Power, company: Company) -> Iterator[Offer]:
    """Yield up to two commands for a power: one with no target, and one that is aimed at someone."""
    name = power.name
    key = name_key(name)
    group = GROUP if rank_in(character, name) else UNTRAINED
    about = " ".join(filter(None, (power.effect, f"Range: {power.range.lower()}.", power.cost, _RISK)))
    questions = [*_questions(character, power), *_extras(character, name, company)]
    use = partial(_offer, name=name, company=company, about=about, group=group)
    if name not in NEED_A_TARGET:
        yield use(key, name, questions=questions)
    if name in MAY_HAVE_A_TARGET:
        label = name if name in NEED_A_TARGET else f"{name} on someone"
        questions = [question for question in questions if question.key != "size"]
        yield use(f"{key}-on", label, questions=questions, targets=_targets(name, company))


def _questions(character: Character, power: Power) -> list[Question]:
    steps = [Option(str(step.target), f"{step.label} (needs {step.target})", step.miles) for step in power.steps]
    match power.name:
        case "Restore":
            most = min(max(character.health - 1, 1), MOST_SACRIFICE)
            return [number("sacrifice", f"Health to give up: each heals {HEALTH_PER_SACRIFICE}", 1, most, 1)]
        case "Suggestion":
            return [_ACTIVITIES]
        case "Telekinesis":
            sizes = [step._replace(means=TelekinesisSize(place)) for place, step in enumerate(steps, 1)]
            return [choice("size", "How big it is", sizes, checked=False)]
        case "Teleportation":
            far = choice("miles", "How far", [step._replace(means=float(step.means)) for step in steps], checked=False)
            return [far, flag("inSight", "The place is in sight"), flag("visited", "They have been there")]
        case "Remote Sensing":
            minutes = number("minutes", "Minutes to keep watching", 0, 120, 0)
            return [_PLACE_KNOWN, minutes, flag("stressed", "They are under stress")]
    return []


def _extras(character: Character, name: str, company: Company) -> Iterator[Question]:
    if character.stunt_points:
        if name not in HARMFUL:
            yield flag("succeed", "Spend a Stunt Point to succeed with no roll")
        yield flag("preventBacklash", "If the die shows 1, spend a Stunt Point to prevent the backlash")
    if company.is_gamekeeper:
        yield MODIFIER
        yield number("detectors", "Psi Detectors within 100 m", 0, 20, 0)
        if name == "Psi Sense" and company.characters:
            yield flag("everyone", "Every other character is in sight, but for the hidden", default=True)


def _targets(name: str, company: Company) -> list[Someone]:
    if name != "Restore":
        return company.likeliest(one for one in company.standing if isinstance(one.figures, Character))
    hurt = (one for one in company.characters if one.figures.health < one.figures.max_health)
    patients = (one for one in hurt if company.is_gamekeeper or one.figures.condition != Condition.DEAD)
    return company.neediest(patients)


def _use_of(name: str, answers: Answers) -> PowerUse:
    use = PowerUse(name=name)
    for field in _DETAILS:
        if answer := answers.get(camel_case(field)):
            setattr(use, field, answer)
    if field := answers.get("known"):
        setattr(use, field, True)
    if name == "Restore" and answers.target.figures.condition == Condition.DEAD:
        use.recently_dead = True
    return use


def _offer(
    key: str,
    label: str,
    *,
    name: str,
    company: Company,
    about: str,
    group: str,
    questions: list[Question],
    targets: list[Someone] | None = None,
    by_device: bool = False,
) -> Offer:
    character = company.owner.held

    def request(answers: Answers) -> UsePowerRequest:
        call = UsePowerRequest(user=character, modifiers=modifiers(answers))
        call.power = _use_of(name, answers)
        call.power.psycoradicator = by_device
        call.target = answers.target.held if answers.aims else None
        call.automatic_success = answers.get("succeed", False)
        call.prevent_backlash = answers.get("preventBacklash", False)
        if detectors := answers.get("detectors"):
            call.detectors = detectors
        if answers.get("everyone"):
            call.bystanders = [one.held for one in company.characters if not subject_of(one.figures).is_hidden()][:100]
        return call

    def chance(answers: Answers) -> float:
        call = request(answers)
        if call.automatic_success:
            return 1.0
        action = FightAction(power=call.power, modifiers=call.modifiers, target=TARGET_ID if answers.aims else "")
        scene, user = stage([character, *(one.figures for one in answers.targets)], company.options)
        return chance_of(scene, prepare(scene, user, action))

    harms_friends = name in HARMFUL and targets and company.is_friend(targets[0])
    return Offer(
        key,
        label,
        request,
        help=about,
        group=group,
        targets=None if targets is None else [one.as_target(one.state) for one in targets],
        questions=questions,
        confirm="This would harm someone on their own side. Go on?" if harms_friends else "",
        chance=chance,
    )


def _psycoradicator(character: Character, company: Company) -> Iterator[Offer]:
    yield _offer(
        "psycoradicator",
        "Use the Psycoradicator",
        name="Suggestion",
        company=company,
        about="Plants a belief or an order in someone within 10 metres. It needs no Psi, and drains the battery.",
        group=GROUP,
        questions=[_ACTIVITIES],
        targets=_targets("Suggestion", company),
        by_device=True,
    )
    if character.afflictions and character.afflictions.psycoradicator_uses:
        yield Offer(
            "recharge",
            "Recharge the Psycoradicator",
            lambda _: RechargePsycoradicatorRequest(character=character),
            help=f"A full battery has {afflictions.PSYCORADICATOR_USES} uses.",
            group=GROUP,
        )
