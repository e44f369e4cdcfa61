"""What players are told of a battle against concealed ships."""

from functools import partial
from pathlib import Path

import pytest

from support.concealed_play import (
    HIDDEN,
    NAME_ONLY,
    NAMELESS,
    Secrets,
    assert_secrets_make_no_difference,
    assert_three_views,
    at_a_table,
)

ROUTE = "spacerock/battles"
ADVANCE = f"{ROUTE}:advance"
FIELD = {"kind": "HAZARD_KIND_ASTEROID_FIELD", "band": 4}


def ship(name, *modules, size="Small", **more):
    return {"name": name, "size": size, "modules": [{"name": one} for one in modules], **more}


def foe(name, secrecy, *modules, **more):
    return ship(name, *modules, npc=True, secrecy=secrecy, **more)


def crew(*departments):
    return [{"name": one.title(), "department": f"DEPARTMENT_{one.upper()}"} for one in departments]


WREN = ship("Wren", "C-Beam", "Flak Cannon", crew=crew("weapons", "piloting", "systems"), fuelRods=1)
JACKAL = foe("Jackal", NAME_ONLY, "Auto-Gun", "Armour +1", "Jammers", hull=3, crew=crew("weapons", "piloting"))
FIRE = {"actor": "wren", "target": "jackal", "attack": {}}


def setup(table, secrets, **own):
    wren = {**WREN, **own, "maxHull": 30, "hull": 30}
    theirs = [
        foe(secrets.hidden_name, HIDDEN, "Auto-Gun", notes=secrets.note, hull=2, crew=crew("weapons", "piloting")),
        JACKAL,
        foe(secrets.nameless_name, NAMELESS, "Auto-Gun", "Smart-Shield", hull=4, crew=crew("weapons", "systems")),
    ]
    ships = [table.keep(wren, "spacerock.Ship", pias=True), *(table.keep(one, "spacerock.Ship") for one in theirs)]
    return {"combatants": [{"ship": one} for one in ships], "hazards": [FIELD]}


def between_battles(table):
    keeper = table.gamekeeper
    stored = keeper.do("GET", "/records?kind=spacerock.Ship")["records"]
    known = [{"record": {"id": one["id"]}} for one in table.pia.do("GET", "/records?kind=spacerock.Ship")["records"]]
    assert table.ask("spacerock/shipCards:print", {"ships": known}).is_success
    assert table.ask(f"{ROUTE}:render", {"battle": table.scene, "format": "PICTURE_FORMAT_PDF"}).is_success
    for one in ({"record": {"id": record["id"]}} for record in stored):
        keeper.try_play("spacerock/ships:repair", {"ship": one})
        keeper.play("spacerock/ships:rest", {"ship": one})
        keeper.play("spacerock/saves:resolve", {"ship": one, "shipScore": "SCORE_SYSTEMS"})
        for other in known:
            keeper.try_play("spacerock/attacks:resolve", {"attacker": one, "target": other})
            table.ask("spacerock/attacks:resolve", {"attacker": other, "target": one})


def test_the_battle_reads_well_from_each_seat(tmp_path):
    path = Path(__file__).with_name("playthroughs") / "concealed.txt"
    assert_three_views(tmp_path, path, ROUTE, setup, seed=3, steps=14)


def test_hidden_names_and_notes_make_no_difference_to_a_player_whose_own_ship_is_concealed(tmp_path):
    assert_secrets_make_no_difference(tmp_path, ROUTE, partial(setup, secrecy=NAME_ONLY), seed=1, steps=4)


def test_hidden_names_and_notes_make_no_difference_to_players_in_a_battle_or_after_it(tmp_path):
    assert_secrets_make_no_difference(tmp_path, ROUTE, setup, seed=0, steps=8, then=between_battles)


@pytest.fixture
def table(tmp_path):
    """Return a function that plays `work(table)` in a battle between Pia's ship and some others."""

    def play(work, *others, wren=WREN, **start):
        def begin(table):
            table.gamekeeper.do("PATCH", "", {"physicalDice": "players"})
            pias = table.keep(wren, "spacerock.Ship", pias=True)
            places = [one if "ship" in one else {"ship": one} for one in others]
            places = [{**one, "ship": table.keep(one["ship"], "spacerock.Ship")} for one in places]
            table.start({"combatants": [{"ship": pias}, *places], "dice": {"faces": [1]}, **start})
            return work(table)

        return at_a_table(tmp_path / str(len(list(tmp_path.iterdir()))), ROUTE, 1, begin)

    return play


