"""Shows a patient who is bleeding out as a card for each symptom."""

from starkeeper.core.wording import counted
from starkeeper.engine.ids import slug
from starkeeper.gen.adventure.v1.diagnosis_pb import Symptom
from starkeeper.gen.adventure.v1.stabilization_pb import StabilizationState
from starkeeper.gen.v1.board_pb import Space, Tone
from starkeeper.gen.v1.view_pb import Piece
from starkeeper.secrecy.subjects import OPAQUE
from starkeeper.systems.adventure.challenge.game import Offer
from starkeeper.systems.adventure.challenge.games.diagnosis import SYMPTOM_NAMES
from starkeeper.systems.adventure.challenge.games.stabilization import Stabilization, bleeding_of
from starkeeper.systems.adventure.views.boards import (
    ChallengeView,
    Party,
    Picture,
    card,
    danger,
    goal,
    grid,
    lifeline,
    stock,
)
from starkeeper.systems.adventure.views.wording import Wording, dice, passes

_HELP = (
    "Each turn, treat the patient: the challenge die heals an Injury or brings a symptom. "
    "The patient loses 1 Hit Point a turn, and more for each symptom that you leave untreated. "
    "Medicine deals with a symptom only as it comes up, and you have few doses."
)
_HALVED = " Movement and Defence are halved, even after the challenge."
_ALSO = {Symptom.BREATHING: _HALVED, Symptom.DIZZY: _HALVED, Symptom.PAIN: " It also gives 1 Stress a turn."}


def picture(state: StabilizationState, party: Party) -> Picture:
    setup = state.setup
    assert setup is not None
    if patient := _patient(party):
        patient.subtitle = "Patient"
    injuries = setup.injuries if setup.has_field("injuries") else None
    board = grid(
        (_card(state, symptom, name) for symptom, name in SYMPTOM_NAMES.items()),
        3,
        goal("treated", "Injuries treated", state.progress, injuries, "When all are, you win."),
        *lifeline(patient, "hit_points", "Patient's Hit Points"),
        danger("bleeding", "Hit Points lost each turn", bleeding_of(state), None, "If the patient runs out, you lose."),
        stock("doses", "Doses", state.medicines_left, "There are no more.", max(setup.medicines, state.medicines_left)),
    )
    wanted = "every Injury" if injuries is None else counted(injuries, "Injury", "Injuries")
    return Picture(f"Treat {wanted} before the patient runs out of Hit Points.", _HELP, board)


def _patient(party: Party) -> Piece | None:
    """Return the patient's piece, which is the first ally's. Return None if the patient is hidden from the viewer."""
    first = next((piece for piece in party.members.values() if piece is not party.lead), None)
    return first if first is not None and (first.id == "ally-1" or first.id.startswith(OPAQUE)) else None


def _card(state: StabilizationState, symptom: Symptom, name: str) -> Space:
    complaint = next((one for one in state.complaints if one.symptom == symptom), None)
    if complaint is None:
        return card(slug(name), name, "Not seen", Tone.SPENT)
    if not complaint.untreated:
        return card(slug(name), name, "Treated. Worse if it returns.", Tone.GOOD)
    cost = f"Costs {counted(complaint.untreated, 'Hit Point')} a turn."
    return card(slug(name), f"Now: {name}" if symptom == state.pending else name, cost, Tone.BAD)


def wording(game: Stabilization, offer: Offer) -> Wording:
    match offer.field:
        case "treat":
            return Wording("Roll the challenge die, to heal an Injury or meet a symptom.")
        case "first_aid":
            red = game.pool("First Aid")
            help = f"Once only, and it takes the turn. Roll {dice(red)}: each Hit restores a Hit Point."
            return Wording(help, chance=passes(red, 1))
        case "medicate" if game.state.pending == Symptom.FATIGUE:
            return Wording("The Fatigue costs 1 Hit Point less each turn.")
        case "medicate":
            return Wording("The symptom stops costing Hit Points.")
        case "warm_or_cool":
            return Wording("The symptom stops costing Hit Points, and it takes no dose.")
        case _:
            also = _ALSO.get(game.state.pending, "")
            return Wording(f"Spend nothing. The symptom goes on costing Hit Points every turn.{also}")


VIEW = ChallengeView(picture, wording, lambda state: state.pending)
