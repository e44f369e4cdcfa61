"""The Survivalist tames or trains an animal, by meeting one kind of need each round."""

from collections.abc import Iterator
from functools import partial

from starkeeper.core.errors import invalid
from starkeeper.core.messages import copy_of
from starkeeper.core.wording import listing
from starkeeper.gen.adventure.v1.animal_handling_pb import (
    AnimalCard,
    AnimalHandlingAction,
    AnimalHandlingSetup,
    AnimalHandlingState,
)
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.adventure.challenge.game import Game, Offer
from starkeeper.systems.adventure.challenge.terms import TRACKS, Result, Step
from starkeeper.systems.adventure.rules.figures import fill

TAME = 7
MOST_ABILITIES = 4
NEEDS = {Result.STORM: "fear", Result.FOOD: "hunger", Result.WATER: "thirst", Result.REST: "tiredness"}
CARE = {
    "calm": ("Calm it", ("fear",)),
    "feed": ("Give it food and water", ("hunger", "thirst")),
    "rest": ("Leave it to rest", ("tiredness",)),
}
DOING: dict[str, str] = {
    Step.CARE: " It needs care.",
    Step.BOLTING: " It is slipping away.",
    Step.ATTACKING: " It is attacking.",
    Step.HIDING: " It is hiding.",
}


class AnimalHandling(Game[AnimalHandlingState, AnimalHandlingSetup]):
    key = "animal_handling"
    state_type = AnimalHandlingState
    action_type = AnimalHandlingAction

    def complete_setup(self) -> None:
        setup = self.setup
        fill(setup, stealth=2, disposition=2, attack=2)
        if (setup.level or setup.teach_ability) and not setup.tame:
            raise invalid("INVALID_FIELD", "Only a tame animal has lessons. Set tame, or tame it first.", "tame")
        if setup.abilities > setup.level:
            raise invalid("INVALID_FIELD", "Each ability took a level. Raise level or lower abilities.", "abilities")
        if setup.teach_ability and setup.abilities == MOST_ABILITIES:
            raise invalid(
                "INVALID_FIELD", "An animal learns four abilities at most. Teach an attribute.", "teachAbility"
            )
        self._update_seen_card()

    def begin(self) -> None:
        state = self.state
        setup = self.setup
        state.card = copy_of(setup.card or (AnimalCard() if setup.tame else AnimalCard(fear=2, hunger=1)))
        state.frightened = not setup.tame
        state.level = setup.level
        state.abilities = setup.abilities
        self._show_card()

    def verify(self) -> None:
        self.require(self.state.card is not None, "card", "The animal's card is missing.")

    @property
    def _card(self) -> AnimalCard:
        assert self.state.card is not None
        return self.state.card

    def _update_seen_card(self) -> None:
        card = self.state.card
        self.state.seen = None if self.setup.hidden_card or card is None else copy_of(card)

    def _show_card(self) -> None:
        card = self._card
        hidden = self.setup.hidden_card
        self._update_seen_card()
        needs = [f"{need.title()} {getattr(card, need)}" for need in NEEDS.values() if getattr(card, need)]
        say = self.say_secretly if hidden else self.tell
        say(f"The animal shows {listing(needs)}." if needs else "The animal needs nothing.", ruling="animal-care")

    def status(self, reader: Reader) -> str:
        return f"The animal has {self.state.love} of {TAME} Love.{DOING.get(self.state.pending, '')}"

    def offers(self) -> Iterator[Offer]:
        match self.state.pending:
            case "":
                yield Offer("watch", "See how the animal is", self._watch)
            case Step.BOLTING:
                yield Offer("spot", "Keep it in sight, by Alertness", self._spot)
            case Step.ATTACKING:
                yield Offer("soothe", "Calm it without hurting it", self._soothe)
            case Step.HIDING:
                yield Offer("spot", "Find where it hides, by Alertness", self._find)
            case _:
                for field, (label, needs) in CARE.items():
                    yield Offer(field, label, partial(self._care, needs))

    def _watch(self) -> None:
        state = self.state
        card = self._card
        result = self.challenge_die(gamekeepers=True, secret=self.setup.hidden_card)
        unhappy = sum(getattr(card, need) for need in NEEDS.values()) > state.love
        state.pending = Step.CARE
        if result in NEEDS:
            setattr(card, NEEDS[result], getattr(card, NEEDS[result]) + 1)
        self._show_card()
        if result == Result.STORM:
            state.pending = Step.HIDING
            state.frightened = True
            self.tell("The animal takes fright, and hides.", ruling="animal-hiding")
        elif unhappy and result == Result.ENCOUNTER:
            state.pending = Step.ATTACKING
            self._maul()
        elif unhappy and result in TRACKS and not self.setup.tame:
            state.pending = Step.BOLTING
            self.tell("The animal is more unhappy than loving, and makes to run.", ruling="animal-temper")

    def _maul(self) -> None:
        self.roll.cite("animal-temper")
        defence = self.impair("Defence", self.lead.sheet.defence)
        self.hurt(self.defend("the animal's attack", self.setup.attack, defence).hits)

    def _spot(self) -> None:
        if self.check("Alertness", self.setup.stealth):
            self.state.pending = Step.CARE
        else:
            self.lose("The animal runs away.")

    def _find(self) -> None:
        if self.check("Alertness", self.setup.stealth):
            self.state.pending = Step.CARE
        else:
            self.state.pending = ""
            self.tell("The animal stays hidden, and gets no care this round.", ruling="animal-hiding")
            self.next_round()

    def _soothe(self) -> None:
        if self.check("Animal Handling", self.setup.disposition):
            self.state.pending = Step.CARE
        else:
            self.next_round()
            self._maul()

    def _care(self, needs: tuple[str, ...]) -> None:
        state = self.state
        card = self._card
        welcome = any(getattr(card, need) for need in needs)
        for need in needs:
            setattr(card, need, 0)
        if "fear" in needs:
            state.frightened = False
        if welcome:
            state.love += 1
        state.pending = ""
        self.tell(f"The animal {'welcomes' if welcome else 'did not need'} that, and has {state.love} Love.")
        self._show_card()
        if state.love >= TAME and self.setup.tame:
            state.level += 1
            if self.setup.teach_ability:
                state.abilities += 1
            lesson = "ability" if self.setup.teach_ability else "attribute point"
            self.win(f"The animal reaches level {state.level}, and gains an {lesson}.")
        elif state.love >= TAME:
            self.win(f"With {TAME} Love, the animal is Tame.")
        self.next_round()
