"""Cribs, cards, tents, trackers, counters and mats. The expected figures are worked by hand from each game's rules."""

import pytest

from starkeeper.api.methods import find_method
from support import pdf
from support.calls import call, call_message, fields_of, refusal

INES = {"name": "Ines", "strong": 1, "clever": 3, "quick": 2, "skills": {"Pilot": 2, "Medicine": 1, "Shooting": 1}}
KESTREL = {
    "name": "Kestrel",
    "strong": 7,
    "quick": 4,
    "maxHealth": 20,
    "defence": 9,
    "size": "SHIP_SIZE_MEDIUM",
    "crew": {"maxHealth": 50},
    "weapons": [{"kind": "SHIP_WEAPON_KIND_CONVENTIONAL_ARRAY"}],
}
ATTRIBUTES = ("agility", "strength", "vitality", "alertness", "intelligence", "willpower")
CASS = {
    "name": "Cass",
    **dict.fromkeys(ATTRIBUTES, "d6"),
    "agility": "d8",
    "skills": {"Pilot": "d10", "Athletics": "d4"},
}
GIFT = {"name": "Gift", **dict.fromkeys(ATTRIBUTES, "d4")}
WREN = {
    "name": "Wren",
    "size": "Small",
    "modules": [{"name": "C-Beam"}],
    "crew": [{"name": "Oda", "dexterity": 14, "department": "DEPARTMENT_PILOTING"}],
}
TAM = {"name": "Tam", "deftness": 3, "confidence": 4, "skills": {"Lock Picking": 2}}
RESOLUTE = {"name": "Resolute", "hull": "Cruiser", "fittings": [{"name": "Laser", "level": 5}]}
LEAGUE = {"name": "League", "government": "Democracy", "technology": {"Ion Beam": 6}}
GAMES = {
    "onedice": {
        "Character": INES,
        "Ship": KESTREL,
        "Vehicle": {"name": "Mule", "strong": 6, "quick": 3, "maxHealth": 9, "defence": 8, "move": 50},
    },
    "serenity": {"Character": CASS, "Ship": GIFT},
    "spacerock": {"Ship": WREN},
    "adventure": {"Character": TAM, "Vehicle": {}},
    "empires": {"Ship": RESOLUTE, "Empire": LEAGUE},
}


def value(kind, fields):
    return {"@type": kind, **fields}


def printed(kind, *values, options=None, **request):
    game = request.get("system") or values[0]["@type"].partition(".")[0]
    rules = value(f"{game}.Options", options or {})
    return call_message(
        "pieces:print", {"values": values, "kinds": [f"PIECE_KIND_{kind}"], "options": rules, **request}
    ).data


def text(*given, **request):
    return pdf.text(printed(*given, **request))


def crewed(*officers):
    posts = [{"character": who, "stations": [f"SHIP_STATION_{one}" for one in held]} for who, *held in officers]
    return value("onedice.Ship", {**KESTREL, "officers": posts})


def lacks(text, *phrases):
    return [phrase for phrase in phrases if phrase not in text]


@pytest.mark.parametrize("game", GAMES)
def test_every_games_pieces_are_legible_with_the_longest_names(game):
    name = ("Her Most Excellent Majesty " * 8)[:100]
    values = [value(f"{game}.{kind}", {**fields, "name": name}) for kind, fields in GAMES[game].items()]
    data = call_message("pieces:print", {"values": values, "page": {"paper": "PAPER_LETTER"}}).data
    pdf.assert_legible(data)
    starts = {title: page for level, title, page in pdf.bookmarks(data) if level == 0}
    assert {"Name tents", "Initiative tracker", "Counters"} <= starts.keys()
    cribs = 2 if game == "empires" else 1
    assert min(page for title, page in starts.items() if not title.startswith("Her")) == cribs + 1


def test_a_station_adds_its_officers_skill_to_the_ships_figure():
    cards = text("STATION_CARDS", crewed((INES, "HELM", "GUNS", "SICKBAY")))
    # Quick 4 + Pilot 2; Strong 7 + Shooting 1; Clever 3 + Medicine 1; a crew of 50 has Strong 5; a ram is 7 ÷ 3.
    assert lacks(cards, "Piloting d6+6", "Attack d6+8", "Medicine d6+4", "Repair d6+5", "Deal 2,", "Helm Ines") == []
    assert "Torpedoes" not in cards


def test_a_station_card_leaves_out_penalties_that_change_in_play():
    ship = crewed((INES, "HELM"))
    assert "Piloting d6+6" in text("STATION_CARDS", {**ship, "health": 3})


