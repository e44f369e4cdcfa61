"""What a night's recap says, to whom, and what it costs."""

import pytest
from sqlalchemy import Engine, event

from starkeeper.club.recap.chronicle import Chronicle
from starkeeper.club.recap.told import Check
from starkeeper.club.recap.writing import notes_section, write_recap
from starkeeper.gen.v1.recap_pb import Recap
from support.club import GREY, ref
from support.recaps import edit, next_night, recap, undo

THUG = {"name": "Thug", "npc": True, "strong": 1, "clever": 1, "quick": 1}
DUKE = {**THUG, "name": "Duke Traitor"}


def at(name):
    return {"cell": 1, "system": {"name": name}}


def ledger(brought_forward, *entries):
    listed = [{"amount": amount, "reason": reason} for amount, reason in entries]
    credits = brought_forward + sum(amount for amount, _ in entries)
    return {"credits": credits, "ledger": {"broughtForward": brought_forward, "entries": listed}}


def a_ship(gamekeeper, name="Kestrel", **more):
    ship = {"name": name, "model": "Lone Trader", "position": at("Tarsus"), "credits": 1000, **more}
    return gamekeeper.keep(ship, "onedice.Ship")


def show(gamekeeper, record, visibility):
    gamekeeper.do("PATCH", f"/records/{record['id']}", {"visibility": visibility})


def a_fight(gamekeeper, name, *characters):
    combatants = [{"id": f"c{n}", "character": one, "initiative": 9 - n} for n, one in enumerate(characters)]
    return ref(gamekeeper.play("onedice/fights:start", {"name": name, "combatants": combatants})["fight"]["record"])


def test_someone_who_missed_a_night_can_catch_up(gamekeeper, pia):
    grey = gamekeeper.keep({**GREY, "credits": 50, "maxStuntPoints": 0}, controllers=[pia])
    wren = gamekeeper.keep({**GREY, "name": "Wren"}, controllers=[gamekeeper.invite("Ole")])
    ship, clock = a_ship(gamekeeper), gamekeeper.keep({"day": 3}, "onedice.Campaign")
    next_night(gamekeeper)
    edit(gamekeeper, ship, position=at("Vega"), cargo=[{"name": "Ore", "grade": "cheap", "units": 4}])
    edit(gamekeeper, ship, **ledger(1000, (-400, "Ore"), (-100, "Fuel"), (250, "Freight")))
    edit(gamekeeper, clock, day=15)
    thug = gamekeeper.keep({**THUG, "health": 1})
    fight = a_fight(gamekeeper, "The brawl", ref(grey), ref(thug))
    punch = {"actor": "c0", "target": "c1", "attack": {}}
    gamekeeper.play("onedice/fights:advance", {"fight": fight, "actions": [punch], "dice": {"faces": [5]}})
    edit(gamekeeper, ship, position=at("Rigel"))
    edit(gamekeeper, grey, health=4, experience=210, level=2, credits=20, gear=[{"name": "Rope", "quantity": 2}])
    a_fight(gamekeeper, "The ambush", ref(grey), {**THUG, "name": "Guard 1"}, {**THUG, "name": "Guard 2"})
    edit(gamekeeper, wren, health=0, condition="dead")
    edit(gamekeeper, ship, position=at("Mistake"), credits=0)
    undo(gamekeeper)

    assert gamekeeper.value(thug)["condition"] == "CONDITION_DEAD"
    told = recap(pia)
    assert told["places"] == [
        "Kestrel went from Tarsus to Rigel, by way of Vega.",
        "The date went from day 3 to day 15.",
    ]
    assert told["people"] == ["Thug and Guard ×2."]
    assert told["scenes"] == [
        "The brawl, at Vega (Grey Asher against Thug). The fight is won by adventurers. Down or gone: Thug (dead).",
        "The ambush, at Rigel (Grey Asher against Guard ×2). Unfinished, in round 1.",
    ]
    assert told["gains"] == [
        "Wren: died.",
        "Grey Asher: earned 210 Experience; reached level 2; paid 30 credits; gained Rope ×2; Health down to 4 of 9.",
        "Kestrel received 250 credits: Freight.",
        "Kestrel paid 500 credits: Ore (400) and Fuel (100).",
        "Kestrel: took on 4 units of Ore.",
    ]
    assert told["standing"] == ["Kestrel has 750 credits and carries fuel for 30 days."]
    assert told["sheet"] == ["Grey Asher: Health 9 → 4 of 9; Money 50 credits → 20 credits; Experience 0 → 210."]
    assert recap(pia, "forEveryone=true") == {key: lines for key, lines in told.items() if key != "sheet"}
    assert all(line in pia.do("GET", "/nights:recap")["text"] for lines in told.values() for line in lines)


