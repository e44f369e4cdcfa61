"""The command to use a psionic power."""

from collections.abc import Iterator
from functools import partial

from starkeeper.engine.views.offers import TARGET, Answers, Offer, Option, Question, choice, number, place
from starkeeper.gen.onedice.v1.character_pb import Character
from starkeeper.gen.onedice.v1.fight_action_pb import FightAction, Stunt
from starkeeper.gen.onedice.v1.power_pb import PowerUse, TelekinesisSize
from starkeeper.systems.onedice.fight import effects, movement, places, powers
from starkeeper.systems.onedice.fight.fighters import Fighter
from starkeeper.systems.onedice.rules.equipment import carried_gear
from starkeeper.systems.onedice.rules.skills import rank_in
from starkeeper.systems.onedice.views.fight.surroundings import Surroundings, buying, on_the_plane

_MOST_TARGETS = 20
"""The most foes, and the most friends, that are offered as targets."""
_TELEPORT = "teleport"
_LEAVE = "teleport away"
_RAY = "psycoradicator"


def offers(around: Surroundings) -> Iterator[Offer]:
    actor = around.actor
    character = actor.character
    if character is None or not (options := list(_powers(character))):
        return
    friends = [one for one in around.others if around.is_friend(one)]
    targets = [*around.foes[:_MOST_TARGETS], actor, *friends[:_MOST_TARGETS]]
    yield Offer(
        "power",
        "Use a psionic power" if character.psi else "Use the Psycoradicator",
        partial(_action, around),
        help="Roll for the power. With your own Psi, a 1 on the die fails, and may stun or hurt you.",
        group="Fight",
        actor=actor,
        targets=targets,
        target_help=lambda one: "For a power that is aimed at nobody" if one is actor else around.how_far(one),
        questions=[choice("power", "Power", options, depends_on=TARGET), *_details(around), *buying(actor, "power")],
        chance=partial(_chance, around),
    )


def is_a_weapon(actor: Fighter) -> bool:
    character = actor.character
    return bool(character and character.psi and any(rank_in(character, name) for name in powers.HARMFUL))


def _powers(character: Character) -> Iterator[Option]:
    """Yield the character's powers: trained before untrained, harmful before harmless, and Psychic Strike first."""
    usable = [power for power in powers.POWERS if character.psi and power.name != "Shielding"]
    usable.sort(key=lambda one: (not rank_in(character, one.name), one.name not in powers.HARMFUL, not one.opposed_by))
    last = []
    for power in usable:
        untrained = "" if rank_in(character, power.name) else " (untrained)"
        if power.name == "Teleportation":
            if not untrained:
                yield Option(_TELEPORT, "Teleport to a spot", power.name, "Nobody can strike at you as you go.")
            last.append(Option(_LEAVE, f"Teleport out of the fight{untrained}", power.name, "You take no more part."))
        else:
            effect = f"{power.effect} Range: {power.range.lower()}. {power.cost}".strip()
            yield Option(power.name.lower(), f"{power.name}{untrained}", power.name, effect)
    if carried_gear(character, "Psycoradicator"):
        effect = f"Plants a belief or an order within {powers.CLOSE_RANGE} m, and drains the battery."
        yield Option(_RAY, "Psycoradicator", "Suggestion", effect)
    yield from last


def _details(around: Surroundings) -> Iterator[Question]:
    character = around.actor.character
    assert character is not None
    if not character.psi:
        return
    if rank_in(character, "Teleportation"):
        yield place("place", "Where to teleport to", places.as_place(movement.away(around.scene, around.actor)))
    if rank_in(character, "Restore") and character.health > 2:
        label = f"Health to give up for Restore; each point heals {effects.HEALTH_PER_SACRIFICE}"
        yield number("sacrifice", label, 1, min(character.health - 1, powers.MOST_SACRIFICE), 1)
    if rank_in(character, "Telekinesis"):
        steps = zip(list(TelekinesisSize)[1:], powers.POWERS.find("Telekinesis").steps, strict=True)
        sizes = [Option(str(int(size)), step.label, size) for size, step in steps]
        yield choice("size", "Size of a thing to move by Telekinesis", sizes, checked=False)


def _action(around: Surroundings, answers: Answers) -> FightAction | None:
    name = answers["power"]
    way = answers.given["power"].value
    target = None if answers.target is around.actor else answers.target
    if not _suits(around, name, target):
        return None
    use = PowerUse(name=name, psycoradicator=way == _RAY)
    if way == _TELEPORT:
        use.place = on_the_plane(answers["place"])
        use.in_sight = True
    elif name == "Restore":
        use.sacrifice = answers.get("sacrifice", 1)
    elif name == "Telekinesis":
        use.size = answers.get("size", TelekinesisSize.UNSPECIFIED)
    return FightAction(target=target.id if target else "", power=use, stunt=answers.get("stunt", Stunt.UNSPECIFIED))


def _suits(around: Surroundings, name: str, target: Fighter | None) -> bool:
    """Whether to offer this power on this target. Harm is not offered on a friend, nor healing on a foe."""
    if target is None:
        return name not in powers.NEED_A_TARGET
    if name not in powers.MAY_HAVE_A_TARGET:
        return False
    return name not in powers.HARMFUL if around.is_friend(target) else name != "Restore"


def _chance(around: Surroundings, answers: Answers) -> float:
    action = _action(around, answers)
    assert action is not None
    return 1.0 if action.stunt else effects.chance_of(around.scene, powers.prepare(around.scene, around.actor, action))
