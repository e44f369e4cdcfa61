"""A character's commands for giving care and getting well."""

from collections.abc import Iterator

from starkeeper.engine.narrator import Narrator
from starkeeper.engine.views.offers import TARGET, Answers, Offer, Option, Question, choice, number, rare
from starkeeper.engine.views.pieces import own_id
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.gen.serenity.v1 import medicine_service_pb as pb
from starkeeper.gen.serenity.v1.character_pb import Character, Condition
from starkeeper.gen.serenity.v1.medicine_pb import Setting, Supplies, Treatment
from starkeeper.systems.serenity.rules import medicine
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.odds import Chances
from starkeeper.systems.serenity.rules.people import Person
from starkeeper.systems.serenity.rules.pools import skill_part, stake
from starkeeper.systems.serenity.rules.recovery import HOUR, in_danger
from starkeeper.systems.serenity.rules.rolls import COMPLEX_FACTOR, MOST_ROLLS
from starkeeper.systems.serenity.views.company import Companion
from starkeeper.systems.serenity.views.questions import difficulty, stakes_in, stakes_questions

_GROUP = "Health"
_SUPPLIES = {
    Supplies.STANDARD: "A standard unit",
    Supplies.EMERGENCY: "An emergency unit",
    Supplies.SPECIAL: "One of Nika's special units",
    Supplies.LIMITED: "Half a standard unit",
    Supplies.IMPROVISED: "Rags and tape",
}
_TREATMENTS = [
    Option(
        "first-aid", "First aid (11)", Treatment.FIRST_AID, "Stops bleeding, saves the dying, gets the helpless up."
    ),
    Option(
        "pressure", "Pressure on the wound (3)", Treatment.PRESSURE, "Slows bleeding at rest, and needs no supplies."
    ),
]
_SETTINGS = [
    Option("quiet", "Somewhere quiet", Setting.UNSPECIFIED),
    Option("busy", "Among distractions", Setting.LIGHT_DISTRACTION),
    Option("fight", "Under fire", Setting.HEAVY_DISTRACTION),
    Option("ambulance", "In an ambulance", Setting.AMBULANCE),
    Option("sick-bay", "In a sick bay", Setting.SICK_BAY),
    Option("hospital", "In a Core hospital", Setting.CORE_HOSPITAL),
]
ACTIVITY = choice(
    "activity",
    "Doing what",
    [
        Option("rest", "Resting", pb.Activity.REST),
        Option("moderate", "Light work", pb.Activity.MODERATE, "Wounds heal half as fast."),
        Option("strenuous", "Hard work", pb.Activity.STRENUOUS, "Nothing heals, and wounds may get worse."),
    ],
    checked=False,
)
_SPANS = {"1 minute": 1, "10 minutes": 10, "1 hour": HOUR, "2 hours": 2 * HOUR, "8 hours": 8 * HOUR, "A day": 24 * HOUR}


def _supplies(house: House, *first: Option) -> Question:
    roll = Narrator.for_trial()
    options = [
        Option(kind.name.lower(), f"{words}: {medicine.bill(kind, 1, house, roll, ())[1]} credits a roll", kind)
        for kind, words in _SUPPLIES.items()
    ]
    return choice("supplies", "With what", [*first, *options], checked=False)


def treatment_questions(house: House) -> list[Question]:
    return [choice("treatment", "What to try", _TREATMENTS, depends_on=TARGET), _supplies(house)]


def _needs_first_aid(patient: Character) -> bool:
    return in_danger(patient) or patient.condition == Condition.INCAPACITATED


def offers(character: Character, others: list[Option], house: House, at: Viewpoint) -> Iterator[Offer]:
    if character.condition == Condition.ACTIVE:
        living = [other for other in others if other.means.person.sheet.condition != Condition.DEAD]
        living.sort(key=lambda other: (other.means.person.sheet.npc, -other.means.person.sheet.condition))
        yield _first_aid(character, living, house, at)
        yield _surgery(character, living, house)
        yield Offer(
            "second-wind",
            "Second wind",
            lambda _: pb.TakeSecondWindRequest(character=character),
            help="Shake off a roll of Vitality or Willpower in stun, once a day.",
            group=_GROUP,
        )
    if changes_by_the_hour(character):
        yield _rest(character)
    if character.wounds:
        yield _mend(character, others, house)


def changes_by_the_hour(character: Character) -> bool:
    is_waiting = character.injuries is not None and character.injuries.second_wind_wait
    is_unwell = character.stun or character.shock or character.condition == Condition.UNCONSCIOUS
    return bool(is_unwell or is_waiting or in_danger(character))


