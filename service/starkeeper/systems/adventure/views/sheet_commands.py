"""The commands on a sheet: what a character can roll between challenges, and the repair of a vehicle."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from starkeeper.core.errors import CallError
from starkeeper.core.wording import counted
from starkeeper.engine.views.offers import Answers, Offer, Option, Question, choice, featuring, number, rare
from starkeeper.engine.views.pieces import own_id, piece_of
from starkeeper.engine.views.viewpoint import Viewpoint
from starkeeper.gen.adventure.v1.character_pb import Character, Vehicle
from starkeeper.gen.adventure.v1.check_service_pb import Reprogramming, ResolveCheckRequest
from starkeeper.gen.adventure.v1.options_pb import Options
from starkeeper.gen.adventure.v1.support_service_pb import (
    ResolveAssessmentRequest,
    ResolveCoordinationRequest,
    ResolveRepairRequest,
    TreatPatientRequest,
)
from starkeeper.gen.v1.dice_pb import Modifier
from starkeeper.systems.adventure.catalog import skills_for
from starkeeper.systems.adventure.rules import difficulties
from starkeeper.systems.adventure.rules.care import is_tried, medicine_has_failed
from starkeeper.systems.adventure.rules.characters import conscious, pool_for, ready, ready_vehicle
from starkeeper.systems.adventure.rules.odds import chance_of, chance_of_reaching, pool_odds
from starkeeper.systems.adventure.views import resting
from starkeeper.systems.adventure.views.wording import dice, hits

_LEVELS = {1: "Very easy", 2: "Easy", 3: "Intermediate", 4: "Challenging", 5: "Hard", 6: "Very hard"}
_BEST_SKILLS = 8
_DIFFICULTY = choice(
    "difficulty",
    "How hard",
    [Option(str(needed), f"{word}: {hits(needed)}", needed) for needed, word in _LEVELS.items()],
    default="2",
    checked=False,
)
_MOST_ADVISED = 20


def character_offers(character: Character, options: Options | None, at: Viewpoint) -> Iterator[Offer]:
    if conscious(character):
        roller = _Roller(character, options, at)
        yield from roller.checks()
        yield from roller.care()
        yield from roller.repairs()
        yield from roller.tactics()
    if at.is_gamekeeper:
        yield resting.offer(character, [*_other_characters(at, options), *_other_vehicles(at)])


def vehicle_offers(vehicle: Vehicle, options: Options | None, at: Viewpoint) -> Iterator[Offer]:
    if vehicle.hull == vehicle.max_hull:
        return
    skills = skills_for(options)

    def pool(engineer: Character) -> int:
        return pool_for(engineer, skills.find("Repair"))[0]

    engineers = sorted(_other_characters(at, options), key=lambda one: -pool(one.means))
    again = at.is_gamekeeper and is_tried(vehicle)
    yield Offer(
        "repair",
        "Allow another repair" if again else "Have it repaired",
        lambda answers: ResolveRepairRequest(engineer=answers.target, vehicle=vehicle, again=again),
        help="Choose who rolls Repair. Each Hit restores a Hull Point. The chance is of at least one.",
        group="Repairs",
        targets=[one._replace(help=dice(pool(one.means))) for one in engineers],
        chance=lambda answers: chance_of(pool(answers.target)),
    )


class _Roller:
    """Builds the offers of one conscious character."""

    def __init__(self, character: Character, options: Options | None, at: Viewpoint) -> None:
        self._who = character
        self._skills = skills_for(options)
        self._at = at
        self._others = _other_characters(at, options)

    def _pool(self, skill: str) -> int:
        return pool_for(self._who, self._skills.find(skill))[0]

    def _focus(self) -> list[Question]:
        spend = Option("spend", "Spend one", True, "It is spent only if a die shows Focus.")
        asked = choice("focus", "Focus token", [Option("keep", "Keep it", False), spend], checked=False)
        return [asked] if self._who.focus_tokens else []

    def _roll(self, offer: Offer, skill: str, needed: Callable[[Answers], int] = lambda _: 1) -> Offer:
        """Give an offer its dice, its chance, and the choice of spending a Focus token."""

        def build(answers: Answers) -> Any:
            request = offer.build(answers)
            request.focus = answers.get("focus", False)
            return request

        def chance(answers: Answers) -> float:
            odds = pool_odds(self._pool(skill), focus=answers.get("focus", False))
            return chance_of_reaching(odds, needed(answers))

        help = f"Roll {skill}, with {dice(self._pool(skill))}. {offer.help}"
        return replace(offer, build=build, chance=chance, help=help, questions=[*offer.questions, *self._focus()])

    def _if_gamekeeper(self, *questions: Question) -> Sequence[Question]:
        return questions if self._at.is_gamekeeper else ()

    def checks(self) -> Iterator[Offer]:
        yield self._check()
        yield Offer(
            "passive-search",
            "Notice a clue",
            lambda answers: ResolveCheckRequest(
                character=self._who, passive_search=True, difficulty=answers["difficulty"]
            ),
            help=f"Nothing is rolled. It is noticed if its difficulty is {self._pool('Searching')} or less.",
            group="Rolls",
            is_check=True,
            questions=[_DIFFICULTY],
        )

    def _check(self) -> Offer:
        names = sorted((skill.name for skill in self._skills), key=lambda name: (-self._pool(name), name))
        skills = [
            Option(name, f"{name}: {dice(self._pool(name))}", name, self._skills.find(name).use) for name in names
        ]
        trained = [name for name in names if self._who.skills.get(name)]
        questions = [
            featuring(choice("skill", "Skill", skills, checked=False), (trained or names)[:_BEST_SKILLS]),
            _DIFFICULTY,
            rare(number("bonus", "Extra dice", -10, 10, 0)),
            rare(number("defence", "Dice against it", 0, 20, 0)),
            *self._focus(),
        ]
        if self._who.target_locks:
            spend = Option("spend", "Spend one", True, "It rerolls the dice that miss.")
            questions.append(choice("lock", "Target Lock", [Option("keep", "Keep it", False), spend], checked=False))

        def build(answers: Answers) -> ResolveCheckRequest:
            return ResolveCheckRequest(
                character=self._who,
                skill_name=answers["skill"],
                difficulty=answers["difficulty"],
                defence=answers["defence"] or None,
                modifiers=[Modifier(label="extra dice", value=answers["bonus"])] if answers["bonus"] else [],
                focus=answers.get("focus", False),
                target_lock=answers.get("lock", False),
            )

        def chance(answers: Answers) -> float:
            red = self._pool(answers["skill"]) + answers["bonus"]
            tokens = {"focus": answers.get("focus", False), "target_lock": answers.get("lock", False)}
            return chance_of_reaching(pool_odds(red, answers["defence"], **tokens), answers["difficulty"])

        help = "Roll a skill's dice, and count the Hits. Half a die's faces score, and a Critical counts as two."
        return Offer(
            "check", "Roll a skill", build, help=help, group="Rolls", questions=questions, chance=chance, is_check=True
        )

    def _again(self, was_tried: bool) -> bool:
        """Only a Gamekeeper can allow a second try."""
        return was_tried and self._at.is_gamekeeper

    def _hurt(self, people: Sequence[Option]) -> list[Option]:
        hurt = [one for one in people if one.means.hit_points < one.means.max_hit_points]
        hurt.sort(key=lambda one: (is_tried(one.means), one.means.hit_points))
        return [_noted(one, f"{one.means.hit_points} of {one.means.max_hit_points} Hit Points") for one in hurt]

    def _treatment(self, patient: Character, *, again: bool) -> TreatPatientRequest:
        return TreatPatientRequest(healer=self._who, patient=None if patient is self._who else patient, again=again)

    def care(self) -> Iterator[Offer]:
        people = [Option(own_id(self._who), piece_of(self._who).name, self._who), *self._others]
        first_aid = Offer(
            "first-aid",
            "Give First Aid",
            lambda answers: self._treatment(answers.target, again=self._again(is_tried(answers.target))),
            help="Each Hit restores a Hit Point. The chance is of at least one.",
            group="Care",
            targets=self._hurt(people),
        )
        yield self._roll(first_aid, "First Aid")

        def medicine(answers: Answers) -> TreatPatientRequest:
            request = self._treatment(answers.target, again=self._again(medicine_has_failed(answers.target)))
            request.medicine = True
            if self._at.is_gamekeeper:
                request.difficulty = answers["difficulty"]
            return request

        injured = [one for one in people if one.means.injuries or one.means.impaired]
        treat = Offer(
            "medicine",
            "Treat an Injury",
            medicine,
            help="A success removes an Injury, and the patient stops being impaired.",
            group="Care",
            targets=[one._replace(help=counted(one.means.injuries, "Injury", "Injuries")) for one in injured],
            questions=self._if_gamekeeper(_DIFFICULTY),
        )
        yield self._roll(treat, "Medicine", lambda answers: answers.get("difficulty", difficulties.MEDICINE_DIFFICULTY))

    def repairs(self) -> Iterator[Offer]:
        def repair(answers: Answers) -> ResolveRepairRequest:
            request = ResolveRepairRequest(engineer=self._who, again=self._again(is_tried(answers.target)))
            setattr(request, "vehicle" if isinstance(answers.target, Vehicle) else "droid", answers.target)
            return request

        vehicles = _other_vehicles(self._at)
        damaged = [
            _noted(one, f"{one.means.hull} of {one.means.max_hull} Hull Points")
            for one in vehicles
            if one.means.hull < one.means.max_hull
        ]
        droids = sorted(self._hurt(self._others), key=lambda one: not one.means.npc)
        for kind, targets, help in (
            ("vehicle", damaged, "Each Hit restores a Hull Point."),
            ("droid", droids, "It is only for a droid, which regains a Hit Point for each Hit."),
        ):
            offer = Offer(f"repair-{kind}", f"Repair a {kind}", repair, help=help, group="Machines", targets=targets)
            yield self._roll(offer, "Repair")
        device = Offer(
            "repair-device",
            "Mend a device",
            lambda answers: ResolveRepairRequest(engineer=self._who, difficulty=answers["difficulty"]),
            help="A success gets it working.",
            group="Machines",
            questions=[_DIFFICULTY],
        )
        yield self._roll(device, "Repair", lambda answers: answers["difficulty"])
        yield self._reprogram()

    def _reprogram(self) -> Offer:
        def build(answers: Answers) -> ResolveCheckRequest:
            job = Reprogramming(droid=answers.target, disposition=answers.get("disposition"))
            job.mood = answers.get("mood", 0)
            return ResolveCheckRequest(character=self._who, reprogram=job)

        def needed(answers: Answers) -> int:
            disposition = answers.get("disposition", difficulties.DISPOSITION)
            return difficulties.reprogramming_difficulty(answers.target, disposition, answers.get("mood", 0))

        offer = Offer(
            "reprogram",
            "Reprogram a droid",
            build,
            help="It is only for a droid. The Gamekeeper says what a success makes it do.",
            group="Machines",
            targets=sorted(self._others, key=lambda one: not one.means.npc),
            questions=self._if_gamekeeper(
                number("disposition", "How set it is against this", 0, 20, difficulties.DISPOSITION),
                number("mood", "How bad its mood is", -20, 20, 0),
            ),
        )
        return self._roll(offer, "Computers", needed)

    def tactics(self) -> Iterator[Offer]:
        yield self._coordinate()
        opponent = Offer(
            "assess-opponent",
            "Size up an opponent",
            lambda answers: ResolveAssessmentRequest(tactician=self._who, opponents=[answers.target]),
            help="It must match their Stealth or Deception. On a success, the Gamekeeper says how strong they are.",
            group="Tactics",
            targets=sorted(self._others, key=lambda one: not one.means.npc),
        )
        yield self._roll(
            opponent, "Assessment", lambda answers: difficulties.assessment_difficulty(answers.targets, self._skills)
        )
        ally = Offer(
            "assess-ally",
            "Size up an ally",
            lambda answers: ResolveAssessmentRequest(tactician=self._who, ally=answers.target),
            help="On a success, the Gamekeeper makes it easier to coordinate them for this session.",
            group="Tactics",
            targets=sorted(self._others, key=lambda one: one.means.npc),
        )
        yield self._roll(ally, "Assessment", lambda _: difficulties.ALLY_ASSESSMENT)

    def _coordinate(self) -> Offer:
        def assessed(answers: Answers) -> int:
            return min(int(answers.get("assessed", 0)), len(answers.targets))

        def build(answers: Answers) -> ResolveCoordinationRequest:
            return ResolveCoordinationRequest(
                tactician=self._who,
                allies=answers.targets,
                difficulty=answers.get("difficulty"),
                assessed=assessed(answers),
            )

        def needed(answers: Answers) -> int:
            conditions = answers.get("difficulty", difficulties.USUAL_CONDITIONS)
            return difficulties.coordination_difficulty(conditions, len(answers.targets), assessed(answers))

        allies = [one for one in self._others if conscious(one.means) and not one.means.focus_tokens]
        offer = Offer(
            "coordinate",
            "Coordinate allies",
            build,
            help="On a success, each gains a Focus token. Each ally after the first takes 1 more Hit.",
            group="Tactics",
            targets=sorted(allies, key=lambda one: one.means.npc),
            most_targets=_MOST_ADVISED,
            questions=self._if_gamekeeper(
                _DIFFICULTY, number("assessed", "How many have been sized up", 0, _MOST_ADVISED, 0)
            ),
        )
        return self._roll(offer, "Coordination", needed)


def _other_characters(at: Viewpoint, options: Options | None) -> list[Option]:
    skills = skills_for(options)
    return list(_completed(at.others(Character), lambda one: ready(one, skills, "")))


def _other_vehicles(at: Viewpoint) -> list[Option]:
    return list(_completed(at.others(Vehicle), lambda one: ready_vehicle(one, "")))


def _completed(others: Sequence[Option], complete: Callable[[Any], object]) -> Iterator[Option]:
    """Fill in each one's default figures, and leave out any that the rules refuse."""
    for other in others:
        try:
            complete(other.means)
        except CallError:
            continue
        yield other


def _noted(target: Option, points: str) -> Option:
    return target._replace(
        help=f"{points}. It has been tried, and this allows another try." if is_tried(target.means) else points
    )
