"""A single attack outside a fight.

A sheet cannot stop to ask for a reaction, so the command answers them in advance.
"""

from collections.abc import Iterator
from typing import NamedTuple

from starkeeper.engine.views.offers import TARGET, Answers, Offer, Option, Question, choice, featuring, flag, rare
from starkeeper.gen.onedice.v1.attack_service_pb import ResolveAttackRequest
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.combatant_pb import StandingChoice, StandingChoices
from starkeeper.gen.onedice.v1.fight_action_pb import Attack, FightAction, Stunt
from starkeeper.gen.onedice.v1.mooks_pb import Mooks
from starkeeper.gen.onedice.v1.vehicle_pb import Vehicle
from starkeeper.systems.onedice.fight.arms import arms_of
from starkeeper.systems.onedice.fight.attacks import chance_to_hit
from starkeeper.systems.onedice.fight.fighters import Arm
from starkeeper.systems.onedice.rules import descriptions, equipment, stunts
from starkeeper.systems.onedice.rules.skills import rank_in
from starkeeper.systems.onedice.rules.vehicles import collision_damage
from starkeeper.systems.onedice.views.people.company import Company, Someone
from starkeeper.systems.onedice.views.people.gravity import gravity_question
from starkeeper.systems.onedice.views.people.kit_words import weapon_text
from starkeeper.systems.onedice.views.people.questions import MODIFIER, modifiers
from starkeeper.systems.onedice.views.people.staging import TARGET_ID, as_combatant, stage

GROUP = "Danger"
_MOST_FOES = 16
_HELP = "One attack, with no turns or map. It hits if the roll beats Defence, for the margin plus the weapon's damage."
_STUNTS = {
    Stunt.IGNORE_DEFENCE: ("A sure hit", "No roll to hit. It does one die plus the weapon's damage."),
    Stunt.TWO_ATTACKS: ("Attack twice", "Each is rolled as usual."),
    Stunt.ACTION: ("A daring move", "Add both Strong and Quick to the roll."),
    Stunt.ADVANCED_ACTION: ("A brilliant move", "Add Strong, Quick and Clever to the roll."),
    Stunt.THREE_ATTACKS: ("Attack three times", "Each is rolled as usual."),
    Stunt.TREBLE_DAMAGE: ("A crushing hit", "No roll to hit. It does one die trebled."),
}
_RESISTS = rare(flag("resists", "The target spends Stunt Points to stay standing"))


class _Way(NamedTuple):
    attack: Attack
    is_thrown: bool = False


def offers(attacker: Character | Mooks, company: Company) -> Iterator[Offer]:
    foes = [one for one in company.standing if company.is_gamekeeper or _is_open_to_players(one)]
    if not (company.owner.is_up and foes):
        return
    questions = []
    if isinstance(attacker, Character):
        is_choosy = any(map(equipment.spares_friends, attacker.weapons))
        weapons = choice("weapon", "With what", _weapons(attacker, company), depends_on=TARGET if is_choosy else "")
        questions = [featuring(weapons, (one.name for one in attacker.weapons)), *_stunt_question(attacker)]
    # Not every weapon harms a vehicle. With a command for each kind, no weapon needs trying on every target.
    for on_vehicles, key, label in ((False, "attack", "Make one attack"), (True, "attack-vehicle", "Attack a vehicle")):
        of_the_kind = (one for one in foes if isinstance(one.figures, Vehicle) == on_vehicles)
        if aims := company.likeliest(of_the_kind, _MOST_FOES):
            yield _attack(key, label, aims, questions, company, is_on_friends=company.is_friend(aims[0]))


def _is_open_to_players(target: Someone) -> bool:
    """Whether a player may attack this target from a sheet. Only the Gamekeeper may attack someone who could react."""
    foe = target.figures
    may_react = isinstance(foe, Character) and (foe.stunt_points or rank_in(foe, "Shielding"))
    return not may_react and not target.is_with_players


def _weapons(character: Character, company: Company) -> Iterator[Option]:
    """Yield the character's weapons, best first. Thrown weapons and those that use up a round come last."""
    scene, actor = stage([character], company.options)
    arms = {(arm.weapon.name, arm.thrown): arm for arm in arms_of(scene, actor) if arm.weapon.name}

    def worth(arm: Arm) -> tuple[bool, int]:
        return not (arm.weapon.round or arm.thrown), arm.attempt.bonus + arm.weapon.damage

    for arm in sorted(arms.values(), key=worth, reverse=True):
        name = arm.weapon.name
        about = weapon_text(arm.weapon, character)
        if arm.thrown:
            yield Option(f"{name}:thrown", f"{name}, thrown", _Way(Attack(weapon=name), is_thrown=True), about)
            continue
        yield Option(name, name, _Way(Attack(weapon=name)), about)
        if arm.weapon.skill == "Bruiser":
            way = _Way(Attack(weapon=name, non_lethal=True))
            yield Option(f"{name}:gently", f"{name}, to knock out", way, "It cannot kill, and the bruises soon fade.")


