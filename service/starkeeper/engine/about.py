"""What a system says of itself: `data/about.toml`, and its rulings in `data/rulings/TOPIC.toml`."""

from functools import cache
from importlib.resources import files

from msgspec import Struct

from starkeeper.engine.data import load_data, load_messages
from starkeeper.gen.v1.system_service_pb import Ruling


class About(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    description: str
    credit: str

    @property
    def notice(self) -> str:
        """The line at the foot of a printed page."""
        return f"{self.credit} Starkeeper is unofficial and does not replace the rules."


@cache
def about(system: str) -> About:
    return load_data(system, "about", About)


@cache
def rulings(system: str) -> list[Ruling]:
    folder = files(f"starkeeper.systems.{system}").joinpath("data", "rulings")
    found = []
    for topic in sorted(file.name.removesuffix(".toml") for file in folder.iterdir() if file.name.endswith(".toml")):
        for ruling in load_messages(system, f"rulings/{topic}", "rulings", Ruling):
            ruling.topic = topic
            found.append(ruling)
    return found
