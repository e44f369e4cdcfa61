"""The call that prints each thing that a table keeps."""

from starkeeper.engine.prints import Prints
from starkeeper.gen.adventure.v1.character_pb import Character
from starkeeper.gen.adventure.v1.sheet_service_pb import PrintSheetsRequest

PRINTS: Prints = {Character: lambda it: PrintSheetsRequest(characters=[it.value])}
