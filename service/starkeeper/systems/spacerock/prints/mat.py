"""The battlespace mat: bands to play on, each department's actions, and a page of the other rules."""

from collections.abc import Sequence

from msgspec import Struct

from starkeeper.engine.about import about
from starkeeper.engine.data import load_data
from starkeeper.gen.spacerock.v1.battle_pb import Hazard
from starkeeper.systems.spacerock.prints.pictures import features
from starkeeper_pdf.bandline import draw_mat
from starkeeper_pdf.blocks import Block, Columns, Heading, Paragraph, Picture
from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.report import Report, Section

BANDS_ON_A_PAGE = 8


class Topic(Struct, forbid_unknown_fields=True):
    title: str
    entries: dict[str, str]


class Reminders(Struct, forbid_unknown_fields=True):
    departments: list[Topic]
    rules: list[Topic]


def topic_blocks(topic: Topic) -> list[Block]:
    return [Heading(topic.title), *(Paragraph(text, lead=lead) for lead, text in topic.entries.items())]


def _columns(topics: Sequence[Topic], weights: Sequence[float] = ()) -> Columns:
    return Columns([topic_blocks(topic) for topic in topics], weights)


def rules_alone() -> Report:
    """Return all that the mat says on one upright page, for a Gamekeeper who does not play on it."""
    reminders = load_data("spacerock", "mat", Reminders)
    game = about("spacerock")
    sides = (reminders.departments, reminders.rules)
    columns = Columns([[block for topic in topics for block in topic_blocks(topic)] for topics in sides], (2, 3))
    return Report(game.name, [Section("Rules at a glance", [columns], one_page=True)], game.notice)


def mat(title: str, bands: int, hazards: Sequence[Hazard], page: PageSetup) -> Report:
    reminders = load_data("spacerock", "mat", Reminders)
    sections = []
    for first in range(1, bands + 1, BANDS_ON_A_PAGE):
        last = min(bands, first + BANDS_ON_A_PAGE - 1)
        drawing = draw_mat(first, last, BANDS_ON_A_PAGE, features(hazards), page)
        blocks: list[Block] = [Picture(drawing), _columns(reminders.departments, (1.45, 1.1, 1, 1.1, 0.85))]
        sections.append(Section(title, blocks, subtitle=f"Bands {first}–{last}", one_page=True))
    sections.append(Section("Rules at a glance", [_columns(reminders.rules)], one_page=True))
    return Report(title, sections, footer=about("spacerock").notice, landscape=True)
