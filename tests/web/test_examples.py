"""The examples against a real server."""

import os
import re
import sys

from support.node import copy_example, new_table, program, run
from support.project import ROOT


def test_a_first_roll_in_node(server, tmp_path):
    folder = copy_example("node", server, tmp_path)
    assert re.match(r"(Success|Failure)\n.*8", run(program("node"), "roll.js", server.url, cwd=folder))


def test_python_over_grpc(server):
    lines = run(sys.executable, "-X", "utf8", ROOT / "examples/grpc/roll.py", server.grpc_address).splitlines()
    assert (lines[0], lines[-1]) == ("Total 11", "DICE_NEEDED: a d6")


def test_grpcurl(server):
    program("grpcurl")
    gamekeeper = new_table(server)
    env = {**os.environ, "KEY": gamekeeper.key, "TABLE": gamekeeper.table_id}
    output = run(program("sh"), ROOT / "examples/grpc/grpcurl.sh", server.grpc_address, env=env)
    assert '"total": 11' in output
    assert "EVENT_KIND_PLAY" in output
