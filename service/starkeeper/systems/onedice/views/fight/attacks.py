"""The command to attack. The weapon and the stunt are its questions."""

from collections.abc import Iterator
from contextlib import suppress

from starkeeper.core.errors import CallError
from starkeeper.core.messages import copy_of
from starkeeper.core.wording import counted
from starkeeper.engine.views.offers import TARGET, Answers, Offer, Option, Question, choice
from starkeeper.gen.onedice.v1.equipment_pb import Poison
from starkeeper.gen.onedice.v1.fight_action_pb import Attack, FightAction, Stunt
from starkeeper.systems.onedice.fight import arms, attacks
from starkeeper.systems.onedice.fight.fighters import Arm, Fighter
from starkeeper.systems.onedice.fight.prospects import guessed_guard, true_guard
from starkeeper.systems.onedice.rules import equipment, stunts
from starkeeper.systems.onedice.views.fight.surroundings import Surroundings

_MOST_SECOND_TARGETS = 8
_STUNTS = {
    Stunt.IGNORE_DEFENCE: ("sure-hit", "Sure hit", "Hits with no roll, for one die plus the weapon's damage."),
    Stunt.TWO_ATTACKS: ("twice", "Attack twice", "Two attacks, each with its own roll."),
    Stunt.ACTION: ("daring", "Daring attack", "Adds both Strong and Quick to the roll, in place of one ability."),
    Stunt.THREE_ATTACKS: ("thrice", "Attack three times", "Three attacks, each with its own roll."),
    Stunt.ADVANCED_ACTION: ("brilliant", "Brilliant attack", "Adds Strong, Quick and Clever to the roll."),
    Stunt.TREBLE_DAMAGE: ("crushing", "Crushing hit", "Hits with no roll, for one die times three."),
}
_STANCES = {"advantage": "has the advantage", "cover": "in cover", "not fighting": "off guard"}
_POISONS = {Poison.LETHAL: "one die of poison damage", Poison.STUNNING: "stuns for one die of rounds"}


