"""Blocks flowed over numbered pages."""

from collections.abc import Sequence

from msgspec import Struct

from starkeeper_pdf.blocks import Block
from starkeeper_pdf.flow import Item, Strip, height_of
from starkeeper_pdf.layout import lay_out
from starkeeper_pdf.models import PageSetup, Printed
from starkeeper_pdf.pages import Frame, banner
from starkeeper_pdf.shapes import Anchor, Drawing
from starkeeper_pdf.writer import write_pdf

_SMALLER_TEXT = (14.0, 12.0, 11.0, 10.0, 9.0, 8.5, 8.0, 7.5, 7.0)


class Section(Struct, frozen=True):
    """A part of a report. It starts a new page under a banner, and has a bookmark."""

    title: str
    blocks: Sequence[Block]
    subtitle: str = ""
    anchor: str = ""
    """A name for a `Reference` to point to."""
    landscape: bool | None = None
    """If None, the section is turned the same way as its report."""
    one_page: bool = False
    """Shrink the text, down to 7 points, if that keeps the section to one page."""
    size: float = 9.0
    """The size of its body text, in points."""


class Report(Struct, frozen=True):
    title: str
    sections: Sequence[Section]
    footer: str = ""
    landscape: bool = False


def render_report(report: Report, page: PageSetup) -> Printed:
    return write_pdf(report_pages(report, page), report.title)


def report_pages(report: Report, page: PageSetup) -> list[Drawing]:
    bodies = []
    for section in report.sections or [Section(report.title, ())]:
        frame = Frame(page, report.footer, report.landscape if section.landscape is None else section.landscape)
        title = section.title or report.title
        head = [
            Strip(0, [Anchor(section.anchor, title)], keep=True),
            *banner(title, "" if title == report.title else report.title, section.subtitle, frame.space()),
        ]
        bodies += [(frame, body) for body in frame.flow([*head, *_body(section, frame, height_of(head))], title)]
    return [frame.page(body, f"{number} / {len(bodies)}") for number, (frame, body) in enumerate(bodies, 1)]


def _body(section: Section, frame: Frame, below: float) -> list[Item]:
    def at(size: float) -> list[Item]:
        return lay_out(section.blocks, frame.space(size, below=below, bookmarks=True))

    sizes = [section.size, *(size for size in _SMALLER_TEXT if size < section.size)]
    tries = map(at, sizes if section.one_page else ())
    return next((items for items in tries if below + height_of(items) <= frame.room), None) or at(section.size)
