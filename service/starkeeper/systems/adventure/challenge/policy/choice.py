"""The choices that a policy makes."""

from collections.abc import Iterator
from typing import NamedTuple

from starkeeper.systems.adventure.challenge.members import Member


class Choice(NamedTuple):
    """An offer that a policy wants to take. A part that is left out matches any offer."""

    field: str
    value: int | str | None = None
    target: str = ""
    actor: Member | None = None


Choices = Iterator[Choice]
"""Choices, best first. A choice that is not on offer is skipped, so a policy need not repeat the rules."""
