"""The gravity in which a sheet's rolls are made (ruling `world-gravity`)."""

from starkeeper.core.messages import enum_words
from starkeeper.engine.views.offers import Option, Question, choice, rare
from starkeeper.gen.onedice.v1.character_pb import Character, Gravity
from starkeeper.secrecy.subjects import concealed
from starkeeper.systems.onedice.fight import sites
from starkeeper.systems.onedice.rules.campaign import ports
from starkeeper.systems.onedice.rules.campaign.aboard import is_aboard
from starkeeper.systems.onedice.views.people.company import Company

_GRAVITIES = [
    Option("usual", "Plays no part", Gravity.UNSPECIFIED),
    Option("standard", "Standard", Gravity.STANDARD, "No penalty. Natives of high gravity have +1 Strong."),
    Option("high", "High", Gravity.HIGH, "-2 to physical rolls, except for its natives."),
    Option("low", "Low", Gravity.LOW, "-2 to physical rolls."),
    Option("zero", "Zero", Gravity.ZERO, "-2 to physical rolls, which the Zero-G skill offsets."),
]


def gravity_question(company: Company) -> Question:
    """Ask for the gravity. The default is that of the world where the owner's ship is.

    If the ship's position is concealed there is no default, because a penalty on the roll would reveal it.
    """
    owner = company.owner.figures
    ships = company.ships if isinstance(owner, Character) else []
    placed = (ship for ship in ships if ship.position and not concealed(ship, ship.position))
    if (ship := next((ship for ship in placed if is_aboard(owner, ship)), None)) is None:
        return rare(choice("gravity", "Gravity", _GRAVITIES, checked=False))
    world = ports.world_at(ship)
    gravity = sites.gravity_at(world, sites.shelters_at(world)[0], company.options)
    usual = next(one.value for one in _GRAVITIES if one.means == gravity)
    if gravity <= Gravity.STANDARD:
        return rare(choice("gravity", "Gravity", _GRAVITIES, default=usual, checked=False))
    label = f"Gravity: {enum_words(gravity).lower()} on this world, and standard aboard"
    return choice("gravity", label, _GRAVITIES, default=usual, checked=False)
