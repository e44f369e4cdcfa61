"""The client in Node: against a real server, and through a `fetch` that misbehaves as networks do."""

import json

import pytest

from starkeeper.api.methods import methods
from starkeeper.transport.routes import PLACEHOLDER
from support.club import GREY, ref
from support.node import evaluate, new_table, seat

NOWHERE = "http://starkeeper.invalid"


@pytest.fixture
def gamekeeper(server):
    return new_table(server)


def test_an_error_has_its_reason_its_fields_and_its_place_in_the_log(server):
    script = 'return failure(new Starkeeper({ url }).call("onedice/checks:resolve", { abilty: 3, target: 8 }));'
    error = evaluate(script, url=f" {server.url}/ ")
    assert (error["code"], error["status"], error["reason"]) == (400, "INVALID_ARGUMENT", "INVALID_FIELD")
    assert [violation["field"] for violation in error["violations"]] == ["abilty"]
    assert error["metadata"] == {"unknownField": "abilty"}
    assert error["logId"]
    assert error["logId"] in server.log_text()


def test_records_are_stored_found_changed_and_deleted(server, gamekeeper):
    script = """
        const table = new Starkeeper(seat), route = "tables/{tableId}/records/{recordId}";
        const { id: recordId } = await table.call("tables/{tableId}/records", { value: { "@type": kind, ...grey } });
        const { value } = await table.get("tables/{table_id}/records/{record_id}", { recordId }); // As /docs has it.
        const { total } = await table.with({ table: undefined }).call("onedice/checks:resolve",
            { character: unpack(value, kind), skillName: "Bruiser", target: 6, dice: { faces: [4] } });
        const { name } = await table.update(route, { recordId, value: { ...value, name: "Renamed" } });
        await table.delete(route, { recordId });
        const listed = async (showDeleted) =>
            (await table.get("tables/{tableId}/records", { showDeleted })).records.length;
        return [total, name, await listed(undefined), await listed(true), unpack(value, "serenity.Character") ?? null];
    """
    found = evaluate(script, seat=seat(server, gamekeeper), kind="onedice.Character", grey=GREY)
    assert found == [4 + 3 + 2, "Renamed", 0, 1, None]


def test_a_lost_reply_is_fetched_again_without_acting_twice(server, gamekeeper):
    script = """
        let tries = 0;
        const lossy = async (...words) => {
            const response = await fetch(...words);
            if (tries++ % 2 === 0) throw new TypeError("fetch failed");
            return response;
        };
        const table = new Starkeeper({ ...seat, fetch: lossy });
        const { total } = await table.call("dice:roll", { expression: "10d1000" });
        await table.call("tables/{tableId}/records", { value: { "@type": "onedice.Character", ...grey } });
        const { reason } = await failure(table.call("tables/{tableId}/invitations", { role: "ROLE_PLAYER" }));
        return [total, reason, tries];
    """
    total, reason, tries = evaluate(script, seat=seat(server, gamekeeper), grey=GREY)
    assert [event["result"]["total"] for event in gamekeeper.events() if "result" in event] == [total]
    assert len(gamekeeper.do("GET", "/records")["records"]) == 1
    assert (reason, tries) == ("UNREACHABLE", 5)  # An invitation has no request id, so it is not sent again.


def test_a_call_that_was_given_up_can_be_tried_later_without_acting_twice(server, gamekeeper):
    script = """
        const table = new Starkeeper(seat), roll = { expression: "10d1000" };
        const lossy = table.with({ retries: 0, fetch: (...words) => fetch(...words).then(() => Promise.reject()) });
        const { requestId } = await failure(lossy.call("dice:roll", roll));
        return (await table.call("dice:roll", roll, { requestId })).total;
    """
    total = evaluate(script, seat=seat(server, gamekeeper))
    assert [event["result"]["total"] for event in gamekeeper.events() if "result" in event] == [total]


