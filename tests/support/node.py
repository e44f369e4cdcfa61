"""The client and its examples as a plugin author has them, and Node to run them."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from starkeeper.config import Settings
from support.club import Person, admin_key

ROOT = Path(__file__).parents[2]
CLIENT = ROOT / "service/starkeeper/web/client/starkeeper.js"


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def packages():
    if not (ROOT / "node_modules/typescript").is_dir():
        pytest.skip("The npm packages are not installed: run `make node_modules`")
    return ROOT / "node_modules"


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def evaluate(body, *, cwd=None, **given):
    """Run the body of an async function that sees the client's exports and `given`, and return its result."""
    script = f"""
        import {{ Starkeeper, StarkeeperError, chatText, diceFaces, unpack }} from {json.dumps(CLIENT.as_uri())};
        const {{ {", ".join(given)} }} = {json.dumps(given)};
        const failure = (promise) => promise.then(() => null, (error) => ({{ ...error, message: error.message }}));
        const result = await (async () => {{ {body} }})();
        process.stdout.write(JSON.stringify(result), () => process.exit());
    """
    return json.loads(run(program("node"), "--input-type=module", input=script, cwd=cwd))


def copy_example(name, server, folder):
    """Copy an example, and put the server's client and types beside it as the guide says."""
    folder = shutil.copytree(ROOT / "examples" / name, folder / name)
    (folder / "package.json").write_text('{"type": "module"}', encoding="utf-8")
    for file in ("starkeeper.js", "starkeeper.d.ts"):
        (folder / file).write_bytes(server.http.get(f"/client/{file}").raise_for_status().content)
    return folder


def seat(server, person):
    """Return the client's settings for someone at a table."""
    return {"url": server.url, "key": person.key, "table": person.table_id}


def new_table(server):
    """Return the Gamekeeper of a new table on a real server."""
    admin = admin_key(Settings(data_dir=server.log_file.parent / "data"))
    return Person(server.http, admin).new_table()
