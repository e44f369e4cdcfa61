"""The sections of a sheet, in words. A partly concealed sheet shows only its revealed fields, and derives nothing."""

from collections.abc import Iterator
from typing import Any

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import listing
from starkeeper.engine.views.pieces import section
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.mooks_pb import Mooks
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.vehicle_pb import Vehicle
from starkeeper.gen.v1.board_pb import Section
from starkeeper.secrecy.withheld import withheld_fields
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.fight.powers import POWERS
from starkeeper.systems.onedice.rules import afflictions, descriptions, equipment, experience, levels
from starkeeper.systems.onedice.rules.characters import effective_move, effective_strong, score, unshielded_defence
from starkeeper.systems.onedice.rules.skills import ability_for
from starkeeper.systems.onedice.rules.vehicles import collision_damage
from starkeeper.systems.onedice.views.campaign.money import facts as money_facts
from starkeeper.systems.onedice.views.people.kit_words import money, weapon_text

Line = tuple[str, object]


def character_facts(character: Character, options: Options | None) -> Iterator[Section]:
    if withheld_fields(character):
        yield from _glimpse(character)
    else:
        yield from _whole(character, options)
    yield from money_facts(character)
    yield section("Notes", ("Notes", character.notes), ("For the Gamekeeper", character.gamekeeper_notes))


def _whole(character: Character, options: Options | None) -> Iterator[Section]:
    yield section(
        "Abilities",
        ("Strong", _with_gear(effective_strong(character), character.strong)),
        ("Clever", character.clever),
        ("Quick", character.quick),
        ("Psi", character.psi or None),
    )
    yield section(
        "In a fight",
        ("Health", _left(character, "health")),
        ("Defence", _with_gear(unshielded_defence(character), character.defence)),
        ("Move", f"{effective_move(character):,} m a round"),
        ("Stunt Points", _left(character, "stunt_points") if character.max_stunt_points else None),
    )
    yield section("Skills", *(_skill(character, name) for name in character.skills if POWERS.get(name) is None))
    yield section("Psionics", *_powers(character), *_psi_left(character))
    weapons = equipment.weapons_to_hand(character, options) or [equipment.UNARMED]
    yield section("Weapons", *((weapon.name or "Weapon", weapon_text(weapon, character)) for weapon in weapons))
    yield section("Gear", *_money(character), *_gear(character, options))
    yield section("Traits", *descriptions.traits(character), *descriptions.limits(character))
    yield section("Background", *_background(character), *_progress(character, options))


def _glimpse(character: Character) -> Iterator[Section]:
    """Yield the sections for a character whom the viewer knows only in part."""
    has = character.has_field
    worn = character.effective
    yield section("Abilities", *_known(character, strong="Strong", clever="Clever", quick="Quick", psi="Psi"))
    yield section(
        "In a fight",
        ("Health", _left(character, "health")),
        ("Defence", worn.unshielded_defence or worn.defence if worn else None),
        ("Defence without gear", character.defence if has("defence") and not worn else None),
        ("Move", f"{worn.move:,} m a round" if worn else None),
        ("Move without gear", f"{character.move:,} m a round" if has("move") and not worn else None),
        ("Stunt Points", _left(character, "stunt_points")),
    )
    yield section("Skills", *((name, f"Rank {rank}") for name, rank in character.skills.items()))
    yield section("Weapons", *_weapons(character))
    yield section("Gear", *_money(character), *_gear(character, None))
    traits = descriptions.traits(Character(traits=character.traits, high_gravity_native=character.high_gravity_native))
    yield section("Traits", *traits, *descriptions.limits(character))
    yield section("Background", *_background(character), *_known(character, level="Level", experience="Experience"))
    yield _the_rest()


def _the_rest() -> Section:
    return section("Unknown", ("The rest", "The Gamekeeper has not revealed it"))


def _known(thing: Any, **labels: str) -> list[Line]:
    return [(label, f"{getattr(thing, name):,}") for name, label in labels.items() if thing.has_field(name)]


def _left(thing: Any, name: str) -> str:
    """Return `4 of 9`, or as much of it as is known."""
    now = getattr(thing, name) if thing.has_field(name) else None
    if not thing.has_field(f"max_{name}"):
        return "" if now is None else str(now)
    most = getattr(thing, f"max_{name}")
    return f"{most} when full" if now is None else f"{now} of {most}"


def _with_gear(figure: int, own: int) -> str:
    return str(figure) if figure == own else f"{figure} ({own} without gear)"


