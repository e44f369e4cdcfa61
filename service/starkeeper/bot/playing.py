"""The slash commands that roll dice, and open sheets and scenes."""

from typing import Any

import discord
from discord import ButtonStyle, app_commands

from starkeeper.bot.api import RefusedError, read
from starkeeper.bot.boards import is_in_play, name_of
from starkeeper.bot.completion import completing, find_value, record_option
from starkeeper.bot.context import Context, SlashCommands, answered_in_private
from starkeeper.bot.controls import Controls, Option
from starkeeper.bot.panels import VISIBILITIES, form_for, new_panel, send, show_form, show_record, trace_text
from starkeeper.bot.questions import Form
from starkeeper.bot.screens import commands_of
from starkeeper.bot.store import Secret
from starkeeper.bot.text import MESSAGE, bold, clip, joined, plain, small
from starkeeper.gen.v1.command_pb import Input, InputKind
from starkeeper.gen.v1.trace_pb import Trace
from starkeeper.gen.v1.view_pb import View

UNDO = "undo"
"""The first part of the id of an Undo button."""
_SECRET = "Who sees the result (default: everyone)"
_USUAL_DICE = ("1d6", "2d6", "3d6", "1d8", "1d10", "1d12", "1d20", "1d100", "d66", "4dF")
_DICE_ENDINGS = {
    "+1": "add 1",
    "-1": "take 1 away",
    "kh1": "keep the highest",
    "kl1": "keep the lowest",
    "!": "explode",
}


