"""Drawing a command's form: a private screen with menus, and a pop-up box for typed answers."""

from collections.abc import Iterator

import discord
from discord import ButtonStyle, ui

from starkeeper.bot.controls import Controls, Screen, private_embed
from starkeeper.bot.questions import Form, hint, is_typed
from starkeeper.bot.text import PAGE, abridged, aside, bold, clip, joined, plain
from starkeeper.gen.v1.command_pb import Input, InputKind

_LONGEST_TYPED = 4000


def _answer_lines(form: Form, question: Input) -> Iterator[str]:
    chosen = form.chosen(question)
    options = [] if is_typed(question) else [one for one in form.options(question) if one.value in chosen]
    answer = ", ".join([one.label for one in options] or chosen)
    missing = "*needs an answer*" if question.required else "*none*"
    yield f"{bold(question.label)}: {plain(clip(answer, 300)) or missing}"
    if len(options) == 1 and options[0].help:
        yield aside(plain(options[0].help))


def _lines(form: Form, chance: str) -> Iterator[str]:
    if form.command.help:
        yield from [plain(form.command.help), ""]
    shown = [*form.step(), *form.changed()]
    for question in form.questions:
        if not question.rare or any(question is one for one in shown):
            yield from _answer_lines(form, question)
    if chance:
        yield from ["", f"🎲 **Chance**: {chance}"]
    if form.command.confirm:
        yield from ["", f"⚠️ {bold(form.command.confirm)}"]


def _add_menus(controls: Controls, form: Form) -> None:
    asked = [(one, form.options(one)) for one in form.step() if not is_typed(one)]
    for row, (question, options) in enumerate(asked):
        if len(options) < 2 and not (options and question.required):
            continue
        # Discord shows a menu's answer in place of its prompt, so each option repeats the question.
        named = [one._replace(label=f"{clip(question.label, 40)}: {one.label}") for one in options]
        place = str(form.questions.index(question))
        most = form.command.most_targets if form.is_target(question) else 1
        page = form.panel.pages.get(f"answer{place}")
        controls.menu(
            question.label, "answer", place, named, row=row, page=page, chosen=form.chosen(question), most=most
        )


def form_screen(form: Form, chance: str) -> Screen:
    command = form.command
    text = abridged(list(_lines(form, chance)), PAGE)
    embed = private_embed(command.label, text, form.panel)
    controls = Controls(form.panel.id)
    _add_menus(controls, form)
    controls.button(
        command.verb or command.label, "send", style=ButtonStyle.danger if command.confirm else ButtonStyle.success
    )
    if typed := [one for one in form.step() if is_typed(one)]:
        controls.button(f"Type: {clip(typed[0].label, 30)}" if len(typed) == 1 else "Type answers…", "type")
    if (steps := len(form.steps())) > 1:
        step = form.panel.pages.get("step", 0)
        controls.button(f"More questions ({step + 1}/{steps})", "step", str((step + 1) % steps))
    controls.button("Back", "tab")
    return Screen(embed, controls)


def typing_box(form: Form) -> ui.Modal:
    box = ui.Modal(title=clip(form.command.label, 45), custom_id=f"{form.panel.id}:typed:")
    for question in filter(is_typed, form.step()):
        longest = min(question.max or _LONGEST_TYPED, _LONGEST_TYPED) if question.kind == InputKind.TEXT else 200
        field: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=str(form.questions.index(question)),
            style=discord.TextStyle.paragraph if longest > 200 else discord.TextStyle.short,
            default="".join(form.chosen(question))[:longest] or None,
            required=question.required,
            max_length=longest,
        )
        about = joined(question.label if len(question.label) > 45 else "", f"Give {hint(question)}.", by=". ")
        box.add_item(ui.Label(text=clip(question.label, 45), description=clip(about, 100), component=field))
    box.stop()  # discord.py need not keep it, because its answer is handled by its id.
    return box
