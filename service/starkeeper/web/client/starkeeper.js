// @ts-nocheck
// Starkeeper's client, for browsers and Node 20 or later. Its types are served beside it, as starkeeper.d.ts.
//
//   const starkeeper = new Starkeeper({ url: "http://localhost:8080" });
//   const check = await starkeeper.call("onedice/checks:resolve", { ability: 3, skill: 2, target: 8 });
//
// A route is its path in /docs without "/v1/". Leave its {placeholders} in, and give their values in the request:
//
//   const table = new Starkeeper({ url, key, table: tableId });
//   await table.get("tables/{tableId}/records/{recordId}", { recordId });
//   for await (const event of table.events()) console.log(event.summary);

// The rules and print calls: those that all games share, and every route under a game's name.
const TAKES_TABLE = /^((dice|views|commands|packs|handouts|tokens|pieces):|(?!tables\/)\w+\/)/;
const TAKES_REQUEST_ID = /^tables\/[^/]+\/(records(?!.*:print$)|nights:(start|end)|events:undo)/;
const ONLY_READS = /:(preview|print|render)$/;
const PASSING_CODES = [0, 429, 502, 503, 504];
const LONGEST_PAUSE = 5000;
// This much silence means a dead connection, unless the server says that its heartbeats are far apart.
const STREAM_SILENCE = 40_000;
// A timer that is set for longer than this fires at once.
const LONGEST_TIMER = 2 ** 31 - 1;
const CALL_OPTIONS = ["requestId", "visibility", "signal", "askForDie", "retries", "timeout"];

/**
 * A refused or failed call. Match on `reason`, and show people `message`.
 * The client adds two reasons to the server's: `UNREACHABLE`, and `BAD_REPLY` for an answer that is not Starkeeper's.
 */
export class StarkeeperError extends Error {
  constructor({ code, status, message, details }, { logId = "", cause } = {}) {
    super(message, cause ? { cause } : {});
    const info = details.find((detail) => detail.reason);
    this.name = "StarkeeperError";
    /** The HTTP status; 0 if nothing answered. */
    this.code = code;
    this.status = status;
    this.reason = info?.reason ?? status;
    this.metadata = info?.metadata ?? {};
    /** The fields at fault, each as `{ field, description }`. */
    this.violations = details.flatMap((detail) => detail.fieldViolations ?? []);
    /** What the server logged the call under. */
    this.logId = logId;
    /** The call's request id, if it had one. A later try with this id cannot act twice. */
    this.requestId = undefined;
  }

  /** Whether the same request may work later. */
  get retryable() {
    if (askedWait(this)) return true;
    // The server's own 429 with no wait, such as TABLE_FULL, lasts until somebody does something.
    return PASSING_CODES.includes(this.code) && (this.code !== 429 || this.reason === "BAD_REPLY");
  }
}

export class Starkeeper {
  #settings;

  /**
   * @param settings
   *   `url`: the server; by default, the one that this module was loaded from.
   *   `key`: this person's own key.
   *   `table`: a table's id. Rules and print calls are then played at it, and it fills in `{tableId}`.
   *   `askForDie({ sides, purpose, actor, faces, problem })`: gives the next face, or null to give up, in a call that
   *     has `dice: {}`. `problem` says what was wrong with the last answer.
   *   `retries` (5): how often to repeat a call that is safe to repeat, over about ten seconds.
   *   `timeout` (120000): the milliseconds allowed for each try, or Infinity.
   *   `fetch`: one to use instead of the global one.
   */
  constructor(settings = {}) {
    const url = (settings.url ?? import.meta.url.replace(/\/client\/[^/]*$/, "")).trim().replace(/\/+$/, "");
    if (!/^https?:\/\/[^/]/i.test(url)) {
      throw new TypeError(`Starkeeper's url must start with http:// or https://, but it is "${url}".`);
    }
    if (settings.visibility) throw new TypeError("A client has no visibility. Give it in the options of each call.");
    this.#settings = { ...settings, url, key: settings.key?.trim() };
  }

  get url() {
    return this.#settings.url;
  }

  get table() {
    return this.#settings.table;
  }

