"""The gunners' command."""

from collections.abc import Iterator

from starkeeper.engine.views.offers import TARGET, Answers, Offer, Option, choice
from starkeeper.gen.spacerock.v1.battle_service_pb import Action
from starkeeper.gen.spacerock.v1.order_pb import Attack
from starkeeper.gen.spacerock.v1.ship_pb import CrewMember, Department, Module
from starkeeper.systems.spacerock.battle.actions import weapon_of
from starkeeper.systems.spacerock.battle.offers import one_of_each
from starkeeper.systems.spacerock.rules.saves import save_chance
from starkeeper.systems.spacerock.views.bridge import Bridge, aims, modules_to_aim_at, what_it_does


def offers(bridge: Bridge) -> Iterator[Offer]:
    weapons = sorted(_weapons(bridge), key=lambda weapon: _is_a_change(bridge, *weapon.means))
    if not weapons or bridge.space.state.jammed_turns:
        return
    course = bridge.plan.course
    exposed = [foe for foe in bridge.in_view if not bridge.conditions(foe.warship, course).impaired]
    modules = {foe.warship: modules_to_aim_at(foe) for foe in exposed}

    def build(answers: Answers) -> Action | None:
        (member, gun) = answers["weapon"]
        aim = answers.get("aim", "")
        if aim and aim not in modules.get(answers.target, ()):
            return None
        return Action(crew=member.id, target=answers.target_id, attack=Attack(module=gun.id, targeted_module=aim))

    def chance(answers: Answers) -> float:
        member, gun = answers["weapon"]
        encouraged = bridge.is_encouraged(member)

        def of_harm(*, encouraged: bool) -> float:
            aimed = bool(answers.get("aim"))
            return bridge.chance_to_harm(gun, answers.target, course, aimed=aimed, encouraged=encouraged)

        if not _is_a_change(bridge, member, gun):
            return of_harm(encouraged=encouraged)
        at_once = save_chance(member.dexterity)
        second_try = save_chance(member.dexterity, encouraged=encouraged) - at_once  # It uses the encouragement up.
        return at_once * of_harm(encouraged=encouraged) + second_try * of_harm(encouraged=False)

    questions = [choice("weapon", "Weapon", weapons)]
    help = "Every shot hits, from where the pilot's course ends. The chance is that it does damage."
    if any(modules.values()):
        questions.append(choice("aim", "Aim", aims(exposed), depends_on=TARGET))
        help += " Aiming weakens it to a d4, but any critical damage falls on the module that you choose."
    fired_at = {task.target for task in bridge.plan.shots()}
    in_view = {foe.warship for foe in bridge.in_view}
    yield Offer(
        "fire",
        "Fire",
        build,
        help=help,
        group="Weapons",
        actor=bridge.warship,
        targets=sorted(bridge.targets, key=lambda target: (target not in in_view, target in fired_at)),
        target_help=bridge.target_help,
        questions=questions,
        chance=chance,
    )


def _weapons(bridge: Bridge) -> Iterator[Option]:
    """Yield an option for each gunner and each gun that is open to them.

    So choosing a weapon also chooses who fires.
    """
    gunners = [member for member in bridge.at(Department.WEAPONS) if bridge.plan.is_free(member)]
    for member in gunners:
        for gun in open_guns(bridge, member):
            label = f"{gun.name} ({member.name})" if len(gunners) > 1 else gun.name
            help = what_it_does(gun)
            if _is_a_change(bridge, member, gun):
                label += ", changing weapons"
                help += " First make a Dexterity save, or lose this turn and perhaps the next."
            yield Option(f"{member.id}/{gun.id}", label, (member, gun), help)


def open_guns(bridge: Bridge, member: CrewMember) -> list[Module]:
    """Return a gunner's own gun, and then the guns that no other idle gunner is at.

    In a fighter all guns are shared.
    """
    waiting = (one for one in bridge.ship.crew if one.department == Department.WEAPONS and bridge.plan.is_free(one))
    manned = set() if bridge.outlook.is_fighter else {other.weapon for other in waiting} - {member.weapon}
    guns = [gun for gun in bridge.plan.free_guns() if gun.id not in manned]
    return one_of_each(sorted(guns, key=lambda gun: gun.id != member.weapon))


def _is_a_change(bridge: Bridge, member: CrewMember, gun: Module) -> bool:
    held = weapon_of(bridge.warship, member)
    return held is not None and held is not gun
