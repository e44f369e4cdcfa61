"""The page's bundles, and what went into each."""

import json
import re
from functools import cache
from pathlib import Path

from support.project import ROOT

BUNDLES = ROOT / "service/starkeeper/gen/web"


@cache
def outputs():
    """Return esbuild's account of each file that it wrote, by name."""
    account = json.loads((ROOT / "service/web/node_modules/.cache/bundles.json").read_text(encoding="utf-8"))
    return {Path(path).name: output for path, output in account["outputs"].items()}


def games_in(names):
    """Return the games that have code in any of these files."""
    sources = [source for name in names if name.endswith(".js") for source in outputs()[name]["inputs"]]
    return {found[1] for source in sources if (found := re.match(r"app/games/(?!shared/)(\w+)/", source))}


def loaded_with(name):
    """Return a bundle's name, and those of all that it cannot run without."""
    imports = [
        one for one in outputs()[name]["imports"] if one["kind"] == "import-statement" and not one.get("external")
    ]
    return {name}.union(*(loaded_with(Path(one["path"]).name) for one in imports))
