"""The manual's commands make a client with each stock generator, and its programs call a real server."""

import json
import os
import re
import shutil
import sys
import sysconfig
from importlib.metadata import version

import pytest
from google.protobuf.descriptor_pb2 import FileDescriptorSet

from starkeeper.api.methods import methods
from support.club import GREY, ref
from support.node import new_table, packages, program, run
from support.project import ROOT

pytestmark = pytest.mark.slow

MANUAL = (ROOT / "docs/api.md").read_text(encoding="utf-8")
ENV = {"PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]]), "no_proxy": "*", "NO_PROXY": "*"}


def section(heading):
    return MANUAL.partition(f"\n### {heading}\n")[2].partition("\n### ")[0]


def block(heading, kind, server):
    text = re.search(rf"(?ms)^```{kind}\n(.*?)^```", section(heading))[1]
    return re.sub(r"(http://)?localhost:8080", server.url, text).replace("localhost:50051", server.grpc_address)


def shell(script, folder):
    return run(program("bash"), "-euc", script, cwd=folder, env=os.environ | ENV)


def generate(heading, server, folder):
    """Run a section's commands, but for the first: what that installs must be among the locked packages."""
    install, _, commands = block(heading, "sh", server).partition("\n")
    installer, _, *names = install.split()
    for name in names:
        assert version(name) if installer == "pip" else (packages() / name).is_dir()
    program("curl")
    shell(commands, folder)


def python(script, folder):
    return run(sys.executable, "-c", script, cwd=folder, env=os.environ | ENV)


def test_python_over_grpc(server, tmp_path):
    generate("Python over gRPC", server, tmp_path)
    assert python(block("Python over gRPC", "python", server), tmp_path) == "7\n"
    modules = {method.desc.parent.file.name.removesuffix(".proto").replace("/", ".") for method in methods().values()}
    python("\n".join(f"import {module}_pb2_grpc" for module in modules), tmp_path)


def test_typescript_over_grpc(server, tmp_path):
    program("npx")
    (tmp_path / "node_modules").symlink_to(packages(), target_is_directory=True)
    (tmp_path / "package.json").write_text("{}", encoding="utf-8")  # As `npm install` leaves one.
    generate("TypeScript over gRPC", server, tmp_path)
    (tmp_path / "roll.ts").write_text(block("TypeScript over gRPC", "ts", server), encoding="utf-8")
    assert shell(re.search(r"`(npx tsc .*?)`", section("TypeScript over gRPC"))[1], tmp_path) == "7\n"
    for method in methods().values():
        assert (tmp_path / "gen" / method.desc.parent.file.name.replace(".proto", "_pb.ts")).is_file()


def test_the_protos_compile_beside_the_descriptor_set(server, tmp_path):
    shutil.copytree(ROOT / "proto", tmp_path / "proto")
    (tmp_path / "proto/own.proto").write_text('syntax = "proto3"; import public "starkeeper/v1/dice.proto";', "utf-8")
    generate("Compiling `proto/`", server, tmp_path)
    compiled = FileDescriptorSet.FromString((tmp_path / "compiled.binpb").read_bytes())
    sources = {path.relative_to(tmp_path / "proto").as_posix() for path in tmp_path.rglob("*.proto")}
    assert {file.name for file in compiled.file} == sources


AT_A_TABLE = """
import json
from starkeeper_client import AuthenticatedClient, models
from starkeeper_client.api.dice import roll_dice
from starkeeper_client.api.event import list_events
from starkeeper_client.api.one_dice_space import onedice_advance_fight

player = AuthenticatedClient(url, token=key)
table = models.AtTable(id=table_id)
request = models.OnediceAdvanceFightRequest(fight=models.OnediceFight.from_dict(fight), table=table)
seen = onedice_advance_fight.sync(client=player, body=request)
again = onedice_advance_fight.sync(client=player, body=models.OnediceAdvanceFightRequest(fight=seen.fight, table=table))
blind = models.AtTable(id=table_id, visibility=models.Visibility.VISIBILITY_BLIND)
hidden = roll_dice.sync(client=player, body=models.RollDiceRequest(expression="d6", table=blind))
refused = roll_dice.sync(client=player, body=models.RollDiceRequest(expression="d1!", table=table))
log = list_events.sync(table_id, client=player)
print(json.dumps([type(reply).__name__ for reply in (seen, again, hidden, refused, log)]))
"""


def test_python_over_http(server, tmp_path):
    generate("Python over HTTP", server, tmp_path)
    routes = [path for path in (tmp_path / "starkeeper_client/api").rglob("*.py") if path.name != "__init__.py"]
    assert len(routes) == len(methods())
    assert python(block("Python over HTTP", "python", server), tmp_path) == "7\n"
    assert (tmp_path / "sheet.pdf").read_bytes().startswith(b"%PDF")

    # The client fails on a reply that lacks a required field, as a player's might.
    gamekeeper = new_table(server)
    player = gamekeeper.invite("Ada")
    combatants = [
        {"character": ref(gamekeeper.keep(GREY, controllers=[player]))},
        {"npcName": "Thief", "secrecy": {"revealedFields": ["name"]}},
    ]
    fight = ref(gamekeeper.play("onedice/fights:start", {"combatants": combatants})["fight"]["record"])
    given = f"url, key, table_id, fight = {(server.url, player.key, player.table_id, fight)!r}"
    kinds = json.loads(python(given + AT_A_TABLE, tmp_path))
    assert [kind.removesuffix("Output") for kind in kinds] == [
        "OnediceAdvanceFightResponse",
        "OnediceAdvanceFightResponse",
        "WithheldReply",
        "Error",
        "ListEventsResponse",
    ]
