"""Matching part of a name to an option, both for autocompletion and when a slash command runs."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from typing import Any

import discord
from discord import app_commands

from starkeeper.bot.api import Caller, RefusedError
from starkeeper.bot.boards import name_of
from starkeeper.bot.context import Context
from starkeeper.bot.controls import MOST_OPTIONS, Option
from starkeeper.bot.text import clip, joined
from starkeeper.gen.v1.view_pb import View

Completer = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]
_DEADLINE_SECONDS = 2.5
"""Discord needs completions within three seconds, and they cannot be deferred."""


def _shown(option: Option) -> str:
    return clip(joined(option.label, option.help) or "Unnamed", 100)


def _matching(options: Sequence[Option], typed: str) -> list[Option]:
    words = typed.casefold().split()
    return [one for one in options if all(word in _shown(one).casefold() for word in words)]


def completing(find: Callable[[Context], Awaitable[Sequence[Option]]]) -> Completer:
    """Return an autocomplete callback that offers the options from `find` which match what has been typed."""

    async def complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            async with asyncio.timeout(_DEADLINE_SECONDS):
                options = await find(Context(interaction))
        except (RefusedError, TimeoutError):
            return []  # The command itself will say what is wrong.
        found = _matching(options, typed)[:MOST_OPTIONS]
        return [app_commands.Choice(name=_shown(one), value=one.token) for one in found]

    return complete


def find_value(options: Sequence[Option], typed: str, noun: str) -> str:
    """Return the value of the option that the user picked or typed. Refuse if none matches, or several do."""
    wanted = typed.strip().casefold()
    exact = [one for one in options if wanted in (one.token, one.value.casefold(), one.label.casefold())]
    found = exact or _matching(options, typed)
    if not found:
        raise RefusedError(f'There is no {noun} called "{clip(typed, 100)}". Pick one from the list.')
    if len(found) > 1:
        raise RefusedError(
            f'"{clip(typed, 100)}" could be {found[0].label} or {found[1].label}. Pick one from the list.'
        )
    return found[0].value


def record_option(view: View) -> Option:
    about = ""
    if view.piece:
        about = view.piece.subtitle
    elif view.scene and view.scene.turn:
        about = view.scene.turn.summary
    return Option(view.record_id, name_of(view), about)


async def member_options(caller: Caller) -> list[Option]:
    return [Option(member.id, member.name, member.role.name.title()) for member in await caller.members()]
