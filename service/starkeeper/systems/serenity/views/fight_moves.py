"""The commands of a fight that harm nobody: moving, defending, getting ready, first aid and leaving."""

from collections.abc import Iterator
from dataclasses import replace

from starkeeper.core.messages import enum_words
from starkeeper.engine.views.offers import Answers, Offer, Option, choice, number, place, text
from starkeeper.gen.serenity.v1 import fight_action_pb as do
from starkeeper.systems.serenity.fight.actions import obstacle
from starkeeper.systems.serenity.fight.deeds import pace_of
from starkeeper.systems.serenity.fight.exchanges import COVER
from starkeeper.systems.serenity.fight.offers import DEFENCES
from starkeeper.systems.serenity.fight.scene import RUN, adjacent, in_hand, position_at, sheet, standing
from starkeeper.systems.serenity.fight.scene import place as place_of
from starkeeper.systems.serenity.views.care_commands import treatment_questions
from starkeeper.systems.serenity.views.fight_attacks import OPEN
from starkeeper.systems.serenity.views.fighter import Fighter
from starkeeper.systems.serenity.views.questions import stakes_in

_DEFENCE_HELP = {
    do.Defence.DODGE: "Roll Agility and Athletics against any attack.",
    do.Defence.BLOCK: "Roll your fighting skill against blows. You still dodge shots.",
    do.Defence.STRIKE_BACK: "Hand to hand, whoever rolls higher does damage. It uses up this round's action.",
}


def move(fighter: Fighter, *, runs: bool = False) -> Offer:
    """Offer a move. With nobody in view to head for, and no place given, the combatant stays where they are."""
    one = fighter.one
    feet = pace_of(one)
    others = [*fighter.enemies, *fighter.friends]
    ways = [Option("towards", "Towards them", False), Option("away", "Away from them", True)]
    if fighter.aborts or (others and adjacent(one, others[0])):
        ways.reverse()
    paces = [Option("walk", f"{'Crawl' if one.prone else 'Walk'} {feet} ft", False, "You keep your dodge.")]
    if not fighter.is_simple:
        paces.insert(0 if runs else 1, Option("run", f"Run {RUN} ft and a roll more", True, OPEN))

    def build(answers: Answers) -> do.Action:
        if answers["place"] is None and others:
            return do.Action(move=do.Move(run=answers["pace"], away=answers["way"]))
        point = answers["place"] or place_of(one)
        to = position_at(point.x, point.y)
        return do.Action(move=do.Move(run=answers["pace"], to=to))

    questions = [choice("way", "Which way", ways, checked=False)] if others else []
    questions.append(place("place", "Or head for a place" if others else "Where to", None, reach=feet))
    questions.append(choice("pace", "How fast", paces))
    help = "Head for a place, or towards or away from someone. You leave any cover."
    return fighter.offer("move", "Move", help, build, targets=others or None, questions=questions)


def _one_of(fighter: Fighter, key: str, label: str, help: str, options: list[Option], first: do.Deed | None) -> Offer:
    """Offer one of several actions. Each option means a field's name and value, and the one matching `first` leads."""
    options.sort(key=lambda option: first is None or getattr(first, option.means[0]) != option.means[1])

    def build(answers: Answers) -> do.Action:
        field, how = answers["what"]
        if isinstance(how, do.Other):
            how = do.Other(description=answers.get("description", "").strip(), complex=how.complex)
        return do.Action(**{field: how})

    return fighter.offer(key, label, help, build, questions=[choice("what", "What to do", options)])


def defend(fighter: Fighter, usual: do.Deed | None = None) -> Offer:
    nearby = fighter.one.cover_nearby or do.Cover.LIGHT
    cover = f"Shots at you must roll {COVER.get(nearby, 0)} more."
    options = [
        Option("cover", f"Dive for {enum_words(nearby).lower()} cover", ("take_cover", do.TakeCover()), cover),
        Option("total", "Total defence", ("defend", do.Defend(total=True)), "Dodge with a skill die two sizes bigger."),
        Option("prone", "Lie flat", ("drop_prone", do.DropProne()), "Light cover from afar, but a worse dodge."),
    ]
    if not fighter.aborts:
        help = "Keep your action, and use it later this round just before anyone slower."
        options.append(Option("hold", "Wait to interrupt", ("hold", do.Hold()), help))
        return _one_of(fighter, "defend", "Take cover, defend or wait", "Make yourself harder to hit.", options, usual)
    dodge = Option("dodge", "Only dodge", ("defend", do.Defend()), "You get your dodge back.")
    block = Option("block", "Only block", ("defend", do.Defend(block=True)), _DEFENCE_HELP[do.Defence.BLOCK])
    return _one_of(fighter, "defend", "Defend", "Make yourself harder to hit.", [dodge, block, *options], None)


