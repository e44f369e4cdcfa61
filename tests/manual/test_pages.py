"""The manual's commands and sample requests, as they are written, and its links."""

import json
import os
import re
import shutil
import subprocess
import sysconfig

import pytest

from starkeeper.api.methods import find_method
from starkeeper.cli.serve import command as serve
from starkeeper.config import Settings
from support.calls import call, call_message
from support.cases import assert_matches
from support.club import GREY, Person, admin_key
from support.project import ROOT
from support.server import Server

PAGES = {path.name: path for path in [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]}
GUIDES = ["README.md", "gamekeeper.md", "volunteer.md"]
INSTALLING = re.compile(r"(?m)^(make|uv|pip|npm|docker|sudo|starkeeper serve) |\.venv/")
"""Such blocks would change this machine or the checkout, or never end. Other tests run what can be run of them."""
PRINTED = {"plugin-author.md": ["Grey Health 9/9", "\nThief \n", "You can: Attack", "Grey attacks Thief", "Round 1."]}
"""What a page's commands must print."""
SAMPLE = re.compile(r"(?ms)^POST /v1/(\S+)\s+(\{.*?)(?:^-> (.*?))?(?=^POST |\Z)")


def text_of(page):
    return PAGES[page].read_text(encoding="utf-8")


def blocks(page, kind):
    return re.findall(rf"(?ms)^```{kind}\n(.*?)^```", text_of(page))


def commands(page):
    return [block for block in blocks(page, "sh") if not INSTALLING.search(block)]


def samples(page):
    return [found for block in blocks(page, "text") for found in SAMPLE.findall(block)]


@pytest.mark.parametrize("page", [page for page in PAGES if samples(page)])
def test_the_sample_requests_get_the_replies_shown(page):
    assert len(samples(page)) == text_of(page).count("\nPOST /v1/")
    states = {}
    for route, body, shown in samples(page):
        # `{...}` stands for the state that the sample before it returned.
        request = json.loads(body.replace("{...}", "null"))
        request |= {name: states[name] for name, value in request.items() if value is None}
        if "dice" not in request and find_method(route).takes_dice:
            request["dice"] = {"seed": "manual"}
        if route.endswith(":print"):
            assert call_message(route, request).data.startswith(b"%PDF")
            continue
        states |= (reply := call(route, request))
        if shown:
            assert_matches(reply, json.loads(re.sub(r", \.\.\.|\.\.\.", "", shown)))


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    """A server, and the variables that the manual has its reader set."""
    folder = tmp_path_factory.mktemp("manual")
    key = admin_key(Settings(data_dir=folder / "data"))
    with Server(folder) as server:
        gamekeeper = Person(server.http, key).new_table()
        variables = {"TABLE": gamekeeper.table_id, "KEY": gamekeeper.key, "RECORD": gamekeeper.keep(GREY)["id"]}
        path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
        yield server, os.environ | variables | {"STARKEEPER_DATA_DIR": str(folder / "data"), "PATH": path}


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)])
def test_the_commands_run(reader, page, tmp_path):
    server, env = reader
    script = "".join(commands(page))
    for program in ("curl", "jq", "grpcurl", "node"):
        if re.search(rf"\b{program} ", script) and not shutil.which(program):
            pytest.skip(f"{program} is not installed")

    def here(text):
        text = re.sub(r"(http://)?localhost:8080|https://club\.example\.org", server.url, text)
        return text.replace("localhost:50051", server.grpc_address)

    for source in blocks(page, "js"):
        if name := re.match(r"// (\S+\.js)\n", source):
            (tmp_path / name[1]).write_text(here(source), encoding="utf-8")
    (tmp_path / "party.csv").write_text(blocks("onedice.md", "csv")[0], encoding="utf-8")
    script = re.sub(r"(?<= )backup-daily-\d+\.db", '"$(basename "$(starkeeper backup)")"', here(script))
    strict = 'set -euo pipefail; curl() { command curl -sS --fail-with-body --noproxy "*" "$@"; }\n'
    done = subprocess.run(
        ["bash", "-c", strict + script], input=b"", cwd=tmp_path, env=env, capture_output=True, check=False
    )
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
    assert [text for text in PRINTED.get(page, []) if text not in done.stdout.decode(errors="replace")] == []


def test_the_plugin_guides_first_reply_is_the_real_one():
    request = re.search(r"-d '(.*)'", commands("plugin-author.md")[0])[1]
    shown = json.loads(blocks("plugin-author.md", "json")[0])
    assert_matches(call("onedice/checks:resolve", json.loads(request)), shown)


@pytest.mark.parametrize("page", GUIDES)
def test_each_button_that_a_guide_names_is_on_the_page(page):
    sources = [*(ROOT / "service/web/app").rglob("*.ts*"), *(ROOT / "service/starkeeper/api").glob("*.py")]
    sources += (ROOT / "service/starkeeper/systems/onedice/views").rglob("*.py")
    words = "".join(source.read_text(encoding="utf-8") for source in sources)
    buttons = re.findall(r"\*\*([A-Z][^*\d]{,25})\*\*", text_of(page))
    assert len(buttons) > 5
    assert [button for button in buttons if button not in words] == []


def leads_somewhere(link, path):
    name, _, anchor = link.partition("#")
    target = path.parent / name if name else path
    if not (anchor and target.exists()):
        return target.exists()
    headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
    return anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def links(page):
    prose = re.sub(r"(?s)```.*?```", "", text_of(page))
    return re.findall(r'(?:\]\(|src=")(?!https?:)([^)"\s]+)', prose)


def test_every_link_leads_somewhere():
    assert [(page, link) for page in PAGES for link in links(page) if not leads_somewhere(link, PAGES[page])] == []


def test_every_page_and_picture_is_linked_to():
    linked = {(PAGES[page].parent / link.partition("#")[0]).resolve() for page in PAGES for link in links(page)}
    assert [path for path in (ROOT / "docs").rglob("*.*") if path.resolve() not in linked] == []


def test_every_setting_is_in_the_manual():
    listed = set(re.findall(r"`(--[a-z-]+)`", text_of("running.md")))
    assert {parameter.opts[0] for parameter in serve.params} <= listed