def test_the_client_gives_a_table_or_a_request_id_to_exactly_the_calls_that_take_one():
    calls = [method for method in methods().values() if method.verb != "GET"]
    script = """
        const sent = [], verbs = { POST: "call", PATCH: "update", DELETE: "delete" };
        const fetch = async (address, { body }) => {
            sent.push(body ? JSON.parse(body) : Object.fromEntries(new URL(address).searchParams));
            return Response.json({});
        };
        for (const [verb, route] of calls) await new Starkeeper({ url, table: "t", fetch })[verbs[verb]](route);
        return sent;
    """
    routes = [(method.verb, PLACEHOLDER.sub("x", method.path[4:])) for method in calls]
    for method, sent in zip(calls, evaluate(script, url=NOWHERE, calls=routes), strict=True):
        assert sent.keys() == {"table", "requestId"} & {field.json_name for field in method.desc.input.fields}, method


def refusal(code, reason, **metadata):
    error = {"code": code, "status": "", "message": "", "details": [{"reason": reason, "metadata": metadata}]}
    return [json.dumps({"error": error}), {"status": code}]


@pytest.mark.parametrize(
    ("answer", "reason", "tries"),
    [
        (refusal(429, "BUSY", retryAfter="0.01"), "BUSY", 2),
        (refusal(429, "BUSY", retryAfter="600"), "BUSY", 1),
        (refusal(409, "TABLE_BUSY", retryAfter="0.01"), "TABLE_BUSY", 2),
        (refusal(429, "TABLE_FULL"), "TABLE_FULL", 1),
        (["Slow down", {"status": 429, "headers": {"retry-after": "0.01"}}], "BAD_REPLY", 2),
        (refusal(400, "INVALID_FIELD"), "INVALID_FIELD", 1),
        (refusal(500, "INTERNAL"), "INTERNAL", 1),
        (["<h1>Bad gateway</h1>", {"status": 502}], "BAD_REPLY", 2),
        (["<h1>Sign in to the Wi-Fi</h1>", {"status": 200}], "BAD_REPLY", 1),
    ],
)
def test_only_a_failure_that_may_be_temporary_is_tried_again(answer, reason, tries):
    script = """
        let tries = 0;
        const fetch = async () => (tries++, new Response(...answer));
        return [(await failure(new Starkeeper({ url, fetch, retries: 1 }).get("systems"))).reason, tries];
    """
    assert evaluate(script, url=NOWHERE, answer=answer) == [reason, tries]


def test_a_proxy_that_asks_for_a_long_wait_is_not_tried_again():
    script = """
        return Promise.all(asked.map(async (headers) => {
            let tries = 0;
            const fetch = async () => (tries++, new Response("Back soon", { status: 503, headers }));
            return [(await failure(new Starkeeper({ url, fetch }).get("systems"))).metadata.retryAfter, tries];
        }));
    """
    by_date = {"date": "Tue, 05 Jan 2027 19:00:00 GMT", "retry-after": "Tue, 05 Jan 2027 19:02:00 GMT"}
    assert evaluate(script, url=NOWHERE, asked=[{"retry-after": "90"}, by_date]) == [["90", 1], ["120", 1]]


def test_a_stream_waits_for_as_long_as_the_servers_heartbeats_take():
    script = """
        const waits = [];
        globalThis.setTimeout = (_, milliseconds) => waits.push(milliseconds);
        const headers = { "content-type": "text/event-stream", "starkeeper-heartbeat-seconds": "300" };
        const fetch = async () => new Response('data: {"event": {"number": 1}}\\n\\n', { headers });
        await new Starkeeper({ url, table: "t", fetch }).events().next();
        return waits.at(-1);
    """
    assert evaluate(script, url=NOWHERE) > 2 * 300_000


