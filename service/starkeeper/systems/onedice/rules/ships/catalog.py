"""The book's ships and improvements, and the step from a model to a ship."""

from typing import Any, TypeVar

from protobuf import Message

from starkeeper.core.messages import copy_of, enum_words
from starkeeper.core.names import Catalog
from starkeeper.engine.data import load_catalog
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipCraft, ShipCraftKind, ShipModel, ShipTechLevel
from starkeeper.gen.onedice.v1.ship_service_pb import ShipImprovementModel

M = TypeVar("M", bound=Message[Any])

MODELS = load_catalog("onedice", "ships", "ship", ShipModel)
IMPROVEMENTS = load_catalog("onedice", "ship_improvements", "ship improvement", ShipImprovementModel)
_CRAFT = {
    ShipCraftKind.FIGHTER: "One-Person Fighter",
    ShipCraftKind.SHUTTLE: "Shuttle",
    ShipCraftKind.ESCAPE_POD: "Escape Pod",
}
_SHARED_FIELDS = [
    field.local_name
    for field in ShipModel.desc().fields
    if field.name not in ("name", "health") and any(field.name == other.name for other in Ship.desc().fields)
]


def models(options: Options | None) -> Catalog[ShipModel]:
    return MODELS.plus(options.homebrew.ships) if options and options.homebrew else MODELS


def standard_price(model: ShipModel, known: Catalog[ShipModel]) -> int | None:
    if not model.has_field("cost") and model.priced_as:
        model = known.find(model.priced_as, "pricedAs")
    return model.cost if model.has_field("cost") else None


def craft_model(craft: ShipCraft, level: ShipTechLevel) -> str:
    return craft.model or f"{enum_words(level)} {_CRAFT[craft.kind]}"


def is_set(message: Message[Any], name: str) -> bool:
    """Whether a field is set. Unlike `has_field`, this takes a name that is not a literal."""
    return message.has_field(name)


def overlay(base: M, top: M) -> M:
    """Copy each field that is set on `top` to `base`. A list replaces a list, and nested messages are merged."""
    for field in top.desc().fields:
        if top.has_field(field.name):
            under = getattr(base, field.local_name)
            value = getattr(top, field.local_name)
            setattr(base, field.local_name, overlay(under, value) if isinstance(under, Message) else value)
    return base


def amended(model: ShipModel, figures: ShipModel) -> ShipModel:
    """Return a model with these figures in place of its own. A crew of another size loses its printed Strong (p.34)."""
    model = copy_of(model)
    if model.crew and figures.crew and figures.crew.max_health not in (0, model.crew.max_health):
        model.crew.clear_field("strong")
    return overlay(model, copy_of(figures))


def to_model(ship: Ship) -> ShipModel:
    ship, model = copy_of(ship), ShipModel(name=ship.model, health=ship.max_health)
    for name in _SHARED_FIELDS:
        if is_set(ship, name):
            setattr(model, name, getattr(ship, name))
    return model


def from_model(model: ShipModel) -> Ship:
    """Return a ship with the model's figures, which `ready_ship` then completes."""
    model, ship = copy_of(model), Ship(model=model.name)
    for name in _SHARED_FIELDS:
        if is_set(model, name):
            setattr(ship, name, getattr(model, name))
    if model.health:
        ship.max_health = model.health
    return ship
