"""The client and its examples as a plugin author has them, and Node to run them."""

import json
import shutil
import subprocess
import threading

import pytest

from starkeeper.config import Settings
from support.club import Person, admin_key
from support.project import ROOT
from support.server import wait_for

CHECKS = ROOT / "service/web/checks"
CLIENT = ROOT / "service/starkeeper/web/client/starkeeper.js"


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def packages():
    if not (CHECKS / "node_modules/typescript").is_dir():
        pytest.skip("The npm packages are not installed: run `make node_modules`")
    return CHECKS / "node_modules"


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class Running:
    """A Node program that is typed at, and whose `lines` of output grow as it runs."""

    def __init__(self, *words, **options):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.process = subprocess.Popen([program("node"), *words], encoding="utf-8", **pipes, **options)
        self.lines = []
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for line in self.process.stdout:
            self.lines.append(line)

    def send(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines))
        self.process.stdin.flush()

    def wait_until(self, condition):
        def is_met():
            has_ended = not self._reader.is_alive()
            found = condition()
            assert found or not has_ended
            return found

        try:
            return wait_for(is_met)
        except AssertionError as error:
            error.add_note("".join(self.lines)[-3000:])
            raise

    def wait_for_text(self, text):
        self.wait_until(lambda: text in "".join(self.lines))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._reader.join()
        self.process.stdin.close()
        self.process.stdout.close()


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
