"""Puts an action into words, for labels and declarations."""

from starkeeper.core.messages import chosen
from starkeeper.gen.serenity.v1 import fight_action_pb as do
from starkeeper.gen.serenity.v1.fight_pb import Combatant
from starkeeper.gen.serenity.v1.medicine_pb import Treatment
from starkeeper.systems.serenity.fight.actions import Intent

_WORDS: dict[type, str] = {
    do.Aim: "aim",
    do.Grapple: "grapple",
    do.Push: "push",
    do.DropProne: "drop prone",
    do.StandUp: "stand up",
    do.TakeCover: "dive for cover",
    do.Reload: "reload",
    do.SecondWind: "second wind",
    do.Hold: "hold, to interrupt",
    do.Withdraw: "withdraw",
}


def describe(actor: Combatant, deed: Intent) -> str:
    match how := chosen(deed):
        case do.Attack():
            manners = {"all-out attack": how.all_out, "charge": how.charge, "snapshot": how.snapshot}
            plain = f"{how.times} quick attacks" if how.times > 1 else "attack"
            details = [
                how.weapon or actor.wielding,
                how.style,
                how.called_shot and f"at the {how.called_shot.name.lower()}",
            ]
            manner = next((words for words, taken in manners.items() if taken), plain)
            return f"{manner} ({', '.join(str(detail) for detail in details if detail)})"
        case do.Move():
            verb = "run" if how.run else "move"
            if how.away:
                return f"{verb} away"
            return verb if how.to else f"{verb} closer"
        case do.Wrestle():
            return "wrestle to escape" if how.escape else "wrestle to pin"
        case do.Disarm():
            return "disarm and keep the weapon" if how.keep else "disarm"
        case do.Feint():
            return "feint" if how.without_attack else "feint and attack"
        case do.Defend(total=True):
            return "total defence"
        case do.Defend():
            return "block" if how.block else "dodge"
        case do.Draw():
            return f"{'pick up' if how.weapon in actor.dropped else 'draw'} ({how.weapon})"
        case do.FirstAid():
            return "apply pressure" if how.treatment == Treatment.PRESSURE else "first aid"
        case do.Other():
            return how.description or "do nothing"
        case _:
            return _WORDS[type(how)]


def link_to_target(deed: Intent) -> str:
    """Return the word between a deed's description and its target's name."""
    match how := chosen(deed):
        case do.Move():
            return "from" if how.away else "to"
        case do.Withdraw():
            return "from"
        case do.Aim():
            return "at"
        case do.FirstAid():
            return "for"
        case do.Other():
            return "on"
        case _:
            return "against"
