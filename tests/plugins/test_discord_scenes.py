"""Scenes of every game, played in Discord."""

import pytest

from support.club import GREY
from support.discord_guild import Reply, controls_of, guild_at, in_a_loop, text_of, until

STALE = "That button is out of date"


async def take_first_command(reply):
    """Press the first command's button, and send its form as it stands."""
    await reply.press(reply.button("run", "open"))
    if send := reply.button("send"):
        await reply.press(send)
    assert not reply.remarks
    assert reply.message.content
    assert STALE not in reply.text


async def gamekeepers_form(guild, label):
    reply = await guild.play(guild.keeper)
    assert STALE not in reply.text
    if any(button.label == f"{label}…" for button in reply.buttons):
        await reply.press(f"{label}…")
    else:
        await reply.choose("All commands", label)
    return reply


async def play_automatically(guild, how_far):
    reply = await gamekeepers_form(guild, "Play automatically")
    await reply.choose("How far", how_far)
    await reply.press(reply.button("send"))
    assert not reply.remarks


def awaited_player(guild, players):
    people = dict(zip((guild.pia.id, guild.quin.id), guild.cast.people, strict=True))
    return next((actor for actor in players if guild.scene(people[actor.id])["commands"]), None)


@pytest.mark.parametrize(
    "sample", ["onedice: an ambush", "spacerock: an ambush", "serenity: a gunfight", "empires: battle"]
)
@in_a_loop
async def test_a_fight_of_each_game_is_played_for_some_turns_and_then_ends_by_itself(server, tmp_path, sample):
    async with guild_at(server, tmp_path) as guild:
        await guild.start(sample)
        hidden = [piece["name"] for piece in guild.scene(guild.gamekeeper)["pieces"] if piece["hidden"]]
        assert not [name for name in hidden if name in guild.all_sent()]
        players = [guild.pia, guild.quin]
        for _ in range(2):
            if actor := awaited_player(guild, players):
                await take_first_command(await guild.play(actor))
                players.remove(actor)
                players.append(actor)
            elif not guild.scene()["turn"]["over"]:
                await play_automatically(guild, "My own pieces")
        if not guild.scene()["turn"]["over"]:
            await play_automatically(guild, "To the end")

        ending = await guild.turn()
        assert guild.scene()["turn"]["over"]
        assert [button.label for button in controls_of(ending)] == ["Board", "How to play"]
        assert not [one for one in (*guild.store.seats.all(), *guild.store.links.all()) if one.key in guild.all_sent()]


@in_a_loop
async def test_a_challenge_is_played_to_its_end_by_buttons_alone(server, tmp_path):
    async with guild_at(server, tmp_path) as guild:
        turn = await guild.start("adventure: speech")
        assert turn.content == "Waiting for **Pia** (Wren)"
        assert "▱▱▱▱▱▱▱▱ **Votes** 0/2" in text_of(turn)
        assert "You have nothing to do here now" in (await guild.play(guild.quin)).text
        assert "Speak of anything" in (await guild.play(guild.quin, "How to play")).text
        assert "Play automatically" in (await guild.play(guild.keeper)).text

        while actor := awaited_player(guild, [guild.pia, guild.quin]):
            await take_first_command(await guild.play(actor))
        assert guild.scene()["turn"]["over"]
        assert guild.scene()["turn"]["summary"] in text_of(await guild.turn())


@in_a_loop
async def test_each_shape_of_board_is_shown_with_all_that_is_on_it(server, tmp_path):
    async with guild_at(server, tmp_path) as guild:
        race = text_of(await guild.start("adventure: race"))
        assert "3 ◂ **Wren**, **Kestrel**\n4 ◂ **Dray**" in race
        assert "*0 to 2: empty*" in race
        assert "Internal Bleeding: Trouble Breathing, Dizzy or Nauseated, Pain" in text_of(
            await guild.start("adventure: diagnosis")
        )
        assert "Port: On your left. (next to Your vehicle)" in text_of(await guild.start("adventure: helm"))
        assert "*Row 2*\n❔ Eyes Widen: You have not read it." in text_of(await guild.start("adventure: comms"))


@in_a_loop
async def test_only_the_gamekeeper_sees_what_is_concealed(server, tmp_path):
    async with guild_at(server, tmp_path) as guild:
        (link,) = guild.store.links.all()
        guild.gamekeeper.do("PATCH", f"/members/{link.member_id}", {"role": "gamekeeper"})  # A slip on the page.
        guild.gamekeeper.keep({**GREY, "name": "Duke Traitor"}, visibility="gamekeeper")
        turn = await guild.start("onedice: an ambush")
        assert "**Jackal** · opponents · at 8, -6" in text_of(turn)
        board = await guild.play(guild.keeper, "Board")
        assert "Bounty Hunter" in board.text
        assert "Space Marine" in board.text
        onlooker = guild.guild.add_member(guild.env.create_user("sam"))
        for actor in (guild.pia, onlooker):
            await guild.play(actor, "Board")
            await guild.slash(actor, "scene")
            assert "Jackal" in guild.all_seen_by(actor)
            for secret in ("Bounty Hunter", "Space Marine", "Duke Traitor"):
                assert secret not in guild.all_seen_by(actor) + guild.all_sent_in_public()
        assert "You have no seat" in (await guild.play(onlooker)).text


