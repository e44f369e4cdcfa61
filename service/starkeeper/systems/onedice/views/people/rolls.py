"""Checks and opposed checks."""

from collections.abc import Iterable, Iterator

from starkeeper.core.errors import CallError
from starkeeper.core.messages import copy_of, enum_words
from starkeeper.engine.views.offers import Answers, Offer, Option, Question, choice, featuring, flag, rare
from starkeeper.gen.onedice.v1.character_pb import Ability, Character
from starkeeper.gen.onedice.v1.check_service_pb import (
    Contestant,
    Difficulty,
    ResolveCheckRequest,
    ResolveOpposedCheckRequest,
    Situation,
    Winner,
)
from starkeeper.gen.onedice.v1.mooks_pb import Mooks
from starkeeper.gen.onedice.v1.options_pb import Options
from starkeeper.gen.onedice.v1.vehicle_pb import Vehicle
from starkeeper.systems.onedice import catalog
from starkeeper.systems.onedice.fight.powers import POWERS
from starkeeper.systems.onedice.rules.characters import learn_homebrew_skill, psi_defences, traits_of
from starkeeper.systems.onedice.rules.checks import (
    TARGETS,
    Attempt,
    attempt,
    check_chance,
    contest_chance,
    in_homebrew_terms,
    plain_attempt,
    tie_winner,
)
from starkeeper.systems.onedice.rules.gravity import plain_terms
from starkeeper.systems.onedice.rules.skills import homebrew_skills
from starkeeper.systems.onedice.views.people.company import Company
from starkeeper.systems.onedice.views.people.gravity import gravity_question
from starkeeper.systems.onedice.views.people.kit_words import gear_help
from starkeeper.systems.onedice.views.people.questions import MODIFIER, modifiers

GROUP = "Rolls"
_DIFFICULTIES = {
    Difficulty.MILDLY_CHALLENGING: "Most people manage it.",
    Difficulty.CHALLENGING: "A fair test of someone who is trained.",
    Difficulty.HARD: "Even the trained often fail.",
    Difficulty.VERY_DIFFICULT: "It takes an expert, and some luck.",
    Difficulty.NEAR_IMPOSSIBLE: "Only the very best have a hope.",
}
_DIFFICULTY = choice(
    "difficulty",
    "How hard it is",
    [
        Option(str(TARGETS[level]), f"{enum_words(level).capitalize()}: needs {TARGETS[level]}", level, about)
        for level, about in _DIFFICULTIES.items()
    ],
    default=str(TARGETS[Difficulty.CHALLENGING]),
    checked=False,
)
_BARE = {"Strong": "Muscle and toughness.", "Clever": "Wits and learning.", "Quick": "Speed and agility."}
_ABILITY = rare(
    choice(
        "ability",
        "The ability that goes with the skill",
        [
            Option("usual", "The usual one", Ability.UNSPECIFIED),
            *(Option(one, one, Ability[one.upper()]) for one in _BARE),
        ],
        checked=False,
    )
)
_DEFENCES = ("Perception", "Resistance", "Psychology", "Negotiate", *_BARE)
"""The skills that a rival most often rolls, which are listed first."""


def offers(character: Character, company: Company) -> Iterator[Offer]:
    if company.owner.is_up:
        roller = _Roller(character, company.options, gravity_question(company))
        yield _check(roller)
        yield _contest(roller, company)


