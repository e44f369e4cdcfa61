import { batch, computed, signal } from "@preact/signals";
import { type common, followViews, type Messages, Starkeeper } from "/client/starkeeper.js";
import type { Answers } from "../../kit/answers.ts";
import type { Outcome, Undo } from "../../kit/notify.ts";
import { undoneTogether } from "../../kit/undoing.ts";
import { toldApart } from "../club/members.ts";
import type { GameKey } from "../games/games.ts";
import { GAME_KEYS, gameOf } from "../games/games.ts";
import { askForDie } from "../real-dice.tsx";
import { keepSeat, type Seat } from "../seats.ts";
import type { Kind, NewThing, OptionsOf, Played, Ran, Request, Route } from "./desk.ts";
import { Desk, kindIn, pack, ref, send, unpacked } from "./desk.ts";
import { isMapKind, MapReader } from "./map-parts.ts";
import { EVENTS, RECORD } from "./routes.ts";

const MOST_RECENT = 100;
const ABOUT_THE_TABLE = ["EVENT_KIND_TABLE", "EVENT_KIND_PEOPLE", "EVENT_KIND_NIGHT", "EVENT_KIND_UNDO"];

/** A table on the server, as one member sees it. It stays current until its signal aborts. */
export class TableDesk extends Desk {
  protected readonly home: string[];
  /** A client that has this member's key, and makes its calls at this table. */
  readonly client: Starkeeper;
  readonly table;
  readonly member;
  /** Members who share a name are numbered: Sam (1), Sam (2). */
  readonly members = signal<common.Member[]>([]);
  readonly title = computed(() => this.table.value.name);
  readonly views = signal<ReadonlyMap<string, common.View>>(new Map());
  readonly version = signal(0);
  readonly isConnected = signal(true);
  /** Why the table can no longer be followed, if it cannot. */
  readonly failure = signal<unknown>(undefined);
  /** The latest brief events to have arrived since the desk was opened, oldest first. */
  readonly recent = signal<readonly common.Event[]>([]);
  readonly #key: string;
  readonly #maps: MapReader;
  /** `anything` is the last `version` at which any record may have changed. `records` has the changes since then. */
  readonly #changedAt = signal({ anything: 0, records: new Map<string, number>() });

  private constructor(seat: Seat, client: Starkeeper, table: common.Table, member: common.Member) {
    super();
    this.home = ["play", seat.memberId];
    this.client = client;
    this.table = signal(table);
    this.member = signal(member);
    this.#key = seat.key;
    this.#maps = new MapReader(client);
  }

