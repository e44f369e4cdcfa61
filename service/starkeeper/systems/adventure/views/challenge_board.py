"""Shows any challenge as a scene, with the party and the challenge's own board. Each function takes a viewer's copy."""

from collections.abc import Iterator, Mapping
from typing import Any

from starkeeper.engine.views.pieces import section
from starkeeper.engine.views.reveals import participants_in
from starkeeper.gen.adventure.v1.catalog_service_pb import ChallengeGuide
from starkeeper.gen.adventure.v1.challenge_pb import Challenge, Participant
from starkeeper.gen.adventure.v1.options_pb import Options
from starkeeper.gen.v1.board_pb import Section
from starkeeper.gen.v1.play_pb import Turn
from starkeeper.gen.v1.view_pb import Piece, Scene
from starkeeper.secrecy.subjects import OPAQUE
from starkeeper.systems.adventure.catalog import GUIDES, role_for
from starkeeper.systems.adventure.challenge.members import Member
from starkeeper.systems.adventure.challenge.setup import game_of
from starkeeper.systems.adventure.views import character_sheet, vehicle_sheet
from starkeeper.systems.adventure.views.boards import PLAYERS, Party
from starkeeper.systems.adventure.views.challenges import CHALLENGE_VIEWS

_ROLLS = section(
    "Rolling a skill",
    ("Your dice", "Each scores a Hit on 3 faces of 8, and two Hits on 1."),
    ("Focus", "This face scores nothing, unless you spend a Focus token."),
    ("Dice against you", "Each cancels one of yours on 3 faces of 8."),
    ("Stress", "What you cannot bear costs Hit Points. If you fall, you lose."),
)
_NO_SKILL_ROLLS = ("diagnosis", "scanner", "speech")


def picture(challenge: Challenge) -> Scene:
    key = game_of(challenge).key
    guide = GUIDES.find(key)
    party = _party(challenge, guide)
    drawn = CHALLENGE_VIEWS[key].picture(getattr(challenge, key), party)
    rules = [_die(guide, drawn.die)]
    if key not in _NO_SKILL_ROLLS:
        rules.append(_ROLLS)
    reference = (Section(title=part.title, facts=part.facts, reference=True) for part in rules)
    sections = [*drawn.board.facts, *reference]
    drawn.board.facts = [part for part in sections if part.facts]
    pieces = [*party.members.values(), *filter(None, [party.vehicle]), *drawn.foes]
    return Scene(title=guide.title, goal=drawn.goal, help=drawn.help, pieces=pieces, board=drawn.board)


def _party(challenge: Challenge, guide: ChallengeGuide) -> Party:
    lead = None
    members = {}
    for place, participant in enumerate(challenge.participants):
        leads = place == 0 and not participant.id.startswith(("ally-", OPAQUE))  # A hidden lead is not in the copy.
        members[participant.id] = piece = _member(participant, leads=leads)
        piece.subtitle = role_for(guide).name if leads else "Ally"
        if leads:
            lead = piece
    vehicle = None
    if challenge.vehicle is not None:
        vehicle = vehicle_sheet.piece(challenge.vehicle)
        vehicle.id = _vehicle_id(challenge)
        vehicle.name = challenge.vehicle.name or "The vehicle"
        vehicle.side = PLAYERS
    return Party(lead, members, vehicle, challenge.round, challenge.options or Options())


def _member(participant: Participant, *, leads: bool) -> Piece:
    """Return a participant's piece. One who has no name is called by their id, as in the log."""
    member = Member(participant, leads=leads)
    piece = character_sheet.piece(member.sheet, participant)
    piece.side = PLAYERS
    if not participant.id.startswith(OPAQUE):
        piece.name = member.name
    return piece


def _vehicle_id(challenge: Challenge) -> str:
    """Return an id for the vehicle's piece that no competitor has, since a caller may give a competitor any id."""
    taken = {rival.id for rival in challenge.race.competitors} if challenge.race else set()
    id = "vehicle"
    while id in taken:
        id = f"our-{id}"
    return id


def cast(challenge: Challenge) -> dict[str, Any]:
    """Return the participants' characters and the vehicle, by their pieces' ids."""
    vehicles = {} if challenge.vehicle is None else {_vehicle_id(challenge): challenge.vehicle}
    return participants_in(challenge) | vehicles


def _die(guide: ChallengeGuide, effects: Mapping[str, str]) -> Section:
    lines = ((f"{one.name} ({len(one.faces)} in 8)", effects.get(one.key, one.effect)) for one in guide.die)
    return section("The challenge die", *lines)


def facts(challenge: Challenge, piece_id: str) -> Iterator[Section]:
    for participant in challenge.participants:
        if participant.id == piece_id and participant.character is not None:
            yield from character_sheet.facts(participant.character, challenge.options)
    if challenge.vehicle is not None and piece_id == _vehicle_id(challenge):
        yield from vehicle_sheet.facts(challenge.vehicle, challenge.options)


def moment(challenge: Challenge, turn: Turn) -> object:
    key = game_of(challenge).key
    return CHALLENGE_VIEWS[key].moment(getattr(challenge, key))
