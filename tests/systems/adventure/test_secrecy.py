"""What players are told of a challenge whose lead, ally or vehicle is concealed."""

import json
from pathlib import Path

import pytest

from starkeeper.systems.adventure.catalog import GUIDES
from support.club import ref
from support.concealed_play import (
    HIDDEN,
    NAME_ONLY,
    NAMELESS,
    assert_secrets_make_no_difference,
    assert_three_views,
    at_a_table,
)

ROUTE = "adventure/challenges"
CHARACTER, VEHICLE = "adventure.Character", "adventure.Vehicle"
SKILLS = dict.fromkeys(["Piloting", "Navigation", "Lock Picking", "Stealth", "Survival", "Mechanics", "Scanners"], 2)
TABLES = 4
SETUPS = {
    "helm": {"difficulty": "easy"},
    "reconnaissance": {"secondScout": True},
    "speech": {"listeners": ["ally-1"]},
    "survival": {"outfit": {"scouts": ["ally-1"], "guards": ["ally-3"]}},
}


def cast_for(kind):
    def setup(table, secrets):
        allies = [
            {"name": secrets.hidden_name, "secrecy": HIDDEN},
            {"name": "Jackal", "secrecy": NAME_ONLY},
            {"name": secrets.nameless_name, "secrecy": NAMELESS},
        ]
        table.secrets = secrets
        table.cast = {
            "character": table.keep({"name": "Wren", "skills": SKILLS, "secrecy": NAME_ONLY}, CHARACTER, pias=True),
            "allies": [table.keep(ally, CHARACTER) for ally in allies],
        }
        return start_request(table, kind)

    return setup


def start_request(table, kind):
    request = {kind: SETUPS.get(kind, {}), **table.cast}
    if kind in ("helm", "race"):
        table.vehicle = table.keep({"name": table.secrets.note, "turret": 2, "secrecy": NAMELESS}, VEHICLE)
        request["vehicle"] = table.vehicle
    return request


def between_challenges(table):
    wren = table.cast["character"]
    hidden, jackal, nameless = table.cast["allies"]
    healer = table.keep({"name": "Doc"}, CHARACTER, pias=True)
    calls = [
        ("checks:resolve", {"character": wren, "skillName": "Stealth", "difficulty": 2}),
        ("patients:treat", {"healer": healer, "patient": nameless}),
        ("repairs:resolve", {"engineer": healer, "vehicle": table.vehicle}),
        ("assessments:resolve", {"tactician": healer, "opponents": [jackal, nameless]}),
        ("coordinations:resolve", {"tactician": healer, "allies": [jackal, nameless]}),
        ("aids:print", {"challenges": ["helm"]}),
    ]
    for route, request in calls:
        assert table.ask(f"adventure/{route}", request).is_success
    assert not table.ask("adventure/patients:treat", {"healer": healer, "patient": nameless}).is_success
    table.gamekeeper.play("adventure/patients:treat", {"healer": hidden, "patient": healer})


@pytest.mark.parametrize(("kind", "seed"), [("helm", 2), ("survival", 1)])
def test_a_challenge_reads_well_from_each_seat(tmp_path, kind, seed):
    path = Path(__file__).with_name("playthroughs") / f"concealed_{kind}.txt"
    assert_three_views(tmp_path, path, ROUTE, cast_for(kind), seed, steps=9)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(TABLES))
def test_hidden_names_make_no_difference_in_any_challenge(tmp_path, seed):
    """A table costs more than a challenge, so each table plays several with one cast, who rest in between."""
    first, *others = [guide.name for guide in GUIDES][seed::TABLES]

    def play_the_others(table):
        party = [table.cast["character"], *table.cast["allies"]]
        for kind in others:
            table.gamekeeper.play(
                "adventure/parties:rest", {"characters": party, "nights": 5, "renewsMotivation": True}
            )
            table.start(start_request(table, kind))
            table.play(1)

    assert_secrets_make_no_difference(tmp_path, ROUTE, cast_for(first), seed, steps=1, then=play_the_others)


def test_hidden_names_make_no_difference_between_challenges(tmp_path):
    assert_secrets_make_no_difference(tmp_path, ROUTE, cast_for("helm"), 20, steps=3, then=between_challenges)


def lines_of(reply):
    return reply["trace"]["lines"]


def act(table, actor, kind, move, faces=(), target=""):
    """The Gamekeeper plays an action. Return what Pia finds in her log."""
    dice = {"dice": {"faces": list(faces)}} if faces else {}
    table.advance(table.gamekeeper, actions=[{"actor": actor, "target": target, kind: move}], **dice)
    return table.pia.events()[-1]


