"""Handling the buttons, menus and pop-up boxes of a turn's message and of private replies."""

from collections.abc import Sequence
from typing import Any

from starkeeper.bot.api import RefusedError
from starkeeper.bot.context import Context
from starkeeper.bot.controls import PAGE_MARK, page_of
from starkeeper.bot.forms import typing_box
from starkeeper.bot.panels import STALE, fetch, form_for, new_panel, run, show_form, show_record
from starkeeper.bot.questions import Form
from starkeeper.bot.screens import commands_of
from starkeeper.bot.store import Panel
from starkeeper.bot.text import digest, plain
from starkeeper.gen.v1.view_pb import View


async def press_turn(context: Context, action: str, argument: str) -> None:
    record_id, _, moment = argument.partition(":")
    panel = new_panel(context, record_id)
    if action != "play":
        panel.tab = action
        return await show_record(context, panel)
    _ = context.seat  # This refuses a user with no seat, and tells them how to get one.
    view = await fetch(context, panel)
    # The button carries a spectator's moment, which can differ from the moment of someone who sees more.
    is_current = _is_at(view, moment) or _is_at(await context.spectator.view(record_id), moment)
    return await show_record(context, panel, "" if is_current else STALE, view)


def _is_at(view: View, moment: str) -> bool:
    return view.scene is not None and digest(view.scene.moment) == moment


def find_panel(context: Context, panel_id: str) -> Panel:
    panel = context.store.panels.get(panel_id)
    if panel is None or (panel.user_id, panel.table_id) != (context.user.id, context.link.table_id):
        raise RefusedError("That button is out of date. Press Play on the latest turn, or use /scene or /sheet.")
    return panel


async def ask_for_typing(context: Context, panel_id: str) -> None:
    """Open the pop-up box. Discord needs it as the first response to a press, so this does not call the server."""
    await context.interaction.response.send_modal(typing_box(Form(find_panel(context, panel_id))))


async def press_panel(context: Context, panel_id: str, action: str, argument: str) -> None:
    panel = find_panel(context, panel_id)
    data: dict[str, Any] = dict(context.interaction.data or {})
    values: list[str] = data.get("values", [])
    turned = [int(value.removeprefix(PAGE_MARK)) for value in values if value.startswith(PAGE_MARK)]
    if action == "tab":
        panel.tab = argument
        panel.pages = {}
        await show_record(context, panel)
    elif panel.command:
        await _press_form(context, Form(panel), action, argument, data, turned)
    elif turned or action == "text":
        panel.pages[action] = turned[0] if turned else int(argument)
        await show_record(context, panel)
    elif action == "run":
        await run(context, panel, argument)
    elif action == "focus":
        await _focus(context, panel, values[0])
    else:
        await _open(context, panel, values[0] if values else digest(argument))


async def _focus(context: Context, panel: Panel, token: str) -> None:
    scene = (await fetch(context, panel)).scene
    panel.focus = next((piece.id for piece in (scene.pieces if scene else ()) if digest(piece.id) == token), "")
    panel.pages = {}
    await show_record(context, panel, "" if panel.focus else STALE)


async def _open(context: Context, panel: Panel, token: str) -> None:
    view = await fetch(context, panel)
    command = next((one for one in commands_of(view) if digest(one.id) == token), None)
    if command is None or (view.scene and view.scene.moment != panel.moment):
        await show_record(context, panel, STALE, view)
    else:
        await show_form(context, form_for(panel, view, command))


async def _press_form(
    context: Context, form: Form, action: str, argument: str, data: dict[str, Any], turned: Sequence[int]
) -> None:
    if action == "send":
        return await run(context, form.panel, form.command.id, form)
    note = ""
    if action == "step":
        form.panel.pages["step"] = int(argument)
    elif action == "typed":
        note = _store_typed(form, [label["component"] for label in data["components"]])
    else:
        _choose(form, int(argument), data["values"], turned)
    return await show_form(context, form, note)


def _choose(form: Form, place: int, tokens: list[str], turned: Sequence[int]) -> None:
    question = form.questions[place]
    options = form.options(question)
    menu = f"answer{place}"
    picked = [one.value for one in options if one.token in tokens]
    if form.is_target(question) and form.command.most_targets > 1:
        # Discord reports only the choices on the menu's current page, so keep the choices on its other pages.
        page, shown = page_of(options, form.panel.pages.get(menu), form.targets)
        on_page = {one.value for one in shown}
        form.choose(question, [*(one for one in form.panel.targets if one not in on_page), *picked])
        form.panel.pages[menu] = page
    elif picked:
        form.choose(question, picked)
    if turned:
        form.panel.pages[menu] = turned[-1]


def _store_typed(form: Form, fields: list[dict[str, Any]]) -> str:
    """Store each valid typed answer, and return the problems with the others."""
    problems = []
    for field in fields:
        try:
            form.write(form.questions[int(field["custom_id"])], field.get("value") or "")
        except RefusedError as error:
            problems.append(plain(error.message))
    return "\n".join(problems)