def end(actor):
    return {"actor": actor, "endTurn": {}}


def ids(table):
    return [one["id"] for one in table.advance(table.gamekeeper)["battle"]["combatants"]]


def test_a_player_rolls_their_own_shot_and_sees_the_foe_fall(table):
    def work(table):
        reply = table.advance(table.pia, actions=[FIRE, end("wren")], dice={"faces": [6]})
        summary = table.sam.events()[-1]["summary"]
        table.advance(table.gamekeeper, actions=[end("hyena")])
        return reply, summary, table.advance(table.pia)

    # 6 less armour 1 is more than the Jackal's 3 HUL.
    reply, summary, next_turn = table(work, JACKAL, {**JACKAL, "name": "Hyena"})
    assert summary == "Wren hits Jackal with its C-Beam: 6 on a d8. Jackal is destroyed."
    assert reply["trace"]["lines"][1:3] == ["Wren hits Jackal with its C-Beam: 6 on a d8.", "Jackal is destroyed."]
    assert [(one["kind"], one.get("amount")) for one in reply["events"]] == [
        ("EVENT_KIND_ATTACK", 6),
        ("EVENT_KIND_DESTROYED", None),
    ]
    assert next_turn["battle"]["combatants"][1]["status"] == "SHIP_STATUS_DESTROYED"
    assert {target for offer in next_turn["legalActions"] for target in offer["targets"]} == {"hyena"}


def test_a_player_cannot_tell_whether_armour_stopped_their_shot(table):
    def work(table):
        reply = table.advance(table.pia, actions=[FIRE, end("wren")], dice={"faces": [1]})
        return reply["trace"]["lines"], reply["events"]

    assert table(work, JACKAL) == table(work, {**JACKAL, "armour": 0, "shields": 5})


@pytest.mark.parametrize(("secrecy", "name"), [(NAME_ONLY, "Jackal"), (HIDDEN, "An unseen ship")])
def test_a_foes_fire_has_its_attacker_and_the_players_own_losses(table, secrecy, name):
    def work(table):
        jackal = ids(table)[1]
        fire = {"actor": jackal, "target": "wren", "attack": {}}
        table.advance(table.gamekeeper, actions=[end("wren"), fire, end(jackal)], dice={"faces": [4, 2]})
        return table.pia.events()[-1]

    event = table(work, {**JACKAL, "secrecy": secrecy})
    assert event["summary"] == f"{name} hits Wren. Wren loses 4 Hull, and has 6 left."
    assert "Wren loses 4 HUL: 10 - 4 = 6." in event["trace"]["lines"]
    shot = event["result"]["events"][0]
    assert (shot["actor"], shot["target"]) == ("" if secrecy == HIDDEN else "jackal", "wren")
    assert not shot.keys() & {"module", "crew", "amount"}
    assert "auto-gun" not in str(event).lower()


def test_a_hidden_name_that_is_a_common_word_takes_nothing_from_a_player(table):
    def work(table):
        look = table.advance(table.pia)
        return look["legalActions"], look["turn"], look["battle"]["sides"]

    hidden = [foe(name, HIDDEN) for name in ("Rifle", "Attack", "Crew", "Opponents", "Round", "Fire")]
    offers, turn, sides = table(work, JACKAL, *hidden)
    assert (turn["summary"], sides) == ("Round 1: waiting for orders from Wren.", ["crew", "enemy"])
    assert offers == table(work, JACKAL)[0]


def test_a_wholly_hidden_side_wins_with_no_name(table):
    def work(table):
        ended = table.advance(table.gamekeeper, actions=[{"actor": "wren", "override": {"hull": 0}}])
        return ended["turn"]["winners"], table.pia.events()[-1]["summary"], table.pia.send("GET", ":export").text

    winners, summary, seen = table(work, {"side": "Krell", "ship": foe(Secrets().hidden_name, HIDDEN)})
    assert winners == ["Krell"]
    assert summary.endswith("Wren is destroyed. The battle ends in round 1: the field is left to an unseen side.")
    assert [word for word in ("krell", "duke") if word in seen.lower()] == []


