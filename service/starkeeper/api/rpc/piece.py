from collections.abc import Callable
from typing import Any

from msgspec import structs

from starkeeper.api.given import game_for, given_things
from starkeeper.api.line_up import has_pieces, line_up
from starkeeper.api.table_pieces import USUAL_MILLIMETRES, TablePieces
from starkeeper.api.tokens import token_of
from starkeeper.club.kinds import kind_of
from starkeeper.core.errors import invalid
from starkeeper.core.messages import enum_words
from starkeeper.core.printing import document, page_setup
from starkeeper.core.wording import listing
from starkeeper.gen.v1.documents_pb import Document
from starkeeper.gen.v1.piece_service_pb import (
    PieceKind,
    PrintPiecesRequest,
    PrintTokensRequest,
    RenderTokenRequest,
    TokenFormat,
)
from starkeeper.secrecy.views import is_scene
from starkeeper_pdf.drawing import render_png, render_svg
from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.shapes import Anchor, Drawing
from starkeeper_pdf.theme import theme_for
from starkeeper_pdf.tokens import token_picture
from starkeeper_pdf.writer import write_pdf

_USUAL_PIXELS = 280


def _given(request: Any) -> tuple[list[Any], Any]:
    values, options = given_things(request)
    for place, value in enumerate(values):
        if not has_pieces(value):
            message = (
                f"A {kind_of(value.desc())} has no pieces. Give characters, ships, vehicles, scenes or encounters."
            )
            raise invalid("INVALID_FIELD", message, f"values[{place}]")
    return values, options


def _table_pieces(request: PrintTokensRequest | PrintPiecesRequest) -> TablePieces:
    values, options = _given(request)
    if not (system := game_for(request, values)):
        raise invalid("INVALID_FIELD", "Give some values, or name the game in system.", "system")
    options = options or next((value.options for value in values if is_scene(value)), None)
    page = structs.replace(page_setup(request.page), booklet=False)
    members = line_up(values, options)
    return TablePieces(system, members, options, page, request.backs, request.with_secrets, request.in_view_only)


def print_tokens(request: PrintTokensRequest) -> Document:
    millimetres = request.millimetres or USUAL_MILLIMETRES
    pages = _table_pieces(request).tokens(
        standees=request.standees, copies=request.copies or 1, millimetres=millimetres
    )
    if not pages:
        raise invalid("INVALID_FIELD", "Nobody here has a token: there is no one, or no one in view.", "values")
    title = "Standees" if request.standees else "Tokens"
    return document(write_pdf(pages, title), title)


def render_token(request: RenderTokenRequest) -> Document:
    values, options = _given(request)
    members = line_up(values, options)
    if len(members) != 1 or not members[0].is_given:
        message = "A picture is of one character, ship, group of mooks or vehicle. For a scene, call tokens:print."
        raise invalid("INVALID_FIELD", message, "values[0]")
    member = members[0]
    page = PageSetup(ink_saver=request.ink_saver)
    token = token_of(member, member.whole if request.with_secrets else member.seen, options, page)
    token = structs.replace(token, number=request.number or None, side=request.side - 1 if request.side else token.side)
    picture = token_picture(token, theme_for(page))
    scale = (request.pixels or _USUAL_PIXELS) / picture.width
    ending = f"{token.number or ''} token"
    if request.format == TokenFormat.SVG:
        return document(render_svg(picture, scale), token.name, "svg", ending=ending)
    return document(render_png(picture, scale), token.name, "png", ending=ending)


def _title(kind: PieceKind) -> str:
    return enum_words(kind).capitalize()


def _bookmarked(pages: list[Drawing], title: str) -> list[Drawing]:
    first, *later = pages
    return [structs.replace(first, shapes=[Anchor(title=title), *first.shapes]), *later]


def print_pieces(request: PrintPiecesRequest) -> Document:
    pieces = _table_pieces(request)
    makers: dict[PieceKind, Callable[[], list[Drawing]]] = {
        PieceKind.CRIBS: pieces.cribs,
        PieceKind.STATION_CARDS: pieces.station_cards,
        PieceKind.VEHICLE_CARDS: pieces.vehicle_cards,
        PieceKind.NAME_TENTS: lambda: pieces.tents(request.blank_tents),
        PieceKind.INITIATIVE_TRACKER: pieces.tracker,
        PieceKind.COUNTERS: pieces.counters,
        PieceKind.RANGE_MAT: pieces.mat,
    }
    parts = {kind: pages for kind in request.kinds or makers if (pages := makers[kind]())}
    lacking = listing((_title(kind).lower() for kind in request.kinds if kind not in parts), "or")
    gap = f"Nothing here gives {lacking}: none of it has any, or players do not know enough of it."
    if not parts:
        raise invalid("INVALID_FIELD", gap, "kinds")
    pages = []
    for kind, part in parts.items():
        pages += part if kind == PieceKind.CRIBS else _bookmarked(part, _title(kind))
    title = _title(next(iter(parts))) if len(parts) == 1 else "Table pieces"
    printed = document(write_pdf(pages, title), title)
    printed.warnings += [gap] if lacking else []
    return printed
