"""The context of one slash command or button press: its channel's table, its user's seat, and ways to reply."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any, Concatenate, ParamSpec

import discord
from discord import app_commands

from starkeeper.bot.api import Caller, RefusedError
from starkeeper.bot.controls import Screen
from starkeeper.bot.store import Link, Seat, Store
from starkeeper.bot.text import MESSAGE, clip, plain

P = ParamSpec("P")
SlashCommands = tuple[app_commands.Command[Any, ..., None], ...]
_REVOKED = (
    "That key to the table has been revoked. To get back in, /join with a new invitation, or ask a Gamekeeper to"
    " /invite you. If this channel no longer shows play, a Gamekeeper must /link it again."
)


@dataclass(frozen=True)
class Services:
    """What all commands and presses share."""

    store: Store
    keyless: Caller
    """A caller with no key."""
    public_url: str

    def caller(self, holder: Link | Seat) -> Caller:
        """Return a caller with the key of a user's seat, or of a link's spectator."""
        return replace(self.keyless, key=holder.key, table_id=holder.table_id, as_spectator=isinstance(holder, Link))


class Context:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.user = interaction.user
        self.services: Services = interaction.client.services  # type: ignore[attr-defined]
        self.store: Store = self.services.store

    def find_link(self) -> Link | None:
        """Return the channel's link. A thread uses its parent channel's link, unless it has its own."""
        channel = self.interaction.channel
        own = self.store.links.get(self.interaction.channel_id or 0)
        return own or (self.store.links.get(channel.parent_id) if isinstance(channel, discord.Thread) else None)

    @property
    def link(self) -> Link:
        if link := self.find_link():
            return link
        raise RefusedError("This channel is not linked to a table. A Gamekeeper can /link it.")

    def find_seat(self) -> Seat | None:
        link = self.find_link()
        return self.store.seats.get(self.user.id, link.table_id) if link else None

    @property
    def seat(self) -> Seat:
        if seat := self.find_seat():
            return seat
        if self.store.invitations.get(self.user.id, self.link.table_id):
            raise RefusedError(f"You are invited to {self.link.table_name}. Use /join to take your seat.")
        advice = "Ask a Gamekeeper to /invite you, or /join with an invitation from the page."
        raise RefusedError(f"You have no seat at {self.link.table_name}. {advice}")

    @property
    def member(self) -> Caller:
        """A caller with the user's own key."""
        return self.services.caller(self.seat)

    @property
    def reader(self) -> Caller:
        """A caller with the user's key, or with the channel's spectator key if the user has no seat."""
        return self.services.caller(self.find_seat() or self.link)

    @property
    def spectator(self) -> Caller:
        return self.services.caller(self.link)

    async def begin(self) -> None:
        """Start a private reply. Do this before calling the server, because Discord waits only three seconds."""
        await self.interaction.response.defer(ephemeral=True, thinking=True)

    async def show(self, screen: Screen, note: str = "") -> None:
        content = clip(note, MESSAGE) or None
        await self.interaction.edit_original_response(content=content, embed=screen.embed, view=screen.controls)

    async def say(self, markdown: str) -> None:
        """Replace the whole reply with this text."""
        await self.interaction.edit_original_response(content=clip(markdown, MESSAGE), embed=None, view=None)

    async def refuse(self, error: RefusedError) -> None:
        """Send the reason in a new private message, so that any open form stays as it is."""
        text = clip(plain(_REVOKED if error.reason == "BAD_KEY" else error.message), MESSAGE)
        if self.interaction.response.is_done():
            await self.interaction.followup.send(text, ephemeral=True)
        else:
            await self.interaction.response.send_message(text, ephemeral=True)


def answered_in_private(
    handler: Callable[Concatenate[Context, P], Coroutine[Any, Any, None]],
) -> Callable[Concatenate[discord.Interaction, P], Coroutine[Any, Any, None]]:
    """Turn a handler into a slash command's callback.

    The reply is private from the start, so the channel can never see a secret or a refusal.
    """

    @wraps(handler)
    async def callback(interaction: discord.Interaction, /, *words: P.args, **options: P.kwargs) -> None:
        context = Context(interaction)
        await context.begin()
        try:
            await handler(context, *words, **options)
        except RefusedError as error:
            await context.refuse(error)

    return callback
