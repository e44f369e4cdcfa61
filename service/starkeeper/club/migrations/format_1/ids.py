"""Gives participants new ids.

Format 1's ids could spell a concealed name, and their numbers could count hidden foes.
"""

import re
import secrets
from collections import Counter, defaultdict
from typing import Any

from starkeeper.club.kinds import id_of
from starkeeper.engine.ids import slug, unused
from starkeeper.secrecy.concealment import held_by, id_fields
from starkeeper.secrecy.subjects import OPAQUE, is_nameless
from starkeeper.secrecy.views import children, is_scene

_OTHER_IDS = ("crew", "module", "modules", "fitting", "external_id")
"""Fields whose names end in one of these hold ids that are not participants'."""


def _stem(id: str) -> str:
    return re.sub(r"-\d+$", "", id)


class NewIds:
    """The new id of each participant in each of a table's scenes, chosen when the log first shows it."""

    def __init__(self) -> None:
        self._ids: dict[str, dict[str, str]] = defaultdict(dict)
        self._concealed_stems: dict[str, set[str]] = defaultdict(set)

    def meet(self, message: Any) -> str:
        """Choose ids for the newcomers to the stored scene that a message is or holds. Return its record's id."""
        scene: Any = next(filter(is_scene, (message, *(child for _, child in children(message)))), None)
        if scene is None or not id_of(scene):
            return ""
        ids, concealed_stems = self._ids[id_of(scene)], self._concealed_stems[id_of(scene)]
        everyone = {part.id: held[0] for part in _parts(scene) if (held := held_by(part))}
        stems = Counter(map(_stem, everyone))
        newcomers = {one: held for one, held in everyone.items() if one not in ids}
        for one, held in newcomers.items():
            is_unknown = is_nameless(held) or (scene.secrecy is not None and getattr(held, "npc", True))
            if is_unknown and (_stem(one) == _stem(slug(held.name)) or stems[_stem(one)] > 1):
                ids[one] = _opaque_id(ids)
                concealed_stems.add(_stem(one))
        for one, held in newcomers.items():
            if one not in ids and (_stem(one) not in concealed_stems or one == slug(held.name)):
                ids[one] = one
        for one in newcomers:
            ids.setdefault(one, unused(_stem(one), set(ids.values())))
        return id_of(scene)

    def renamed_scenes(self) -> list[str]:
        return [scene_id for scene_id, ids in self._ids.items() if any(old != new for old, new in ids.items())]

    def rename(self, message: Any, scene_id: str) -> bool:
        """Put one scene's new ids in a message, and return whether that scene has any."""
        ids = {old: new for old, new in self._ids.get(scene_id, {}).items() if old != new}
        for part in _parts(message) if ids else ():
            for field in id_fields(part.desc()):
                if field in part and not field.name.endswith(_OTHER_IDS):
                    part[field] = _renamed(part[field], ids)
        return bool(ids)


def _opaque_id(ids: dict[str, str]) -> str:
    return unused(OPAQUE + secrets.token_hex(2), set(ids.values()), joint="")


def _parts(message: Any) -> list[Any]:
    """Return a message and all inside it, but for the characters and ships, which name no participant."""
    inside = (child for _, child in children(message) if is_scene(child) or not hasattr(child, "record"))
    return [message, *(part for child in inside for part in _parts(child))]


def _renamed(value: Any, ids: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {ids.get(key, key): ids.get(text, text) for key, text in value.items()}
    return [ids.get(text, text) for text in value] if isinstance(value, list) else ids.get(value, value)