class _Roller:
    """A character's skills, and what they add with each."""

    def __init__(self, character: Character, options: Options | None, gravity: Question) -> None:
        self.character = character
        self._gravity = gravity
        self._known = catalog.skills(options)
        self._rules = catalog.house_rules(options)
        self._homebrew = homebrew_skills(options)
        self._learner = copy_of(character) if self._homebrew else character
        for skill in self._homebrew:
            learn_homebrew_skill(self._learner, skill.name, options)
        self.skills = self._skills()

    def _skills(self) -> list[Option]:
        """List the character's own skills, best first, then the abilities, then whatever can be tried untrained."""
        own = self.character.skills
        trained = sorted(self._options(own), key=lambda pair: -pair[0])
        others = (skill for skill in self._known if skill.name not in own and skill.name not in _BARE)
        untrained = (skill.name for skill in others if not catalog.unavailable(skill, self._rules))
        bare = (name for name in (*_BARE, "Psi") if name not in own)
        return [option for _, option in (*trained, *self._options(bare), *self._options(untrained))]

    def _options(self, names: Iterable[str]) -> Iterator[tuple[int, Option]]:
        """Yield each skill's bonus and option.

        Powers are left out: their own commands apply the cost and the backlash.
        """
        ills = self.character.afflictions
        for name in names:
            try:
                trying = attempt(self._learner, name)
            except CallError:
                continue
            if trying.psionic and (POWERS.get(name) or (ills and ills.psi_stun_hours)):
                continue
            entry = self._known.get(name) or self._known.get(name.partition("(")[0])
            working = ", ".join(f"{label} {value:+}" for label, value in trying.terms)
            about = f"{entry.description if entry else ''} {working}.".strip() if name not in _BARE else _BARE[name]
            yield trying.bonus, Option(name, f"{name} {trying.bonus:+}", name, about)

    def questions(self) -> Iterator[Question]:
        """Ask about whatever else could change this character's roll."""
        gear = [item for item in self.character.gear if item.effects and not item.stowed]
        tools = {item.name: item for item in gear if item.name and item.effects and item.effects.only_for}
        if tools:
            options = [Option(f"with {name}", name, [name], gear_help(item)) for name, item in tools.items()]
            yield choice("using", "Gear for the task", [Option("nothing", "Nothing", []), *options], checked=False)
        if any(item.effects and item.effects.poison_rolls for item in gear):
            yield rare(flag("poison", "It is against poison or radiation"))
        if traits_of(self.character).social_penalty:
            yield rare(flag("ownSpecies", "It is among their own species"))
        if traits_of(self.character).light_penalty:
            yield rare(flag("dazzled", "It needs eyes, in the light, without dark glasses"))
        yield MODIFIER
        yield self._gravity

    def situation(self, answers: Answers) -> Situation:
        situation = Situation(using=answers.get("using", []), poison=answers.get("poison", False))
        situation.own_species = answers.get("ownSpecies", False)
        situation.dazzled = answers.get("dazzled", False)
        return situation

    def attempt(self, answers: Answers) -> Attempt:
        skill = answers["skill"]
        situation = in_homebrew_terms(skill, self.situation(answers), self._homebrew)
        ability = answers.get("ability", Ability.UNSPECIFIED)
        trying = attempt(self._learner, skill, ability, gravity=answers["gravity"], situation=situation)
        return trying.modify(modifiers(answers))


def _check(roller: _Roller) -> Offer:
    def request(answers: Answers) -> ResolveCheckRequest:
        return ResolveCheckRequest(
            character=roller.character,
            skill_name=answers["skill"],
            ability_name=answers["ability"],
            difficulty=answers["difficulty"],
            modifiers=modifiers(answers),
            gravity=answers["gravity"],
            situation=roller.situation(answers),
        )

    skill = featuring(_skill_question(roller), _everyday_skills(roller.character))
    return Offer(
        "check",
        "Roll a check",
        request,
        help="Roll one die and add the bonus. It succeeds if the total reaches the number needed.",
        group=GROUP,
        is_check=True,
        questions=[skill, _DIFFICULTY, *roller.questions(), _ABILITY],
        chance=lambda answers: check_chance(roller.attempt(answers), TARGETS[answers["difficulty"]]),
    )


def _skill_question(roller: _Roller) -> Question:
    return choice("skill", "Skill or ability", roller.skills, checked=False)


def _everyday_skills(character: Character) -> list[str]:
    return [*character.skills, *_BARE, "Psi" if character.psi else "", *(one.skill for one in character.weapons)]


