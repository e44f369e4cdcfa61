import json

import pytest
from click.testing import CliRunner

from starkeeper.cli.main import main

REQUEST = '{"ability": 3, "skill": 2, "target": 8, "dice": {"faces": [6]}}'


def starkeeper(*words, given=None):
    return CliRunner().invoke(main, [str(word) for word in words], input=given, catch_exceptions=False)


@pytest.mark.parametrize(
    "name", ["onedice/checks:resolve", "/v1/onedice/checks:resolve", "starkeeper.onedice.v1.CheckService/ResolveCheck"]
)
def test_a_call_is_named_by_route_or_by_rpc(name):
    assert json.loads(starkeeper("call", name, given=REQUEST).stdout)["total"] == 11


def test_the_request_may_be_a_file_that_notepad_saved(tmp_path):
    (tmp_path / "check.json").write_text(REQUEST, encoding="utf-8-sig")
    assert json.loads(starkeeper("call", "onedice/checks:resolve", tmp_path / "check.json").stdout)["total"] == 11


def test_an_example_prints_to_a_file_or_a_pipe(tmp_path):
    example = starkeeper("call", "onedice/sheets:print", "--example").stdout
    starkeeper("call", "onedice/sheets:print", "-o", tmp_path / "grey.pdf", given=example)
    piped = starkeeper("call", "onedice/sheets:print", given=example).stdout_bytes
    assert piped.startswith(b"%PDF")
    assert (tmp_path / "grey.pdf").read_bytes() == piped


def test_a_refusal_is_json_on_standard_error_and_leaves_the_output_file_alone(tmp_path):
    (tmp_path / "kept.json").write_text("kept", encoding="utf-8")
    result = starkeeper(
        "call", "onedice/checks:resolve", "-o", tmp_path / "kept.json", "--force", given='{"abilty": 3}'
    )
    assert (result.exit_code, result.stdout) == (1, "")
    assert 'Did you mean "ability"?' in json.loads(result.stderr)["error"]["message"]
    assert (tmp_path / "kept.json").read_text(encoding="utf-8") == "kept"


def test_a_misspelt_call_is_offered_the_nearest():
    result = starkeeper("call", "onedice/check:resolv")
    assert result.exit_code == 1
    assert "onedice/checks:resolve" in result.stderr


@pytest.mark.parametrize("more", [[], ["--example"]])
def test_an_existing_file_is_replaced_only_by_force(tmp_path, more):
    path = tmp_path / "kept.json"
    path.write_text("kept", encoding="utf-8")
    words = ["call", "onedice/checks:resolve", *more, "-o", path]
    assert (starkeeper(*words, given=REQUEST).exit_code, path.read_text(encoding="utf-8")) == (2, "kept")
    assert starkeeper(*words, "--force", given=REQUEST).exit_code == 0
    assert "target" in json.loads(path.read_bytes())


def test_a_request_is_never_replaced_by_its_reply(tmp_path):
    path = tmp_path / "check.json"
    path.write_text(REQUEST, encoding="utf-8")
    assert starkeeper("call", "onedice/checks:resolve", path, "-o", path, "--force").exit_code == 2
    assert path.read_text(encoding="utf-8") == REQUEST
