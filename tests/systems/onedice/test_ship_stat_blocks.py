import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from starkeeper.core.errors import CallError
from starkeeper.gen.onedice.v1.ship_pb import Ship, ShipSize, ShipTechLevel, ShipWeaponKind
from starkeeper.systems.onedice.rules.ships.catalog import MODELS
from starkeeper.systems.onedice.rules.ships.figures import ready_ship
from starkeeper.systems.onedice.rules.stat_blocks.ship_writing import format_ship
from starkeeper.systems.onedice.rules.stat_blocks.ships import is_ship_block, parse_ship
from support.calls import call_message

CLEAN = (
    "Basic Medium Military Spaceship, S 7 Q 7 H 20 D 10 Mv 4 Ju -/1 Ca 10 Cr 1/15 Sz med Lv Basic/E "
    "Wp 4 Conventional Torpedoes/Conventional Weapon Array/2 fighters Cost 10 Million"
)
HULL = "Gull, S 5 Q 4 H 15 D 8 Sz med "


def test_a_block_gives_its_figures():
    ship, warnings = parse_ship(CLEAN + "+ Old, but sound.")
    assert (ship.strong, ship.quick, ship.max_health, ship.defence, ship.move) == (7, 7, 20, 10, 4)
    assert (ship.jump, ship.early_jump, ship.cargo_capacity, ship.cost) == (1, True, 10, 10_000_000)
    assert (ship.crew.strong, ship.crew.health, ship.size) == (1, 15, ShipSize.MEDIUM)
    assert [(weapon.name, weapon.count) for weapon in ship.weapons] == [
        ("Conventional Torpedoes", 4),
        ("Conventional Weapon Array", 0),
    ]
    assert (ship.craft[0].count, ship.notes, warnings) == (2, "Old, but sound.", [])
    assert format_ship(ship) == CLEAN


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("Conventional", "Convenonal"),
        ("fighters", "ghters"),
        ("fighters", "ﬁghters"),
        ("Weapon", "Weap on"),
        ("Weapon", "Weap-\non"),
        ("Spaceship,", "Spaceship ,"),
        ("Spaceship,", "Spaceship"),
        (" ", "\u00a0"),
        (" ", "\r\n"),
        (" ", "\t"),
        ("-/1", "–/1"),
        ("Torpedoes/", "Torpedoes and "),
        ("Torpedoes/", "Torpedoes/ "),
        ("S 7 Q 7 H 20 D 10 Mv 4", "S7, Q7, H20, D10, Mv4,"),
        ("S 7 Q 7", "s: 7 q: 7"),
        ("Sz med", "Sz Medium"),
        ("10 Million", "10,000,000"),
        ("Basic Medium", "\ufeffbasic medium"),
    ],
)
def test_a_block_reads_the_same_as_people_paste_it(clean, typed):
    assert is_ship_block(CLEAN.replace(clean, typed))
    assert parse_ship(CLEAN.replace(clean, typed)) == parse_ship(CLEAN)


@pytest.mark.parametrize(
    ("line", "fewest", "heads", "strong", "others"),
    [("4-10", 4, 10, 1, 0), ("1 or 2", 1, 2, 0, 0), ("6", 0, 6, 0, 0), ("4/40 (populaon 20,000+)", 0, 40, 4, 20_000)],
)
def test_every_form_of_crew_is_read(line, fewest, heads, strong, others):
    crew = parse_ship(f"{HULL}Cr {line}")[0].crew
    assert (crew.fewest, crew.max_health, crew.strong, crew.population) == (fewest, heads, strong, others)


def test_a_book_name_gets_back_its_ligatures_but_another_is_left_alone():
    assert parse_ship(HULL.replace("Gull", "Baleship"))[0].name == "Battleship"
    assert parse_ship(HULL.replace("Gull", "Lighter"))[0].name == "Lighter"


