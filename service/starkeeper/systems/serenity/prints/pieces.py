"""Serenity's printed table pieces: chits, a tracker, name tents, cribs and station cards."""

from collections.abc import Sequence
from typing import Any

from starkeeper.core.messages import enum_words
from starkeeper.engine.prints import GamePieces
from starkeeper.gen.serenity.v1.character_pb import Character
from starkeeper.gen.serenity.v1.options_pb import Options
from starkeeper.gen.serenity.v1.ship_pb import Ship
from starkeeper.systems.serenity.prints.crib import crib, figures, initiative
from starkeeper.systems.serenity.prints.station_cards import station_cards
from starkeeper.systems.serenity.rules.characters import MOST_PLOT_POINTS, ready, ready_ship
from starkeeper.systems.serenity.rules.house import House
from starkeeper_pdf.chits import Chits
from starkeeper_pdf.tents import Tent
from starkeeper_pdf.tracker import Tracker

_USUAL_PLAYERS = 6
_MARKERS = [
    Chits("Cover", 6, "+4, 8, 12 or 16 to defence against shots"),
    Chits("No dodge", 6, "Innate defence only"),
    Chits("Aiming", 3, "+1 step, and twice the range"),
    Chits("Prone", 3, "-1 step to dodge and close combat"),
    Chits("Wounded", 3, "-2 attribute steps"),
    Chits("Bleeding", 3, "d2 damage each turn of exertion"),
]


def _complete(thing: Character | Ship, options: Options | None) -> None:
    if isinstance(thing, Character):
        ready(thing, House(options))
    else:
        ready_ship(thing, "")


def _chits(things: Sequence[Any], _: Options | None) -> list[Chits]:
    """Return the markers, and enough plot point chits for every player to hold the maximum."""
    characters = [thing for thing in things if isinstance(thing, Character)]
    points = sum(one.plot_points if one.npc else MOST_PLOT_POINTS for one in characters)
    return [Chits("Plot point", points if characters else _USUAL_PLAYERS * MOST_PLOT_POINTS), *_MARKERS]


def _tracker(options: Options | None) -> Tracker:
    often = "each round" if House(options).initiative_each_round else "once"
    return Tracker(f"Roll Agility + Alertness {often}. Declare from the last place up, and act from the first down.")


def _tents(character: Character, options: Options | None) -> list[Tent]:
    return [Tent(character.name, enum_words(character.level) if character.level else "", figures(character, options))]


PIECES = GamePieces(
    _complete,
    _chits,
    _tracker,
    cribs={Character: crib},
    tents={Character: _tents},
    stations={Ship: station_cards},
    initiative={Character: initiative},
)
