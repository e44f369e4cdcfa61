"""A small map, and a ship that has arrived on it."""

import json

from starkeeper.core.dice import PhysicalDice
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.campaign_pb import Campaign
from starkeeper.gen.onedice.v1.position_pb import ShipPosition
from starkeeper.gen.onedice.v1.sector_pb import ChartEdition
from starkeeper.gen.onedice.v1.ship_pb import Ship
from starkeeper.gen.onedice.v1.travel_service_pb import ReachSystemsRequest
from starkeeper.systems.onedice.rules.campaign.trade.visits import arrive
from starkeeper.systems.onedice.rules.sectors.editions import chart_of
from starkeeper.systems.onedice.rules.ships.figures import ready_ship
from starkeeper.wire.json_input import read_message

TARN = {"cell": 1, "name": "Tarn", "population": 5, "security": 2, "port": 4, "trade": ["Spices", "Timber"]}
VELL = {"cell": 2, "name": "Vell", "population": 4, "security": 1, "port": 3, "water": 0}
KESTREL = {"name": "Kestrel", "model": "Lone Trader", "credits": 100_000}


def arrived(ship, name, systems=(TARN, VELL), day=1):
    """Return a ship, as JSON, that has just come to the system with this name."""
    asked = read_message(ReachSystemsRequest, {"cluster": {"systems": list(systems)}})
    asked.edition = ChartEdition.PLAYER
    chart = chart_of(asked)
    world = next(one for one in chart.clusters[0].systems if one.name == name)
    moved = ready_ship(read_message(Ship, ship))
    moved.position = ShipPosition(cell=world.cell, system=world)
    arrive(moved, chart, Campaign(day=day), None, Narrator(PhysicalDice(())))
    return json.loads(moved.to_json())


def in_port(ship):
    """Return what puts a ship at Tarn, whatever its officers."""
    there = arrived({"model": ship["model"]}, "Tarn")
    return {**ship, "position": there["position"], "visit": there["visit"]}
