"""Drawing a scene or a sheet for one person's private reply, with their commands."""

from collections.abc import Iterator

from discord import ButtonStyle

from starkeeper.bot.boards import board_lines, help_lines, layout_lines, name_of, piece_lines, sheet_lines
from starkeeper.bot.controls import Controls, Option, Screen, private_embed
from starkeeper.bot.questions import best_chance
from starkeeper.bot.store import Panel
from starkeeper.bot.text import aside, bold, clip, joined, pages, plain
from starkeeper.gen.v1.command_pb import Command
from starkeeper.gen.v1.view_pb import Piece, Scene, View

_TABS = {"": "Commands", "board": "Board", "sheet": "Sheet", "help": "How to play"}
_BUTTONS_A_ROW = 5
_MOST_BUTTONS = 10


def commands_of(view: View) -> list[Command]:
    owner = view.scene or view.piece
    return owner.commands if owner else []


def _focus(scene: Scene) -> Piece | None:
    return next((piece for piece in scene.pieces if piece.id == scene.focus), None)


def _command_lines(scene: Scene) -> Iterator[str]:
    if scene.turn:
        yield plain(scene.turn.summary)
    yield from layout_lines(scene)  # This user may see cards that are face down in the channel.
    if piece := _focus(scene):
        yield from ["", *piece_lines(piece, scene)]
    yield from (f"Ordered: {plain(order.label)}" for order in scene.orders if order.actor == scene.focus)
    if not scene.commands:
        yield from ["", "You have nothing to do here now."]
    groups: dict[str, list[Command]] = {}
    for command in scene.commands:
        groups.setdefault(command.group, []).append(command)
    for group, commands in groups.items():
        yield from ["", f"__{bold(group)}__"] if group else [""]
        for command in commands:
            yield joined(bold(command.label), best_chance(command), plain(command.help))


def _lines(view: View, tab: str) -> Iterator[str]:
    yield from map(bold, filter(None, [view.notice, *view.warnings]))
    scene = view.scene
    if scene is None:
        yield from sheet_lines(view.piece or Piece())
    elif tab == "board":
        yield plain(scene.turn.summary if scene.turn else "")
        yield from board_lines(scene)
    elif tab == "help":
        yield from help_lines(scene)
    elif tab == "sheet" and (piece := _focus(scene)):
        yield from [bold(piece.name), *sheet_lines(piece)]
    else:
        yield from _command_lines(scene)


def _add_commands(controls: Controls, view: View, panel: Panel) -> None:
    """Add buttons for a scene's first few commands, and a menu of all commands if any has no button."""
    commands = commands_of(view)
    most_buttons = _MOST_BUTTONS if view.scene else 0
    for place, command in enumerate(commands[:most_buttons]):
        asks = bool(command.targets or command.inputs or command.confirm)
        label = clip(command.label, 60) + ("…" if asks else "")
        style = ButtonStyle.primary if command.actor else ButtonStyle.secondary
        controls.button(label, "open" if asks else "run", command.id, row=place // _BUTTONS_A_ROW, style=style)
    if len(commands) > most_buttons:
        options = [Option(one.id, one.label, joined(best_chance(one), one.group, one.help)) for one in commands]
        prompt = "All commands…" if view.scene else "Do something…"
        controls.menu(prompt, "pick", "", options, row=2, page=panel.pages.get("pick"))


def _add_pieces(controls: Controls, scene: Scene, panel: Panel) -> None:
    awaited = scene.turn.actors if scene.turn else []
    options = [
        Option(one.id, one.name, joined("Awaited" if one.id in awaited else "", one.side)) for one in scene.pieces
    ]
    if len(options) > 1:
        controls.menu("Act for, or look at…", "focus", "", options, row=3, page=panel.pages.get("focus"))


def _add_tabs(controls: Controls, scene: Scene, panel: Panel) -> None:
    for tab, label in _TABS.items():
        has_content = tab != "sheet" or _focus(scene) is not None
        if has_content and tab != panel.tab:
            controls.button(label, "tab", tab)


def record_screen(view: View, panel: Panel) -> Screen:
    texts = pages(_lines(view, panel.tab))
    page = min(panel.pages.get("text", 0), len(texts) - 1)
    text = joined(texts[page], aside(f"Page {page + 1} of {len(texts)}") if len(texts) > 1 else "", by="\n")
    embed = private_embed(name_of(view), text, panel)

    controls = Controls(panel.id)
    if not panel.tab:
        _add_commands(controls, view, panel)
    if view.scene and panel.tab in ("", "sheet"):
        _add_pieces(controls, view.scene, panel)
    if view.scene:
        _add_tabs(controls, view.scene, panel)
    controls.button("Refresh", "tab", panel.tab)
    if len(texts) > 1:
        controls.button("Next page" if page + 1 < len(texts) else "First page", "text", str((page + 1) % len(texts)))
    return Screen(embed, controls)
