"""TEMPORARY: lets the games that are not yet on the new narrator run. Deleted with old_play.py and old_forecast.py."""
# mypy: ignore-errors

from contextlib import nullcontext

from starkeeper.engine.narrator import Narrator
from starkeeper.secrecy.subjects import Subject

_say, _die, _secretly = Narrator.say, Narrator.die, Narrator.secretly


def say(self, line, *, about=(), plain=None, secret=False):
    with _secretly(self) if secret else nullcontext():
        _say(self, line, about=about, plain=plain)


def die(self, sides, purpose, *, by=None, about=(), secret=False):
    by = by or self.actor
    return _die(self, sides, purpose, by=Subject(by, "") if isinstance(by, str) else by, about=about, secret=secret)


Narrator.say, Narrator.die = say, die
Narrator.secretly = lambda self, when=True: _secretly(self) if when else nullcontext()