def _readying(fighter: Fighter) -> Iterator[Option]:
    one = fighter.one
    yield Option("stand", "Stand up", ("stand_up", do.StandUp()))
    if (held := in_hand(one)) is not None and held.magazine and not fighter.is_simple:
        yield Option("reload", "Reload", ("reload", do.Reload()), OPEN)
    for index, weapon in enumerate(sheet(one).weapons):
        verb = "Pick up" if weapon.name in one.dropped else "Draw"
        yield Option(f"draw-{index}", f"{verb} the {weapon.name}", ("draw", do.Draw(weapon=weapon.name)))


def other(fighter: Fighter, usual: do.Deed) -> Offer:
    """Offer the remaining actions as one command, whose label names its default."""
    scene = fighter.scene
    one = fighter.one
    help = "The Gamekeeper settles what comes of anything that you describe."
    options = [
        *_readying(fighter),
        Option("quick", "Nothing, or something quick", ("other", do.Other()), help),
        Option("slow", "Something that takes all your attention", ("other", do.Other(complex=True)), f"{help} {OPEN}"),
        Option("second-wind", "Second wind", ("second_wind", do.SecondWind()), "Shake off some stun, once a day."),
    ]
    options = [each for each in options if not obstacle(scene, one, do.Deed(**dict([each.means])))]
    offer = _one_of(fighter, "other", "", "Ready a weapon, get up, catch your breath, or improvise.", options, usual)
    label = "Pass" if options[0].value == "quick" else options[0].label[:50]
    questions = [*offer.questions, text("description", "If it is something else, what")]
    return replace(offer, label=f"{label}, or do something else", questions=questions)


def first_aid(fighter: Fighter) -> Offer:
    """Offer first aid. The rules allow it on anyone concealed, so list only friends and the fallen."""
    scene = fighter.scene
    one = fighter.one
    fallen = [each for each in scene.fight.combatants if each.side != one.side and not standing(each)]
    near = (each for each in [*fighter.friends, one, *fallen] if adjacent(one, each) and not each.withdrawn)
    return fighter.offer(
        "first-aid",
        "First aid",
        f"Treat yourself or someone next to you. The fight makes your skill die two sizes smaller. {OPEN}",
        lambda answers: do.Action(first_aid=do.FirstAid(treatment=answers["treatment"], supplies=answers["supplies"])),
        targets=sorted(near, key=lambda each: not scene.knows(one, each)),
        questions=treatment_questions(scene.house),
        rolls=True,
    )


def withdraw(fighter: Fighter) -> Offer:
    help = "Take no further part in the fight."
    confirm = "Leave the fight for good?"
    return fighter.offer(
        "withdraw", "Flee or surrender", help, lambda _: do.Action(withdraw=do.Withdraw()), confirm=confirm
    )


def react(fighter: Fighter) -> Offer:
    one = fighter.one
    now = (one.reaction.defence if one.reaction else None) or do.Defence.DODGE
    kinds = sorted(DEFENCES, key=lambda kind: kind != now)
    options = [Option(kind.name.lower(), DEFENCES[kind], kind, _DEFENCE_HELP[kind]) for kind in kinds]
    questions = [choice("defence", "How to defend", options, checked=False), *fighter.stakes]
    if held := sheet(one).plot_points:
        questions.append(number("againstDamage", "Plot points for a die off the next damage", 0, held, 0))

    def build(answers: Answers) -> do.Action:
        points = answers.get("againstDamage", 0)
        reaction = do.Reaction(defence=answers["defence"], stakes=stakes_in(answers), plot_points_against_damage=points)
        return do.Action(react=reaction)

    return Offer(
        "react",
        "Choose how to defend",
        build,
        help="This takes no action. What you stake goes on your next defence.",
        group="When attacked",
        actor=fighter.scene.person(one),
        questions=questions,
    )
