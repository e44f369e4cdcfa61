"""The house colours. Every pair that meets differs in lightness, so nothing is lost in black and white."""

from msgspec import Struct

from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.shapes import BLACK, WHITE


class Theme(Struct, frozen=True, kw_only=True):
    ink: str
    muted: str
    """Labels and small print."""
    rule: str
    """Lines to write on."""
    accent: str
    alert: str
    """Thresholds and warnings."""
    solid: str | None
    """Banners and tabs; None leaves them as outlines."""
    on_solid: str
    glow: str
    """Ornament and small print on `solid`."""
    tint: str | None


COLOUR = Theme(
    ink="#14213a",
    muted="#4d5b70",
    rule="#b3becb",
    accent="#0b7285",
    alert="#b43c0b",
    solid="#14213a",
    on_solid=WHITE,
    glow="#8fdce8",
    tint="#e9f2f5",
)
INK_SAVER = Theme(
    ink=BLACK,
    muted="#505050",
    rule="#b8b8b8",
    accent="#404040",
    alert=BLACK,
    solid=None,
    on_solid=BLACK,
    glow="#505050",
    tint=None,
)


def theme_for(page: PageSetup) -> Theme:
    return INK_SAVER if page.ink_saver else COLOUR
