"""Runs the programs of the last release's manual against today's code."""

import shutil
import subprocess
import sys
from xml.etree import ElementTree

from proof.last_release.differences import differences, is_blank
from support.node import program, run
from support.project import ROOT

_ITS_TESTS = ["deploy/test_manual.py", "web/test_examples.py", "web/test_client_*.py", "cli/test_*.py"]
"""The release's own tests of its manual, its examples, its JavaScript client and its commands."""
_NOT_PROGRAMS = "not test_every_setting_is_in_the_manual and not test_other_programs_variables_are_left_alone"
"""One holds the old manual to today's flags, and the other patches a private function."""
_LISTED_BREAKS = {
    "test_a_refusal_is_json_on_standard_error_and_leaves_the_output_file_alone": "Add `--force`",
    "test_a_foundry_player_joins_and_attacks_and_the_damage_finds_its_token": "`trustsDistances: true`",
}
"""Each of those tests that now fails, with words from the row of CHANGELOG.md that gives the upgrade step."""


def ask_examples(server, examples):
    """Return the reply to each request of `/docs`: its JSON, or the type of its file."""
    replies = {}
    for route, request in examples.items():
        response = server.http.post(f"/v1/{route}", json=request)
        assert response.status_code == 200, f"{route}: {response.text}"
        kind = response.headers["content-type"]
        replies[route] = response.json() if kind.endswith("json") else kind
    return replies


def check_examples(server, examples, before):
    """Each request is answered with every field that it had. A figure may differ, where a rule was corrected."""
    for route, reply in ask_examples(server, examples).items():
        lost = [one.path for one in differences(before[route], reply) if one.new is None and not is_blank(one.old)]
        assert lost == [], f"{route}: {lost}"
        assert not isinstance(reply, str) or reply == before[route]


def check_saved_client(release, server, scratch):
    """A program keeps the copy of the client that it was written with."""
    folder = shutil.copytree(release.folder / "examples/node", scratch / "node")
    shutil.copy(release.folder / "service/starkeeper/web/client/starkeeper.js", folder)
    (folder / "package.json").write_text('{"type": "module"}', encoding="utf-8")
    assert run(program("node"), "roll.js", server.url, cwd=folder).startswith(("Success", "Failure"))
    assert "The battle is over." in run(program("node"), "battle.js", server.url, cwd=folder, input="1\n1\n")


def run_its_tests(release, scratch):
    """Run them in a copy of the release that has today's service and test helpers. Return how many passed and broke."""
    copy = shutil.copytree(release.folder, scratch / "copy", ignore=shutil.ignore_patterns(".*", "service", "support"))
    (copy / "service").symlink_to(ROOT / "service")
    shutil.copytree(ROOT / "tests/support", copy / "tests/support")
    for file in ("pyproject.toml", "tests/conftest.py"):
        shutil.copy(ROOT / file, copy / file)
    files = [file for pattern in _ITS_TESTS for file in copy.glob(f"tests/{pattern}")]
    report = scratch / "report.xml"
    # The Discord example finds its library here, above the tests' own folders.
    run(program("npm"), "install", "--prefix", scratch, "discord.js@14")
    flags = [f"--junitxml={report}", f"--basetemp={scratch / 'tests'}", "-k", _NOT_PROGRAMS]
    subprocess.run([sys.executable, "-m", "pytest", *flags, *files], cwd=copy, capture_output=True, check=False)
    cases = ElementTree.parse(report).findall(".//testcase")
    failed = [case for case in cases if any(case.find(tag) is not None for tag in ("failure", "error", "skipped"))]
    names = {case.get("name").partition("[")[0] for case in failed}
    assert names == _LISTED_BREAKS.keys(), names ^ _LISTED_BREAKS.keys()
    changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    assert [words for words in _LISTED_BREAKS.values() if words not in changelog] == []
    return len(cases) - len(failed), len(failed)
