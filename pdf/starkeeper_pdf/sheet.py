"""The OneDice character sheet."""

from collections.abc import Sequence

from msgspec import Struct


class SheetSkill(Struct, frozen=True):
    name: str
    ability: str
    rank: int
    bonus: int
    """All that is added to the die: ability, rank and gear."""


class SheetWeapon(Struct, frozen=True):
    name: str
    attack: int | None = None
    damage: str = ""
    range: str = ""
    notes: str = ""


class SheetItem(Struct, frozen=True):
    """A piece of gear, a psi power or a trait."""

    name: str
    detail: str = ""
    quantity: int = 1


class Sheet(Struct, frozen=True, kw_only=True):
    """One character. Whatever is left out is a space to write in, so `Sheet()` is the blank sheet."""

    name: str = ""
    job: str = ""
    species: str = ""
    level: int | None = None
    experience: int | None = None
    credits: int | None = None
    strong: int | None = None
    clever: int | None = None
    quick: int | None = None
    psi: int | None = None
    """Shown if above 0, and on a blank sheet."""
    health: int | None = None
    max_health: int | None = None
    defence: int | None = None
    move: int | None = None
    stunt_points: int | None = None
    max_stunt_points: int = 6
    skills: Sequence[SheetSkill] = ()
    psi_powers: Sequence[SheetItem] = ()
    weapons: Sequence[SheetWeapon] = ()
    gear: Sequence[SheetItem] = ()
    traits: Sequence[SheetItem] = ()
    conditions: Sequence[str] = ()
    notes: str = ""
    footer: str = ""
    """The credit at the foot of each page."""
