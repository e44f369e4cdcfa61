"""The commands of a fight that are aimed at an enemy."""

from collections.abc import Iterator

from starkeeper.core.messages import enum_words
from starkeeper.engine.views.offers import TARGET, Answers, Offer, Option, Question, choice, flag
from starkeeper.gen.serenity.v1 import fight_action_pb as do
from starkeeper.gen.serenity.v1.character_pb import Attribute, BodyPart, Character
from starkeeper.gen.serenity.v1.gear_pb import Weapon
from starkeeper.systems.serenity.fight.actions import can_run
from starkeeper.systems.serenity.fight.attacks import ALL_OUT_SHOTS, running_pool
from starkeeper.systems.serenity.fight.exchanges import in_range
from starkeeper.systems.serenity.fight.hits import AREAS, VITALS
from starkeeper.systems.serenity.fight.scene import REACH, RUN, adjacent, distance, in_hand, name, sheet, standing
from starkeeper.systems.serenity.rules.characters import ARMS, ATTRIBUTES, LEGS, LOST_SENSES
from starkeeper.systems.serenity.rules.gear import UNARMED
from starkeeper.systems.serenity.rules.odds import Chances
from starkeeper.systems.serenity.views.character_sheet import weapon_words
from starkeeper.systems.serenity.views.fighter import Fighter

OPEN = "It leaves you open: you cannot dodge this round."
_QUICK = f"Each has a skill die one size smaller than the last. The chance is the first one's. {OPEN}"
_MANNERS = [
    Option("plain", "One attack", {}, "You keep your dodge."),
    Option("all-out", "All out", {"all_out": True}, f"Skill die two sizes bigger, for {ALL_OUT_SHOTS} shots. {OPEN}"),
    Option("twice", "Two quick attacks", {"times": 2}, _QUICK),
    Option("thrice", "Three quick attacks", {"times": 3}, _QUICK),
]
_SNAPSHOT = Option("snapshot", "Snapshot", {"snapshot": True}, f"Keeps your cover. Skill die two sizes smaller. {OPEN}")


def _called_shot(part: BodyPart) -> Option:
    if part in VITALS:
        effect = "can kill"
    elif part in ARMS | LEGS:
        effect = "makes the limb useless"
    else:
        effect = f"leaves them {LOST_SENSES.get(part, 'badly hurt')}"
    help = f"You must roll {AREAS[part].defence} more. It does more damage, and a wound {effect}."
    return Option(part.name.lower(), enum_words(part), part, help)


CALLED_SHOT = [
    choice(
        "calledShot",
        "Where to hit",
        [Option("anywhere", "Anywhere", BodyPart.UNSPECIFIED), *(_called_shot(part) for part in AREAS if part)],
        checked=False,
    ),
    flag("spare", "If you pick a spot, try not to kill"),
]
_ATTRIBUTE = choice(
    "attribute",
    "Attribute",
    [
        Option("usual", "The usual one", Attribute.UNSPECIFIED, "Agility for a shot; up close, Strength if better."),
        *(Option(label.lower(), label, attribute) for attribute, label in ATTRIBUTES.items()),
    ],
    checked=False,
)


def weapon_options(character: Character, weapons: list[Weapon], held: Weapon | None) -> Iterator[Option]:
    """Yield options that mean a weapon's name and a martial art. The `held` weapon is first; others must be drawn."""
    places = {weapon.name: place for place, weapon in enumerate(character.weapons)}
    for weapon in sorted([*weapons, None], key=lambda weapon: weapon is not held):
        if weapon is None:
            plain = Option("unarmed", "Bare hands", (UNARMED, ""), "Hand to hand.")
        else:
            drawing = "" if weapon is held else f" Drawing it makes your skill die one size smaller. {OPEN}"
            plain = Option(
                f"weapon-{places[weapon.name]}", weapon.name, (weapon.name, ""), f"{weapon_words(weapon)}.{drawing}"
            )
        for place, style in enumerate(character.styles):
            if style.armed == (weapon is not None) and not (weapon and weapon.range):
                label = f"{plain.label}, with {style.name} ({style.die})"
                yield Option(f"{plain.value}-style-{place}", label, (plain.means[0], style.name), plain.help)
        yield plain


def attack_in(answers: Answers) -> do.Attack:
    weapon, style = answers["weapon"]
    part = answers["calledShot"]
    spare = bool(part) and answers["spare"]
    return do.Attack(weapon=weapon, style=style, called_shot=part, spare=spare, **answers.get("manner", {}))


def _weapons(fighter: Fighter) -> list[Weapon]:
    return [weapon for weapon in sheet(fighter.one).weapons if weapon.name not in fighter.one.dropped]


def _weapon_question(fighter: Fighter, usual: do.Attack | None, depends_on: str = "") -> Question:
    options = list(weapon_options(sheet(fighter.one), _weapons(fighter), in_hand(fighter.one)))
    if usual is not None and usual.weapon:
        options.sort(key=lambda option: option.means[0] != usual.weapon)
    return choice("weapon", "With what", options, depends_on=depends_on)


