"""The Medic keeps a patient alive, symptom by symptom, with three doses of medicine."""

from collections.abc import Iterator
from functools import partial

from starkeeper.core.errors import not_allowed
from starkeeper.core.wording import counted
from starkeeper.gen.adventure.v1.character_pb import Character
from starkeeper.gen.adventure.v1.diagnosis_pb import Symptom
from starkeeper.gen.adventure.v1.stabilization_pb import (
    Complaint,
    StabilizationAction,
    StabilizationSetup,
    StabilizationState,
)
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.adventure.challenge.game import Game, Offer
from starkeeper.systems.adventure.challenge.games.diagnosis import SYMPTOM_NAMES, SYMPTOMS
from starkeeper.systems.adventure.challenge.members import Member
from starkeeper.systems.adventure.challenge.terms import steps
from starkeeper.systems.adventure.rules.characters import heal
from starkeeper.systems.adventure.rules.figures import fill

MEDICINES = {
    Symptom.FATIGUE: "a stimulant",
    Symptom.BREATHING: "an inhaler",
    Symptom.DIZZY: "an antihistamine",
    Symptom.PAIN: "painkillers",
}


def bleeding_of(state: StabilizationState) -> int:
    """Return the Hit Points that the patient loses each turn."""
    return 1 + sum(complaint.untreated for complaint in state.complaints)


class Stabilization(Game[StabilizationState, StabilizationSetup]):
    key = "stabilization"
    state_type = StabilizationState
    action_type = StabilizationAction

    @classmethod
    def stock_allies(cls, setup: StabilizationSetup) -> list[Character]:
        return [Character(name="The patient", hit_points=6)]

    @staticmethod
    def work_out(setup: StabilizationSetup) -> None:
        fill(setup, medicines=3)

    @staticmethod
    def allowances(setup: StabilizationSetup) -> dict[str, int]:
        return {"medicines_left": setup.medicines}

    def complete_setup(self) -> None:
        self.require(self.allies, "", "The patient is missing from the participants.")
        self.patient = self.allies[0]
        fill(self.setup, injuries=self.patient.sheet.injuries or 3)

    def begin(self) -> None:
        if not self.patient.sheet.hit_points:
            message = "The patient has no Hit Points to lose. Give First Aid first."
            raise not_allowed("INVALID_TARGET", message, "allies[0].hitPoints")
        self.tell(self.status, ruling="stabilization")

    def verify(self) -> None:
        state = self.state
        symptoms = [complaint.symptom for complaint in self.state.complaints]
        self.require_unique((symptom.name for symptom in symptoms), "complaints")
        self.require(
            not state.pending or state.pending in symptoms, "pending", "The symptom is not among the complaints."
        )

    def status(self, reader: Reader) -> str:
        state = self.state
        symptom = f" The patient shows: {SYMPTOM_NAMES[state.pending]}." if state.pending else ""
        doses = counted(state.medicines_left, "dose")
        treated = f"{state.progress} of {self.setup.injuries if reader.knows(self.patient) else 'the'} Injuries"
        return f"{treated} are treated, with {doses} left.{symptom}"

    def _complaint(self, symptom: Symptom) -> Complaint | None:
        return next((complaint for complaint in self.state.complaints if complaint.symptom == symptom), None)

    def offers(self) -> Iterator[Offer]:
        state = self.state
        complaint = self._complaint(state.pending)
        if complaint is None:
            yield Offer("treat", "Treat the patient", self._treat)
            if not state.first_aid_used:
                yield Offer("first_aid", "Give First Aid", self._first_aid)
            return
        if complaint.symptom == Symptom.TEMPERATURE:
            if not self.setup.no_blankets:
                yield Offer("warm_or_cool", "Warm or cool the patient", partial(self._relieve, complaint, 0))
        elif state.medicines_left >= (doses := 1 if complaint.symptom == Symptom.FATIGUE else complaint.severity):
            label = f"Give {MEDICINES[complaint.symptom]}, for {counted(doses, 'dose')}"
            yield Offer("medicate", label, partial(self._relieve, complaint, doses))
        yield Offer("leave", "Leave it untreated", self._end_round)

    def _restore(self, points: int) -> None:
        restored = heal(self.patient.sheet, points)
        deed = f"regains {counted(restored, 'Hit Point')}, and has {self.patient.sheet.hit_points}"
        self.say_of(self.patient, deed, noticed="is tended")

    def _first_aid(self) -> None:
        self.state.first_aid_used = True
        self._restore(self.hits("First Aid"))
        self._end_round()

    def _treat(self) -> None:
        state = self.state
        result = self.challenge_die()
        if result not in SYMPTOMS:
            state.progress += steps(result)
            self.patient.sheet.injuries = max(self.patient.sheet.injuries - steps(result), 0)
            self._restore(steps(result))
            if state.progress >= self.setup.injuries:
                self.win("The patient is stable.")
            else:
                self._end_round()
            return
        state.pending = SYMPTOMS[result]
        if complaint := self._complaint(state.pending):
            complaint.severity += 1
            complaint.untreated += 1
            self.tell(f"The symptom worsens, to severity {complaint.severity}.", ruling="stabilization")
        else:
            state.complaints.append(Complaint(symptom=state.pending, severity=1, untreated=1))

    def _relieve(self, complaint: Complaint, doses: int) -> None:
        self.state.medicines_left -= doses
        # A stimulant only partly offsets Fatigue.
        complaint.untreated = max(complaint.untreated - 1, 0) if complaint.symptom == Symptom.FATIGUE else 0
        self._end_round()

    def _end_round(self) -> None:
        state = self.state
        untreated = {complaint.symptom: complaint.untreated for complaint in state.complaints if complaint.untreated}
        state.pending = Symptom.UNSPECIFIED
        impaired = Symptom.BREATHING in untreated or Symptom.DIZZY in untreated
        if impaired != state.impaired:
            state.impaired = self.patient.sheet.impaired = impaired
        if untreated:
            self.tell(f"The turn costs 1 Hit Point, and untreated symptoms {sum(untreated.values())} more.")
        if state.impaired:
            self.tell("The patient's Movement and Defences are halved.", ruling="impaired")
        self.hurt(bleeding_of(state), self.patient)
        if Symptom.PAIN in untreated and not self.over:
            self.stress(1, self.patient)
        self.next_round()

    def settle(self) -> None:
        if not self.patient.sheet.hit_points:
            self.lose("The patient runs out of Hit Points.")

    def falls(self, who: Member) -> None:
        """Lose if the patient has no Hit Points left. A patient who is only stunned can still be treated."""
        self.settle()
        super().falls(who)
