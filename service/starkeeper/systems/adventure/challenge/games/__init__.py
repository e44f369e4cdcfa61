"""The seventeen challenges, in the book's order."""

from typing import Any

from starkeeper.systems.adventure.challenge.game import Game
from starkeeper.systems.adventure.challenge.games.animal_handling import AnimalHandling
from starkeeper.systems.adventure.challenge.games.comms import Comms
from starkeeper.systems.adventure.challenge.games.diagnosis import Diagnosis
from starkeeper.systems.adventure.challenge.games.engineering import Engineering
from starkeeper.systems.adventure.challenge.games.guard import Guard
from starkeeper.systems.adventure.challenge.games.helm import Helm
from starkeeper.systems.adventure.challenge.games.investigation import Investigation
from starkeeper.systems.adventure.challenge.games.negotiation import Negotiation
from starkeeper.systems.adventure.challenge.games.race import Race
from starkeeper.systems.adventure.challenge.games.reconnaissance import Reconnaissance
from starkeeper.systems.adventure.challenge.games.scanner import Scanner
from starkeeper.systems.adventure.challenge.games.slicing import Slicing
from starkeeper.systems.adventure.challenge.games.speech import Speech
from starkeeper.systems.adventure.challenge.games.stabilization import Stabilization
from starkeeper.systems.adventure.challenge.games.survival import Survival
from starkeeper.systems.adventure.challenge.games.tracking import Tracking
from starkeeper.systems.adventure.challenge.games.travel import Travel

GAMES: tuple[type[Game[Any, Any]], ...] = (
    Race,
    Comms,
    Speech,
    Negotiation,
    Engineering,
    Guard,
    Helm,
    Investigation,
    Diagnosis,
    Stabilization,
    Scanner,
    Reconnaissance,
    AnimalHandling,
    Survival,
    Tracking,
    Travel,
    Slicing,
)
