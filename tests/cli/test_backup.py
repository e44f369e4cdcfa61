from pathlib import Path

from click.testing import CliRunner

from starkeeper.cli.main import main
from support.club import environment


def test_a_name_that_ends_in_a_slash_is_a_folder_even_if_it_is_new(sqlite_club, tmp_path):
    for _ in range(2):
        result = CliRunner().invoke(
            main, ["backup", f"{tmp_path}/new/", "--keep", "1"], env=environment(sqlite_club.settings)
        )
        assert list((tmp_path / "new").iterdir()) == [Path(result.stdout.strip())]
