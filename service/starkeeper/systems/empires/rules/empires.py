"""An empire's own record: its government, its technology and its armies."""

from starkeeper.core.errors import invalid
from starkeeper.core.wording import quoted
from starkeeper.gen.empires.v1.empire_pb import Empire
from starkeeper.systems.empires.catalog import Chart, government
from starkeeper.systems.empires.rules.troops import Army


def check_empire(empire: Empire, chart: Chart) -> None:
    """Give an empire's government, technologies and units the chart's spelling, and refuse unknown names."""
    empire.name = empire.name.strip()
    empire.government = government(empire.government).name
    levels: dict[str, int] = {}
    for typed, level in sorted(empire.technology.items()):
        if not level:
            continue
        name = chart.technologies.find(typed, "technology").name
        if levels.setdefault(name, level) != level:
            raise invalid("INVALID_FIELD", f"{name} is given two levels, under two names. Keep one.", "technology")
    empire.technology = levels
    names = set()
    for place, army in enumerate(empire.armies):
        army.name = army.name.strip()
        if not army.name:
            raise invalid("INVALID_FIELD", "Give each army a name.", f"armies[{place}].name")
        if army.name in names:
            message = f"Two armies are called {quoted(army.name)}. Give each a name of its own."
            raise invalid("INVALID_FIELD", message, f"armies[{place}].name")
        names.add(army.name)
        army.units = Army.of(army.units, chart, f"armies[{place}].units").troops()
