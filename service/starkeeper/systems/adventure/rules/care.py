"""First Aid, Medicine and Repair outside a challenge. Each may be tried once on the same harm (ruling `one-try`)."""

from starkeeper.core.errors import not_allowed
from starkeeper.core.wording import counted
from starkeeper.engine.ids import record_id
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.adventure.v1.character_pb import Character, Vehicle
from starkeeper.systems.adventure.rules.checks import named, tell_outcome


def _damage(thing: Character | Vehicle) -> int:
    return thing.max_hull - thing.hull if isinstance(thing, Vehicle) else thing.max_hit_points - thing.hit_points


def is_tried(thing: Character | Vehicle) -> bool:
    """Return whether First Aid or Repair has already been tried on all of a stored thing's damage."""
    return bool(record_id(thing)) and thing.has_field("treated_damage") and _damage(thing) == thing.treated_damage


def medicine_has_failed(patient: Character) -> bool:
    """Return whether Medicine has failed on a stored patient, with no new Injury since."""
    return bool(record_id(patient)) and patient.has_field("stubborn_injuries")


def treatable(thing: Character | Vehicle, *, again: bool) -> int:
    """Return the most points that a try may restore, or refuse a second try on the same damage.

    The refusal is the same whether or not any damage is left, so it reveals nothing of a concealed sheet.
    """
    if again or not (record_id(thing) and thing.has_field("treated_damage")):
        return _damage(thing)
    if is_tried(thing):
        message = "This has been tried, and there is no new damage since. The Gamekeeper may allow it with `again`."
        raise not_allowed("ALREADY_TRIED", message, "again")
    return _damage(thing) - thing.treated_damage


def restore(thing: Character | Vehicle, hits: int, most: int, roll: Narrator) -> int:
    """Restore a point for each Hit, and return how many."""
    points = min(hits, most)
    if points < min(hits, _damage(thing)):
        roll.cite("one-try")
    if isinstance(thing, Vehicle):
        thing.hull += points
        subject = named(thing, "The vehicle")
        gain = f"regains {counted(points, 'Hull Point')}, and has {thing.hull}"
        noticed = "is worked on"
    else:
        thing.hit_points += points
        subject = named(thing, "The patient")
        gain = f"regains {counted(points, 'Hit Point')}, and has {thing.hit_points}"
        noticed = "is tended"
    if record_id(thing):
        thing.treated_damage = _damage(thing)

    tell_outcome(subject, gain, noticed, roll)
    return points


def require_new_injury(patient: Character, *, again: bool) -> None:
    if medicine_has_failed(patient) and not again:
        message = "Medicine has failed, and there is no new Injury since. The Gamekeeper may allow it with `again`."
        raise not_allowed("ALREADY_TRIED", message, "again")


def treat_injury(patient: Character, roll: Narrator, *, success: bool) -> None:
    """Apply a Medicine roll (ruling `injuries`)."""
    roll.cite("injuries")
    outcome = ""
    if success:
        outcome = ", and is no longer impaired" if patient.impaired else ""
        patient.injuries = max(patient.injuries - 1, 0)
        patient.impaired = False
        patient.clear_field("stubborn_injuries")
    elif record_id(patient):
        patient.stubborn_injuries = patient.injuries
    left = f"has {counted(patient.injuries, 'Injury', 'Injuries')} left{outcome}"
    tell_outcome(named(patient, "The patient"), left, "is tended", roll)
