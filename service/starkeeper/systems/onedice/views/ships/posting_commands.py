"""The Gamekeeper's commands to post someone to a ship's station, and to take an officer off the ship."""

from collections.abc import Iterator, Sequence
from functools import partial

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import listing
from starkeeper.engine.ids import record_id
from starkeeper.engine.views.offers import Answers, Offer, Option, choice
from starkeeper.engine.views.pieces import piece_of
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.ship_pb import (
    Ship,
    ShipOfficer,
    ShipStation,
)
from starkeeper.gen.onedice.v1.ship_service_pb import RefitShipRequest, ShipPosting
from starkeeper.systems.onedice.rules.campaign.aboard import is_aboard
from starkeeper.systems.onedice.rules.ships import postings
from starkeeper.systems.onedice.rules.ships.stations import STATION_SKILLS
from starkeeper.systems.onedice.views.ships.ship_facts import DUTIES

_OFFICERS = "Officers"


def offers(ship: Ship, at: Viewpoint) -> Iterator[Offer]:
    aboard = [_officer_option(place, officer) for place, officer in enumerate(ship.officers)]
    ashore = [one for one in at.others(Character) if not is_aboard(one.means, ship)]
    ashore.sort(key=lambda one: one.means.npc)
    fleet = [one.means for one in at.others(Ship)]
    ashore = [_with_their_ships(one, fleet) for one in ashore]
    taken = {station for officer in ship.officers for station in officer.stations}
    posts = [
        Option(post.name.lower(), enum_words(post), post, f"{DUTIES[post]}. Its skill is {STATION_SKILLS[post]}.")
        for post in sorted(DUTIES, key=taken.__contains__)
    ]
    posts.append(Option("any", "Every vacant station at which they are the best", ShipStation.UNSPECIFIED))
    yield Offer(
        "post",
        "Post someone to a station",
        partial(_post, ship),
        help="Their skill counts there, and their player works it. They keep their other stations.",
        group=_OFFICERS,
        targets=[*ashore, *aboard] if len(aboard) < postings.MOST_OFFICERS else aboard,
        questions=[choice("station", "Station", posts, checked=False)],
    )
    yield Offer(
        "dismiss",
        "Take an officer off the ship",
        lambda answers: RefitShipRequest(ship=ship, posting=ShipPosting(officer=answers.target, leaves=True)),
        help="Their stations fall vacant.",
        group=_OFFICERS,
        targets=aboard,
    )


def _with_their_ships(person: Option, fleet: Sequence[Ship]) -> Option:
    if names := listing(piece_of(ship).name for ship in fleet if is_aboard(person.means, ship)):
        return person._replace(help=f"Serves aboard {names} too, until you take them off it.")
    return person


def _officer_option(place: int, officer: ShipOfficer) -> Option:
    posts = listing(map(enum_words, officer.stations)) or "Any vacant station"
    return Option(record_id(officer.character) or f"officer-{place}", piece_of(officer.character).name, place, posts)


def _post(ship: Ship, answers: Answers) -> RefitShipRequest:
    """Build a posting. The target is an officer's index in the ship's list, or a character who is not yet aboard."""
    who = answers.target
    posting = ShipPosting(officer=who) if isinstance(who, int) else ShipPosting(character=who)
    posting.station = answers["station"]
    return RefitShipRequest(ship=ship, posting=posting)
