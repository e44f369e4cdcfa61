"""What each power can be used on, and what its roll must beat (pp.108-114)."""

from typing import NamedTuple

from starkeeper.core.errors import invalid, not_allowed
from starkeeper.core.wording import Term, sum_of
from starkeeper.engine.data import load_catalog
from starkeeper.gen.onedice.v1.character_pb import Ability, Condition
from starkeeper.gen.onedice.v1.fight_action_pb import FightAction
from starkeeper.gen.onedice.v1.power_pb import Power, PowerUse, TelekinesisSize
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.catalog import SKILLS
from starkeeper.systems.onedice.fight import places
from starkeeper.systems.onedice.fight.aid import within_touch
from starkeeper.systems.onedice.fight.fighters import Fighter
from starkeeper.systems.onedice.fight.psi_costs import psi_attempt
from starkeeper.systems.onedice.fight.scene import Scene
from starkeeper.systems.onedice.rules.afflictions import PSYCORADICATOR_USES
from starkeeper.systems.onedice.rules.characters import psi_defences
from starkeeper.systems.onedice.rules.checks import Attempt
from starkeeper.systems.onedice.rules.equipment import carried_gear
from starkeeper.systems.onedice.rules.healing import require_need
from starkeeper.systems.onedice.rules.species import is_machine
from starkeeper.systems.onedice.rules.telling import refusal

POWERS = load_catalog("onedice", "powers", "power", Power)
HARMFUL = ("Psychic Strike", "Pyrokinetic")
ON_THE_LIVING = ("Empathic", "Restore", "Suggestion", "Telepathy")
NEED_A_TARGET = (*ON_THE_LIVING, "Psychic Strike")
MAY_HAVE_A_TARGET = (*NEED_A_TARGET, "Interphasic", "Pyrokinetic", "Telekinesis")
CLOSE_RANGE = 10
MOST_SACRIFICE = 250
PSYCORADICATOR_BONUS = 6
METRES_IN_A_MILE = 1609.344
_DETAILS = {
    "Restore": ("sacrifice", "recently_dead"),
    "Suggestion": ("activities", "psycoradicator"),
    "Telekinesis": ("size",),
    "Teleportation": ("miles", "in_sight", "visited", "to", "place"),
    "Remote Sensing": ("visited", "second_hand", "minutes", "stressed"),
}


class Casting(NamedTuple):
    """A use of a power that has been checked. It is rolled against `resistance`, or with none against `number`."""

    name: str
    use: PowerUse
    user: Fighter
    target: Fighter | None
    attempt: Attempt
    resistance: Attempt | None
    number: list[Term]
    """The terms of the target number: its base, and then whatever changes it."""

    @property
    def target_number(self) -> int:
        return sum_of(self.number)


def prepare(scene: Scene, user: Fighter, action: FightAction) -> Casting:
    use = action.power
    assert use is not None
    power = POWERS.find(use.name, "power.name")
    _check_details(power.name, use)
    if power.name == "Shielding":
        message = "Shielding is a reaction: it is offered when its user is hit."
        raise not_allowed("ILLEGAL_ACTION", message, "power.name")
    if action.stunt and power.name in HARMFUL:
        raise not_allowed("ILLEGAL_ACTION", f"{power.name} is an attack, so its roll must be made.", "stunt")
    if not use.psycoradicator:
        _check_setting(scene, power.name)
    attempt = _psycoradicator(user) if use.psycoradicator else psi_attempt(scene, user, power.name)
    target = _target(scene, user, power.name, action)
    if power.name == "Restore":
        assert target is not None
        _check_restore(scene, user, target, use)
    if target and target.character and power.name != "Restore":
        attempt.others = [target]
        if defences := psi_defences(target.character):
            attempt.terms += defences
            attempt.rulings = [*attempt.rulings, "psi-devices"]
    attempt.modify(action.modifiers)
    willing = power.name == "Interphasic" and target is not None and target.state.side == user.state.side
    if power.opposed_by and target is not None and target.vehicle is None and not willing:
        resistance = target.attempt("Resistance")
        if use.activities > 1:
            resistance.terms.append((f"{use.activities} activities", use.activities - 1))
        return Casting(power.name, use, user, target, attempt, resistance, [])
    return Casting(power.name, use, user, target, attempt, None, _number(scene, user, power, use, target))


def _check_details(name: str, use: PowerUse) -> None:
    for field in use.desc().fields:
        if field.name not in ("name", *_DETAILS.get(name, ())) and field in use:
            message = f"{field.json_name} means nothing to {name}. Leave it out."
            raise invalid("INVALID_FIELD", message, f"power.{field.json_name}")
    if use.visited and use.second_hand:
        raise invalid("INVALID_FIELD", "A place is visited or known at second hand, not both.", "power.secondHand")


def _check_setting(scene: Scene, name: str) -> None:
    rules = catalog.house_rules(scene.options)
    if rules.has_field("psionics") and not rules.psionics:
        raise not_allowed("ILLEGAL_ACTION", "Psionics are switched off in options.characters.psionics.", "power")
    if reason := catalog.unavailable(SKILLS.find(name), rules):
        raise not_allowed("ILLEGAL_ACTION", reason, "power.name")


