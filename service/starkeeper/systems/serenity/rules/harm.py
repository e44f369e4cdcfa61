"""What damage does to a body, in a fight or out of one: stun, wounds, shock, passing out, bleeding and dying."""

from starkeeper.core.wording import counted
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.news import Weight, harm_to
from starkeeper.gen.serenity.v1.character_pb import Character, Condition
from starkeeper.gen.serenity.v1.fight_pb import Damage
from starkeeper.secrecy.subjects import NOBODY
from starkeeper.systems.serenity.rules.characters import injuries_of
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.people import Person, report
from starkeeper.systems.serenity.rules.pools import endurance
from starkeeper.systems.serenity.rules.rolls import check
from starkeeper.systems.serenity.rules.steps import AVERAGE, LEVEL

MOST_DAMAGE = 1000
TURNS_PER_MINUTE = 20
AWAKE = (Condition.ACTIVE, Condition.INCAPACITATED)


def split_basic(points: int) -> tuple[int, int]:
    """Return stun and wounds: half each, and the odd point is stun."""
    return points - points // 2, points // 2


def report_condition(person: Person, before: Condition, roll: Narrator) -> None:
    """Narrate a change of condition. Anyone sees a fall or a recovery, but a concealed condition is not named."""
    now = person.sheet.condition
    noticed = ""
    if before == Condition.ACTIVE:
        noticed = "falls"
    elif now == Condition.ACTIVE:
        noticed = "gets up"
    report(person, f"is {now.name.lower()}", noticed, roll, Weight.FALL)


def worsen(person: Person, condition: Condition, roll: Narrator) -> None:
    """Set the condition, unless theirs is already as bad. Conditions are numbered from best to worst."""
    if condition > (before := person.sheet.condition):
        person.sheet.condition = condition
        report_condition(person, before, roll)


def suffer(person: Person, stun: int, wounds: int, house: House, roll: Narrator) -> Damage:
    character = person.sheet
    damage = Damage(stun=stun, wounds=wounds) if character.condition in AWAKE else Damage(shock=stun, wounds=wounds)
    character.stun = min(MOST_DAMAGE, character.stun + damage.stun)
    character.shock = min(MOST_DAMAGE, character.shock + damage.shock)
    character.wounds = min(MOST_DAMAGE, character.wounds + wounds)
    if roll.explains:
        taken = f"{stun} {'shock' if damage.shock else 'stun'} and {counted(wounds, 'wound')}"
        state = f"stun {character.stun}, wounds {character.wounds}, Life Points {character.life_points}"
        left = max(0, character.life_points - character.stun - character.wounds)
        gist = f"{person.name} takes {taken}: Life Points {left} of {character.life_points}."
        roll.tell(harm_to(person, f"{person.name} takes {taken} ({state}).", gist))
    if wounds and character.injuries is not None:
        character.injuries.on_the_mend = False
    if wounds and character.wounds >= character.life_points:
        roll.cite("dying-rolls")
        worsen(person, house.mortally_wounded, roll)
    return damage


def overwhelming_damage(character: Character, house: House) -> int:
    """Return the total of stun and wounds at which they must roll to stay conscious."""
    return character.life_points + 1 if house.pass_out_above_life_points else character.life_points


def overwhelmed(character: Character, house: House) -> bool:
    return character.stun + character.wounds >= overwhelming_damage(character, house)


def stay_awake(person: Person, earlier_rolls: int, house: House, roll: Narrator) -> None:
    roll.cite("passing-out")
    if not check(endurance(person, house), AVERAGE + LEVEL * earlier_rolls, "staying conscious", roll).success:
        worsen(person, Condition.UNCONSCIOUS, roll)


def bleed(person: Person, house: House, roll: Narrator) -> Damage:
    roll.cite("bleeding")
    points = roll.die(2, "bleeding", by=NOBODY, about=[person])
    roll.say(f"{person.name} bleeds for {points} (d2) basic damage.", about=[person])
    return suffer(person, *split_basic(points), house, roll)


def cling_to_life(person: Person, house: House, roll: Narrator) -> None:
    """Make the Endurance roll that the dying make each minute."""
    roll.cite("dying")
    hurt = injuries_of(person.sheet)
    difficulty = house.dying_difficulty + LEVEL * hurt.dying_rolls
    if check(endurance(person, house), difficulty, "staying alive", roll).success:
        hurt.dying_rolls += 1
    else:
        worsen(person, Condition.DEAD, roll)
