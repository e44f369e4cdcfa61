"""The Gamekeeper's commands that start a fight or a battle where the party is."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from starkeeper.core.errors import CallError
from starkeeper.core.messages import copy_of, enum_words
from starkeeper.core.wording import capitalised, listing
from starkeeper.engine.ids import record_id
from starkeeper.engine.views.offers import Answers, Group, Offer, Option, Question, choice, flag, number, rare, text
from starkeeper.engine.views.pieces import own_id
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.gen.onedice.v1.battle_pb import BattleCombatant
from starkeeper.gen.onedice.v1.battle_service_pb import StartBattleRequest
from starkeeper.gen.onedice.v1.character_pb import Character, Condition, Gravity
from starkeeper.gen.onedice.v1.combatant_pb import Combatant
from starkeeper.gen.onedice.v1.fight_service_pb import StartFightRequest
from starkeeper.gen.onedice.v1.fight_setting_pb import FightSetting, Shelter
from starkeeper.gen.onedice.v1.mooks_pb import Mooks
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.gen.v1.records_pb import Secrecy
from starkeeper.secrecy.views import is_hidden
from starkeeper.systems.onedice.fight import arrivals, sites
from starkeeper.systems.onedice.fight.fighters import body_of
from starkeeper.systems.onedice.rules.campaign import ports, worlds
from starkeeper.systems.onedice.rules.campaign.aboard import is_aboard, is_same, people_aboard
from starkeeper.systems.onedice.rules.characters import called
from starkeeper.systems.onedice.rules.ships.catalog import models
from starkeeper.systems.onedice.rules.ships.figures import ready_ship
from starkeeper.systems.onedice.rules.ships.stations import is_manned
from starkeeper.systems.onedice.views.campaign import foes

_GROUP = Group("Trouble", "trouble")
_MOST_FIGHTERS = 12
_MOST_STORED = 30
"""How many of a table's own foes are offered. The newest are chosen."""
_MOST_SHIPS = 10
_USUAL_DISTANCE = 10
_TITLE = rare(text("title", "What to call the scene", longest=100))
_SIGHTS = [
    Option("seen", "In plain view", None, "Of one that you have kept hidden, they learn only the name."),
    Option("named", "Only their name", Secrecy(revealed_fields=["name"]), "Their figures stay yours."),
    Option("hidden", "Nothing yet", Secrecy(hidden=True), "They lie in wait until you reveal them."),
]


def ship_offers(ship: Ship, options: Options | None, at: Viewpoint) -> Iterator[Offer]:
    if not at.is_gamekeeper or ship.npc or ship.creature:
        return
    aboard = enumerate(people_aboard(ship))
    party = [Option(record_id(one) or f"officer-{place}", called(one), one) for place, one in aboard]
    yield from _fight(party, ship, options, at)
    if ship.health > 0 and is_manned(ship):
        yield _battle(ship, options, at)


def character_offers(character: Character, options: Options | None, at: Viewpoint) -> Iterator[Offer]:
    """Offer a fight on an Adventurer's sheet, unless they are aboard a ship. The ship's sheet offers it then."""
    if not at.is_gamekeeper or character.npc or any(is_aboard(character, one.means) for one in at.others(Ship)):
        return
    friends = [one for one in at.others(Character) if not one.means.npc]
    yield from _fight([Option(own_id(character), called(character), character), *friends], None, options, at)


def _can_fight(entrant: Combatant, options: Options | None) -> bool:
    """Whether the entrant is up, and has all the figures that a fight needs."""
    entrant = copy_of(entrant)
    with suppress(CallError):
        arrivals.ready_body(entrant, options or Options())
        arrivals.check_weapons(entrant)
        if entrant.character:
            return entrant.character.condition == Condition.ACTIVE
        return bool(entrant.mooks and entrant.mooks.count)
    return False


def _fight(party: list[Option], ship: Ship | None, options: Options | None, at: Viewpoint) -> Iterator[Offer]:
    able = [one for one in party if _can_fight(Combatant(character=one.means), options)][:_MOST_FIGHTERS]
    if not able:
        return
    people = [one.means for one in able]
    targets = [one._replace(means=[one.means]) for one in able]
    if len(able) > 1:
        targets.insert(0, Option("everyone", "Everyone", people, listing(one.label for one in able)))
    questions = [
        choice("foe", "Against", [*foes.people(options), *_stored_foes(people, options, at)], checked=False),
        number("count", "How many (usually 1, or a mook for each of the party)", 1, foes.MOST_NEWCOMERS, None),
        rare(text("name", "Their name, if not the catalogue's", longest=100)),
        rare(choice("sight", "What the players see of them", _SIGHTS, checked=False)),
        rare(number("distance", "Metres apart", 0, 1000, _USUAL_DISTANCE)),
        *([_where(ship, people, options)] if ship and ship.position else []),
        _TITLE,
    ]
    yield Offer(
        "start-fight",
        "Start a fight here",
        partial(_fight_request, ship),
        help="Choose who takes part, and whom they face. You can bring in more once it has begun.",
        group=_GROUP,
        targets=targets,
        most_targets=len(targets),
        questions=questions,
    )


