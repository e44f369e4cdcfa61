import json

import pytest
from click.testing import CliRunner

from starkeeper.cli import print_file, sector
from support import pdf
from support.calls import call, call_message

SIRS = "Avalon\n008 - Tintagel - G-V Station [hidden]\n024 - Éxcalibur - F-V / M-VII 440A-1-3443 Scout Base\n"
GREY = {"name": "Grey", "strong": 3, "clever": 1, "quick": 2}
GREY_BLOCK = "Grey, S 3 C 1 Q 2 H 9 D 9 Mv 20"
KESTREL = {"name": "Kestrel", "model": "Advanced Shuttle"}
KESTREL_BLOCK = "Kestrel, S 3 Q 4 H 6 D 7 Mv 2 Ju - Ca 1 Cr 1-12 Sz small Lv Adv/FI/T Cost 10,000"


def invoke(module, *words, given=None):
    return CliRunner().invoke(module.command, [str(word) for word in words], input=given, catch_exceptions=False)


def test_the_command_prints_what_the_calls_do(tmp_path):
    result = invoke(sector, "--seed", "x", "--cluster", 1, "--cluster", 2, "-o", tmp_path / "atlas.pdf")
    made = call("onedice/sectors:generate", {"dice": {"seed": "x"}, "clusters": [1, 2]})["sector"]
    assert result.exit_code == 0
    assert (tmp_path / "atlas.pdf").read_bytes() == call_message("onedice/sirs:print", {"sector": made}).data


def test_a_fresh_seed_is_shown_and_gives_the_same_sector_again(tmp_path):
    seed = invoke(sector, "--cluster", 3, "-o", tmp_path / "one.csv").stderr.split()[1]
    invoke(sector, "--cluster", 3, "--seed", seed, "-o", tmp_path / "two.csv")
    assert (tmp_path / "one.csv").read_bytes() == (tmp_path / "two.csv").read_bytes()


@pytest.mark.parametrize("suffix", ["txt", "csv", "json"])
def test_a_saved_sector_can_be_printed_or_drawn(tmp_path, suffix):
    saved = tmp_path / f"rim.{suffix}"
    invoke(sector, "--seed", "x", "--name", "Rim", "--grid", "hex", "--cluster", 5, "--cluster", 6, "-o", saved)
    assert "Rim Sector" in pdf.text(invoke(print_file, saved, "--form", "listing").stdout_bytes)
    invoke(print_file, saved, "--cell-size", 20, "-o", tmp_path / "rim.png")
    assert (tmp_path / "rim.png").read_bytes().startswith(b"\x89PNG")


def test_sir_text_prints_in_either_edition():
    full, players = (
        pdf.text(invoke(print_file, "-", "--edition", edition, given=SIRS).stdout_bytes)
        for edition in ("gamekeeper", "player")
    )
    assert [name in full for name in ("Avalon", "Tintagel", "Éxcalibur")] == [True, True, True]
    assert [name in players for name in ("Avalon", "Tintagel", "Éxcalibur")] == [True, False, True]


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize(
    ("encoding", "flags"), [("utf-8", []), ("utf-16-le", []), ("utf-16-le", ["--encoding", "utf-16-le"])]
)
def test_unicode_opens_with_or_without_a_byte_order_mark(encoding, mark, flags):
    given = (mark + json.dumps({**GREY, "name": "Łucja Иванова"}, ensure_ascii=False)).encode(encoding)
    assert "Łucja Иванова" in pdf.text(invoke(print_file, "-", *flags, given=given).stdout_bytes)


def test_utf_16_that_passes_for_utf_8_is_refused_where_it_would_garble_a_name():
    given = "Отряд\nName,Strong,Clever,Quick\nИван,3,1,2\n".encode("utf-16-le")
    refused = invoke(print_file, "-", given=given)
    assert (refused.exit_code, "UTF-16 is read as UTF-8" in refused.stderr) == (1, True)
    assert "Иван" in pdf.text(invoke(print_file, "-", "--encoding", "utf-16-le", given=given).stdout_bytes)


