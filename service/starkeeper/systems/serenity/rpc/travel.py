from fractions import Fraction

from starkeeper.core.errors import invalid, within
from starkeeper.core.wording import counted, listing
from starkeeper.engine.ids import by_path, require_distinct
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.serenity.v1 import travel_service_pb as pb
from starkeeper.secrecy.audience import addressed, refusals_about
from starkeeper.secrecy.subjects import Reader
from starkeeper.secrecy.withheld import require_revealed
from starkeeper.systems.serenity.rules import purses, travel
from starkeeper.systems.serenity.rules.characters import ready, ready_ship, require_active
from starkeeper.systems.serenity.rules.crew import radio_pool
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.money import cents, exact, figure, written
from starkeeper.systems.serenity.rules.odds import Chances
from starkeeper.systems.serenity.rules.people import Person, sentence
from starkeeper.systems.serenity.rules.pools import check_spending, check_stakes, stake
from starkeeper.systems.serenity.rules.rolls import check
from starkeeper.systems.serenity.rules.steps import DIFFICULTIES


def plan_trip(request: pb.PlanTripRequest, roll: Narrator) -> pb.PlanTripResponse:
    if request.ship is not None:
        with within("ship"):
            require_revealed(request.ship, *travel.figures_needed(request))
        ready_ship(request.ship)
    return travel.plan(request, House(request.options), roll)


def quote_purchase(request: pb.QuotePurchaseRequest, roll: Narrator) -> pb.QuotePurchaseResponse:
    prices = House(request.options).prices
    items = []
    least = 0
    most = 0
    for place, wanted in enumerate(request.items):
        listed = prices.find(wanted.name, f"items[{place}].name")
        quantity = wanted.quantity if wanted.has_field("quantity") else 1
        cost = cents(Fraction(listed.credits) * quantity)
        least += cost
        most += max(cost, cents(Fraction(listed.most_credits or listed.credits) * quantity))
        items.append(pb.QuotedItem(name=listed.name, quantity=quantity, cost=written(cost)))
        roll.say(f"{listed.name}: {quantity:,} × {listed.credits} = {written(cost)} credits.", about=())
    return pb.QuotePurchaseResponse(items=items, total=written(least), most_total=written(most))


def make_purchase(request: pb.MakePurchaseRequest, roll: Narrator) -> pb.MakePurchaseResponse:
    house = House(request.options)
    buyer = Person(ready(request.character, house, "character"))
    require_active(buyer.sheet, "character")
    roll.tell(sentence("{0} goes shopping.", buyer))
    with roll.if_known(buyer), refusals_about(buyer):
        quote = quote_purchase(pb.QuotePurchaseRequest(items=request.items, options=request.options), roll)
        purses.pay(buyer, -cents(Fraction(quote.total)), "items", roll)
        for place, item in enumerate(quote.items):
            purses.carry(buyer.sheet, house.prices.find(item.name), item.quantity, f"items[{place}]")
    return pb.MakePurchaseResponse(character=buyer.sheet, total=quote.total)


def share_credits(request: pb.ShareCreditsRequest, roll: Narrator) -> pb.ShareCreditsResponse:
    house = House(request.options)
    cast = by_path("characters", request.characters)
    require_distinct(cast)
    people = [Person(ready(character, house, field), field) for field, character in cast.items()]
    total = cents(Fraction(request.credits))
    reason = f" for {request.reason}" if request.reason else ""
    deed = f"{written(abs(total))} credits are {'paid' if total < 0 else 'shared out'}"

    def news(reader: Reader) -> str:
        names = listing([reader.name(person) for person in people if reader.sees(person)])
        if not all(map(reader.knows, people)):
            return names and f"Money changes hands for {names}."
        return f"{deed} {'by' if total < 0 else 'to'} {names}{reason}."

    roll.say(f"{deed}{reason}.", about=people, plain=news)
    # The size of a share would give away a hidden sharer.
    with roll.if_seen(*people):
        for person, share in zip(people, purses.shares(total, len(people)), strict=True):
            with refusals_about(person):
                purses.pay(person, share, person.id, roll)
    return pb.ShareCreditsResponse(characters=request.characters)


def resolve_radio_call(request: pb.ResolveRadioCallRequest, roll: Narrator) -> pb.ResolveRadioCallResponse:
    distance = exact(request.light_seconds) + exact(request.kilometres) / travel.KILOMETRES_PER_LIGHT_SECOND
    difficulty = travel.radio_difficulty(distance)
    roll.cite("radio-range")
    unit = "light second" if distance == 1 else "light seconds"
    roll.tell(lambda _: f"A clear call over {figure(distance)} {unit} needs {difficulty}.")
    if request.operator is None and request.stakes is None:
        return pb.ResolveRadioCallResponse(difficulty=difficulty)
    if request.operator is None or request.ship is None:
        missing = "operator" if request.operator is None else "ship"
        raise addressed(invalid("INVALID_FIELD", "The roll needs both an operator and a ship.", missing), about=())
    house = House(request.options)
    operator = ready(request.operator, house, "operator")
    ship = ready_ship(request.ship)
    require_active(operator, "operator")
    check_stakes(operator, request.stakes)
    pool = stake(radio_pool(ship, Person(operator), house), request.stakes)
    rolled = check(pool, difficulty, "the call", roll, attempt=sentence("{0} tries the call", pool.by))
    return pb.ResolveRadioCallResponse(
        difficulty=difficulty,
        success=rolled.success,
        total=rolled.total,
        botch=rolled.botch,
        chance=Chances(pool).of_success(difficulty),
        operator=operator,
    )


def calculate_cortex_lag(request: pb.CalculateCortexLagRequest, roll: Narrator) -> pb.CalculateCortexLagResponse:
    difficulty, spent = travel.eased(DIFFICULTIES.get(request.difficulty_name, request.difficulty), request.plot_points)
    if (character := request.character) is not None:
        check_spending(ready(character, House(request.options), "character"), 0, spent, 0)
        character.plot_points -= spent
    if spent:
        roll.say(f"For {counted(spent, 'plot point')} the difficulty falls to {difficulty}.", about=())
    if spent < request.plot_points:
        roll.cite("ladder-ends")
    hours = exact(request.distance_au) * travel.LAG_HOURS_PER_AU * difficulty * (2 if request.no_node else 1)
    factors = f"{figure(request.distance_au)} AU × {travel.LAG_HOURS_PER_AU} hours × {difficulty}"
    doubled = " × 2 (no node)" if request.no_node else ""
    days = figure(hours / travel.DAY)
    line = f"{factors}{doubled} = {figure(hours)} hours, or {days} days."
    roll.say(line, about=(), plain=lambda _: f"The news takes {days} days to come over the Cortex.")
    return pb.CalculateCortexLagResponse(
        hours=float(hours),
        days=float(hours / travel.DAY),
        difficulty=difficulty,
        plot_points_spent=spent,
        character=character,
    )
