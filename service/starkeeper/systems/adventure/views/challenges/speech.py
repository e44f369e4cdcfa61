"""Shows a speech as its length and the votes that it has won."""

from starkeeper.engine.views.pieces import section
from starkeeper.gen.adventure.v1.speech_pb import SpeechState
from starkeeper.systems.adventure.catalog import GUIDES
from starkeeper.systems.adventure.challenge.game import Offer
from starkeeper.systems.adventure.challenge.games.speech import Speech
from starkeeper.systems.adventure.views.boards import ChallengeView, Party, Picture, goal, mark, stock, tracks
from starkeeper.systems.adventure.views.wording import Wording

_HELP = (
    "The Commander has staked all their Motivation, and wins 1 back for each vote. "
    "They roll for a topic and speak aloud on it, until the speech is long enough. "
    "Each ally gives their vote if and when they are moved to, and the Gamekeeper votes for the rest. "
    "Wrap up only once the votes are in."
)
_TOPICS = {result.key: result.effect for result in GUIDES.find("speech").die}


def picture(state: SpeechState, party: Party) -> Picture:
    assert state.setup is not None
    voters = []
    for id, piece in party.members.items():
        if id in state.setup.listeners:
            mark(piece, "listener", "Only listening", "They have no vote.")
        elif piece is not party.lead and not piece.hidden and (id in state.votes or not piece.down):
            voters.append(id)
            if id in state.votes:
                mark(piece, "voted", "Won over", "They have given their vote.")
    length = state.length if state.has_field("length") else None
    votes = sum(id in state.votes for id in voters)
    bonus = "To cover every one earns the Commander 1 Motivation, if there is a vote."
    if state.missed:
        bonus = "One was not covered, so there is no bonus."
    board = tracks(
        goal("votes", "Votes", votes, len(voters), "Each ally gains 1 Motivation if there is any, and 2 for all."),
        goal("spoken", "Speech made", state.spoken, length, "At its end, the Commander may wrap up."),
        stock("covered", "Topics covered", state.covered, bonus),
        facts=[section("To speak of", *((topic, _TOPICS[topic]) for topic in state.topics))],
    )
    to_win = f"Win at least 1 of the {len(voters)} votes, and all of them if you can."
    return Picture("Win your ally's vote." if len(voters) == 1 else to_win, _HELP, board)


def wording(game: Speech, offer: Offer) -> Wording:
    match offer.field:
        case "speak":
            return Wording("Roll the challenge die for what to speak of, and then say your piece aloud.")
        case "skip":
            help = "To cover it instead, speak of it aloud and let the Gamekeeper judge. Passing loses only the bonus."
            return Wording(help)
        case "covered" if offer.value:
            return Wording("The Commander spoke to it well enough. It counts towards the bonus.", rank=-1)
        case "covered":
            return Wording("The Commander did not speak to it, and loses the bonus.", key="missed")
        case "vote":
            return Wording("Do this if the speech has moved you. A vote cannot be taken back.")
        case "record_vote":
            help = "Give the vote of an ally whom the speech has moved."
            return Wording(help, rank=-1 if game.state.spoken >= game.state.length and not game.state.topics else 0)
        case _:
            return Wording("Count the votes. With no vote, the speech fails.", confirm="Are all the votes in?")


VIEW = ChallengeView(picture, wording, lambda state: (state.spoken, state.topics))
