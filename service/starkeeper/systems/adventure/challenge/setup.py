"""Starts a challenge, checks one that comes back, and plays actions on it."""

from functools import cache
from typing import Any

from protobuf import DescMessage

from starkeeper.core.errors import invalid, not_allowed, within
from starkeeper.core.names import name_key
from starkeeper.core.wording import listing, quoted
from starkeeper.engine.ids import by_path, require_distinct, slug
from starkeeper.engine.narrator import Narrator
from starkeeper.engine.old_play import gamekeepers_alone
from starkeeper.gen.adventure.v1.challenge_pb import (
    Action,
    Challenge,
    EventKind,
    LegalAction,
    Outcome,
    Override,
    Participant,
)
from starkeeper.gen.adventure.v1.challenge_service_pb import StartChallengeRequest
from starkeeper.gen.adventure.v1.character_pb import Character
from starkeeper.gen.v1.marks_pb import ext_gamekeeper_only
from starkeeper.gen.v1.play_pb import Turn
from starkeeper.secrecy.subjects import concealed
from starkeeper.secrecy.views import marked
from starkeeper.systems.adventure.catalog import GUIDES, role_for, skills_for
from starkeeper.systems.adventure.challenge.game import Game, Offer
from starkeeper.systems.adventure.challenge.games import GAMES
from starkeeper.systems.adventure.rules.characters import conscious, ready, ready_vehicle, require_conscious

AnyGame = Game[Any, Any]
STOCK_RANK = 2
_WINNERS = {Outcome.WON: ["players"], Outcome.LOST: ["opposition"]}


def _kind(holder: Challenge | StartChallengeRequest) -> type[AnyGame]:
    return next(game for game in GAMES if getattr(holder, game.key) is not None)


@cache
def _gamekeepers(action: DescMessage) -> frozenset[str]:
    return frozenset(field.name for field in action.fields if marked(field, ext_gamekeeper_only))


@cache
def _json_names(action: DescMessage) -> dict[str, str]:
    return {field.name: field.json_name for field in action.fields}


def start(request: StartChallengeRequest, roll: Narrator) -> "Play":
    kind, skills = _kind(request), skills_for(request.options)
    guide, setup = GUIDES.find(kind.key), getattr(request, kind.key)
    role = role_for(guide)
    specialist = request.character or Character(skills=dict.fromkeys(role.skills, STOCK_RANK))
    lead = ready(specialist, skills, "character")
    require_conscious(lead, "character")
    given = request.allies or kind.stock_allies(setup)
    allies = [ready(ally, skills, f"allies[{place}]") for place, ally in enumerate(given)]
    require_distinct({"character": lead, **by_path("allies", allies)})
    if request.vehicle is not None and kind.key not in ("race", "helm"):
        raise invalid("INVALID_FIELD", "Only the helm and a race use a vehicle. Leave it out.", "vehicle")
    challenge = Challenge(
        name=request.name or guide.title,
        external_id=request.external_id,
        secrecy=request.secrecy,
        options=request.options,
        round=1,
        participants=[Participant(id=slug(role.name), character=lead)],
        vehicle=request.vehicle and ready_vehicle(request.vehicle, "vehicle"),
    )
    challenge.participants += [Participant(id=f"ally-{n}", character=ally) for n, ally in enumerate(allies, 1)]
    if challenge.vehicle is not None and not challenge.vehicle.hull:
        raise not_allowed("CANNOT_ACT", "A vehicle with no Hull Points cannot move. Repair it first.", "vehicle.hull")
    setattr(challenge, kind.key, kind.messages[0](setup=setup))
    game = kind(challenge)
    game.roll = roll
    with within(guide.name):
        game.settle()
    game.say(f"{challenge.name} begins.")
    game.begin()
    return Play(game)


def resume(challenge: Challenge) -> "Play":
    """Take up a state that a caller has sent. Field paths in errors start from the state."""
    kind, skills = _kind(challenge), skills_for(challenge.options)
    people = challenge.participants
    characters = [ready(one.character, skills, f"participants[{place}].character") for place, one in enumerate(people)]
    require_distinct(by_path("participants", characters, "character"))
    if challenge.vehicle is not None:
        ready_vehicle(challenge.vehicle, "vehicle")
    game, name = kind(challenge), GUIDES.find(kind.key).name
    game.require_unique((one.id for one in people), "participants")
    with within(f"{name}.setup"):
        game.settle()
    if not game.over:
        with within(name):
            game.verify()
            game.require(next(game.offers(), None), "", "Nothing can be done in this state, yet it is not over.")
    return Play(game)


