"""Counts the turns for which weapons are jammed.

During a call, `jammed_turns` counts every side's turns. Between calls, the turns of hidden sides are moved to
`hidden_jammed_turns`, because players could otherwise tell from the count that another side exists.
"""

from starkeeper.gen.spacerock.v1.battle_pb import Battle
from starkeeper.systems.spacerock.battle.battlespace import Battlespace

_MOST_TURNS = 120


def count_every_side(state: Battle) -> None:
    state.jammed_turns = min(_MOST_TURNS, state.jammed_turns + state.hidden_jammed_turns)
    state.hidden_jammed_turns = 0


def count_hidden_sides_apart(space: Battlespace) -> None:
    state = space.state
    now = state.sides.index(state.side)
    coming = [state.sides[(now + turn) % len(state.sides)] for turn in range(state.jammed_turns)]
    state.hidden_jammed_turns = sum(space.side(side).is_hidden() for side in coming)
    state.jammed_turns -= state.hidden_jammed_turns


def allow_for_new_sides(state: Battle, sides_before: int) -> None:
    """Add the turns of sides that have just joined, so that the jamming ends when it would have."""
    rounds_to_end = (state.sides.index(state.side) + state.jammed_turns) // sides_before
    state.jammed_turns = min(_MOST_TURNS, state.jammed_turns + rounds_to_end * (len(state.sides) - sides_before))
