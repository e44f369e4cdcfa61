"""An upgrade to a release with a new format, and the way back that docs/deploying.md gives."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from starkeeper.cli import serve
from starkeeper.cli.main import main
from starkeeper.club import migrate
from support.club import Club, environment

STEP = """
from alembic import op
revision, down_revision = "next", "{today}"
def upgrade():
    op.execute("CREATE TABLE more (id TEXT)")
    op.execute("{last}")
"""


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    def install(last="SELECT 1"):
        folder = shutil.copytree(Path(migrate.__file__).with_name("migrations"), tmp_path / "migrations")
        step = STEP.format(today=migrate.newest_format(), last=last)
        (folder / "versions/next.py").write_text(step, encoding="utf-8")
        monkeypatch.setattr(migrate, "__file__", str(tmp_path / "migrate.py"))
        monkeypatch.setattr(serve, "serve", lambda settings: None)

    return install


def starkeeper(settings, *words):
    return CliRunner().invoke(main, [str(word) for word in words], env=environment(settings))


def test_a_backup_comes_first_is_never_pruned_and_is_the_way_back(settings, new_settings, next_release, monkeypatch):
    with Club(settings) as club:
        gamekeeper = club.table()
        gamekeeper.play("dice:roll", {"expression": "d6"})
        events = gamekeeper.events()
    next_release()
    for words in (["serve"], ["serve"], ["backup", "--keep", 1], ["backup", "--keep", 1]):
        assert starkeeper(settings, *words).exit_code == 0
    daily, before = sorted((settings.data_dir / "backups").iterdir())
    assert (daily.name[:7], before.name[:15]) == ("backup-", "before-upgrade-")

    monkeypatch.undo()
    assert "newer Starkeeper" in starkeeper(settings, "tables", "list").stderr
    empty = new_settings("sqlite")
    assert starkeeper(empty, "restore", before).exit_code == 0
    with Club(empty) as club:
        assert gamekeeper.through(club).events()[: len(events)] == events


def test_an_upgrade_that_fails_changes_nothing(settings, next_release, monkeypatch):
    with Club(settings) as club:
        club.table()
    next_release(last="SELECT no_such_column")
    assert starkeeper(settings, "serve").exit_code == 1
    monkeypatch.undo()
    assert "Tuesday" in starkeeper(settings, "tables", "list").stdout
