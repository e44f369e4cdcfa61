import datetime
import struct

import pytest

from starkeeper.core.errors import CallError
from starkeeper.engine.files.workbooks.sheets import read_sheets
from starkeeper.engine.files.workbooks.text import source_of
from support.calls import call, refusal
from support.workbooks import FORMATS, Sheet, encoded, ods, parts_of, with_part, xls, xlsx, zipped

FIRST_SHEET = "xl/worksheets/sheet1.xml"
PLAIN = Sheet("Crew", [["Name", "Strong"], ["Ada", 2]])


def text_of(data):
    return source_of(read_sheets(data)).text


def refused(data):
    with pytest.raises(CallError) as caught:
        read_sheets(data)
    return caught.value


@pytest.mark.parametrize("save", FORMATS)
def test_cells_are_written_as_a_spreadsheet_shows_them(save):
    cells = [3.0, 1.1 * 3, 0.1 * 30, 1250000.0, True, datetime.date(2026, 6, 4), 'Zoë, "Ko"\nКо']
    text = text_of(save(Sheet("One", [[], [None, *cells]]), Sheet("Empty", [])))
    assert text == '=== Sheet: One ===\n\n3,3.3,3,1250000,yes,2026-06-04,"Zoë, ""Ko""\nКо"\n'


@pytest.mark.parametrize("save", FORMATS)
def test_a_merged_cell_is_in_each_of_its_rows(save):
    sheet = Sheet("Map", [[7, "a"], [None, "b"], [None, "c"]], merges={(0, 0): 2})
    assert text_of(save(sheet)).splitlines()[1:] == ["7,a", "7,b", ",c"]


@pytest.mark.parametrize("save", FORMATS)
def test_whatever_is_hidden_is_marked(save):
    rows = [["Name", "Notes"], ["Ada", "A spy"], ["Bo"]]
    data = save(Sheet("Crew", rows, hidden_rows=(2,), hidden_columns=(1,)), Sheet("Foes", [["Cy"]], is_hidden=True))
    assert text_of(data).splitlines() == [
        *("=== Sheet: Crew ===", "Name,Notes [hidden]", "Ada,A spy", "Bo,,[hidden]"),
        *("=== Sheet: Foes [hidden] ===", "Cy"),
    ]


@pytest.mark.parametrize("save", [xlsx, ods])
def test_a_comment_that_is_a_mark_hides_its_row(save):
    sheet = Sheet("Crew", [["Ada", 1], ["Bo", 2]], comments={0: "Check this figure", 1: "GM only"})
    assert text_of(save(sheet)).splitlines()[1:] == ["Ada,1", "Bo,2,[hidden]"]


def test_a_formula_with_no_result_is_not_taken_for_an_empty_cell():
    assert text_of(xlsx(Sheet("One", [["=1+1", "#N/A", 1]]))).splitlines()[1] == "#UNCALCULATED!,#N/A,1"
    calc = b'xmlns:c="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0" c:value-type="error"'
    kind = b'office:value-type="string"'
    data = with_part(ods(Sheet("One", [["#N/A", 1]])), "content.xml", kind, kind + b' office:string-value="" ' + calc)
    assert text_of(data).splitlines()[1] == "#N/A,1"


def test_a_cell_cannot_pass_for_the_start_of_a_sheet():
    sheet = Sheet("Foes", [["a\n=== Sheet: Crew ===\nb", 1]], is_hidden=True)
    assert text_of(xls(sheet)).count("\n=== Sheet") == 0


FAR_OFF = {
    "XFD1048576": lambda: with_part(
        xlsx(PLAIN), FIRST_SHEET, b"</sheetData>", b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
    ),
    "IV65536": lambda: xls(Sheet("Crew", [[1], *[[]] * 65534, [*[None] * 255, 1]])),
    "AMJ1000002": lambda: with_part(
        ods(PLAIN), "content.xml", b'repeated="1024"', b'repeated="1024" office:value-type="float" office:value="1"'
    ),
}