def test_an_encoding_that_is_not_unicode_must_be_named():
    assert "--encoding" in invoke(print_file, "-", given=SIRS.encode("cp1252")).stderr
    named = invoke(print_file, "-", "--encoding", "cp1252", given=SIRS.encode("cp1252"))
    assert "Éxcalibur" in pdf.text(named.stdout_bytes)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (json.dumps(GREY), ["Grey"]),
        (json.dumps({"character": GREY, "trace": {}}), ["Grey"]),
        (json.dumps({"ships": [KESTREL]}), ["Kestrel"]),
        (json.dumps([GREY, KESTREL]), ["Grey", "Kestrel"]),
        (f"{GREY_BLOCK}\n\n{KESTREL_BLOCK}", ["Grey", "Kestrel"]),
        ("Name;Strong;Clever;Quick\nGrey;3;1;2\nImre;1;3;2\n", ["Grey", "Imre"]),
    ],
)
def test_characters_and_ships_print_from_any_kind_of_file(text, names):
    result = invoke(print_file, "-", given=text)
    assert result.exit_code == 0, result.stderr
    assert [name in page for name, page in zip(names, pdf.pages(result.stdout_bytes), strict=True)] == [True] * len(
        names
    )


def test_a_bad_line_stops_the_print_unless_it_is_forced():
    text = SIRS + "030 - Broken - G-V 99"
    refused, forced = invoke(print_file, "-", given=text), invoke(print_file, "-", "--force", given=text)
    assert (refused.exit_code, refused.stdout_bytes, "Line 4" in refused.stderr) == (1, b"", True)
    assert (forced.exit_code, "Tintagel" in pdf.text(forced.stdout_bytes), "Line 4" in forced.stderr) == (0, True, True)


@pytest.mark.parametrize("text", ["", "Dear diary", '{"colour": "red"}', '[{"clever": 1}, 2]'])
def test_a_file_with_nothing_to_print_is_refused(text):
    result = invoke(print_file, "-", given=text)
    assert (result.exit_code, result.stdout_bytes) == (1, b"")


def test_a_file_is_never_replaced_by_its_own_print(tmp_path):
    path = tmp_path / "avalon.txt"
    path.write_text(SIRS, encoding="utf-8")
    assert invoke(print_file, path, "--edition", "player", "-o", path).exit_code == 2
    assert path.read_text(encoding="utf-8") == SIRS


@pytest.mark.parametrize("name", ["rim.txt", "rim.csv", "rim.json", "rim"])
@pytest.mark.parametrize(("module", "words"), [(sector, ["--cluster", 1]), (print_file, ["-"])])
def test_a_file_that_may_have_been_edited_is_replaced_only_by_force(tmp_path, module, words, name):
    path = tmp_path / name
    path.write_text("My notes", encoding="utf-8")
    refused = invoke(module, *words, "-o", path, given=SIRS)
    assert (refused.exit_code, path.read_text(encoding="utf-8")) == (2, "My notes")
    assert "--force" in refused.stderr
    assert "Seed" not in refused.stderr
    assert invoke(module, *words, "-o", path, "--force", given=SIRS).exit_code == 0
    assert b"My notes" not in path.read_bytes()


@pytest.mark.parametrize(("name", "old"), [("a.pdf", b"Old"), ("a.PNG", b"Old"), ("a.svg", b"Old"), ("a.txt", b"")])
def test_a_pdf_a_picture_or_an_empty_file_is_replaced(tmp_path, name, old):
    (tmp_path / name).write_bytes(old)
    assert invoke(print_file, "-", "-o", tmp_path / name, given=SIRS).exit_code == 0
    assert len((tmp_path / name).read_bytes()) > 50


@pytest.mark.parametrize("source", ["avalon.txt", "link.txt", "-"])
def test_force_never_replaces_the_file_that_is_read(tmp_path, monkeypatch, source):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "avalon.txt"
    path.write_bytes(SIRS.encode())
    (tmp_path / "link.txt").hardlink_to(path)
    result = invoke(print_file, source, "--force", "-o", path, given=SIRS)
    assert (result.exit_code, path.read_bytes()) == (2, SIRS.encode())
    assert "the file that is being read" in result.stderr
