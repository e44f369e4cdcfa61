"""The Gamekeeper's command for a rest. Each party member's sheet offers it for the whole party."""

from starkeeper.core.wording import listing
from starkeeper.engine.views.offers import Answers, Offer, Option, flag, number
from starkeeper.engine.views.pieces import is_of_the_party, own_id, piece_of
from starkeeper.gen.adventure.v1.character_pb import Character, Vehicle
from starkeeper.gen.adventure.v1.support_service_pb import RestPartyRequest
from starkeeper.systems.adventure.rules.characters import MOTIVATION
from starkeeper.systems.adventure.rules.rest import HIT_POINTS_A_NIGHT

_MOST_AT_ONCE = 20


def offer(character: Character, others: list[Option]) -> Offer:
    party = [Option(own_id(character), piece_of(character).name, character)]
    if is_of_the_party(character):
        party += [one for one in others if is_of_the_party(one.means)]
    return Offer(
        "rest",
        "Rest and recover",
        _request,
        help=f"Any rest clears Stress. Sleep restores all Stun Points, and {HIT_POINTS_A_NIGHT} Hit Points a night.",
        verb="Rest",
        group="Care",
        targets=[one._replace(help=needs) for one in party if (needs := _needs(one.means))],
        most_targets=_MOST_AT_ONCE,
        questions=[
            number("nights", "Nights of sleep", 0, 30, 1),
            flag("motivation", f"Bring Motivation back up to {MOTIVATION}"),
        ],
        gamekeeper_only=True,
    )


def _request(answers: Answers) -> RestPartyRequest:
    return RestPartyRequest(
        characters=[one for one in answers.targets if isinstance(one, Character)],
        vehicles=[one for one in answers.targets if isinstance(one, Vehicle)],
        nights=answers["nights"],
        renews_motivation=answers["motivation"],
    )


def _needs(thing: Character | Vehicle) -> str:
    """Say what a rest could restore, or return an empty string if there is nothing."""
    needs = [f"{thing.stress} Stress"] if thing.stress else []
    if isinstance(thing, Character):
        if thing.hit_points < thing.max_hit_points:
            needs.append(f"{thing.hit_points} of {thing.max_hit_points} Hit Points")
        if thing.stun_points < thing.max_stun_points:
            needs.append(f"{thing.stun_points} of {thing.max_stun_points} Stun Points")
        if thing.motivation < MOTIVATION:
            needs.append(f"{thing.motivation} Motivation")
    return listing(needs)
