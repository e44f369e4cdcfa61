"""Refuses the attacks that a Democracy will not make (ruling `respect`)."""

from starkeeper.core.errors import not_allowed
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.empires.v1.catalog_pb import Government


def check_respect(
    attacker: Government, field: str, roll: Narrator, *, primitive: bool = False, allied: bool, waived: bool
) -> list[str]:
    """Refuse an attack that the attacker's government forbids, or return a warning if the referee allows it."""
    if not (attacker.respectful and (primitive or allied)):
        return []
    respect = f"A {attacker.name} respects {'primitive cultures' if primitive else 'its allies'}"
    if not waived:
        message = f"{respect}, and does not attack one. The referee can waive that respect."
        raise not_allowed("INVALID_TARGET", message, field)
    roll.cite("respect")
    return [f"{respect}, and is attacking one."]
