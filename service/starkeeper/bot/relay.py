"""Keeps a channel up to date with its table's log."""

import asyncio
import logging
from contextlib import aclosing, suppress
from itertools import count

import discord

from starkeeper.bot.api import Caller, RefusedError
from starkeeper.bot.boards import is_in_play
from starkeeper.bot.store import Link, Progress, Store, TurnMessage
from starkeeper.bot.text import digest
from starkeeper.bot.turns import event_text, turn_message
from starkeeper.gen.v1.club_pb import Event
from starkeeper.gen.v1.view_pb import Brief, View

RETRY_SECONDS = (1.0, 2.0, 4.0, 8.0, 15.0)
"""The waits after each failure in a row.

The channel is told only on reaching the last wait, so a quick restart of the server posts nothing.
"""
_REMEMBERED_POSTS = 100
_UNKNOWN_CHANNEL = 10003
_ACCESS_LOST = ("BAD_KEY", "TABLE_NOT_FOUND")
_DOWN = "The Starkeeper server is not answering. This channel will catch up when it is back."
_REVOKED = "The bot's key to this table no longer works, so play is not shown. A Gamekeeper can fix that with `/link`."
_log = logging.getLogger(__name__)


class Relay:
    """Posts one table's events and turns in one channel."""

    def __init__(self, link: Link, spectator: Caller, channel: discord.PartialMessageable, store: Store) -> None:
        self._link = link
        self._spectator = spectator
        self._channel = channel
        self._store = store
        self._progress = store.progress.get(link.channel_id, link.table_id) or Progress(after=0)
        self._failures = count()

    async def run(self) -> None:
        """Relay until the channel is deleted. Even a revoked key is retried, because a restore may bring it back."""
        while True:
            refusal = None
            try:
                await self._follow()
            except RefusedError as error:
                refusal = error
            except discord.HTTPException as error:
                if error.code == _UNKNOWN_CHANNEL:
                    self._store.links.drop(self._link.channel_id)
                    return
                _log.warning("Cannot post in channel %s: %s", self._link.channel_id, error)
            except Exception:
                _log.exception("Cannot keep channel %s up to date", self._link.channel_id)
            await self._wait_after(refusal)

    async def _wait_after(self, refusal: RefusedError | None) -> None:
        failure = next(self._failures)
        wait = min(failure, len(RETRY_SECONDS) - 1)
        if refusal and not failure:
            _log.warning("Lost the table of channel %s: %s", self._link.channel_id, refusal.message)
        if refusal and (refusal.reason in _ACCESS_LOST or wait == len(RETRY_SECONDS) - 1):
            try:
                await self._report(_REVOKED if refusal.reason in _ACCESS_LOST else _DOWN)
            except Exception as error:
                _log.warning("Cannot post in channel %s: %s", self._link.channel_id, error)
        await asyncio.sleep(RETRY_SECONDS[wait])

    async def _follow(self) -> None:
        last_event = (await self._spectator.get(""))["table"]["lastEvent"]
        if last_event < self._progress.after:  # The server has been restored from a backup.
            self._progress.after = last_event
            self._progress.posts.clear()
            self._save()
        await self._post_events()
        await self._show_scenes(None)
        async with aclosing(self._spectator.watch_log(self._progress.after)) as signs:
            async for number in signs:
                self._failures = count()
                await self._report("")
                if number > self._progress.after:
                    await self._show_scenes(await self._post_events())

    def _save(self) -> None:
        self._store.progress.put(self._progress, self._link.channel_id, self._link.table_id)

    def _nonce(self, *parts: object) -> str:
        """Return a message's nonce.

        Discord drops a message whose nonce it has just seen. That prevents a repeat if the bot stops after posting a
        message but before saving its progress.
        """
        return digest(repr((self._link.channel_id, self._link.table_id, *parts)))

    async def _delete(self, message_id: int) -> None:
        with suppress(discord.HTTPException):
            await self._channel.get_partial_message(message_id).delete()

    async def _report(self, trouble: str) -> None:
        """Post a notice of trouble, once. Empty `trouble` deletes the notice."""
        if trouble == self._progress.trouble:
            return
        if self._progress.trouble_id:
            await self._delete(self._progress.trouble_id)
        self._progress.trouble_id = (await self._channel.send(trouble)).id if trouble else 0
        self._progress.trouble = trouble
        self._save()

    async def _post_events(self) -> set[str] | None:
        """Post the new events. Return the ids of the scenes that they changed, or None if any may have changed."""
        changed: set[str] = set()
        refetch = False
        while True:
            page = await self._spectator.events(self._progress.after)
            for event in page.events:
                await self._post(event)
                brief = event.brief or Brief()
                refetch |= brief.refetch
                changed |= {one.record_id for one in brief.changes if not (one.view and one.view.piece)}
            if self._progress.after >= page.last_event:
                return None if refetch else changed

    async def _post(self, event: Event) -> None:
        posts = self._progress.posts
        if event.undoes in posts:
            await self._delete(posts.pop(event.undoes))
        if text := event_text(event):
            try:
                posts[event.number] = (await self._channel.send(text, nonce=self._nonce(event.number, text))).id
            except discord.HTTPException as error:
                if error.status != 400:
                    raise
                # Skip it. Discord would refuse it every time, as a word filter does, and later events would wait.
                _log.warning("Discord refused event %s in channel %s: %s", event.number, self._link.channel_id, error)
        self._progress.posts = dict(list(posts.items())[-_REMEMBERED_POSTS:])
        self._progress.after = event.number
        self._save()

    async def _show_scenes(self, record_ids: set[str] | None) -> None:
        """Bring these scenes' turn messages up to date. None means every scene."""
        if record_ids is None:
            in_play = [view.record_id for view in await self._spectator.views() if is_in_play(view)]
            record_ids = {*in_play, *self._progress.turns}
        for record_id in sorted(record_ids):
            view = await self._view(record_id)
            if view and (is_in_play(view) or record_id in self._progress.turns):
                await self._show_turn(view)
            elif shown := self._progress.turns.pop(record_id, None):
                await self._delete(shown.message_id)
            self._save()

    async def _view(self, record_id: str) -> View | None:
        try:
            return await self._spectator.view(record_id)
        except RefusedError as error:
            if error.reason in ("RECORD_NOT_FOUND", "RECORD_DELETED"):
                return None
            raise

    async def _show_turn(self, view: View) -> None:
        """Post a new message for a new turn, so that the channel shows as unread. Within a turn, edit its message."""
        assert view.scene is not None
        members = {member.id: member.name for member in await self._spectator.members()}
        line, (embed, controls) = turn_message(view, members)
        looks = digest(repr((line, embed.to_dict())))
        shown = self._progress.turns.get(view.record_id)
        message_id = shown.message_id if shown and shown.moment == view.scene.moment else 0
        if shown and message_id and shown.digest != looks:
            try:
                await self._channel.get_partial_message(message_id).edit(content=line, embed=embed, view=controls)
            except discord.HTTPException:
                message_id = 0  # Someone has deleted it, or its thread is archived.
        if not message_id:
            nonce = self._nonce(view.record_id, view.event, looks)
            message_id = (await self._channel.send(line, embed=embed, view=controls, nonce=nonce)).id
        self._progress.turns[view.record_id] = TurnMessage(message_id, view.scene.moment, looks)
        if not is_in_play(view):
            del self._progress.turns[view.record_id]
        self._save()
        if shown and shown.message_id != message_id:
            await self._delete(shown.message_id)  # The old turn may show something that has been undone.
