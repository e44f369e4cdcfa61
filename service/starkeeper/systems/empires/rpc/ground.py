from starkeeper.core.errors import Problems, within
from starkeeper.core.wording import counted
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.empires.v1 import ground_service_pb as pb
from starkeeper.systems.empires.catalog import POPULATIONS, Chart, government
from starkeeper.systems.empires.rules.bombardment import bombard, gives_support
from starkeeper.systems.empires.rules.invasions import Belligerent, invade
from starkeeper.systems.empires.rules.respect import check_respect
from starkeeper.systems.empires.rules.surrender import surrender_throw
from starkeeper.systems.empires.rules.troops import Army, priced


def resolve_invasion(request: pb.ResolveInvasionRequest, roll: Narrator) -> pb.ResolveInvasionResponse:
    chart = Chart(request.options)
    attacker = Belligerent(request.attacker, "attacker", chart)
    defender = Belligerent(request.defender, "defender", chart)
    primitive = defender.force.primitive
    warnings = check_respect(
        attacker.government, "defender", roll, primitive=primitive, allied=request.allied, waived=request.waive_respect
    )
    attacker.supported |= gives_support(request.attacker_ships, attacker.name, chart, "attackerShips", roll)
    defender.supported |= gives_support(request.defender_ships, defender.name, chart, "defenderShips", roll)
    reply = invade(attacker, defender, request.modifiers, chart, roll)
    reply.warnings = warnings
    return reply


def raise_troops(request: pb.RaiseTroopsRequest, roll: Narrator) -> pb.RaiseTroopsResponse:
    world = POPULATIONS.find(request.population, "population")
    levy = Army.of(request.units, Chart(request.options))
    problems = Problems()
    for place, stack in enumerate(levy):
        if world.militia_only and not stack.unit.militia:
            problems.add(f"units[{place}]", f"A {world.name} can raise only militia, so no {stack.unit.name}.")
    raised = request.already_raised + levy.size
    if raised > world.troops_per_year:
        problems.add("units", f"A {world.name} raises {counted(world.troops_per_year, 'troop')} a year, not {raised}.")
    problems.refuse("ILLEGAL_BUILD")
    cost, working = priced(levy, [stack.unit.cost for stack in levy])
    months = max(stack.unit.months for stack in levy)
    roll.cite("troop-sizes")
    roll.say(f"Cost: {working}.", about=())
    roll.say(
        f"That makes {raised} of this year's {world.troops_per_year} troops, ready in {counted(months, 'month')}.",
        about=(),
    )
    return pb.RaiseTroopsResponse(
        cost=cost,
        months=months,
        size=levy.size,
        remaining=world.troops_per_year - raised,
        strength=levy.strength,
        upkeep=levy.upkeep,
    )


def move_troops(request: pb.MoveTroopsRequest, roll: Narrator) -> pb.MoveTroopsResponse:
    army = Army.of(request.units, Chart(request.options))
    army.require_movable()
    cost, working = priced(army, [stack.unit.transport for stack in army])
    roll.say(f"Transport: {working}.", about=())
    return pb.MoveTroopsResponse(cost=cost, size=army.size)


def calculate_garrison(request: pb.CalculateGarrisonRequest, roll: Narrator) -> pb.CalculateGarrisonResponse:
    chart = Chart(request.options)
    world = POPULATIONS.find(request.population, "population")
    army = Army.of(request.units, chart)
    size_before = army.size
    warnings = []
    if attack := request.bombardment:
        with within("bombardment"):
            rulers = government(attack.government)
            primitive = world is POPULATIONS.find("Primitive Culture")
            warnings = check_respect(
                rulers, "government", roll, primitive=primitive, allied=attack.allied, waived=attack.waive_respect
            )
            army = bombard(army, world, attack.ships, chart, roll)
    shortfall = max(0, world.occupation - army.size)
    sheltered = min(army.size, world.shelter)
    verdict = f"{shortfall} too few" if shortfall else "enough"
    roll.cite("troop-sizes")
    roll.say(
        f"A {world.name} takes {counted(world.occupation, 'troop')} to occupy, and has {army.size}: {verdict}.",
        about=(),
    )
    roll.say(
        f"Up to {world.shelter} can escape a bombardment there, which leaves {army.size - sheltered} exposed.", about=()
    )
    return pb.CalculateGarrisonResponse(
        size=army.size,
        strength=army.strength,
        upkeep=army.upkeep,
        required=world.occupation,
        occupies=not shortfall,
        shortfall=shortfall,
        sheltered=sheltered,
        exposed=army.size - sheltered,
        units=army.troops(),
        destroyed=size_before - army.size,
        warnings=warnings,
    )


def resolve_surrender(request: pb.ResolveSurrenderRequest, roll: Narrator) -> pb.ResolveSurrenderResponse:
    throw = surrender_throw(government(request.government), request.modifiers)
    if (target := government(request.target_government, "targetGovernment")).never_surrenders:
        roll.say(f"A {target.name} never surrenders.", about=())
        return pb.ResolveSurrenderResponse()
    roll.cite("one-die-tables")
    total, yields, working = throw.roll(roll, "the surrender")
    roll.say(
        f"A surrender needs 5 or more, and the roll is {working}: the unit {'yields' if yields else 'refuses'}.",
        about=(),
    )
    return pb.ResolveSurrenderResponse(success=yields, chance=throw.chance(bool), total=total)
