"""A thing's portrait and silhouette, for prints. Each function takes a viewer's copy."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from starkeeper.engine.silhouettes import plan_of
from starkeeper.engine.views.things import open_thing
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.secrecy.withheld import withheld_fields
from starkeeper_pdf.art import square_portrait
from starkeeper_pdf.blocks import Art, Block, Columns
from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.shapes import Drawing
from starkeeper_pdf.ship_plans import ShipPlan, plan_in
from starkeeper_pdf.silhouettes import inks_of, square_silhouette
from starkeeper_pdf.theme import theme_for


def art_of(value: Any, page: PageSetup | None = None, options: Any = None, *, is_round: bool = False) -> Drawing | None:
    """Return its portrait, or else a ship's silhouette, in a square. Its figures need not have been worked out."""
    theme = theme_for(page or PageSetup())
    if jpeg := portrait_of(value):
        return square_portrait(jpeg, theme, is_round=is_round)
    plan = _plan_when_complete(value, options)
    return square_silhouette(plan, inks_of(theme)) if plan else None


def art_block(value: Any, height: float = 6.0, most: float = 0.0) -> Art:
    """Return its art in a frame, or a frame to draw in. Its figures must have been worked out."""
    return Art(portrait_of(value), plan_of(value), height, most)


def card_art(ship: Any) -> Art:
    """Return a ship's art for a column of a card, where it takes what the figures leave. None gives a frame."""
    return Art(portrait_of(ship), plan_of(ship), 4.5, 14, "Picture")


def beside_art(value: Any, blocks: Sequence[Block], share: float = 0.18) -> Block:
    """Return blocks with a thing's art on their right, in this share of the width. None gives a frame to draw in."""
    return Columns([blocks, [art_block(value, 8)]], (1 - share, share))


def has_art(value: Any) -> bool:
    return bool(portrait_of(value) or plan_of(value))


def portrait_of(value: Any) -> bytes:
    """Return a JPEG, or nothing. Whoever sent it, it has been decoded and saved again."""
    portrait = getattr(value, "portrait", None)
    return _saved_again(portrait.image) if portrait is not None and portrait.image else b""


@lru_cache(maxsize=16)  # A pack shows one picture on a sheet, a token and a tent.
def _saved_again(image: bytes) -> bytes:
    from starkeeper.core.pictures import portrait_from  # A worker loads Pillow only if it must.

    return portrait_from(image, "portrait.image", is_prepared=True).image


def _plan_when_complete(value: Any, options: Any) -> ShipPlan | None:
    plan = plan_of(value)
    if plan is None or withheld_fields(value):
        return plan
    piece = open_thing(value, options).brief(Viewpoint(None))
    return plan_in(getattr(piece, "silhouette", ""))