  /** Return a client like this one, but for the given settings: `with({ table: undefined })` leaves the table. */
  with(settings) {
    return new Starkeeper({ ...this.#settings, ...settings });
  }

  /**
   * Make a POST call: any rules or print call, or one that manages a table.
   * @param options
   *   `requestId`: at a table, a repeat of this id does not act again. By default each call gets a new one.
   *   `visibility`: at a table, who sees the result, such as "VISIBILITY_BLIND".
   *   `signal`: an AbortSignal.
   *   `askForDie`, `retries`, `timeout`: as in the settings.
   * @returns the reply or, from a call that makes a file, `{ blob, fileName, warnings }`.
   */
  async call(route, request = {}, options = {}) {
    const askForDie = options.askForDie ?? this.#settings.askForDie;
    // Every round of asking shares one id, which DICE_NEEDED does not use up.
    options = { ...options, requestId: options.requestId ?? newRequestId() };
    for (;;) {
      try {
        return await this.#send("POST", route, request, options);
      } catch (error) {
        if (error?.reason !== "DICE_NEEDED" || !askForDie) throw error;
        const faces = request.dice?.faces ?? [];
        request = { ...request, dice: { ...request.dice, faces: [...faces, await nextFace(askForDie, error, faces)] } };
      }
    }
  }

  /** Make a GET call, such as `get("onedice/catalog/skills", { query: "pilot" })`. */
  get(route, request = {}, options = {}) {
    return this.#send("GET", route, request, options);
  }

  /** Make a PATCH call. */
  update(route, request = {}, options = {}) {
    return this.#send("PATCH", route, request, options);
  }

  /** Make a DELETE call. */
  delete(route, request = {}, options = {}) {
    return this.#send("DELETE", route, request, options);
  }

  /**
   * Follow the table's log: each event once and in order, through lost connections and restarts of the server.
   * It ends when the loop is left or `signal` aborts, and throws what waiting cannot mend, such as `BAD_KEY`.
   * @param options
   *   `after` (0): the number of the last event that is not wanted, or "now".
   *   `onStatus(status)`: told "live" on catching up, and "reconnecting" when the connection is lost.
   *   `brief`: give each event's `brief` in place of its `result`.
   *   `asSpectator`: give only what is safe to show everyone.
   */
  async *events({ after = 0, signal, onStatus, brief, asSpectator } = {}) {
    let status;
    const report = (now) => now !== status && onStatus?.((status = now));
    for (let failures = 0; !signal?.aborted; failures++) {
      let wait = 0;
      try {
        if (after === "now") after = (await this.get("tables/{tableId}", {}, { signal, retries: 0 })).table.lastEvent;
        for await (const { event } of this.#watch({ after, brief, asSpectator }, signal)) {
          if (signal?.aborted) return;
          failures = 0;
          if (event) {
            after = event.number;
            yield event;
          } else {
            report("live");
          }
        }
      } catch (error) {
        if (signal?.aborted) return;
        if (!error?.retryable) throw error;
        wait = askedWait(error);
      }
      report("reconnecting");
      await pause(wait || backoff(failures), signal);
    }
  }

  async *#watch(request, signal) {
    const { address } = this.#locate("GET", "tables/{tableId}/events:watch", request);
    const limit = timeLimit(STREAM_SILENCE, signal);
    try {
      const response = await this.#fetch(address, { signal: limit.signal });
      if (!response.headers.get("content-type")?.startsWith("text/event-stream")) throw badReply(response);
      limit.allow(2500 * response.headers.get("starkeeper-heartbeat-seconds"));
      for await (const data of serverSentData(response.body, limit)) {
        if (data.error) throw new StarkeeperError(data.error);
        yield data;
      }
    } catch (error) {
      throw this.#explain(error);
    } finally {
      limit.end();
    }
  }

  async #send(method, route, request, options) {
    const { retries, timeout, signal } = this.#readOptions(options);
    toJson(request); // Adding the table copies the request, which would hide some faults.
    const { fields, repeatable } = this.#identify(method, route, request, options);
    const { address, body } = this.#locate(method, route, fields);
    for (let failures = 0; ; failures++) {
      signal?.throwIfAborted();
      const limit = timeLimit(timeout, signal);
      try {
        return await readReply(await this.#fetch(address, { method, body, signal: limit.signal }));
      } catch (cause) {
        signal?.throwIfAborted();
        const error = this.#explain(cause);
        error.requestId = fields.table?.requestId ?? fields.requestId;
        const wait = askedWait(error) || backoff(failures);
        if (!repeatable || !error.retryable || failures >= retries || wait > LONGEST_PAUSE) throw error;
        await pause(wait, signal);
      } finally {
        limit.end();
      }
    }
  }

  #readOptions(options) {
    const unknown = Object.keys(options).find((name) => !CALL_OPTIONS.includes(name));
    if (unknown) throw new TypeError(`A call has no option "${unknown}". It takes ${CALL_OPTIONS.join(", ")}.`);
    const retries = options.retries ?? this.#settings.retries ?? 5;
    const timeout = options.timeout ?? this.#settings.timeout ?? 120_000;
    if (!(retries >= 0)) throw new TypeError(`retries must be 0 or more, but it is ${retries}.`);
    if (!(timeout > 0)) throw new TypeError(`timeout must be above 0, or Infinity for none, but it is ${timeout}.`);
    return { retries, timeout, signal: options.signal };
  }

