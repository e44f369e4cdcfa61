"""Exploring star systems, and diplomacy with their natives."""

from functools import partial
from operator import eq

from starkeeper.core.errors import invalid
from starkeeper.core.messages import enum_words
from starkeeper.engine.data import DieTable
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.empires.v1.campaign_service_pb import (
    Culture,
    Planet,
    Relation,
    RelationChance,
    ResolveDiplomacyRequest,
    ResolveDiplomacyResponse,
    StarSystem,
)
from starkeeper.secrecy.subjects import NOBODY
from starkeeper.systems.empires.catalog import government
from starkeeper.systems.empires.rules.throws import Throw, applying

_PLANETS = DieTable(
    {
        "2": (Planet.HABITABLE, "a habitable planet"),
        "3": (Planet.TERRAFORMABLE, "a terraformable planet"),
        "4-11": (Planet.NONE, "nothing of use"),
        "12": (Planet.PULSAR, "a pulsar"),
    }
)
_CULTURES = DieTable(
    {
        "2-4": (Culture.PRIMITIVE, "a primitive culture"),
        "5-11": (Culture.NONE, "no natives"),
        "12": (Culture.SPACEFARING, "a spacefaring culture"),
    }
)
_GOVERNMENTS = DieTable(
    {"2-3": "Xenophobic Isolationist", "4-6": "Autocracy", "7-8": "Democracy", "9-12": "Hive Culture"}
)
_ANSWERS = {
    Culture.PRIMITIVE: {"2-5": Relation.WAR, "6-7": Relation.TOLERANCE, "8-12": Relation.ALLIANCE},
    Culture.SPACEFARING: {
        "2-5": Relation.WAR,
        "6-8": Relation.NON_AGGRESSION_PACT,
        "9-10": Relation.TRADE_PACT,
        "11-12": Relation.MILITARY_ALLIANCE,
    },
}


def explore(name: str, roll: Narrator) -> StarSystem:
    def two_dice(purpose: str) -> int:
        return sum(roll.dice(2, 6, purpose, by=NOBODY))

    system = StarSystem(name=name, culture=Culture.NONE)
    system.planet, words = _PLANETS[total := two_dice("the planets")]
    found = [f"{words} ({total})"]
    if system.planet == Planet.HABITABLE:
        system.culture, words = _CULTURES[total := two_dice("the natives")]
        found.append(f"{words} ({total})")
    if system.culture != Culture.NONE:
        system.government = _GOVERNMENTS[total := two_dice("the natives' government")]
        found.append(f"{system.government} ({total})")
    elif system.planet in (Planet.NONE, Planet.HABITABLE):
        roll.cite("clamped-tables")
    roll.tell(lambda _: f"{name or 'The system'}: {', '.join(found)}.")
    return system


def approach(request: ResolveDiplomacyRequest, roll: Narrator) -> ResolveDiplomacyResponse:
    if request.culture not in _ANSWERS:
        raise invalid("INVALID_FIELD", "Choose CULTURE_PRIMITIVE or CULTURE_SPACEFARING.", "culture")
    ours = government(request.government)
    theirs = government(request.native_government, "nativeGovernment")
    spacefarers = applying(
        ("at war with another", 1, request.at_war_with_another),
        ("caught spying", -1, request.caught_spying),
        ("populations occupied", -2, request.populations_occupied),
    )
    if request.culture == Culture.PRIMITIVE and spacefarers:
        roll.say("Wars, spies and occupations do not sway a primitive culture.", about=())
        spacefarers = []
    alike = bool(ours.name) and ours is theirs
    terms = applying(("xenophobic", -3, theirs.xenophobic), ("same government", 1, alike), extra=request.modifiers)
    answers = _ANSWERS[request.culture]
    throw = Throw(DieTable(answers), 2, terms + spacefarers)
    total, relation, working = throw.roll(roll, "the natives' answer")
    roll.cite("clamped-tables")
    answer = "non-aggression pact" if relation == Relation.NON_AGGRESSION_PACT else enum_words(relation).lower()
    culture = enum_words(request.culture).lower()
    roll.tell(lambda _: f"The roll is {working}. The {culture} natives' answer: {answer}.")
    chances = [RelationChance(relation=each, chance=throw.chance(partial(eq, each))) for each in answers.values()]
    return ResolveDiplomacyResponse(relation=relation, total=total, chances=chances)
