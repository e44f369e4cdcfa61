"""One ship's automatic turn, department by department."""

from collections.abc import Iterator

from starkeeper.core.errors import CallError
from starkeeper.systems.spacerock.battle.actions import Plan, Task
from starkeeper.systems.spacerock.battle.policy import gunnery, piloting, support
from starkeeper.systems.spacerock.battle.policy.outlook import Outlook

_STEPS = (
    piloting.escape,
    support.defend,
    piloting.fly,
    gunnery.fire,
    support.boost,
    support.encourage,
    support.fill_seats,
    support.repair,
)


def automatic_tasks(plan: Plan) -> Iterator[Task]:
    """Yield each automatic order, already checked. The caller must add it to the plan before asking for the next.

    Each step looks at the orders so far, so the policy can finish a turn that players have begun.
    """
    outlook = Outlook(plan)
    for step in _STEPS:
        for order in step(outlook):
            try:
                task = plan.check(order)
            except CallError:
                continue
            yield task