def attack(fighter: Fighter, usual: do.Attack | None = None) -> Offer:
    scene = fighter.scene
    one = fighter.one
    arms = [*_weapons(fighter), None]
    questions = [_weapon_question(fighter, usual, TARGET)]
    if not fighter.is_simple:
        manners = [_SNAPSHOT, *_MANNERS] if usual is not None and usual.snapshot else [*_MANNERS, _SNAPSHOT]
        questions.append(choice("manner", "How", manners, depends_on="weapon"))
    return fighter.offer(
        "attack",
        "Attack",
        "Roll against their defence. The more you win by, the more damage you do. The chance is as things stand.",
        lambda answers: do.Action(attack=attack_in(answers), attribute=answers["attribute"]),
        targets=[enemy for enemy in fighter.enemies if any(in_range(scene, one, enemy, arm) for arm in arms)],
        questions=[*questions, *CALLED_SHOT, _ATTRIBUTE],
        rolls=True,
    )


def charge(fighter: Fighter, usual: do.Attack | None) -> Offer:
    """Offer a charge against each enemy whom the run might reach."""
    scene = fighter.scene
    one = fighter.one
    run = Chances(running_pool(scene, one))
    apart = (enemy for enemy in fighter.enemies if standing(enemy) and not adjacent(one, enemy) and can_run(one))

    def build(answers: Answers) -> do.Action:
        how = attack_in(answers)
        how.charge = True
        return do.Action(attack=how)

    return fighter.offer(
        "charge",
        "Charge",
        f"Run {RUN} ft and a roll more, and attack with a skill die one size smaller. {OPEN}",
        build,
        targets=[enemy for enemy in apart if run.of_rolling(distance(one, enemy) - REACH - RUN)],
        questions=[_weapon_question(fighter, usual), *CALLED_SHOT],
        rolls=True,
    )


def aim(fighter: Fighter) -> Offer:
    return fighter.offer(
        "aim",
        "Aim",
        f"Next round's shot at them has a skill die one size bigger, and twice the range. {OPEN}",
        lambda _: do.Action(aim=do.Aim()),
        targets=list(filter(standing, fighter.enemies)),
    )


def _tricks(fighter: Fighter) -> Iterator[Option]:
    """Yield options that mean the name of an action's field, and its value."""
    styles = [("", "", "")]
    styles += [(f"-{n}", f", with {style.name}", style.name) for n, style in enumerate(sheet(fighter.one).styles)]
    for suffix, using, style in styles:
        help = f"Seize them and wrestle, round after round, to pin them. {OPEN}"
        yield Option(f"grapple{suffix}", f"Grapple{using}", ("grapple", do.Grapple(style=style)), help)
        help = f"Push them {REACH} ft, and they may fall."
        yield Option(f"trip{suffix}", f"Push or trip{using}", ("push", do.Push(style=style)), help)
    help = f"As a push, but an exceptional hit sends them {2 * REACH} ft and leaves them standing."
    yield Option("shove", "Shove away", ("push", do.Push(far=True)), help)
    help = f"Trick them out of their dodge, and then attack with a skill die one size smaller. {OPEN}"
    yield Option("feint", "Feint, then attack", ("feint", do.Feint()), f"{help} The chance is the feint's.")
    help = f"A better feint with no attack. They cannot dodge one attack, this round or next. {OPEN}"
    yield Option("distract", "Distract", ("feint", do.Feint(without_attack=True)), help)
    yield Option("disarm", "Knock their weapon away", ("disarm", do.Disarm()), "An attack that must roll 8 more.")
    snatch = do.Disarm(weapon=UNARMED, keep=True)
    yield Option("snatch", "Snatch their weapon", ("disarm", snatch), "A bare-handed attack that must roll 8 more.")


def trick(fighter: Fighter) -> Offer:
    scene = fighter.scene
    one = fighter.one
    questions = [choice("trick", "What to try", _tricks(fighter), depends_on=TARGET)]
    friends = [friend for friend in fighter.friends if standing(friend) and scene.knows(one, friend)]
    if friends and not fighter.is_simple:
        gainers = [Option("self", "You", ""), *(Option(f"for-{each.id}", name(each), each.id) for each in friends)]
        questions.append(choice("gainer", "Who gains by a feint", gainers, checked=False))

    def build(answers: Answers) -> do.Action:
        field, how = answers["trick"]
        if isinstance(how, do.Feint):
            how = do.Feint(without_attack=how.without_attack, beneficiary=answers.get("gainer", ""))
        return do.Action(**{field: how})

    enemies = list(filter(standing, fighter.enemies))
    is_close = any(adjacent(one, enemy) for enemy in enemies)
    if fighter.is_simple:
        label = "Push or disarm" if is_close else "Disarm"
    else:
        label = "Grapple, push, disarm or feint" if is_close else "Feint or disarm"
    help = "Gain an edge on an enemy."
    return fighter.offer("trick", label, help, build, targets=enemies, questions=questions, rolls=True)


def wrestle(fighter: Fighter) -> Offer:
    aims = [Option("pin", "Pin them", False), Option("escape", "Break free", True)]
    return fighter.offer(
        "wrestle",
        "Wrestle",
        "The winner takes 1 stun and the loser 2. Win by 7 to end it. The chance is of winning at all.",
        lambda answers: do.Action(wrestle=do.Wrestle(escape=answers["aim"])),
        questions=[choice("aim", "If you win by 7", aims, checked=False)],
        rolls=True,
        chance_about=[fighter.scene.person(fighter.scene.by_id[fighter.one.grappling])],
    )
