"""The command, on a small repository whose baseline is today's code."""

import hashlib

import pytest

from release import check, promises
from support.project import ROOT

FLAG = "starkeeper serve --turbo"


@pytest.fixture(scope="module", autouse=True)
def _code_read_once():
    """No test here changes the protos or the source, which are slow to read."""
    today = promises.today(ROOT)
    with pytest.MonkeyPatch.context() as patch:
        for kind in ("messages", "enums", "reasons", "commands"):
            patch.setattr(promises, kind, lambda *_, kind=kind: today[kind])
        routes = promises.page_routes()
        patch.setattr(promises, "page_routes", lambda: routes)
        yield


@pytest.fixture
def root(tmp_path):
    for folder in ("docs", "tests/release", "tests/club/stores", "tests/page/released"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "docs/api.md").write_text("`DICE_NEEDED`")
    (tmp_path / "tests/club/stores/format-1.db.gz").write_bytes(b"first")
    (tmp_path / "tests/page/released/game-2.json.gz").write_bytes(b"saved")
    list_breaks(tmp_path)
    check.record(tmp_path, promises.today(tmp_path))
    return tmp_path


def list_breaks(root, *names):
    (root / check.BREAKS).write_text("\n".join(["# A comment.", *names]), encoding="utf-8")


def promise_a_flag_that_has_gone(root):
    path = root / check.BASELINE / "commands.txt"
    path.write_text(path.read_text().replace("starkeeper serve: ", "starkeeper serve: --turbo, "))


def faults(root, *words):
    try:
        check.main(words, root)
    except SystemExit as stopped:
        return stopped.code.splitlines()[1:]
    return []


def test_with_no_break_it_needs_no_changelog(root, capsys):
    assert faults(root) == []
    assert capsys.readouterr().out == "The last release's promises hold. Deliberate breaks: 0.\n"


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        ("routes", "GET /old"),
        ("messages", "v1.Old"),
        ("enums", "v1.Old"),
        ("reasons", "OLD"),
        ("commands", "old"),
        ("client", "old"),
    ],
)
def test_each_file_of_the_baseline_is_held(root, kind, name):
    with (root / check.BASELINE / f"{kind}.txt").open("a") as file:
        file.write(f"{name}\n")
    assert faults(root) == [f"`{name}` has gone. Put it back, or list it in tests/release/breaks.txt."]


@pytest.mark.parametrize("changelog", [None, "`starkeeper serve` is faster.", f"`{FLAG}-boost` has gone."])
def test_a_listed_break_fails_unless_the_changelog_has_its_name(root, changelog):
    promise_a_flag_that_has_gone(root)
    list_breaks(root, FLAG)
    if changelog:
        (root / "CHANGELOG.md").write_text(changelog)
    (fault,) = faults(root)
    assert fault.startswith(f"`{FLAG}` is not in CHANGELOG.md.")


def test_a_break_needs_the_list_as_well_as_the_changelog(root):
    promise_a_flag_that_has_gone(root)
    (root / "CHANGELOG.md").write_text("- Every server is fast. Leave out `starkeeper serve\n  --turbo`.")
    (fault,) = faults(root)
    assert fault.startswith(f"`{FLAG}` has gone.")
    list_breaks(root, "", f" {FLAG} ")
    assert faults(root) == []


def test_a_listed_name_that_is_not_a_break_fails(root):
    list_breaks(root, "v1.Roll.face")
    (root / "CHANGELOG.md").write_text("`v1.Roll.face`")
    assert faults(root) == ["`v1.Roll.face` is not a break. Take it out of tests/release/breaks.txt."]


@pytest.mark.parametrize("change", [lambda path: path.write_bytes(b"again"), lambda path: path.unlink()])
@pytest.mark.parametrize(("folder", "name"), [("club/stores", "format-1.db.gz"), ("page/released", "game-2.json.gz")])
def test_a_stored_example_may_not_change_or_go_even_if_listed(root, change, folder, name):
    change(root / "tests" / folder / name)
    list_breaks(root, name)
    (root / "CHANGELOG.md").write_text(f"`{name}`")
    (fault,) = faults(root)
    assert fault.startswith(f"`{name}` ")
    assert fault.endswith("no release may change it.")


def test_a_new_stored_example_is_no_break(root):
    (root / "tests/club/stores/format-2.db.gz").write_bytes(b"second")
    assert faults(root) == []


def test_another_dice_stream_breaks_every_vector(root, monkeypatch):
    monkeypatch.setattr("starkeeper.core.dice.sha256", hashlib.sha3_256)
    found = faults(root)
    assert len(found) == 12
    assert all(fault.endswith("no release may change it.") for fault in found)


def test_recording_needs_a_pass_and_then_empties_the_list(root):
    promise_a_flag_that_has_gone(root)
    commands = root / check.BASELINE / "commands.txt"
    assert len(faults(root, "--record")) == 1
    assert "--turbo" in commands.read_text()

    list_breaks(root, FLAG)
    (root / "CHANGELOG.md").write_text(f"`{FLAG}`")
    assert faults(root, "--record") == []
    assert "--turbo" not in commands.read_text()
    assert (root / check.BREAKS).read_text() == "# A comment.\n"
    assert (root / check.BASELINE / "reasons.txt").read_text() == "DICE_NEEDED\n"
    assert faults(root) == []
