"""The surrender table, for ships and ground units alike."""

from collections.abc import Iterable

from starkeeper.engine.data import DieTable
from starkeeper.gen.empires.v1.catalog_pb import Government
from starkeeper.gen.v1.dice_pb import Modifier
from starkeeper.systems.empires.rules.throws import Throw, applying

_SURRENDERS = DieTable({"1-4": False, "5-6": True})


def surrender_throw(demander: Government, extra: Iterable[Modifier] = ()) -> Throw[bool]:
    return Throw(_SURRENDERS, 1, applying(("restrained warfare", 1, demander.restrained), extra=extra))
