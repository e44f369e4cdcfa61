"""Mooks' figures (pp.91-92)."""

from starkeeper.gen.onedice.v1.mooks_pb import Mooks

ORDINARY_MOOK = Mooks(name="Mooks", count=1, combat=3, everything_else=3, defence=6, move=20)


def ready_mooks(mooks: Mooks) -> Mooks:
    """Fill in each missing figure with an ordinary mook's."""
    for figure in ORDINARY_MOOK:
        if figure not in mooks:
            mooks[figure] = ORDINARY_MOOK[figure]
    return mooks