@pytest.mark.parametrize("secrecy", [{"hidden": True}, {"revealedFields": ["name"]}])
def test_a_concealed_officer_is_on_no_piece_unless_secrets_are_asked_for(secrecy):
    ship = crewed(({**INES, "secrecy": secrecy}, "HELM"))
    everything = pdf.text(call_message("pieces:print", {"values": [ship]}).data)
    assert ("Ines" in everything, "d6+6" in everything) == (False, False)
    assert lacks(text("STATION_CARDS", ship, withSecrets=True), "Helm Ines", "Piloting d6+6") == []


def test_a_crib_shows_what_the_die_needs():
    crib = text("CRIBS", value("onedice.Character", INES))
    # Against 3, 6, 8, 10 and 12. Medicine fails on a 1. Defence is 3 × Quick 2, and a stunt adds Strong 1 + Quick 2.
    assert lacks(crib, "Strong +1 2+ 5+ – – –", "Pilot +5 any any 3+ 5+ –", "Medicine +4 2+ 2+ 4+ 6 –") == []
    assert lacks(crib, "Your Defence is 4 until", "It makes your Defence 8", "flourish: d6+3", "flourish: d6+6") == []


@pytest.mark.parametrize(
    ("kind", "thing", "options", "usual", "ruled"),
    [
        ("CRIBS", "onedice.Character", {"fights": {"tieHits": True}}, "Attack. Beat their", "Equal or beat their"),
        ("CRIBS", "onedice.Character", {"fights": {"plotChanges": False}}, "change to the story", ""),
        ("CRIBS", "onedice.Character", {"fights": {"exposedUntilNextTurn": True}}, "the round ends", "your next turn"),
        ("STATION_CARDS", "onedice.Ship", {"ships": {"noExtremeRange": True}}, "Past extreme", "Past long"),
        ("RANGE_MAT", "onedice.Ship", {"ships": {"noExtremeRange": True}}, "Extreme No attacks", ""),
        ("COUNTERS", "onedice.Character", {"characters": {"stuntPoints": 2}}, "Stunt Point " * 6, "Stunt Point " * 2),
        ("CRIBS", "serenity.Character", {"passOutAboveLifePoints": True}, "At 12 damage", "At 13 damage"),
        ("CRIBS", "serenity.Character", {"diesAtOnce": True}, "each minute or die", "At 12 wounds. You die"),
        ("INITIATIVE_TRACKER", "serenity.Character", {"initiativeEachRound": True}, "Alertness once", "each round"),
        ("CRIBS", "spacerock.Ship", {"hugeTargetsImpaired": True}, "Giant. Your attacks do nothing", "Large or Giant"),
        ("STATION_CARDS", "adventure.Character", {"defendWithEmotionalControl": True}, "Picking: 5", "Control: 4"),
        ("CRIBS", "empires.Ship", {"ramNumber": 8}, "roll 6 or less", "roll 8 or less"),
    ],
)
def test_pieces_follow_the_house_rules(kind, thing, options, usual, ruled):
    game, name = thing.split(".")
    given = value(thing, GAMES[game][name])
    assert usual in text(kind, given)
    changed = text(kind, given, options=options)
    assert usual not in changed
    assert ruled in changed


def test_serenitys_roles_join_the_ships_die_to_each_characters():
    cards = text("STATION_CARDS", value("serenity.Ship", GIFT), value("serenity.Character", CASS))
    assert lacks(cards, "Cass d4 + d10", "Cass d8 + d6") == []
    crib = text("CRIBS", value("serenity.Character", CASS))
    assert lacks(crib, "Dodge d8 + d4", "dodge with d8 + d8", "At 6 wounds") == []


def test_a_department_card_has_its_operators_saves_and_the_ships_figures():
    cards = text("STATION_CARDS", value("spacerock.Ship", WREN))
    # A small ship has Movement 5 and Inertia 2.
    assert lacks(cards, "Piloting Oda", "DEX 14", "a flip costs 2", "Movement is 10", "Spend 2.", "C-Beam. d8") == []


def test_the_wargames_cribs_read_the_chart_at_the_players_levels():
    cribs = text("CRIBS", value("empires.Ship", RESOLUTE), value("empires.Empire", LEAGUE))
    assert lacks(cribs, "Laser 5 10 9 8 7 – 3 2", "Ion Beam 6 6 5 5 5 5 5 2-3", "2d6-1") == []


def test_a_roles_card_says_what_each_action_does():
    cards = text("STATION_CARDS", value("adventure.Character", {**TAM, "skills": {"Piloting": 1}}))
    assert "Dodge. Add Piloting to your defence." in cards