def _stunt_question(character: Character) -> list[Question]:
    options = [Option("plain", "No stunt", Stunt.UNSPECIFIED)]
    for stunt, (label, about) in _STUNTS.items():
        if (cost := stunts.STUNTS[stunt][0]) <= character.stunt_points:
            options.append(Option(stunt.name.lower(), f"{label}: {stunts.points(cost)}", stunt, about))
    return [rare(choice("stunt", "Stunt", options, checked=False))] if len(options) > 1 else []


def vehicle_offers(vehicle: Vehicle, company: Company) -> Iterator[Offer]:
    """Offer the vehicle's attacks: one with an Adventurer driving against foes, and one the other way round."""
    if not (company.is_gamekeeper and vehicle.health):
        return
    ram = Option("ram", "Ram", _Way(Attack(ram=True)), f"Quick plus Drive to hit, damage {collision_damage(vehicle)}")
    guns = {weapon.name: weapon for weapon in vehicle.weapons if weapon.name}
    ways = [Option(f"fire {name}", name, _Way(Attack(weapon=name)), weapon_text(gun)) for name, gun in guns.items()]
    crew = [one for one in company.characters if one.is_up and _can_fire_everything(one.figures, vehicle)]
    sides = ((True, "attack", "Attack, with an Adventurer driving"), (False, "attack-party", "Attack the Adventurers"))
    for by_adventurer, key, label in sides:
        drivers = [one.as_target() for one in crew if one.is_with_players == by_adventurer]
        other_side = (one for one in company.standing if one.is_with_players != by_adventurer)
        foes = company.likeliest(other_side, _MOST_FOES)
        if drivers and foes:
            questions = [
                choice("driver", "Who is at the controls", drivers, checked=False),
                choice("weapon", "With what", [*ways, ram], checked=False),
            ]
            yield _attack(key, label, foes, questions, company)


def _can_fire_everything(driver: Character, vehicle: Vehicle) -> bool:
    return all(descriptions.attack_bonus(driver, one) is not None for one in (*driver.weapons, *vehicle.weapons))


def _attack(
    key: str, label: str, foes: list[Someone], questions: list[Question], company: Company, is_on_friends: bool = False
) -> Offer:
    owner = company.owner

    def request(answers: Answers) -> ResolveAttackRequest:
        way = answers.get("weapon", _Way(Attack()))
        call = ResolveAttackRequest(attack=way.attack, stunt=answers.get("stunt", Stunt.UNSPECIFIED))
        call.attacker = as_combatant(answers.get("driver", owner).held)
        call.target = as_combatant(answers.target.held)
        call.modifiers = modifiers(answers)
        if way.is_thrown:
            call.distance = 1
        if isinstance(owner.held, Vehicle):
            call.vehicle = owner.held
        if company.is_gamekeeper:
            call.gravity = answers["gravity"]
            call.attacker.standing = _standing(StandingChoice.NEVER)
            call.target.standing = _standing(
                StandingChoice.BY_POLICY if answers.get("resists") else StandingChoice.NEVER
            )
        return call

    def chance(answers: Answers) -> float:
        call = request(answers)
        action = FightAction(attack=call.attack, stunt=call.stunt, distance=call.distance, modifiers=call.modifiers)
        cast = [answers.get("driver", owner).figures, answers.target.figures, *filter(None, [call.vehicle])]
        action.target = TARGET_ID
        scene, actor = stage(cast, company.options, call.gravity)
        return chance_to_hit(scene, actor, action)

    if company.is_gamekeeper:
        can_resist = any(getattr(one.figures, "stunt_points", 0) for one in foes)
        questions = [*questions, *([_RESISTS] if can_resist else []), MODIFIER, gravity_question(company)]
    return Offer(
        key,
        label,
        request,
        help=_HELP,
        group=GROUP,
        targets=[one.as_target(one.state) for one in foes],
        questions=questions,
        confirm="There is nobody here to attack but their own side. Go on?" if is_on_friends else "",
        chance=chance,
    )


def _standing(spends: StandingChoice) -> StandingChoices:
    """Return the standing choices for one attack. Shielding is free, so it is used whenever it could help."""
    never = StandingChoice.NEVER
    return StandingChoices(
        avoid_hit=spends, avoid_death=spends, prevent_backlash=spends, cancel=never, shield=StandingChoice.BY_POLICY
    )
