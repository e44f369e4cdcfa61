"""What an ended fight or battle has cost, from the pieces as one viewer sees them."""

from collections.abc import Iterable

from starkeeper.core.wording import listing
from starkeeper.gen.v1.view_pb import Piece

_MOST_NAMES = 5


def toll(pieces: Iterable[Piece]) -> str:
    """Return a sentence for each way of being out, such as ` Dying: Mara and Doc.`, to follow a scene's ending."""
    fallen: dict[str, list[str]] = {}
    for piece in pieces:
        if piece.down:
            fate = piece.conditions[0].label if piece.conditions else "Down"
            fallen.setdefault(fate, []).append(piece.name)
    return "".join(f" {fate}: {_some(names)}." for fate, names in fallen.items())


def _some(names: list[str]) -> str:
    if len(names) <= _MOST_NAMES:
        return listing(names)
    named = names[: _MOST_NAMES - 1]
    return listing([*named, f"{len(names) - len(named)} others"])