def test_a_night_in_port_names_the_port(gamekeeper):
    a_ship(gamekeeper)
    a_ship(gamekeeper, "Raider", npc=True, position=at("Elsewhere"))
    next_night(gamekeeper)
    assert recap(gamekeeper) == {
        "places": ["Kestrel lay at Tarsus."],
        "standing": ["Kestrel has 1,000 credits and carries fuel for 30 days."],
    }


@pytest.mark.parametrize(
    ("route", "told"),
    [
        (["Vega", "Rigel", "Vega"], "went from Tarsus to Vega, by way of Rigel"),
        (["Vega", "Tarsus", "Vega"], "went from Tarsus to Vega"),
        (["Vega", "Tarsus"], "went from Tarsus to Vega, and back"),
        (["Vega", "Rigel", "Vega", "Tarsus"], "went from Tarsus to Vega and Rigel, and back"),
        (
            [{"cell": 2, "specialLocations": [{"cell": 2, "kind": "nebula"}]}, {"cell": 3}],
            "went from Tarsus to the empty cell 003, by way of the nebula in cell 002",
        ),
    ],
)
def test_a_journey_names_each_place_once(gamekeeper, route, told):
    ship = a_ship(gamekeeper)
    for stop in route:
        edit(gamekeeper, ship, position=at(stop) if isinstance(stop, str) else stop)
    assert recap(gamekeeper)["places"] == [f"Kestrel {told}."]


def test_a_ships_standing_counts_what_it_owes_and_is_kept_from_those_who_lost_sight_of_it(gamekeeper, pia):
    debts = [{"name": "Loan", "owed": 900, "arrears": 100}, {"name": "Rent", "instalment": 20, "arrears": 40}]
    ship = a_ship(gamekeeper, fuelDays=12.5, debts=[*debts, {"name": "Prize", "owed": 7, "income": True}])
    assert recap(pia)["standing"] == ["Kestrel has 1,000 credits, owes 940 credits and carries fuel for 12 days."]
    edit(gamekeeper, ship, fuelDays=0, debts=[])
    assert recap(pia)["standing"] == ["Kestrel has 1,000 credits and is out of fuel."]
    edit(gamekeeper, ship, secrecy={"revealedFields": ["name"]})
    assert "standing" not in recap(pia)


@pytest.mark.parametrize("visibility", ["public", "gamekeeper"])
def test_a_payment_that_is_shared_out_is_one_item(gamekeeper, visibility):
    ship, crew = a_ship(gamekeeper), [gamekeeper.keep({**GREY, "name": name}) for name in ("Ann", "Bo", "Cy")]
    next_night(gamekeeper)
    wages = {"payer": {"ship": ref(ship)}, "payees": [{"character": ref(one)} for one in crew]}
    gamekeeper.play("onedice/credits:transfer", {**wages, "amount": 300, "reason": "Wages"}, visibility=visibility)
    assert "Kestrel: paid 300 credits: Wages shared among 3." in recap(gamekeeper)["gains"]


@pytest.mark.parametrize(("visibility", "fallen"), [("public", "Thug (dead)"), ("gamekeeper", "Thug")])
def test_a_concealed_foe_is_dead_to_those_whom_the_log_told(gamekeeper, pia, visibility, fallen):
    grey = gamekeeper.keep({**GREY, "maxStuntPoints": 0}, controllers=[pia])
    thug = gamekeeper.keep({**THUG, "health": 1, "secrecy": {"revealedFields": ["name"]}})
    punch = {"actor": "c0", "target": "c1", "attack": {}}
    request = {"fight": a_fight(gamekeeper, "The brawl", ref(grey), ref(thug)), "actions": [punch]}
    gamekeeper.play("onedice/fights:advance", {**request, "dice": {"faces": [5]}}, visibility=visibility)
    assert ("Thug dies" in str(pia.events())) == (visibility == "public")
    assert recap(pia)["scenes"][0].endswith(f"Down or gone: {fallen}.")


def a_check(gamekeeper, who, purpose, face=4, **table):
    check = {"character": ref(who), "skillName": "Bruiser", "target": 8, "purpose": purpose, "dice": {"faces": [face]}}
    gamekeeper.play("onedice/checks:resolve", check, **table)


