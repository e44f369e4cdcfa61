"""The Experience that a fight earns its winners (p.94)."""

from starkeeper.core.wording import counted
from starkeeper.gen.onedice.v1.character_pb import Condition
from starkeeper.gen.onedice.v1.combatant_pb import FightExit
from starkeeper.gen.onedice.v1.fight_event_pb import FightEventKind
from starkeeper.systems.onedice.fight.fighters import Fighter
from starkeeper.systems.onedice.fight.scene import Scene
from starkeeper.systems.onedice.rules import experience


def _worth(loser: Fighter) -> int:
    """Return the Experience that a loser gives.

    One who escaped, began the fight down or has been paid for gives none.
    """
    if loser.state.entered_down or (loser.character and loser.character.experience_paid):
        return 0
    got_away = loser.state.exit == FightExit.ESCAPED
    if loser.mooks:
        beaten = loser.state.mooks_lost + (0 if got_away else loser.mooks.count)
        return loser.mooks.experience_value * beaten
    return loser.character.experience_value if loser.character and not got_away else 0


def _has_a_share(winner: Fighter) -> bool:
    """Every Adventurer has a share, except one who was already dead when the fight began."""
    dead = winner.character is not None and winner.character.condition == Condition.DEAD
    return winner.adventurer and not (dead and winner.state.entered_down)


def share_experience(scene: Scene, winners: list[str]) -> None:
    party = [fighter for fighter in scene.field.order if fighter.state.side in winners and _has_a_share(fighter)]
    others = (fighter for fighter in scene.field.order if fighter.state.side not in winners)
    losers = [other for other in others if all(fighter.sees(other) for fighter in party)]
    total = sum(_worth(loser) for loser in losers)
    if not party or not total:
        return
    scene.roll.cite("fight-experience")
    share = min(total // len(party), 1_000_000_000)
    line = f"The defeated are worth {total:,} Experience: {share:,} each for {counted(len(party), 'Adventurer')}."
    award = experience.is_awarded(scene.options)
    living = [one.character for one in party if one.character and one.character.condition != Condition.DEAD]
    news = experience.shared_out(living, share) if award else None
    scene.roll.say(line, about=[*losers, *filter(Fighter.is_hidden, party)], plain=news)
    for loser in losers if award else ():
        if loser.character and _worth(loser):
            loser.character.experience_paid = True
    for fighter in party:
        assert fighter.character is not None
        if fighter.character.condition != Condition.DEAD:
            scene.note(FightEventKind.EXPERIENCE, None, fighter, amount=share)
            if award:
                experience.award(fighter.character, [("the fight", share)], scene.options, scene.roll, aside=True)
