"""The Medic examines a patient, and names the ailment from its symptoms."""

from collections.abc import Iterator
from functools import partial

from starkeeper.core.errors import invalid
from starkeeper.core.names import Catalog, name_key
from starkeeper.core.wording import counted, listing
from starkeeper.engine.data import load_catalog
from starkeeper.gen.adventure.v1.diagnosis_pb import (
    Ailment,
    DiagnosisAction,
    DiagnosisSetup,
    DiagnosisState,
    Finding,
    Symptom,
)
from starkeeper.gen.adventure.v1.levels_pb import Difficulty
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.adventure.challenge.game import Game, Offer
from starkeeper.systems.adventure.challenge.terms import Result, steps
from starkeeper.systems.adventure.rules.figures import fill

AILMENTS = load_catalog("adventure", "ailments", "ailment", Ailment)
SYMPTOMS = {
    Result.FATIGUE: Symptom.FATIGUE,
    Result.ABNORMAL_TEMPERATURE: Symptom.TEMPERATURE,
    Result.TROUBLE_BREATHING: Symptom.BREATHING,
    Result.DIZZY: Symptom.DIZZY,
    Result.PAIN: Symptom.PAIN,
}
SYMPTOM_NAMES: dict[Symptom, str] = {symptom: name for name, symptom in SYMPTOMS.items()}


def examinations_for(difficulty: Difficulty) -> int:
    """Return how many examinations the Medic has. It runs from 8 for Very Easy down to 3."""
    return 9 - (difficulty or Difficulty.INTERMEDIATE)


def fits(ailment: Ailment, state: DiagnosisState) -> bool:
    """Return whether the ailment is still possible, given all that the Medic has learned."""
    answered = [finding for finding in state.findings if finding.has_field("present")]
    agrees = all(finding.present == (finding.symptom in ailment.symptoms) for finding in answered)
    return agrees and ailment.name not in state.wrong_guesses


class Diagnosis(Game[DiagnosisState, DiagnosisSetup]):
    key = "diagnosis"
    state_type = DiagnosisState
    action_type = DiagnosisAction
    figures = ("examinations",)

    @staticmethod
    def work_out(setup: DiagnosisSetup) -> None:
        fill(setup, examinations=examinations_for(setup.difficulty))

    @staticmethod
    def allowances(setup: DiagnosisSetup) -> dict[str, int]:
        return {"examinations_left": setup.examinations + setup.scanner_bonus}

    def complete_setup(self) -> None:
        setup = self.setup
        if len({name_key(ailment.name) for ailment in setup.ailments}) < len(setup.ailments):
            raise invalid("INVALID_FIELD", "Give each ailment a name of its own.", "ailments")
        for place, ailment in enumerate(setup.ailments):
            if len(set(ailment.symptoms)) != 3:
                raise invalid(
                    "INVALID_FIELD", "Give an ailment three different symptoms.", f"ailments[{place}].symptoms"
                )
        self.ailments = Catalog("ailment", setup.ailments) if setup.ailments else AILMENTS
        if setup.has_field("ailment"):
            setup.ailment = self.ailments.find(setup.ailment, "ailment").name

    def begin(self) -> None:
        state = self.state
        setup = self.setup
        table = list(self.ailments)
        if not setup.ailment:
            setup.ailment = table[self.world_die(len(table), "the ailment", secret=True) - 1].name
        symptoms = listing(SYMPTOM_NAMES[symptom] for symptom in self._ailment.symptoms)
        self.say_secretly(f"The ailment is {setup.ailment}: {symptoms}.", ruling="symptoms")
        state.guesses_left = 1
        self.tell(self.status)

    def verify(self) -> None:
        self.require(self.setup.ailment, "setup.ailment", "The ailment is missing.")
        self.require(self.state.guesses_left, "guessesLeft", "No guess is left, but the challenge is not over.")
        self.require_unique((one.symptom.name for one in self.state.findings), "findings")
        self.require_unique(self.state.wrong_guesses, "wrongGuesses")
        wrong = {ailment.name for ailment in self.ailments} - {self.setup.ailment}
        self.require(
            wrong.issuperset(self.state.wrong_guesses),
            "wrongGuesses",
            "A wrong guess names the true ailment, or an unknown one.",
        )

    @property
    def _ailment(self) -> Ailment:
        return self.ailments.find(self.setup.ailment)

    def status(self, reader: Reader) -> str:
        examinations = counted(self.state.examinations_left, "examination")
        return f"The Medic has {examinations} and {counted(self.state.guesses_left, 'guess', 'guesses')} left."

    def untried(self) -> list[Ailment]:
        return [ailment for ailment in self.ailments if ailment.name not in self.state.wrong_guesses]

    def offers(self) -> Iterator[Offer]:
        if self.state.examinations_left:
            yield Offer("examine", "Examine the patient", self._examine)
        for name in (ailment.name for ailment in self.untried()):
            yield Offer("diagnose", f"Diagnose {name}", partial(self._diagnose, name), value=name)

    def _examine(self) -> None:
        state = self.state
        state.examinations_left -= 1
        result = self.challenge_die()
        if result not in SYMPTOMS:
            state.guesses_left += steps(result)
            self.tell(
                f"That earns {counted(steps(result), 'more guess', 'more guesses')}, making {state.guesses_left}."
            )
        elif any(finding.symptom == SYMPTOMS[result] for finding in state.findings):
            state.mistakes += 1
            self.tell("The Medic has asked that already, and the examination is wasted.", ruling="diagnosis")
        else:
            present = SYMPTOMS[result] in self._ailment.symptoms
            acted = self.setup.acted_out
            state.findings.append(Finding(symptom=SYMPTOMS[result], present=None if acted else present))
            line = f"{result}: the patient {'has' if present else 'does not have'} this symptom."
            if acted:
                self.say_secretly(line)
            self.tell("The patient answers, without naming the symptom." if acted else line)
        self.next_round()

    def _diagnose(self, name: str) -> None:
        state = self.state
        truth = self.setup.ailment
        state.guesses_left -= 1
        if name == truth:
            state.answer = truth
            self.win(f"The diagnosis is right: {truth}.")
            return
        state.wrong_guesses.append(name)
        if state.guesses_left:
            self.tell(f"It is not {name}.", ruling="diagnosis")
            self.next_round()
        else:
            state.answer = truth
            self.lose(f"The diagnosis is wrong. It was {truth}.")
