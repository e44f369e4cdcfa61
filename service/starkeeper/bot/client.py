"""The Discord client. It passes each command and button press to its handler, and runs a relay for each link."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress

import discord
from discord import app_commands

from starkeeper.bot import linking, playing, printing, seating
from starkeeper.bot.api import RefusedError
from starkeeper.bot.context import Context, Services
from starkeeper.bot.presses import ask_for_typing, press_panel, press_turn
from starkeeper.bot.relay import Relay
from starkeeper.bot.store import Link
from starkeeper.bot.turns import TURN

_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
_PUBLIC_BUTTONS = {TURN: press_turn, seating.INVITATION: seating.press_invitation}
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_FAULT = "The bot could not finish that. The person who runs the bot can find the cause in its log."
_DAY = 24 * 3600
_log = logging.getLogger(__name__)


class Bot(discord.Client):
    """The bot. At start-up, it calls `announce` with the link that adds it to a Discord server."""

    def __init__(self, services: Services, announce: Callable[[str], None]) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none(), max_messages=None
        )
        self.services = services
        self._announce = announce
        self._links_changed = asyncio.Event()
        self._press_locks: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self.tree = app_commands.CommandTree(self, allowed_contexts=app_commands.AppCommandContext(guild=True))
        self.tree.error(self._on_command_error)
        for command in (*linking.COMMANDS, *seating.COMMANDS, *playing.COMMANDS, *printing.COMMANDS):
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        assert self.application_id is not None
        self._announce(discord.utils.oauth_url(self.application_id, permissions=_PERMISSIONS))
        await self.tree.sync()

    async def on_links_changed(self) -> None:
        self._links_changed.set()

    async def relay_tables(self) -> None:
        """Keep every linked channel up to date, until cancelled."""
        running: dict[Link, asyncio.Task[None]] = {}
        async with asyncio.TaskGroup() as group:
            while True:
                self._links_changed.clear()
                links = set(self.services.store.links.all())
                for link in running.keys() - links:
                    running[link].cancel()
                    await asyncio.wait([running.pop(link)])
                for link in links - running.keys():
                    running[link] = group.create_task(self._relay(link).run())
                self.services.store.forget_old_panels()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._links_changed.wait(), _DAY)

    def _relay(self, link: Link) -> Relay:
        return Relay(
            link, self.services.caller(link), self.get_partial_messageable(link.channel_id), self.services.store
        )

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in _PRESSES:
            return
        context = Context(interaction)
        try:
            await self._press(context, *str(dict(interaction.data or {})["custom_id"]).split(":", 2))
        except RefusedError as error:
            await context.refuse(error)
        except Exception:
            await context.refuse(RefusedError(_FAULT))
            raise

    async def _press(self, context: Context, owner: str, action: str, argument: str) -> None:
        if action == "type":
            return await ask_for_typing(context, owner)
        # A press on a public button gets a new private reply. A press in a private reply changes that reply.
        if owner in _PUBLIC_BUTTONS:
            await context.begin()
        else:
            await context.interaction.response.defer()
        # Handle each user's presses in order, so that a menu's answer is stored before its form is sent.
        async with self._press_locks[context.user.id]:
            if owner in _PUBLIC_BUTTONS:
                return await _PUBLIC_BUTTONS[owner](context, action, argument)
            if owner == playing.UNDO:
                return await playing.press_undo(context, action, argument)
            return await press_panel(context, owner, action, argument)

    async def _on_command_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        _log.error("A command failed", exc_info=error)
        await Context(interaction).refuse(RefusedError(_FAULT))
