import os
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

import click

from starkeeper.cli.options import setting
from starkeeper.config import Settings

_TOKEN = "STARKEEPER_DISCORD_TOKEN"
_NO_EXTRA = """\
The bot needs discord.py. In the folder of Starkeeper's source, install Starkeeper again with it:
  uv tool install --python 3.11 --reinstall --constraints requirements.lock ".[discord]"
If you installed it with pip, run: pip install ".[discord]\""""
_GET_A_TOKEN = f"""\
  1. Open https://discord.com/developers/applications and make an application.
  2. On its Bot page, press Reset Token, and copy the token.
  3. Set {_TOKEN} to it, and run this again."""


def _address(_context: click.Context, _parameter: click.Parameter, url: str) -> str:
    try:
        parts = urlsplit(url)
        is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_sound = False
    if url and not is_sound:
        raise click.BadParameter("Give a whole address, such as http://localhost:8080.")
    return url.rstrip("/")


@click.command("discord")
@setting(
    "--server",
    default="http://localhost:8080",
    callback=_address,
    help="The address at which the bot reaches Starkeeper.",
)
@setting("--public-url", default="", callback=_address, help="The address that players use, if it is not --server.")
@setting(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    default=Settings().data_dir,
    help="The data folder. The bot keeps its links and keys in discord, inside it.",
)
def command(server: str, public_url: str, data_dir: Path) -> None:
    """Run the Discord bot.

    Set STARKEEPER_DISCORD_TOKEN to the bot's token first. There is no flag for it, because anyone on the machine can
    read a command's flags.
    """
    if find_spec("discord") is None:
        raise click.ClickException(_NO_EXTRA)
    if not (token := os.environ.get(_TOKEN, "").strip()):
        raise click.ClickException(f"The bot needs a token from Discord.\n{_GET_A_TOKEN}")
    _run(token, server, public_url or server, data_dir / "discord")


def _run(token: str, server: str, public_url: str, folder: Path) -> None:
    # `starkeeper --help` loads this module, and should not wait for these.
    import asyncio
    import logging
    import sqlite3
    from contextlib import closing

    import aiohttp
    import discord

    from starkeeper.bot.running import make_bot, run_bot
    from starkeeper.bot.store import Store

    try:
        store = Store(folder)
    except (OSError, sqlite3.Error) as error:
        advice = " Is another bot running there?" if "locked" in str(error) else ""
        raise click.ClickException(f"The bot cannot keep its keys in {folder}: {error}.{advice}") from None

    async def run() -> None:
        async with make_bot(store, server, public_url, click.echo) as bot:
            await run_bot(bot, token)

    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # The bot has no use for voice.
    discord.utils.setup_logging(level=logging.WARNING)
    try:
        with closing(store):
            asyncio.run(run())
    except discord.LoginFailure:
        raise click.ClickException(f"Discord refused the token. Get a new one:\n{_GET_A_TOKEN}") from None
    except (aiohttp.ClientError, discord.DiscordException) as error:
        raise click.ClickException(f"The bot cannot talk to Discord: {error}") from None
