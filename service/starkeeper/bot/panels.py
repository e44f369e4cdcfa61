"""Showing panels, which are the screens of a private reply, and running their commands."""

import secrets
from contextlib import suppress

from msgspec.structs import replace

from starkeeper.bot.api import RefusedError, read
from starkeeper.bot.context import Context
from starkeeper.bot.forms import form_screen
from starkeeper.bot.questions import Form, best_chance
from starkeeper.bot.screens import commands_of, record_screen
from starkeeper.bot.store import Panel
from starkeeper.bot.text import MESSAGE, abridged, plain
from starkeeper.gen.v1.command_pb import Command
from starkeeper.gen.v1.trace_pb import Trace
from starkeeper.gen.v1.view_pb import View
from starkeeper.gen.v1.view_service_pb import RunCommandResponse

STALE = "That button is out of date: play has moved on. This is how things stand now."
VISIBILITIES = {
    None: "VISIBILITY_UNSPECIFIED",
    "The Gamekeeper and me": "VISIBILITY_GAMEKEEPER",
    "Only the Gamekeeper": "VISIBILITY_BLIND",
    "Only me": "VISIBILITY_SELF",
}
_NO_LONGER_OFFERED = ("STALE_COMMAND", "UNKNOWN_COMMAND", "ALREADY_OVER")


def new_panel(context: Context, record_id: str) -> Panel:
    return Panel(secrets.token_hex(8), context.user.id, context.link.table_id, record_id)


def _next_panel(panel: Panel, view: View) -> Panel:
    """Return the panel for the next screen.

    It has a new id. Request ids are made from a panel's id, so each button of a screen acts only once.
    """
    fresh = Panel(secrets.token_hex(8), panel.user_id, panel.table_id, panel.record_id, panel.secret, view.kind)
    return replace(fresh, moment=view.scene.moment if view.scene else "", focus=panel.focus)


def trace_text(trace: Trace) -> str:
    if trace.withheld:
        return "It is done. Only the Gamekeeper sees the result."
    return abridged([plain(line) for line in trace.lines], MESSAGE) or "It is done."


async def fetch(context: Context, panel: Panel) -> View:
    """Fetch a panel's view. When it is not a player's turn, focus on their own piece, which may act out of turn."""
    view = await context.reader.view(panel.record_id, panel.focus)
    seat = context.find_seat()
    if seat and view.scene and not (panel.focus or view.scene.commands):
        own = next((piece.id for piece in view.scene.pieces if seat.member_id in piece.controllers), "")
        if own and own != view.scene.focus:
            return await context.reader.view(panel.record_id, own)
    return view


async def show_record(context: Context, panel: Panel, note: str = "", view: View | None = None) -> None:
    view = view or await fetch(context, panel)
    pages = {} if panel.command else panel.pages
    shown = replace(_next_panel(panel, view), tab=panel.tab, pages=pages)
    context.store.panels.put(shown, shown.id)
    await context.show(record_screen(view, shown), note)


def form_for(panel: Panel, view: View, command: Command) -> Form:
    pieces = view.scene.pieces if view.scene else []
    places = {piece.name: (piece.place.x, piece.place.y) for piece in pieces if piece.place}
    return Form(replace(_next_panel(panel, view), command=command.to_binary(), places=places))


async def _chance(context: Context, form: Form) -> str:
    """Return the form's chance of success, in words.

    The server can work out a sheet's chance for any answers. For a scene, it gives chances only for the defaults.
    """
    panel = form.panel
    usual = form.usual_chance()
    if usual and form.changed() and not panel.moment and len(form.targets) < 2:
        value = {"@type": panel.kind, "record": {"id": panel.record_id}}
        draft = {"commandId": form.command.id, "target": "".join(form.targets), "inputs": form.given()}
        with suppress(RefusedError):
            reply = await context.member.post(
                "/v1/views:describe", value=value, draft=draft, table={"id": panel.table_id}
            )
            for command in commands_of(read(View, reply)):
                return best_chance(command)
    return usual


async def show_form(context: Context, form: Form, note: str = "") -> None:
    context.store.panels.put(form.panel, form.panel.id)
    await context.show(form_screen(form, await _chance(context, form)), note)


async def send(context: Context, panel: Panel, command_id: str, form: Form | None) -> RunCommandResponse:
    if form and (unanswered := form.unanswered()):
        raise RefusedError(f"Answer this first: {unanswered[0].label}")
    reply = await context.member.post(
        "/v1/commands:run",
        recordId=panel.record_id,
        commandId=command_id,
        moment=panel.moment,
        targets=form.targets if form else [],
        inputs=form.given() if form else {},
        focusOnly=True,
        table={
            "id": panel.table_id,
            "requestId": f"discord/{panel.id}/{command_id}",
            "visibility": VISIBILITIES[panel.secret],
        },
    )
    return read(RunCommandResponse, reply)


async def run(context: Context, panel: Panel, command_id: str, form: Form | None = None) -> None:
    """Send a command, then show its result above the commands that are on offer next."""
    try:
        reply = await send(context, panel, command_id, form)
    except RefusedError as error:
        if error.reason == "REQUEST_ID_REUSED":
            return await show_record(context, panel, "That form has been sent already, so nothing more was done.")
        if error.reason in _NO_LONGER_OFFERED:
            return await show_record(context, panel, STALE)
        raise
    result = trace_text(reply.trace or Trace())
    after = replace(panel, focus="", pages={})
    try:
        if reply.new_record_ids and (await context.reader.view(reply.new_record_ids[-1])).scene:
            after.record_id = reply.new_record_ids[-1]  # The command started a scene, so show that scene.
        return await show_record(context, after, result)
    except RefusedError:
        return await context.say(result)  # The command ran, but its record can no longer be read.
