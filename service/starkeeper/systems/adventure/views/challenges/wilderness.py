"""Shows Survival, Tracking and Travel as the days, the trail or the road, with the party's stores."""

from dataclasses import replace
from typing import Any

from starkeeper.core.wording import counted
from starkeeper.gen.adventure.v1.survival_pb import SurvivalState
from starkeeper.gen.adventure.v1.tracking_pb import TrackingState
from starkeeper.gen.adventure.v1.travel_pb import TravelState
from starkeeper.gen.adventure.v1.wilderness_pb import Camp
from starkeeper.gen.v1.board_pb import Tone, Track
from starkeeper.secrecy.subjects import NOBODY
from starkeeper.systems.adventure.challenge.game import Offer
from starkeeper.systems.adventure.challenge.games.wilderness import Expedition
from starkeeper.systems.adventure.challenge.terms import Result, steps
from starkeeper.systems.adventure.views.boards import (
    ChallengeView,
    Party,
    Picture,
    card,
    course,
    danger,
    foe,
    goal,
    mark,
    stock,
    tracks,
)
from starkeeper.systems.adventure.views.wording import Wording, encounter_verdict, skill_check

_PAST_THE_LIMIT = "Whoever can bear no more Stress loses a Hit Point."
_ON_THE_MOVE = "At a hardship, stop and lose the round, or press on 1 space at a cost in stores or Stress. "


def _stores(camp: Camp | None, party: Party) -> list[Track]:
    assert camp is not None
    if camp.lost:
        mark(party.lead, "lost", "Lost", "The party cannot go on until it finds the way.")
    return [
        stock("food", "Food", camp.food, "A meal uses 1 each. Whoever goes without takes 1 Stress."),
        stock("water", "Water", camp.water, "A drink uses 1 each. Whoever goes without takes 1 Stress."),
    ]


def _storm(party: Party) -> dict[str, str]:
    if party.options.no_shelter_on_the_move:
        return {Result.STORM: "Go on 1 space for 1 Stress each, and roll Survival not to get Lost."}
    return {}


def _survival(state: SurvivalState, party: Party) -> Picture:
    assert state.setup is not None
    days = state.setup.days
    help = (
        "Each round, wait for rescue: the challenge die passes a day or two, or brings a hardship. "
        "Meet hunger, thirst and storms by your Survival skill or from the stores. "
        "Going without costs Stress, and then Hit Points."
    )
    board = tracks(
        goal("days", "Days", state.days, days, "When it is full, rescue comes."), *_stores(state.camp, party)
    )
    return Picture(f"Keep everyone on their feet for {counted(days, 'day')}.", help, board)


def _tracking(state: TrackingState, party: Party) -> Picture:
    assert state.setup is not None
    end = state.setup.goal
    quarry = foe("quarry", "The quarry")
    runners = [(quarry, state.quarry), *((piece, state.position) for piece in party.members.values())]
    board = course(card("goal", "Escape", f"Space {end}", Tone.BAD), end, [*runners, (None, state.position)])
    board.tracks = _stores(state.camp, party)
    help = (
        "Each round, the challenge die brings tracks to follow, or a hardship. "
        f"{_ON_THE_MOVE}The quarry then moves 0, 1 or 2 spaces."
    )
    return Picture(f"Draw level with the quarry before it reaches space {end}.", help, board, [quarry], _storm(party))


def _travel(state: TravelState, party: Party) -> Picture:
    setup = state.setup
    assert setup is not None
    runners = [(piece, state.position) for piece in party.members.values()]
    board = course(card("goal", "Goal", f"Hex {setup.distance}", Tone.GOAL), setup.distance, runners)
    board.tracks = [goal("hexes", "Hexes", state.position, setup.distance, "When it is full, you arrive.")]
    board.tracks += _stores(state.camp, party)
    deadline = ""
    if setup.round_limit:
        deadline = f" within {counted(setup.round_limit, 'round')}"
        board.tracks.append(danger("round", "Round", party.round, setup.round_limit, "After the last, you lose."))
    help = (
        "Each round, the challenge die moves the party on, or brings a hardship. "
        f"{_ON_THE_MOVE}Stress and damage stay with you after the journey."
    )
    return Picture(
        f"Cross {counted(setup.distance, 'hex', 'hexes')}{deadline}, with nobody collapsing.",
        help,
        board,
        die=_storm(party),
    )


def _pushing_on(game: Expedition[Any, Any]) -> str:
    known = [member.sheet for member in game.party if member is game.lead or NOBODY.knows(member)]
    hurts = any(sheet.stress == sheet.stress_limit for sheet in known)
    return "Push on, for 1 Stress or 1 Hit Point each" if hurts else "Push on, for 1 Stress each"


def wording(game: Expedition[Any, Any], offer: Offer) -> Wording:
    def survival(result: str) -> Wording:
        return skill_check(game, "Survival", game.outfit.difficulty, result)

    pending = game.camp.pending
    is_moving = game.key != "survival"
    moves = " The party moves 1." if is_moving else ""
    stays = " The party does not move." if is_moving else ""
    match offer.field:
        case "wait":
            return Wording("Roll the challenge die, to pass the time or meet a hardship.")
        case "track":
            return Wording("Roll the challenge die, to find tracks or meet a hardship.")
        case "travel":
            return Wording("Roll the challenge die, to move 1 or 2 hexes or meet a hardship.")
        case "follow":
            return survival(f"A success moves the party {counted(steps(pending), 'space')}.")
        case "find_way":
            return survival("It takes the round, and on a failure the party is still Lost.")
        case "procure":
            return survival(f"A success provides for all, and spare Hits are stored. A failure uses the stores.{stays}")
        case "consume":
            return Wording(f"It takes {len(game.mouths)} {pending}. Whoever goes without takes 1 Stress.{moves}")
        case "rest":
            return Wording(f"Nobody takes any Stress.{stays}")
        case "shelter":
            return survival(f"On a failure, everyone rolls Resistance or takes 1 Stress.{stays}")
        case "push_on" if not is_moving:
            return Wording("It brings rescue no sooner.", is_pointless=True)
        case "push_on" if pending == Result.REST:
            return Wording(f"Everyone goes without rest. {_PAST_THE_LIMIT}{moves}", label=_pushing_on(game))
        case "push_on":
            result = f"A success moves the party 1, and on a failure it is Lost. {_PAST_THE_LIMIT}"
            return replace(survival(result), label=_pushing_on(game))
        case _:
            return encounter_verdict(came_through=bool(offer.value))


def _moment(state: SurvivalState | TrackingState | TravelState) -> object:
    return state.camp and state.camp.pending


SURVIVAL = ChallengeView(_survival, wording, _moment)
TRACKING = ChallengeView(_tracking, wording, _moment)
TRAVEL = ChallengeView(_travel, wording, _moment)
