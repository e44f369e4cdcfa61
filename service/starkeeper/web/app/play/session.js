// One member's view of a table, kept up to date from its log.
import { api } from "../api.js";
import { Desk } from "../game/desk.js";
import { asThing, changeOptions, listRecords, optionsOf, storeRecord } from "./records.js";
import { keepSeat } from "./seats.js";

const EVENTS_AT_A_TIME = 40;
export const TRY_AGAIN_AFTER = 3000;
const TAKEN_BACK = { summary: "The Gamekeeper took this back.", method: "", changes: [], trace: undefined };

export class Session extends Desk {
  events = [];
  status = "connecting";
  #closing = new AbortController();
  #stale = { all: false, ids: new Set() };
  #catchingUp;

  constructor(seat) {
    super();
    this.seat = seat;
    this.client = api.with({ key: seat.key, table: seat.tableId });
    this.api = this.client.with({ table: undefined });
  }

  async open() {
    await this.#loadAll();
    this.#follow(Math.max(0, this.table.lastEvent - EVENTS_AT_A_TIME), this.table.lastEvent);
    return this;
  }

  close() {
    this.#closing.abort();
  }

  get isGamekeeper() {
    return this.member.role === "ROLE_GAMEKEEPER";
  }

  get mayPlay() {
    return this.member.role !== "ROLE_SPECTATOR" && !this.table.archived;
  }

  get mayRollByHand() {
    return (
      this.table.physicalDice.endsWith("PLAYERS") ||
      (this.isGamekeeper && this.table.physicalDice.endsWith("GAMEKEEPERS"))
    );
  }

  controls(thing) {
    return thing.controllers.includes(this.member.id);
  }

  mayUse(thing) {
    return this.mayPlay && !thing.pending && (this.isGamekeeper || this.controls(thing));
  }

  options(system) {
    return optionsOf(this.table, system);
  }

  async setOptions(system, change) {
    await changeOptions(this.client, system, change);
    await this.refresh();
  }

  ref({ id }) {
    return { record: { id } };
  }

  /** Away from the table a reference means nothing, so each is filled in with what this member knows. */
  rules(route, request, settings) {
    const whole = (_, part) => {
      const thing =
        part?.record && Object.keys(part).length === 1 && this.things.find(({ id }) => id === part.record.id);
      return thing ? { ...thing.value, secrecy: undefined } : part;
    };
    return super.rules(route, JSON.parse(JSON.stringify(request, whole)), settings);
  }

  send(route, request, settings) {
    return this.client.call(route, request, settings);
  }

  async add(things, { hidden } = {}) {
    for (const { kind, value } of things) await storeRecord(this.client, kind, value, hidden);
    await this.refresh();
  }

  async replace({ id, kind, etag }, value) {
    await this.client.update("tables/{tableId}/records/{recordId}", {
      recordId: id,
      etag,
      value: { "@type": kind, ...value },
    });
    await this.refresh([id]);
  }

  took({ id }) {
    return this.refresh([id]);
  }

  /** Return the events that come just before the one with this number, oldest first. */
  async eventsBefore(number, most, settings) {
    const found = [];
    for (let after = Math.max(0, number - 1 - most); after < number - 1; after = found.at(-1).number) {
      const page = { after, pageSize: number - 1 - after };
      found.push(...(await this.client.get("tables/{tableId}/events", page, settings)).events);
    }
    return found;
  }

  async earlierEvents() {
    const earlier = await this.eventsBefore(this.events[0].number, EVENTS_AT_A_TIME);
    this.events = [...earlier, ...this.events];
    this.changed();
  }

  /** Fetch these records again, or without `ids` everything. Fetches never overlap, so an old one cannot land last. */
  refresh(ids) {
    if (ids) for (const id of ids) this.#stale.ids.add(id);
    else this.#stale.all = true;
    return (this.#catchingUp ??= this.#catchUp().finally(() => (this.#catchingUp = undefined)));
  }

  async #catchUp() {
    while ((this.#stale.all || this.#stale.ids.size) && !this.#closing.signal.aborted) {
      const { all, ids } = this.#stale;
      this.#stale = { all: false, ids: new Set() };
      try {
        await (all ? this.#loadAll() : this.#loadSome([...ids]));
        this.changed();
      } catch (error) {
        if (all && !error.retryable) return this.#fail(error);
        this.#stale.all = true;
        if (all) await new Promise((resolve) => setTimeout(resolve, TRY_AGAIN_AFTER));
      }
    }
  }

  async #loadAll() {
    // The table comes first: whatever happens after its `lastEvent` is then sure to come through the log.
    const { table, member } = await this.client.get("tables/{tableId}");
    const [{ members }, things] = await Promise.all([
      this.client.get("tables/{tableId}/members"),
      listRecords(this.client),
    ]);
    Object.assign(this, { table, member, members, things });
    keepSeat({ table, member, key: this.seat.key });
  }

  async #loadSome(ids) {
    const fetched = await Promise.all(
      ids.map((recordId) => this.client.get("tables/{tableId}/records/{recordId}", { recordId })),
    );
    const fresh = new Map(fetched.map((record) => [record.id, asThing(record)]));
    this.things = [...new Map([...this.things.map((thing) => [thing.id, thing]), ...fresh]).values()];
  }

  async #follow(after, known) {
    const onStatus = (status) => {
      this.status = status;
      this.changed();
    };
    try {
      for await (const event of this.client.events({ after, signal: this.#closing.signal, onStatus })) {
        this.events.push(event);
        if (event.undoes) {
          const undone = this.events.find(({ number }) => number === event.undoes) ?? {};
          Object.assign(undone, { undone: true }, !this.isGamekeeper && TAKEN_BACK);
        }
        if (event.number <= known) continue;
        const onlyPlay = event.kind === "EVENT_KIND_PLAY" && this.table.night?.startTime;
        if (!onlyPlay) this.refresh();
        else if (event.changes.length) this.refresh(event.changes.map(({ record }) => record.id));
        this.dispatchEvent(new CustomEvent("happened", { detail: event }));
        this.changed();
      }
    } catch (error) {
      if (error.reason !== "PAST_THE_LOG") return this.#fail(error);
      this.events = [];
      await this.refresh();
      this.#follow(Math.max(0, this.table.lastEvent - EVENTS_AT_A_TIME), this.table.lastEvent);
    }
  }

  #fail(error) {
    Object.assign(this, { status: "closed", failure: error });
    this.close();
    this.changed();
  }
}
