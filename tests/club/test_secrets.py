"""A marker goes into every secret, and everything that each role can fetch is searched for it."""

import json

import pytest
from protobuf import ScalarType

from starkeeper.api.methods import find_method, methods
from starkeeper.club.kinds import keepables, kind_of, kinds
from starkeeper.club.viewer import Viewer
from starkeeper.core.messages import element_of
from starkeeper.gen.onedice.v1.ship_pb import ShipFittings
from starkeeper.gen.v1.club_pb import Member
from starkeeper.gen.v1.marks_pb import ext_secret
from starkeeper.gen.v1.records_pb import Secrecy
from starkeeper.secrecy.views import is_hidden, marked, walk
from starkeeper.wire.json_input import read_message
from support import pdf
from support.calls import call_message
from support.club import GREY, ref

MARKER = "Zyxmarker"
STARTS = [
    find_method(method.path.replace(":advance", ":start"))
    for method in methods().values()
    if method.path.endswith(":advance")
]
CHECK = {"skillName": "Bruiser", "target": 6}


def everything(person, records=(), *, printed=False):
    """Return all that someone can get out of their table, refusals included."""
    paths = ["", ":export", "/members", "/invitations", "/keys", "/records?pageSize=500", "/records?showDeleted=true"]
    paths += ["/events?pageSize=1000", "/nights", "/views?pageSize=500", "/events?brief=true&pageSize=1000"]
    paths += ["/notes?pageSize=500", "/notes?query=m", f"/notes?query={MARKER}"]
    paths += ["/nights:recap", "/nights:recap?forEveryone=true"]
    paths += [f"/records/{record['id']}{suffix}" for record in records for suffix in ("", ":view")]
    last = person.do("GET", "")["table"]["lastEvent"] if printed else 0
    paths += [f"/events/{number}" for number in range(1, last + 1)]
    texts = [person.send("GET", path).text for path in paths]
    if printed and (report := person.send("POST", "/nights:print", {"arithmetic": True})).is_success:
        texts.append(pdf.text(report.content))
    return "\n".join(texts).lower()


def outsiders(club):
    made = club.admin.do("POST", "/v1/tables", {"name": "Ours", "inviteGamekeeper": True})
    gamekeeper = club.admin.accept(made["invitation"])
    return (
        gamekeeper,
        gamekeeper.invite("Pia"),
        gamekeeper.invite("Sam", "spectator"),
        club.admin.at(gamekeeper.table_id),
    )


def test_each_kind_of_secret_reaches_only_those_who_may_see_it(sqlite_club):
    gamekeeper, pia, sam, admin = outsiders(sqlite_club)
    ole = gamekeeper.invite("Ole")
    records = [
        mine := gamekeeper.keep({**GREY, "gamekeeperNotes": "m-notes"}, controllers=[pia]),
        hidden := gamekeeper.keep({**GREY, "name": "m-hidden", "externalId": "m-token", "secrecy": {"hidden": True}}),
        masked := gamekeeper.keep({**GREY, "name": "m-name", "job": "m-job", "health": 1, "secrecy": {}}),
        pia.keep({**GREY, "name": "m-pending"}),
    ]
    gamekeeper.play("onedice/checks:resolve", {"character": ref(hidden), **CHECK})
    gamekeeper.play("onedice/checks:resolve", {"character": ref(masked), **CHECK})
    gamekeeper.play("onedice/patients:rest", {"patients": [ref(mine), ref(hidden)], "hours": 1})
    build = {"name": "m-built", "strong": 2, "clever": 2, "quick": 2, "job": "Spy", "skills": {"Art": 2, "Swim": 2}}
    gamekeeper.play("onedice/characters:build", build, visibility="gamekeeper")
    replies = [pia.play("onedice/patients:treat", {"healer": ref(mine), "patient": ref(masked), "mending": "half die"})]
    for visibility in ("gamekeeper", "blind", "self"):
        roll = {"expression": "d6", "label": f"m-{visibility}"}
        replies.append(pia.play("dice:roll", roll, visibility=visibility, requestId=visibility))
        assert ole.play("dice:roll", roll, visibility=visibility, requestId=visibility).keys() == {"trace"}
    for record in records[:3]:
        for route in ("onedice/statBlocks:format", "onedice/rosters:export"):
            replies.append(pia.try_play(route, {"characters": [ref(record)]}).text)
    replies.append(pdf.text(pia.play("onedice/sheets:print", {"characters": [ref(mine)]})))

    markers = ["notes", "hidden", "token", "name", "job", "built", "pending", "gamekeeper", "blind", "self"]

    def found(person, more=""):
        text = everything(person, records, printed=True) + more
        return {marker for marker in markers if f"m-{marker}" in text}

    assert found(gamekeeper) == set(markers) - {"self"}
    assert found(pia, json.dumps(replies)) == {"pending", "gamekeeper", "self"}
    assert found(ole) == found(sam) == found(admin) == set()
    assert hidden["id"] not in everything(pia)
    assert replies[0].keys().isdisjoint({"total", "chance", "healed"})


