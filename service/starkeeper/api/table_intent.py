"""Classifies a call at a table by what it does, and checks that its caller may do that kind of thing."""

from enum import IntEnum
from typing import Any

from starkeeper.api.calls import is_quote
from starkeeper.api.methods import Method
from starkeeper.club.authority import actor_fields, distances_in
from starkeeper.club.kinds import keepables, references
from starkeeper.club.session import Session, denied
from starkeeper.gen.v1.club_pb import PhysicalDice
from starkeeper.gen.v1.marks_pb import Effect
from starkeeper.gen.v1.records_pb import Visibility
from starkeeper.secrecy.views import walk


class Intent(IntEnum):
    READ = 1
    """The call runs on the caller's copies of its records, and is not logged. Prints and forecasts are reads."""
    LOOK = 2
    """An advance that plays nothing, which is how a client asks whose turn it is. It needs the whole state."""
    ROLL = 3
    WRITE = 4
    CREATE = 5

    @property
    def acts(self) -> bool:
        """Whether it takes the table's lock and makes an event."""
        return self >= Intent.ROLL

    @property
    def writes(self) -> bool:
        return self >= Intent.WRITE


def intent_of(method: Method, request: Any) -> Intent:
    if method.plays and not (request.auto_play or request.actions or request.options):
        return Intent.LOOK
    if is_quote(request):
        return Intent.READ
    if method.marks.effect == Effect.CREATES:
        return Intent.CREATE
    if method.marks.effect == Effect.WRITES and any(keepables(request)):
        return Intent.WRITE
    return Intent.ROLL if method.takes_dice and not method.is_pooled else Intent.READ


def usual_visibility(method: Method, intent: Intent, request: Any) -> Visibility:
    """Return the visibility of a call whose caller has not chosen one."""
    is_private = method.marks.private or _is_preparation(method, intent, request)
    return Visibility.GAMEKEEPER if is_private else Visibility.PUBLIC


def _is_preparation(method: Method, intent: Intent, request: Any) -> bool:
    """Whether a call makes or changes something that the players have not been shown.

    Starting a scene counts as play.
    """
    if intent == Intent.CREATE:
        comes_of_play = method.marks.in_play and any(references(request))
        return not (comes_of_play or any(field.name == "turn" for field in method.desc.output.fields))
    if intent != Intent.WRITE or method.plays or any(references(request)):
        return False
    someone_rolls = method.takes_dice and any(actor_fields(part.desc()) for part in walk(request))
    return not someone_rolls


def check_intent(session: Session, intent: Intent, request: Any, visibility: Visibility) -> None:
    dice = getattr(request, "dice", None)
    if dice is not None and dice.has_field("seed"):
        raise denied("Nobody chooses a seed at a table. Leave out dice.seed.", "SEED_NOT_ALLOWED")
    if not intent.acts:
        return
    if not (session.is_gamekeeper or session.table.trusts_distances) and distances_in(request):
        message = "This table does not let players give distances. Leave it out, or ask the Gamekeeper to allow them."
        raise denied(message, "DISTANCE_NOT_ALLOWED")
    session.require_open()
    session.refuse_spectator()
    if intent.writes and visibility == Visibility.SELF:
        raise denied("A call that changes records cannot be kept from the Gamekeeper. Choose another visibility.")
    needed = PhysicalDice.GAMEKEEPERS if session.is_gamekeeper else PhysicalDice.PLAYERS
    if dice is not None and session.table.physical_dice < needed:
        raise denied("This table does not let you roll physical dice. Leave out dice.", "FACES_NOT_ALLOWED")
    if dice is not None and visibility == Visibility.BLIND and not session.is_gamekeeper:
        raise denied("A blind roll is the table's to make. Leave out dice.", "FACES_NOT_ALLOWED")