def test_a_call_can_be_timed_out_or_called_off_and_bad_settings_are_named():
    script = """
        const fetch = (_, { signal }) => new Promise((_, reject) => (signal.onabort = () => reject(signal.reason)));
        const silent = new Starkeeper({ url, fetch }), stop = new AbortController();
        setTimeout(() => stop.abort(new Error("Never mind")), 10);
        const errors = await Promise.all([
            silent.get("systems", {}, { timeout: 10, retries: 0 }),
            silent.get("systems", {}, { signal: stop.signal }),
            silent.get("tables/{tableId}"),
            silent.with({ key: "“key”" }).get("systems"),
            (async () => new Starkeeper({ url: "localhost:8080" }))(),
        ].map(failure));
        return errors.map((error) => error.reason ?? error.message);
    """
    assert evaluate(script, url=NOWHERE) == [
        "UNREACHABLE",
        "Never mind",
        "The route tables/{tableId} needs a tableId.",
        "BAD_KEY",
        'Starkeeper\'s url must start with http:// or https://, but it is "localhost:8080".',
    ]


def test_physical_dice_and_blind_rolls_at_a_table(server, gamekeeper):
    gamekeeper.do("PATCH", "", {"physicalDice": "players"})
    script = """
        const table = new Starkeeper({ ...seat, askForDie: ({ faces }) => faces.length + 3 });
        const own = await table.call("dice:roll", { expression: "2d6", dice: {} }, { requestId: "own" });
        const blind = await table.call("dice:roll", { expression: "2d6" }, { visibility: "VISIBILITY_BLIND" });
        return [own.total, Object.keys(blind), chatText(blind.trace), diceFaces(blind.trace)];
    """
    assert evaluate(script, seat=seat(server, gamekeeper.invite("Ada"))) == [7, ["trace"], "The result is secret.", []]


def test_a_stream_starts_from_now_and_ends_when_its_key_is_revoked(server, gamekeeper):
    player = gamekeeper.invite("Ada")
    script = """
        const table = new Starkeeper(seat), totals = [];
        const onStatus = () => table.call("dice:roll", { expression: "d1+41" });
        const { reason } = await failure((async () => {
            for await (const event of new Starkeeper(player).events({ after: "now", onStatus })) {
                const result = unpack(event.result, "RollDiceResponse");
                if (event.kind === "EVENT_KIND_PEOPLE" && !totals.length) throw new Error("An old event");
                if (!result) continue;
                totals.push(result.total);
                await table.delete("tables/{tableId}/members/{memberId}", { memberId });
            }
        })());
        return [totals, reason, (await failure(table.events({ after: 999 }).next())).reason];
    """
    found = evaluate(script, seat=seat(server, gamekeeper), player=seat(server, player), memberId=player.id)
    assert found == [[42], "BAD_KEY", "PAST_THE_LOG"]


def test_a_stream_resumes_after_a_cut_a_silence_and_an_error():
    def frame(number):
        return f'id: {number}\ndata: {{"event": {{"number": {number}, "summary": "Zoë 🎲"}}}}\n\n'

    stopping = f"event: error\ndata: {refusal(503, 'STOPPING')[0]}\n\n"
    connections = [(frame(1) + frame(2)[:25], True), (frame(2), False), (frame(3) + stopping, True), (frame(4), False)]
    script = """
        const later = setTimeout, asked = [], seen = [], signals = [], stop = new AbortController();
        globalThis.setTimeout = (work, wait) => later(work, wait / 100);
        const fetch = async (address, { signal }) => {
            asked.push(new URL(address).search);
            signals.push(signal);
            const [text, closes] = connections.shift();
            const start = (body) => {
                for (const byte of new TextEncoder().encode(text)) body.enqueue(Uint8Array.of(byte));
                if (closes) body.close();
                else signal.onabort = () => body.error(signal.reason);
            };
            return new Response(new ReadableStream({ start }), { headers: { "content-type": "text/event-stream" } });
        };
        for await (const event of new Starkeeper({ url, table: "t", fetch }).events({ signal: stop.signal })) {
            if (seen.push(`${event.number} ${event.summary}`) === 4) stop.abort();
        }
        return [asked, seen, signals.every((signal) => signal.aborted)];
    """
    asked, seen, all_closed = evaluate(script, url=NOWHERE, connections=connections)
    assert asked == ["?after=0", "?after=1", "?after=2", "?after=3"]
    assert seen == [f"{number} Zoë 🎲" for number in (1, 2, 3, 4)]
    assert all_closed