  /** Add the table and a request id where the route takes them, and say whether sending twice can do no harm. */
  #identify(method, route, request, { requestId = newRequestId(), visibility }) {
    if (method === "GET") return { fields: request, repeatable: true };
    if (method === "POST" && route.endsWith("/records")) {
      const fields = { ...request, visibility: request.visibility ?? visibility };
      return { fields: { ...fields, requestId: request.requestId || requestId }, repeatable: true };
    }
    if (isPrivate(visibility) && !TAKES_TABLE.test(route)) {
      throw new TypeError(`The route ${route} takes no visibility: only rules and print calls, and new records, do.`);
    }
    if (TAKES_REQUEST_ID.test(route)) {
      return { fields: { ...request, requestId: request.requestId || requestId }, repeatable: true };
    }
    if (!TAKES_TABLE.test(route)) return { fields: request, repeatable: ONLY_READS.test(route) };
    if (!this.table && !request.table) return { fields: request, repeatable: true };
    const table = { ...request.table };
    table.id ??= this.table;
    table.visibility ??= visibility;
    table.requestId ||= requestId;
    return { fields: { ...request, table }, repeatable: true };
  }

  #locate(method, route, request) {
    const fields = JSON.parse(toJson({ ...request }));
    const path = route.replace(/\{(\w+)\}/g, (_, written) => {
      const name = written.replace(/_(\w)/g, (_, letter) => letter.toUpperCase());
      const value = fields[name] ?? (name === "tableId" ? this.table : undefined);
      if (!value || /^\.+$/.test(value)) throw new TypeError(`The route ${route} needs a ${name}.`);
      delete fields[name];
      return encodeURIComponent(urlText(name, value));
    });
    const address = `${this.url}/v1/${path}`;
    if (method === "POST" || method === "PATCH") return { address, body: JSON.stringify(fields) };
    const pairs = Object.entries(fields).flatMap(([name, value]) =>
      [value ?? []].flat().map((one) => [name, urlText(name, one)]),
    );
    return { address: pairs.length ? `${address}?${new URLSearchParams(pairs)}` : address };
  }

  async #fetch(address, init) {
    const { key, fetch = globalThis.fetch } = this.#settings;
    if (/[^!-~]/.test(key ?? "")) throw ownError(401, "BAD_KEY", "That is not a Starkeeper key. Copy it again.");
    const headers = {
      ...(key && { Authorization: `Bearer ${key}` }),
      ...(init.body && { "Content-Type": "application/json" }),
    };
    const response = await fetch(address, { ...init, headers });
    if (response.ok) return response;
    const error = (await response.json().catch(() => null))?.error;
    if (!Array.isArray(error?.details)) throw badReply(response);
    throw new StarkeeperError(error, { logId: response.headers.get("x-request-id") ?? "" });
  }

  #explain(cause) {
    if (cause instanceof StarkeeperError) return cause;
    const blocked = globalThis.location?.protocol === "https:" && this.url.startsWith("http:");
    const advice = blocked ? "A page on HTTPS needs a server on HTTPS." : "Check the address, and that it is running.";
    return ownError(0, "UNREACHABLE", `Starkeeper did not answer at ${this.url}. ${advice}`, cause);
  }
}

/** Return a random request id. Pages on plain HTTP have no `crypto.randomUUID`. */
export function newRequestId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Return a record's value or an event's result if it is of a kind such as "onedice.Character", and otherwise undefined.
 * It loses its `@type`, so that it can be sent in a call.
 */
export function unpack(packed, kind) {
  const { "@type": type, ...message } = packed ?? {};
  return type?.replace(/^.*\/starkeeper\./, "").replace("v1.", "") === kind ? message : undefined;
}