def _first_aid(healer: Character, others: list[Option], house: House, at: Viewpoint) -> Offer:
    oneself = Option(own_id(healer), healer.name or "Yourself", Companion(healer, Person(healer)), "Yourself")
    questions = treatment_questions(house)
    if at.is_gamekeeper:
        questions.append(choice("setting", "Where", _SETTINGS, checked=False))

    def build(answers: Answers) -> pb.TreatPatientRequest:
        return pb.TreatPatientRequest(
            healer=healer,
            patient=None if answers.target.given is healer else answers.target.given,
            treatment=answers["treatment"],
            supplies=answers["supplies"],
            setting=answers.get("setting", Setting.UNSPECIFIED),
            stakes=stakes_in(answers),
        )

    def chance(answers: Answers) -> float:
        request = build(answers)
        supplies = medicine.supplies_for(request.treatment, request.supplies)
        pool = medicine.first_aid_pool(Person(healer), supplies, request.setting, house, Narrator.for_trial())
        if request.patient is None:
            pool.skill_steps.append(medicine.self_treatment(healer))
        return Chances(stake(pool, request.stakes)).of_success(medicine.difficulty_of(request.treatment))

    return Offer(
        "first-aid",
        "First aid",
        build,
        help="Roll Alertness and Medical Expertise for someone who is bleeding, dying or helpless.",
        group=_GROUP,
        targets=[patient for patient in [*others, oneself] if _needs_first_aid(patient.means.person.sheet)],
        questions=[*questions, *map(rare, stakes_questions(healer))],
        chance=chance,
    )


def _needs_surgery(patient: Character) -> bool:
    is_mending = patient.injuries is not None and patient.injuries.on_the_mend
    return _needs_first_aid(patient) or (patient.wounds > 0 and not is_mending)


def _surgery(healer: Character, others: list[Option], house: House) -> Offer:
    return Offer(
        "surgery",
        "Operate",
        lambda answers: pb.PerformSurgeryRequest(
            healer=healer,
            patient=answers.target.given,
            difficulty_name=answers["difficulty"],
            supplies=answers["supplies"],
            max_rolls=answers["rolls"],
            stakes=stakes_in(answers),
        ),
        help=f"Rolls add up to {COMPLEX_FACTOR} times the difficulty. Then bleeding stops, and wounds start to mend.",
        group=_GROUP,
        targets=[patient for patient in others if _needs_surgery(patient.means.person.sheet)],
        questions=[
            difficulty(),
            _supplies(house),
            rare(number("rolls", "The most rolls that there are supplies for", 1, MOST_ROLLS, 10)),
            *map(rare, stakes_questions(healer)),
        ],
        gamekeeper_only=True,
    )


def how_long(*, is_urgent: bool) -> Question:
    usual = 1 if is_urgent else 8 * HOUR
    spans = sorted(
        (Option(str(span), label, span) for label, span in _SPANS.items()), key=lambda one: one.means != usual
    )
    return choice("minutes", "How long", spans, checked=False)


def _rest(patient: Character) -> Offer:
    return Offer(
        "rest",
        "Let minutes or hours pass",
        lambda answers: pb.RestPatientsRequest(
            patients=[patient], minutes=answers["minutes"], activity=answers["activity"]
        ),
        help="Stun and shock wear off, and the unconscious may wake. Bleeding and dying go on.",
        group=_GROUP,
        questions=[how_long(is_urgent=in_danger(patient)), ACTIVITY],
        confirm="They are bleeding or dying, and may not live. Let time pass?" if in_danger(patient) else "",
        gamekeeper_only=True,
    )


def mending_questions(others: list[Option], house: House) -> list[Question]:
    questions = [number("days", "Days", 1, 60, 1), ACTIVITY]
    if carers := [one for one in others if skill_part(one.means.person.sheet, medicine.MEDICAL_EXPERTISE).step]:
        questions.append(choice("carer", "Cared for by", [Option("nobody", "Nobody"), *carers]))
        questions.append(_supplies(house, Option("nothing", "No supplies", Supplies.UNSPECIFIED)))
    return questions


def _mend(patient: Character, others: list[Option], house: House) -> Offer:
    def build(answers: Answers) -> pb.MendPatientsRequest:
        carer = answers.get("carer")
        return pb.MendPatientsRequest(
            patients=[pb.Convalescent(character=patient, activity=answers["activity"])],
            days=answers["days"],
            carer=carer.given if carer else None,
            supplies=answers.get("supplies", Supplies.UNSPECIFIED),
        )

    help = "Once an Endurance roll starts the mending, a day of rest heals a wound. A carer's roll heals another."
    return Offer(
        "mend",
        "Let days pass, to heal wounds",
        build,
        help=help,
        group=_GROUP,
        questions=mending_questions(others, house),
        gamekeeper_only=True,
    )
