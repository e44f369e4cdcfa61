"""Travel by the engine table."""

from collections.abc import Sequence

from starkeeper.core.errors import not_allowed
from starkeeper.core.wording import counted, listing, quoted
from starkeeper.gen.empires.v1.catalog_pb import Drive, Role
from starkeeper.systems.empires.rules.ships import Vessel


def fleet_drive(fleet: Sequence[Vessel]) -> tuple[Drive, int]:
    """Return the pace that a whole fleet can keep (ruling `journeys`), and how many of its ships are towed."""
    for place, vessel in enumerate(fleet):
        if vessel.ship.orbital_base or vessel.damage.destroyed:
            message = f"{quoted(vessel.ship.name)} is a base or a wreck, and cannot travel. Leave it out."
            raise not_allowed("CANNOT_ACT", message, f"ships[{place}]")
    towed = [vessel for vessel in fleet if not vessel.figures.can_jump]
    tractors = sum(vessel.figures.can_jump and vessel.has_working(Role.TRACTOR) for vessel in fleet)
    if len(towed) > tractors:
        names = listing(quoted(vessel.ship.name) for vessel in towed[:10])
        message = f"{names} cannot jump, and the fleet has {counted(tractors, 'tractor')}. Repair or leave some."
        raise not_allowed("CANNOT_ACT", message, "ships")
    drives = [vessel.drive for vessel in fleet if vessel.drive and vessel.figures.can_jump]
    pace = Drive(
        name="The fleet",
        days_per_jump=max(drive.days_per_jump for drive in drives),
        jumps_per_year=min(drive.jumps_per_year for drive in drives),
        jump_range=min(drive.jump_range for drive in drives),
    )
    return pace, len(towed)
