"""What has been written on fillable OneDice sheets, as text."""

from collections.abc import Iterator
from itertools import groupby

from starkeeper_pdf.form_reading import Answer, UnreadableFormError, read_answers

_ON_EVERY_FIRST_PAGE = {"Job", "Strong", "Clever", "Quick"}


class WrittenSheet:
    def __init__(self, page: int) -> None:
        self.page = page
        """The number of its first page, from 1."""
        self._lines: list[list[Answer]] = []

    def add_page(self, answers: list[Answer]) -> None:
        self._lines += [list(line) for _, line in groupby(answers, lambda answer: answer.top)]

    def _answers(self) -> Iterator[Answer]:
        return (answer for line in self._lines for answer in line)

    def row_count(self) -> int:
        return len(self._lines)

    def text(self, label: str, place: int = 0) -> str:
        """Return what is in a field, on one line. `place` counts those with the same label, from the top."""
        values = [str(answer.value) for answer in self._answers() if answer.label == label]
        return " ".join(values[place].split()) if place < len(values) else ""

    def rows(self, heading: str) -> list[list[str]]:
        """Return the cells of each row under a heading. Empty rows are left out."""
        rows = (
            [" ".join(str(answer.value).split()) for answer in line if answer.label.startswith(heading)]
            for line in self._lines
        )
        return [row for row in rows if any(row)]

    def boxes(self, track: str) -> list[tuple[int | None, bool]]:
        """Return each box's number, if it has one, and whether it is crossed off."""
        boxes = []
        for answer in self._answers():
            name, box, number = answer.label.partition(" box")
            if box and name == track:
                boxes.append(
                    (int(number) if number.strip().isdecimal() and len(number) < 8 else None, bool(answer.value))
                )
        return boxes

    def notes(self) -> str:
        """Return the notes as one text. A line that ends in a space runs on into the next."""
        lines = [str(answer.value) for answer in self._answers() if answer.label == "Notes"]
        return "".join(line if line.endswith(" ") else f"{line}\n" for line in lines).strip()

    def is_blank(self) -> bool:
        return not any(str(answer.value).strip() for answer in self._answers() if answer.value)


def read_sheets(pdf: bytes) -> list[WrittenSheet]:
    pages = read_answers(pdf)
    if not any(pages):
        raise UnreadableFormError(
            "This PDF has no form fields. Use a fillable sheet, and keep it with Save: Print to PDF drops the fields."
        )
    sheets: list[WrittenSheet] = []
    for number, answers in enumerate(pages, 1):
        if {answer.label for answer in answers} >= _ON_EVERY_FIRST_PAGE:
            sheets.append(WrittenSheet(number))
        if sheets:
            sheets[-1].add_page(answers)
    if not sheets:
        raise UnreadableFormError("This form is not one of Starkeeper's fillable OneDice sheets.")
    return sheets
