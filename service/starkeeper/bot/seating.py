"""The slash commands that seat people at a table, and sign them in and out."""

import re
from contextlib import suppress
from typing import Literal

import discord
from discord import ButtonStyle, app_commands

from starkeeper.bot.api import Caller, RefusedError
from starkeeper.bot.completion import completing, find_value, member_options
from starkeeper.bot.context import Context, SlashCommands, answered_in_private
from starkeeper.bot.controls import Controls, Option
from starkeeper.bot.store import Seat
from starkeeper.bot.text import bold, clip
from starkeeper.gen.v1.club_pb import Role

INVITATION = "invitation"
"""The first part of the id of an invitation's button."""
LONGEST_NAME = 60


def code_in(invitation: str) -> str:
    found = re.search(r"/join/([\w-]+)", invitation)
    return found[1] if found else invitation.strip()


async def _revoke_key(caller: Caller) -> None:
    """Revoke the caller's own key, unless it is revoked already."""
    try:
        keys = (await caller.get("/keys"))["keys"]
        await caller.delete(f"/keys/{next(key['id'] for key in keys if key['current'])}")
    except RefusedError as error:
        if error.reason != "BAD_KEY":
            raise


async def take_seat(context: Context, code: str) -> Seat:
    """Accept an invitation, and store the seat. The user's Discord name is used if the invitation has no name."""
    keyless = context.services.keyless
    invitation = (await keyless.post("/v1/invitations:preview", code=code))["invitation"]
    name = invitation["name"] or clip(context.user.display_name, LONGEST_NAME)
    reply = await keyless.post("/v1/invitations:accept", code=code, name=name, device="Discord")
    seat = Seat(context.user.id, reply["table"]["id"], reply["table"]["name"], reply["member"]["id"], reply["key"])
    earlier = context.store.seats.get(seat.user_id, seat.table_id)
    context.store.seats.put(seat, seat.user_id, seat.table_id)
    context.store.invitations.drop(seat.user_id, seat.table_id)
    if earlier:
        with suppress(RefusedError):
            await _revoke_key(context.services.caller(earlier))
    return seat


async def _people(context: Context) -> list[Option]:
    watchers = {one.member_id for one in context.store.links.all()}
    return [one for one in await member_options(context.member) if one.value not in watchers]


@app_commands.command(description="Invite someone to this channel's table (Gamekeepers)")
@app_commands.describe(
    person="Whom to invite",
    role="Their role (default: Player)",
    member="Their name on the page, if they already have a seat",
)
@app_commands.autocomplete(member=completing(_people))
@answered_in_private
async def invite(
    context: Context,
    person: discord.Member,
    role: Literal["Player", "Spectator", "Gamekeeper"] | None = None,
    member: str = "",
) -> None:
    if (await context.member.own_member()).role != Role.GAMEKEEPER:
        raise RefusedError("Only a Gamekeeper can invite people.")
    if person.bot:
        raise RefusedError("A bot cannot take a seat.")
    if member and role:
        raise RefusedError("A member keeps the role that they have. Give the role or the member, but not both.")
    if member:
        made = await context.member.post("/invitations", memberId=find_value(await _people(context), member, "member"))
    else:
        made = await context.member.post("/invitations", role=f"ROLE_{(role or 'Player').upper()}")
    context.store.invitations.put(made["code"], person.id, context.link.table_id)
    controls = Controls(INVITATION)
    controls.button("Take my seat", "accept", str(person.id), style=ButtonStyle.success)
    await context.say("The invitation works for a week, and only for them.")
    text = f"{bold(person.display_name)} is invited to {bold(context.link.table_name)}."
    await context.interaction.followup.send(text, view=controls)


async def _welcome(context: Context, code: str) -> None:
    seat = await take_seat(context, code)
    member = await context.services.caller(seat).own_member()
    is_here = context.find_seat() == seat
    commands = "Try `/sheet`, `/check` and `/roll`. If you have no character yet, use `/page` to make one."
    advice = commands if is_here else "Play in a channel that is linked to it."
    role = member.role.name.lower()
    await context.say(f"You sit at {bold(seat.table_name)} as {bold(member.name)}, a {role}. {advice}")


async def _accept_waiting(context: Context) -> None:
    """Use the invitation that a Gamekeeper made with /invite."""
    code = context.store.invitations.get(context.user.id, context.link.table_id)
    if code is None:
        member = await context.member.own_member()
        return await context.say(f"You already sit at {bold(context.link.table_name)}, as {bold(member.name)}.")
    try:
        return await _welcome(context, code)
    except RefusedError as error:
        if error.reason == "INVITATION_NOT_FOUND":
            context.store.invitations.drop(context.user.id, context.link.table_id)
        raise


async def press_invitation(context: Context, _action: str, guest_id: str) -> None:
    if guest_id != str(context.user.id):
        raise RefusedError("That invitation is for someone else.")
    await _accept_waiting(context)


@app_commands.command(description="Take your seat at a table")
@app_commands.describe(invitation="An invitation link from the page. Leave it out if a Gamekeeper used /invite on you")
@answered_in_private
async def join(context: Context, invitation: str = "") -> None:
    if invitation.strip():
        await _welcome(context, code_in(invitation))
    else:
        await _accept_waiting(context)


@app_commands.command(description="Sign out of this channel's table in Discord. You keep your seat on the page")
@answered_in_private
async def leave(context: Context) -> None:
    seat = context.seat
    await _revoke_key(context.member)
    context.store.seats.drop(seat.user_id, seat.table_id)
    await context.say(f"You are signed out of {bold(seat.table_name)} in Discord.")


@app_commands.command(description="Get a link that opens the table's web page as you")
@answered_in_private
async def page(context: Context) -> None:
    made = await context.member.post("/invitations", memberId=context.seat.member_id, hours=1)
    address = f"{context.services.public_url}/#/join/{made['code']}"
    await context.say(
        f"This link signs one browser in as you, so keep it to yourself. It expires in an hour.\n<{address}>"
    )


COMMANDS: SlashCommands = (invite, join, leave, page)
