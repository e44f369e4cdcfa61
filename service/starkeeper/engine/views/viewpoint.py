"""Who is looking, and what they may do."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from protobuf import Message

from starkeeper.engine.views.offers import Offer, Option
from starkeeper.gen.v1.view_pb import Piece
from starkeeper.secrecy.copies import viewers_copy

M = TypeVar("M", bound=Message[Any])


class Viewpoint:
    """One viewer. This base class may look but not act, and the subclasses in `api` add what a caller may do."""

    is_alone = False
    """True for a player with no Gamekeeper, who may have the other side play itself."""

    def __init__(self, member_id: str | None) -> None:
        self.member_id = member_id
        """None for a Gamekeeper, and `EVERYONE` for a spectator."""

    @property
    def is_gamekeeper(self) -> bool:
        return self.member_id is None

    def see(self, message: M) -> M | None:
        return message if self.member_id is None else viewers_copy(message, self.member_id)

    def options(self, value: Any) -> Any:
        """Return the house rules that the viewer's calls on this would be played under; None for the book's."""
        return None

    def may_act(self) -> bool:
        """Whether they get commands at all."""
        return False

    def may_play(self, scene: Any, action: Any) -> bool:
        """Whether the viewer is permitted to send this action in a scene."""
        return False

    def may_call(self, request: Any) -> bool:
        """Whether the viewer is permitted to make this call, and the rules would accept it. It changes nothing."""
        return False

    def others(self, kind: type[M]) -> Sequence[Option]:
        """Return everyone else of one kind whose figures the viewer knows. Each option `means` the thing itself."""
        return ()

    def newest(self, kind: type[M], most: int) -> Sequence[Option]:
        """Return the last few of `others`, newest first. A table opens only those."""
        return self.others(kind)[::-1][:most]

    def players(self) -> Sequence[Option]:
        """Return the table's players, for a Gamekeeper to give stations to. Each option `means` a member's id."""
        return ()

    def add_notes(self, piece: Piece) -> None:
        """Add what a table has written down about a sheet."""

    def table_offers(self) -> Iterable[Offer]:
        """Return what a table offers on a sheet of any game. Each builds one of the table's own calls."""
        return ()