async def _complete_dice(_: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    typed = typed.strip()
    found = {dice: dice for dice in (typed, *_USUAL_DICE) if dice and dice.startswith(typed)}
    count, has_die, sides = typed.partition("d")
    if has_die and f"{count}{sides}".isdigit() and sides:
        found |= {typed + ending: f"{typed}{ending} ({words})" for ending, words in _DICE_ENDINGS.items()}
    return [app_commands.Choice(name=name, value=dice) for dice, name in found.items() if len(name) <= 100]


async def _show_result(context: Context, result: str, secret: Secret | None) -> None:
    who = small(f"Who sees this: {secret}") if secret else ""
    await context.say(joined(result, who, by="\n"))


@app_commands.command(description="Roll any dice")
@app_commands.describe(dice="Such as 2d6+1, 4d6kh3 or 5d10>=8", purpose="What the roll is for", secret=_SECRET)
@app_commands.autocomplete(dice=_complete_dice)
@answered_in_private
async def roll(context: Context, dice: str, purpose: str = "", secret: Secret | None = None) -> None:
    link = context.find_link()
    request: dict[str, Any] = {"expression": dice, "label": purpose}
    if context.find_seat() or secret not in (None, "Only me"):
        at = {
            "id": context.seat.table_id,
            "requestId": f"discord/{context.interaction.id}",
            "visibility": VISIBILITIES[secret],
        }
        request["table"] = at
    caller = context.reader if link else context.services.keyless
    result = trace_text(read(Trace, (await caller.post("/v1/dice:roll", **request))["trace"]))
    await _show_result(context, result, secret)
    is_relayed_here = "table" in request and context.link.channel_id == context.interaction.channel_id
    if secret is None and not is_relayed_here:
        unlogged = small("Not in the table's log: the roller has no seat.") if link and "table" not in request else ""
        told = clip(joined(bold(context.user.display_name), result), MESSAGE - 100)
        await context.interaction.followup.send(joined(told, unlogged, by="\n"))


def _is_own(context: Context, view: View) -> bool:
    seat = context.find_seat()
    return seat is not None and view.piece is not None and seat.member_id in view.piece.controllers


async def _sheets(context: Context) -> list[Option]:
    sheets = [view for view in await context.reader.views() if view.piece]
    return [record_option(view) for view in sorted(sheets, key=lambda view: not _is_own(context, view))]


async def _sheet(context: Context, typed: str | None) -> View:
    """Return the sheet that the user named, or else their own. Prefer their character to a ship that they crew."""
    if typed:
        return await context.reader.view(find_value(await _sheets(context), typed, "sheet"))
    views = await context.member.views()
    own = [view for view in views if _is_own(context, view) and not view.set_aside and view.kind != "Note"]
    own = [view for view in own if view.kind.endswith(".Character")] or own
    if not own:
        advice = "Use /page to make a character, or pick another sheet with this command's sheet option."
        raise RefusedError(f"You have no sheet of your own. {advice}")
    if len(own) > 1:
        raise RefusedError("You have several sheets. Pick one with this command's sheet option.")
    return await context.reader.view(own[0].record_id)


def _command_options(view: View) -> list[Option]:
    return [Option(command.id, command.label, command.group) for command in commands_of(view)]


async def _sheet_commands(context: Context) -> list[Option]:
    return _command_options(await _sheet(context, context.interaction.namespace.sheet))


@app_commands.command(name="sheet", description="See a sheet in private, and use it")
@app_commands.describe(sheet="Whose sheet (default: your own)", do="Go straight to one of its commands", secret=_SECRET)
@app_commands.autocomplete(sheet=completing(_sheets), do=completing(_sheet_commands))
@answered_in_private
async def open_sheet(context: Context, sheet: str = "", do: str = "", secret: Secret | None = None) -> None:
    view = await _sheet(context, sheet)
    panel = new_panel(context, view.record_id)
    panel.secret = secret
    if not do:
        return await show_record(context, panel, view=view)
    command_id = find_value(_command_options(view), do, "command")
    command = next(one for one in commands_of(view) if one.id == command_id)
    return await show_form(context, form_for(panel, view, command))


async def _check_form(context: Context, sheet: str | None) -> Form:
    """Return the form for a sheet's plain roll, which has the command id `check` in every game."""
    view = await _sheet(context, sheet)
    command = next((one for one in commands_of(view) if one.id == "check"), None)
    if command is None:
        raise RefusedError(view.notice or f"{name_of(view)} has no check that you can make. See what /sheet offers.")
    return form_for(new_panel(context, view.record_id), view, command)


def _question(form: Form, key: str) -> Input:
    """Return the check's question with this key. With no key, return its first choice, which says what to roll."""
    for question in form.command.inputs:
        if question.key == key or (not key and question.kind == InputKind.CHOICE):
            return question
    raise RefusedError(f"This check has no {key or 'skill'}. Try again without that option.")


async def _skills(context: Context) -> list[Option]:
    form = await _check_form(context, context.interaction.namespace.sheet)
    return [one._replace(help="") for one in form.options(_question(form, ""))]


async def _difficulties(context: Context) -> list[Option]:
    form = await _check_form(context, context.interaction.namespace.sheet)
    return [one._replace(help="") for one in form.options(_question(form, "difficulty"))]


@app_commands.command(description="Make a check from your sheet")
@app_commands.describe(
    skill="What to roll. Leave it out to see the whole form and your chances",
    difficulty="How hard it is",
    purpose="What the check is for",
    sheet="Whose sheet (default: your own)",
    secret=_SECRET,
)
@app_commands.autocomplete(skill=completing(_skills), difficulty=completing(_difficulties), sheet=completing(_sheets))
@answered_in_private
async def check(
    context: Context,
    skill: str = "",
    difficulty: str = "",
    purpose: str = "",
    sheet: str = "",
    secret: Secret | None = None,
) -> None:
    form = await _check_form(context, sheet)
    form.panel.secret = secret
    for key, typed in (("", skill), ("difficulty", difficulty)):
        if typed:
            question = _question(form, key)
            options = [one._replace(help="") for one in form.options(question)]
            form.choose(question, [find_value(options, typed, key or "skill")])
    if purpose:
        form.write(_question(form, "purpose"), purpose)
    if skill and not (form.command.confirm or form.unanswered()):
        reply = await send(context, form.panel, form.command.id, form)
        await _show_result(context, trace_text(reply.trace or Trace()), secret)
    else:
        await show_form(context, form)


async def _scenes(context: Context) -> list[Option]:
    """Return the scenes, newest first, with those in play ahead of the rest."""
    scenes = [view for view in reversed(await context.reader.views()) if view.scene]
    scenes.sort(key=lambda view: not is_in_play(view))
    return [record_option(view) for view in scenes]


@app_commands.command(name="scene", description="See a fight, a battle or a challenge in private, with your commands")
@app_commands.describe(scene="Which scene (default: the newest in play)")
@app_commands.autocomplete(scene=completing(_scenes))
@answered_in_private
async def open_scene(context: Context, scene: str = "") -> None:
    scenes = await _scenes(context)
    if not scenes:
        raise RefusedError("There is no scene yet. A Gamekeeper starts one on the page.")
    await show_record(context, new_panel(context, find_value(scenes, scene, "scene") if scene else scenes[0].value))


@app_commands.command(description="Take back the latest change (Gamekeepers)")
@answered_in_private
async def undo(context: Context) -> None:
    number = (await context.member.events(0, 1)).undoable_event
    if not number:
        raise RefusedError(
            "There is nothing that you can undo. Only a Gamekeeper can undo, and a plain roll cannot be undone."
        )
    (event,) = (await context.member.events(number - 1, 1)).events
    controls = Controls(UNDO)
    controls.button("Undo", context.link.table_id, str(number), style=ButtonStyle.danger)
    question = clip(f"Undo this?\n> {plain(event.summary)}", MESSAGE)
    await context.interaction.edit_original_response(content=question, view=controls)


async def press_undo(context: Context, table_id: str, number: str) -> None:
    if table_id != context.link.table_id:
        raise RefusedError("That button is out of date: this channel shows another table now.")
    event = await context.member.post("/events:undo", event=int(number), requestId=f"discord/undo/{number}")
    await context.say(plain(event["summary"]))


COMMANDS: SlashCommands = (roll, check, open_sheet, open_scene, undo)
