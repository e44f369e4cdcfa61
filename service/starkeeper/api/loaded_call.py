"""A call at a table once its records are loaded, and what its caller may read of its reply or its refusal."""

from dataclasses import dataclass, field
from typing import Any

from starkeeper.api.methods import AnyMessage
from starkeeper.club.records import Records
from starkeeper.club.scenes import is_scene_set_aside
from starkeeper.club.session import Session
from starkeeper.club.table_dice import drop_seed
from starkeeper.club.viewer import Viewer
from starkeeper.core.errors import CallError, invalid
from starkeeper.gen.v1.portrait_pb import Portrait
from starkeeper.secrecy.audience import Told, error_for
from starkeeper.secrecy.concealment import Concealed
from starkeeper.secrecy.copies import viewers_copy


@dataclass
class Loaded:
    """A request that has its records filled in, and that its caller is allowed to make."""

    session: Session
    viewer: Viewer
    records: Records
    request: Any
    concealed: list[Concealed] = field(default_factory=list)
    """The concealed things in the request. A read has none, because it holds only the caller's copies."""
    own_dice: set[str] | None = None
    """For a player, the actors whose faces they may give. None for a Gamekeeper."""
    pictures: list[Portrait] = field(default_factory=list)
    """The pictures that came in the request. They are stored only if the call succeeds."""

    def kept_back(self) -> list[Concealed]:
        """Return the things in the request that are concealed from its caller."""
        if self.viewer.is_gamekeeper:
            return []
        return [one for one in self.concealed if self.viewer.id not in one.controllers]

    def seen(self, reply: AnyMessage, told: Told | None = None) -> AnyMessage:
        """Return the caller's view of a reply that is not logged."""
        drop_seed(reply)
        if self.viewer.is_gamekeeper:
            return reply
        view: Any = viewers_copy(reply, self.viewer.id, told, self.concealed) or type(reply)()
        self.viewer.keep_own_offers(view)
        if hasattr(view, "legal_actions") and any(map(is_scene_set_aside, self.records.seen.values())):
            view.legal_actions = []
        return view  # type: ignore[no-any-return]

    def refusal(self, error: CallError) -> CallError:
        """Return a refusal as the caller may read it."""
        if error.reason == "UNKNOWN_ID" and not self.viewer.is_gamekeeper and hasattr(self.request, "actions"):
            return invalid(error.reason, "You know of nothing with that id. Choose from the targets of a legal action.")
        # A request for dice is safe to show, because a player is asked only for their own open dice.
        if error.reason.startswith("DICE_") or not self.kept_back():
            return error
        return error_for(error, self.viewer.id)