const CHAT_FORMATS = {
  plain: { escape: (text) => text, bold: (text) => text, newline: "\n" },
  html: {
    // Foundry reads [[rolls]] and @Links[...] in a message's text, even when they are written as entities.
    escape: (text) => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`).replace(/\[/g, "\u200b["),
    bold: (text) => `<strong>${text}</strong>`,
    newline: "<br>",
  },
  discord: {
    escape: (text) =>
      text
        .replace(/[\\*_~`|<>[\]#]|^-/gm, "\\$&")
        .replace(/@/g, "@\u200b")
        .replace(/:\/\//g, ":\u200b//"),
    bold: (text) => `**${text}**`,
    newline: "\n",
  },
};

/**
 * Turn a trace into one chat message. If it is too long, lines go from the middle, since the outcome is at the end.
 * @param options
 *   `format`: "plain" (the default), "html" or "discord". Names cannot become markup, links or mentions.
 *   `title`: a first line, in bold.
 *   `limit` (2000, as in Discord): the most characters, with their markup.
 *   `secrets`: keep the lines that players should not see, and those of a private roll.
 */
export function chatText(trace, { format = "plain", title, limit = 2000, secrets = false } = {}) {
  const { escape, bold, newline } = CHAT_FORMATS[format];
  if (!(limit >= 0)) throw new TypeError(`limit must be 0 or more, but it is ${limit}.`);
  const secretLines = trace?.private ? trace.lines?.keys() : trace?.secretLines;
  const hidden = new Set(secrets ? [] : secretLines);
  const plainLines = trace?.private ? {} : (trace?.plainLines ?? {});
  const open = (trace?.lines ?? []).flatMap((line, place) => (hidden.has(place) ? (plainLines[place] ?? []) : line));
  const lines = open.length || !(trace?.withheld || hidden.size) ? open : ["The result is secret."];
  const heading = title ? [bold(clip(title, limit / 4, escape))] : [];
  const whole = [...heading, ...lines.map(escape)].join(newline);
  if (whole.length <= limit) return whole;

  const gap = (count) => `… ${count} more ${count === 1 ? "line" : "lines"} …`;
  let room = limit - [...heading, gap(lines.length + 1), ""].join(newline).length;
  const [head, tail] = [[], [clip(lines.at(-1) ?? "", room, escape)]];
  room -= tail[0].length;
  while (head.length + tail.length < lines.length) {
    const early = head.length < tail.length;
    const line = escape(early ? lines[head.length] : lines.at(-1 - tail.length));
    if ((room -= line.length + newline.length) < 0) break;
    if (early) head.push(line);
    else tail.unshift(line);
  }
  const left = lines.length - head.length - tail.length;
  const text = [...heading, ...head, ...(left > 0 ? [gap(left)] : []), ...tail].join(newline);
  return text.length <= limit ? text : clip(lines.at(-1) ?? "", limit, escape);
}

/** Escape as much of a text as fits, never cutting a character or an escape in two. */
function clip(text, room, escape) {
  if (escape(text).length <= room) return escape(text);
  const letters = [...text].slice(0, Math.max(room, 0));
  while (letters.length && escape(letters.join("")).length >= room) letters.pop();
  return room >= 1 ? `${escape(letters.join(""))}…` : "";
}

const SHAPES = [4, 6, 8, 10, 12, 20];

/**
 * Turn a trace into dice for a 3D tray, each as `{ sides, face, purpose }`, with `sides` one of 4, 6, 8, 10, 12, 20 and
 * 100. A d100 is a tens die (`sides` 100, `face` 0 to 90) and a d10, whose 10 is its 0. A d2 or a d3 is shown on a d6,
 * and any other odd die on the next shape up. Dice of over 100 sides are left out.
 * @param options
 *   `limit` (20): the most dice.
 *   `secrets`: keep the dice that players should not see, and those of a private roll.
 */
export function diceFaces(trace, { limit = 20, secrets = false } = {}) {
  if (trace?.private && !secrets) return [];
  const dice = [];
  for (const { sides, face, purpose, secret } of trace?.rolls ?? []) {
    if ((secret && !secrets) || sides > 100) continue;
    const shape = sides < 4 ? 6 : SHAPES.find((size) => size >= sides);
    const shown = shape ? [[shape, face]] : [[100, (face - (face % 10)) % 100], [10, face % 10 || 10]];
    if (dice.length + shown.length > limit) break;
    dice.push(...shown.map(([sides, face]) => ({ sides, face, purpose })));
  }
  return dice;
}

/** The server reads an enum by its number too, and by its name in any case, with or without the prefix. */
function isPrivate(visibility) {
  return Boolean(visibility) && !/^1$|public|unspecified/i.test(visibility);
}

/** Write a request as JSON, and throw for any value that JSON would turn into null or lose. */
function toJson(request) {
  const paths = new Map();
  return JSON.stringify(request, function (key, value) {
    const inList = Array.isArray(this);
    const parent = paths.get(this) ?? "";
    const path = inList ? `${parent}[${key}]` : parent ? `${parent}.${key}` : key;
    const fault = unsendable(this[key], value, inList);
    if (fault) throw new TypeError(`${path || "The request"} is ${fault}, which cannot be sent.`);
    if (typeof value === "object") paths.set(value, path);
    return value;
  });
}

/** Name what JSON cannot carry. `value` is `given` after its own `toJSON`. A field that is undefined is left out. */
function unsendable(given, value, inList) {
  if (given === null) return "";
  if (given === undefined) return inList ? "undefined" : "";
  const kindOf = (thing) => Object.prototype.toString.call(thing).slice("[object ".length, -1);
  if (value === null || value === undefined) return `an invalid ${kindOf(given)}`;
  const kind = kindOf(value);
  if (kind === "Number") return Number.isFinite(Number(value)) ? "" : String(value);
  return ["String", "Boolean", "Array", "Object"].includes(kind) ? "" : `of type ${kind}`;
}

function urlText(name, value) {
  if (typeof value !== "object") return String(value);
  throw new TypeError(`${name} goes in the URL, so it must be text, a number or a boolean.`);
}

async function nextFace(askForDie, error, faces) {
  const { purpose, actor } = error.metadata;
  const sides = Number(error.metadata.sides);
  const place = Number(error.metadata.place ?? 1);
  const count = Number(error.metadata.count ?? 1);
  for (let problem; ; problem = `A d${sides} shows a whole number from 1 to ${sides}.`) {
    const answer = await askForDie({ sides, purpose, actor, place, count, faces: [...faces], problem });
    if (answer === null || answer === undefined) throw error;
    const face = Number(answer);
    if (Number.isInteger(face) && face >= 1 && face <= sides) return face;
  }
}

async function readReply(response) {
  const fileName = response.headers.get("content-disposition")?.match(/filename\*=UTF-8''(.*)/)?.[1];
  if (fileName !== undefined) {
    const warnings = JSON.parse(response.headers.get("starkeeper-warnings") ?? "[]");
    return { blob: await response.blob(), fileName: decodeURIComponent(fileName), warnings };
  }
  if (!response.headers.get("content-type")?.startsWith("application/json")) throw badReply(response);
  return response.json();
}

/** Yield the JSON of each server-sent event. The time limit runs only while the server is awaited. */
async function* serverSentData(body, limit) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ; limit.restart()) {
    const { done, value } = await reader.read();
    if (done) return;
    limit.hold();
    const lines = (rest + value).split("\n");
    rest = lines.pop();
    for (const line of lines) if (line.startsWith("data:")) yield JSON.parse(line.slice(5));
  }
}

