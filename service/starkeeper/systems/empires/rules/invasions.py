"""Ground combat: the odds, the shifts and the results table."""

from collections.abc import Sequence

from msgspec import Struct

from starkeeper.core.errors import within
from starkeeper.core.wording import Term
from starkeeper.engine.data import DieTable, load_data
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.empires.v1.ground_service_pb import Force, ForceResult, ResolveInvasionResponse
from starkeeper.gen.v1.dice_pb import Modifier
from starkeeper.systems.empires.catalog import Chart, government
from starkeeper.systems.empires.rules.throws import Throw, applying
from starkeeper.systems.empires.rules.troops import Army

OVERWHELMING = 10


class Loss(Struct, frozen=True, forbid_unknown_fields=True):
    percent: int
    of_enemy_losses: bool = False

    def __str__(self) -> str:
        return f"{self.percent}% of {'the enemy’s losses' if self.of_enemy_losses else 'its strength'}"


class Result(Struct, frozen=True, forbid_unknown_fields=True):
    attacker: Loss
    defender: Loss


RESULTS = DieTable(load_data("empires", "ground_results", dict[str, Result]))
_ROUTED = Loss(100)
_UNTOUCHED = Loss(0)


class Belligerent:
    def __init__(self, force: Force | None, role: str, chart: Chart) -> None:
        assert force is not None
        with within(role):
            self.army = Army.of(force.units, chart)
            self.government = government(force.government)
        self.force = force
        self.name = force.name or f"The {role}"
        self.supported = force.orbital_support
        self.strength = self.army.strength + force.strength

    def overwhelmed_by(self, enemy: "Belligerent") -> bool:
        units = (stack.unit for stack in self.army)
        stubborn = any(unit.commando or (unit.militia and self.force.primitive) for unit in units)
        # A primitive culture can raise nothing but militia, so its bare strength is militia too.
        stubborn = stubborn or (self.force.primitive and not self.army)
        return not self.strength or (enemy.strength > OVERWHELMING * self.strength and not stubborn)

    def suffer(self, losses: int, rule: Loss, roll: Narrator) -> ForceResult:
        remaining = self.strength - losses
        roll.tell(lambda _: f"{self.name} loses {losses} of {self.strength} ({rule}), leaving {remaining}.")
        self.force.units = self.army.after(losses)
        self.force.strength = 0 if self.army else remaining
        if self.army and 0 < losses < self.strength:
            roll.cite("survivors")
        return ForceResult(strength=self.strength, losses=losses, remaining=remaining)


def _shifts(attacker: Belligerent, defender: Belligerent, extra: Sequence[Modifier]) -> list[Term]:
    ours = attacker.strength // defender.strength
    theirs = defender.strength // attacker.strength
    technology = attacker.force.technology - defender.force.technology
    return applying(
        ("attacker's orbital support", -2, attacker.supported),
        ("defender's orbital support", 2, defender.supported),
        (f"odds of {ours}:1", 1 - ours, ours > 1),
        (f"odds of 1:{theirs}", theirs - 1, theirs > 1),
        ("attacker's technology", -1, technology > 0),
        ("defender's technology", 1, technology < 0),
        extra=extra,
    )


def _losses(result: Result, attacker: int, defender: int, capped: bool) -> tuple[int, int]:
    """Return the attacker's and the defender's losses, given their strengths (ruling `ground-losses`)."""

    def loss(rule: Loss, own: int, enemy: int, enemy_losses: int = 0) -> int:
        points = ((enemy_losses if rule.of_enemy_losses else own) * rule.percent + 50) // 100
        return min(points, own, 2 * enemy if capped else own)

    if result.attacker.of_enemy_losses:
        theirs = loss(result.defender, defender, attacker)
        return loss(result.attacker, attacker, defender, theirs), theirs
    ours = loss(result.attacker, attacker, defender)
    return ours, loss(result.defender, defender, attacker, ours)


def invade(
    attacker: Belligerent, defender: Belligerent, extra: Sequence[Modifier], chart: Chart, roll: Narrator
) -> ResolveInvasionResponse:
    def conquers(result: Result) -> bool:
        ours, theirs = _losses(result, attacker.strength, defender.strength, chart.cap_ground_losses)
        return theirs == defender.strength and ours < attacker.strength

    reply = ResolveInvasionResponse(attacker=attacker.force, defender=defender.force)
    roll.cite("odds-level")
    roll.tell(lambda _: f"Strength {attacker.strength} attacks strength {defender.strength}.")
    repulsed = attacker.overwhelmed_by(defender)
    if repulsed or defender.overwhelmed_by(attacker):
        result = Result(_ROUTED, _UNTOUCHED) if repulsed else Result(_UNTOUCHED, _ROUTED)
        reply.automatic = True
        reply.chance = float(conquers(result))
        roll.say(f"{(attacker if repulsed else defender).name} is overwhelmed, and no dice are needed.", about=())
    else:
        roll.cite("ground-losses")
        roll.cite("clamped-tables")
        throw = Throw(RESULTS, 2, _shifts(attacker, defender, extra))
        reply.shift = throw.shift
        reply.chance = throw.chance(conquers)
        reply.total, result, working = throw.roll(roll, "the ground combat")
        roll.say(f"The roll is {working}.", about=())
    ours, theirs = _losses(result, attacker.strength, defender.strength, chart.cap_ground_losses)
    reply.success = conquers(result)
    reply.attacker_result = attacker.suffer(ours, result.attacker, roll)
    reply.defender_result = defender.suffer(theirs, result.defender, roll)
    return reply
