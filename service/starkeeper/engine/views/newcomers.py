"""Whether players may read the figures of someone whom the Gamekeeper brings into a scene."""

from collections.abc import Iterable

from starkeeper.engine.views.offers import Answers, Question, flag
from starkeeper.gen.v1.records_pb import Secrecy
from starkeeper.secrecy.subjects import Subject

_KEY = "showFigures"


def ask_to_show_figures(present: Iterable[Subject]) -> Question:
    """Ask whether players see a newcomer's figures. The default is no if any foe's figures are concealed."""
    is_all_open = not any(map(_is_partly_known, present))
    return flag(_KEY, "Show the players its figures, as well as its name", default=is_all_open)


def _is_partly_known(one: Subject) -> bool:
    return one.secrecy is not None and not one.controllers


def newcomers_secrecy(answers: Answers, *, hidden: bool = False) -> Secrecy | None:
    if not answers[_KEY]:
        return Secrecy(hidden=hidden, revealed_fields=["name"])
    return Secrecy(hidden=True) if hidden else None
