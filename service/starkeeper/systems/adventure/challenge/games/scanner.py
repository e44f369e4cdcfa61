"""The Sensor Operator's memory game with a ring of face-down tokens."""

from collections.abc import Iterator
from functools import partial

from starkeeper.core.errors import invalid
from starkeeper.core.names import name_key
from starkeeper.core.wording import counted, listing
from starkeeper.gen.adventure.v1.challenge_pb import EventKind
from starkeeper.gen.adventure.v1.scanner_pb import ScannerAction, ScannerSetup, ScannerState, ScanToken
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.adventure.catalog import GUIDES
from starkeeper.systems.adventure.challenge.game import Game, Offer
from starkeeper.systems.adventure.challenge.terms import Result, Step
from starkeeper.systems.adventure.rules.figures import fill

READINGS = tuple(result.key for result in GUIDES.find("scanner").die)
DECOY = "Static"


class Scanner(Game[ScannerState, ScannerSetup]):
    key = "scanner"
    state_type = ScannerState
    action_type = ScannerAction

    @staticmethod
    def work_out(setup: ScannerSetup) -> None:
        fill(setup, ghosts=5)

    @staticmethod
    def allowances(setup: ScannerSetup) -> dict[str, int]:
        return {"ghosts_left": setup.ghosts}

    def begin(self) -> None:
        state = self.state
        faces = self._given_layout() if self.setup.layout else self._shuffle()
        state.tokens = [ScanToken(id=f"token-{place}", face=face) for place, face in enumerate(faces, 1)]
        state.pending = Step.STUDY
        state.misses_left = self.rank("Scanners") + self.rank("Science")
        self.tell(f"{len(state.tokens)} tokens are laid out, to be memorised.", ruling="scanner")

    def _shuffle(self) -> list[str]:
        bag = [*READINGS, *[DECOY] * self.setup.extra_tokens]
        faces = []
        while len(bag) > 1:
            faces.append(bag.pop(self.world_die(len(bag), "laying out the tokens", secret=True) - 1))
        return faces + bag

    def _given_layout(self) -> list[str]:
        known = {name_key(face): face for face in (*READINGS, DECOY)} | {name_key("Power Reading"): Result.POWER}
        faces = [known.get(name_key(name), name) for name in self.setup.layout]
        if sorted(face for face in faces if face != DECOY) != sorted(READINGS):
            message = f"Name each of {listing(READINGS)} once. Any other token must be {DECOY}."
            raise invalid("INVALID_FIELD", message, "scanner.layout")
        self.setup.extra_tokens = faces.count(DECOY)
        return faces

    def verify(self) -> None:
        state = self.state
        self.require_unique((token.id for token in state.tokens), "tokens")
        self.require({token.face for token in state.tokens} >= set(READINGS), "tokens", "A token's face is missing.")
        self.require(state.ghosts_left, "ghostsLeft", "No Ghost is left, but the challenge is not over.")
        self.require(
            state.seeking in READINGS or state.pending not in (Step.CHECK, Step.LOCK), "seeking", "Nothing is sought."
        )

    def glimpse(self) -> list[ScanToken]:
        studied = self.state.tokens if self.state.pending == Step.STUDY else []
        return [ScanToken(id=token.id, shown=token.face) for token in studied]

    def status(self, reader: Reader) -> str:
        state = self.state
        if state.pending == Step.STUDY:
            return "Memorise the tokens, and then turn them face down."
        if state.pending == Step.DELAY:
            return "The tokens are face down, and time passes."
        seeking = f" Find: {state.seeking}." if state.pending else ""
        spare = f", with {counted(state.misses_left, 'miss', 'misses')} to spare" if reader.knows(self.lead) else ""
        return f"{counted(state.ghosts_left, 'Ghost')} to clear{spare}.{seeking}"

    def offers(self) -> Iterator[Offer]:
        state = self.state
        if state.pending == Step.STUDY:
            yield Offer("ready", "Turn the tokens face down", self._ready)
        elif state.pending == Step.DELAY:
            yield Offer("resume", "End the delay", self._resume)
        elif state.pending:
            # Face-up matches come first, and face-up tokens that cannot match come last.
            order = sorted(state.tokens, key=lambda token: (token.shown != state.seeking, bool(token.shown)))
            label = f"Flip a token, to find {state.seeking}"
            ids = [token.id for token in order]
            yield Offer("flip", label, self._flip, targets=ids)
        else:
            yield Offer("check", "Check the sensor data", self._check)
            for reading in READINGS:
                if reading not in state.locks:
                    yield Offer(
                        "target_lock", f"Lock on to {reading}", partial(self._seek, Step.LOCK, reading), value=reading
                    )
            face_down = [token.id for token in state.tokens if not token.shown]
            if face_down and state.misses_left and state.analyses < self.rank("Scanners"):
                yield Offer("analyse", "Analyse a token, for 1 point of Scanners", self._analyse, targets=face_down)

    def _ready(self) -> None:
        tokens = self.state.tokens
        faces = [token.face for token in tokens]
        if self.setup.rotate:
            places = self.world_die(len(tokens) - 1, "turning the ring")
            faces = faces[-places:] + faces[:-places]
            self.tell(f"The ring turns {counted(places, 'place')} clockwise.", ruling="scanner")
        for token, face in zip(tokens, faces, strict=True):
            token.face = face
            token.shown = ""
        self.state.pending = Step.DELAY if self.setup.delay else ""

    def _resume(self) -> None:
        self.state.pending = ""

    def _check(self) -> None:
        self._seek(Step.CHECK, self.challenge_die())

    def _seek(self, purpose: str, reading: str) -> None:
        self.state.pending = purpose
        self.state.seeking = reading

    def _turn_up(self) -> ScanToken:
        token = next(token for token in self.state.tokens if token.id == self.target)
        token.flipped = True
        self.tell(f"It shows {token.face}.")
        self.note(EventKind.REVEAL, token.face, about=())
        return token

    def _flip(self) -> None:
        state = self.state
        if self._turn_up().face != state.seeking:
            self.tell("That is a miss.")
            if not state.misses_left:
                self.lose("One miss too many: the readings are lost in the noise.")
            state.misses_left = max(state.misses_left - 1, 0)
        elif state.pending == Step.LOCK:
            state.locks = [reading for reading in READINGS if reading in (*state.locks, state.seeking)]
            self.lead.sheet.target_locks += 1
            self.tell_of(self.lead, f"has a Target Lock on {state.seeking}")
        else:
            state.ghosts_left -= 1
            self.tell(f"A Ghost is cleared, leaving {state.ghosts_left}.")
            if not state.ghosts_left:
                self.win("Every Sensor Ghost is cleared.")
        state.pending = state.seeking = ""
        if self.over:
            for token in state.tokens:
                token.shown = token.face
        self.next_round()

    def _analyse(self) -> None:
        token = self._turn_up()
        token.shown = token.face
        self.state.analyses += 1
        self.state.misses_left -= 1
        self.next_round()
