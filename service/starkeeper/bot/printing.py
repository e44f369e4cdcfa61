"""The slash commands that send PDFs."""

from io import BytesIO
from typing import Literal

import discord
from discord import app_commands

from starkeeper.bot.api import RefusedError
from starkeeper.bot.completion import completing, find_value, record_option
from starkeeper.bot.context import Context, SlashCommands, answered_in_private
from starkeeper.bot.controls import Option
from starkeeper.bot.text import MESSAGE, clip, joined, pages, plain, small
from starkeeper.gen.v1.documents_pb import Document

Paper = Literal["A4", "Letter"]
_PRIVATE = "Send it only to you, with the secrets that you may see"


async def _send(context: Context, document: Document, text: str, *, private: bool) -> None:
    if len(document.data) > context.interaction.filesize_limit:
        raise RefusedError(f"{document.file_name} is too large for this Discord server. Print it from the page.")
    file = discord.File(BytesIO(document.data), document.file_name)
    content = clip(joined(text, *(small(plain(warning)) for warning in document.warnings), by="\n"), MESSAGE)
    if private:
        await context.interaction.edit_original_response(content=content or None, attachments=[file])
    else:
        await context.say("The file is posted in the channel, without any secrets.")
        await context.interaction.followup.send(content, file=file)


async def _records(context: Context) -> list[Option]:
    return [record_option(view) for view in await context.reader.views()]


@app_commands.command(name="print", description="Get a sheet, a map or a scene as a PDF")
@app_commands.describe(what="What to print", private=_PRIVATE, paper="The size of paper (default: A4)")
@app_commands.autocomplete(what=completing(_records))
@answered_in_private
async def print_record(context: Context, what: str, private: bool = False, paper: Paper = "A4") -> None:
    path = f"/records/{find_value(await _records(context), what, 'sheet, map or scene')}:print"
    caller = context.reader if private else context.spectator
    try:
        document = await caller.download(
            path, withSecrets=not caller.as_spectator, page={"paper": f"PAPER_{paper.upper()}"}
        )
    except RefusedError as error:
        if error.reason == "RECORD_NOT_FOUND" and not private:
            raise RefusedError("Not everyone may see that. Set private to print it for yourself.") from None
        raise
    await _send(context, document, "", private=private)


async def _nights(context: Context) -> list[Option]:
    started = [night for night in (await context.reader.get("/nights"))["nights"] if night.get("startTime")]
    return [Option(str(night["number"]), f"Game night {night['number']}") for night in reversed(started)]


@app_commands.command(description="Get the recap of a game night, with its report as a PDF")
@app_commands.describe(
    night="Which game night (default: the latest)", private=_PRIVATE, paper="The size of paper (default: A4)"
)
@app_commands.autocomplete(night=completing(_nights))
@answered_in_private
async def recap(context: Context, night: str = "", private: bool = False, paper: Paper = "A4") -> None:
    which = {"night": int(find_value(await _nights(context), night, "game night"))} if night else {}
    caller = context.reader if private else context.spectator
    summary = await caller.get("/nights:recap", forEveryone=str(caller.as_spectator).lower(), **which)
    page = {"paper": f"PAPER_{paper.upper()}"}
    document = await caller.download("/nights:print", forEveryone=caller.as_spectator, page=page, **which)
    lines = [f"## {plain(summary['title'])}"]
    for section in summary["sections"]:
        lines += [f"**{plain(section['title'])}**", *map(plain, section["lines"])]
    first, *rest = pages(lines, MESSAGE - 200)
    await _send(
        context, document, joined(first, small("The rest is in the file.") if rest else "", by="\n"), private=private
    )


COMMANDS: SlashCommands = (print_record, recap)