def test_a_stream_waits_as_long_as_the_server_asks():
    script = """
        const later = setTimeout, waits = [];
        globalThis.setTimeout = (work, wait) => (waits.push(wait), later(work, wait / 1000));
        const fetch = async () => new Response(...answers.shift());
        await failure(new Starkeeper({ url, table: "t", fetch }).events().next());
        return waits;
    """
    answers = [refusal(429, "TOO_MANY_STREAMS", retryAfter="15"), refusal(401, "BAD_KEY")]
    assert 15_000 in evaluate(script, url=NOWHERE, answers=answers)


def test_a_gamekeepers_chat_text_keeps_a_concealed_figure_back(server, gamekeeper):
    thug = {"name": "Thug", "npc": True, "strong": 9, "clever": 1, "quick": 1, "defence": 987}
    target = gamekeeper.keep({**thug, "secrecy": {"revealedFields": ["name"]}})
    request = {"attacker": {"character": ref(gamekeeper.keep())}, "target": {"character": ref(target)}}
    script = """
        const { trace } = await new Starkeeper(seat).call("onedice/attacks:resolve", request);
        return [chatText(trace), chatText(trace, { secrets: true })];
    """
    public, private = evaluate(script, seat=seat(server, gamekeeper), request=request)
    assert "987" in private
    assert "987" not in public


RECORDING = """
    const sent = [], fetch = async (address, { body }) => (sent.push(body ?? address), Response.json({}));
    const client = new Starkeeper({ url, table: "t", fetch }), check = "onedice/checks:resolve";
"""
UNSENDABLE = {
    "client.call(check, { ability: 3, skill: NaN })": "skill is NaN",
    "client.call(check, { modifiers: [{ value: 1 }, { value: -Infinity }] })": "modifiers[1].value is -Infinity",
    "client.call(check, { character: { notes: new Date('soon') } })": "character.notes is an invalid Date",
    "client.call(check, { character: { skills: new Map([['Pilot', 2]]) } })": "character.skills is of type Map",
    "client.call(check, { character: Promise.resolve({}) })": "character is of type Promise",
    "client.call(check, { skill: () => 2 })": "skill is of type Function",
    "client.call(check, { skill: Symbol() })": "skill is of type Symbol",
    "client.call(check, { skill: 2n })": "skill is of type BigInt",
    "client.call(check, { skill: new Number(NaN) })": "skill is NaN",
    "client.call(check, { skill: { toJSON: () => NaN } })": "skill is NaN",
    "client.call(check, { dice: { faces: [1, undefined] } })": "dice.faces[1] is undefined",
    "client.call(check, { table: { requestId: NaN } })": "table.requestId is NaN",
    "client.call(check, {}, { visibility: NaN })": "table.visibility is NaN",
    "client.call(check, Promise.resolve({}))": "The request is of type Promise",
    "client.update('tables/{tableId}', { logLimitMib: NaN })": "logLimitMib is NaN",
    "client.get('tables/{tableId}/events', { after: NaN })": "after is NaN",
    "client.get('tables/{tableId}/records', { kind: { name: 'Ship' } })": "kind goes in the URL",
    "client.get('tables/{tableId}/events/{event}', { event: Infinity })": "event is Infinity",
    "client.delete('tables/{tableId}/records/{recordId}', { recordId: { id: 'r' } })": "recordId goes in the URL",
    "client.events({ after: NaN }).next()": "after is NaN",
    "client.call(check, {}, { timeout: NaN })": "timeout must be above 0",
    "client.with({ timeout: 0 }).call(check)": "timeout must be above 0",
    "client.call(check, {}, { retries: NaN })": "retries must be 0 or more",
    "client.call(check, {}, { visiblity: 'VISIBILITY_BLIND' })": 'A call has no option "visiblity"',
    "client.with({ visibility: 'VISIBILITY_BLIND' }).call(check)": "A client has no visibility",
    "client.call('tables/{tableId}/invitations', {}, { visibility: 'VISIBILITY_BLIND' })": "The route tables/{tableId}",
    "chatText({ lines: ['Hit'] }, { limit: NaN })": "limit must be 0 or more",
}