@pytest.mark.parametrize("cell", FAR_OFF)
def test_a_far_off_cell_is_named_before_room_is_made_for_it(cell):
    error = refusal("files:read", {"data": encoded(FAR_OFF[cell]())})
    assert error.reason == "FILE_TOO_LARGE"
    assert f'over 500,000 cells, since the sheet "Crew" is filled as far as {cell}.' in error.message


def test_the_limit_on_cells_is_exact_and_mere_formatting_does_not_count():
    def reaching(cell):
        return with_part(xlsx(PLAIN), FIRST_SHEET, b"</sheetData>", b'<row r="50000">%s</row></sheetData>' % cell)

    assert len(read_sheets(reaching(b'<c r="J50000"><v>1</v></c><c r="XFD50000" s="0"/>'))[0].rows) == 50_000
    assert refused(reaching(b'<c r="K50000"><v>1</v></c>')).reason == "FILE_TOO_LARGE"


def test_a_small_file_that_unpacks_to_a_huge_one_is_refused():
    data = with_part(xlsx(PLAIN), FIRST_SHEET, b"<sheetData>", b"<sheetData>" + b" " * 30_000_000)
    assert len(data) < 50_000
    assert "unpacks to over 30 MB" in refused(data).message


@pytest.mark.parametrize("save", [xlsx, xls])
def test_one_long_text_in_many_cells_is_refused(save):
    assert "over 8,000,000 characters" in refused(save(Sheet("Crew", [["x" * 32_000] * 251]))).message


def test_spaces_that_are_only_counted_are_held_to_the_same_limit():
    data = with_part(ods(PLAIN), "content.xml", b"Ada", b'A<text:s text:c="2000000000"/>')
    assert "over 8,000,000 characters" in refused(data).message


def test_there_is_a_limit_on_sheets():
    assert "over 100 sheets" in refused(xls(*(Sheet(str(number), []) for number in range(101)))).message


def _locked_xlsx():
    """Excel keeps a locked workbook in a compound file, under this name."""
    data = bytearray(xls(PLAIN))
    entry = data.index("Workbook".encode("utf-16-le"))
    data[entry : entry + 66] = struct.pack("<64sH", "EncryptedPackage".encode("utf-16-le"), 34)
    return bytes(data)


LOCKED = {
    "xlsx": _locked_xlsx,
    "xls": lambda: xls(PLAIN).replace(b"\xe1\x00\x02\x00", b"\x2f\x00\x02\x00", 1),
    "ods": lambda: with_part(
        ods(PLAIN), "META-INF/manifest.xml", b"</manifest:manifest>", b"<manifest:encryption-data/></manifest:manifest>"
    ),
}


@pytest.mark.parametrize("kind", LOCKED)
def test_a_locked_workbook_says_so(kind):
    assert "locked with a password" in refused(LOCKED[kind]()).message


@pytest.mark.parametrize("save", FORMATS)
def test_a_workbook_that_is_cut_short_says_so(save):
    error = refusal("files:read", {"data": encoded(save(PLAIN)[:1000])})
    assert (error.reason, "damaged or cut short" in error.message) == ("BAD_WORKBOOK", True)


@pytest.mark.parametrize(
    ("part", "what"),
    [
        ("word/document.xml", "a Word document"),
        ("Index/Document.iwa", "Numbers"),
        ("xl/workbook.bin", "Save it as .xlsx"),
        ("party.csv", "a ZIP archive"),
    ],
)
def test_another_kind_of_archive_is_named(part, what):
    assert what in refused(zipped({part: b""})).message


def test_a_workbook_that_libreoffice_locked_whole_says_so():
    parts = {"mimetype": parts_of(ods(PLAIN))["mimetype"], "META-INF/manifest.xml": b"<encryption-data/>"}
    assert "locked with a password" in refused(zipped(parts | {"encrypted-package": b""})).message


def test_a_file_is_read_as_a_workbook_or_as_utf_8_and_never_guessed_at():
    assert call("files:read", {"data": encoded(xlsx(PLAIN))})["text"] == "=== Sheet: Crew ===\nName,Strong\nAda,2\n"
    assert call("files:read", {"data": encoded("Zoë".encode("utf-8-sig"))})["text"] == "Zoë"
    assert refusal("files:read", {"data": encoded("Zoë".encode("cp1252"))}).reason == "NOT_TEXT"
