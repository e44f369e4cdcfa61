"""Building the project as someone who has only Python does."""

import os
import shutil
from pathlib import Path

from support.project import ROOT

_JAVASCRIPT = {"node", "nodejs", "npm", "npx", "deno", "bun", "esbuild"}


def copy_project(folder):
    """Building writes beside the source, so it is done on a copy."""
    for name in ("proto", "service", "pdf"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("gen", "__pycache__", "node_modules"))
    for name in ("pyproject.toml", "hatch_build.py", "README.md", ".gitignore", "Makefile", "requirements.lock"):
        shutil.copy(ROOT / name, folder)
    return folder


def path_without_node(folder):
    """Return a PATH with every program of this one but those that run JavaScript."""
    folder.mkdir()
    places = [Path(place).absolute() for place in reversed(os.get_exec_path()) if Path(place).is_dir()]
    programs = {program.name: program for place in places for program in place.iterdir()}
    for name in programs.keys() - _JAVASCRIPT:
        (folder / name).symlink_to(programs[name])
    return str(folder)
