import hashlib
import os
import subprocess
import sys

import pytest
from msgspec.structs import replace

from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.sheet import Sheet, SheetItem, SheetSkill, render_sheets
from support import pdf
from support.print_samples import GREY, sheet_of

A4 = PageSetup()


@pytest.mark.parametrize(("paper", "size"), [("A4", (595, 842)), ("Letter", (612, 792))])
def test_each_character_gets_a_page(paper, size):
    data = render_sheets([GREY, Sheet(), replace(GREY, name="Parsec")], PageSetup(paper)).data
    assert pdf.page_sizes(data) == [size] * 3
    assert pdf.bookmarks(data) == [(0, "Grey Asher", 1), (0, "Parsec", 3)]
    pdf.assert_legible(data)


def test_the_sheet_shows_the_character():
    text = pdf.text(render_sheets([GREY], A4).data)
    for part in ("Bodyguard", "1,250", "Bruiser Strong 2 +5", "Laser pistol +2 +3 50 m", "Medi-pack ×2", "Winded"):
        assert part in text
    assert "9 8 7 6 5 4 3 2 1" in text
    assert GREY.footer in text
    assert "Psi" not in text


def test_a_veteran_still_fits_one_page():
    skills = [SheetSkill(f"Skill {i}", "Clever", 1, 3) for i in range(16)]
    veteran = replace(GREY, skills=skills, psi=2, psi_powers=[SheetItem("Telepathy")], gear=[SheetItem("Rope")] * 14)
    assert len(pdf.pages(render_sheets([veteran], PageSetup("Letter")).data)) == 1


def test_long_lists_continue_under_the_name_and_lose_nothing():
    skills = [SheetSkill(f"s{i}x", "Clever", 1, 3) for i in range(90)]
    notes = " ".join(f"n{i}x" for i in range(1500))
    data = render_sheets([replace(GREY, skills=skills, notes=notes)], A4).data
    assert {*notes.split(), *(skill.name for skill in skills)} <= set(pdf.text(data).split())
    assert all(page.startswith("Grey Asher continued") for page in pdf.pages(data)[1:])
    assert "Skill Ability Rank Bonus" in pdf.pages(data)[1]
    pdf.assert_legible(data)


@pytest.mark.parametrize("words", ["", "W" * 300, "Ễ gjy " * 200, "星" * 90, "a\n" * 80, "محمد علي " * 9], ids=len)
def test_extreme_text_never_overlaps(words):
    pdf.assert_legible(render_sheets([sheet_of(words)], A4).data)


def test_a_fillable_sheet_holds_and_shows_any_script():
    name = "Żółć Иван 星 (\\)"
    data = render_sheets([replace(GREY, name=name), GREY], A4, fillable=True).data
    fields = pdf.fields(data)
    assert [fields[key] for key in ("Name", "Name (2)", "Strong", "Skills Skill")] == [
        name,
        "Grey Asher",
        "3",
        "Bruiser",
    ]
    assert (fields["Health box 8"], fields["Health box 7"]) == ("/Yes", "/Off")
    slot = (56, 60, 330, 82)
    assert pdf.image(data).convert("L").crop(slot).getextrema()[0] < 100
    assert pdf.image(render_sheets([Sheet()], A4, fillable=True).data).convert("L").crop(slot).getextrema()[0] > 200
    assert pdf.fields(render_sheets([GREY], A4).data) == {}


def test_the_ink_saver_uses_under_half_the_ink():
    def ink(saver):
        greys = pdf.image(render_sheets([GREY], PageSetup(ink_saver=saver)).data).convert("L").histogram()
        return sum((255 - grey) * pixels for grey, pixels in enumerate(greys))

    assert ink(True) < ink(False) / 2


def test_the_bytes_depend_on_nothing_but_the_input():
    render_sheets([sheet_of("守 ∰ Ω")], A4)
    here = render_sheets([sheet_of("Ω 星 ∰")], A4, True).data
    script = (
        "import hashlib; from support.print_samples import sheet_of; from starkeeper_pdf.sheet import *;"
        "sheet = sheet_of('\\u03a9 \\u661f \\u2230');"
        "print(hashlib.sha256(render_sheets([sheet], PageSetup(), True).data).hexdigest())"
    )
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo"}
    there = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, encoding="utf-8", check=True)
    assert there.stdout.strip() == hashlib.sha256(here).hexdigest()
