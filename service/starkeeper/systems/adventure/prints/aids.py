"""A page for each challenge: its die, its actions, its tables and its tracks."""

from starkeeper.gen.adventure.v1.catalog_service_pb import ChallengeGuide, DieResult
from starkeeper.systems.adventure.catalog import role_for
from starkeeper.systems.adventure.challenge.games.comms import FACES
from starkeeper.systems.adventure.challenge.games.diagnosis import AILMENTS, SYMPTOMS
from starkeeper.systems.adventure.challenge.games.scanner import DECOY, READINGS
from starkeeper.systems.adventure.prints.boards import race_board, reconnaissance_board, token_sheet
from starkeeper_pdf.blocks import (
    Block,
    Box,
    BoxGrid,
    Column,
    Columns,
    Heading,
    Paragraph,
    Picture,
    Table,
    Track,
    WriteIn,
)
from starkeeper_pdf.report import Section
from starkeeper_pdf.theme import Theme

BOARD_FOR = {"race": "race", "tracking": "race", "reconnaissance": "reconnaissance"}
_DICE_KEY = (
    "Red d8: 1-2 Blank, 3-4 Focus, 5-7 Hit, 8 Critical (two Hits). Green d8: 1-3 Blank, 4-5 Focus, 6-8 Evade. Each "
    "Evade cancels one result, Hits first. Figures that the game leaves open are Starkeeper's defaults."
)


def _entries(lines: list[str]) -> list[Block]:
    return [Paragraph(text, lead=f"{lead}.") for lead, _, text in (line.partition(": ") for line in lines)]


def _extras(name: str, theme: Theme) -> list[Block]:
    match name:
        case "diagnosis":
            columns = [
                Column("d10", "centre"),
                Column("Ailment", bold=True),
                *(Column(one, "centre") for one in SYMPTOMS),
            ]
            rows = [
                [str(face), ailment.name, *("Yes" if one in ailment.symptoms else "" for one in SYMPTOMS.values())]
                for face, ailment in enumerate(AILMENTS, 1)
            ]
            return [Heading("Ailments"), Table(columns, rows)]
        case "comms":
            return [Heading("What each face seems to mean"), BoxGrid([Box(face) for face in FACES], columns=4, lines=2)]
        case "scanner":
            return [Heading("Tokens to cut out"), Picture(token_sheet([*READINGS, *[DECOY] * 4], theme))]
    return []


def _faces(result: DieResult) -> str:
    first = result.faces[0]
    last = result.faces[-1]
    return str(first) if first == last else f"{first}–{last}"


def aid(guide: ChallengeGuide, theme: Theme) -> Section:
    role = role_for(guide)
    die = [[_faces(one), one.name, one.effect] for one in guide.die]
    blocks: list[Block] = [
        Paragraph(guide.goal, lead="To win."),
        Heading("The challenge die"),
        Table([Column("d8", "centre", True), Column("Result", bold=True), Column("Effect")], die),
        Columns([[Heading("Actions"), *_entries(guide.actions)], [Heading("Rules"), *_entries(guide.notes)]]),
        Heading("Tracks"),
        *(Track(tally.name, tally.boxes, counts_up=True) for tally in guide.tracks),
        Paragraph(_DICE_KEY, "small"),
        *_extras(guide.name, theme),
        WriteIn(lines=0, fill=True),
    ]
    return Section(guide.title, blocks, subtitle=f"{role.name}: {' and '.join(role.skills)}", one_page=True)


def board(name: str, theme: Theme) -> Section:
    if name == "race":
        hint = "For races, chases and tracking. Mark the goal, 10 spaces beyond the leader's start"
        return Section("Race board", [Picture(race_board(theme))], subtitle=hint)
    hint = "Move along the lines. Observe against 10 green dice, less the first number of your circle"
    return Section("Reconnaissance board", [Picture(reconnaissance_board(theme))], subtitle=hint)
