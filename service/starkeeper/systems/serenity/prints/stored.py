"""Maps each kind of stored record to the call that prints it."""

from starkeeper.engine.prints import Prints
from starkeeper.gen.serenity.v1.character_pb import Character
from starkeeper.gen.serenity.v1.sheet_service_pb import PrintSheetsRequest, PrintShipCardsRequest
from starkeeper.gen.serenity.v1.ship_pb import Ship

PRINTS: Prints = {
    Character: lambda it: PrintSheetsRequest(characters=[it.value]),
    Ship: lambda it: PrintShipCardsRequest(ships=[it.value]),
}
