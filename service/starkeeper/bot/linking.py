"""The slash commands that link a channel to a table, and unlink it."""

from contextlib import suppress

import discord
from discord import app_commands

from starkeeper.bot.api import RefusedError
from starkeeper.bot.completion import completing, find_value
from starkeeper.bot.context import Context, SlashCommands, answered_in_private
from starkeeper.bot.controls import Option
from starkeeper.bot.seating import LONGEST_NAME, code_in, take_seat
from starkeeper.bot.store import Link, Progress, Seat
from starkeeper.bot.text import bold, clip
from starkeeper.gen.v1.club_pb import Role


async def _own_tables(context: Context) -> list[Option]:
    return [
        Option(seat.table_id, seat.table_name) for seat in context.store.seats.all() if seat.user_id == context.user.id
    ]


async def _gamekeepers_seat(context: Context, invitation: str, table: str) -> Seat:
    """Return the seat that /link should use: a new one from the invitation, or else one that the user has."""
    if invitation:
        preview = await context.services.keyless.post("/v1/invitations:preview", code=code_in(invitation))
        if preview["invitation"]["role"] != "ROLE_GAMEKEEPER":
            raise RefusedError(
                "Only a Gamekeeper can link a channel, and that invitation is for another role. Use it with /join."
            )
        return await take_seat(context, code_in(invitation))
    tables = await _own_tables(context)
    if not tables:
        advice = "To get one, press “An invitation for me” on your table's Plugins screen."
        raise RefusedError(f"Give a Gamekeeper's invitation link. {advice}")
    if not table and (seat := context.find_seat()):
        return seat
    if not table and len(tables) > 1:
        raise RefusedError("You sit at several tables. Say which one with the option called table.")
    seat = context.store.seats.get(context.user.id, find_value(tables, table, "table"))
    assert seat is not None
    return seat


async def _stop_watching(context: Context, link: Link) -> None:
    """Remove the bot's seat from the table. If that fails, a Gamekeeper can remove it on the page."""
    for holder in filter(None, [link, context.store.seats.get(context.user.id, link.table_id)]):
        with suppress(RefusedError):
            return await context.services.caller(holder).delete(f"/members/{link.member_id}")
    return None


@app_commands.command(description="Show a table's play in this channel (Gamekeepers)")
@app_commands.describe(
    invitation="A Gamekeeper's invitation link, if you have not joined the table in Discord",
    table="A table that you have joined",
)
@app_commands.autocomplete(table=completing(_own_tables))
@app_commands.default_permissions(manage_channels=True)
@answered_in_private
async def link(context: Context, invitation: str = "", table: str = "") -> None:
    allowed = context.interaction.app_permissions
    may_post = (
        allowed.send_messages_in_threads
        if isinstance(context.interaction.channel, discord.Thread)
        else allowed.send_messages
    )
    if not (allowed.view_channel and may_post and allowed.embed_links):
        raise RefusedError("The bot needs permission to view this channel, send messages and embed links in it.")
    seat = await _gamekeepers_seat(context, invitation, table)
    gamekeeper = context.services.caller(seat)
    if (await gamekeeper.own_member()).role != Role.GAMEKEEPER:
        raise RefusedError(f"Only a Gamekeeper of {seat.table_name} can link a channel to it.")
    channel_id = context.interaction.channel_id or 0
    earlier = context.store.links.get(channel_id)
    if earlier and earlier.table_id != seat.table_id:
        raise RefusedError(f"This channel is linked to {earlier.table_name}. Use /unlink first, then /link again.")

    name = clip(f"Discord #{getattr(context.interaction.channel, 'name', channel_id)}", LONGEST_NAME)
    made = await gamekeeper.post("/invitations", role="ROLE_SPECTATOR", name=name, hours=1)
    watcher = await context.services.keyless.post("/v1/invitations:accept", code=made["code"], device="Discord")
    if earlier is None:
        context.store.progress.put(Progress(after=watcher["table"]["lastEvent"]), channel_id, seat.table_id)
    linked = Link(channel_id, seat.table_id, watcher["table"]["name"], watcher["member"]["id"], watcher["key"])
    context.store.links.put(linked, channel_id)
    context.interaction.client.dispatch("links_changed")
    if earlier:
        await _stop_watching(context, earlier)
    await context.say(f"This channel now shows {bold(linked.table_name)}. Seat your players with `/invite`.")


@app_commands.command(description="Stop showing a table's play in this channel")
@app_commands.default_permissions(manage_channels=True)
@answered_in_private
async def unlink(context: Context) -> None:
    linked = context.link
    if linked.channel_id != context.interaction.channel_id:
        raise RefusedError("This thread follows its channel. Use /unlink there.")
    context.store.links.drop(linked.channel_id)
    context.interaction.client.dispatch("links_changed")
    await _stop_watching(context, linked)
    await context.say(f"This channel no longer shows {bold(linked.table_name)}. Everyone keeps their seat.")


COMMANDS: SlashCommands = (link, unlink)
