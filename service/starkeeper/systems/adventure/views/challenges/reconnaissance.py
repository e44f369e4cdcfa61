"""Shows a scouting mission on six rings of circles around the goal."""

from dataclasses import replace
from functools import partial
from math import cos, sin, tau

from starkeeper.core.wording import counted, listing
from starkeeper.engine.views.offers import Option
from starkeeper.engine.views.pieces import bar, section
from starkeeper.gen.adventure.v1.reconnaissance_pb import Barrier, ReconnaissanceState, Sentry
from starkeeper.gen.v1.board_pb import Board, BoardShape, Space, Tone
from starkeeper.gen.v1.place_pb import Place
from starkeeper.gen.v1.view_pb import Piece
from starkeeper.systems.adventure.challenge.game import OBSTACLES, Offer
from starkeeper.systems.adventure.challenge.games.recon_board import (
    CIRCLES,
    GOAL,
    NEIGHBOURS,
    PLACES,
    band_of,
    distance,
)
from starkeeper.systems.adventure.challenge.games.reconnaissance import Reconnaissance
from starkeeper.systems.adventure.challenge.members import piece_name
from starkeeper.systems.adventure.challenge.terms import Find, Result
from starkeeper.systems.adventure.rules.odds import evade_odds, pool_odds
from starkeeper.systems.adventure.views.boards import ChallengeView, Party, Picture, danger, foe, goal, mark, stock
from starkeeper.systems.adventure.views.wording import Attempt, Wording, dice, hits, passes, skill_option

_HELP = (
    "Take two actions a turn, to sneak inwards from the start ring and to Observe, which is easier further in. "
    "Each ring of circles is a band, and circle 2-1 is on band 2. The first Intel can be seen from band 1, "
    "the second from band 2, and so on. "
    "The challenge die then sharpens your eye, or adds Guards and trouble. "
    "Stealth Tokens pay for slips and tricks. A searching Guard beside you takes one for each Hit, "
    "and Detects you if you have too few."
)


def _place(circle: str) -> Place:
    radius = GOAL + 1 - band_of(circle)
    angle = tau * (int(circle[2]) - 1) / PLACES
    return Place(x=round(radius * sin(angle), 1), y=round(-radius * cos(angle), 1))


def _space(circle: str) -> Space:
    space = Space(id=circle, label=circle, place=_place(circle), neighbours=NEIGHBOURS[circle])
    if not band_of(circle):
        space.detail = "Start ring"
        space.tone = Tone.GOOD
    elif band_of(circle) == GOAL:
        space.tone = Tone.GOAL
    return space


def picture(state: ReconnaissanceState, party: Party) -> Picture:
    setup = state.setup
    assert setup is not None
    _place_scouts(state, party)
    band = GOAL if setup.all_at_goal else min(len(state.intel) + 1, state.intel_total)
    where = f"The next can be seen from band {band} or further in. A circle's first number is its band."
    counters = [goal("intel", "Intel", len(state.intel), state.intel_total, where)]
    scouts = [scout for scout in state.scouts if scout.has_field("stealth")]
    if len(state.scouts) == len(scouts) == 1:
        counters.append(stock("stealth", "Stealth Tokens", scouts[0].stealth, "With too few, you are Detected."))
    if setup.suspicion_limit:
        counters.append(
            danger(
                "suspicion",
                "Suspicion",
                state.suspicion,
                setup.suspicion_limit,
                "When it is full, every Guard searches.",
            )
        )
    found = section(
        "Found",
        *((f"Intel {place}", piece) for place, piece in enumerate(state.intel, 1)),
        ("Overheard", state.overheard),
        ("Keys", state.keys or None),
        ("Treasures", state.treasures or None),
    )
    board = Board(shape=BoardShape.SPACES, step=1, spaces=list(map(_space, CIRCLES)), tracks=counters, facts=[found])
    foes = [*(_guard(guard, setup.guard_hit_points) for guard in state.guards), *map(_obstacle, state.obstacles)]
    for token in setup.question_tokens:
        foes.append(foe(f"question-{token.circle}", "Face-down token", "Step on it to find out"))
        foes[-1].place = _place(token.circle)
    to_win = (
        f"Gather {counted(state.intel_total, 'piece')} of Intel, or leave by the start ring with some, "
        "without being Detected."
    )
    die: dict[str, str] = {Result.OBSTACLE: "Something blocks a circle.", Result.GUARD: "A new Guard arrives."}
    return Picture(to_win, _HELP, board, foes, die)


def _place_scouts(state: ReconnaissanceState, party: Party) -> None:
    for scout in state.scouts:
        piece = party.members.get(scout.participant)
        if piece is not None and scout.circle:
            piece.place = _place(scout.circle)
        if scout.has_field("stealth"):
            help = "They pay for tricks, slips and a Guard's search. Hiding regains 2."
            mark(piece, "stealth", counted(scout.stealth, "Stealth Token"), help)
        if scout.observation_bonus:
            mark(piece, "keen", f"Observe +{scout.observation_bonus}", "Extra dice for Observation.")


def _guard(guard: Sentry, hit_points: int) -> Piece:
    piece = foe(guard.id, piece_name(guard.id))
    piece.place = _place(guard.circle)
    piece.bars.append(bar("hit_points", "Hit Points", hit_points - guard.damage, hit_points))
    if guard.searching:
        mark(piece, "searching", "Searching", "It searches for a Scout beside it at the end of the turn.")
    if guard.distracted:
        mark(piece, "distracted", "Distracted", "This turn it ignores noise, and a Spotted result on the die.")
    if guard.heading:
        mark(piece, "alerted", "Heard a noise", f"It will move towards {guard.heading}.")
    return piece


