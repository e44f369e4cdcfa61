"""The Gamekeeper's command for automatic play, which every scene has."""

from collections.abc import Sequence

from starkeeper.engine.play import is_gamekeepers
from starkeeper.engine.views.offers import Group, Offer, Option, choice
from starkeeper.gen.v1.play_pb import AutoPlay
from starkeeper.gen.v1.view_service_pb import RunCommandRequest
from starkeeper.secrecy.subjects import Subject

KEY, HOW_FAR, TO_END = "auto", "howFar", "end"
GAMEKEEPER = Group("Gamekeeper", "gamekeeper")
"""The group of the Gamekeeper's own commands."""
FINISH = Offer(
    KEY,
    "Finish it",
    lambda _: AutoPlay.ACTION,
    help="A change to someone's sheet has decided it. This plays its end.",
    group=GAMEKEEPER,
)


def automatic_play(waiting: Sequence[Subject], is_alone: bool) -> Offer:
    options = [
        Option("action", "One action", AutoPlay.ACTION),
        Option("round", "The rest of the round, for everyone", AutoPlay.ROUND),
        Option(TO_END, "To the end, for everyone", AutoPlay.TO_END),
    ]
    if any(map(is_gamekeepers, waiting)):
        label = "The other side, until I must choose" if is_alone else "My own pieces, until a player must choose"
        options.insert(0, Option("mine", label, AutoPlay.GAMEKEEPERS))
    return Offer(
        KEY,
        "Play automatically",
        lambda answers: answers[HOW_FAR],
        help="Those whose turn it is choose for themselves.",
        group=GAMEKEEPER,
        questions=[choice(HOW_FAR, "How far", options, checked=False)],
    )


def plays_to_the_end(request: RunCommandRequest) -> bool:
    how_far = request.inputs.fields.get(HOW_FAR) if request.inputs else None
    return (
        request.command_id == KEY and how_far is not None and how_far.kind is not None and how_far.kind.value == TO_END
    )
