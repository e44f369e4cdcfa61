"""A fight as a board, drawn from a viewer's copy."""

from collections.abc import Iterator

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import capitalised, counted
from starkeeper.engine.views.pieces import put_first, section
from starkeeper.gen.onedice.v1.character_pb import Gravity
from starkeeper.gen.onedice.v1.combatant_pb import Combatant, FightExit
from starkeeper.gen.onedice.v1.fight_service_pb import Fight
from starkeeper.gen.onedice.v1.fight_setting_pb import BadAir, FightSite
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.v1.board_pb import Board, BoardShape, Section
from starkeeper.gen.v1.play_pb import Turn
from starkeeper.gen.v1.view_pb import Condition, Link, Piece, Scene
from starkeeper.secrecy.withheld import withheld_fields
from starkeeper.systems.onedice.fight import hazards, sites
from starkeeper.systems.onedice.fight.fighters import EDGE, body_of
from starkeeper.systems.onedice.rules.campaign.worlds import AIRS
from starkeeper.systems.onedice.rules.characters import weapon_range
from starkeeper.systems.onedice.rules.gravity import MOVE, PENALTY
from starkeeper.systems.onedice.views.people import sheet

CROWD = 12
"""With more combatants than this, conditions that last one round are listed on the board and not on each piece.

Otherwise the event for each new round would resend every piece.
"""
_METRES_IN_A_SQUARE = 2
_TOUCH = 0.65
"""Pieces this close on each axis are hand to hand. Even the diagonal of 0.65 by 0.65 is under a metre."""
_GOAL = "Be the last side with anyone standing."
_HELP = (
    "On your turn do one thing, such as attack or move. "
    "An attack rolls a die and adds your skill: what it beats Defence by, plus the weapon, comes off Health. "
    "Stunt Points buy better attacks or cancel a hit on you, and come back only with the next game."
)
_GRAVITIES = {
    Gravity.HIGH: f"-{PENALTY} to physical rolls and -{MOVE} m of Move, except for its natives",
    Gravity.LOW: f"-{PENALTY} to physical rolls and +{MOVE} m of Move",
    Gravity.ZERO: f"-{PENALTY} to physical rolls, which the Zero-G skill offsets, and +{MOVE} m of Move",
}


def picture(fight: Fight) -> Scene:
    ids = {state.id for state in fight.combatants}
    board = Board(shape=BoardShape.PLANE, unit="m", step=_METRES_IN_A_SQUARE, touch=_TOUCH)
    air = sites.harmful_air(fight.site, fight.options)
    if fight.site:
        board.facts.append(_whereabouts(fight.site, air, fight.options))
    if effect := _GRAVITIES.get(fight.gravity):
        board.facts.append(section("Gravity", (enum_words(fight.gravity), effect)))
    pieces = []
    listed: dict[str, list[str]] = {}
    for state in fight.combatants:
        piece = _piece(state, ids)
        if reach := _range(state, fight):
            piece.range = reach
        pieces.append(piece)
        if air and not (fight.over or piece.down) and _is_choking(state, fight, air):
            lack = f"Lacks {AIRS[air].needs}, and must resist the {AIRS[air].words} each round."
            piece.conditions.append(Condition(key="bad-air", label="Cannot breathe", help=lack))
        for condition in () if fight.over or piece.down else _for_this_round(state):
            if len(ids) > CROWD:
                listed.setdefault(f"{condition.label}. {condition.help}", []).append(piece.name)
            else:
                piece.conditions.append(condition)
    if listed:
        board.facts.append(section("This round", *((label, ", ".join(names)) for label, names in listed.items())))
    return Scene(title="Fight", goal=_GOAL, help=_HELP, pieces=pieces, board=board)


def _whereabouts(site: FightSite, air: BadAir, options: Options | None) -> Section:
    lines = [("Place", capitalised(sites.in_words(site)))]
    if air:
        level = sites.hazard_of(air, options).level
        risk = f"a {level.name.lower()} hazard at the end of each round: roll {hazards.LEVELS[level][0]} with Strong"
        lines.append((AIRS[air].words.capitalize(), f"Without {AIRS[air].needs}, {risk}"))
    return section("Where", *lines)


