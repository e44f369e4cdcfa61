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
    """Draw a thing's portrait, or else its silhouette, in a square. The thing's figures need not be filled in."""
    theme = theme_for(page or PageSetup())
    if jpeg := portrait_of(value):
        return square_portrait(jpeg, theme, is_round=is_round)
    plan = _plan_when_complete(value, options)
    return square_silhouette(plan, inks_of(theme)) if plan else None


def art_block(value: Any, height: float = 6.0, most: float = 0.0) -> Art:
    """Return a thing's art in a frame, or an empty frame to draw in. Its figures must be filled in."""
    return Art(portrait_of(value), plan_of(value), height, most)


def card_art(ship: Any) -> Art:
    """Return a ship's art for a card, where it grows into spare room. For a blank card, `ship` is None."""
    return Art(portrait_of(ship), plan_of(ship), 4.5, 14, "Picture")


def beside_art(value: Any, blocks: Sequence[Block], share: float = 0.18) -> Block:
    """Put a thing's art to the right of some blocks, in `share` of the width.

    A `value` of None gives an empty frame.
    """
    return Columns([blocks, [art_block(value, 8)]], (1 - share, share))


def has_art(value: Any) -> bool:
    return bool(portrait_of(value) or plan_of(value))


def portrait_of(value: Any) -> bytes:
    """Return a thing's portrait as a JPEG, or no bytes.

    It is encoded afresh, so a caller's bytes never reach a print.
    """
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