def _contest(roller: _Roller, company: Company) -> Offer:
    """Offer an opposed check. Concealed mooks cannot be the rival, because the request would show their bonus."""
    people = (one for one in company.standing if not isinstance(one.figures, Vehicle))
    rivals = company.likeliest(
        one for one in people if isinstance(one.figures, Character) or one.figures.secrecy is None
    )

    def request(answers: Answers) -> ResolveOpposedCheckRequest:
        rival = answers.target
        challenger = Contestant(character=roller.character, skill_name=answers["skill"], modifiers=modifiers(answers))
        challenger.situation = roller.situation(answers)
        opponent = Contestant(skill_name=_their_skill(answers))
        if isinstance(rival.held, Character):
            opponent.character = rival.held
        else:
            opponent.ability = rival.figures.everything_else
            opponent.name = rival.name
            opponent.npc = True
        return ResolveOpposedCheckRequest(
            challenger=challenger, opponent=opponent, no_draw=answers["noDraw"], gravity=answers["gravity"]
        )

    def chance(answers: Answers) -> float | None:
        ours = roller.attempt(answers)
        rival = answers.target.figures
        if isinstance(rival, Character):
            theirs = attempt(rival, _their_skill(answers), gravity=answers["gravity"])
            ours.terms += psi_defences(rival) if ours.psionic else []
        else:
            theirs = plain_attempt(rival.everything_else, None)
            theirs.terms += plain_terms(_their_skill(answers), answers["gravity"], Situation())
            theirs.npc = True
        return contest_chance(ours, theirs, tie_winner(ours, theirs, answers["noDraw"]), Winner.CHALLENGER)

    return Offer(
        "contest",
        "Roll against someone",
        request,
        help="Both roll one die and add their bonus, and the higher total wins. For sneaking, haggling or a race.",
        group=GROUP,
        is_check=True,
        targets=[one.as_target() for one in rivals],
        questions=[
            _skill_question(roller),
            _AGAINST,
            rare(flag("noDraw", "There can be no draw: a tie goes to the player's side")),
            *roller.questions(),
        ],
        chance=chance,
    )


def can_roll(character: Character, skill: str) -> bool:
    try:
        attempt(character, skill)
    except CallError:
        return False
    return True


_OPEN_TO_ALL = [skill.name for skill in catalog.SKILLS if can_roll(Character(), skill.name)]
_OPEN_SKILLS = dict.fromkeys([*_DEFENCES, *_OPEN_TO_ALL])
_AGAINST = choice(
    "against",
    "What they roll",
    [Option("same", "The same", ""), *(Option(name, name, name) for name in _OPEN_SKILLS)],
    checked=False,
)


def _their_skill(answers: Answers) -> str:
    """Return the skill that the rival rolls. One who is told to roll the same skill, and cannot, rolls Clever."""
    if answers["against"]:
        return str(answers["against"])
    rival = answers.target.figures
    ills = getattr(rival, "afflictions", None)
    try:
        theirs = attempt(rival if isinstance(rival, Character) else Character(), answers["skill"])
    except CallError:
        return "Clever"
    return "Clever" if theirs.psionic and ills and ills.psi_stun_hours else str(answers["skill"])


def mook_offers(mooks: Mooks) -> Iterator[Offer]:
    """Offer a check for mooks. Concealed mooks have none, because the request would show their bonus."""
    if not mooks.count or mooks.secrecy is not None:
        return

    def chance(answers: Answers) -> float:
        trying = plain_attempt(mooks.everything_else, None).modify(modifiers(answers))
        return check_chance(trying, TARGETS[answers["difficulty"]])

    yield Offer(
        "check",
        "Roll a check",
        lambda answers: ResolveCheckRequest(
            ability=mooks.everything_else, difficulty=answers["difficulty"], modifiers=modifiers(answers)
        ),
        help=f"Roll one die and add {mooks.everything_else}, as they do for anything but an attack.",
        group=GROUP,
        is_check=True,
        questions=[_DIFFICULTY, MODIFIER],
        chance=chance,
    )
