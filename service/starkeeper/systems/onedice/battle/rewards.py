"""The Experience that a battle earns its winners (ruling `ship-experience`)."""

from starkeeper.core.wording import counted
from starkeeper.engine.narrator import Narrator
from starkeeper.gen.onedice.v1.battle_pb import BattleEventKind, BattleStatus
from starkeeper.gen.onedice.v1.character_pb import Character, Condition
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.ship_options_pb import ShipOptions
from starkeeper.secrecy.concealment import controllers_of
from starkeeper.secrecy.subjects import Thing, concealed
from starkeeper.secrecy.views import is_hidden
from starkeeper.systems.onedice.battle.scene import Scene, Warship
from starkeeper.systems.onedice.rules import experience
from starkeeper.systems.onedice.rules.campaign.aboard import people_aboard
from starkeeper.systems.onedice.rules.ships.figures import experience_value

_PRIZE_PERCENT = 100
_WRECK_PERCENT = 50


def _percent(loser: Warship, options: Options) -> int:
    rules = options.ships or ShipOptions()
    status = loser.state.status
    if status in (BattleStatus.ESCAPED, BattleStatus.LANDED) or loser.ship.experience_paid or loser.is_hidden():
        return 0
    if status == BattleStatus.DESTROYED and not loser.ship.creature:
        return rules.wreck_percent if rules.has_field("wreck_percent") else _WRECK_PERCENT
    return rules.prize_percent if rules.has_field("prize_percent") else _PRIZE_PERCENT


def _adventurers(winner: Warship) -> list[Character]:
    return [one for one in people_aboard(winner.ship) if not one.npc and one.condition != Condition.DEAD]


def share_experience(scene: Scene, winners: list[str], roll: Narrator) -> None:
    crews = [(who, aboard) for who in scene.ships if who.side in winners and (aboard := _adventurers(who))]
    party = [one for _, aboard in crews for one in aboard]
    earners = [*(who for who, _ in crews), *filter(is_hidden, party)]
    if not party or not (total := _claim(scene, winners, earners, roll)):
        return
    share = min(total // len(party), experience.MOST_EXPERIENCE)
    losers = [who for who in scene.ships if who.side not in winners and not who.is_hidden()]
    each = f"{share:,} each for {counted(len(party), 'Adventurer')}"
    in_the_open = [one for who, aboard in crews for one in aboard if controllers_of(one) or not concealed(who)]
    news = experience.shared_out(in_the_open, share) if experience.is_awarded(scene.options) else None
    roll.say(f"That is {total:,} Experience: {each}.", about=[*losers, *earners], plain=news)
    for who, aboard in crews:
        for one in aboard if experience.is_awarded(scene.options) else ():
            with who.screening(one, roll):
                experience.award(one, [("the battle", share)], scene.options, roll, aside=True)
        scene.note(BattleEventKind.EXPERIENCE, roll, who, amount=share, officers=[*filter(is_hidden, aboard)])


def _claim(scene: Scene, winners: list[str], earners: list[Thing], roll: Narrator) -> int:
    """Return the losers' total Experience, and mark them as paid for.

    The lines are about the `earners` too, since they show that the winners have Adventurers aboard.
    """
    total = 0
    for loser in (who for who in scene.ships if who.side not in winners):
        ship = loser.ship
        percent = _percent(loser, scene.options)
        if not (worth := experience_value(ship) * percent // 100):
            continue
        roll.cite("ship-experience")
        figures = f"{ship.strong} (Strong) × {ship.max_health} (Health)"
        value = f"{ship.experience_value:,}" if ship.has_field("experience_value") else figures
        working = value if percent == 100 else f"{value} × {percent}%"
        result = "" if working == f"{worth:,}" else f" = {worth:,}"
        roll.say(f"{ship.name} is worth {working}{result} Experience.", about=[loser, *earners])
        total += worth
        if experience.is_awarded(scene.options):
            ship.experience_paid = True
    return total
