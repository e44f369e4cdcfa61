"""A small crew, which counts its officers among its members (rulings `small-crews` and `officer-casualties`).

A hand is a crew member with no character sheet. `crew.health` is the fit hands plus the officers who are up. Officers
are hurt and healed on their own sheets, so the crew stores how many of them it last counted.
"""

from starkeeper.engine.narrator import Narrator
from starkeeper.engine.news import Weight
from starkeeper.gen.onedice.v1.character_pb import Character, Condition
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_options_pb import ShipOptions
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipCrew
from starkeeper.systems.onedice.rules.characters import person
from starkeeper.systems.onedice.rules.healing import injuries_of
from starkeeper.systems.onedice.rules.telling import tell, tell_figures

SMALL_CREW = 15


def officers_up(crew: ShipCrew) -> int:
    return max(0, crew.officers - crew.officers_down)


def hands(crew: ShipCrew) -> int:
    """Return how many hands are fit for duty."""
    return max(0, crew.health - officers_up(crew))


def berths(crew: ShipCrew) -> int:
    """Return the size of crew at which the ship stops signing on hands."""
    return max(crew.fewest, crew.officers) if crew.officers and crew.fewest else crew.max_health


def counted_officers(ship: Ship) -> list[Character]:
    """Return the officers who count towards a small crew. The dead and the concealed do not."""
    aboard = (officer.character for officer in ship.officers)
    living = [one for one in aboard if one and one.secrecy is None and one.condition != Condition.DEAD]
    return living[: ship.crew.max_health if ship.crew else 0]


def take_count(ship: Ship, options: Options | None) -> None:
    """Update a crew's numbers from the present state of its officers, if the crew is small."""
    if not (crew := ship.crew) or not (ship.officers or crew.officers):
        return
    rules = (options and options.ships) or ShipOptions()
    if crew.max_health <= (rules.small_crew if rules.has_field("small_crew") else SMALL_CREW):
        recount(ship)
    else:
        _stop_counting(crew)


def _stop_counting(crew: ShipCrew) -> None:
    crew.clear_field("officers")
    crew.clear_field("officers_down")


def recount(ship: Ship) -> None:
    """Update the numbers of a crew that is known to be small."""
    crew = ship.crew
    officers = counted_officers(ship)
    if not crew or not (officers or crew.officers):
        return
    room = crew.max_health - len(officers)
    fit_hands = min(room, _hands_beside(crew, len(officers)))
    up = sum(one.condition == Condition.ACTIVE for one in officers)
    crew.health = fit_hands + up
    crew.casualties = min(crew.casualties, room - fit_hands)
    crew.officers = len(officers)
    crew.officers_down = len(officers) - up


def _hands_beside(crew: ShipCrew, officers: int) -> int:
    """Return how many hands remain once any new officers have taken their berths."""
    if not crew.officers and crew.fewest and crew.health == crew.max_health:
        return max(0, crew.fewest - officers)
    if not crew.has_field("officers"):
        return max(0, crew.health - officers)
    empty = max(0, (crew.fewest or crew.max_health) - hands(crew) - crew.casualties - crew.officers)
    displaced = max(0, officers - crew.officers - empty)
    return max(0, hands(crew) - displaced)


def share_out(ship: Ship, casualties: int, options: Options) -> tuple[int, list[tuple[Character, int]]]:
    """Return how many hands are put out of action, and the damage to each officer who takes any."""
    assert ship.crew is not None
    up = [one for one in counted_officers(ship) if one.condition == Condition.ACTIVE]
    up.sort(key=lambda one: -one.health)
    fit_hands = hands(ship.crew)
    lost = min(fit_hands, casualties * fit_hands // max(1, fit_hands + len(up)))
    each = (options.ships or ShipOptions()).officer_damage or 1
    left = casualties - lost
    damage = [0] * len(up)
    while left and (standing := [place for place, one in enumerate(up) if damage[place] < one.health]):
        for place in standing[:left]:
            damage[place] += each
        left -= len(standing[:left])
    return min(fit_hands, lost + left), [(one, taken) for one, taken in zip(up, damage, strict=True) if taken]


def wound(officer: Character, damage: int, roll: Narrator) -> None:
    officer.health = max(0, officer.health - damage)
    injuries = injuries_of(officer)
    injuries.wounds = min(injuries.wounds + 1, 100_000)
    if not officer.health:
        officer.condition = Condition.UNCONSCIOUS
    if roll.explains:
        deed = f"takes {damage} damage: Health {officer.health} of {officer.max_health}"
        tell_figures(roll, person(officer), deed, "is hurt", Weight.HARM)
        if not officer.health:
            tell(roll, person(officer), "falls unconscious, and is off duty until healed", Weight.FALL)


def blow_up(officer: Character, roll: Narrator) -> None:
    officer.health = 0
    injuries_of(officer).non_lethal = 0
    officer.condition = Condition.DEAD if officer.npc else Condition.DYING
    deed = "dies in the wreck" if officer.npc else "is dying in the wreck, and must be stabilised or cheat death"
    tell(roll, person(officer), deed, Weight.FALL)
