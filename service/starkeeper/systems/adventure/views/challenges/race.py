"""Shows a race, a chase or a flight on a path of spaces."""

from dataclasses import replace
from functools import partial

from starkeeper.engine.views.offers import Option
from starkeeper.gen.adventure.v1.race_pb import Competitor, RaceMode, RaceState
from starkeeper.gen.v1.board_pb import Tone
from starkeeper.gen.v1.view_pb import Piece
from starkeeper.systems.adventure.challenge.game import Offer
from starkeeper.systems.adventure.challenge.games.race import Race
from starkeeper.systems.adventure.challenge.terms import Driving, Result
from starkeeper.systems.adventure.views.boards import ChallengeView, Party, Picture, card, course, foe, lifeline, mark
from starkeeper.systems.adventure.views.wording import HIDDEN_D4, Attempt, Wording, dice, escapes, passes, skill_option

_HELP = (
    "Each round, Dash: the challenge die moves you on, or puts a hazard in your way. "
    "Or hold up a rival, or rest, instead. A second Dash costs 1 Motivation, and so does adding a hold-up to a Dash. "
    "When your turn ends, each rival moves 0, 1 or 2 spaces."
)
_GOING_AROUND: dict[str, str] = {
    Result.OBSTACLE: "Stay where you are, at no risk.",
    Result.RISK: "Lose 1 space, at no risk.",
    Result.SHORTCUT: "Keep to the course, and move 1 space.",
}
_TOLLS: dict[str, str] = {
    Driving.EVASION: "The vehicle takes 1 Stress.",
    Driving.RAMMING: "The vehicle takes 1 damage.",
}


def picture(state: RaceState, party: Party) -> Picture:
    setup = state.setup
    assert setup is not None
    rivals = [_rival(rival, _part(setup.mode, place)) for place, rival in enumerate(state.competitors)]
    runners = [(party.lead, state.position)]
    if setup.by_vehicle:
        runners.append((party.vehicle, state.position))
    runners += [(piece, rival.position) for piece, rival in zip(rivals, state.competitors, strict=True)]
    is_chase = setup.mode == RaceMode.CHASE
    finish = card("goal", "Escape" if is_chase else "Goal", f"Space {setup.goal}", Tone.BAD if is_chase else Tone.GOAL)
    to_win = {
        RaceMode.RACE: f"Reach space {setup.goal} before any rival does.",
        RaceMode.CHASE: f"Draw level with the quarry before it reaches space {setup.goal}.",
        RaceMode.FLEE: f"Reach space {setup.goal} before any pursuer draws level with you.",
    }[setup.mode]
    die: dict[str, str] = {
        Result.OBSTACLE: "Go around it, or try to clear it and move 1.",
        Result.RISK: "Lose 1 to go around, or gamble on gaining ground.",
        Result.SHORTCUT: "Move 1, or gamble on moving 3.",
    }
    board = course(finish, setup.goal, runners)
    board.tracks = lifeline(party.vehicle, "hull", "Hull Points")
    return Picture(to_win, _HELP, board, rivals, die)


def _part(mode: RaceMode, place: int) -> str:
    if mode == RaceMode.FLEE:
        return "Pursuer"
    return "Quarry" if mode == RaceMode.CHASE and place == 0 else "Rival"


def _rival(rival: Competitor, part: str) -> Piece:
    piece = foe(rival.id, rival.name, f"{part}: attack {rival.attack}, defence {rival.defence}")
    piece.external_id = rival.external_id
    if rival.hindered:
        mark(piece, "hindered", "Held up", "It does not move this round.")
    return piece


def wording(game: Race, offer: Offer) -> Wording:
    state = game.state
    sheet = game.lead.sheet
    is_second = bool(state.dashes or state.interfered)
    match offer.field:
        case "dash" | "double_dash":
            strain = " The vehicle takes 1 Stress." if state.dashes and game.setup.by_vehicle else ""
            help = f"Roll the challenge die, to move 1 or 2 spaces or meet a hazard.{strain}"
            return Wording(help, costs_motivation=is_second)
        case "interfere" | "obstruct":
            return replace(_interference(game, obstruct=offer.field == "obstruct"), costs_motivation=is_second)
        case "rest":
            return Wording("Lose all your Stress. You stand still, and the others move.", is_pointless=not sheet.stress)
        case "heal":
            is_unhurt = sheet.hit_points == sheet.max_hit_points
            return Wording("Regain 2 Hit Points. You stand still, and the others move.", is_pointless=is_unhurt)
        case "end_turn":
            return Wording("Keep your Motivation, and let the others move.")
        case "attempt":
            return _attempt(game, str(offer.value))
        case "go_around":
            return Wording(
                _GOING_AROUND[state.pending], label="Ignore the Shortcut" if state.pending == Result.SHORTCUT else ""
            )
        case "defend" | "defend_actively":
            return _defence(game, active=offer.field == "defend_actively")
        case _:
            return Wording("Choose who makes the longest move that is left.", aim=partial(_aim, game))


def _aim(game: Race, id: str) -> Option:
    rival = game.rival(id)
    return Option(id, rival.name, help=f"On space {rival.position}")


def _interference(game: Race, *, obstruct: bool) -> Wording:
    red = game.interference_dice(obstruct=obstruct)

    def chance(attempt: Attempt) -> float:
        return passes(red, 1, green=game.rival(attempt.target).defence, locks=not obstruct)(attempt)

    skill = "Piloting" if game.setup.by_vehicle else "Athletics"
    deed = f"Block their way, by {skill}." if obstruct else "Use your weapon."
    help = f"{deed} If it hits, they do not move this round."
    return Wording(help, aim=partial(_aim, game), chance=chance, locks=not obstruct)


def _attempt(game: Race, way: str) -> Wording:
    hazard = game.state.pending
    chance = None
    if hazard == Result.SHORTCUT:
        help = "Roll against a hidden difficulty of 1 to 4. A success moves you 3 spaces, and a failure 1 back."
        option = Option(way, f"{way}: {dice(game.wits(way))}")
        chance = passes(game.wits(way), *HIDDEN_D4)
    elif hazard == Result.RISK:
        help = "A success moves you 1 space, and every rival 1 back. A failure does 1 to 4 damage, and costs 2 spaces."
        option = skill_option(game, way)
        chance = passes(game.pool(way), game.hits_needed(game.setup.risk_difficulty))
    else:
        help = "Roll against a hidden difficulty. A success moves you 1 space, and a failure may do damage."
        option = Option(way, way, help=_TOLLS[way]) if way in _TOLLS else skill_option(game, way)
    return Wording(help, label=f"Try the {hazard}", question="How", option=option, chance=chance, tokens=True)


def _defence(game: Race, *, active: bool) -> Wording:
    rival = game.nearest
    bonus = game.active_bonus if active else 0
    more = f" You add {dice(bonus)} to your defence." if active else ""
    help = f"{rival.name} attacks with {dice(rival.attack)}.{more} The chance is of taking no damage."
    return Wording(help, chance=escapes(rival.attack, game.defence(bonus)), costs_motivation=active)


VIEW = ChallengeView(picture, wording, lambda state: (state.pending, state.dashes, state.interfered, state.moves))