def test_a_check_with_a_purpose_has_a_line_as_its_reader_saw_it(gamekeeper, pia):
    grey = gamekeeper.keep(controllers=[pia])
    thug = gamekeeper.keep({**THUG, "secrecy": {"revealedFields": ["name"]}})
    a_check(gamekeeper, grey, "force the airlock")
    a_check(gamekeeper, grey, "")
    a_check(gamekeeper, thug, "slip away", face=1)
    a_check(gamekeeper, grey, "notice the bug", visibility="gamekeeper")
    a_check(gamekeeper, gamekeeper.keep(DUKE, visibility="gamekeeper"), "plant the bug")
    a_check(gamekeeper, gamekeeper.keep({**GREY, "name": "Mistake"}), "exist")
    undo(gamekeeper)
    assert recap(pia)["checks"] == recap(gamekeeper, "forEveryone=true")["checks"]
    # Grey has 3 Strong and 2 Bruiser.
    assert recap(pia)["checks"] == [
        "Grey Asher tries to force the airlock. Grey Asher rolls Bruiser: 9 against 8: success by 1.",
        "Thug tries to slip away. Thug's roll fails.",
    ]
    aims = [line.partition(".")[0].partition(" to ")[2] for line in recap(gamekeeper)["checks"]]
    assert aims == ["force the airlock", "slip away", "notice the bug", "plant the bug"]


def test_the_earliest_checks_give_way_on_a_night_of_many():
    told = Recap(title="Tuesday")
    checks = [Check(f"Grey tries to open door {n}", "Grey rolls. " * 30 + "It works.") for n in range(50)]
    write_recap(told, Chronicle(checks=checks), notes_section([]))
    first, *kept = told.sections[0].lines
    assert 1800 < len(told.text) <= 2000
    assert first == f"{50 - len(kept)} earlier checks are in the night's report."
    assert (kept[-1].startswith("Grey tries to open door 49."), kept[-1].endswith("It works.")) == (True, True)


def test_a_table_with_no_play_has_a_recap_and_a_night_to_come_has_none(gamekeeper):
    assert "Nothing to tell" in gamekeeper.do("GET", "/nights:recap")["text"]
    assert gamekeeper.refused("GET", "/nights:recap?night=2") == "NIGHT_NOT_FOUND"


def test_payments_count_after_the_ledger_has_pushed_them_out(gamekeeper):
    ship = a_ship(gamekeeper, **ledger(1000, (-1, "Last week")))
    next_night(gamekeeper)
    edit(gamekeeper, ship, **ledger(1000, (-1, "Last week"), (-10, "Fuel")))
    edit(gamekeeper, ship, **ledger(999, (-10, "Fuel"), (-10, "Fuel")))
    edit(gamekeeper, ship, **ledger(979, (-5, "Berth")))
    edit(gamekeeper, ship, credits=900)
    assert recap(gamekeeper)["gains"] == ["Kestrel paid 99 credits, including Fuel (20) and Berth (5)."]


def test_only_the_gamekeeper_reads_what_a_private_payment_was_for(gamekeeper, pia):
    ship = a_ship(gamekeeper)
    next_night(gamekeeper)
    bribe = {"amount": -100, "privateReason": "A bribe"}
    edit(gamekeeper, ship, credits=900, ledger={"broughtForward": 1000, "entries": [bribe]})
    assert recap(gamekeeper)["gains"] == ["Kestrel: paid 100 credits: A bribe."]
    assert recap(pia)["gains"] == recap(gamekeeper, "forEveryone=true")["gains"] == ["Kestrel: paid 100 credits."]


def test_an_old_recap_stays_as_it_was_whatever_is_revealed_hidden_or_changed_later(gamekeeper, pia):
    grey, ship = gamekeeper.keep(controllers=[pia]), a_ship(gamekeeper)
    duke, thug = gamekeeper.keep(DUKE, visibility="gamekeeper"), gamekeeper.keep(THUG)
    veil = gamekeeper.keep({**THUG, "name": "Lady Veil", "secrecy": {}})
    fight = a_fight(gamekeeper, "The ball", ref(grey), ref(duke), ref(thug), ref(veil))
    edit(gamekeeper, grey, health=8)
    next_night(gamekeeper)
    then = [person.do("GET", "/nights:recap?night=1") for person in (pia, gamekeeper)]
    assert [name in then[0]["text"] for name in ("Thug", "stranger", "Duke", "Veil")] == [True, True, False, False]
    assert "Duke Traitor" in then[1]["text"]

    for record, visibility in ((duke, "public"), (veil, "public"), (thug, "gamekeeper")):
        show(gamekeeper, record, visibility)
    assert recap(pia)["people"] == ["Duke Traitor and Lady Veil."]
    gamekeeper.play("onedice/fights:advance", {"fight": fight, "autoPlay": "round"})
    edit(gamekeeper, grey, name="Grey the Second")
    gamekeeper.do("PATCH", f"/records/{grey['id']}", {"controllers": {"memberIds": []}})
    gamekeeper.do("PATCH", "", {"options": [{"@type": "onedice.Options", "halfDieRoundsUp": True}]})
    for record in (fight["record"], ship):
        gamekeeper.do("DELETE", f"/records/{record['id']}")
    assert [person.do("GET", "/nights:recap?night=1") for person in (pia, gamekeeper)] == then