def test_no_two_names_share_initials_and_a_hidden_one_changes_nobody_elses():
    def one(name, **more):
        return value("onedice.Character", {**INES, "name": name, **more})

    mooks = [value("onedice.Mooks", {"name": name, "count": 2}) for name in ("Thieves", "Thugs")]
    values = [one("Doc Marrow"), one("Director Mott"), one("Dan Mole", secrecy={"hidden": True}), *mooks]
    in_view, kept_back = pdf.pages(call_message("tokens:print", {"values": values, "withSecrets": True}).data)
    assert lacks(in_view, "DM Director", "DMa Doc", "Th2 Thieves", "Thu2 Thugs") == []
    assert "DMo Dan" in kept_back


def test_vehicle_cards_work_out_rams_and_defences():
    assert "margin + 2" in text("VEHICLE_CARDS", value("onedice.Vehicle", GAMES["onedice"]["Vehicle"]))
    assert "Defence. 1 green" in text("VEHICLE_CARDS", value("adventure.Vehicle", {"armour": 3, "manoeuvrability": -2}))


def test_a_vehicle_that_needs_the_room_gets_a_larger_card():
    assert text("VEHICLE_CARDS", value("onedice.Vehicle", {"name": "Warship"})).count("Warship") == 1


def test_someone_with_no_medicine_has_a_crib():
    assert "Only someone who has Medicine" in text("CRIBS", value("onedice.Character", {**INES, "skills": {}}))


def test_a_tracker_has_no_foes_figures():
    foe = {**INES, "name": "Vex", "quick": 9, "npc": True}
    tracker = text("INITIATIVE_TRACKER", value("onedice.Character", INES), value("onedice.Character", foe))
    assert ("Ines d6+2" in tracker, "Vex" in tracker, "d6+9" in tracker) == (True, True, False)


def test_on_both_sides_no_piece_backs_onto_another():
    people = [value("onedice.Character", {**INES, "name": name}) for name in ("Ines", "Wren")]
    pages = pdf.pages(call_message("pieces:print", {"values": [*people, crewed()], "backs": True}).data)
    backs = [set(page.split()) & {"Ines", "Wren", "Kestrel", "Station", "Stunt"} for page in pages[1::2]]
    # Two cribs, station cards, tents, the tracker, counters and the mat.
    assert backs == [set(), set(), {"Station"}, set(), set(), {"Stunt"}, set()]


@pytest.mark.parametrize(
    ("route", "field"),
    [
        ("onedice/battles:start", "battle"),
        ("serenity/fights:start", "fight"),
        ("spacerock/battles:start", "battle"),
        ("empires/battles:start", "battle"),
        ("adventure/challenges:start", "challenge"),
    ],
)
def test_every_kind_of_scene_gives_the_tokens_that_its_encounter_does(route, field):
    start = find_method(route).example()
    kind = f"{route.partition('/')[0]}.{field.title()}"
    scene = value(kind, call(route, start)[field])
    encounter = value("Encounter", {"sceneKind": kind, "start": {key: start[key] for key in start if key != "dice"}})
    fate = "Out of action" if field == "battle" else "Down"
    counts = [
        pdf.text(call_message("tokens:print", {"values": [one], "backs": True}).data).count(fate)
        for one in (scene, encounter)
    ]
    assert counts[0] == counts[1] > 0


def test_a_scene_brings_its_own_homebrew():
    options = {"homebrew": {"hulls": [{"name": "Monitor", "slots": 2, "buildYears": 1, "upkeep": 10}]}}
    fleets = [{"side": side, "combatants": [{"ship": {**RESOLUTE, "hull": "Monitor"}}]} for side in ("Red", "Blue")]
    battle = call("empires/battles:start", {"fleets": fleets, "options": options})["battle"]
    cribs = call_message("pieces:print", {"values": [value("empires.Battle", battle)], "kinds": ["PIECE_KIND_CRIBS"]})
    assert "What your monitor can do" in pdf.text(cribs.data)


def test_a_game_with_no_cast_has_blank_pieces():
    assert text("COUNTERS", system="onedice").count("Stunt Point") == 6 * 6
    assert len(pdf.pages(printed("NAME_TENTS", system="serenity", blankTents=4))) == 2


def test_a_kind_that_nothing_has_is_reported():
    request = {"values": [value("onedice.Character", INES)], "kinds": ["PIECE_KIND_VEHICLE_CARDS"]}
    assert fields_of(refusal("pieces:print", request)) == ["kinds"]
    request["kinds"].append("PIECE_KIND_NAME_TENTS")
    assert "vehicle cards" in call_message("pieces:print", request).warnings[0]


@pytest.mark.parametrize("request_", [{}, {"system": "chess"}, {"system": "serenity", "values": [crewed()]}])
def test_pieces_need_one_game(request_):
    assert fields_of(refusal("pieces:print", request_)) == ["system"]
