"""What a release promises besides its protos' shapes and its replies.

Each kind of promise is a dictionary of names, each with its terms. `tightened` says how terms may change.
"""

import json
import re
from http import HTTPMethod
from importlib.resources import files
from pathlib import Path

import click

from starkeeper.api.methods import methods
from starkeeper.cli.main import main
from starkeeper.transport.pages import pages

ROOT = Path(__file__).parents[2]
_FLOORS = {"gte", "gt", "minLen", "minItems", "minPairs"}
_CEILINGS = {"lte", "lt", "maxLen", "maxItems", "maxPairs"}


def _allows_as_much(term, was, now):
    if term in _FLOORS:
        return float(now) <= float(was)
    if term in _CEILINGS:
        return float(now) >= float(was)
    if term == "in":
        return set(now) >= set(was)
    if term == "notIn":
        return set(now) <= set(was)
    return now == was


def tightened(name, old, new):
    """A term may be dropped, and a bound or a choice may widen. No term may be added, and no other may change."""
    for path, now in new.items():
        if path not in old:
            yield f"{name}: {path} is new, as {json.dumps(now)}"
        elif not _allows_as_much(path.rpartition(".")[2], old[path], now):
            yield f"{name}: {path} was {json.dumps(old[path])}, and is now {json.dumps(now)}"


def promise_breaks(old, new):
    """Names may be added, unless they are required by something that was already there."""
    found = []
    for name, was in old.items():
        found += tightened(name, was, new[name]) if name in new else [f"{name} has gone"]
    added = (name for name in new if name not in old and new[name].get("required"))
    return found + [f"{name} is new and required" for name in added if name.rpartition(" ")[0] in old]


def routes():
    calls = {
        name: {"route": f"{method.verb} {method.path} {method.body}".strip()} for name, method in methods().items()
    }
    return calls | {f"GET {route.path}": {} for route in pages(None, print, print).routes}


def reasons():
    """Return the words in capitals that the manual lists and the code still has, and all that may not be found."""
    package = Path(str(files("starkeeper")))
    code = [path for path in package.rglob("*.py") if not path.is_relative_to(package / "gen")]
    code.append(package / "web/client/starkeeper.js")

    def found(pattern, paths):
        return {word for path in paths for word in re.findall(pattern, path.read_text(encoding="utf-8"))}

    listed = found(r"`([A-Z][A-Z_]{3,})`", (ROOT / "docs").glob("*.md"))
    given = listed & found(r'"(?!VISIBILITY_)([A-Z_]+)"', code) - set(HTTPMethod)
    given |= found(r'"([A-Z_]+_NOT_FOUND)"', code)
    given |= {f"{noun.upper()}_NOT_FOUND" for noun in found(r'not_found\("(\w+)"', code)}
    return {reason: {} for reason in given}


def _commands(command, name):
    yield name, command
    if isinstance(command, click.Group):
        context = click.Context(command)
        for word in command.list_commands(context):
            yield from _commands(command.get_command(context, word), f"{name} {word}")


def _parameter_terms(parameter):
    info = parameter.to_info_dict()
    kind, default = info["type"], info["default"]
    terms = {
        "type": kind["name"].removesuffix(" range"),
        "repeats": info["multiple"],
        "default": f"a folder named {default.name}" if isinstance(default, Path) else default,
    }
    limits = {"gte": kind.get("min"), "lte": kind.get("max"), "in": kind.get("choices"), "required": info["required"]}
    return terms | {term: value for term, value in limits.items() if value is not None and value is not False}


def commands(top=main):
    found = {}
    for name, command in _commands(top, "starkeeper"):
        found[name] = {}
        arguments = [parameter for parameter in command.params if isinstance(parameter, click.Argument)]
        for parameter in command.params:
            spellings = [f"#{arguments.index(parameter) + 1}"] if parameter in arguments else parameter.opts
            found |= {f"{name} {spelling}": _parameter_terms(parameter) for spelling in spellings}
    return json.loads(json.dumps(found))


def settings(top=main):
    """Return each command's variables, and those that the deployments read."""
    found = {
        f"{name} ${parameter.envvar}": {"flag": parameter.opts[-1]}
        for name, command in _commands(top, "starkeeper")
        for parameter in command.params
        if parameter.envvar
    }
    deployed = [path for path in (ROOT / "deploy").rglob("*") if path.suffix in (".yaml", ".sh", ".service")]
    for path in sorted([*deployed, ROOT / "deploy/Caddyfile"]):
        names = re.findall(r"(?:\$\{|\{\$)([A-Z_]+)", path.read_text(encoding="utf-8"))
        found |= {f"{path.relative_to(ROOT).as_posix()} ${name}": {} for name in names}
    return found


def _signature_terms(text):
    """Of a type, only a choice of texts is read."""
    terms = {"in": choices} if (choices := re.findall(r'"(\w+)"(?= \|)|(?<=\| )"(\w+)"', text)) else {}
    terms = {term: sorted(map("".join, pairs)) for term, pairs in terms.items()}
    if call := re.match(r"[^(:]*(?:<.*?>)?\((.*)\)(?::|$)", text):
        inside = call[1]
        while (bare := re.sub(r"\{[^{}]*\}|<[^<>]*>", "", inside)) != inside:
            inside = bare
        marks = re.findall(r"(\.\.\.)?\w+(\??):", inside)
        terms |= {"arguments.gte": marks.count(("", "")), "arguments.lte": len(marks)}
    return terms


def client(text=None):
    """Return what `signatures.d.ts` exports, with each member. The client's own tests hold it to that file."""
    text = text or files("starkeeper").joinpath("web/client/signatures.d.ts").read_text(encoding="utf-8")
    text = re.sub(r"(?s)/\*.*?\*/", "", text)
    found = {}
    for kind, name, rest in re.findall(r"(?ms)^export (?:declare )?(\w+) (\w+)(.*?)(?=^(?:export|type) )", text):
        found[name] = _signature_terms(" ".join(rest.split()).rstrip(";")) if kind == "function" else {}
        if kind in ("class", "interface"):
            for member, tail in re.findall(r"(?ms)^  (?:get (?=\w))?(\w+)([?:(<].*?);$", rest):
                terms = _signature_terms(" ".join(tail.split()))
                # A caller writes these, so each that it must give is a demand on it.
                needed = name.endswith(("Options", "Settings")) and not tail.startswith("?")
                found[f"{name} {member}"] = terms | ({"required": True} if needed else {})
    return found


KINDS = {"routes": routes, "reasons": reasons, "commands": commands, "settings": settings, "client": client}
