import shutil
from pathlib import Path

import pytest
import reportlab
from fontTools import ttLib
from fontTools.ttLib.tables._c_m_a_p import CmapSubtable
from hypothesis import given
from hypothesis import strategies as st

from starkeeper_pdf import fonts
from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.rtl import visual_order
from starkeeper_pdf.sheet import Sheet, render_sheets
from starkeeper_pdf.text import clean, fit, measure, shape, wrap
from support import pdf


def named(name):
    return render_sheets([Sheet(name=name)], PageSetup())


@pytest.fixture
def chinese_font(tmp_path_factory):
    [run] = shape("星", "regular").runs
    if run.text != "星":
        pytest.skip("No Chinese TrueType font is installed, such as Debian's fonts-wqy-microhei")
    path = tmp_path_factory.mktemp("font") / "chinese.ttc"
    path.write_bytes(run.font.data)
    return path


@pytest.fixture
def font_dir(tmp_path, monkeypatch):
    """An empty font folder, on a system with no fonts."""
    monkeypatch.setattr(fonts, "system_font_dirs", list)
    fonts.use_font_dirs([tmp_path])
    yield tmp_path
    fonts.use_font_dirs([])


@pytest.mark.parametrize("name", ["Żółć Gęślą", "Nguyễn Thị Hường", "Ωμέγα", "Иван Ёлкин", "<b>R&D</b> &amp; (\\)"])
def test_names_print_as_typed_with_the_bundled_fonts(name, font_dir):
    printed = named(name)
    assert name in pdf.text(printed.data)
    assert printed.warnings == []


def test_a_system_font_supplies_chinese(chinese_font):
    printed = named("星守")
    assert "星守" in pdf.text(printed.data)
    assert printed.warnings == []


def test_a_glyph_that_no_font_has_is_a_mark_and_a_warning(font_dir):
    printed = named("A星B")
    assert "A▯B" in pdf.text(printed.data)
    [warning] = printed.warnings
    assert "U+661F" in warning
    assert warning.isascii()


def test_the_font_folder_is_searched_past_damaged_files(chinese_font, font_dir):
    (font_dir / "a-empty.ttf").write_bytes(b"")
    (font_dir / "b-cut.ttf").write_bytes((Path(reportlab.__file__).parent / "fonts/Vera.ttf").read_bytes()[:5000])
    (font_dir / "deep").mkdir()
    shutil.copy(chinese_font, font_dir / "deep" / "C.TTC")
    assert "A星B" in pdf.text(named("A星B").data)


def test_a_glyph_that_a_font_lists_but_leaves_blank_is_missing(chinese_font, font_dir):
    shutil.copy(chinese_font, font_dir)
    printed = named("星 40℃")
    assert "星 40▯" in pdf.text(printed.data)
    [warning] = printed.warnings
    assert "U+2103" in warning


def test_a_character_above_the_basic_plane_copies_as_itself(chinese_font, font_dir):
    shutil.copy(chinese_font, font_dir)
    printed = named("A\U00010400B")
    assert "A\U00010400B" in pdf.text(printed.data)
    assert printed.warnings == []


def test_scripts_that_need_shaping_are_warned_about():
    [warning] = named("किरण").warnings
    assert "letter by letter" in warning


@pytest.mark.parametrize(
    ("typed", "cleaned"),
    [
        ("e\u0301", "é"),
        ("a\r\nb\rc\u2028d", "a\nb\nc\nd"),
        ("\ufeffa\x00\x1b\u200b\u202eb\tc\ufe0f", "ab c"),
        ("\ud800", "\ufffd"),
    ],
    ids=["accent", "newlines", "controls", "surrogate"],
)
def test_text_is_composed_and_loses_its_control_characters(typed, cleaned):
    assert clean(typed) == cleaned


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        ("אבג", "גבא"),
        ("Dr אב גד 12 x", "Dr 12 דג בא x"),
        ("אב (גד) 1.5", "1.5 (דג) בא"),
        # Seen, initial; lam-alef, final; meem, on its own.
        ("سلام", "\u0645\ufefc\ufeb3"),
    ],
)
def test_right_to_left_text_is_joined_and_reversed(typed, drawn):
    assert visual_order(typed) == drawn


def test_lines_break_at_spaces_hyphens_and_newlines():
    assert wrap("one two three-fold\n\nend", measure("one two three-", 10), 10) == ["one two three-", "fold", "", "end"]


def test_chinese_breaks_anywhere_but_before_a_full_stop(chinese_font):
    assert wrap("星星星。星", 30, 10) == ["星星", "星。星"]


@pytest.mark.parametrize("letters", ["Wi", "q\u0301\u0302", "سلام"])
def test_a_long_word_is_cut_into_full_lines_with_work_in_step_with_its_length(letters, monkeypatch):
    measured = []

    def counting(line):
        measured.append(len(line))
        return visual_order(line)

    monkeypatch.setattr("starkeeper_pdf.text.visual_order", counting)
    word = letters * 500
    lines = wrap(word, 2000, 10)
    # Measuring a line afresh for each of its letters would take over 150 times the word's length.
    assert len(word) <= sum(measured) < 10 * len(word)
    assert "".join(lines) == word
    assert all(1980 < measure(line, 10) <= 2000.01 for line in lines[:-1])
    assert all(line[0].isalpha() for line in lines)


def test_two_fonts_that_claim_one_name_are_both_used(font_dir):
    for number, character in enumerate("\U000f0001\U000f0002"):
        font = ttLib.TTFont(Path(reportlab.__file__).parent / "fonts/Vera.ttf")
        table = CmapSubtable.newSubtable(12)
        table.platformID, table.platEncID, table.language = 3, 10, 0
        table.cmap = {ord(character): "A"}
        font["cmap"].tables = [table]
        font.save(font_dir / f"{number}.ttf")
    assert "x\U000f0001\U000f0002" in pdf.text(named("x\U000f0001\U000f0002").data)


def test_a_font_that_forbids_embedding_is_passed_over(font_dir):
    font = ttLib.TTFont(Path(reportlab.__file__).parent / "fonts/Vera.ttf")
    for table in font["cmap"].tables:
        if table.isUnicode():
            table.cmap[ord("星")] = "A"
    font["OS/2"].fsType = 2
    font.save(font_dir / "a-restricted.ttf")
    font["OS/2"].fsType = 0
    font.save(font_dir / "b-free.ttf")
    [run] = shape("星", "regular").runs
    assert run.font.data == (font_dir / "b-free.ttf").read_bytes()


def test_text_shrinks_to_the_floor_and_then_wraps():
    width = measure("Grey Asher", 10)
    size, lines = fit("Grey Asher", width, 20, 6)
    assert lines == ["Grey Asher"]
    assert 9 < size <= 10
    assert fit("Grey Asher", width, 20, 14) == (14, ["Grey", "Asher"])


@given(st.text("aW -\n星。（é\u0301אسلا1.", max_size=80), st.floats(25, 200))
def test_wrapping_loses_nothing_and_fits(text, width):
    lines = wrap(text, width, 10)
    assert "".join("".join(lines).split()) == "".join(clean(text).split())
    assert all(measure(line, 10) <= width + 0.01 for line in lines)