  static async open(seat: Seat, signal: AbortSignal): Promise<TableDesk> {
    const client = new Starkeeper({ key: seat.key, table: seat.tableId, askForDie });
    const { table, member } = await client.get("tables/{tableId}", {}, { signal, retries: 1 });
    const desk = new TableDesk(seat, client, table, member as common.Member);
    await new Promise<void>((listed, failed) => {
      desk.#follow(signal, listed).catch((error) => {
        desk.failure.value = error;
        failed(error);
      });
    });
    return desk;
  }

  async #follow(signal: AbortSignal, listed: () => void): Promise<void> {
    for await (const { views, connected, event } of followViews(this.client, { signal })) {
      const hasCaughtUp = connected && !event;
      if (hasCaughtUp || (event && ABOUT_THE_TABLE.includes(event.kind))) await this.#fetchTable(signal);
      batch(() => {
        this.views.value = views;
        this.isConnected.value = connected;
        // While the connection was lost, the server may have been restored to an earlier log.
        if (hasCaughtUp)
          this.recent.value = this.recent.value.filter(({ number }) => number <= this.table.value.lastEvent);
        if (event) this.recent.value = [...this.recent.value, event].slice(-MOST_RECENT);
        if (hasCaughtUp || (event && changesThings(event))) this.#noteChanges(event);
      });
      if (connected) listed();
    }
  }

  #noteChanges(event: common.Event | undefined): void {
    const version = ++this.version.value;
    if (!event || event.brief?.refetch) {
      this.#changedAt.value = { anything: version, records: new Map() };
      return;
    }
    const ids = event.changes.map(({ record }) => record?.id ?? "");
    ids.push(...(event.brief?.changes ?? []).map(({ recordId }) => recordId));
    const { anything, records } = this.#changedAt.value;
    this.#changedAt.value = { anything, records: new Map([...records, ...ids.map((id) => [id, version] as const)]) };
  }

  versionOf(id: string): string {
    const { anything, records } = this.#changedAt.value;
    return String(records.get(id) ?? anything);
  }

  async #fetchTable(signal?: AbortSignal): Promise<void> {
    const patiently = { signal, retries: Infinity };
    const [{ table, member = this.member.value }, { members }] = await Promise.all([
      this.client.get("tables/{tableId}", {}, patiently),
      this.client.get("tables/{tableId}/members", {}, patiently),
    ]);
    batch(() => {
      this.table.value = table;
      this.member.value = member;
      this.members.value = toldApart(members);
    });
    keepSeat(table, member, this.#key);
  }

  get isGamekeeper(): boolean {
    return this.member.value.role === "ROLE_GAMEKEEPER";
  }

  get mayAct(): boolean {
    return this.member.value.role !== "ROLE_SPECTATOR" && !this.table.value.archived;
  }

  /** The night that is in play, or else the next one. */
  get night(): common.Night {
    return this.table.value.night as common.Night;
  }

  /** The game that most of its things belong to. Until it has any, it is the first that it has house rules for. */
  get game(): GameKey {
    const things = this.everything.flatMap(({ kind }) => gameOf(kind) ?? []);
    const games = things.length ? things : this.table.value.options.map((packed) => gameOf(kindIn(packed)));
    const count = (game: GameKey) => games.filter((one) => one === game).length;
    return GAME_KEYS.reduce((best, game) => (count(game) > count(best) ? game : best));
  }

  /** The number of the newest event that has arrived. */
  get latestEvent(): number {
    return this.recent.value.at(-1)?.number ?? this.table.value.lastEvent;
  }

  override get allowsRealDice(): boolean {
    const allowed = this.table.value.physicalDice;
    return allowed === "PHYSICAL_DICE_PLAYERS" || (allowed === "PHYSICAL_DICE_GAMEKEEPERS" && this.isGamekeeper);
  }

  override diceFor(audience?: common.Visibility): object | undefined {
    return audience === "VISIBILITY_BLIND" ? undefined : super.diceFor();
  }

  controls(piece: common.Piece): boolean {
    return this.isGamekeeper || piece.controllers.includes(this.member.value.id);
  }

  options<Game extends GameKey>(game: Game): OptionsOf<Game> {
    return unpacked(this.table.value.options.find((packed) => kindIn(packed) === `${game}.Options`));
  }

  async setOptions<Game extends GameKey>(game: Game, change: (before: OptionsOf<Game>) => OptionsOf<Game>) {
    await this.#fetchTable();
    const options = [pack(`${game}.Options`, change(this.options(game)))];
    const table = await this.client.update("tables/{tableId}", { options });
    this.table.value = table;
    return { undo: this.#undo(({ number }) => number === table.lastEvent) };
  }

  async read<K extends Kind>(kind: K, recordId: string, signal?: AbortSignal): Promise<Messages[K]> {
    if (isMapKind(kind)) return this.#maps.read(recordId, signal);
    return unpacked((await this.client.get(RECORD, { recordId }, { signal })).value);
  }

  view(recordId: string, focus?: string, signal?: AbortSignal): Promise<common.View> {
    return this.client.get(`${RECORD}:view`, { recordId, focus, focusOnly: true }, { signal });
  }

  /**
   * A command's reply may arrive before or after its event, so this compares event numbers. A view from before a lost
   * connection is never current, because a restore may have rewound the log.
   */
  override isCurrent({ event = 0 }: common.View, version: unknown): boolean {
    return event >= this.latestEvent && Number(version) >= this.#changedAt.peek().anything;
  }

  viewAs(recordId: string, asMember: string | undefined, signal?: AbortSignal): Promise<common.View> {
    return this.client.get(`${RECORD}:view`, { recordId, asMember, asSpectator: !asMember }, { signal });
  }

  async run(view: common.View, command: common.Command, answers: Partial<Answers>, requestId: string): Promise<Ran> {
    const { targets, inputs, audience } = answers;
    const dice = this.diceFor(audience);
    const offered = { recordId: view.recordId, moment: view.scene?.moment, commandId: command.id };
    const ran = await this.client.call(
      "commands:run",
      { ...offered, targets, inputs, dice, focusOnly: true },
      { requestId, visibility: audience },
    );
    return { ...this.#outcome(ran.trace), made: ran.newRecordIds ?? [], view: ran.view };
  }

  async draft({ kind, recordId }: common.View, draft: common.DraftCommand, signal?: AbortSignal) {
    const { piece } = await this.client.call("views:describe", { value: pack(kind, ref(recordId)), draft }, { signal });
    return piece?.commands[0];
  }

  async call<R extends Route>(route: R, request: Request<R>, signal?: AbortSignal): Promise<Played<R>> {
    const reply = await send(this.client, route, request, { signal });
    return { reply, ...this.#outcome((reply as Outcome).trace) };
  }

  override change<R extends Route>(route: R, request: Request<R>, signal?: AbortSignal): Promise<Outcome> {
    return this.call(route, { ...request, table: { omitRecords: true } }, signal);
  }

  async add(things: NewThing[]) {
    const added: common.StoredRecord[] = [];
    for (const { kind, value, isShown, controllers } of things) {
      const visibility = isShown && this.isGamekeeper ? "VISIBILITY_PUBLIC" : undefined;
      const record = { value: pack(kind, value), visibility, controllers } as const;
      added.push(await this.client.call("tables/{tableId}/records", record));
    }
    const undos = added.length <= MOST_RECENT / 2 ? added.map((record) => this.undoOf(record)) : [];
    return { ids: added.map(({ id }) => id), undo: undoneTogether(undos) };
  }

  async replace(kind: Kind, recordId: string, value: object): Promise<Outcome> {
    return { undo: this.undoOf(await this.client.update(RECORD, { recordId, value: pack(kind, value) })) };
  }

  async picture(digest: string): Promise<Blob | undefined> {
    const views = this.everything;
    const hasIt = (piece: common.Piece | undefined) => piece?.portrait === digest;
    const holder = views.find(({ piece }) => hasIt(piece)) ?? views.find(({ scene }) => scene?.pieces.some(hasIt));
    return holder && (await this.client.get(`${RECORD}/portrait`, { recordId: holder.recordId, digest })).blob;
  }

  async setPortrait(recordId: string, image: string | undefined): Promise<Outcome> {
    const route = `${RECORD}/portrait` as const;
    const saved = image ? this.client.call(route, { recordId, image }) : this.client.delete(route, { recordId });
    return { undo: this.undoOf(await saved) };
  }

  async remove(recordId: string): Promise<Outcome> {
    return { undo: this.undoOf(await this.client.delete(RECORD, { recordId })) };
  }

  async setAside(recordId: string, setAside: boolean): Promise<Outcome> {
    return { undo: this.undoOf(await this.client.update(RECORD, { recordId, setAside })) };
  }

  /** Return the Undo of the change that gave a record this `etag`. */
  undoOf({ etag }: common.StoredRecord): Undo {
    return this.#undo(({ changes }) => changes.some(({ record }) => record?.etag === etag));
  }

  async undoEvent(event: number): Promise<void> {
    await this.client.call(`${EVENTS}:undo`, { event });
  }

  #outcome(trace: Outcome["trace"]): Outcome {
    const isIt = ({ number }: common.Event) => number === trace?.event;
    return { trace, undo: this.#undo(isIt), summary: () => this.recent.value.findLast(isIt)?.summary };
  }

  /** A table takes back only its latest change, and only for a Gamekeeper. */
  #undo(isIt: (event: common.Event) => boolean): Undo {
    const latest = () => this.recent.value.findLast(changesThings);
    return {
      isOpen: () => {
        const event = latest();
        return this.isGamekeeper && event !== undefined && isIt(event);
      },
      run: async () => {
        const event = this.recent.value.findLast(isIt);
        if (event) await this.undoEvent(event.number);
      },
    };
  }
}

function changesThings({ changes, brief, kind }: common.Event): boolean {
  const changesViews = brief !== undefined && (brief.refetch || brief.changes.length > 0);
  return changesViews || changes.length > 0 || kind === "EVENT_KIND_TABLE" || kind === "EVENT_KIND_UNDO";
}
