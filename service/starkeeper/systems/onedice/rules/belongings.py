"""Moves weapons and gear to and from a character. Each thing keeps its notes, attachments and figures."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from starkeeper.core.errors import invalid, not_allowed, within
from starkeeper.core.messages import copy_of
from starkeeper.core.names import best_named, name_key, suggestion
from starkeeper.core.wording import listing, quoted
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.equipment_pb import Gear, Weapon
from starkeeper.gen.onedice.v1.gift_service_pb import Belonging
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.secrecy.audience import refusals_about
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.rules import equipment, shopping
from starkeeper.systems.onedice.rules.characters import called, growing, ready
from starkeeper.systems.onedice.rules.checks import weapon_attempt

Thing = Weapon | Gear
_MOST_NAMED = 12


def count_of(thing: Thing) -> int:
    return thing.quantity if isinstance(thing, Gear) else 1


def is_part_of_body(thing: Thing) -> bool:
    return thing.fitted if isinstance(thing, Gear) else thing.natural


def loose_things(character: Character) -> list[Thing]:
    return [thing for thing in _all_things(character) if not is_part_of_body(thing)]


def _all_things(character: Character) -> list[Thing]:
    return [*character.weapons, *character.gear]


def called_by(character: Character, name: str) -> list[Thing]:
    """Return everything that they carry under a name, or else under the book's other name for it."""
    things = _all_things(character)
    if found := best_named(name, things, lambda thing: thing.name):
        return found
    known_as = equipment.carried_weapon(character, name) or equipment.carried_gear(character, name)
    return [thing for thing in things if known_as and thing.name == known_as.name]


def label(thing: Thing) -> str:
    """Return a name such as `Laser Rifle (with Sights)`."""
    if isinstance(thing, Weapon) and thing.attachments:
        return f"{thing.name} (with {listing(item.name for item in thing.attachments)})"
    return thing.name


def in_words(things: Sequence[Thing], *more: str) -> str:
    """Return a list such as `Dagger and 2 × Medi-Pack`."""
    counts: dict[str, int] = {}
    for thing in things:
        counts[label(thing)] = counts.get(label(thing), 0) + count_of(thing)
    names = [name if count == 1 else f"{count:,} × {name}" for name, count in counts.items()]
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} other things"]
    return listing([*names, *more])


@contextmanager
def changing_kit(character: Character, options: Options | None, roll: Narrator) -> Iterator[None]:
    """Update a character's figures after the `with` block changes their kit, and say what changed."""
    before = shopping.figures(character)
    lost = character.max_health - character.health
    with growing(character):
        yield
    with refusals_about(character):
        shopping.require_able_to_spare(character, lost)
    if changes := shopping.changed_figures(character, before, options):
        roll.cite("gear-effects")
        roll.say(f"For {called(character)}, that takes {changes}.", about=[character])


def take_all(character: Character) -> list[Thing]:
    things = loose_things(character)
    _remove(character, things)
    return things


def take(character: Character, wanted: Sequence[Belonging]) -> list[Thing]:
    """Take things from a character. Each `which` refers to the sheet as it was before anything was taken."""
    with refusals_about(character):
        choices = []
        for place, one in enumerate(wanted):
            with within(f"items[{place}]"):
                choices.append(_candidates(character, one))
        taken = []
        for place, (one, candidates) in enumerate(zip(wanted, choices, strict=True)):
            with within(f"items[{place}]"):
                taken += _take_from(character, candidates, one.quantity or 1)
    return taken


def _candidates(character: Character, wanted: Belonging) -> list[Thing]:
    found = called_by(character, wanted.name)
    if not found:
        hint = suggestion(wanted.name, (thing.name for thing in loose_things(character)))
        raise not_allowed("NOT_CARRIED", f"{called(character)} carries no {quoted(wanted.name)}.{hint}", "name")
    if wanted.which > len(found):
        message = f"{called(character)}'s sheet lists {len(found)} of {found[0].name}, not {wanted.which}."
        raise not_allowed("NOT_CARRIED", message, "which")
    if wanted.which:
        found = [thing for thing in found if thing == found[wanted.which - 1]]
    if not (loose := [thing for thing in found if not is_part_of_body(thing)]):
        raise not_allowed("PART_OF_BODY", f"{found[0].name} is part of {called(character)}.", "name")
    return sorted(loose, key=lambda thing: len(thing.attachments) if isinstance(thing, Weapon) else 0)


