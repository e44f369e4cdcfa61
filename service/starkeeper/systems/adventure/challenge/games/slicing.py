"""The Technician breaks into a system, past its Firewalls and ECMs."""

from collections.abc import Iterator

from starkeeper.core.names import name_key
from starkeeper.core.wording import counted, quoted
from starkeeper.engine.data import load_data
from starkeeper.engine.news import Weight
from starkeeper.gen.adventure.v1.challenge_pb import EventKind
from starkeeper.gen.adventure.v1.options_pb import Options
from starkeeper.gen.adventure.v1.slicing_pb import Firewall, SlicingAction, SlicingSetup, SlicingState
from starkeeper.secrecy.subjects import Reader
from starkeeper.systems.adventure.challenge.game import Game, Offer, target_for, threshold_for
from starkeeper.systems.adventure.challenge.terms import Result, steps
from starkeeper.systems.adventure.rules.figures import fill

PASSWORDS = load_data("adventure", "passwords", dict[str, list[str]])["passwords"]
HIDDEN = "_"
GUESSES = 3


def ecm_defence_skill(options: Options | None) -> str:
    return "Emotional Control" if options and options.defend_with_emotional_control else "Lock Picking"


class Slicing(Game[SlicingState, SlicingSetup]):
    key = "slicing"
    state_type = SlicingState
    action_type = SlicingAction
    figures = ("compute_target",)

    @staticmethod
    def work_out(setup: SlicingSetup) -> None:
        fill(setup, compute_target=target_for(setup.difficulty))

    def complete_setup(self) -> None:
        setup = self.setup
        fill(setup, ecm_attack=3, ecm_defence=2, ecm_initiative=2, ecm_hit_points=3)
        self.state.alarm_threshold = threshold_for(setup.alertness)

    def begin(self) -> None:
        self._link(self.hits("Lock Picking"))

    def verify(self) -> None:
        wall = self.state.firewall
        self.require(self.state.links, "links", "No Link is left, but the challenge is not over.")
        self.require(
            wall is None or len(wall.known) == len(wall.password),
            "firewall.known",
            "The known letters do not fit the password.",
        )

    def status(self, reader: Reader) -> str:
        state = self.state
        wall = " A Firewall wants its password." if state.firewall else ""
        ecm = (
            f" An ECM with {counted(state.ecm_hit_points, 'Hit Point')} is in the way." if state.ecm_hit_points else ""
        )
        return (
            f"{state.compute} of {self.setup.compute_target} Compute, {counted(state.links, 'Link')} and "
            f"{state.traces} of {state.alarm_threshold} Traces.{wall}{ecm}"
        )

    @property
    def _blocked(self) -> bool:
        return self.state.firewall is not None or self.state.ecm_hit_points > 0

    def offers(self) -> Iterator[Offer]:
        state = self.state
        wall = self.state.firewall
        if wall is not None and wall.guesses_left:
            prompt = f"Which word fits {wall.known}?"
            yield Offer("password", "Try a password", self._try_password, value=wall.known, prompt=prompt)
            yield Offer("wait", "Stop guessing", self._end_round)
        elif not state.rolled and not self._blocked:
            yield Offer("probe", "Probe the system", self._probe)
        else:
            yield from self._actions()

    def _actions(self) -> Iterator[Offer]:
        state = self.state
        if state.ecm_hit_points:
            yield Offer("attack", "Attack the ECM", self._attack)
        if state.firewall is not None:
            if state.compute >= 2:
                yield Offer("brute_force", "Brute-force the Firewall, for 2 Compute and a Trace", self._brute_force)
            yield Offer("guess", "Guess the password", self._guess)
        if not self._blocked:
            yield Offer("overclock", "Overclock, for 1 Stress", self._overclock)
        if state.compute:
            if state.traces:
                yield Offer("reroute_trace", "Reroute, to shed a Trace", self._shed_trace)
            yield Offer("reroute_link", "Reroute, to add a Link", self._add_link)
        if state.traces or state.ecm_hit_points:
            yield Offer("disconnect", "Disconnect, for 2 Links", self._disconnect)
        yield Offer("wait", "Do nothing", self._end_round)

    def _probe(self) -> None:
        state = self.state
        state.rolled = True
        match result := self.challenge_die():
            case Result.LINK:
                self._link(1)
            case Result.FIREWALL:
                self._raise_firewall()
            case Result.TRACE:
                self._trace(1)
            case Result.DATA:
                state.data += 1
                self.tell(f"The Technician holds {state.data} Data.", ruling="slicing")
            case Result.ECM:
                self._engage()
            case _:
                self._compute(steps(result))
        self._end_if_decided()

    def _compute(self, change: int) -> None:
        self.state.compute += change
        self.tell(f"Compute is {self.state.compute} of {self.setup.compute_target}.")

    def _link(self, change: int) -> None:
        self.state.links = max(self.state.links + change, 0)
        self.tell(f"The Technician holds {counted(self.state.links, 'Link')}.")
        if not self.state.links:
            self.lose("With no Link, the Technician is locked out.")

    def _trace(self, change: int) -> None:
        state = self.state
        state.traces += change
        self.tell(f"Traces are at {state.traces} of {state.alarm_threshold}.")
        if state.traces >= state.alarm_threshold and not state.alarm:
            state.alarm = True
            self.tell("The alarm sounds, and security knows where the Technician is.")
            self.spark("Security has located the Technician, who must be guarded or flee.", "guard", "race")

    def _raise_firewall(self) -> None:
        given = self.setup.passwords
        word = given.pop(0) if given else PASSWORDS[self.world_die(len(PASSWORDS), "the password", secret=True) - 1]
        self.state.firewall = Firewall(password=word.upper(), known=HIDDEN * len(word))
        self.say_secretly(f"The password is {word.upper()}.")
        self._reveal(self.state.data)

    def _reveal(self, letters: int) -> None:
        wall = self.state.firewall
        assert wall is not None
        hidden = dict.fromkeys(
            letter for letter, shown in zip(wall.password, wall.known, strict=True) if shown == HIDDEN
        )
        still_hidden = list(hidden)[letters:]
        wall.known = "".join(HIDDEN if letter in still_hidden else letter for letter in wall.password)
        is_blank = set(wall.known) == {HIDDEN}
        line = "No letter of the password shows yet." if is_blank else f"The password reads {wall.known}."
        self.tell(line, ruling="slicing")
        self.note(EventKind.REVEAL, wall.known, about=())

    def _guess(self) -> None:
        assert self.state.firewall is not None
        self._reveal(self.hits("Computers"))
        self.state.firewall.guesses_left = GUESSES

    def _try_password(self) -> None:
        wall = self.state.firewall
        assert wall is not None
        if name_key(self.text) == name_key(wall.password):
            self.tell(f"{quoted(self.text)} is right, and the Firewall opens.")
            self.state.firewall = None
            self._end_round()
            return
        self.tell(f"{quoted(self.text)} is wrong.")
        wall.guesses_left -= 1
        wall.wrong_guesses = (wall.wrong_guesses + 1) % GUESSES
        if not wall.wrong_guesses:
            self._link(-1)
        if not wall.guesses_left:
            self._end_round()

    def _brute_force(self) -> None:
        self.state.firewall = None
        self._compute(-2)
        self._trace(1)
        self._end_round()

    def _overclock(self) -> None:
        self._compute(1)
        self.stress(1)
        self._end_round()

    def _reroute(self) -> None:
        self.roll.cite("reroute")
        self._compute(-1)
        self.stress(1)

    def _shed_trace(self) -> None:
        self._reroute()
        self._trace(-1)
        self._end_round()

    def _add_link(self) -> None:
        self._reroute()
        self._link(1)
        self._end_round()

    def _disconnect(self) -> None:
        self.state.ecm_hit_points = 0
        self._trace(-self.state.traces)
        self._link(-2)
        self._end_round()

    def _engage(self) -> None:
        """Start a fight with an ECM. The two sides take turns, so initiative decides only whether the ECM strikes at
        once.
        """
        self.state.ecm_hit_points = self.setup.ecm_hit_points
        self.tell("A defence program, the ECM, blocks the way.", ruling="ecm")
        if self.hits("Alertness") < self.rival_score("The ECM", self.setup.ecm_initiative, "initiative"):
            self._ecm_strikes()

    @property
    def defence(self) -> int:
        """The Technician's green dice against an ECM."""
        return self.pool(ecm_defence_skill(self.challenge.options))

    def _ecm_strikes(self) -> None:
        sheet = self.lead.sheet
        self.roll.cite("ecm")
        if stress := self.defend("the ECM's attack", self.setup.ecm_attack, self.defence).hits:
            sheet.stun_points = max(sheet.stun_points - stress, 0)
            deed = f"takes {stress} Stress, and has {counted(sheet.stun_points, 'Stun Point')}"
            self.say_of(self.lead, deed, noticed="takes Stress", weight=Weight.HARM)
            self.note(EventKind.STRESS, "stun", stress)
            if not sheet.stun_points:
                self.lose("The ECM knocks the Technician unconscious.")

    def _attack(self) -> None:
        state = self.state
        damage = self.attack("the attack on the ECM", self.pool("Computers"), self.setup.ecm_defence).hits
        state.ecm_hit_points = max(state.ecm_hit_points - damage, 0)
        self.tell(
            f"The ECM has {counted(state.ecm_hit_points, 'Hit Point')}."
            if state.ecm_hit_points
            else "The ECM is destroyed."
        )
        self._end_round()

    def _end_if_decided(self) -> None:
        if not self._blocked and self.state.compute >= self.setup.compute_target:
            self.win("The Technician is in, and may take what the system knows or give it one command.")
        elif 0 < self.setup.data_target <= self.state.data:
            self.win("The Technician has the Data.")

    def _end_round(self) -> None:
        state = self.state
        state.rolled = False
        if state.firewall is not None:
            state.firewall.guesses_left = 0
        if state.ecm_hit_points and not self.over:
            self._ecm_strikes()
        self._end_if_decided()
        self.next_round()
