"""Letting time pass for the whole party, from any of their sheets."""

from collections.abc import Iterable

from starkeeper.core.wording import listing
from starkeeper.engine.views.offers import Answers, Offer, Option, Question, choice, flag, number
from starkeeper.engine.views.pieces import piece_of
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.gen.onedice.v1.campaign_pb import Campaign
from starkeeper.gen.onedice.v1.character_pb import Character, Condition
from starkeeper.gen.onedice.v1.clock_service_pb import PassDaysRequest
from starkeeper.gen.onedice.v1.healing_service_pb import Care
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.systems.onedice.rules.campaign.aboard import people_aboard
from starkeeper.systems.onedice.views.campaign import party
from starkeeper.systems.onedice.views.campaign.clock import campaign_at

GROUP = "Time"
CARE = [
    Option("rest", "Complete rest", Care.UNSPECIFIED, "Wounds mend, and bruises and sickness fade."),
    Option("about", "Up and about", Care.NONE, "Only bruises and sickness fade."),
    Option("unit", "In a recovery unit", Care.RECOVERY_UNIT, "Saves the dying, and adds 1 Health a day to rest."),
]
_UNITS = [Option("days", "Days", 24), Option("hours", "Hours", 1)]
_MOST_SHIPS = 50
_MOST_PEOPLE = 200


def how_long(hours: int = 24) -> list[Question]:
    length, unit = (hours, "hours") if hours % 24 else (hours // 24, "days")
    return [number("length", "How long", 1, 365, length), choice("unit", "In", _UNITS, default=unit, checked=False)]


def hours_in(answers: Answers) -> int:
    return int(answers["length"] * answers["unit"])


def dying(people: Iterable[Character]) -> list[str]:
    """Return the names of the dying. Time cannot pass for the party until they are treated."""
    down = (one for one in people if one.condition == Condition.DYING and one.secrecy is None)
    return list(dict.fromkeys(piece_of(one).name for one in down))


def for_the_party(owner: Campaign | Ship | Character, at: Viewpoint) -> Offer:
    ships = [owner] if isinstance(owner, Ship) else []
    ships = [*ships, *(one.means for one in party.ships(at))][:_MOST_SHIPS]
    people = [owner] if isinstance(owner, Character) else []
    people = [*people, *(one.means for one in party.adventurers(at))][:_MOST_PEOPLE]
    campaign = owner if isinstance(owner, Campaign) else campaign_at(at)

    questions = how_long((isinstance(owner, Ship) and owner.repair_wait_hours) or 24)
    everyone = [*people, *(one for ship in ships for one in people_aboard(ship))]
    urgent = listing(dying(everyone))
    if urgent or any(one.health < one.max_health for one in everyone):
        questions.append(choice("care", "How the hurt spend it", CARE[-1:] if urgent else CARE, checked=False))
    if unplaced := listing(piece_of(ship).name for ship in ships if ship.position is None):
        questions.append(flag("atPort", f"In port, where no fuel is burnt: {unplaced}", default=True))

    def request(answers: Answers) -> PassDaysRequest:
        care = answers.get("care", Care.UNSPECIFIED)
        at_port = answers.get("atPort", False)
        return PassDaysRequest(
            hours=hours_in(answers), ships=ships, characters=people, care=care, at_port=at_port, campaign=campaign
        )

    return Offer(
        "wait",
        "Let time pass",
        request,
        help="The date moves on for the whole party and their ships. People heal, waits run out and payments fall due.",
        group=GROUP,
        questions=questions,
        confirm=urgent and f"Only a recovery unit would keep {urgent} alive that long. Is there one to hand?",
        gamekeeper_only=True,
    )
