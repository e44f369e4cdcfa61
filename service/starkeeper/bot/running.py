"""Starting and stopping the bot."""

import asyncio
import signal
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from starkeeper.bot.api import Caller, RefusedError, open_session
from starkeeper.bot.client import Bot
from starkeeper.bot.context import Services
from starkeeper.bot.store import Store


@asynccontextmanager
async def make_bot(store: Store, server_url: str, public_url: str, tell: Callable[[str], None]) -> AsyncIterator[Bot]:
    """Make a bot that is ready to run. It calls `tell` with each message for the person who runs it."""
    async with open_session() as session:
        keyless = Caller(session, server_url)
        try:
            await keyless.get("/v1/systems")
        except RefusedError as error:
            if error.reason != "KEY_NEEDED":
                tell(f"No Starkeeper server answers at {server_url} yet. Start one, or give its address with --server.")
        yield Bot(
            Services(store, keyless, public_url), lambda link: tell(f"To add the bot to a Discord server, open {link}")
        )


async def run_bot(bot: Bot, token: str) -> None:
    """Run the bot until it is stopped. The relays need only a login, so they go on while the gateway reconnects."""
    task = asyncio.current_task()
    assert task is not None
    with suppress(NotImplementedError):  # Windows has no such signal.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    with suppress(asyncio.CancelledError):
        async with bot:
            await bot.login(token)
            relays = asyncio.create_task(bot.relay_tables())
            try:
                await asyncio.gather(bot.connect(), relays)
            finally:
                relays.cancel()
                await asyncio.wait([relays])
