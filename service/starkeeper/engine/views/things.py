"""Any thing of any game, opened for viewing, and the call that one of its commands makes."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from starkeeper.core.errors import CallError, Status
from starkeeper.core.messages import system_of
from starkeeper.engine.games import game_module
from starkeeper.engine.views.encounters import ENCOUNTER_SHEET
from starkeeper.engine.views.menu import Menu, command_id, not_on_offer
from starkeeper.engine.views.notes import NOTE_SHEET
from starkeeper.engine.views.offers import Offer
from starkeeper.engine.views.scenes import OpenScene, SceneView
from starkeeper.engine.views.sheets import PLAIN_SHEET, Draft, OpenSheet, SheetView
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.gen.v1.encounter_pb import Encounter
from starkeeper.gen.v1.note_pb import Note
from starkeeper.gen.v1.view_pb import Piece, Scene, View

Opened = OpenScene | OpenSheet
_SHARED_VIEWS: dict[type, SheetView[Any]] = {Note: NOTE_SHEET, Encounter: ENCOUNTER_SHEET}


def open_thing(value: Any, options: Any, undos: int = 0) -> Opened:
    system = system_of(value)
    views = game_module(system, "views").VIEWS if system else _SHARED_VIEWS
    view = views.get(type(value), PLAIN_SHEET)
    return OpenScene(view, value, options, undos) if isinstance(view, SceneView) else OpenSheet(view, value, options)


def brief_view(thing: Opened, at: Viewpoint) -> View | None:
    """Return None if the viewer does not know of it."""
    return _as_view(thing.brief(at))


def whole_view(
    thing: Opened, at: Viewpoint, focus: str = "", *, focus_only: bool = False, draft: Draft | None = None
) -> View | None:
    if isinstance(thing, OpenSheet):
        return _as_view(thing.whole(at, draft))
    return _as_view(thing.whole(at, focus, focus_only=focus_only))


def _as_view(part: Scene | Piece | None) -> View | None:
    if part is None:
        return None
    return View(scene=part) if isinstance(part, Scene) else View(piece=part)


def require_moment(thing: Opened, at: Viewpoint, moment: str) -> None:
    if moment and isinstance(thing, OpenScene) and (scene := thing.brief(at)) and scene.moment != moment:
        message = "Play has moved on since this command was offered. Choose again from the view as it is now."
        raise CallError(Status.ABORTED, "STALE_COMMAND", message)


def request_for(thing: Opened, at: Viewpoint, wanted: str, targets: Sequence[str], inputs: Mapping[str, Any]) -> Any:
    """Return the game's own request for the command with an id."""
    menu = thing.menu(at)
    if isinstance(thing, OpenSheet):
        return menu.call_for(_find(menu, thing.offers(at), wanted), targets, inputs)
    offer = _find(menu, thing.offers(at, wanted), wanted)
    return thing.request_for(offer, menu.call_for(offer, targets, inputs))


def _find(menu: Menu, offers: Iterable[Offer], wanted: str) -> Offer:
    for offer in offers:
        if command_id(offer) == wanted and menu.may_know_of(offer):
            return offer
    raise not_on_offer(wanted)