class Attacks:
    """What an actor can attack from where they stand."""

    def __init__(self, around: Surroundings) -> None:
        self._around = around
        self._scene = around.scene
        self._actor = around.actor
        self._arms = arms.arms_of(around.scene, around.actor)
        self._usable = {foe: usable for foe in around.foes if (usable := self._usable_on(foe))}
        self._best = {foe: self._best_on(foe) for foe in self._usable}
        self._promises = {foe: self._promise(foe) for foe in self._usable}
        self._targets = sorted(self._usable, key=lambda foe: -self._promises[foe])

    def is_promising(self) -> bool:
        """Whether any foe in reach can be hurt. A concealed foe always counts, since their Defence is only a guess."""
        return any(promise or not self._around.knows(foe) for foe, promise in self._promises.items())

    def _usable_on(self, foe: Fighter) -> list[Arm]:
        distance = self._around.distance(foe)
        return [arm for arm in self._arms if not arms.obstacle(self._scene, self._actor, arm, foe, distance)]

    def _best_on(self, foe: Fighter) -> Arm | None:
        with suppress(CallError):  # Only a ram or a grenade can reach.
            return arms.aim(self._scene, self._actor, Attack(), foe, self._around.distance(foe))
        return None

    def _promise(self, foe: Fighter) -> float:
        guard = true_guard(foe) if self._around.knows(foe) else guessed_guard(foe, self._scene.round)
        arm = self._best[foe] or self._usable[foe][0]
        return arms.promise(self._scene, arm, guard, self._around.distance(foe))

    def _may_name(self, arm: Arm) -> bool:
        return not (arm.mounted and self._around.is_ride_concealed)

    def offer(self) -> Offer:
        return Offer(
            "attack",
            "Attack",
            self._action,
            help="Roll to beat their Defence. The more you beat it by, the more damage you do.",
            group="Fight",
            actor=self._actor,
            targets=self._targets,
            target_help=self._about,
            questions=list(self._questions()),
            chance=self._chance,
            chance_about=[self._around.ride] if self._around.ride else [],
        )

    def _about(self, foe: Fighter) -> str:
        words = [self._around.how_far(foe)]
        words += [_STANCES[label] for label, _ in foe.defence_terms(self._around.distance(foe) > 0, energy=False)]
        arm = self._best[foe]
        if arm and self._actor.character and self._may_name(arm):
            words.append(f"best weapon: {arm.weapon.name}{', thrown' if arm.thrown else ''}")
        return "; ".join(words)

    def _questions(self) -> Iterator[Question]:
        if len(weapons := list(self._weapons())) > 1:
            yield choice("weapon", "Weapon", weapons, depends_on=TARGET)
        if len(tricks := list(self._stunts())) > 1:
            yield choice("stunt", "Stunt", tricks, checked=False)
            if len(self._targets) > 1:
                yield choice("second", "Second attack on", self._second_targets(), depends_on="stunt")

    def _weapons(self) -> Iterator[Option]:
        yield Option("best", "The best that reaches", Attack())
        by_name: dict[tuple[str, bool], list[Arm]] = {}
        for arm in self._arms:
            by_name.setdefault((arm.weapon.name, arm.ram), []).append(arm)
        for (name, ram), uses in by_name.items():
            figures = self._figures(uses) if self._may_name(uses[0]) else ""
            if ram:
                risk = "Drives at them. Ramming a vehicle damages yours too."
                yield Option("ram", "Ram", Attack(ram=True), f"{figures} {risk}".strip())
            elif figures and (self._actor.character or uses[0].mounted):
                yield Option(f"with {name}", name, Attack(weapon=name), figures)
                if any(map(arms.can_knock_out, uses)):
                    gently = Attack(weapon=name, non_lethal=True)
                    yield Option(f"knock out with {name}", f"{name}, to knock out", gently, "At 0 Health they live.")

    def _figures(self, uses: list[Arm]) -> str:
        arm = uses[0]
        weapon = arm.weapon
        words = [f"{arm.blow.bonus:+} to hit", _POISONS.get(weapon.poison, f"+{weapon.damage} damage")]
        words.append(f"up to {arm.reach:,} m" if arm.reach else "hand to hand")
        words += [f"or thrown up to {use.reach:,} m at {use.blow.bonus:+}" for use in uses if use.thrown]
        character = self._actor.character
        if weapon.round and character and (rounds := equipment.carried_gear(character, weapon.round)):
            words.append(f"{counted(rounds.quantity, 'shot')} left")
        return f"{', '.join(words)}."

    def _stunts(self) -> Iterator[Option]:
        yield Option("none", "No stunt", Stunt.UNSPECIFIED)
        for stunt, (value, label, effect) in _STUNTS.items():
            if (cost := stunts.STUNTS[stunt][0]) <= self._actor.stunt_points:
                yield Option(value, f"{label} ({stunts.points(cost)})", stunt, effect)

    def _second_targets(self) -> Iterator[Option]:
        yield Option("same", "The same target", None, "If they have dropped, it goes to the nearest foe.")
        fallback = "If the weapon cannot reach them, it goes to the first target."
        for foe in self._targets[:_MOST_SECOND_TARGETS]:
            if self._around.knows(foe) or not foe.is_hidden():
                yield Option(f"on {foe.id}", self._around.name_of(foe), foe, fallback)

    def _reaches(self, attack: Attack, foe: Fighter) -> bool:
        if not attack.weapon and not attack.ram:
            return self._best[foe] is not None
        named = (arm for arm in self._usable[foe] if arm.ram == attack.ram and attack.weapon in ("", arm.weapon.name))
        return any(arms.can_knock_out(arm) or not attack.non_lethal for arm in named)

    def _action(self, answers: Answers) -> FightAction | None:
        attack = answers.get("weapon") or Attack()
        stunt = answers.get("stunt", Stunt.UNSPECIFIED)
        second = answers.get("second")
        if not self._reaches(attack, answers.target) or (second and stunt not in stunts.ATTACKS):
            return None
        attack = copy_of(attack)
        if second and self._reaches(attack, second):
            attack.further_targets = [second.id]
        return FightAction(target=answers.target_id, attack=attack, stunt=stunt)

    def _chance(self, answers: Answers) -> float:
        action = self._action(answers)
        assert action is not None
        return attacks.chance_to_hit(self._scene, self._actor, action)
