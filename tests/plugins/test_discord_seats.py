"""Linking channels, seating people, and what happens when a key or the server is lost."""

import asyncio
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from urllib.parse import parse_qs, urlsplit

import discord
import pytest
from click.testing import CliRunner

from starkeeper.bot.running import run_bot
from starkeeper.bot.store import Store
from starkeeper.cli.main import main
from support.discord_guild import Reply, guild_at, in_a_loop, until
from support.node import new_table


def members(guild):
    return [(one["name"], one["role"]) for one in guild.gamekeeper.do("GET", "/members")["members"]]


def roll_on_the_page(guild, label):
    guild.gamekeeper.play("dice:roll", {"expression": "1d1", "label": label})


class Cable:
    """A way to the server that can be cut."""

    def __init__(self, server):
        self.is_cut = False
        self._server = urlsplit(server.url)
        self._ends = []

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self.cut()
        self._listener.close()

    def cut(self):
        self.is_cut = True
        for end in self._ends:
            end.close()

    async def _connect(self, reader, writer):
        if self.is_cut:
            writer.close()
            return
        self._ends.append(writer)
        far_reader, far_writer = await asyncio.open_connection(self._server.hostname, self._server.port)
        await asyncio.gather(self._carry(reader, far_writer), self._carry(far_reader, writer), return_exceptions=True)

    async def _carry(self, reader, writer):
        try:
            while data := await reader.read(65536):
                writer.write(data)
        finally:
            writer.close()


@pytest.fixture
def quick_retries(monkeypatch):
    monkeypatch.setattr("starkeeper.bot.relay.RETRY_SECONDS", (0.01, 0.05))


@in_a_loop
async def test_a_gamekeeper_links_a_channel_and_invites_people_who_never_see_a_key(server, tmp_path):
    async with guild_at(server, tmp_path, seated=False) as guild:
        (announcement,) = guild.told
        asked = parse_qs(urlsplit(announcement.split()[-1]).query)
        assert asked["scope"] == ["bot applications.commands"]
        assert asked["client_id"] == [str(guild.bot.application_id)]
        assert "not linked" in (await guild.slash(guild.pia, "sheet")).text
        assert "link" not in guild.pia.available_commands(guild.channel)

        players_code = guild.gamekeeper.do("POST", "/invitations", {"name": "Quin"})["code"]
        assert "Only a Gamekeeper can link" in (await guild.slash(guild.keeper, "link", invitation=players_code)).text
        assert "now shows **Tuesday**" in (await guild.link()).text
        assert "as **Quin**, a player" in (await guild.slash(guild.quin, "join", invitation=players_code)).text
        assert "Only a Gamekeeper can invite" in (await guild.slash(guild.quin, "invite", person=guild.pia)).text

        await guild.slash(guild.keeper, "invite", person=guild.pia)
        (invitation,) = guild.said("**pia** is invited")
        code = guild.store.invitations.get(guild.pia.id, guild.gamekeeper.table_id)
        assert "for someone else" in Reply(guild.quin, await guild.quin.click(invitation, label="Take my seat")).text
        assert "a player" in Reply(guild.pia, await guild.pia.click(invitation, label="Take my seat")).text
        assert "already sit" in Reply(guild.pia, await guild.pia.click(invitation, label="Take my seat")).text
        assert members(guild) == [
            ("Gamekeeper", "ROLE_GAMEKEEPER"),
            ("Discord #tuesday", "ROLE_SPECTATOR"),
            ("Quin", "ROLE_PLAYER"),
            ("pia", "ROLE_PLAYER"),
        ]
        keys = [one.key for one in (*guild.store.seats.all(), *guild.store.links.all())]
        assert not [secret for secret in (code, *keys) if secret in guild.all_sent()]
        assert [stat.S_IMODE(path.stat().st_mode) & 0o077 for path in (guild.folder, *guild.folder.iterdir())] == [
            0
        ] * 3

        await guild.slash(guild.keeper, "unlink")
        assert ("Discord #tuesday", "ROLE_SPECTATOR") not in members(guild)
        assert "not linked" in (await guild.slash(guild.pia, "sheet")).text


@in_a_loop
async def test_someone_is_the_same_member_on_the_page_and_in_discord(server, tmp_path):
    async with guild_at(server, tmp_path, seated=False) as guild:
        pia = guild.gamekeeper.invite("Pia")
        guild.gamekeeper.keep(controllers=[pia])
        await guild.link()
        offered = await guild.complete(guild.keeper, "invite", "member", "pi")
        await guild.slash(guild.keeper, "invite", person=guild.pia, member=offered["Pia · Player"])
        assert "Use /join" in (await guild.slash(guild.pia, "sheet")).text
        await guild.slash(guild.pia, "join")
        assert "Grey Asher" in (await guild.slash(guild.pia, "sheet")).text

        address = (await guild.slash(guild.pia, "page")).text.split()[-1].strip("<>")
        assert address.startswith("https://club.example/#/join/")
        assert pia.accept({"code": address.rpartition("/")[2]}).id == pia.id

        await guild.slash(guild.pia, "leave")
        assert "Discord" not in [key["device"] for key in pia.do("GET", "/keys")["keys"]]
        assert "You have no seat" in (await guild.slash(guild.pia, "sheet")).text