def test_the_turn_names_a_hidden_foe_to_the_gamekeeper_alone(table):
    def work(table):
        table.advance(table.pia, actions=[end("wren")])
        return [table.advance(person)["turn"]["summary"] for person in (table.gamekeeper, table.pia)]

    assert table(work, JACKAL, foe("Ghost", HIDDEN)) == [
        "Round 1: waiting for orders from Jackal and Ghost.",
        "Round 1: waiting for orders from Jackal.",
    ]


def test_a_player_has_the_gamekeepers_offers_for_their_own_concealed_ship(table):
    def work(table):
        return [[one["label"] for one in table.advance(who)["legalActions"]] for who in (table.gamekeeper, table.pia)]

    keepers, pias = table(work, ship("Jackal", "Auto-Gun", npc=True), wren={**WREN, "secrecy": NAME_ONLY})
    assert "Weapons, fire the C-Beam" in pias
    assert pias == keepers


def test_ids_say_nothing_of_a_concealed_name_or_of_a_hidden_twin(table):
    def work(table):
        joiners = [{"ship": foe("Duke", NAMELESS)}, {"ship": ship("Guard", npc=True)}]
        table.advance(table.gamekeeper, actions=[{"actor": "wren", "override": {"join": joiners}}])
        return [one["id"] for one in table.advance(table.pia)["battle"]["combatants"]]

    wren, duke, guard = table(work, foe("Guard", HIDDEN))
    assert (wren, duke[:8], guard) == ("wren", "unknown-", "guard")


def test_a_hidden_ship_adds_no_bands_and_is_no_obstacle(table):
    def work(table):
        look = table.advance(table.pia)
        return look["battle"]["lastBand"], look["legalActions"]

    hidden = [{"band": 20, "ship": foe("Far", HIDDEN)}, {"band": 3, "structure": True, "ship": foe("Dock", HIDDEN)}]
    assert table(work, JACKAL, *hidden) == table(work, JACKAL)


def test_a_jump_towards_a_hidden_ship_is_accepted_and_lapses(table):
    def work(table):
        jump = {"actor": "wren", "fly": {"manoeuvre": "MANOEUVRE_JUMP"}}
        return table.advance(table.pia, actions=[{"actor": "wren", "astrogate": {}}, jump, end("wren")])

    reply = table(work, {"band": 1, "ship": JACKAL}, foe("Ghost", HIDDEN))
    assert "Wren cannot jump: something is in the way." in reply["trace"]["lines"]
    assert reply["battle"]["combatants"][0]["ship"]["fuelRods"] == 1


def test_everyone_notices_a_hidden_ships_jamming(table):
    def work(table):
        ghost = ids(table)[1]
        jam = {"actor": ghost, "activate": {"module": "Jammers"}}
        table.advance(table.gamekeeper, actions=[end("wren"), jam, end(ghost)], dice={"faces": [2]})
        return table.pia.events()[-1]["summary"]

    assert (
        table(work, foe("Ghost", HIDDEN, "Jammers", crew=crew("systems")))
        == "Something jams every weapon for 2 rounds."
    )


def test_the_jammed_turns_do_not_count_a_hidden_side_for_players(table):
    def work(table):
        table.advance(table.pia, actions=[{"actor": "wren", "activate": {"module": "Jammers"}}])
        seen = [table.advance(table.pia, actions=[end("wren")], dice={"faces": [2]})["battle"]]
        reply = table.advance(table.gamekeeper)
        while reply["battle"]["jammedTurns"] or reply["battle"]["side"] != "crew":
            side = reply["battle"]["side"]
            reply = table.advance(table.gamekeeper, actions=[end(reply["turn"]["actors"][0])])
            if side != "Krell":
                seen.append(table.advance(table.pia)["battle"])
        return [(one["jammedTurns"], one.get("hiddenJammedTurns", 0)) for one in seen], reply["turn"]["round"]

    wren = {**WREN, "modules": [{"name": "Jammers"}]}
    lurker = {"side": "Krell", "ship": foe("Ghost", HIDDEN)}
    counts = [(3, 0), (2, 0), (1, 0), (0, 0)]
    assert table(work, JACKAL, lurker, wren=wren) == table(work, JACKAL, wren=wren) == (counts, 3)


