"""Finds the names on a sheet that change no figure because they are not quite the catalogue's."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from starkeeper.core.names import Catalog
from starkeeper.core.wording import quoted
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.rules.characters import called
from starkeeper.systems.onedice.rules.slips import lookalike

_MOST_SEARCHES = 200
_MOST_WARNINGS = 20


def misspellings(characters: Iterable[Character], options: Options | None) -> list[str]:
    """Return a warning for each such name. A weapon or gear with figures of its own is never warned of."""
    unknown = {
        (name, known.kind): (character, known)
        for character in characters
        for name, known in _bare_names(character, options)
        if name and not known.get(name)
    }
    warnings = []
    for (name, _), (character, known) in islice(unknown.items(), _MOST_SEARCHES):
        if near := lookalike(name, (entry.name for entry in known if getattr(entry, "effects", True))):
            cause = f"{quoted(name)} is not in the catalogue, so it changes no figure"
            warnings.append(f"{called(character)}: {cause}. Did you mean {quoted(near)}?")
    return warnings[:_MOST_WARNINGS]


def _bare_names(character: Character, options: Options | None) -> Iterator[tuple[str, Catalog[Any]]]:
    """Yield each name that depends on a catalogue for its figures, with that catalogue."""
    yield character.species, catalog.species(options)
    attachments = [item for weapon in character.weapons for item in weapon.attachments]
    for item in (*character.gear, *attachments):
        if item.effects is None:
            yield item.name, catalog.gear(options)
    for weapon in character.weapons:
        if not weapon.skill:
            yield weapon.name, catalog.weapons(options)
