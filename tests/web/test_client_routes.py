"""The JavaScript client tells by a route's spelling whether to send its table."""

import re
from importlib.resources import files

from starkeeper.api.methods import methods


def test_the_client_sends_its_table_with_just_the_calls_that_take_one():
    source = files("starkeeper").joinpath("web", "client", "starkeeper.js").read_text(encoding="utf-8")
    pattern = re.search(r"const TAKES_TABLE = /(.*)/;", source)[1]
    posts = [method for method in methods().values() if method.verb == "POST"]
    guessed = {method.path for method in posts if re.match(pattern, method.path.removeprefix("/v1/"))}
    assert guessed == {method.path for method in posts if method.takes_table}
