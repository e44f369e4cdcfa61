"""Carrying out a side's orders: command, engineering, repairs, systems, piloting, then weapons."""

from starkeeper.core.wording import counted
from starkeeper.engine.news import Weight
from starkeeper.gen.spacerock.v1.battle_pb import Facing, HazardKind, ShipStatus
from starkeeper.gen.spacerock.v1.event_pb import EventKind
from starkeeper.gen.spacerock.v1.order_pb import BoostKind, Fly, Manoeuvre
from starkeeper.gen.spacerock.v1.ship_pb import Activation, Department, Module, Score
from starkeeper.secrecy.subjects import NOBODY, Reader, Words
from starkeeper.systems.spacerock.battle import hazards
from starkeeper.systems.spacerock.battle.actions import Plan, Task, weapon_of
from starkeeper.systems.spacerock.battle.battlespace import Battlespace, Course
from starkeeper.systems.spacerock.rules import ships
from starkeeper.systems.spacerock.rules.attacks import Shot, attack
from starkeeper.systems.spacerock.rules.damage import lose
from starkeeper.systems.spacerock.rules.scene import Scene, Warship

_EVADING = {True: "evades", False: "fails to evade"}


def _jamming(warship: Warship, rounds: int) -> Words:
    """Return the words for jamming, which everyone notices even if the jamming ship is hidden."""
    deed = f"jams every weapon for {counted(rounds, 'round')}"
    return warship.sentence(deed) if NOBODY.sees(warship) else lambda _: f"Something {deed}."