def _take_from(character: Character, candidates: list[Thing], count: int) -> list[Thing]:
    carried = set(map(id, _all_things(character)))
    left = [thing for thing in candidates if id(thing) in carried]
    if count > (held := sum(map(count_of, left))):
        message = f"{called(character)} has {held:,} of {candidates[0].name}, not {count:,}."
        raise not_allowed("NOT_CARRIED", message, "quantity")
    taken: list[Thing] = []
    for thing in left:
        if isinstance(thing, Gear) and 0 < count < thing.quantity:
            part = copy_of(thing)
            part.quantity = count
            thing.quantity -= count
            taken.append(part)
        elif count > 0:
            taken.append(thing)
        count -= count_of(taken[-1])
    _remove(character, taken)
    return taken


def _remove(character: Character, things: Sequence[Thing]) -> None:
    gone = set(map(id, things))
    character.weapons = [weapon for weapon in character.weapons if id(weapon) not in gone]
    character.gear = [item for item in character.gear if id(item) not in gone]


def has_room(character: Character) -> bool:
    """Whether they could take one more of anything."""
    return len(character.weapons) < catalog.MAX_WEAPONS and len(character.gear) < catalog.MAX_GEAR


def add(character: Character, things: Sequence[Thing], source: Character | None = None) -> None:
    """Give things to a character. For a weapon with a homebrew skill, the skill's ability is copied from `source`."""
    with refusals_about(character):
        for thing in things:
            if isinstance(thing, Gear):
                _add_gear(character, copy_of(thing))
                continue
            character.weapons.append(thing)
            if source and thing.skill in source.skill_abilities:
                character.skill_abilities.setdefault(thing.skill, source.skill_abilities[thing.skill])
        _require_room(character, len(character.weapons), catalog.MAX_WEAPONS, "weapons")
        _require_room(character, len(character.gear), catalog.MAX_GEAR, "kinds of gear")
        _require_room(character, len(character.skill_abilities), catalog.MAX_SKILLS, "skills")


def _add_gear(character: Character, item: Gear) -> None:
    if item.fitted:
        shopping.check_gear(character, item, item.quantity)
    for pile in character.gear:
        if _is_alike(pile, item) and pile.quantity + item.quantity <= shopping.MOST_OF_ONE:
            pile.quantity += item.quantity
            return
    character.gear.append(item)


def _is_alike(one: Gear, other: Gear) -> bool:
    return all(getattr(one, part) == getattr(other, part) for part in ("name", "notes", *equipment.GEAR_FIGURES))


def _require_room(character: Character, wanted: int, most: int, what: str) -> None:
    if wanted > most:
        raise not_allowed("TOO_MUCH_GEAR", f"{called(character)} has room for {most:,} {what}, not {wanted:,}.")


def new_things(
    owner: Character, weapons: Sequence[Weapon], gear: Sequence[Gear], options: Options | None
) -> list[Thing]:
    """Return the Gamekeeper's gifts, with any missing figures filled in from the catalogue."""
    things: list[Thing] = []
    for place, weapon in enumerate(weapons):
        with within(f"weapons[{place}]"):
            things.append(_new_weapon(owner, weapon, options))
    for place, item in enumerate(gear):
        with within(f"gear[{place}]"):
            things.append(_new_gear(item, options))
    return things


def _new_weapon(owner: Character, weapon: Weapon, options: Options | None) -> Weapon:
    _require_name(weapon)
    known = catalog.weapons(options)
    if entry := known.get(weapon.name, "name"):
        weapon.notes = weapon.notes or entry.notes
        weapon.attachments = weapon.attachments or [copy_of(item) for item in entry.attachments]
    trial = copy_of(owner)
    trial.weapons = [weapon]
    weapon_attempt(ready(trial, options=options), weapon)
    return weapon


def _new_gear(item: Gear, options: Options | None) -> Gear:
    _require_name(item)
    known = catalog.gear(options)
    if entry := known.get(item.name, "name"):
        if name_key(entry.category) == "service":
            raise invalid("INVALID_FIELD", f"{entry.name} is a service, so nobody can carry it.", "name")
        item.notes = item.notes or entry.notes
    elif (weapon := catalog.weapons(options).get(item.name, "name")) and item.effects is None:
        message = f"{weapon.name} is a weapon. Give it as one, or give this another name."
        raise invalid("INVALID_FIELD", message, "name")
    return equipment.fill_gear(item, known)


def _require_name(thing: Thing) -> None:
    thing.name = thing.name.strip()
    if not thing.name:
        raise invalid("INVALID_FIELD", "Give it a name.", "name")