def test_a_value_that_json_would_lose_is_refused_by_name_and_nothing_is_sent():
    attempts = ", ".join(f"async () => {attempt}" for attempt in UNSENDABLE)
    script = f"{RECORDING} return [await Promise.all([{attempts}].map((attempt) => failure(attempt()))), sent];"
    errors, sent = evaluate(script, url=NOWHERE)
    assert sent == []
    for error, start in zip(errors, UNSENDABLE.values(), strict=True):
        assert error["message"].startswith(start)


def test_null_is_sent_and_undefined_is_left_out():
    script = """
        const shared = { zero: 0, no: false, empty: "" }, route = "tables/{tableId}/records/{recordId}";
        const value = { secrecy: null, name: undefined, notes: new Date(0), pair: [shared, shared] };
        await client.update(route, { recordId: "r", requestId: "1", value });
        await client.call(check, { table: { visibility: undefined } }, { visibility: "blind", requestId: "2" });
        await client.get("tables/{tableId}/events", { after: 0, pageSize: undefined, pageToken: null });
        return sent;
    """
    update, roll, address = evaluate(RECORDING + script, url=NOWHERE)
    pair = [{"zero": 0, "no": False, "empty": ""}] * 2
    assert json.loads(update)["value"] == {"secrecy": None, "notes": "1970-01-01T00:00:00.000Z", "pair": pair}
    assert json.loads(roll) == {"table": {"id": "t", "visibility": "blind", "requestId": "2"}}
    assert address == f"{NOWHERE}/v1/tables/t/events?after=0"


def test_a_timeout_too_long_for_a_timer_is_no_timeout():
    script = """
        const fetch = (_, { signal }) => new Promise((resolve, reject) => {
            signal.onabort = () => reject(signal.reason);
            setTimeout(() => resolve(Response.json({ answered: true })), 20);
        });
        const ask = (timeout) => new Starkeeper({ url, fetch, retries: 0, timeout }).get("systems");
        return Promise.all([Infinity, 2 ** 31, Number.MAX_SAFE_INTEGER, 2 ** 31 - 1].map(ask));
    """
    assert evaluate(script, url=NOWHERE) == [{"answered": True}] * 4


@pytest.mark.parametrize("visibility", ["VISIBILITY_GAMEKEEPER", "blind", "VISIBILITY_SELF", "VISIBILITY_PUBLIC"])
def test_a_private_roll_stays_out_of_chat_and_off_the_tray_unless_secrets_are_asked_for(server, gamekeeper, visibility):
    script = """
        const table = new Starkeeper(seat);
        const { trace } = await table.call("dice:roll", { expression: "d6+900" }, { visibility });
        const after = trace.event - 1;
        const others = [
            (await table.events({ after }).next()).value,
            (await table.get("tables/{tableId}/events", { after })).events[0],
            await table.get("tables/{tableId}/events/{event}", { event: trace.event }),
        ];
        const shown = (trace, options) => [chatText(trace, options).includes("900"), diceFaces(trace, options).length];
        return [{ trace }, ...others].map(({ trace }) => [shown(trace), shown(trace, { secrets: true })]);
    """
    by_default = [True, 1] if visibility == "VISIBILITY_PUBLIC" else [False, 0]
    assert evaluate(script, seat=seat(server, gamekeeper), visibility=visibility) == [[by_default, [True, 1]]] * 4
