"""Reads things of any game from JSON: a game that the page saved, or values that each have an `@type`."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

from protobuf.wkt import Struct

from starkeeper.api.given import game_of
from starkeeper.club.encounters import request_in
from starkeeper.club.kinds import fill_from, kinds, require_kind
from starkeeper.club.standing import is_standing
from starkeeper.core.errors import CallError, invalid, within
from starkeeper.core.messages import copy_of
from starkeeper.core.wording import quoted
from starkeeper.gen.v1.encounter_pb import Encounter
from starkeeper.secrecy.views import is_scene
from starkeeper.wire.json_input import read_message
from starkeeper.wire.schema import registry

_FIRST_FORMAT = "starkeeper-game-1"
_FORMATS = (_FIRST_FORMAT, "starkeeper-game-2")


class Game(NamedTuple):
    values: list[Any]
    options: Any = None
    title: str = ""
    is_saved: bool = False
    """It is a whole saved game, so it may hold foes that nothing marks as secret."""


def game_in(content: Any, system: str | None) -> Game | None:
    """Read decoded JSON, or return None if it has another form. `system` chooses one game of a saved file."""
    if isinstance(content, dict) and {"format", "things"} <= content.keys():
        return _saved_game(content, system)
    items = content if isinstance(content, list) else [content]
    if all(isinstance(item, dict) and "@type" in item for item in items):
        return Game([_value(item, f"[{place}]") for place, item in enumerate(items)])
    return None


def _value(item: dict[str, Any], path: str) -> Any:
    kind = re.sub(r".*starkeeper\.|v1\.", "", str(item["@type"])[:200])
    with within(path):
        require_kind(kind, "@type")
        return read_message(kinds()[kind], {field: part for field, part in item.items() if field != "@type"})


def _options(system: str, rules: Any) -> Any:
    kind = registry().message(f"starkeeper.{system}.v1.Options")
    if kind is None:
        raise invalid("INVALID_FIELD", f"This was saved for {quoted(system)}, which is none of Starkeeper's games.")
    with within("options"):
        return read_message(kind.type, rules)


def _saved_game(saved: dict[str, Any], system: str | None) -> Game:
    if saved["format"] not in _FORMATS:
        raise invalid("OTHER_FORMAT", "This game was saved by a later Starkeeper, or by another program.")
    system = system or str(saved.get("game") or "onedice")
    try:
        listed = enumerate(saved["things"])
        things = {thing.get("id", place): {**thing["value"], "@type": thing["kind"]} for place, thing in listed}
        set_aside = set(saved.get("setAside", ()))
        options = saved.get("options") or {}
        rules = options if saved["format"] == _FIRST_FORMAT else options.get(system, {})
    except (AttributeError, KeyError, TypeError):
        raise invalid("INVALID_FIELD", "This saved game is damaged. Open it on the page, which says where.") from None
    values = {one: _value(thing, f"things[{place}]") for place, (one, thing) in enumerate(things.items())}
    wanted = [value for one, value in values.items() if one not in set_aside and _is_printed(value, system)]
    title = str(saved.get("title") or "")[:200]
    filled = [_prepared(one, values) if isinstance(one, Encounter) else _filled(one, values) for one in wanted]
    return Game(filled, _options(system, rules), title, is_saved=True)


def _is_printed(value: Any, system: str) -> bool:
    return game_of([value]) in ("", system) and not is_scene(value) and not is_standing(value.desc())


def _prepared(encounter: Encounter, values: dict[str, Any]) -> Encounter:
    """Fill in an encounter's references, even to those who are set aside.

    An unreadable encounter is left as it is, and the print that needs it says what is wrong.
    """
    whole = copy_of(encounter)
    if encounter.start is not None:
        with suppress(CallError):
            whole.start = Struct.from_json(_filled(request_in(encounter), values).to_json())
    return whole


def _filled(value: Any, values: dict[str, Any]) -> Any:
    whole = copy_of(value)
    fill_from(whole, values)
    return whole