def test_a_hidden_record_is_refused_exactly_as_a_missing_one(sqlite_club):
    gamekeeper, pia, _, _ = outsiders(sqlite_club)
    hidden, missing = gamekeeper.keep({**GREY, "secrecy": {"hidden": True}})["id"], "0" * 16
    for ask in (
        lambda record_id: pia.send("GET", f"/records/{record_id}"),
        lambda record_id: pia.send("DELETE", f"/records/{record_id}?etag=stale"),
        lambda record_id: pia.try_play(
            "onedice/checks:resolve", {"character": ref({"id": record_id}, etag="x"), **CHECK}
        ),
    ):
        assert ask(hidden).status_code == 404
        assert ask(hidden).text.replace(hidden, missing) == ask(missing).text


def as_json(message):
    return json.loads(message.to_json())


def test_no_secret_field_of_any_kind_of_record_reaches_even_its_controller(sqlite_club, monkeypatch):
    monkeypatch.setattr("starkeeper.club.revision.revise", lambda _: None)  # The markers make nonsense of the states.
    gamekeeper, pia, sam, _ = outsiders(sqlite_club)
    samples = {}
    for method in methods().values():
        if method.system and not method.path.endswith((":print", ":render", ":forecast")):
            for _, value in keepables(call_message(method.name, method.example())):
                samples.setdefault(kind_of(value.desc()), value)
    planted = 0
    for kind, value in samples.items():
        for part in list(walk(value)):
            for field in part.desc().fields:
                if marked(field, ext_secret) and element_of(field) == ScalarType.STRING:
                    part[field] = {list: [MARKER], dict: {MARKER: MARKER}, str: MARKER}[type(part[field])]
                    planted += 1
        gamekeeper.keep(as_json(value), kind, controllers=[pia])
    assert len(samples) > len(kinds()) / 2
    assert gamekeeper.send("GET", "/records?pageSize=500").text.count(MARKER) >= planted > 0
    assert MARKER.lower() not in everything(pia) + everything(sam)


@pytest.mark.parametrize("start", STARTS, ids=repr)
@pytest.mark.slow
def test_someone_hidden_takes_part_in_any_game_unseen(sqlite_club, start):
    gamekeeper, pia, sam, _ = outsiders(sqlite_club)
    route = start.path.removeprefix("/v1/").removesuffix(":start")
    key = route.rpartition("/")[2].removesuffix("s")
    allies = {"allies": [{"name": "Ally"}]} if start.system == "adventure" else {}
    request = read_message(start.request_type, {**start.example(), **allies, "dice": None})
    *_, (_, last) = keepables(request)
    last.name, last.secrecy = MARKER, Secrecy(hidden=True)
    if route == "onedice/battles":  # Else the players' sensors would find it at once.
        last.fittings = ShipFittings(cloaking=20)
        request.combatants[-1].evading = True
    reply = gamekeeper.play(f"{route}:start", as_json(request))
    stored, seen = {key: ref(reply[key]["record"])}, ""
    for _ in range(5):
        state = getattr(read_message(start.desc.output.type, {key: reply[key]}), key)
        if not all(is_hidden(value) for _, value in keepables(state) if MARKER in value.name):
            break  # The rules have brought them into view.
        seen = everything(pia) + everything(sam) + pia.try_play(f"{route}:advance", stored).text.lower()
        assert MARKER.lower() not in seen
        if reply["turn"]["over"]:
            break
        reply = gamekeeper.play(f"{route}:advance", {**stored, "autoPlay": "round"})
    assert seen
    assert MARKER.lower() in everything(gamekeeper)


def a_fight(gamekeeper, *characters):
    combatants = [{"id": f"c{place}", "character": character} for place, character in enumerate(characters)]
    return gamekeeper.play("onedice/fights:start", {"combatants": combatants})


def test_aiming_at_someone_hidden_is_like_aiming_at_nobody(sqlite_club):
    gamekeeper, pia, _, _ = outsiders(sqlite_club)
    quick = gamekeeper.keep({**GREY, "quick": 20}, controllers=[pia])
    thug = {**GREY, "name": "Thug", "npc": True}
    fight = ref(
        a_fight(gamekeeper, ref(quick), thug, {**thug, "name": MARKER, "secrecy": {"hidden": True}})["fight"]["record"]
    )
    looked = pia.play("onedice/fights:advance", {"fight": fight})
    assert {target for legal in looked["legalActions"] for target in legal["targets"]} == {"c1"}
    at_hidden, at_nobody = (
        pia.try_play(
            "onedice/fights:advance", {"fight": fight, "actions": [{"actor": "c0", "target": target, "attack": {}}]}
        )
        for target in ("c2", "c9")
    )
    assert (at_hidden.status_code, at_hidden.text) == (400, at_nobody.text)


def test_a_result_that_has_a_hidden_things_id_is_hidden_with_it():
    spy = {"id": "007", "name": MARKER, "secrecy": {"hidden": True}}
    reply = {"systems": [spy], "explanations": [{"id": "007", "summary": "A red star."}]}
    kind = find_method("onedice/sirs:parse").desc.output.type
    assert Viewer(Member()).see(read_message(kind, reply)) == kind()
