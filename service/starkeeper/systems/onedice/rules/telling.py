"""The usual sentences and refusals about people, worded for each reader."""

from starkeeper.core.errors import CallError, not_allowed
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.news import Weight, news_of
from starkeeper.secrecy.audience import addressed
from starkeeper.secrecy.subjects import Reader, Subject, Words


def sentence(reader: Reader, who: Subject, deed: str) -> str:
    """Return `Grey runs for it.` or `Guards run for it.`, given `runs for it`."""
    verb, space, rest = deed.partition(" ")
    return f"{reader.does(who, verb)}{space}{rest}."


def tell(roll: Narrator, who: Subject, deed: str, weight: Weight = Weight.ROUTINE) -> None:
    """Tell of a deed that shows no figures and names nobody else."""
    roll.tell(news_of(who, weight, lambda reader: sentence(reader, who, deed)))


def tell_figures(roll: Narrator, who: Subject, deed: str, noticed: str = "", weight: Weight = Weight.ROUTINE) -> None:
    """Tell of a deed that shows someone's figures. Readers who do not know the figures get `noticed`, if given."""

    def words(reader: Reader) -> str:
        told = deed if reader.knows(who) else noticed
        return told and sentence(reader, who, told)

    roll.tell(news_of(who, weight, words))


def refusal(reason: str, words: Words, field: str = "") -> CallError:
    """Return a refusal whose message is worded for each reader, so that it names only what they know."""
    gamekeeper = Reader()
    error = not_allowed(reason, gamekeeper.read(words), field)
    return addressed(error, about=gamekeeper.mentioned, plain=words)