@pytest.mark.parametrize("kind", ["guard", "speech", "travel"])
def test_a_hidden_ally_leaves_no_trace_in_ids_stores_votes_or_the_log(tmp_path, kind):
    def played(hidden):
        def work(table):
            wren = table.keep({"name": "Wren", "skills": SKILLS}, CHARACTER, pias=True)
            # Something is concealed in both games, since that alone takes the derived figures out of a reply.
            allies = [*hidden, {"name": "Bram", "secrecy": {"revealedFields": ["name", "stress"]}}]
            table.start({kind: {}, "character": wren, "allies": allies})
            table.provokes_refusals = False
            table.play(5, finish=False)
            return table.answers, table.pia.events()

        return at_a_table(tmp_path / str(len(hidden)), ROUTE, 4, work)

    stowaway = {"name": "Stowaway", "hitPoints": 1, "stressLimit": 0, "secrecy": HIDDEN}
    assert played([stowaway]) == played([])


def test_a_set_up_names_allies_by_their_place_in_the_request(tmp_path):
    def work(table):
        allies = [{"secrecy": HIDDEN}, {"name": "Bram"}]
        table.start({"travel": {"outfit": {"scouts": ["ally-1"], "guards": ["ally-2"]}}, "allies": allies})
        return [table.advance(person)["challenge"] for person in (table.gamekeeper, table.pia)]

    whole, seen = at_a_table(tmp_path, ROUTE, 1, work)
    assert whole["travel"]["setup"]["outfit"]["scouts"] == [whole["participants"][1]["id"]]
    assert [one["id"] for one in seen["participants"]] == ["survivalist", "ally-1"]
    assert [seen["travel"]["setup"]["outfit"][role] for role in ("scouts", "guards")] == [[], ["ally-1"]]


def test_only_the_gamekeeper_reads_the_spark_of_a_hidden_scout(tmp_path):
    def work(table):
        table.start({"survival": {"outfit": {"scouts": ["ally-1"]}}, "allies": [{"secrecy": HIDDEN}]})
        (encounter,) = next(one.faces for one in GUIDES.find("survival").die if one.name == "Encounter")
        event = act(table, "survivalist", "survival", {"wait": True}, [encounter, 5, 5])
        return table.gamekeeper.events()[-1], event

    whole, seen = at_a_table(tmp_path, ROUTE, 1, work)
    assert [spark["challenge"] for spark in whole["result"]["sparks"]] == ["reconnaissance"]
    assert seen["result"]["sparks"] == []
    assert "Scout" not in json.dumps(seen)


@pytest.mark.parametrize(("secrecy", "name"), [(NAME_ONLY, "Vesk"), (NAMELESS, "The Medic"), (HIDDEN, "The Medic")])
def test_a_concealed_lead_is_followed_and_the_ailment_stays_secret(tmp_path, secrecy, name):
    def work(table):
        table.start({"diagnosis": {"ailment": "Concussion"}, "character": {"name": "Vesk", "secrecy": secrecy}})
        return act(table, "medic", "diagnosis", {"examine": True}, [8]), table.pia.send("GET", ":export").text

    event, everything = at_a_table(tmp_path, ROUTE, 1, work)
    assert lines_of(event) == [
        f"{name}: Examine the patient.",
        "The challenge die shows 8: Pain.",
        "Pain: the patient has this symptom.",
    ]
    assert "Concussion" not in everything
    assert ("Vesk" in everything) == (name == "Vesk")


def test_a_concealed_patient_is_seen_to_fall_with_no_figures(tmp_path):
    def work(table):
        table.start({"stabilization": {}, "allies": [{"name": "Jackal", "hitPoints": 1, "secrecy": NAME_ONLY}]})
        return act(table, "medic", "stabilization", {"firstAid": True}, [1] * 4)

    event = at_a_table(tmp_path, ROUTE, 1, work)
    assert lines_of(event)[2:] == ["Jackal is tended.", "Jackal falls.", "The patient runs out of Hit Points."]
    assert [one["down"] for one in event["result"]["challenge"]["participants"]] == [False, True]
    (damage,) = [one for one in event["result"]["events"] if one["kind"] == "EVENT_KIND_DAMAGE"]
    assert "amount" not in damage


def test_a_pilot_flies_a_concealed_vehicle_and_learns_none_of_its_figures(tmp_path):
    def flown(hull, top_speed):
        def work(table):
            wren = table.keep({"name": "Wren"}, CHARACTER, pias=True)
            vehicle = {"name": "Petrel", "maxHull": hull, "maxSpeed": top_speed, "armour": 0, "secrecy": NAME_ONLY}
            table.start({"helm": {}, "character": wren, "vehicle": vehicle})
            act(table, "pilot", "helm", {"setSpeed": 1})
            act(table, "pilot", "helm", {"fly": True}, [3])
            act(table, "pilot", "helm", {"endTurn": True}, [5])
            return table.pia.events()

        return at_a_table(tmp_path / str(hull), ROUTE, 1, work)

    log = flown(5, 3)
    assert log == flown(9, 6)
    assert lines_of(log[-1])[-1] == "The vehicle is damaged."


