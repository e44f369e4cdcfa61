"""Space Rock's printed pieces for the table: cribs, name tents, chits, station cards and the turn tracker."""

from collections.abc import Sequence
from typing import Any

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import listing
from starkeeper.engine.data import load_data
from starkeeper.engine.prints import GamePieces
from starkeeper.gen.spacerock.v1.options_pb import Options
from starkeeper.gen.spacerock.v1.ship_pb import Ship
from starkeeper.systems.spacerock import catalog
from starkeeper.systems.spacerock.prints.departments import DEPARTMENTS, Actions, saves, station_cards
from starkeeper.systems.spacerock.prints.mat import Reminders, topic_blocks
from starkeeper.systems.spacerock.rules import ships
from starkeeper.systems.spacerock.rules.attacks import by_size
from starkeeper.systems.spacerock.rules.figures import ready
from starkeeper_pdf import blocks as b
from starkeeper_pdf.chits import Chits
from starkeeper_pdf.report import Section
from starkeeper_pdf.tents import Tent
from starkeeper_pdf.tracker import Tracker

_USUAL_ENERGY = 10
_USUAL_FUEL_RODS = 4
_MARKERS = [
    Chits("Evading", 4, "Damage to it is impaired"),
    Chits("Boosting", 4, "Its attacks are impaired"),
    Chits("Screened", 2, "The next attack on it is impaired"),
    Chits("Damaged", 6, "This module does not work"),
    Chits("Jammed", 1, "No weapon fires"),
]
_STEPS = [
    ("Declare", "Everyone on the side says what they will do."),
    ("Command", "Encourage someone, for a fatigue."),
    ("Engineering", "Boost a department or the shields, for 1 energy."),
    ("Repairs", "Mend d4 of a score."),
    ("Systems", "Astrogate, or activate a module."),
    ("Piloting", "Fly, and make one manoeuvre."),
    ("Weapons", "Roll damage: armour, then shields, then HUL."),
    (
        "Other side",
        "After the crew, the enemy starts from step 1. After the enemy, black holes pull and the round ends.",
    ),
]


def _size_effects(ship: Ship, options: Options) -> Actions:
    """Say what this ship's size does to its attacks on each other size."""
    targets: dict[str, list[str]] = {}
    for size in catalog.sizes(options):
        conditions = by_size(ship, Ship(size_class=size.size_class), options)
        effects = {
            "Your attacks do nothing.": conditions.ignored,
            "Your attacks are enhanced, pass shields and are always critical.": conditions.overwhelming,
            "Your attacks are impaired.": conditions.impaired,
            "Your attacks are enhanced.": conditions.enhanced,
        }
        if effect := next((words for words, holds in effects.items() if holds), ""):
            targets.setdefault(effect, []).append(size.name)
    return {f"Against {listing(sizes, 'or')}": effect for effect, sizes in targets.items()}


def _rules(ship: Ship, options: Options) -> list[b.Block]:
    hull_only = "passes shields" if options.hull_only_skips_shields else "does nothing while shields are up"
    damage = {
        "Impaired, enhanced": "Roll d4, or d12. Together they cancel.",
        "From behind": "The die is one size larger, unless impaired.",
        **_size_effects(ship, options),
        "A hit": f"Take off armour (3 at most), then shields, then HUL. A hull-only weapon {hull_only}.",
        "Critical damage": "After losing HUL, ENG or SYS, save against what is left, or a random module is damaged. "
        "Damaged twice is destroyed.",
        "At 0": "HUL: destroyed. ENG: it cannot move. SYS: no module works.",
    }
    anyone = {
        "Save": "Roll d20 at or under the score. A 1 passes, and a 20 fails.",
        "Change department": "It is free in your fighter." if ships.is_fighter(ship) else "It takes your turn.",
        "Repair": "Use your turn to mend d4 of a score. With only the kit or only the training, make a WIL save.",
    }
    return [b.Heading("Anyone"), *b.entries(anyone), b.Heading("Attacks and damage"), *b.entries(damage)]


def _hazards() -> list[b.Block]:
    topic = next(one for one in load_data("spacerock", "mat", Reminders).rules if one.title == "Hazards")
    return topic_blocks(topic)


def _crib(ship: Ship, options: Options | None) -> Section:
    numbers = {"HUL": ship.max_hull, "ENG": ship.max_engines, "SYS": ship.max_systems, "Shields": ship.max_shields}
    numbers |= {"Armour": ship.armour, "Movement": ship.movement, "Inertia": ship.inertia}
    topics = []
    for department, actions in DEPARTMENTS.items():
        staff = [member for member in ship.crew if member.department == department]
        note = "; ".join(f"{one.name}: DEX {one.dexterity}, WIL {one.willpower}" for one in staff[:2])
        topics.append([b.Heading(enum_words(department), note=note), *b.entries(actions(ship))])
    piloting, engineering, systems, weapons, command = topics
    columns = [
        [*piloting, *engineering, *systems, *weapons, *command],
        [*_rules(ship, options or Options()), *_hazards()],
    ]
    blocks: list[b.Block] = [b.Figures([b.Figure(name, str(value)) for name, value in numbers.items()])]
    blocks += [b.Columns(columns), b.Heading("Notes"), b.WriteIn(1, fill=True)]
    return Section(ships.called(ship), blocks, "What you can do: one action for each department", one_page=True)


def _tents(ship: Ship, _: Options | None) -> list[Tent]:
    """Return a name tent for each played crew member.

    If all are unplayed hired hands, each in a department gets one.
    """
    played = [member for member in ship.crew if member.controllers or not member.hired]
    played = played or [member for member in ship.crew if member.department]
    return [Tent(one.name, enum_words(one.department) if one.department else ship.name, saves(one)) for one in played]


def _chits(fleet: Sequence[Any], _: Options | None) -> list[Chits]:
    energy = sum(ship.max_energy for ship in fleet) if fleet else _USUAL_ENERGY
    rods = sum(ship.fuel_rods for ship in fleet) if fleet else _USUAL_FUEL_RODS
    return [Chits("Energy", energy), Chits("Fatigue", 2 * ships.MOST_FATIGUE), Chits("Fuel rod", rods), *_MARKERS]


def _tracker(_: Options | None) -> Tracker:
    return Tracker("The crew goes first. Its pilot makes a DEX save, or the ship sits out round 1.", _STEPS)


PIECES = GamePieces(ready, _chits, _tracker, cribs={Ship: _crib}, tents={Ship: _tents}, stations={Ship: station_cards})
