"""The Comms Operator talks with an alien whose expressions may not mean what they seem to.

No public line, event, ruling or offer depends on the mood behind an expression until Etiquette has shown that mood.
"""

from collections.abc import Iterator

from starkeeper.core.messages import enum_words
from starkeeper.core.wording import counted
from starkeeper.gen.adventure.v1.comms_pb import CommsAction, CommsSetup, CommsState, Expressions, Mood, Reading
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.adventure.challenge.game import Game, Offer
from starkeeper.systems.adventure.challenge.terms import Result, steps
from starkeeper.systems.adventure.rules.dice import RED, Throw, verdict
from starkeeper.systems.adventure.rules.figures import fill

MOODS = (Mood.HAPPY, Mood.ANGRY, Mood.SAD, Mood.SURPRISED)
OFFENDED = (Mood.ANGRY, Mood.SAD)
FACES = {
    Result.SMILES: "smiles",
    Result.FROWNS: "frowns",
    Result.SOFT_EYES: "soft_eyes",
    Result.EYES_WIDEN: "eyes_widen",
}
BLANK_FACE = Result.NO_EXPRESSION


class Comms(Game[CommsState, CommsSetup]):
    key = "comms"
    state_type = CommsState
    action_type = CommsAction

    def complete_setup(self) -> None:
        fill(self.setup, exchanges=6, difficulty=5, etiquette_difficulty=2, patience=3)

    def begin(self) -> None:
        self.state.faux_pas = 0
        if self.setup.expressions is None:
            left = list(MOODS)
            self.setup.expressions = Expressions()
            for face, field in FACES.items():
                pick = self.world_die(len(left), f"the meaning of {face}", secret=True) if len(left) > 1 else 1
                setattr(self.setup.expressions, field, left.pop(pick - 1))
        meanings = (f"{face} is {enum_words(getattr(self.setup.expressions, name))}" for face, name in FACES.items())
        self.say_secretly(f"For this alien, {', '.join(meanings)}.", ruling="expressions")

    def verify(self) -> None:
        self.require(self.setup.expressions, "setup.expressions", "The alien's expressions are missing.")
        self.require(self.state.mood or not self.state.expression, "mood", "The expression has no mood behind it.")
        self.require(
            all(one.expression in (*FACES, BLANK_FACE) for one in self.state.readings),
            "readings",
            "A reading names no expression.",
        )

    def status(self, reader: Reader) -> str:
        state = self.state
        face = f" The alien shows: {state.expression}." if state.expression else ""
        saved = counted(state.points, "Communication Point")
        return f"{state.exchanges} of {self.setup.exchanges} exchanges made, and {saved} saved.{face}"

    def offers(self) -> Iterator[Offer]:
        state = self.state
        if state.expression:
            yield Offer("respond", "Work out what happened, by Etiquette", self._respond)
            if not state.read and state.expression == BLANK_FACE:
                yield Offer("insight", "Guess the feeling, by Insight", self._insight)
            elif not state.read:
                yield Offer("interpret", "Read the expression, by Languages", self._interpret)
            if state.points:
                yield Offer("smooth_over", "Smooth things over, for 1 point", self._smooth_over)
        if state.exchanges < self.setup.exchanges:
            yield Offer("speak", "Speak", self._speak)
        yield Offer("conclude", "Make the final roll", self._conclude)
        if state.expression:
            label = "Change the alien's tactic"
            prompt = "What does the alien try now?"
            yield Offer("shift_tactic", label, self._shift, value="A new tactic", prompt=prompt)

    def reading(self) -> Reading | None:
        return next((one for one in self.state.readings if one.expression == self.state.expression), None)

    def _move_on(self) -> None:
        state = self.state
        state.expression = ""
        state.read = False
        state.clear_field("mood")
        if state.faux_pas >= self.setup.patience:
            self.lose("The alien has taken offence once too often, and breaks off.")

    def _speak(self) -> None:
        state = self.state
        self._move_on()
        if self.over:
            return
        if state.exchanges:
            self.next_round()
        state.exchanges += 1
        result = self.challenge_die()
        if result in (Result.COMMUNICATE, Result.COMMUNICATE_TWICE):
            state.points += steps(result)
            self.tell(f"The message gets through: {counted(state.points, 'Communication Point')} saved.")
            return
        state.expression = result
        if result == BLANK_FACE:
            state.mood = MOODS[self.world_die(4, "the mood behind a blank face", secret=True) - 1]
        else:
            state.mood = getattr(self.setup.expressions, FACES[result])
        if state.mood in OFFENDED:
            state.faux_pas += 1
        line = f"The alien is {enum_words(state.mood)}; faux pas: {state.faux_pas}."
        self.say_secretly(line, ruling="comms-conversation")

    def _interpret(self) -> None:
        hits = self.hits("Languages")
        self._guess(hits >= self.world_die(4, "how hard the expression is to read", secret=True))

    def _insight(self) -> None:
        with self.roll.secretly():
            red = Throw(self.roll, RED, self.pool("Insight"), "Insight", self.lead)
            self.say_secretly(f"Insight, {red}: {verdict(red.score.hits, self.setup.etiquette_difficulty)}.")
        self._guess(red.score.hits >= self.setup.etiquette_difficulty)

    def _guess(self, right: bool) -> None:
        others = [mood for mood in MOODS if mood != self.state.mood]
        # This die is always rolled, so that players cannot tell a right reading from a wrong one by counting dice.
        wrong = others[self.world_die(3, "a wrong reading", secret=True) - 1]
        self.state.read = True
        self.say_secretly(f"The reading is {'right' if right else 'wrong'}.", ruling="comms-reading")
        self._record(self.state.mood if right else wrong, certain=False)

    def _record(self, mood: Mood, *, certain: bool) -> None:
        state = self.state
        known = self.reading()
        self.tell(f"The alien {'is' if certain else 'seems'} {enum_words(mood)}.")
        # A blank face hides a new mood each time, so a reading of it is never certain for the next time.
        certain = certain and state.expression != BLANK_FACE
        if known is None or certain or not known.certain:
            others = {one.expression: one for one in state.readings if one.expression != state.expression}
            state.readings = [*others.values(), Reading(expression=state.expression, mood=mood, certain=certain)]

    def _mend(self) -> None:
        state = self.state
        if state.mood in OFFENDED:
            state.faux_pas = max(state.faux_pas - 1, 0)
        self.say_secretly(f"Faux pas: {state.faux_pas}.")

    def _respond(self) -> None:
        self.roll.cite("comms-reading")
        if self.check("Etiquette", self.setup.etiquette_difficulty):
            self._record(self.state.mood, certain=True)
            self.tell("The offence is mended." if self.state.mood in OFFENDED else "There was no offence to mend.")
            self._mend()
        else:
            self.state.faux_pas += 1
            self.tell("That was an offence in itself.")
        self._move_on()

    def _smooth_over(self) -> None:
        self.state.points -= 1
        self._mend()
        self._move_on()

    def _shift(self) -> None:
        self.state.tactic = self.text
        self.say_secretly(f"The alien's tactic is now: {self.text}")

    def _conclude(self) -> None:
        state = self.state
        base = self.setup.difficulty
        self._move_on()
        if self.over:
            return
        difficulty = max(base + state.faux_pas - state.points, 0)
        line = f"The difficulty is {base} + {state.faux_pas} (offences) - {state.points} (points) = {difficulty}."
        self.tell(line, ruling="comms-conversation")
        if self.check("Languages", difficulty):
            self.win("The final roll succeeds, and the two sides understand each other.")
        else:
            needed = f"With {counted(state.faux_pas, 'offence')}, the final roll needed {counted(difficulty, 'Hit')}."
            self.lose(f"{needed} The conversation ends in misunderstanding.")