@pytest.mark.parametrize(
    ("kind", "skills", "figure"),
    [
        ("scanner", "Science", "missesLeft"),
        ("speech", "Coordination", "length"),
        ("reconnaissance", "Stealth", "stealth"),
    ],
)
def test_a_counter_that_is_copied_from_a_concealed_sheet_is_absent(tmp_path, kind, skills, figure):
    def work(table):
        table.start({kind: {}, "character": {"skills": {skills: 3}, "secrecy": NAME_ONLY}})
        return [json.dumps(table.advance(person)["challenge"]) for person in (table.gamekeeper, table.pia)]

    assert [f'"{figure}"' in state for state in at_a_table(tmp_path, ROUTE, 1, work)] == [True, False]


def test_a_hidden_gunner_is_noticed_only_when_the_gamekeeper_has_them_fire(tmp_path):
    def work(table):
        table.start({"helm": {"speed": 1}, "allies": [{"name": "Stowaway", "secrecy": HIDDEN}]})
        gunner = table.advance(table.gamekeeper)["challenge"]["participants"][1]["id"]
        act(table, "pilot", "helm", {"fly": True}, [7])
        automatic = table.advance(table.gamekeeper, autoPlay="round")
        assert gunner not in [event["actor"] for event in automatic["events"]]
        act(table, "pilot", "helm", {"fly": True}, [3])
        return gunner, act(table, gunner, "helm", {"attack": True}, [8, 8, 8, 1], "obstacle-2")

    gunner, event = at_a_table(tmp_path, ROUTE, 1, work)
    assert lines_of(event) == [
        "Someone unseen: Fire the Primary Weapon (Obstacle 2).",
        "Someone unseen succeeds in the shot at Obstacle 2.",
        "That destroys Obstacle 2.",
    ]
    assert gunner not in json.dumps(event)


def test_a_refusal_is_the_same_with_a_hidden_gunner_aboard(tmp_path):
    def refused(allies):
        def work(table):
            wren = table.keep({"name": "Wren", "motivation": 0}, CHARACTER, pias=True)
            table.start({"helm": {"speed": 1}, "character": wren, "allies": allies})
            act(table, "pilot", "helm", {"fly": True}, [3])
            act(table, "pilot", "helm", {"dodge": True})
            action = {"actor": "pilot", "target": "obstacle-1", "helm": {"attack": True}}
            return table.ask(f"{ROUTE}:advance", {"challenge": table.scene, "actions": [action]}).json()["error"]

        return at_a_table(tmp_path / str(len(allies)), ROUTE, 1, work)

    error = refused([{"secrecy": HIDDEN}])
    assert error == refused([])
    assert "End the turn" in error["message"]


def test_a_players_assessment_of_a_concealed_foe_is_their_own_open_roll(sqlite_club):
    gamekeeper = sqlite_club.table()
    pia = gamekeeper.invite("Pia")
    wren = gamekeeper.keep({"name": "Wren"}, CHARACTER, [pia])
    foe = gamekeeper.keep({"name": "Jackal", "skills": {"Stealth": 5}, "secrecy": NAME_ONLY}, CHARACTER)
    reply = pia.play("adventure/assessments:resolve", {"tactician": ref(wren), "opponents": [ref(foe)]})
    assert len(reply["trace"]["rolls"]) == 2
    assert lines_of(reply)[0].endswith(", a failure.")
    assert "difficulty" not in json.dumps(reply)


def test_a_concealed_droids_confidence_and_a_concealed_patients_injuries_do_not_show(tmp_path):
    def played(figure):
        def work(table):
            wren = table.keep({"name": "Wren"}, CHARACTER, pias=True)
            sheet = {"name": "K9", "confidence": figure, "injuries": figure, "secrecy": NAME_ONLY}
            droid = table.keep(sheet, CHARACTER)
            table.pia.play("adventure/checks:resolve", {"character": wren, "reprogram": {"droid": droid}})
            table.pia.play("adventure/patients:treat", {"healer": wren, "patient": droid, "medicine": True})
            table.start({"stabilization": {}, "character": wren, "allies": [droid]})
            return table.pia.events()

        return at_a_table(tmp_path / str(figure), ROUTE, 1, work)

    assert played(5) == played(9)