class SideTurn:
    """Resolves one side's orders. They are simultaneous, so an order stands even if its ship is damaged that turn."""

    def __init__(self, scene: Scene, space: Battlespace, plans: list[Plan]) -> None:
        self.scene = scene
        self.space = space
        self.plans = plans
        self.tasks = [task for plan in self.plans for task in plan.tasks]
        self.jump_plotted = False

    def resolve(self) -> None:
        if len({task.department for task in self.tasks}) > 1:
            self.scene.roll.cite("turn-order")
        for plan in self.plans:
            for order, reason in plan.lapsed:
                self.scene.roll.cite("declaring")
                line = f"An order on {plan.warship.name} lapses. {reason}"
                with self.scene.roll.if_seen(self.space.warships.get(order.target)):
                    self.scene.tell_crew(EventKind.ORDER_LAPSED, line, plan.warship)
            combatant = plan.warship.state
            if combatant.lost_turns:
                combatant.lost_turns = {
                    crew: turns - 1 for crew, turns in sorted(combatant.lost_turns.items()) if turns > 1
                }
        for task in self.tasks:
            task.member.department = task.department or task.member.department
            if task.encouraged:
                self._encourage(task)
        for step in (self._engineer, self._repair, self._operate_systems, self._pilot, self._fire, self._switch):
            for plan in self.plans:
                step(plan)
        self.scene.encouraged = None

    def _lapse(self, task: Task, line: str) -> None:
        self.scene.tell_crew(EventKind.ORDER_LAPSED, line, task.warship, task.target, crew=task.member.id)

    def _tire(self, task: Task) -> None:
        member = task.member
        member.fatigue = min(ships.MOST_FATIGUE, member.fatigue + 1)
        line = f"{task.warship.who(member)} takes a fatigue, and has {member.fatigue}."
        self.scene.record(EventKind.FATIGUED, line, task.warship, crew=member.id, amount=member.fatigue)

    def _encourage(self, task: Task) -> None:
        warship = task.warship
        ally = task.target
        assert ally is not None
        assert task.encouraged is not None
        self.scene.encouraged = ally.id, task.encouraged.id

        def signal(reader: Reader) -> str:
            return f"{reader.name(warship)} signals encouragement to {reader.name(ally)}."

        if self.scene.roll.explains:
            line = f"{warship.who(task.member)} encourages {ally.who(task.encouraged)}."
            with self.scene.roll.if_seen(warship, ally):
                self.scene.roll.say(line, about=[warship, ally], plain=None if ally is warship else signal)
                self.scene.note(EventKind.ENCOURAGED, warship, ally, None, crew=task.encouraged.id)
        self._tire(task)

    def _engineer(self, plan: Plan) -> None:
        scene = self.scene
        warship = plan.warship
        ship = plan.ship
        task = next((task for task in plan.tasks if task.order.boost), None)
        if task is None or task.order.boost is None:
            return
        kind = task.order.boost.kind
        line = f"{warship.who(task.member)} boosts {kind.name.lower()}"
        scene.roll.cite("resources")
        if ship.energy:
            ship.energy -= 1
            scene.record(EventKind.ENERGY_SPENT, f"{line}, leaving {ship.energy} energy.", warship, amount=1)
        else:
            scene.roll.cite("engine-failure")
            scene.say(f"{line}, with no energy to spend.", warship)
            lose(scene, warship, Score.ENGINES, 1)
            purpose = f"{warship.name}'s ENG save"
            if ship.engines and not scene.save(warship, task.member, ship.engines, purpose, score=Score.ENGINES):
                ship.engines_failed = True
                scene.tell_crew(EventKind.ENGINES_FAILED, f"{warship.name}'s engines fail.", warship)
        if kind == BoostKind.SHIELDS:
            face = scene.effect_die(4, f"{warship.name}'s shields", warship, task.member)
            gain = min(face, ship.max_shields - ship.shields)
            ship.shields += gain
            line = f"{warship.name}'s shields regain {gain} ({face} on a d4), and stand at {ship.shields}."
            scene.record(EventKind.SHIELDS_RESTORED, line, warship, amount=gain)

    def _repair(self, plan: Plan) -> None:
        scene = self.scene
        warship = plan.warship
        ship = plan.ship
        best: dict[Score, int] = {}
        for task in plan.tasks:
            if not task.order.repair:
                continue
            score = task.order.repair.score
            member = task.member
            work = f"{warship.who(member)}'s repair of {ships.SCORE_NAMES[score]}"
            equipped = ships.means_to_mend(ship, member, score) == 2
            if equipped or scene.save(warship, member, member.willpower, f"{warship.who(member)}'s WIL save to repair"):
                face = scene.effect_die(4, work, warship, member)
                scene.say(f"{work}: {face} on a d4.", warship)
                best[score] = max(face, best.get(score, 0))
        for score, face in best.items():
            scene.roll.cite("combat-repairs")
            if now := ships.score_of(ship, score):
                gain = min(face, ships.full_score(ship, score) - now)
                ships.set_score(ship, score, now + gain)
                line = f"{warship.name} regains {gain} {ships.SCORE_NAMES[score]}: {now} + {gain} = {now + gain}."
                scene.tell_crew(EventKind.REPAIRED, line, warship, score=score, amount=gain)

    def _operate_systems(self, plan: Plan) -> None:
        scene = self.scene
        warship = plan.warship
        tasks = [task for task in plan.tasks if task.department == Department.SYSTEMS]
        for task in tasks[plan.free_systems_actions() :]:
            scene.roll.cite("extra-systems")
            purpose = f"{warship.who(task.member)}'s WIL save for an extra system"
            if not scene.save(warship, task.member, task.member.willpower, purpose):
                self._lapse(task, f"None of {warship.name}'s systems is activated.")
                self._tire(task)
                return
        for task in tasks:
            if task.module:
                self._activate(task, task.module)
            else:
                self.jump_plotted = True
                line = f"{warship.who(task.member)} plots a jump."
                scene.tell_crew(EventKind.JUMP_PLOTTED, line, warship, crew=task.member.id)

    def _use_up(self, warship: Warship, module: Module) -> None:
        if module.once_per_battle:
            warship.state.spent_modules.append(module.id)

    def _activate(self, task: Task, module: Module) -> None:
        warship = task.warship
        state = self.space.state
        self._use_up(warship, module)
        effect = ""
        rounds = None
        plain = warship.sentence("activates a module")
        if module.activation == Activation.IMPAIR_NEXT_ATTACK:
            warship.state.screened = True
            effect = ": the next attack on it is impaired"
            plain = warship.sentence("raises a screen")
        elif module.activation == Activation.JAM_WEAPONS:
            rounds = self.scene.effect_die(4, f"the rounds of {warship.name}'s {module.name}", warship, task.member)
            state.jammed_turns = max(state.jammed_turns, rounds * len(state.sides))
            self.scene.roll.cite("jammers")
            effect = f": no weapon fires for {counted(rounds, 'round')}"
            plain = _jamming(warship, rounds)
        line = f"{warship.name} activates its {module.name}{effect}."
        self.scene.record(
            EventKind.ACTIVATED, line, warship, plain, crew=task.member.id, module=module.id, amount=rounds
        )

    def _pilot(self, plan: Plan) -> None:
        scene = self.scene
        warship = plan.warship
        flights = [(task, task.order.fly, task.course) for task in plan.tasks if task.order.fly and task.course]
        for task, fly, _ in flights:
            if fly.manoeuvre == Manoeuvre.EVADE and not warship.state.evading:
                scene.roll.cite("evading")
                purpose = f"{warship.who(task.member)}'s DEX save to evade"
                warship.state.evading = scene.save(warship, task.member, task.member.dexterity, purpose, _EVADING)
        for field in self.space.at(HazardKind.ASTEROID_FIELD, warship.state.band):
            hazards.cross_field(scene, warship, field)
        if self.space.in_black_hole(warship) and warship.ship.hull:
            hazards.fight_black_hole(scene, self.space, warship)
        if len(flights) > 1:
            scene.roll.cite("second-action")
        for task, fly, course in flights:
            self._travel(task, fly, course)
            if task.rammed:
                hazards.collide(scene, warship, task.rammed, task.member, "rams")
            elif fly.manoeuvre == Manoeuvre.JUMP:
                self._jump(task)
            elif task.module and not task.module.damage:
                self._activate(task, task.module)

    def _travel(self, task: Task, fly: Fly, course: Course) -> None:
        scene = self.scene
        warship = task.warship
        if fly.manoeuvre == Manoeuvre.BOOST:
            line = f"{warship.name} boosts to Movement {2 * warship.ship.movement}."
            scene.record(EventKind.BOOSTED, line, warship, warship.sentence("boosts"))
        for flip, band in course.stops:
            if flip:
                warship.state.facing = Facing.LEFT if warship.heading > 0 else Facing.RIGHT
                scene.tell(
                    EventKind.FLIPPED, warship.sentence(f"flips to face {warship.state.facing.name.lower()}"), warship
                )
            if band != warship.state.band:
                words = warship.sentence(f"flies from band {warship.state.band} to band {band}")
                scene.tell(EventKind.MOVED, words, warship, amount=band)
                self.space.put(warship, band)
        for field in course.fields:
            hazards.cross_field(scene, warship, field)
        for planet in course.atmospheres:
            hazards.enter_atmosphere(scene, warship, task.member, planet)
        if course.crash:
            scene.roll.cite("structures")
            hazards.collide(scene, warship, course.crash, None, "cannot slow down, and hits")

    def _jump(self, task: Task) -> None:
        warship = task.warship
        if not self.jump_plotted or not warship.ship.hull:
            self._lapse(
                task, f"{warship.name} cannot jump: {'no course was plotted' if warship.ship.hull else 'it is lost'}."
            )
            return
        unseen = [other for other in self.space.obstacles(warship) if not warship.sees(other)]
        if unseen and not self.space.clear_to_jump(warship.state.band, warship.heading, unseen):
            self.scene.roll.cite("unseen-ships")
            self._lapse(task, f"{warship.name} cannot jump: something is in the way.")
            return
        warship.ship.fuel_rods -= 1
        warship.ship.free_holds += 1
        warship.state.status = ShipStatus.JUMPED
        self.scene.roll.cite("resources")
        line = f"{warship.name} spends a fuel rod and jumps away."
        self.scene.record(EventKind.JUMPED, line, warship, warship.sentence("jumps away", Weight.FALL))

    def _fire(self, plan: Plan) -> None:
        warship = plan.warship
        boost = plan.boosts(BoostKind.WEAPONS)
        volleys: dict[Warship, list[Shot]] = {}
        for task in plan.tasks:
            if not (task.target and task.module):
                continue
            if self.space.state.jammed_turns or not task.target.ship.hull:
                why = "every weapon is jammed" if task.target.ship.hull else "its target is gone"
                self._lapse(task, f"{warship.name}'s {task.module.name} does not fire: {why}.")
            elif task.order.fly or self._reach_weapon(task, task.module):
                boosted = boost is not None and (boost.module is None or boost.module is task.module)
                boost = None if boosted else boost
                self._use_up(warship, task.module)
                volleys.setdefault(task.target, []).append(Shot(task.module, task.member, task.aimed, boosted))
        for target, shots in volleys.items():
            conditions = self.space.conditions(warship, warship.state.band, target, boosted=plan.course.boosted)
            if "evasion" in conditions.impaired:
                self.scene.roll.cite("evading")
            if attack(self.scene, warship, target, shots, conditions):
                target.state.screened = False

    def _reach_weapon(self, task: Task, weapon: Module) -> bool:
        """Changing weapons and attacking in one turn needs a DEX save (Switching Weapons)."""
        scene = self.scene
        warship = task.warship
        member = task.member
        held = weapon_of(warship, member)
        member.weapon = weapon.id
        if held is None or held is weapon:
            return True
        scene.roll.cite("switching-weapons")
        if scene.save(warship, member, member.dexterity, f"{warship.who(member)}'s DEX save to change weapons"):
            return True
        turns = scene.die(2, f"the turns that {warship.who(member)} loses", warship)
        if turns > 1:
            warship.state.lost_turns[member.id] = turns - 1
        line = f"{warship.who(member)} loses {counted(turns, 'turn')}, counting this one."
        scene.tell_crew(EventKind.TURNS_LOST, line, warship, crew=member.id, amount=turns)
        return False

    def _switch(self, plan: Plan) -> None:
        for task in plan.tasks:
            member = task.member
            if task.order.switch_weapon and task.module:
                member.weapon = task.module.id
                place = f"the {task.module.name}"
            elif task.order.switch_department:
                member.department = task.order.switch_department.department
                member.weapon = ""
                place = ships.department_name(member.department)
            else:
                continue
            line = f"{plan.warship.who(member)} moves to {place}."
            self.scene.tell_crew(EventKind.SWITCHED, line, plan.warship, crew=member.id, module=member.weapon or None)
