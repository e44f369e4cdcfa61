"""Finds a game's modules by name, since the engine may not import any game directly."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any


@cache
def game_module(system: str, name: str) -> Any:
    """Return a module of a game, such as `prints.pack` of `onedice`, or None if the game does not have it.

    Notes and encounters belong to no game. Their `system` is empty, and so has no modules.
    """
    path = f"starkeeper.systems.{system}.{name}"
    return import_module(path) if system and find_spec(path) else None
