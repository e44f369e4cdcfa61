"""The bot's public messages: one for each event, and one with buttons for each turn."""

from collections.abc import Mapping

import discord
from discord import ButtonStyle

from starkeeper.bot.boards import board_lines, is_in_play, name_of
from starkeeper.bot.controls import COLOUR, Controls, Screen
from starkeeper.bot.text import MESSAGE, abridged, aside, bold, clip, digest, joined, pages, plain, small
from starkeeper.gen.v1.club_pb import Event, EventKind
from starkeeper.gen.v1.play_pb import Turn
from starkeeper.gen.v1.view_pb import Scene, View

TURN = "turn"
"""The first part of the ids of a turn's buttons."""
_POSTED_KINDS = (EventKind.PLAY, EventKind.RECORD, EventKind.UNDO, EventKind.NIGHT)
_MOST_ARITHMETIC = 600


def event_text(event: Event) -> str:
    """Return an event's message, or an empty string if the channel should not be told of the event."""
    if event.withheld or event.undone or event.kind not in _POSTED_KINDS or not event.summary:
        return ""
    who = bold(event.member_name) if event.kind == EventKind.PLAY else ""
    summary = clip(joined(who, plain(event.summary)), MESSAGE - _MOST_ARITHMETIC - 1)
    lines = [small(plain(line)) for line in (event.trace.lines if event.trace else ()) if line not in event.summary]
    return joined(summary, abridged(lines, _MOST_ARITHMETIC), by="\n")


def _awaited(scene: Scene, turn: Turn, members: Mapping[str, str]) -> str:
    pieces_of: dict[str, list[str]] = {}
    for piece in scene.pieces:
        if piece.id in turn.actors and not turn.awaits_gamekeeper:
            people = [members[one] for one in piece.controllers if one in members]
            for person in people or ["the Gamekeeper"]:
                pieces_of.setdefault(person, []).append(piece.name)
    people = [f"{bold(person)} ({plain(clip(', '.join(names), 100))})" for person, names in pieces_of.items()]
    return f"Waiting for {', '.join(people) or bold('the Gamekeeper')}"


def turn_message(view: View, members: Mapping[str, str]) -> tuple[str, Screen]:
    """Return a line that says whose turn it is, and the board. `members` maps members' ids to their names."""
    scene = view.scene or Scene()
    turn = scene.turn or Turn()
    is_open = is_in_play(view)
    opening = [plain(turn.summary), aside(plain(scene.goal)) if is_open else ""]
    first, *rest = pages([*filter(None, opening), *board_lines(scene)])
    text = joined(first, aside("There is more: press Board.") if rest else "", by="\n")
    colour = COLOUR if is_open else discord.Colour.dark_grey()
    embed = discord.Embed(title=clip(plain(name_of(view)), 256), description=text, colour=colour)

    controls = Controls(TURN)
    if is_open:
        controls.button("Play", "play", f"{view.record_id}:{digest(scene.moment)}", style=ButtonStyle.primary)
    controls.button("Board", "board", view.record_id)
    controls.button("How to play", "help", view.record_id)
    line = _awaited(scene, turn, members) if is_open else plain(view.notice) or "It is over."
    return clip(line, MESSAGE), Screen(embed, controls)
