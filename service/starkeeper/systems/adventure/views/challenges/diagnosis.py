"""Shows a diagnosis as a table of ailments and their symptoms."""

from starkeeper.core.wording import counted
from starkeeper.engine.views.offers import Option
from starkeeper.gen.adventure.v1.diagnosis_pb import Ailment, DiagnosisState, Symptom
from starkeeper.gen.v1.board_pb import Board, BoardShape, Space, Tone
from starkeeper.gen.v1.place_pb import Place
from starkeeper.systems.adventure.challenge.game import Offer
from starkeeper.systems.adventure.challenge.games.diagnosis import AILMENTS, SYMPTOM_NAMES, Diagnosis, fits
from starkeeper.systems.adventure.views.boards import ChallengeView, Party, Picture, card, stock
from starkeeper.systems.adventure.views.wording import Wording

_HELP = (
    "The patient has one of these ailments, with exactly its three symptoms. "
    "Each examination tests a symptom at random, or earns you more guesses. "
    "Name the ailment once you have narrowed it down, or have no examination left."
)


def picture(state: DiagnosisState, party: Party) -> Picture:
    setup = state.setup
    assert setup is not None
    allowed = max(Diagnosis.allowances(setup)["examinations_left"], state.examinations_left)
    ailments = list(setup.ailments or AILMENTS)
    board = Board(
        shape=BoardShape.TABLE,
        step=1,
        columns=[_column(symptom, state) for symptom in SYMPTOM_NAMES],
        spaces=[_row(ailment, place, state) for place, ailment in enumerate(ailments, 1)],
        tracks=[
            stock("examinations", "Examinations left", state.examinations_left, "One may repeat a symptom.", allowed),
            stock("guesses", "Guesses left", state.guesses_left, "If the last is wrong, you lose."),
        ],
    )
    to_win = f"Name the right ailment of the {len(ailments)}, with {counted(allowed, 'examination')} to help you."
    symptom_test = dict.fromkeys(SYMPTOM_NAMES.values(), "Learn whether the patient has this symptom.")
    return Picture(to_win, _HELP, board, die={} if setup.acted_out else symptom_test)


def _column(symptom: Symptom, state: DiagnosisState) -> Space:
    id = symptom.name.lower()
    name = SYMPTOM_NAMES[symptom]
    finding = next((finding for finding in state.findings if finding.symptom == symptom), None)
    if finding is None:
        return card(id, name, "Untested", Tone.UNKNOWN)
    if not finding.has_field("present"):
        return card(id, name, "Answered aloud")
    if finding.present:
        return card(id, name, "Present", Tone.BAD)
    return card(id, name, "Absent", Tone.SPENT)


def _row(ailment: Ailment, place: int, state: DiagnosisState) -> Space:
    row = _card(ailment, place, state)
    row.place = Place(y=place - 1)
    row.neighbours = [symptom.name.lower() for symptom in ailment.symptoms]
    return row


def _card(ailment: Ailment, place: int, state: DiagnosisState) -> Space:
    symptoms = ", ".join(SYMPTOM_NAMES[symptom] for symptom in ailment.symptoms)
    if ailment.name == state.answer:
        return card(f"ailment-{place}", ailment.name, f"This was it: {symptoms}", Tone.GOAL)
    if fits(ailment, state):
        return card(f"ailment-{place}", ailment.name, symptoms)
    return card(f"ailment-{place}", ailment.name, f"Ruled out: {symptoms}", Tone.SPENT)


def wording(game: Diagnosis, offer: Offer) -> Wording:
    state = game.state
    fitting = sum(fits(ailment, state) for ailment in game.ailments)
    if offer.field == "examine":
        help = "Roll the challenge die, to test a symptom or earn guesses. It uses up an examination."
        return Wording(help, rank=-1 if fitting > state.guesses_left else 1)
    place, ailment = next((place, one) for place, one in enumerate(game.ailments, 1) if one.name == offer.value)
    shown = _card(ailment, place, state)
    return Wording(
        f"Spend a guess. What you know leaves {counted(fitting, 'ailment')} that it could be.",
        label="Name the ailment",
        option=Option(shown.id, shown.label, help=shown.detail),
        confirm="This is your last guess. Name it?" if state.guesses_left == 1 else "",
        rank=0 if fits(ailment, state) else 2,
    )


VIEW = ChallengeView(picture, wording, lambda state: (state.examinations_left, state.guesses_left))