class Play:
    """The `core.play.Procedure` of any challenge."""

    def __init__(self, game: AnyGame) -> None:
        self.game = game
        self.state = game.challenge

    @property
    def over(self) -> bool:
        return self.game.over

    def apply(self, action: Action, roll: Narrator) -> None:
        game = self.game
        game.require_members([action.actor], "actor")
        game.roll, game.actor, game.save_tokens = roll, game.member(action.actor), action.save_tokens
        game.target = action.target
        if action.override is not None:
            self._override(action.override)
            return
        offer, game.text = self._offer_for(action)
        if not conscious(game.lead.sheet):
            # A stored character or vehicle may have been struck down between calls.
            game.falls(game.lead)
            return
        if self.state.vehicle is not None and not self.state.vehicle.hull:
            game.lose("The vehicle is wrecked.")
            return
        game.target = action.target or next(iter(offer.targets), "")
        speaker = "The Gamekeeper" if self._is_gamekeepers(offer) else game.actor.name
        game.say(f"{speaker}: {offer.label}{f' ({game.target})' if game.target else ''}.", game.actor)
        game.note(EventKind.ACTION, _json_names(game.messages[1].desc())[offer.field])
        offer.play()

    def _is_gamekeepers(self, offer: Offer) -> bool:
        return offer.field in _gamekeepers(self.game.messages[1].desc())

    def _candidates(self, action: Action) -> tuple[list[Offer], Any]:
        """Return the offers of this action's kind, whoever's they are, and its value."""
        move = getattr(action, self.game.key)
        if move is None:
            return [], None
        field = next(iter(move))
        value = move[field]
        offers = (offer for offer in self.game.offers() if offer.field == field.name)
        return [offer for offer in offers if offer.prompt or _same(offer.value, value)], value

    def _offer_for(self, action: Action) -> tuple[Offer, str]:
        game = self.game
        offers, value = self._candidates(action)
        if not offers:
            labels = {offer.label: None for offer in game.offers() if not self._is_gamekeepers(offer)}
            open_now = listing(map(quoted, labels), "or") if labels else "a word from the Gamekeeper"
            hint = "Choose from legalActions." if game.hides() else f"Play is waiting for {open_now}."
            raise not_allowed("ILLEGAL_ACTION", f"That cannot be done now. {hint}")
        offers = [offer for offer in offers if (offer.actor or game.lead) is game.actor]
        if not offers:
            raise not_allowed("NOT_YOUR_TURN", f"That is not for {quoted(action.actor)} to do now.", "actor")
        for offer in offers:
            if action.target in offer.targets or (not action.target and len(offer.targets) <= 1):
                return offer, value if isinstance(value, str) else ""
        targets = listing(dict.fromkeys(target for offer in offers for target in offer.targets), "or")
        message = f"Aim this action at {targets}." if targets else "This action takes no target. Leave it out."
        raise not_allowed("INVALID_TARGET", message, "target")

    def _override(self, override: Override) -> None:
        game = self.game
        game.require_members([game.target or game.lead.id], "target")
        who = game.member(game.target or game.lead.id)
        game.say("The Gamekeeper overrules the game.")
        game.note(EventKind.ACTION, "override")
        for figure in ("hit_points", "stun_points", "stress", "motivation", "focus_tokens", "target_locks"):
            if override.has_field(figure):
                setattr(who.sheet, figure, getattr(override, figure))
                game.say(f"{who.name} now has {getattr(override, figure)} {figure.replace('_', ' ').title()}.", who)
        ready(who.sheet, game.skills, "override")
        if override.outcome:
            game.end(override.outcome, f"The Gamekeeper ends the challenge: {override.outcome.name.lower()}.")
        elif not conscious(who.sheet):
            game.falls(who)

    def ready_for(self, order: Action) -> bool:
        if order.override is not None or all(one.id != order.actor for one in self.state.participants):
            return True  # An unknown id is refused at once, not left to wait for ever.
        return any((one.actor or self.game.lead).id == order.actor for one in self._candidates(order)[0])

    def policy(self) -> Action:
        offers = list(self.game.offers())
        choice = next((offer for offer in offers if offer.wise), offers[0])
        action = self._action(choice)
        action.target = choice.aim or action.target
        return action

    def call_stalemate(self, roll: Narrator) -> None:
        self.game.roll = roll
        self.game.end(Outcome.STALEMATE, "Automatic play has reached no result, and stops.")

    def _action(self, offer: Offer) -> Action:
        action = Action(
            actor=(offer.actor or self.game.lead).id, target=next(iter(offer.targets), ""), prompt=offer.prompt
        )
        setattr(action, self.game.key, self.game.messages[1](**{offer.field: offer.value}))
        return action

    def _is_secret(self, offer: Offer) -> bool:
        sheet = (offer.actor or self.game.lead).sheet
        return self._is_gamekeepers(offer) or concealed(self.state) or gamekeepers_alone(sheet)

    def legal_actions(self) -> list[LegalAction]:
        game = self.game
        return [
            LegalAction(
                actor=(offer.actor or game.lead).id,
                label=offer.label,
                targets=list(offer.targets),
                action=self._action(offer),
                secret=self._is_secret(offer),
            )
            for offer in (() if self.over else game.offers())
        ]

    def turn(self, legal: list[LegalAction]) -> Turn:
        state = self.state
        if concealed(state, state.vehicle):
            summary = "It is over." if self.over else "Play goes on."
        elif self.over:
            summary = state.ending or "It is over."
        else:
            waiting = all(self._is_gamekeepers(offer) for offer in self.game.offers())
            summary = self.game.status() + (" The Gamekeeper decides." if waiting else "")
        return Turn(
            round=state.round,
            actors=list(dict.fromkeys(action.actor for action in legal)),
            over=self.over,
            stalemate=state.outcome == Outcome.STALEMATE,
            winners=list(_WINNERS.get(state.outcome, ())),
            summary=summary,
        )


def _same(offered: object, given: object) -> bool:
    if isinstance(offered, str) and isinstance(given, str):
        return name_key(offered) == name_key(given)
    return offered == given