function ownError(code, reason, message, cause, metadata) {
  const status = code === 401 ? "UNAUTHENTICATED" : PASSING_CODES.includes(code) ? "UNAVAILABLE" : "UNKNOWN";
  return new StarkeeperError({ code, status, message, details: [{ reason, metadata }] }, { cause });
}

function badReply({ status, url, headers }) {
  const message = `Something other than Starkeeper answered at ${url}, with HTTP ${status}.`;
  const seconds = PASSING_CODES.includes(status) && secondsUntil(headers.get("retry-after"), headers.get("date"));
  return ownError(status, "BAD_REPLY", message, undefined, seconds > 0 ? { retryAfter: String(seconds) } : {});
}

/** A proxy's Retry-After is seconds, or a date by its own clock. */
function secondsUntil(retryAfter, now) {
  return Number(retryAfter) || Math.ceil((Date.parse(retryAfter) - (Date.parse(now) || Date.now())) / 1000);
}

/** A signal that aborts with its parent, when time runs out, or at `end`. */
function timeLimit(milliseconds, parent) {
  const controller = new AbortController();
  let timer;
  const hold = () => clearTimeout(timer);
  const end = () => {
    hold();
    parent?.removeEventListener("abort", end);
    controller.abort();
  };
  const restart = () => {
    if (milliseconds <= LONGEST_TIMER) timer = setTimeout(end, milliseconds);
  };
  const allow = (longer) => {
    if (!(longer > milliseconds)) return;
    milliseconds = longer;
    hold();
    restart();
  };
  parent?.addEventListener("abort", end);
  restart();
  return { signal: controller.signal, hold, restart, allow, end };
}

/** The milliseconds that the server asked for, or 0. */
function askedWait(error) {
  return 1000 * error.metadata.retryAfter || 0;
}

/** Jitter keeps a table's clients from all coming back at once. */
function backoff(failures) {
  return Math.min(400 * 2 ** failures, LONGEST_PAUSE) * (0.75 + Math.random() / 4);
}

async function pause(milliseconds, signal) {
  if (signal?.aborted) return;
  const limit = timeLimit(milliseconds, signal);
  await new Promise((resolve) => limit.signal.addEventListener("abort", resolve));
}
