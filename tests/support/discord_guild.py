"""The real bot in a simulated Discord server, with a channel that is linked to a table on a real Starkeeper."""

import asyncio
import functools
import json
import time
from contextlib import AsyncExitStack, asynccontextmanager, closing
from types import SimpleNamespace

import discord
import simcord

from bench.skirmishes import noun_of
from starkeeper.bot.running import make_bot
from starkeeper.bot.store import Store
from support.node import new_table
from systems.test_views import TableCast, samples

SCENES = {sample.id: sample.values[0] for sample in samples("SCENES")}
PUBLIC_URL = "https://club.example"


def in_a_loop(test):
    @functools.wraps(test)
    def run(*words, **fixtures):
        asyncio.run(test(*words, **fixtures))

    return run


async def until(condition):
    deadline = time.perf_counter() + 60
    while not (found := condition()):
        assert time.perf_counter() < deadline, "it never happened"
        await asyncio.sleep(0.02)
    return found


def text_of(message):
    embeds = [f"{embed.title}\n{embed.description}" for embed in message.embeds]
    return "\n".join([message.content, *embeds]).strip()


def controls_of(message, kind=discord.Button):
    return [one for row in message.components for one in row.children if isinstance(one, kind)]


class Reply:
    """A private reply, which changes as its owner presses on it."""

    def __init__(self, actor, result):
        assert result.response.ephemeral
        self.actor = actor
        self._result = result
        self.remarks = [one.content for one in result.followups]
        """What the last press or command said in other messages."""

    @property
    def message(self):
        return self._result.response.message

    @property
    def text(self):
        return text_of(self.message)

    @property
    def buttons(self):
        return controls_of(self.message)

    @property
    def menus(self):
        return controls_of(self.message, discord.SelectMenu)

    def button(self, *actions):
        return next((one for one in self.buttons if one.custom_id.split(":")[1] in actions), None)

    def menu(self, prompt):
        return next(one for one in self.menus if one.placeholder.startswith(prompt))

    def _note(self, result):
        assert all(one.ephemeral for one in result.followups)
        self.remarks = [one.content for one in result.followups]

    async def press(self, button):
        if isinstance(button, str):
            button = next(one for one in self.buttons if one.label.startswith(button))
        result = await self.actor.click(self.message, custom_id=button.custom_id)
        self._note(result)
        return result

    async def choose(self, prompt, *words):
        menu = self.menu(prompt)
        shortest_first = sorted(menu.options, key=lambda one: len(one.label))
        values = [next(one.value for one in shortest_first if word in one.label) for word in words]
        self._note(await self.actor.select(self.message, values, custom_id=menu.custom_id))

    async def type(self, *texts):
        shown = await self.press(self.button("type"))
        ids = [label["component"]["custom_id"] for label in shown.modal["components"]]
        self._note(await self.actor.submit_modal(shown, dict(zip(ids, texts, strict=False))))


class Guild:
    """`keeper`, `pia` and `quin` are people in Discord. `gamekeeper` and `cast.people` are the same on the page."""

    def __init__(self, server, folder, url):
        self.folder = folder
        self.told = []
        self.gamekeeper = new_table(server)
        self._url = url or server.url
        self._running = AsyncExitStack()
        self._relays = None

    async def _make_bot(self):
        self.store = self._running.enter_context(closing(Store(self.folder)))
        making = make_bot(self.store, self._url, PUBLIC_URL, self.told.append)
        self.bot = await self._running.enter_async_context(making)
        return self.bot

    def start_relays(self):
        self._relays = asyncio.create_task(self.bot.relay_tables())

    async def stop_relays(self):
        if self._relays:
            self._relays.cancel()
            await asyncio.wait([self._relays])

    async def stop_bot(self):
        await self.stop_relays()
        await self._running.aclose()

    async def start_bot(self):
        await self.env.restart_bot(await self._make_bot())
        self.start_relays()

    def _furnish(self, env):
        self.env = env
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("tuesday")
        managers = self.guild.create_role("Managers", permissions=discord.Permissions(manage_channels=True))
        self.keeper = self.guild.add_member(env.create_user("keeper"), roles=[managers])
        self.pia = self.guild.add_member(env.create_user("pia"))
        self.quin = self.guild.add_member(env.create_user("quin"))

    def invitation_for(self, person):
        """Return the link with which a member of the page adds a device."""
        return f"{PUBLIC_URL}/#/join/{person.do('POST', '/invitations', {'memberId': person.id})['code']}"

    async def slash(self, actor, name, /, channel=None, **options):
        return Reply(actor, await actor.slash(channel or self.channel, name, **options))

    async def complete(self, actor, name, option, typed="", **filled):
        found = await actor.autocomplete(self.channel, name, option, typed, **filled)
        return {choice["name"]: choice["value"] for choice in found}

    async def link(self):
        return await self.slash(self.keeper, "link", invitation=self.invitation_for(self.gamekeeper))

    async def seat_everyone(self):
        self.cast = TableCast(SimpleNamespace(gamekeeper=self.gamekeeper, pia=self.gamekeeper.invite("Pia")))
        await self.link()
        for actor, person in zip((self.pia, self.quin), self.cast.people, strict=True):
            await self.slash(actor, "join", invitation=self.invitation_for(person))

    async def start(self, sample):
        route, request = SCENES[sample](self.cast)
        self.scene_id = self.gamekeeper.play(f"{route}:start", request)[noun_of(route)]["record"]["id"]
        return await self.turn()

    def scene(self, person=None):
        query = "" if person else "?asSpectator=true"
        return (person or self.gamekeeper).do("GET", f"/records/{self.scene_id}:view{query}")["scene"]

    def _progress(self):
        return self.store.progress.get(self.channel.id, self.gamekeeper.table_id)

    async def caught_up(self):
        last = self.gamekeeper.do("GET", "")["table"]["lastEvent"]
        await until(lambda: self._progress().after >= last)

    async def turn(self):
        """Wait for the message that shows the scene's turn, and return it."""
        scene = self.scene()
        if scene["turn"]["over"]:
            return await until(lambda: next((one for one in self.public() if one.content == "It is over."), None))

        def shown():
            found = self._progress().turns.get(self.scene_id)
            return found if found and found.moment == scene["moment"] else None

        message_id = (await until(shown)).message_id
        return await self.bot.get_partial_messageable(self.channel.id).fetch_message(message_id)

    async def play(self, actor, label="Play"):
        return Reply(actor, await actor.click(await self.turn(), label=label))

    def public(self, channel=None):
        return (channel or self.channel).history()

    def said(self, words, channel=None):
        return [one for one in self.public(channel) if words in text_of(one)]

    def all_sent(self):
        """Return everything that the bot has sent to Discord, in private too, and even if it was later changed."""
        return json.dumps([request.json for request in self.env.http_requests], default=str)

    def all_sent_in_public(self):
        posts = [request.json for request in self.env.http_requests if request.path.startswith("/channels/")]
        return json.dumps([*posts, *map(text_of, self.public())], default=str)

    def all_seen_by(self, actor):
        messages = self.channel.history(viewer=actor)
        rows = [row.to_dict() for message in messages for row in message.components]
        return json.dumps([*map(text_of, messages), *rows])


@asynccontextmanager
async def guild_at(server, folder, *, url="", seated=True):
    guild = Guild(server, folder / "discord", url)
    async with simcord.run(await guild._make_bot(), settle_timeout=60) as env:
        try:
            guild._furnish(env)
            guild.start_relays()
            if seated:
                await guild.seat_everyone()
            yield guild
        finally:
            await guild.stop_bot()
