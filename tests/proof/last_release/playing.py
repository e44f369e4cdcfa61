"""Plays all five games at a table on the last release, and keeps what it then gave to each member."""

import random
from dataclasses import dataclass

from bench.skirmishes import noun_of
from support.club import GREY, ref

NAME_ONLY = {"revealedFields": ["name"]}
SECRETS = ("Duke Traitor", "Lady Veil", "A clone", "Pirate Haven", "smugglers")
"""No player is ever shown these."""
_ATTRIBUTES = dict.fromkeys(["agility", "strength", "vitality", "alertness", "intelligence", "willpower"], "d10")
_SHEETS = {
    "onedice/fights": ("onedice.Character", {**GREY, "maxHealth": 30, "weapons": [{"name": "Zapper"}]}),
    "onedice/battles": ("onedice.Ship", {"model": "Frigate", "officers": [{"character": GREY}]}),
    "spacerock/battles": ("spacerock.Ship", {"size": "Medium", "maxHull": 20, "modules": [{"name": "Auto-Gun"}]}),
    "serenity/fights": ("serenity.Character", {**_ATTRIBUTES, "weapons": [{"name": "Pistol"}]}),
    "empires/battles": ("empires.Ship", {"hull": "Cruiser", "drive": "Fusion-1", "fittings": [{"name": "Laser"}] * 3}),
    "adventure/challenges": ("adventure.Character", {"skills": {"Piloting": 2, "Stealth": 2}}),
}
_HOUSE_RULES = {
    "@type": "onedice.Options",
    "halfDieRoundsUp": True,
    "homebrew": {"weapons": [{"name": "Zapper", "skill": "Bruiser", "damage": 1}], "npcs": [{**GREY, "name": "Ogre"}]},
}


@dataclass
class Played:
    members: list
    """The Gamekeeper, the players Pia and Quin, and a spectator."""
    exports: list
    """Each member's export, which holds all that they could read."""
    revoked_key: str
    invitation: dict
    """One that nobody has used."""
    submission: dict
    roll: dict
    """The reply to a roll with the request id `stored`."""


def keep(member, value, kind="onedice.Character", controllers=()):
    body = {"value": {"@type": kind, **value}, "controllers": [one.id for one in controllers]}
    return member.do("POST", "/records", body)


def play(admin, examples):
    gamekeeper = admin.new_table()
    pia, quin = gamekeeper.invite("Pia"), gamekeeper.invite("Quin")
    members = [gamekeeper, pia, quin, gamekeeper.invite("Sam", "spectator")]
    gamekeeper.do("PATCH", "", {"physicalDice": "players", "options": [_HOUSE_RULES]})
    for route, request in examples.items():
        if not route.endswith((":print", ":render", ":forecast")):
            gamekeeper.play(route, {field: value for field, value in request.items() if field != "dice"})
    _chart_a_sector(gamekeeper)
    roll = gamekeeper.play("dice:roll", {"expression": "3d6"}, requestId="stored")
    gamekeeper.do("POST", "/nights:end")
    for visibility in ("public", "gamekeeper", "blind", "self"):
        pia.play("dice:roll", {"expression": "d6"}, visibility=visibility)
    pia.cannot_play("dice:roll", {"expression": "d6", "dice": {}})
    pia.play("dice:roll", {"expression": "d6", "dice": {"faces": [4]}})
    submission = keep(quin, {**GREY, "name": "Hopeful"})
    gamekeeper.do("DELETE", f"/records/{keep(gamekeeper, {**GREY, 'name': 'Deleted'})['id']}")
    # The release stored a sheet without checking it against the catalogue.
    keep(gamekeeper, {**GREY, "name": "Misspelt", "job": "Bodygaurd", "gear": [{"name": "Towel"}]}, controllers=[quin])
    for route in _SHEETS:
        _play_scenes(gamekeeper, pia, route)
    revoked = _revoked_device(gamekeeper, quin)
    invitation = gamekeeper.do("POST", "/invitations", {"role": "player"})
    exports = [member.do("GET", ":export") for member in members]
    return Played(members, exports, revoked.key, invitation, submission, roll)


def _revoked_device(gamekeeper, member):
    before = {key["id"] for key in gamekeeper.do("GET", "/keys")["keys"]}
    device = gamekeeper.accept(gamekeeper.do("POST", "/invitations", {"memberId": member.id}))
    (added,) = {key["id"] for key in gamekeeper.do("GET", "/keys")["keys"]} - before
    gamekeeper.do("DELETE", f"/keys/{added}")
    return device


