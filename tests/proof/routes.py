"""Schemathesis over every route of a server that it starts: no 5xx, and no reply outside `/openapi.json`.

Each route gets a request that must work, variants of it, and requests generated inside and outside its schema.
Those that can be made at a table are also sent to a real one, with a Gamekeeper's key and with a player's.
"""

import argparse
import itertools
import json
import random
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import hypothesis
import jsonschema_rs
import requests
import schemathesis
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks

from proof.edges import Edges
from proof.seats import Seats
from proof.serving import serving
from starkeeper.api.methods import methods
from starkeeper.gen.v1.marks_pb import Access

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
POSITIVE, NEGATIVE = schemathesis.GenerationMode.POSITIVE, schemathesis.GenerationMode.NEGATIVE


def generated(operation, mode, count, seed):
    cases = []
    # A route with no parameters has no wrong ones.
    if not count or not (operation.body or operation.query or operation.path_parameters):
        return cases

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=count,
        phases=[hypothesis.Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(operation.as_strategy(generation_mode=mode))
    def collect(case):
        cases.append(case)

    collect()
    return cases


class Sweep:
    def __init__(self, server, admin, document):
        self._server, self._admin, self._document = server, admin, document
        self._schema = schemathesis.openapi.from_dict(document)
        self._session = requests.Session()
        self._session.trust_env = False
        self._seats = Seats(admin)
        self.statuses, self.faults = Counter(), []

    def route(self, method, seed, *, variants, inside, outside):
        operation = self._schema[method.path][method.verb]
        # A route that manages a table may leave it unfit for the next.
        seats = Seats(self._admin) if method.marks.access else self._seats
        seed = f"{seed} {method.name}"
        fields = seats.prepare(method.desc.name) if method.marks.access else method.example()
        known = {field.name: field.json_name for field in method.desc.input.fields if field.json_name in fields}
        path = {name: fields[json_name] for name, json_name in known.items() if f"{{{name}}}" in method.path}
        working = {json_name: fields[json_name] for name, json_name in known.items() if name not in path}
        caller = seats.admin if method.marks.access == Access.ADMIN else seats.keeper

        def case_of(given):
            return operation.Case(path_parameters=path, **{"body" if method.body else "query": given})

        def send(case, person):
            if not (method.takes_table and isinstance(case.body, dict) and person):
                return self._send(method, case, person or caller)
            # The table rolls the dice.
            body = {name: value for name, value in case.body.items() if name != "dice"}
            table = body["table"] if isinstance(body.get("table"), dict) else {}
            return self._send(method, case_of(body | {"table": table | {"id": person.table_id}}), person)

        expected = 404 if method.desc.name == "ClaimAdmin" else 200  # This store has an admin.
        if (reply := send(case_of(working), None)).status_code != expected:
            self._fault(method, reply, "The request that should work was refused.")
        cases = [case_of(working)] if method.takes_table else []
        if method.body:
            edges = Edges(self._document["components"]["schemas"], random.Random(seed))
            schema = self._described(method)["requestBody"]["content"]["application/json"]["schema"]
            cases += [case_of(edges.vary(working, schema)) for _ in range(variants)]
        cases += generated(operation, POSITIVE, inside, seed) + generated(operation, NEGATIVE, outside, seed)
        people = itertools.cycle((seats.keeper, None, seats.player, None))
        for place, (case, person) in enumerate(zip(cases, people, strict=False)):
            if place % 5 != 4:
                case.path_parameters = dict(path)
            send(case, person)

    def _described(self, method):
        return self._document["paths"][method.path][method.verb.lower()]

    def _send(self, method, case, person):
        request = case.as_transport_kwargs(base_url=self._server.url, headers=person.headers)
        with self._session.request(**request, stream=method.streams, allow_redirects=False, timeout=120) as reply:
            self.statuses[reply.status_code] += 1
            if method.streams and reply.ok:
                self._check_stream(method, reply)
            else:
                try:
                    case.validate_response(reply, checks=CHECKS)
                except FailureGroup as group:
                    self._fault(method, reply, " ".join(f"{one.title}: {one.message}" for one in group.exceptions))
        return reply

    def _check_stream(self, method, reply):
        """A stream has no end, so it is read as far as its first heartbeat."""
        schema = self._described(method)["responses"]["200"]["content"]["text/event-stream"]["schema"]
        validator = jsonschema_rs.Draft202012Validator({**schema, "components": self._document["components"]})
        for line in itertools.takewhile(lambda line: line != b"event: heartbeat", reply.iter_lines(chunk_size=None)):
            if line.startswith(b"data: "):
                errors = validator.iter_errors(json.loads(line.removeprefix(b"data: ")))
                self.faults += [f"{method.verb} {reply.request.path_url}: {error.message}" for error in errors]

    def _fault(self, method, reply, what):
        sent = reply.request.body or ""
        body = sent.decode(errors="replace") if isinstance(sent, bytes) else sent
        cause = reply.text[:300] if not reply.ok else ""
        if reply.status_code == 500:
            logged = [line for line in self._server.log_lines() if reply.headers["x-request-id"] in line.values()]
            cause = "".join(str(line.get("exception", ""))[-700:] for line in logged) or cause
        self.faults.append(f"{method.verb} {reply.request.path_url} {body}\n{reply.status_code} {what[:600]}\n{cause}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=0, help="keep going for this long, with a new seed each pass")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="", help="only the routes whose path has this in it")
    given = parser.parse_args()
    chosen = [method for method in methods().values() if given.only in method.path]
    if not chosen:
        parser.error(f"no route has {given.only!r} in its path")
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as (server, admin):
        sweep = Sweep(server, admin, server.http.get("/openapi.json").json())
        end, faults = time.monotonic() + given.seconds, 0
        for place, method in enumerate(itertools.cycle(chosen)):
            if place >= len(chosen) and time.monotonic() > end:
                break
            sweep.route(method, given.seed + place // len(chosen), variants=40, inside=4, outside=4)
            while sweep.faults:
                faults += 1
                print(sweep.faults.pop(0), end="\n\n", flush=True)
    print(f"{len(chosen)} routes, {sweep.statuses.total()} requests, {faults} faults: {sorted(sweep.statuses.items())}")
    sys.exit(faults > 0)


if __name__ == "__main__":
    main()