@in_a_loop
async def test_cards_to_be_memorised_are_face_up_only_in_their_players_reply(server, tmp_path):
    async with guild_at(server, tmp_path) as guild:
        turn = await guild.start("adventure: scanner")
        assert "Token 1   Token 2  Token 3  Token 4\nToken 10  ·        ·        Token 5\n" in text_of(turn)
        reply = await guild.play(guild.pia)
        assert reply.text.count("🟢") == 10
        assert "🟢" not in (await guild.play(guild.quin)).text + text_of(turn)

        await take_first_command(reply)
        assert reply.text.count("Face down") == 10
        assert (await guild.turn()).content == "Waiting for **the Gamekeeper**"


@in_a_loop
async def test_buttons_outlast_a_restart_and_an_old_one_says_that_it_is_out_of_date(server, tmp_path):
    async with guild_at(server, tmp_path) as guild:
        first_turn = await guild.start("adventure: race")
        form, spare_form, spare = [await guild.play(guild.pia) for _ in range(3)]
        await spare_form.press(spare_form.button("open"))
        await form.press(form.button("open"))
        await form.choose("Target", "Dray")

        await guild.stop_bot()
        await guild.start_bot()
        await form.choose(form.menus[1].placeholder, form.menus[1].options[0].label)
        assert "**Target**: Dray" in form.text
        await guild.stop_relays()
        await form.press(form.button("send"))
        last = guild.gamekeeper.events()[-1]
        assert last["memberName"] == "Pia"

        await spare.press(spare.button("run"))
        await spare_form.press(spare_form.button("send"))
        late = Reply(guild.pia, await guild.pia.click(first_turn, label="Play"))
        assert all(STALE in reply.text for reply in (spare, spare_form, late))
        assert guild.gamekeeper.events()[-1] == last
        guild.start_relays()
        turn = await guild.turn()
        await until(lambda: [one.id for one in guild.public() if controls_of(one)] == [turn.id])


@in_a_loop
async def test_a_place_is_typed_as_numbers_or_a_name_and_a_bad_one_is_explained(server, tmp_path):
    async with guild_at(server, tmp_path) as guild:
        await guild.start("serenity: a gunfight")
        scene = guild.scene(guild.gamekeeper)
        reply = await gamekeepers_form(guild, next(one["label"] for one in scene["commands"] if one.get("drags")))
        moved, other = sorted(scene["pieces"], key=lambda piece: not piece["controllers"])[:2]
        await reply.choose("Target", moved["name"])
        await reply.type("over there")
        assert '"over there" is not valid. Give a place such as 3, 4' in reply.message.content
        await reply.type(other["name"].upper())
        assert f"{other['place']['x']:g}, {other['place']['y']:g}" in reply.text
        await reply.type("7, -2")
        await reply.press(reply.button("send"))
        assert next(one["place"] for one in guild.scene()["pieces"] if one["id"] == moved["id"]) == {"x": 7, "y": -2}


@in_a_loop
async def test_a_crowd_is_shown_in_pages(server, tmp_path):
    async with guild_at(server, tmp_path) as guild:
        grey = guild.cast.keep(GREY, "onedice.Character", player=0)
        crowd = [{"character": grey}, {"npcName": "Thief", "count": 70}]
        guild.scene_id = guild.gamekeeper.play("onedice/fights:start", {"combatants": crowd})["fight"]["record"]["id"]
        assert text_of(await guild.turn()).endswith("There is more: press Board.")
        board = await guild.play(guild.pia, "Board")
        read = board.text
        while board.button("text").label == "Next page":
            await board.press("Next page")
            read += board.text
        assert all(f"**Thief {number}**" in read for number in range(1, 71))

        await board.press("Sheet")
        await board.choose("Act for", "More choices")
        name = board.menu("Act for").options[5].label
        await board.choose("Act for", name)
        assert board.message.embeds[0].description.startswith(f"**{name}**")


@in_a_loop
async def test_an_undo_takes_back_what_the_channel_was_shown(server, tmp_path):
    async with guild_at(server, tmp_path) as guild:
        guild.gamekeeper.keep({**GREY, "name": "Duke Traitor"})
        await until(lambda: guild.said("Duke Traitor"))
        assert "Only a Gamekeeper can" in (await guild.slash(guild.pia, "undo")).text
        reply = await guild.slash(guild.keeper, "undo")
        assert "Duke Traitor" in reply.text
        await reply.press("Undo")
        await guild.caught_up()
        assert not guild.said("Duke Traitor")
        assert guild.gamekeeper.do("GET", "/records")["records"] == []
