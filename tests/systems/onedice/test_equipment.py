import pytest

from starkeeper.gen.onedice.v1.character_pb import Character, Gravity
from starkeeper.gen.onedice.v1.equipment_pb import Gear, Weapon
from starkeeper.systems.onedice.catalog import GEAR, WEAPONS
from starkeeper.systems.onedice.rules.characters import effective_move, ready, weapon_range
from starkeeper.systems.onedice.rules.checks import weapon_attempt
from starkeeper.systems.onedice.rules.skills import book_skill


def grey(**more):
    return ready(Character(strong=3, clever=1, quick=2, skills={"Shooting": 1, "Throw": 2}, **more))


@pytest.mark.parametrize(
    ("gravity", "ordinary", "native"),
    [("UNSPECIFIED", 20, 20), ("STANDARD", 20, 40), ("HIGH", 1, 20), ("LOW", 40, 60), ("ZERO", 40, 60)],
)
def test_move_in_each_gravity(gravity, ordinary, native):
    moves = [effective_move(grey(high_gravity_native=born), Gravity[gravity]) for born in (False, True)]
    assert moves == [ordinary, native]


def test_thrown_ranges_are_multiples_of_strong():
    thrower = grey(weapons=[Weapon(name=name) for name in ("Dagger", "Hatchet", "Knife", "Bow", "Sword")])
    assert [weapon_range(thrower, weapon) for weapon in thrower.weapons] == [9, 6, 3, 25, 0]
    assert [weapon_attempt(thrower, thrower.weapons[0], thrown=thrown).bonus for thrown in (False, True)] == [3, 4]


def test_attachments_help_only_their_own_weapon():
    rifle = Weapon(name="Laser Rifle", attachments=[Gear(name="Sights"), Gear(name="Gyro Stabiliser")])
    shooter = grey(weapons=[rifle, Weapon(name="Laser Pistol")], gear=[Gear(name="Sights")])
    assert [weapon_attempt(shooter, weapon).bonus for weapon in shooter.weapons] == [5, 2]


def test_a_character_with_everything_is_unchanged_by_a_second_call():
    loaded = grey(gear=[Gear(name=item.name) for item in GEAR], weapons=[Weapon(name=each.name) for each in WEAPONS])
    first = loaded.to_json()
    assert ready(Character.from_json(first)) == Character.from_json(first)
    # Strong 5 gives 15, the Universal Suit 2, the better shield 2 and the toughest skin 3.
    assert loaded.effective.defence == 22


def test_the_catalogues_name_only_what_exists():
    skills = [weapon.skill for weapon in WEAPONS] + [
        name for item in GEAR if item.effects for name in item.effects.skills
    ]
    assert [name for name in skills if not book_skill(name)] == []
    assert {GEAR.find(name).category for weapon in WEAPONS for name in weapon.takes} == {"Attachment"}