def test_strange_weapons_are_read_with_a_warning():
    ship, warnings = parse_ship(HULL + "Cr n/a Wp Sonic Torpedoes/Chewer (Damage 20) It hums.")
    kinds = [(weapon.kind, weapon.count, weapon.damage) for weapon in ship.weapons]
    assert kinds == [(ShipWeaponKind.ENERGY_TORPEDOES, 6, 0), (ShipWeaponKind.CONTACT, 0, 20)]
    assert (ship.crew, ship.tech_level, ship.notes, len(warnings)) == (None, ShipTechLevel.ADVANCED, "It hums.", 3)


@pytest.mark.parametrize(
    "tail",
    [
        *("Mv fast", "Mv 2.5", "Ca 50 000", "Cost 5.000", "Cr 10/ Cost 5", "Armoured Mv 3", "Sys Shields 10"),
        *("Wp Harpoon", "Wp Machine Guns", "Wp Railgun (Damage 3)", "Wp 4 Torpedoes"),
    ],
)
def test_a_ship_with_a_figure_or_weapon_in_doubt_is_not_read(tail):
    with pytest.raises(CallError, match=r"be read|not clear"):
        parse_ship(HULL + tail)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Gull, S 5 Q 4 H 15 Sz med", "needs D"),
        (HULL.replace("S 5", "S 500"), "Strong must be from 0 to 100"),
        ("Gull Sz med", "S 5 Q 5"),
    ],
)
def test_a_bad_block_says_what_is_wrong(text, cause):
    with pytest.raises(CallError, match=cause):
        parse_ship(text)


def test_characters_and_vehicles_are_not_ships():
    assert not is_ship_block("Airboat, S 3 Q 4 H 10 D 5 Mv 50 Cr 1/8 Cost 30,000+")
    assert not is_ship_block("Smuggler S 2, C 2, Q 2, H 6, D 6, Mv 20, Sk Trade 2 X 18 Born ca 2200 on Luna.")


@pytest.mark.parametrize("model", [model.name for model in MODELS])
def test_every_book_ship_is_written_and_read_back(model):
    ship = ready_ship(Ship(model=model))
    assert parse_ship(format_ship(ship)) == (ship, [])


def test_improvements_survive_being_written():
    names = ["Shields 10", "Cloaking Device 4", "Improved Tractor Beam", "Counter Barrage", "Advanced Sickbay"]
    request = {"model": "Precursor Ship", "improvements": [{"name": name} for name in [*names, "Warp Reactor"]]}
    ship = call_message("onedice/ships:build", request).ship
    assert parse_ship(format_ship(ship))[0].fittings == ship.fittings


@settings(max_examples=100, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from([*CLEAN.split(), "Sys", "(", ")", "9" * 9, "9" * 40, "0", "/", "٣", "(Damage"]), max_size=12
    )
)
def test_any_text_is_read_or_refused(words):
    try:
        ship, _ = parse_ship(HULL + " ".join(words))
    except CallError as error:
        assert error.reason in ("INVALID_FIELD", "INVALID_STATE")  # noqa: PT017 - either outcome is right
    else:
        assert (ship.strong, ship.max_health) == (5, 15)


def test_a_huge_creature_is_written_and_read_back():
    beast, _ = parse_ship("Kraken, S 9 Q 4 H 12 D 7 Sz huge Wp Jaws (Damage 2) Sys (Creature, Skill 1)")
    assert (beast.creature, beast.skill) == (True, 1)
    assert parse_ship(format_ship(beast))[0] == beast


@pytest.mark.parametrize(
    ("price", "cost"),
    [("2 M", 2_000_000), ("1.5 mil", 1_500_000), ("2MCr", 2_000_000), ("30 k", 30_000), ("9 M-class", 9)],
)
def test_a_price_keeps_its_scale(price, cost):
    assert parse_ship(f"{HULL}Cost {price}")[0].cost == cost


def test_a_number_of_arrays_is_not_dropped_in_silence():
    _, warnings = parse_ship(f"{HULL}Wp 2 Energy Weapon Array")
    assert warnings == ['"2 Energy Weapon Array" is read as one weapon, since only torpedoes have a number.']
