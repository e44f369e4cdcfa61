"""Which commands a combatant has at each point of a round, and the declarations that wait to be carried out."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from starkeeper.core.messages import chosen, copy_of
from starkeeper.core.wording import capitalised
from starkeeper.engine.views.offers import Answers, Offer
from starkeeper.engine.views.scenes import GivenOrder
from starkeeper.gen.serenity.v1 import fight_action_pb as do
from starkeeper.gen.serenity.v1.fight_pb import Combatant
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.serenity.fight.actions import is_futile, is_hostile, obstacle
from starkeeper.systems.serenity.fight.chances import chance_of
from starkeeper.systems.serenity.fight.order import awaited, may_abort, may_interrupt, must_proceed
from starkeeper.systems.serenity.fight.policy.actions import choose_against, is_wasted
from starkeeper.systems.serenity.fight.scene import Scene, standing
from starkeeper.systems.serenity.fight.turns import FightRules
from starkeeper.systems.serenity.fight.wording import describe, link_to_target
from starkeeper.systems.serenity.rules.people import Person
from starkeeper.systems.serenity.views import fight_attacks, fight_moves
from starkeeper.systems.serenity.views.fighter import Fighter
from starkeeper.systems.serenity.views.questions import stakes_in


def offers(rules: FightRules, person: Person) -> Iterator[Offer]:
    scene = rules.scene
    one = scene.by_id[person.id]
    if must_proceed(scene.fight, one):
        fighter = Fighter(scene, one, "Your action")
        yield _proceed(fighter)
        yield from _aborts(scene, one)
    else:
        fighter = Fighter(scene, one, "Extra action" if one.extra_actions else "Your action")
        yield from _actions(fighter)
    yield fight_moves.react(fighter)


def offers_out_of_turn(rules: FightRules, piece_id: str) -> Iterator[Offer]:
    scene = rules.scene
    one = scene.by_id[piece_id]
    slower = awaited(scene.fight)
    if slower is None or not standing(one):
        return
    fighter = Fighter(scene, one, "Interrupt")
    reaction = fight_moves.react(fighter)
    if scene.sees(one, slower) and may_interrupt(scene.fight, one, slower):
        yield from _actions(fighter)
        yield reaction
        return
    if threat := _threat_to(scene, one):
        yield replace(reaction, label=lambda reader: f"Choose how to defend against {reader.name(threat)}"[:80])
    else:
        yield reaction
    yield from _aborts(scene, one)


def _threat_to(scene: Scene, one: Combatant) -> Person | None:
    """Return the next visible enemy who has declared an attack on this combatant."""
    for other in scene.fight.combatants:
        deed = other.declared
        is_coming = deed is not None and deed.target == one.id and is_hostile(deed) and not other.acted
        if is_coming and standing(other) and not scene.person(other).is_hidden():
            return scene.person(other)
    return None


def _actions(fighter: Fighter) -> list[Offer]:
    """Return the offers for a turn, led by the one that automatic play would choose."""
    scene = fighter.scene
    one = fighter.one
    if one.grappling:
        return [fight_attacks.wrestle(fighter)]
    in_sight = [enemy for enemy in fighter.enemies if standing(enemy) and not scene.person(enemy).is_hidden()]
    usual = choose_against(scene, one, in_sight, simple=fighter.is_simple)
    fighter.put_first(usual.target)
    found = [fight_attacks.attack(fighter, usual.attack)]
    if not fighter.is_simple:
        found += [fight_attacks.charge(fighter, usual.attack), fight_attacks.aim(fighter)]
    found += [
        fight_moves.move(fighter, runs=usual.move is not None and usual.move.run),
        fight_moves.defend(fighter, usual),
        fight_attacks.trick(fighter),
        fight_moves.first_aid(fighter),
        fight_moves.other(fighter, usual),
        fight_moves.withdraw(fighter),
    ]
    first = _key_of(usual)
    return sorted(found, key=lambda offer: offer.key != first)


def _key_of(deed: do.Deed) -> str:
    if deed.attack is not None:
        return "charge" if deed.attack.charge else "attack"
    keys = {"aim": deed.aim, "move": deed.move, "trick": deed.grapple, "defend": deed.defend or deed.take_cover}
    return next((key for key, how in keys.items() if how is not None), "other")


def _aborts(scene: Scene, one: Combatant) -> Iterator[Offer]:
    if may_abort(scene.fight, one):
        fighter = Fighter(scene, one, "Act at once instead", aborts=True)
        yield fight_moves.defend(fighter)
        yield fight_moves.move(fighter)
        yield fight_attacks.attack(fighter)


def _proceed(fighter: Fighter) -> Offer:
    scene = fighter.scene
    one = fighter.one
    declared = one.declared
    assert declared is not None

    def turned_on(target_id: str) -> do.Deed:
        deed = copy_of(declared)
        deed.target = target_id or deed.target
        return deed

    def chance(answers: Answers) -> float | None:
        deed = turned_on(answers.target_id)
        deed.stakes = stakes_in(answers) or deed.stakes
        target = scene.by_id.get(deed.target, one)
        if obstacle(scene, one, deed) or is_futile(target, chosen(deed)):
            return 0 if is_hostile(deed) else None
        return chance_of(scene, one, deed)

    meant = scene.by_id.get(declared.target)
    targets = None
    if meant is not None and meant is not one and scene.sees(one, meant):
        others = fighter.friends if meant.side == one.side else fighter.enemies
        targets = [
            meant,
            *(other for other in others if other is not meant and standing(other) != bool(declared.first_aid)),
        ]
        if is_wasted(scene, one, declared):
            targets.append(targets.pop(0))
    opponent = scene.by_id.get(one.grappling) or (meant if targets is None else None)
    is_lost = obstacle(scene, one, declared) and (meant is None or scene.sees(one, meant))
    help = (
        "It cannot be done as declared, and is lost unless it has another target."
        if is_lost
        else "Do what you declared."
    )
    has_roll = is_hostile(declared) or declared.wrestle is not None or declared.first_aid is not None
    return fighter.offer(
        "proceed",
        f"Go ahead: {describe(one, declared)}"[:80],
        help,
        lambda _: do.Action(proceed=do.Proceed()),
        targets=targets,
        rolls=has_roll and declared.stakes is None,
        chance=chance,
        chance_about=[scene.person(opponent)] if opponent else [],
    )


def orders_given(rules: FightRules) -> Iterator[GivenOrder]:
    scene = rules.scene
    for one in scene.fight.combatants:
        if one.declared is not None and not one.acted and standing(one):
            yield GivenOrder(
                scene.person(one), partial(_declaration, scene, one, one.declared), "Declared", is_open=True
            )


def _declaration(scene: Scene, one: Combatant, deed: do.Deed, reader: Reader) -> str:
    words = describe(one, deed)
    if deed.move is not None and deed.move.to is not None:
        words += f" {'from' if deed.move.away else 'to'} {deed.move.to.x}, {deed.move.to.y}"
    elif target := scene.by_id.get(deed.target):
        words += f" {link_to_target(deed)} {reader.name(scene.person(target))}"
    return capitalised(words)
