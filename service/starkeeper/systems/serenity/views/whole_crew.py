"""The Gamekeeper's commands for several of the crew at once. Every crew member's sheet offers them."""

from collections.abc import Iterator
from dataclasses import replace

from starkeeper.core.wording import counted, listing
from starkeeper.engine.views.offers import Answers, Offer, Option
from starkeeper.engine.views.pieces import is_of_the_party, own_id, piece_of
from starkeeper.gen.serenity.v1.character_pb import Character, Condition
from starkeeper.gen.serenity.v1.character_service_pb import AwardPlotPointsRequest, RefillPlotPointsRequest
from starkeeper.gen.serenity.v1.medicine_pb import Supplies
from starkeeper.gen.serenity.v1.medicine_service_pb import Convalescent, MendPatientsRequest, RestPatientsRequest
from starkeeper.systems.serenity.rules.characters import MOST_PLOT_POINTS
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.people import Person
from starkeeper.systems.serenity.rules.recovery import in_danger
from starkeeper.systems.serenity.views.care_commands import ACTIVITY, changes_by_the_hour, how_long, mending_questions
from starkeeper.systems.serenity.views.company import Companion
from starkeeper.systems.serenity.views.questions import AWARD

_MOST_AT_ONCE = 20


def offers(character: Character, others: list[Option], house: House) -> Iterator[Offer]:
    oneself = Option(own_id(character), piece_of(character).name, Companion(character, Person(character)))
    crew = [oneself, *(one for one in others if is_of_the_party(_sheet(one)))]
    living = [one for one in crew if _sheet(one).condition != Condition.DEAD]
    for offer in (_rest(living), _mend(living, house), _award(living), _refill(living)):
        yield replace(offer, group="The whole crew", most_targets=_MOST_AT_ONCE, gamekeeper_only=True)


def _sheet(member: Option) -> Character:
    companion: Companion = member.means
    return companion.person.sheet


def _given(answers: Answers) -> list[Character]:
    return [companion.given for companion in answers.targets]


def _with_harm(member: Option) -> Option:
    sheet = _sheet(member)
    danger = " Bleeding or dying." if in_danger(sheet) else ""
    return member._replace(help=f"{counted(sheet.wounds, 'wound')} and {sheet.stun} stun.{danger}")


def _with_plot_points(member: Option) -> Option:
    sheet = _sheet(member)
    return member._replace(help=f"Holds {sheet.plot_points}, and starts an episode with {sheet.starting_plot_points}.")


def _rest(crew: list[Option]) -> Offer:
    endangered = listing(one.label for one in crew if in_danger(_sheet(one)))
    return Offer(
        "crew-rest",
        "Rest for minutes or hours",
        lambda answers: RestPatientsRequest(
            patients=_given(answers), minutes=answers["minutes"], activity=answers["activity"]
        ),
        help="Stun and shock wear off, and the unconscious may wake. Bleeding and dying go on.",
        verb="Rest",
        targets=[_with_harm(one) for one in crew if changes_by_the_hour(_sheet(one))],
        questions=[how_long(is_urgent=bool(endangered)), ACTIVITY],
        confirm=endangered and f"Without first aid, {endangered} may not live. Let time pass?",
    )


def _mend(crew: list[Option], house: House) -> Offer:
    def build(answers: Answers) -> MendPatientsRequest:
        carer = answers.get("carer")
        patients = [one for one in answers.targets if one is not carer]
        if not patients:
            patients = [carer]
            carer = None
        return MendPatientsRequest(
            patients=[Convalescent(character=one.given, activity=answers["activity"]) for one in patients],
            days=answers["days"],
            carer=carer.given if carer else None,
            supplies=answers.get("supplies", Supplies.UNSPECIFIED),
        )

    hurt = [one for one in crew if _sheet(one).wounds or changes_by_the_hour(_sheet(one))]
    return Offer(
        "crew-mend",
        "Mend for days",
        build,
        help="A day of rest heals a wound, and a carer's roll another. The carer does not mend meanwhile. "
        "Anyone who is bleeding or dying needs first aid first.",
        verb="Mend",
        targets=[_with_harm(one) for one in hurt if not in_danger(_sheet(one))],
        questions=mending_questions([one for one in crew if one.means.is_able], house),
    )


def _award(crew: list[Option]) -> Offer:
    def build(answers: Answers) -> AwardPlotPointsRequest:
        first, *others = _given(answers)
        return AwardPlotPointsRequest(character=first, others=others, award=answers["award"])

    return Offer(
        "crew-award",
        "Award the crew plot points",
        build,
        help=f"Each who is chosen earns the whole award. Nobody holds more than {MOST_PLOT_POINTS}.",
        verb="Award",
        targets=[_with_plot_points(one) for one in crew if _sheet(one).plot_points < MOST_PLOT_POINTS],
        questions=[AWARD],
    )


def _refill(crew: list[Option]) -> Offer:
    due = [one for one in crew if _sheet(one).plot_points != _sheet(one).starting_plot_points]
    loses = any(_sheet(one).plot_points > _sheet(one).starting_plot_points for one in due)
    return Offer(
        "crew-refill",
        "Start the crew's next episode",
        lambda answers: RefillPlotPointsRequest(characters=_given(answers)),
        help="Their plot points go back to what they start with.",
        verb="Start it",
        targets=[_with_plot_points(one) for one in due],
        confirm="Whoever holds more than they start with will lose the rest. Go on?" if loses else "",
    )
