"""The rolls that take a ship and a character: flying, repairs and the radio. Both of their sheets offer them."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from starkeeper.core.wording import camel_case
from starkeeper.engine.views.offers import Answers, Offer, Option, Question, choice, number
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.gen.serenity.v1.character_pb import Difficulty, Stakes
from starkeeper.gen.serenity.v1.crew_service_pb import RepairShipRequest, ResolveManoeuvreRequest, Role, Supporter
from starkeeper.gen.serenity.v1.ship_pb import Ship
from starkeeper.gen.serenity.v1.travel_service_pb import ResolveRadioCallRequest
from starkeeper.systems.serenity.rules.crew import (
    FLYING,
    REPAIRING,
    TECHNICAL_ENGINEERING,
    Task,
    leading_pool,
    radio_pool,
    role_name,
)
from starkeeper.systems.serenity.rules.house import House
from starkeeper.systems.serenity.rules.odds import Chances
from starkeeper.systems.serenity.rules.pools import skill_part, stake
from starkeeper.systems.serenity.rules.steps import DIFFICULTIES, HARD
from starkeeper.systems.serenity.rules.travel import KILOMETRES_PER_LIGHT_SECOND, radio_difficulty
from starkeeper.systems.serenity.views.company import Companion
from starkeeper.systems.serenity.views.questions import RISK, difficulty, stakes_in, stakes_questions

_GROUP = "Aboard"
_SUPPORT = f"A helper who rolls {HARD} makes the skill die bigger. Someone named twice does only the first job."
_DISTANCES = choice(
    "distance",
    "How far",
    [
        Option(str(seconds), f"Up to {seconds * KILOMETRES_PER_LIGHT_SECOND:,} km", seconds)
        for seconds in (1, 2, 4, 8, 16, 32, 64, 128)
    ],
    checked=False,
)


class Post(NamedTuple):
    """A character aboard a ship."""

    hand: Companion
    ship: Ship
    """As it goes in a request."""
    filled: Ship


class Crew:
    def __init__(self, posts: list[Option], helpers: list[Option], house: House, at: Viewpoint) -> None:
        """Each of `posts` means a `Post`, and each of `helpers` a `Companion`."""
        self._posts = [post for post in posts if post.means.hand.is_able]
        self._helpers = [helper for helper in helpers if helper.means.is_able]
        self._house = house
        self._at = at

    def offers(self) -> Iterator[Offer]:
        yield self._supported(
            FLYING,
            self._posts,
            ("fly", "Fly a manoeuvre", "Roll the ship's Agility and the pilot's skill."),
            lambda post, level, **more: ResolveManoeuvreRequest(
                ship=post.ship, pilot=post.hand.given, difficulty_name=level, **more
            ),
        )
        yield self._supported(
            REPAIRING,
            [post for post in self._posts if post.means.filled.stun],
            (
                "repair",
                "Repair the ship",
                "Roll Intelligence and Mechanical Engineering against its stun, to clear it all.",
            ),
            lambda post, _, **more: RepairShipRequest(ship=post.ship, engineer=post.hand.given, **more),
        )
        yield self._radio()

    def _supported(
        self, task: Task, posts: list[Option], words: tuple[str, str, str], request: Callable[..., Any]
    ) -> Offer:
        posts = [
            post for post in _best_first(posts, task.skill) if self._at.may_call(request(post.means, Difficulty.EASY))
        ]
        questions = [difficulty()] if task is FLYING else []
        if posts and (helpers := self._free_helpers(posts, request)):
            questions += [_role_question(role, helpers) for role in task.roles]

        def build(answers: Answers) -> Any:
            supporters = _supporters(task, answers)
            return request(answers.target, answers.get("difficulty"), supporters=supporters, stakes=_stakes(answers))

        def chance(answers: Answers) -> float | None:
            if _supporters(task, answers):
                return None
            post = answers.target
            pool = stake(leading_pool(task, post.filled, post.hand.person, self._house), _stakes(answers))
            return Chances(pool).of_success(DIFFICULTIES[answers["difficulty"]] if task is FLYING else post.filled.stun)

        key, label, help = words
        return Offer(
            key,
            label,
            build,
            help=f"{help} {_SUPPORT}" if len(questions) > 1 else help,
            group=_GROUP,
            targets=posts,
            questions=[*questions, *_stakes_questions(posts)],
            chance=chance,
        )

    def _free_helpers(self, posts: list[Option], request: Callable[..., Any]) -> list[Option]:
        """Return the helpers whom the table would accept. It refuses, for example, anyone who is in a fight."""
        first = posts[0].means

        def may_help(helper: Companion) -> bool:
            if any(helper is post.means.hand for post in posts):
                return len(self._helpers) > 1
            supporters = [Supporter(character=helper.given, role=Role.CAPTAIN)]
            return self._at.may_call(request(first, Difficulty.EASY, supporters=supporters))

        return [helper for helper in self._helpers if may_help(helper.means)]

    def _radio(self) -> Offer:
        def build(answers: Answers) -> ResolveRadioCallRequest:
            post = answers.target
            return ResolveRadioCallRequest(
                light_seconds=answers["distance"], ship=post.ship, operator=post.hand.given, stakes=_stakes(answers)
            )

        def chance(answers: Answers) -> float:
            pool = stake(radio_pool(answers.target.filled, answers.target.hand.person, self._house), _stakes(answers))
            return Chances(pool).of_success(radio_difficulty(answers["distance"]))

        posts = _best_first(self._posts, TECHNICAL_ENGINEERING)
        posts = [post for post in posts if self._at.may_call(build(Answers([post], {"distance": 1})))]
        return Offer(
            "radio",
            "Make a radio call",
            build,
            help="Roll the ship's Alertness and the operator's Technical Engineering for a clear line.",
            group=_GROUP,
            is_check=True,
            targets=posts,
            questions=[_DISTANCES, *_stakes_questions(posts)],
            chance=chance,
        )


def _best_first(posts: list[Option], skill: str) -> list[Option]:
    def standing(post: Option) -> tuple[bool, int]:
        character = post.means.hand.person.sheet
        return character.npc, -skill_part(character, skill).step

    return [
        post._replace(help=f"{skill} {post.means.hand.person.sheet.skills.get(skill, 'untrained')}")
        for post in sorted(posts, key=standing)
    ]


def _role_question(role: Role, helpers: list[Option]) -> Question:
    options = [Option("nobody", "Nobody"), *helpers]
    return choice(camel_case(role.name.lower()), role_name(role), options, checked=False)


def _supporters(task: Task, answers: Answers) -> list[Supporter]:
    busy = [answers.target.hand]
    supporters = []
    for role in task.roles:
        helper = answers.get(camel_case(role.name.lower()))
        if helper is not None and not any(helper is one for one in busy):
            busy.append(helper)
            supporters.append(Supporter(character=helper.given, role=role))
    return supporters


def _stakes_questions(posts: list[Option]) -> list[Question]:
    """Ask for stakes. If any of several people could roll, ask for one number of plot points for whoever does."""
    hands = {id(post.means.hand): post.means.hand.person.sheet for post in posts}
    if len(hands) == 1:
        return stakes_questions(*hands.values())
    most = max((character.plot_points for character in hands.values()), default=0)
    return [RISK, number("spend", "Plot points to spend, if they have them", 0, most, 0)] if most else [RISK]


def _stakes(answers: Answers) -> Stakes | None:
    if not (points := min(answers.get("spend", 0), answers.target.hand.person.sheet.plot_points)):
        return stakes_in(answers)
    return stakes_in(Answers((), {"risk": answers["risk"], "plotPoints": (points, 0)}))
