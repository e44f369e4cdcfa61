"""The Gamekeeper's command to reveal someone who is hidden or concealed, which every scene has."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from starkeeper.engine.narrator import Narrator
from starkeeper.engine.views.automatic import GAMEKEEPER
from starkeeper.engine.views.menu import not_on_offer
from starkeeper.engine.views.offers import TARGET, Answers, Offer, Option, choice
from starkeeper.gen.v1.records_pb import Secrecy
from starkeeper.gen.v1.view_pb import Piece
from starkeeper.secrecy.concealment import held_by, participants_of
from starkeeper.secrecy.subjects import is_nameless

_KEY = "reveal"
_HOW_MUCH = (
    Option("name", "Its name, but not its figures", False),
    Option("all", "Its name and all its figures", True, "Your private notes stay private."),
)


class Reveal(NamedTuple):
    piece_id: str
    name: str
    with_figures: bool


def participants_in(scene: Any) -> dict[str, Any]:
    """Return the character or ship that each participant stands for, by the participant's id."""
    return {participant.id: held_by(participant)[0] for participant in participants_of(scene)}


def offer_to_reveal(pieces: Sequence[Piece], cast: Mapping[str, Any]) -> Offer:
    def build(answers: Answers) -> Reveal | None:
        piece = answers.target
        thing = cast[piece.id]
        is_named_anew = thing.secrecy is not None and (piece.hidden or is_nameless(thing))
        return Reveal(piece.id, piece.name, answers["show"]) if answers["show"] or is_named_anew else None

    secret = [piece for piece in pieces if piece.concealed and piece.id in cast]
    secret.sort(key=lambda piece: not piece.hidden)
    return Offer(
        _KEY,
        "Reveal to the players",
        build,
        help="Put someone hidden on the players' board, or show what is concealed of them. It takes nobody's turn.",
        group=GAMEKEEPER,
        targets=[Option(one.id, one.name, one, "Hidden" if one.hidden else "In view, but concealed") for one in secret],
        questions=[choice("show", "What they see", _HOW_MUCH, depends_on=TARGET)],
    )


class RevealingCall(NamedTuple):
    """An advance that begins with a reveal. Call `begin` on the request, once it holds its records, and then run it."""

    request: Any
    reveal: Reveal
    noun: str
    cast: Callable[[Any], Mapping[str, Any]]

    def begin(self, request: Any, roll: Narrator) -> None:
        scene = getattr(request, self.noun)
        if (thing := self.cast(scene).get(self.reveal.piece_id)) is None:
            raise not_on_offer(_KEY)
        name = self.reveal.name
        if self.reveal.with_figures:
            thing.secrecy = None
            line = f"The Gamekeeper reveals {name} in full."
        else:
            shown = thing.secrecy.revealed_fields if thing.secrecy else []
            thing.secrecy = Secrecy(revealed_fields=sorted({*shown, "name"}))
            line = f"The Gamekeeper reveals {name}."
        with roll.if_known(scene):
            roll.tell(lambda _: line)
