"""What `starkeeper print --as` makes of a game's things, and the call that makes each."""

from typing import Any

import click
from protobuf.wkt import Any as Packed

from starkeeper.api.calls import run
from starkeeper.api.given import game_of
from starkeeper.api.methods import method_taking
from starkeeper.cli.game_files import Game
from starkeeper.cli.local_calls import call_here
from starkeeper.cli.sector import page_of
from starkeeper.core.messages import system_of
from starkeeper.engine.prints import Printing, game_pack, print_of
from starkeeper.engine.views.pieces import is_of_the_party
from starkeeper.gen.onedice.v1.sheet_service_pb import PrintSheetsRequest
from starkeeper.gen.onedice.v1.ship_print_service_pb import PrintShipCardsRequest, ShipLayout
from starkeeper.gen.v1.documents_pb import Document, Page
from starkeeper.gen.v1.encounter_pb import Encounter
from starkeeper.wire.json_input import read_message
from starkeeper_pdf.joining import join

_EDITIONS = {"pack": "player", "run-book": "gamekeeper", "kit": "kit"}
_PIECES = {
    "cribs": "cribs",
    "station-cards": "station cards",
    "vehicle-cards": "vehicle cards",
    "name-tents": "name tents",
    "tracker": "initiative tracker",
    "counters": "counters",
    "range-mat": "range mat",
}
JOBS = ["sheets", *_EDITIONS, "handouts", "tokens", "standees", *_PIECES]
USED_BY = {
    "fillable": ["sheets"],
    "ship_sheets": ["sheets"],
    "title": [*_EDITIONS],
    "handouts": ["pack", "kit", "handouts"],
    "one_sided": [*_EDITIONS, "handouts"],
    "copies": ["tokens", "standees"],
    "edition": ["handouts", "tokens", "standees", *_PIECES],
    "form": [],
    "tiles": [],
    "cell_size": [],
}
"""The values of `--as` that each flag applies to."""


def print_game(game: Game, job: str, output_kind: str, choices: dict[str, Any]) -> Document:
    """`output_kind` is `pdf`, or for one token `png` or `svg`."""
    if job == "sheets":
        return _sheets(game, choices)
    if job == "range-mat" and game_of(game.values) == "spacerock":
        mat: Document = call_here("spacerock/mats:print", {"page": page_of(choices)})
        return mat
    has_secrets = choices["edition"] == "gamekeeper"
    request: dict[str, Any] = {"page": page_of(choices)}
    values = game.values
    if job in _EDITIONS:
        route = "packs:print"
        request |= {"edition": _EDITIONS[job], "title": choices["title"] or game.title}
        request |= {"handouts": list(choices["handouts"]), "oneSided": choices["one_sided"]}
    elif job == "handouts":
        route = "handouts:print"
        request |= {"handouts": list(choices["handouts"]), "oneSided": choices["one_sided"], "withHidden": has_secrets}
    elif job in _PIECES:
        route, values = "pieces:print", _on_the_table(game, has_secrets=has_secrets, with_encounters=job == "tracker")
        request |= {"kinds": [_PIECES[job]], "withSecrets": has_secrets}
    elif output_kind == "pdf":
        route, values = "tokens:print", _on_the_table(game, has_secrets=has_secrets, with_encounters=True)
        request |= {"standees": job == "standees", "copies": choices["copies"], "withSecrets": has_secrets}
    else:
        route, values = "tokens:render", _cast(game)
        request = {"format": output_kind, "inkSaver": choices["ink_saver"], "withSecrets": has_secrets}
        if len(values) > 1:
            raise click.UsageError(f"A picture is of one token, and this file has {len(values):,}. Use .pdf.")
    options = None if game.options is None else Packed.pack(game.options)
    document: Document = call_here(route, request, values=[Packed.pack(one) for one in values], options=options)
    return document


def _cast(game: Game) -> list[Any]:
    """Return the characters, ships and vehicles."""
    cast = [one for one in game.values if game_pack(system_of(one)).is_of_the_cast(one)]
    if not cast and not any(isinstance(one, Encounter) for one in game.values):
        raise click.ClickException("The file holds no character, ship or vehicle.")
    return cast


def _on_the_table(game: Game, *, has_secrets: bool, with_encounters: bool) -> list[Any]:
    """Return the things that get pieces.

    A saved game may not mark its foes as secret, so players get only the party.
    """
    cast = _cast(game)
    if has_secrets or not game.is_saved:
        return cast + [one for one in game.values if with_encounters and isinstance(one, Encounter)]
    if party := [one for one in cast if is_of_the_party(one)]:
        return party
    raise click.ClickException("This game has no player's character or ship. For the rest, add --edition gamekeeper.")


def _sheets(game: Game, choices: dict[str, Any]) -> Document:
    """Print every sheet and card as one PDF, with one call for each kind of thing. A vehicle gets its card."""
    parts: dict[Any, list[bytes]] = {}
    others = []
    for value in _cast(game):
        if request_for := print_of(value):
            request = request_for(Printing(value, is_gamekeepers=True, replies=()))
            parts.setdefault(type(request), []).append(request.to_binary())
        else:
            others.append(value)
    # Protobuf merges messages whose bytes are joined, so this makes one request of each type.
    documents = [_print(kind.from_binary(b"".join(each)), game, choices) for kind, each in parts.items()]
    if others or not documents:
        cards = game._replace(values=others)
        documents.append(print_game(cards, "vehicle-cards", "pdf", choices | {"edition": "gamekeeper"}))
    first = documents[0]
    first.data = join([document.data for document in documents])
    first.warnings = list(dict.fromkeys(warning for document in documents for warning in document.warnings))
    return first


def _print(request: Any, game: Game, choices: dict[str, Any]) -> Document:
    request.page = read_message(Page, page_of(choices))
    request.options = game.options
    if isinstance(request, PrintSheetsRequest):
        request.fillable = choices["fillable"]
    elif isinstance(request, PrintShipCardsRequest) and choices["ship_sheets"]:
        request.layout = ShipLayout.SHEETS
    document = run(method_taking(request), request)
    assert isinstance(document, Document)
    return document
