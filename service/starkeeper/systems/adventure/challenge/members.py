"""The participants in a challenge, and the names of the other pieces on its board."""

import re

from starkeeper.gen.adventure.v1.challenge_pb import Participant
from starkeeper.gen.adventure.v1.character_pb import Character
from starkeeper.secrecy.subjects import PEOPLE, StandIns, Subject

_NUMBERED = re.compile(r"(attacker|competitor|guard|obstacle|token)-(\d+)")


def piece_name(id: str) -> str:
    """Return a piece's name, such as `Guard 1` for `guard-1`. An id that a caller chose is returned unchanged."""
    numbered = _NUMBERED.fullmatch(id)
    return f"{numbered[1].title()} {numbered[2]}" if numbered else id


class Member(Subject):
    """A participant. If their name is concealed, lines call them by their id, such as `the Medic` or `Ally 2`."""

    def __init__(self, participant: Participant, *, leads: bool) -> None:
        assert participant.character is not None
        self.sheet: Character = participant.character
        title = participant.id.replace("-", " ").title()
        role = f"the {title}"
        stand_ins = StandIns(role, role, role) if leads else PEOPLE._replace(nameless=title)
        super().__init__(participant.id, self.sheet.name or title, self.sheet, stand_ins=stand_ins)