def test_what_happened_out_of_sight_stays_there_when_the_thing_is_shown(gamekeeper, pia):
    ole = gamekeeper.invite("Ole")
    ship = a_ship(gamekeeper, position=at("Pirate Base"), secrecy={"hidden": True})
    gamekeeper.do("PATCH", f"/records/{ship['id']}", {"controllers": {"memberIds": [ole.id]}})
    next_night(gamekeeper)
    edit(gamekeeper, ship, position=at("Tarsus"), credits=5)
    show(gamekeeper, ship, "public")
    edit(gamekeeper, ship, secrecy={"revealedFields": ["name"]})
    edit(gamekeeper, ship, position=at("Hideout"), credits=77)
    show(gamekeeper, gamekeeper.keep(DUKE, visibility="gamekeeper"), "public")
    undo(gamekeeper)
    ole.keep({**GREY, "name": "Pending"})
    assert recap(pia) == {"places": ["Kestrel lay at Tarsus."], "gains": ["Kestrel: joined the party."]}
    assert recap(ole)["places"] == ["Kestrel went from Pirate Base to Hideout, by way of Tarsus."]


def test_a_crowded_night_fits_one_message_and_keeps_the_death(gamekeeper, pia):
    party = [gamekeeper.keep({**GREY, "name": f"{n} " + "Longname " * 20}, controllers=[pia]) for n in range(8)]
    ship = a_ship(gamekeeper)
    next_night(gamekeeper)
    for n, one in enumerate(party):
        edit(gamekeeper, one, credits=n + 1, gear=[{"name": f"Thing {n}{m} of some length"} for m in range(9)])
        edit(gamekeeper, ship, position=at(f"World {n}"))
        a_fight(gamekeeper, f"Fight {n}", ref(one), {**THUG, "name": f"{n} Thug"})
    edit(gamekeeper, party[-1], name="Last", health=0, condition="dead")
    text = pia.do("GET", "/nights:recap")["text"]
    assert len(text) <= 2000
    assert all(words in text for words in ("from Tarsus to World 7", "other scenes", "Last: died"))


def test_a_name_is_never_markup_a_mention_or_a_line_of_its_own(gamekeeper):
    gamekeeper.keep({**THUG, "name": "**Bo**\n# @everyone [a](b)"})
    told = gamekeeper.do("GET", "/nights:recap")
    assert told["sections"][0]["lines"] == ["**Bo** # @everyone [a](b)."]
    assert told["text"].endswith("\n• \\*\\*Bo\\*\\* # @\u200beveryone [a]\\(b).")


def test_notes_come_last_and_whole():
    told, long = Recap(title="Tuesday"), "Word " * 500 + "end."
    write_recap(told, Chronicle(), notes_section([("Ada", "Next time", "Bring\ndice."), ("Pia", "", long)]))
    assert told.text == f"Tuesday\n\nNotes\n• Next time (Ada): Bring dice.\n• Pia: {long}"


@pytest.mark.parametrize("night", [2, 0], ids=["an old night", "the latest"])
def test_a_recap_reads_no_more_at_an_older_table(gamekeeper, night):
    def queries():
        asked = []

        def note(*call):
            asked.append(call[2])

        event.listen(Engine, "before_cursor_execute", note)
        try:
            assert recap(gamekeeper, f"night={night}" if night else "")["gains"] == ["Grey Asher: received 1 credit."]
        finally:
            event.remove(Engine, "before_cursor_execute", note)
        return len(asked)

    grey, counts = gamekeeper.keep(), []
    for age in range(1, 5):
        next_night(gamekeeper)
        gamekeeper.keep(THUG)
        edit(gamekeeper, grey, credits=age)
        counts.append(queries())
    assert len(set(counts)) == 1