def _range(state: Combatant, fight: Fight) -> int:
    if withheld_fields(body_of(state)):
        return 0
    if (character := state.character) is not None:
        return max((weapon_range(character, weapon, fight.gravity) for weapon in character.weapons), default=0)
    if state.vehicle is not None:
        return max((weapon.range for weapon in state.vehicle.weapons), default=0)
    return state.mooks.range if state.mooks else 0


def _is_choking(state: Combatant, fight: Fight, air: BadAir) -> bool:
    """Whether to show that a combatant cannot breathe. It is never shown if concealed gear might protect them."""
    ride = next((one for one in fight.combatants if one.id == state.aboard), None) if state.aboard else None
    if any(withheld_fields(body_of(one)) for one in (state, ride) if one):
        return False
    return sites.is_exposed(state, ride, air, fight.options)


def _piece(state: Combatant, ids: set[str]) -> Piece:
    piece = sheet.piece(body_of(state), state)
    piece.place = state.place
    if state.vehicle is not None or state.huge:
        piece.size = 2
    if state.dies_after_round:
        piece.conditions = [condition for condition in piece.conditions if condition.key != "dying"]
        deadline = f"Dies at the end of round {state.dies_after_round}, unless someone gives first aid."
        piece.conditions.insert(0, Condition(key="dying", label="Dying", help=deadline))
    if piece.down and (state.mooks is not None or not piece.conditions):
        piece.conditions = [Condition(key="down", label="Down", help="Out of the fight.")]
    piece.down = piece.down or bool(state.exit)
    piece.conditions += _conditions(state, is_down=piece.down)
    put_first(piece, "dead", "dying", "escaped", "surrendered")
    ties = (("Driving" if state.driving else "Aboard", state.aboard), ("Chased by", state.chased_by))
    piece.links = [Link(label=label, piece=other) for label, other in ties if other in ids]
    return piece


def _conditions(state: Combatant, *, is_down: bool) -> Iterator[Condition]:
    if state.exit == FightExit.ESCAPED:
        yield Condition(key="escaped", label="Got away", help="Has left the fight.")
    elif state.exit:
        yield Condition(key="surrendered", label="Surrendered", help="Out of the fight, and counts as defeated.")
    if state.last_blow:
        yield Condition(key="last-blow", label="Last blow", help="Fell in the act, and still gets this round's attack.")
    if is_down:
        return
    if state.advantage:
        yield Condition(key="advantage", label="Advantage", help=f"+{EDGE} Defence, until they move.")
    elif state.cover:
        yield Condition(key="cover", label="In cover", help=f"+{EDGE} Defence against shots, until they move.")
    if state.stunned_rounds:
        yield Condition(key="stunned", label="Stunned", help=f"Loses {counted(state.stunned_rounds, 'more turn')}.")
    if state.burning:
        growth = f"Takes {state.burning.damage + 1} damage next, and more each round until it is put out."
        yield Condition(key="burning", label="On fire", help=growth)
    if state.task is not None:
        yield Condition(key="busy", label="Busy", help=f"-{EDGE} Defence until the task is done or dropped.")
    if state.fleeing:
        yield Condition(key="fleeing", label="Fleeing", help="Gone at their next turn, unless a foe catches them.")


def _for_this_round(state: Combatant) -> Iterator[Condition]:
    if state.surprised:
        yield Condition(key="surprised", label="Surprised", help="Loses this round's turn.")
    if state.exposed and state.task is None:
        yield Condition(key="off-guard", label="Off guard", help=f"-{EDGE} Defence, for a turn not spent fighting.")


def facts(fight: Fight, piece_id: str) -> Iterator[Section]:
    state = next(state for state in fight.combatants if state.id == piece_id)
    yield from sheet.facts(body_of(state), fight.options)
    yield section("In this fight", ("Initiative", state.initiative if state.has_field("initiative") else None))


def moment(fight: Fight, turn: Turn) -> object:
    """Include the summary, since it is all that tells a reaction from a turn in a player's copy of the fight."""
    return turn.actors, turn.summary