def _psycoradicator(user: Fighter) -> Attempt:
    character = user.character
    if character is None or carried_gear(character, "Psycoradicator") is None:
        raise not_allowed("NOT_CARRIED", f"{user.name} carries no Psycoradicator.", "power.psycoradicator")
    if character.afflictions and character.afflictions.psycoradicator_uses >= PSYCORADICATOR_USES:
        message = "The Psycoradicator's battery is flat. Call psycoradicators:recharge."
        raise not_allowed("BATTERY_FLAT", message, "power.psycoradicator")
    terms = [("Psycoradicator", PSYCORADICATOR_BONUS)]
    return user.own(Attempt("", "Suggestion", terms, character=character, rulings=["psi-devices"]))


def _is_machine(scene: Scene, target: Fighter) -> bool:
    return is_machine(target.character, scene.options) if target.character else target.vehicle is not None


def is_futile(scene: Scene, name: str, target: Fighter) -> bool:
    """Whether the power cannot work on this target, because of their condition or species.

    Such a use is refused, unless the target is concealed. Then it is rolled and fails, so that players learn nothing.
    """
    return (not target.up and name != "Restore") or _is_the_wrong_kind(scene, name, target)


def _is_the_wrong_kind(scene: Scene, name: str, target: Fighter) -> bool:
    if name == "Interphasic":
        return not _is_machine(scene, target)
    return name in ON_THE_LIVING and _is_machine(scene, target)


def _target(scene: Scene, user: Fighter, name: str, action: FightAction) -> Fighter | None:
    if not action.target and name not in NEED_A_TARGET:
        return None
    if name not in MAY_HAVE_A_TARGET:
        raise not_allowed("INVALID_TARGET", f"{name} is not aimed at anyone. Leave out the target.", "target")
    target = scene.field.find(action.target, "target")
    if target is user:
        raise not_allowed("INVALID_TARGET", f"{user.name} cannot use {name} on themselves.", "target")
    is_concealed = target.vehicle is None and not user.knows(target)  # A refusal would give its figures away.
    if not target.up and name != "Restore" and (scene.round or not is_concealed):
        raise target.no_target()
    if (not is_concealed and _is_the_wrong_kind(scene, name, target)) or (name == "Psychic Strike" and target.vehicle):
        kind = "a living creature" if name == "Interphasic" else "a machine"
        raise refusal(
            "INVALID_TARGET", lambda reader: f"{name} does nothing to {kind} such as {reader.name(target)}.", "target"
        )
    if name in ("Restore", "Interphasic"):
        within_touch(scene, user, action)
    elif scene.field.shut_off(target, user):
        raise target.refuse("INVALID_TARGET", "is inside a vehicle, and out of sight")
    elif name == "Suggestion" and (distance := scene.distance(user, target, action)) > CLOSE_RANGE:
        raise target.refuse(
            "OUT_OF_RANGE", f"is {distance:,} m away, and Suggestion reaches {CLOSE_RANGE} m. Move closer"
        )
    return target


def _check_restore(scene: Scene, user: Fighter, target: Fighter, use: PowerUse) -> None:
    if target.character is None:
        raise target.refuse("INVALID_TARGET", "has no Health to restore")
    if target.character.condition != Condition.DEAD or not (scene.round or use.recently_dead):
        require_need(target.character)
    if (use.sacrifice or 1) >= user.health:
        message = f"{user.name} has {user.health} Health, and must keep at least 1."
        raise not_allowed("ILLEGAL_ACTION", message, "power.sacrifice")


def _number(scene: Scene, user: Fighter, power: Power, use: PowerUse, target: Fighter | None) -> list[Term]:
    """Return the target number, and then whatever changes it."""
    base = power.target
    if power.name == "Telekinesis":
        least = TelekinesisSize.SMALL
        if target is not None:
            least = TelekinesisSize.LARGE if target.vehicle else TelekinesisSize.MEDIUM
        base = power.steps[max(use.size, least) - 1].target
    elif power.name == "Teleportation":
        goal = places.goal_of(use, "power.")
        if goal and not scene.round:
            field = "to" if use.place is None else "place"
            raise invalid("INVALID_FIELD", f"`{field}` is only for a fight. Give `miles`.", f"power.{field}")
        miles = max(use.miles, places.metres_between(user.spot, goal or user.spot) / METRES_IN_A_MILE)
        base = next(step.target for step in power.steps if miles <= step.miles)
    changes = (
        ("in sight", -1, use.in_sight),
        ("known place", -1, use.visited),
        ("known at second hand", 1, use.second_hand),
    )
    return [("", base), *((label, change) for label, change, applies in changes if applies)]


def concentration(scene: Scene, casting: Casting) -> tuple[Attempt, int]:
    """Return the Clever roll and the target number that keep Remote Sensing going for one more minute (p.111)."""
    return casting.user.attempt("", Ability.CLEVER), 8 if casting.use.stressed or scene.round else 6
