"""The seventeen challenges, in the book's order."""

from typing import Any

from starkeeper.systems.adventure.challenges.animal_handling import AnimalHandling
from starkeeper.systems.adventure.challenges.comms import Comms
from starkeeper.systems.adventure.challenges.diagnosis import Diagnosis
from starkeeper.systems.adventure.challenges.engineering import Engineering
from starkeeper.systems.adventure.challenges.guard import Guard
from starkeeper.systems.adventure.challenges.helm import Helm
from starkeeper.systems.adventure.challenges.investigation import Investigation
from starkeeper.systems.adventure.challenges.negotiation import Negotiation
from starkeeper.systems.adventure.challenges.race import Race
from starkeeper.systems.adventure.challenges.reconnaissance import Reconnaissance
from starkeeper.systems.adventure.challenges.scanner import Scanner
from starkeeper.systems.adventure.challenges.slicing import Slicing
from starkeeper.systems.adventure.challenges.speech import Speech
from starkeeper.systems.adventure.challenges.stabilization import Stabilization
from starkeeper.systems.adventure.challenges.survival import Survival
from starkeeper.systems.adventure.challenges.tracking import Tracking
from starkeeper.systems.adventure.challenges.travel import Travel
from starkeeper.systems.adventure.game import Game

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