def _stored_foes(party: Sequence[Character], options: Options | None, at: Viewpoint) -> Iterator[Option]:
    """Yield the table's NPCs and mooks that can fight. Each option's `means` is a combatant."""
    npcs = [
        one for one in at.others(Character) if one.means.npc and not any(is_same(one.means, ally) for ally in party)
    ]
    entrants = [(one, Combatant(character=one.means)) for one in npcs[-_MOST_STORED:]]
    entrants += [(one, Combatant(mooks=one.means)) for one in at.others(Mooks)[-_MOST_STORED:]]
    for one, entrant in entrants:
        if _can_fight(entrant, options):
            yield Option(one.value, f"Your own: {one.label}", entrant)


def _where(ship: Ship, party: Sequence[Character], options: Options | None) -> Question:
    """Ask where the fight is. The default is the first place in which all the party can breathe."""
    world = ports.world_at(ship)
    places = []
    usual = ""
    for shelter in sites.shelters_at(world):
        if shelter == Shelter.INDOORS and not (world or ports.port_at(ship)):
            continue
        site = sites.site_at(world, ship, shelter)
        air = sites.harmful_air(site, options)
        gravity = sites.gravity_at(world, shelter, options)
        notes = [f"{enum_words(gravity)} gravity."] if gravity > Gravity.STANDARD else []
        if exposed := [called(one) for one in party if worlds.is_exposed(one, air, options)]:
            notes.append(f"The {worlds.AIRS[air].words} would harm {listing(exposed)}.")
        else:
            usual = usual or shelter.name.lower()
        label = capitalised(sites.in_words(site))
        places.append(Option(shelter.name.lower(), label, shelter, " ".join(notes)))
    return choice("where", "Where", places, default=usual, checked=False)


def _fight_request(ship: Ship | None, answers: Answers) -> StartFightRequest:
    party = {id(one): one for chosen in answers.targets for one in chosen}.values()
    combatants = [Combatant(character=one, side="adventurers") for one in party]
    combatants.append(_opponents(answers, len(party)))
    request = StartFightRequest(name=answers["title"], combatants=combatants, distance=answers["distance"])
    if shelter := answers.get("where"):
        request.setting = FightSetting(ship=ship, shelter=shelter)
    return request


def _opponents(answers: Answers, party: int) -> Combatant:
    foe = answers["foe"]
    secrecy = answers["sight"]
    if isinstance(foe, Combatant):
        entrant = Combatant(character=foe.character, mooks=foe.mooks, count=answers["count"])
        secrecy = secrecy or (_SIGHTS[1].means if is_hidden(body_of(foe)) else None)
    else:
        entrant = foe(answers["count"] or (party if foe(1).mooks else 1))
        entrant.name = answers["name"]
    entrant.side = "opponents"
    entrant.secrecy = secrecy
    return entrant


def _battle(ship: Ship, options: Options | None, at: Viewpoint) -> Offer:
    known = sorted(models(options), key=lambda model: model.name)
    armed = [model for model in known if model.weapons and model.name != ship.model] or known
    match = min(armed, key=lambda model: abs(model.strong - ship.strong) + abs(model.defence - ship.defence))
    return Offer(
        "start-battle",
        "Start a ship battle here",
        partial(_battle_request, ship, options),
        help="A ship of yours appears. Unless they see each other at once, the sensors settle who is surprised.",
        group=_GROUP,
        questions=[
            choice(
                "foe",
                "Against",
                [*foes.ships(known), *_stored_ships(ship, options, at)],
                default=match.name,
                checked=False,
            ),
            number("count", "How many, if from the catalogue", 1, _MOST_SHIPS, 1),
            rare(text("name", "Its name, if not its model's", longest=100)),
            *map(rare, foes.load_questions(options)),
            choice("range", "Range", foes.RANGES, checked=False),
            rare(flag("detected", "They see each other at once, so nobody is surprised", default=True)),
            _TITLE,
        ],
    )


def _stored_ships(own: Ship, options: Options | None, at: Viewpoint) -> Iterator[Option]:
    for one in [one for one in at.others(Ship) if one.means.npc][-_MOST_STORED:]:
        with suppress(CallError):
            ship = ready_ship(copy_of(one.means), options)
            if ship.health > 0 and not any(is_aboard(officer, own) for officer in people_aboard(ship)):
                yield Option(one.value, f"Your own: {one.label}", one.means, ship.model)


def _battle_request(ship: Ship, options: Options | None, answers: Answers) -> StartBattleRequest:
    foe = answers["foe"]
    if isinstance(foe, Ship):
        enemies = [foe]
    else:
        enemies = [foes.new_ship(foe, answers, options) for _ in range(answers["count"])]
    combatants = [BattleCombatant(side="Adventurers", ship=ship)]
    combatants += [BattleCombatant(side="Opponents", ship=enemy) for enemy in enemies]
    return StartBattleRequest(
        name=answers["title"], combatants=combatants, range=answers["range"], detected=answers["detected"]
    )