def _obstacle(barrier: Barrier) -> Piece:
    piece = foe(f"barrier-{barrier.circle}", barrier.kind, f"Cleared by {listing(OBSTACLES[barrier.kind], 'or')}")
    piece.place = _place(barrier.circle)
    if barrier.tried:
        mark(piece, "tried", "Tried", "It cannot be tried again this turn.")
    return piece


def wording(game: Reconnaissance, offer: Offer) -> Wording:
    """Describe an offer. Any action may end the turn and so bring on a Guard's search, in which a token could help."""
    may_be_searched = game.alarmed or any(guard.searching for guard in game.state.guards)
    return replace(_wording(game, offer), tokens=True) if may_be_searched else _wording(game, offer)


def _wording(game: Reconnaissance, offer: Offer) -> Wording:
    state = game.state
    match offer.field:
        case "place":
            return Wording("Choose its circle. Nobody can move through it.", aim=partial(_from_the_scout, game))
        case "move_guard":
            guard = game.guard(state.moving[0])
            help = f"It moves one circle from {guard.circle}."
            return Wording(help, aim=partial(_from_the_scout, game))
        case "enter":
            return Wording("Choose where on the start ring you begin. It takes no action.", aim=partial(_circle, game))
        case "sneak" | "dash":
            return _move(game, is_dash=offer.field == "dash")
        case "observe":
            red, green = game.observation_dice()
            help = f"Roll Observation: {dice(red)} against {green}. Any Hit that is left gains Intel."
            return Wording(help, chance=passes(red, 1, green=green))
        case "hide" | "hide_and_watch":
            quiet = Option("quiet", "Keep still", help="The challenge die is not rolled.")
            watch = Option("watch", "Keep watching", help="The challenge die is rolled, for better or worse.")
            help = "Spend the whole turn to gain 2 Stealth Tokens. If you hide twice running, every Guard moves."
            option = quiet if offer.field == "hide" else watch
            return Wording(help, label="Hide", key="hide", question="Meanwhile", option=option)
        case "end_turn":
            return Wording("Give up the actions that you have left.")
        case "withdraw":
            return Wording("Win with what you have learned, and leave the rest.", confirm="Leave now?")
        case "spend_stealth":
            return Wording("A Guard nearly heard you move. This covers the slip.")
        case "be_spotted":
            return Wording("A Guard heard you move. You keep your tokens, and the nearest Guards will search.")
        case _:
            return _trick(game, offer)


def _circle(game: Reconnaissance, circle: str) -> Option:
    guards = sum(distance(guard.circle, circle) == 1 for guard in game.state.guards)
    band = f"Band {band_of(circle)}" if band_of(circle) else "Start ring"
    return Option(circle, f"Circle {circle}", help=f"{band}, beside {counted(guards, 'Guard')}" if guards else band)


def _from_the_scout(game: Reconnaissance, circle: str) -> Option:
    away = counted(distance(circle, game.scout.circle), "circle")
    return Option(circle, f"Circle {circle}", help=f"{away} from the Scout")


def _move(game: Reconnaissance, *, is_dash: bool) -> Wording:
    def unheard(attempt: Attempt) -> float:
        ours = pool_odds(game.pool("Stealth", game.who), focus=attempt.focus)
        return ours.chance_against(evade_odds(game.setup.guard_alertness), lambda rolled, evades: rolled >= evades)

    help = "Move two circles, for 1 Stealth Token." if is_dash else "Move one circle."
    is_watched = bool(game.guards_beside())
    if is_watched:
        help += " A Guard is beside you, and the chance is of going unheard."
    is_spotted = game.state.pending == Result.SPOTTED
    return Wording(
        help, aim=partial(_circle, game), chance=unheard if is_watched else None, costs_motivation=is_spotted
    )


def _trick(game: Reconnaissance, offer: Offer) -> Wording:
    setup = game.setup
    who = game.who
    unnoticed = passes(game.pool("Stealth", who), 1, green=setup.guard_alertness)
    match offer.field:
        case "hide_in_place":
            help = (
                f"You are Spotted, and a Guard beside you may search. Roll Stealth: {dice(game.pool('Stealth', who))} "
                f"against {setup.guard_alertness}. Each Hit that is left is a Stealth Token."
            )
            return Wording(help, chance=unnoticed)
        case "distract":
            help = "Spend 1 Stealth Token to draw it to a circle. A failure costs another, and sets it searching."
            return Wording(help, aim=partial(_circle, game), chance=unnoticed)
        case "surprise_attack":

            def takes_out(attempt: Attempt) -> float:
                needed = setup.guard_hit_points - game.guard(attempt.target).damage
                return passes(who.sheet.attack, needed, green=setup.guard_armour, locks=True)(attempt)

            help = "Spend 1 Stealth Token to try to take a Guard out. It makes a noise, and a survivor Spots you."
            return Wording(help, chance=takes_out, locks=True)
        case _:
            way = str(offer.value)
            kinds = {barrier.circle: barrier.kind for barrier in game.state.obstacles}
            return Wording(
                f"A skill costs 2 Stealth Tokens, and needs {hits(setup.obstacle_difficulty)}.",
                label="Clear an Obstacle",
                question="By",
                option=Option(way, "A Key", help="It always works.")
                if way == Find.KEY
                else skill_option(game, way, who),
                aim=lambda circle: Option(circle, f"{kinds[circle]} on {circle}"),
                chance=(lambda _: 1) if way == Find.KEY else passes(game.pool(way, who), setup.obstacle_difficulty),
            )


def _moment(state: ReconnaissanceState) -> object:
    entered = [bool(scout.circle) for scout in state.scouts]
    return state.scout, state.actions_left, state.pending, state.moving, entered


VIEW = ChallengeView(picture, wording, _moment)