@in_a_loop
async def test_a_thread_follows_its_channel_unless_it_is_linked_itself(server, tmp_path):
    async with guild_at(server, tmp_path) as guild:
        await guild.bot.get_channel(guild.channel.id).create_thread(
            name="aside", type=discord.ChannelType.public_thread
        )
        (thread,) = guild.channel.threads
        await guild.slash(guild.pia, "roll", channel=thread, dice="1d1", purpose="followed")
        await until(lambda: guild.said("followed"))
        assert guild.said("followed", thread)
        assert "follows its channel" in (await guild.slash(guild.keeper, "unlink", channel=thread)).text

        other = new_table(server)
        invitation = guild.invitation_for(other)
        await guild.slash(guild.keeper, "link", channel=thread, invitation=invitation)
        await guild.slash(guild.keeper, "roll", channel=thread, dice="1d1", purpose="apart")
        await until(lambda: guild.said("apart", thread))
        assert "apart" in other.events()[-1]["summary"]
        assert not guild.said("apart")


@in_a_loop
async def test_play_on_the_page_shows_once_across_restarts_and_lost_connections(server, tmp_path, quick_retries):
    async with Cable(server) as cable, guild_at(server, tmp_path, url=cable.url) as guild:
        await guild.start("adventure: speech")
        roll_on_the_page(guild, "first")
        await guild.caught_up()
        await guild.stop_bot()
        roll_on_the_page(guild, "second")
        await guild.start_bot()
        await guild.caught_up()
        panel = await guild.play(guild.pia)

        cable.cut()
        roll_on_the_page(guild, "third")
        await until(lambda: guild.said("server is not answering"))
        await panel.press(panel.button("run"))
        assert panel.remarks == ["The Starkeeper server is not answering. Try again in a moment."]
        assert await guild.complete(guild.pia, "sheet", "sheet") == {}

        cable.is_cut = False
        await guild.caught_up()
        assert [len(guild.said(f"{label}: 1d1")) for label in ("first", "second", "third")] == [1, 1, 1]
        assert len(guild.said("Waiting for")) == 1
        await until(lambda: not guild.said("server is not answering"))
        await panel.press(panel.button("run"))
        assert guild.gamekeeper.events()[-1]["memberName"] == "Pia"


@in_a_loop
async def test_a_revoked_key_is_said_plainly_and_a_new_one_carries_on(server, tmp_path, quick_retries):
    async with guild_at(server, tmp_path) as guild:
        for key in guild.gamekeeper.do("GET", "/keys")["keys"]:
            if key["device"] == "Discord" and key["memberId"] != guild.gamekeeper.id:
                guild.gamekeeper.do("DELETE", f"/keys/{key['id']}")
        roll_on_the_page(guild, "meanwhile")
        await until(lambda: guild.said("no longer works"))
        assert "has been revoked" in (await guild.slash(guild.pia, "roll", dice="1d1")).text
        assert len(guild.said("no longer works")) == 1

        await guild.slash(guild.keeper, "link")
        await guild.slash(guild.pia, "join", invitation=guild.invitation_for(guild.cast.people[0]))
        await guild.slash(guild.pia, "roll", dice="1d1", purpose="again")
        await guild.caught_up()
        await until(lambda: not guild.said("no longer works"))
        assert [len(guild.said(words)) for words in ("meanwhile", "again")] == [1, 1]
        assert members(guild).count(("Discord #tuesday", "ROLE_SPECTATOR")) == 1


@in_a_loop
async def test_a_running_bot_relays_play_until_it_is_stopped(server, tmp_path, monkeypatch):
    async with guild_at(server, tmp_path) as guild:
        await guild.stop_relays()
        monkeypatch.setattr(guild.bot, "connect", asyncio.Event().wait)  # simcord is already its gateway.
        running = asyncio.create_task(run_bot(guild.bot, "token"))
        roll_on_the_page(guild, "heard")
        await until(lambda: guild.said("heard"))
        running.cancel()
        await running
        assert guild.bot.is_closed()


def complaint(*flags, **env):
    result = CliRunner().invoke(main, ["discord", *flags], env=env)
    assert result.exit_code
    return result.stderr


def test_the_command_says_what_it_lacks(monkeypatch):
    monkeypatch.delattr("starkeeper.bot.running.run_bot")  # Whatever goes wrong, nothing here can reach Discord.
    assert "Set STARKEEPER_DISCORD_TOKEN" in complaint()
    assert "Give a whole address" in complaint("--server", "localhost:8080")
    monkeypatch.setitem(sys.modules, "discord", None)
    assert '".[discord]"' in complaint()


def test_two_bots_cannot_share_a_folder(tmp_path):
    with closing(Store(tmp_path)), pytest.raises(sqlite3.OperationalError, match="locked"):
        Store(tmp_path)


def test_listing_the_commands_does_not_load_the_bot():
    code = "import sys, starkeeper.cli.discord; print({'discord', 'aiohttp', 'starkeeper.bot'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
