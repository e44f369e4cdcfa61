"""The terms that challenges branch on. Stored states and callers' actions hold these values, so none may change."""

from enum import StrEnum


class Result(StrEnum):
    """A result of a challenge die, by its `key` in `challenges.toml`. Each is under the first challenge that has it."""

    # Race
    DASH = "Dash"
    DASH_TWICE = "Dash x2"
    OBSTACLE = "Obstacle"
    RISK = "Risk"
    COMPETITOR = "Competitor"
    SHORTCUT = "Shortcut"
    INTERFERENCE = "Interference"

    # Comms
    COMMUNICATE = "Communicate"
    COMMUNICATE_TWICE = "Communicate x2"
    SMILES = "Smiles"
    FROWNS = "Frowns"
    SOFT_EYES = "Soft Eyes"
    EYES_WIDEN = "Eyes Widen"
    NO_EXPRESSION = "No Expression"

    # Speech and Negotiation
    PROGRESS = "Progress"
    PROGRESS_TWICE = "Progress x2"
    SOCIAL = "Social"
    MILITARY = "Military"
    ECONOMIC = "Economic"
    RELIGIOUS = "Religious"
    POLITICAL = "Political"

    # Engineering
    INSUFFICIENT_POWER = "Insufficient Power"
    FAULTY_WIRING = "Faulty Wiring"
    INSPIRATION = "Inspiration"
    MISSING_PARTS = "Missing Parts"
    INSTABILITY = "Instability"

    # Guard
    TIME_PASSES = "Time Passes"
    TIME_PASSES_TWICE = "Time Passes x2"
    NOTICE = "Notice"
    SLEEPY = "Sleepy"
    DISTRACTED = "Distracted"
    ENCOUNTER = "Encounter"

    # Helm
    CHECKPOINT = "Checkpoint"
    STARBOARD = "Intercepting (Starboard)"
    PORT = "Intercepting (Port)"
    INCOMING = "Incoming"
    PURSUING = "Pursuing"

    # Investigation
    SEARCH = "Search"
    SEARCH_TWICE = "Search x2"
    HINT = "Hint"
    BUSYBODY = "Busybody"

    # Diagnosis and Stabilization
    HEAL = "Heal"
    HEAL_TWICE = "Heal x2"
    FATIGUE = "Fatigue"
    ABNORMAL_TEMPERATURE = "Abnormal Temperature"
    TROUBLE_BREATHING = "Trouble Breathing"
    DIZZY = "Dizzy or Nauseated"
    PAIN = "Pain"

    # Scanner
    ANOMALY = "Anomaly"
    CREATURE = "Creature"
    SYSTEM = "System"
    NAV_DATA = "Nav Data"
    POWER = "Power"
    TREASURE = "Treasure"

    # Reconnaissance
    OBSERVATION = "Observe +1"
    GUARD = "Guard"
    NOISE = "Noise"
    SPOTTED = "Spotted"

    # Animal Handling and the wilderness
    TRACK = "Track"
    TRACK_TWICE = "Track x2"
    STORM = "Storm"
    FOOD = "Food"
    WATER = "Water"
    REST = "Rest"

    # Slicing
    COMPUTE = "Compute"
    COMPUTE_TWICE = "Compute x2"
    LINK = "Link"
    FIREWALL = "Firewall"
    TRACE = "Trace"
    DATA = "Data"
    ECM = "ECM"


class Step(StrEnum):
    """What play waits for, when that is not a result of the die. Either can be a state's `pending`."""

    MOVEMENT = "Movement"
    SPEED = "Speed"
    ACTIONS = "Actions"
    THEORY = "Theory"
    STUDY = "Study"
    DELAY = "Delay"
    CHECK = "Check"
    LOCK = "Lock"
    SLIP = "Slip"
    PLACE = "Place"
    CARE = "Care"
    BOLTING = "Bolting"
    ATTACKING = "Attacking"
    HIDING = "Hiding"


class Obstacle(StrEnum):
    """What blocks the way in an Investigation or a Reconnaissance."""

    LOCKED_DOOR = "Locked Door"
    PHYSICAL_BARRIER = "Physical Barrier"
    ANIMAL_GUARD = "Animal Guard"
    COMPUTER_SYSTEM = "Computer System"


class Find(StrEnum):
    """What a Scout can come upon, besides a Locked Door."""

    KEY = "Key"
    NOISE_EVENT = "Noise Event"
    TREASURE = "Treasure"


class Stance(StrEnum):
    """How a Guard spends a round."""

    SEARCH = "Search"
    PATROL = "Patrol"
    OBSERVE = "Observe"
    REST = "Rest"


class Driving(StrEnum):
    """How a vehicle takes an Obstacle in a race."""

    EVASION = "Evasion"
    RAMMING = "Ramming"


PROGRESS = (Result.PROGRESS, Result.PROGRESS_TWICE)
TRACKS = (Result.TRACK, Result.TRACK_TWICE)
_DOUBLED = {
    Result.DASH_TWICE,
    Result.COMMUNICATE_TWICE,
    Result.PROGRESS_TWICE,
    Result.TIME_PASSES_TWICE,
    Result.SEARCH_TWICE,
    Result.HEAL_TWICE,
    Result.TRACK_TWICE,
    Result.COMPUTE_TWICE,
}


def steps(result: str) -> int:
    """Return 2 for a doubled result, such as Dash x2, and otherwise 1."""
    return 2 if result in _DOUBLED else 1