def _skill(character: Character, name: str) -> tuple[str, str]:
    ability = ability_for(name, character.skill_abilities)
    rank = character.skills[name]
    bonus = descriptions.roll_bonus(character, name, ability)
    gear = bonus - rank - score(character, ability)
    working = f"{enum_words(ability)} {score(character, ability)}, rank {rank}{f', gear {gear:+}' if gear else ''}"
    return name, f"{bonus:+} ({working})"


def _powers(character: Character) -> Iterator[Line]:
    for name in character.skills:
        if power := POWERS.get(name):
            yield name, f"{_skill(character, name)[1]}. {power.effect}"


def _psi_left(character: Character) -> Iterator[Line]:
    ills = character.afflictions
    if ills and (day := ills.psi_day):
        yield "Uses left today", f"{max(0, day.allowed - day.used)} of {day.allowed}"
    if equipment.carried_gear(character, "Psycoradicator"):
        most = afflictions.PSYCORADICATOR_USES
        yield "Psycoradicator", f"{max(0, most - (ills.psycoradicator_uses if ills else 0))} of {most} uses left"


def _weapons(holder: Character | Vehicle) -> list[Line]:
    return [(weapon.name or "Weapon", weapon_text(weapon)) for weapon in holder.weapons]


def _money(character: Character) -> list[Line]:
    return [("Money", money(character.credits))] if character.has_field("credits") else []


def _gear(character: Character, options: Options | None) -> Iterator[Line]:
    known = catalog.gear(options)
    for item, detail in zip(character.gear, descriptions.gear_details(character.gear), strict=True):
        name = item.name or "Gear"
        entry = known.get(name)
        what = detail or (entry and entry.description) or ("Fitted" if item.fitted else "Carried")
        yield f"{name} × {item.quantity:,}" if item.quantity > 1 else name, what


def _background(character: Character) -> list[Line]:
    return [("Species", character.species), ("Job", character.job), *_worth(character, "Defeating them earns")]


def _worth(foe: Character | Mooks, label: str) -> list[Line]:
    return [(label, f"{foe.experience_value:,} Experience")] if foe.experience_value else []


def _progress(character: Character, options: Options | None) -> Iterator[Line]:
    if not character.npc or character.experience:
        ahead = levels.table(options)[character.level - 1 :]
        goal = f"; level {character.level + 1} takes {ahead[0].experience:,}" if ahead else ""
        yield "Level", character.level
        yield "Experience", f"{character.experience:,}{goal}"
    yield "To spend", listing(experience.unspent_points(character))


def mook_facts(mooks: Mooks) -> Iterator[Section]:
    has = mooks.has_field
    is_whole = not withheld_fields(mooks)
    no_range = "Hand to hand" if is_whole else None
    together = f", and +{mooks.count // 2} for their numbers" if mooks.count > 1 else ""
    yield section(
        "In a fight",
        *_known(mooks, count="Still standing"),
        ("Combat", f"+{mooks.combat} to attacks{together}" if has("combat") else None),
        ("Everything else", f"+{mooks.everything_else} to other rolls" if has("everything_else") else None),
        *_known(mooks, defence="Defence"),
        ("Move", f"{mooks.move:,} m a round" if has("move") else None),
        ("Range", f"{mooks.range:,} m" if mooks.range else no_range),
        ("When hit", "One drops for every 2 damage, or part of 2" if is_whole or has("count") else None),
        *_worth(mooks, "Defeating each earns"),
    )
    if not is_whole:
        yield _the_rest()


def vehicle_facts(vehicle: Vehicle) -> Iterator[Section]:
    has = vehicle.has_field
    is_whole = not withheld_fields(vehicle)
    yield section(
        "In a fight",
        ("Health", _left(vehicle, "health")),
        *_known(vehicle, defence="Defence", strong="Strong", quick="Quick"),
        ("Move", f"{vehicle.move:,} m a round" if has("move") else None),
        ("Ramming", f"Damage {collision_damage(vehicle)}" if has("strong") else None),
    )
    yield section("Weapons", *_weapons(vehicle))
    shelter = "Open: those aboard can shoot, and be shot at" if is_whole else None
    yield section(
        "Aboard",
        *_known(vehicle, crew="Crew", passengers="Passengers"),
        ("Shelter", "Enclosed: those aboard cannot be hit, and use only its weapons" if vehicle.enclosed else shelter),
        ("Travels", "On water" if vehicle.ocean_going else None),
        ("Price", money(vehicle.cost) if has("cost") else None),
    )
    if not is_whole:
        yield _the_rest()
