from starkeeper.core.errors import invalid
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.empires.v1.budget_service_pb import (
    Account,
    BudgetItem,
    CalculateBudgetRequest,
    CalculateBudgetResponse,
)
from starkeeper.systems.empires.catalog import Chart
from starkeeper.systems.empires.rules.budgets import FLAT, MLS, RESEARCH, Bands, account_for, item, upkeep_items
from starkeeper.systems.empires.rules.ships import vessels
from starkeeper.systems.empires.rules.troops import Army


def calculate_budget(request: CalculateBudgetRequest, roll: Narrator) -> CalculateBudgetResponse:
    chart = Chart(request.options)

    def account(title: str, items: list[BudgetItem], bands: Bands) -> Account:
        settled, working = account_for(items, bands, chart.marginal_multipliers)
        if items:
            roll.say(f"{title}: {working}.", about=())
        return settled

    army = [
        item(stack.unit.name, stack.number, stack.unit.upkeep) for stack in Army.of(request.troops, chart, "troops")
    ]
    roll.cite("cost-multipliers")
    roll.cite("accounts")
    with roll.if_known(*request.ships, *request.new_ships):
        accounts = [
            account("Navy", _navy(request, chart), MLS),
            account("Army", army, MLS),
            account("Research", _research(request, chart), RESEARCH),
            account("Purchases", _purchases(request, chart), FLAT),
        ]
        total = sum(each.total for each in accounts)
        roll.say(f"Total: {' + '.join(str(each.total) for each in accounts)} = {total}.", about=())
        reply = CalculateBudgetResponse(total=total)
        reply.navy, reply.army, reply.research, reply.purchases = accounts
        if request.has_field("income"):
            reply.balance = request.income - total
            roll.say(f"Balance: {request.income} - {total} = {reply.balance}.", about=())
    return reply


def _navy(request: CalculateBudgetRequest, chart: Chart) -> list[BudgetItem]:
    items = upkeep_items(vessels(request.ships, chart, needed=["hull"]))
    for place, each in enumerate(request.hulls):
        hull = chart.hulls.find(each.name, f"hulls[{place}].name")
        items.append(item(hull.name, each.count or 1, hull.upkeep))
    return items


def _research(request: CalculateBudgetRequest, chart: Chart) -> list[BudgetItem]:
    items = []
    for place, each in enumerate(request.research):
        technology = chart.technologies.find(each.name, field := f"research[{place}].name")
        if not technology.development:
            way_out = f"Research {technology.developed_as}" if technology.developed_as else "Leave it out"
            raise invalid("INVALID_FIELD", f"{technology.name} is not researched. {way_out}.", field)
        items.append(item(technology.name, each.count or 1, technology.development))
    return items


def _purchases(request: CalculateBudgetRequest, chart: Chart) -> list[BudgetItem]:
    ships = vessels(request.new_ships, chart, "newShips", needed=("hull", "drive", "fittings"))
    raised = Army.of(request.new_troops, chart, "newTroops")
    moved = Army.of(request.moved_troops, chart, "movedTroops")
    moved.require_movable("movedTroops")
    return [
        *(item(f"Build {vessel.ship.name}", 1, vessel.figures.cost) for vessel in ships),
        *(item(f"Raise {stack.unit.name}", stack.number, stack.unit.cost) for stack in raised),
        *(item(f"Transport {stack.unit.name}", stack.number, stack.unit.transport) for stack in moved),
    ]
