"""What the Gamekeeper hands out: Experience, Stunt Points, gear and first aid."""

from collections.abc import Iterator

from starkeeper.engine.views.offers import Answers, Offer, Option, choice, number
from starkeeper.gen.onedice.v1.character_pb import Character, Condition
from starkeeper.gen.onedice.v1.experience_service_pb import AwardExperienceRequest, Goal, GoalKind
from starkeeper.gen.onedice.v1.stunt_service_pb import RefillStuntPointsRequest
from starkeeper.systems.onedice.rules import experience
from starkeeper.systems.onedice.views.people import care, gifts, shops
from starkeeper.systems.onedice.views.people.company import Company
from starkeeper.systems.onedice.views.people.questions import party_of, party_question

GROUP = "Gamekeeper"
ROLEPLAY = 10
"""The Experience for good roleplay, for each level. It is the least that the book suggests (p.94)."""
_GOALS = {GoalKind.MINOR: "A minor goal", GoalKind.MAJOR: "A major goal", GoalKind.CAMPAIGN: "The campaign's end"}
_REASON = choice(
    "reason",
    "What for",
    [
        *(Option(kind.name.lower(), f"{name}: {experience.GOALS[kind]}", kind) for kind, name in _GOALS.items()),
        Option("roleplay", f"Good roleplay: {ROLEPLAY} for each level"),
    ],
    checked=False,
)


def offers(character: Character, company: Company) -> Iterator[Offer]:
    if not company.is_gamekeeper or character.condition == Condition.DEAD:
        return
    if not character.npc:
        yield _award(character, company)
        yield _victory(character, company)
    yield from _refill(character, company)
    yield shops.gift(character, company.options, GROUP)
    yield from gifts.inventions(character, company.options, GROUP)
    yield from care.supplied(character, GROUP)


def _refill(character: Character, company: Company) -> Iterator[Offer]:
    """Offer to refill Stunt Points. An Adventurer who has all of theirs can still refill the rest of the party's."""

    def is_short(one: Character) -> bool:
        return one.stunt_points < one.max_stunt_points

    def request(answers: Answers) -> RefillStuntPointsRequest:
        others = [one.held for one in company.party] if answers.get("party", True) else []
        return RefillStuntPointsRequest(characters=[character, *others])

    if is_short(character) or any(is_short(one.figures) for one in company.party):
        yield Offer(
            "refill",
            "Refill Stunt Points" if is_short(character) else "Refill the party's Stunt Points",
            request,
            help="At the start of each game. They go back to their full number.",
            group=GROUP,
            questions=party_question(company.party) if is_short(character) else [],
            gamekeeper_only=True,
        )


def _award(character: Character, company: Company) -> Offer:
    def request(answers: Answers) -> AwardExperienceRequest:
        call = AwardExperienceRequest(characters=party_of(character, company.party, answers))
        if answers["amount"] is not None:
            call.amount = answers["amount"]
        elif answers["reason"]:
            call.goals = [Goal(kind=answers["reason"])]
        else:
            call.roleplay = ROLEPLAY
        return call

    return Offer(
        "award",
        "Award Experience",
        request,
        help="Each of them gets the whole amount, and goes up any level that it reaches.",
        group=GROUP,
        questions=[
            _REASON,
            number("amount", "Or an amount of your own", 1, 100_000, None),
            *party_question(company.party),
        ],
        gamekeeper_only=True,
    )


def _victory(character: Character, company: Company) -> Offer:
    fallen = (one for one in company.characters if not one.is_up and not one.is_adventurer)
    unpaid = [one for one in fallen if one.figures.experience_value and not one.figures.experience_paid]
    return Offer(
        "award-victory",
        "Award Experience for a victory",
        lambda answers: AwardExperienceRequest(
            characters=party_of(character, company.party, answers), defeated=[one.held for one in answers.targets]
        ),
        help="The winners share what the fallen are worth. Each foe pays once, and a fight pays for its own.",
        group=GROUP,
        targets=[one.as_target(f"Worth {one.figures.experience_value:,}") for one in unpaid],
        most_targets=100,
        questions=party_question(company.party),
        gamekeeper_only=True,
    )