def _chart_a_sector(gamekeeper):
    made = gamekeeper.play("onedice/sectors:generate", {"clusters": [1, 2]}, visibility="gamekeeper")["sector"]
    sector = ref(made["record"])
    hidden, known, plotted = (system["id"] for system in made["clusters"][0]["systems"][:3])
    edits = [{"id": hidden, "name": "Pirate Haven"}, {"id": known, "notes": "The scouts are smugglers."}]
    gamekeeper.play("onedice/sectors:edit", {"sector": sector, "edits": edits})
    gamekeeper.play("onedice/sectors:reveal", {"sector": sector, "everything": True, "knowledge": "hidden"})
    gamekeeper.play("onedice/sectors:reveal", {"sector": sector, "ids": [known], "knowledge": "known"})
    gamekeeper.play("onedice/sectors:reveal", {"sector": sector, "ids": [plotted], "knowledge": "position only"})


def _cast(gamekeeper, pia, route):
    """Store Pia's own, and four others who are each concealed in a different way."""
    kind, sheet = _SHEETS[route]
    notes = {"gamekeeperNotes": "A clone"} if kind.startswith("onedice.") else {}
    others = [
        {"name": "Jackal", "secrecy": NAME_ONLY, **notes},
        {"name": "Lady Veil", "secrecy": {"revealedFields": []}},
        {"name": "Duke Traitor", "secrecy": {"hidden": True}},
        {"name": "Lurker", "secrecy": {"hidden": True}},
    ]
    own = keep(gamekeeper, {**sheet, "name": "Wren", **notes}, kind, [pia])
    return [own, *(keep(gamekeeper, {**sheet, **other}, kind) for other in others)]


def _start(route, cast):
    own, *others = map(ref, cast)
    field = _SHEETS[route][0].partition(".")[2].lower()
    if route == "empires/battles":
        fleets = {"Terra": [own], "Krell": others}
        return {"fleets": [{"side": side, "combatants": [{field: one} for one in fleets[side]]} for side in fleets]}
    return {"combatants": [{"side": "crew", field: own}, *({"side": "foes", field: one} for one in others)]}


def _play_scenes(gamekeeper, pia, route):
    """Finish a scene, and leave others unfinished. Those share one cast, which the release allowed."""
    finished, cast = _cast(gamekeeper, pia, route), _cast(gamekeeper, pia, route)
    if route == "adventure/challenges":
        kinds = [entry["name"] for entry in gamekeeper.do("GET", "/v1/adventure/catalog/challenges")["challenges"]]
        sides = [{"character": ref(one[0]), "allies": list(map(ref, one[1:]))} for one in (finished, cast)]
        starts = [{"race": {}, **sides[0]}, *({kind: {}, **sides[1]} for kind in kinds)]
    else:
        starts = [_start(route, finished), _start(route, cast), _start(route, cast)]
    noun = noun_of(route)
    scenes = [{noun: ref(gamekeeper.play(f"{route}:start", start)[noun]["record"])} for start in starts]
    take_turns(gamekeeper, pia, route, scenes[0], 6)
    if not gamekeeper.play(f"{route}:advance", scenes[0])["turn"]["over"]:
        gamekeeper.play(f"{route}:advance", {**scenes[0], "autoPlay": "to end"})
    take_turns(gamekeeper, pia, route, scenes[1], 3)
    lurker = cast[-1]
    gamekeeper.do("PATCH", f"/records/{lurker['id']}", {"value": {**gamekeeper.value(lurker), "secrecy": NAME_ONLY}})
    for scene in scenes[1:]:
        take_turns(gamekeeper, pia, route, scene, 2)
    gamekeeper.do("POST", "/events:undo", {"event": gamekeeper.do("GET", "/events?pageSize=1")["undoableEvent"]})


def take_turns(gamekeeper, pia, route, scene, turns):
    """Pia takes one of her offers when she has one, and otherwise the policy plays."""
    for _ in range(turns):
        look = pia.play(f"{route}:advance", scene)
        if look["turn"]["over"]:
            return
        offers = [offer["action"] for offer in look["legalActions"] if offer["actor"] in look["turn"]["actors"]]
        if not offers or not pia.try_play(f"{route}:advance", {**scene, "actions": [random.choice(offers)]}).is_success:
            gamekeeper.play(f"{route}:advance", {**scene, "autoPlay": "action"})
