"""The places on any game's map: the parts that it lists, which have an `id` and can be hidden."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from protobuf import DescFieldValueList, DescMessage

from starkeeper.secrecy.views import is_scene


@cache
def _ways_to_places(desc: DescMessage) -> list[str]:
    ways = []
    for field in () if is_scene(desc.type()) else desc.fields:
        if isinstance(field.value, DescFieldValueList) and isinstance(part := field.value.element, DescMessage):
            names = {inner.name for inner in part.fields}
            if "secrecy" in names and ("id" in names or _ways_to_places(part)):
                ways.append(field.local_name)
    return ways


def is_map(desc: DescMessage) -> bool:
    return bool(_ways_to_places(desc))


def parts_of_map(value: Any) -> Iterator[Any]:
    """Yield a map's places and their groups, such as clusters. For anything but a map, yield nothing."""
    for name in _ways_to_places(value.desc()):
        for part in getattr(value, name):
            yield part
            yield from parts_of_map(part)


def place_names(value: Any) -> dict[str, str]:
    """Return what each place is called, by its id."""
    return {part.id: part.name or f"Place {part.id}" for part in parts_of_map(value) if getattr(part, "id", "")}