def test_players_are_not_told_who_outlives_a_concealed_ship(table):
    def work(table):
        table.advance(table.pia, actions=[FIRE, end("wren")], dice={"faces": [6]})
        return [(one["summary"], one["trace"]["lines"], one["result"]["events"]) for one in table.pia.events()[-1:]]

    assert table(work, {**JACKAL, "podSeats": 1}) == table(work, JACKAL)


def test_an_override_shows_a_player_only_what_is_in_plain_view(table):
    def work(table):
        table.advance(table.gamekeeper, actions=[{"actor": "jackal", "override": {"band": 5, "hull": 2}}])
        return table.pia.events()[-1]["trace"]["lines"]

    assert table(work, JACKAL) == ["The Gamekeeper sets Jackal's band to 5."]


def test_a_player_reads_why_their_order_is_refused(table):
    def work(table):
        return table.ask(ADVANCE, {"battle": table.scene, "actions": [FIRE, FIRE]}).text

    assert "Weapons already has an order this turn." in table(work, JACKAL, foe("Ghost", HIDDEN))


def test_calls_between_battles_say_what_happened_with_no_figures(tmp_path):
    def work(table):
        keeper = table.gamekeeper
        wren = table.keep(WREN, "spacerock.Ship", pias=True)
        plan = {"name": "Jackal", "size": "Medium", "modules": ["Auto-Gun"], "hiredCrew": 0, "secrecy": NAME_ONLY}
        built = keeper.play("spacerock/ships:build", plan, visibility="public")
        assert built["warnings"]
        jackal = {"record": {"id": built["ship"]["record"]["id"]}}
        shot = {"attacker": jackal, "target": wren, "weapons": ["Auto-Gun"], "dice": {"faces": [3, 1]}}
        keeper.play("spacerock/attacks:resolve", shot)
        keeper.play("spacerock/saves:resolve", {"ship": jackal, "shipScore": "SCORE_HULL", "dice": {"faces": [11]}})
        keeper.play("spacerock/ships:rest", {"ship": jackal, "days": 2})
        keeper.play("spacerock/ships:repair", {"ship": jackal})
        return [event for event in table.pia.events() if event["kind"] == "EVENT_KIND_PLAY"]

    events = at_a_table(tmp_path, ROUTE, 1, work)
    assert [event["summary"] for event in events] == [
        "Jackal is built.",
        "Jackal hits Wren. Wren loses 3 Hull, and has 7 left.",
        "Jackal's HUL save fails.",
        "Jackal rests for 2 days.",
        "Jackal puts in for repairs.",
    ]
    assert [word for word in ("auto-gun", "needs a crew", "'d6'", "MODULE_DAMAGED") if word in str(events)] == []


def test_only_the_gamekeeper_says_that_a_lone_attack_is_from_behind(tmp_path):
    def work(table):
        shot = {
            "attacker": table.keep(WREN, "spacerock.Ship", pias=True),
            "target": table.keep(JACKAL, "spacerock.Ship"),
        }
        return table.pia.cannot_play("spacerock/attacks:resolve", {**shot, "fromBehind": True})

    assert at_a_table(tmp_path, ROUTE, 1, work) == "GAMEKEEPER_ONLY"


def test_a_ship_that_is_junked_and_fried_is_seen_to_be_disabled(table):
    def work(table):
        table.advance(table.pia, actions=[FIRE, end("wren")], dice={"faces": [4]})
        return table.pia.events()[-1]["trace"]["lines"]

    ion_gun = {"name": "Ion Gun", "damage": "d6", "harm": "HARM_SYSTEMS"}
    lines = table(work, {**JACKAL, "engines": 0, "systems": 1}, wren={**WREN, "modules": [ion_gun]})
    assert lines[1:3] == ["Wren hits Jackal with its Ion Gun: 4 on a d6.", "Jackal is disabled."]


def test_a_hidden_ship_joins_unannounced(table):
    def work(table):
        ship = table.keep({**JACKAL, "name": "Vexmar", "secrecy": HIDDEN}, "spacerock.Ship")
        joined = table.advance(table.gamekeeper, actions=[{"actor": "jackal", "override": {"join": [{"ship": ship}]}}])
        (id,) = {one["id"] for one in joined["battle"]["combatants"]} - {"wren", "jackal"}
        seen = str(table.all_seen_by(table.pia))
        assert [word for word in ("Vexmar", id, ship["record"]["id"], "arrives") if word in seen] == []
        return table.pia.events()[-1]["withheld"]

    assert table(work, JACKAL)
