"""Draws a fight as open ground, in feet. Each function takes a viewer's copy.

States that last only for a round are facts of the board, not of each piece, so that a new round changes few pieces.
"""

from collections.abc import Iterator

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted
from starkeeper.engine.views.pieces import bar, put_first, section
from starkeeper.gen.serenity.v1.fight_action_pb import Cover, Defence, Reaction
from starkeeper.gen.serenity.v1.fight_pb import Combatant, Fight, Phase
from starkeeper.gen.v1.board_pb import Board, BoardShape, Section
from starkeeper.gen.v1.place_pb import Place
from starkeeper.gen.v1.play_pb import Turn
from starkeeper.gen.v1.view_pb import Condition, Link, Piece, Scene
from starkeeper.systems.serenity.fight.exchanges import COVER, has_aim
from starkeeper.systems.serenity.fight.offers import DEFENCES
from starkeeper.systems.serenity.fight.scene import REACH, place, sheet
from starkeeper.systems.serenity.rules.gear import UNARMED
from starkeeper.systems.serenity.views import character_sheet

_GOAL = "Be the last side standing. A side is beaten when all of it is down, pinned or gone."
_HELP = (
    "Each round everyone declares one action, slowest first, and then goes ahead with it, quickest first. "
    "You dodge attacks without being asked, unless your action leaves you open. "
    "When stun and wounds use up your Life Points you may pass out, and when wounds alone do you are dying."
)
_DARKNESS = "An attacker must first hear the target, and their skill die is two sizes smaller for every 5 feet."
_FLAGS = {
    "surprised": ("Surprised", "Loses this round, and any roll of 3 hits them."),
    "prone": ("Lying down", "Harder to shoot from afar, but worse at dodging and close combat. Crawls 5 feet."),
    "blind": ("Cannot see", _DARKNESS),
    "sneaking": ("Keeping quiet", "In darkness, an attacker must beat their stealth to find them."),
    "in_crowd": ("In a crowd", "Has light cover from shots, and a botched shot hits someone else."),
    "grappling": ("Grappling", "Can only wrestle, and cannot dodge. A botched attack on them hits the other wrestler."),
    "pinned_by": ("Pinned", "Helpless while whoever pinned them stays up and next to them."),
    "cannot_dodge": ("Off balance", "Acted out of turn, and defends with Agility alone until their next action."),
    "next_action_lost": ("Next action spent", "Acted out of turn, and has no action next round."),
    "extra_actions": ("Extra action", "An exceptional success has earned a simple action at once."),
}


def picture(fight: Fight) -> Scene:
    pieces = [_piece(fight, one) for one in fight.combatants]
    parts = [section("The ground", ("Darkness", _DARKNESS if fight.darkness else None)), _this_round(fight, pieces)]
    board = Board(
        shape=BoardShape.PLANE, unit="ft", step=REACH, touch=REACH, facts=[part for part in parts if part.facts]
    )
    return Scene(title="Fight", goal=_GOAL, help=_HELP, pieces=pieces, board=board)


def _this_round(fight: Fight, pieces: list[Piece]) -> Section:
    if fight.phase == Phase.OVER:
        return Section()
    up = [(one, piece.name) for one, piece in zip(fight.combatants, pieces, strict=True) if not piece.down]
    guarded = (name for one, name in up if one.declared and one.declared.defend and one.declared.defend.total)
    return section(
        "This round",
        ("Left open, so defending with Agility alone", ", ".join(name for one, name in up if one.exposed)),
        ("On total defence", ", ".join(guarded)),
    )


def _piece(fight: Fight, one: Combatant) -> Piece:
    piece = character_sheet.piece(sheet(one), one)
    piece.place = Place(x=place(one).x, y=place(one).y)
    piece.subtitle = UNARMED if one.wielding == UNARMED else f"{one.wielding} in hand"
    for weapon in sheet(one).weapons:
        if weapon.name == one.wielding and weapon.range:
            piece.range = weapon.range
        if weapon.name == one.wielding and weapon.magazine:
            piece.bars.append(bar("shots", "Shots", weapon.loaded, weapon.magazine))
    if one.down and not piece.down:
        piece.conditions.insert(0, Condition(key="down", label="Down", help="They have fallen, and cannot act."))
    if one.withdrawn:
        piece.conditions.append(Condition(key="withdrawn", label="Gone", help="They have fled or surrendered."))
    piece.down = one.down or one.withdrawn or bool(one.pinned_by)
    if not one.down and not one.withdrawn:
        piece.conditions += _conditions(fight, one)
        piece.links = _links(fight, one)
    if not one.down:
        put_first(piece, "withdrawn", "pinned_by")
    return piece


def _conditions(fight: Fight, one: Combatant) -> Iterator[Condition]:
    for key, (label, help) in _FLAGS.items():
        if getattr(one, key):
            yield Condition(key=key, label=label, help=help)
    if one.cover in COVER:
        help = f"Shots at them must roll {COVER[one.cover]} more. Moving leaves it."
        yield Condition(key="cover", label=f"{enum_words(one.cover)} cover", help=help)
    if has_aim(fight, one):
        help = "Their next shot at that target has a skill die one size bigger, and twice the range."
        yield Condition(key="aiming", label="Aiming", help=help)
    if one.opening is not None:
        defence = "hits on a 3" if one.opening.easy else "meets only their Agility"
        yield Condition(key="opening", label="Fooled by a feint", help=f"One enemy's next attack {defence}.")


def _links(fight: Fight, one: Combatant) -> list[Link]:
    others = {
        "Grappling with": one.grappling,
        "Pinned by": one.pinned_by,
        "Aiming at": one.aiming_at if has_aim(fight, one) else "",
        "Open to": one.opening.attacker if one.opening else "",
    }
    return [
        Link(label=label, piece=other)
        for label, other in others.items()
        if other and any(other == each.id for each in fight.combatants)
    ]


def facts(fight: Fight, piece_id: str) -> Iterator[Section]:
    one = next(one for one in fight.combatants if one.id == piece_id)
    nearby = one.cover_nearby or Cover.LIGHT
    yield section(
        "In this fight",
        ("Initiative", one.initiative if one.has_field("initiative") else None),
        ("In hand", one.wielding),
        ("On the ground", ", ".join(one.dropped)),
        ("Cover within reach", enum_words(nearby) if nearby in COVER else "Nothing"),
        ("When attacked", _reaction_words(one.reaction) if one.reaction else None),
        ("Next defence", f"Skill die {counted(one.defences, 'size')} smaller" if one.defences else None),
    )
    yield from character_sheet.facts(sheet(one), fight.options)


def _reaction_words(reaction: Reaction) -> str:
    parts = [DEFENCES[reaction.defence or Defence.DODGE]]
    if stakes := reaction.stakes:
        parts.append(f"risk {stakes.risk}" if stakes.risk else "")
        points = stakes.plot_points + stakes.plot_points_after
        parts.append(f"{counted(points, 'plot point')} on the roll" if points else "")
        parts += stakes.traits
    if points := reaction.plot_points_against_damage:
        parts.append(f"{counted(points, 'plot point')} against damage")
    return "; ".join(filter(None, parts))


def moment(fight: Fight, turn: Turn) -> object:
    awaited = (one for one in fight.combatants if one.id in turn.actors)
    return fight.phase, [(one.id, one.acted, one.extra_actions, one.extras_earned) for one in awaited]
