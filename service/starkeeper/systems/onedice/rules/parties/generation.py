"""Rolling a party: its ship, and then a crew to suit it."""

from collections.abc import Iterator
from math import ceil

from starkeeper.core.errors import invalid
from starkeeper.core.messages import copy_of, enum_words
from starkeeper.core.wording import counted, listing
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.character_service_pb import GenerateCharacterRequest
from starkeeper.gen.onedice.v1.equipment_pb import Era
from starkeeper.gen.onedice.v1.money_pb import Debt
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.party_service_pb import GeneratePartyRequest, GeneratePartyResponse, PartyKind
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipModel, ShipOfficer
from starkeeper.gen.onedice.v1.ship_service_pb import BuildShipRequest
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.rules.campaign import debts
from starkeeper.systems.onedice.rules.generation import Hints, generate, in_random_order, pick
from starkeeper.systems.onedice.rules.parties.berths import Berth, plan_berths
from starkeeper.systems.onedice.rules.parties.outfitting import outfit
from starkeeper.systems.onedice.rules.parties.tables import TABLES, Kind
from starkeeper.systems.onedice.rules.ships import building
from starkeeper.systems.onedice.rules.ships.catalog import models
from starkeeper.systems.onedice.rules.ships.figures import ready_ship
from starkeeper.systems.onedice.rules.veterans import require_level

USUAL_SIZE = 4
LOAN_PERCENT = 50
_INSTALMENTS = 200


def roll_party(wanted: GeneratePartyRequest, roll: Narrator) -> GeneratePartyResponse:
    require_level(wanted.level, wanted.options)
    size = wanted.size or USUAL_SIZE
    party_kind = wanted.kind or pick([one for one in PartyKind if one], "the kind of party", roll)
    kind = TABLES.kinds[party_kind.name.lower()]
    options = copy_of(wanted.options or Options())
    options.characters = rules = catalog.house_rules(options)
    chosen = models(options).find(wanted.ship_model, "shipModel") if wanted.ship_model else None
    rules.era = wanted.era or rules.era or (chosen.eras[0] if chosen and chosen.eras else Era.FEDERATION)

    model = chosen or _usual_model(kind, size, options)
    _require_berths(model, size)
    name = wanted.ship_name or pick(kind.ship_names, "the ship's name", roll)
    roll.say(f"The {name} ({model.name}) has a party of {size:,} aboard: {kind.called}.", about=())
    ship = _new_ship(name, model, size, options, roll)
    purse = rules.party_credits if rules.has_field("party_credits") else kind.credits
    _fund(ship, purse, roll)
    if kind.owes:
        _take_out_loan(ship, rules.party_loan_percent if rules.has_field("party_loan_percent") else LOAN_PERCENT, roll)

    roll.cite("party-stations")
    berths = plan_berths(kind.roles[:size], ship, options, roll)
    characters = list(_crew(berths, wanted, options, roll))
    for character, berth in zip(characters, berths, strict=True):
        ship.officers.append(ShipOfficer(character=character, stations=berth.stations))
    # The officers are the very same messages, so a table stores each once, and the ship refers to them.
    return GeneratePartyResponse(characters=characters, ship=ready_ship(ship, options), kind=party_kind, era=rules.era)


def _holds(model: ShipModel, size: int) -> bool:
    return model.crew is None or size <= (model.crew.max_health or size)


def _usual_model(kind: Kind, size: int, options: Options) -> ShipModel:
    rules = catalog.house_rules(options)
    is_basic = rules.era == Era.EXPLOITATION or rules.basic_technology
    suitable = [models(options).find(name) for name in (kind.basic_ships if is_basic else kind.advanced_ships)]
    return next((model for model in suitable if _holds(model, size)), suitable[-1])


def _require_berths(model: ShipModel, size: int) -> None:
    if model.creature:
        raise invalid("INVALID_FIELD", f"{model.name} is a creature, and takes no crew. Choose a ship.", "shipModel")
    if model.crew and not _holds(model, size):
        message = f"The {model.name} holds a crew of {model.crew.max_health}, not {size}. Choose a larger ship."
        raise invalid("INVALID_FIELD", message, "shipModel")


def _new_ship(name: str, model: ShipModel, size: int, options: Options, roll: Narrator) -> Ship:
    era = catalog.house_rules(options).era
    request = BuildShipRequest(name=name, model=model.name, options=options)
    if era in model.eras:
        request.era = era
    ship, _ = building.build(request, roll)
    if ship.crew and ship.crew.fewest:  # The party is the crew. Hands only make up the minimum (p.63).
        ship.crew.health = max(size, ship.crew.fewest)
    return ship


def _fund(ship: Ship, amount: int, roll: Narrator) -> None:
    roll.cite("party-purse")
    ship.credits = amount
    roll.say(f"Its purse holds {counted(amount, 'credit')}.", about=[ship])


def _take_out_loan(ship: Ship, percent: int, roll: Narrator) -> None:
    if owed := ship.cost * percent // 100:
        roll.cite("party-loan")
        debts.take_on(ship, Debt(name="Loan on the ship", owed=owed, instalment=ceil(owed / _INSTALMENTS)), None, roll)


def _crew(berths: list[Berth], wanted: GeneratePartyRequest, options: Options, roll: Narrator) -> Iterator[Character]:
    names: set[str] = set()
    origins = in_random_order(TABLES.origins, "where they come from", roll)
    hooks = in_random_order(TABLES.hooks, "what drives them", roll)
    for berth in berths:
        constraints = GenerateCharacterRequest(
            job=berth.job,
            species="Human" if wanted.humans_only else "",
            skills=dict(berth.ranks),
            level=wanted.level or 1,
            options=options,
        )
        hints = Hints(favoured=("clever", "strong"), main_skills=berth.trade, names_taken=names)
        character = generate(constraints, roll, hints)
        outfit(character, berth.trade, options, roll)
        past = pick(TABLES.pasts[berth.job], "their past", roll)
        character.notes = f"{next(origins)}, and {past}. {next(hooks)}."
        posts = listing(enum_words(station).lower() for station in berth.stations)
        duty = f"is posted to {posts}" if posts else "fills in at any station that falls vacant"
        roll.say(f"{character.name} {duty}. {character.notes}", about=[character])
        yield character
