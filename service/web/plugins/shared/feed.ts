// A table's views and log, kept current over one stream.
import { batch, computed, signal } from "@preact/signals";
import { type common, type FollowOptions, followViews, type Starkeeper, StarkeeperError } from "/client/starkeeper.js";

export type Status = "connecting" | "live" | "lost" | "signed out";

export const STATUS_WORDS: Record<Status, string> = {
  connecting: "Connecting…",
  live: "Connected",
  lost: "Starkeeper is not answering. Trying again…",
  "signed out": "This browser has been signed out. Ask the Gamekeeper for a new invitation.",
};

const MOST_EVENTS = 50;
const RETRY_PAUSE = 3000;
const SEAT_IS_GONE = ["BAD_KEY", "KEY_NEEDED", "TABLE_NOT_FOUND"];
const ABOUT_THE_TABLE = ["EVENT_KIND_TABLE", "EVENT_KIND_PEOPLE", "EVENT_KIND_UNDO"];

export class Feed {
  readonly status = signal<Status>("connecting");
  readonly statusWords = computed(() => STATUS_WORDS[this.status.value]);
  /** Every brief view, by its record's id. */
  readonly views = signal<ReadonlyMap<string, common.View>>(new Map());
  /** The whole views of the scenes in play, with the viewer's commands. Each lists only its piece in focus. */
  readonly opened = signal<ReadonlyMap<string, common.View>>(new Map());
  /** The latest brief events, oldest first. They include events from before the feed connected. */
  readonly events = signal<readonly common.Event[]>([]);
  /** A counter that rises whenever a whole view may have changed. */
  readonly version = signal(0);
  /** The table and the member are both set before the status first becomes `live`. */
  readonly table = signal<common.Table | undefined>(undefined);
  readonly member = signal<common.Member | undefined>(undefined);
  readonly client: Starkeeper;
  readonly #options: FollowOptions;
  readonly #closer = new AbortController();
  readonly #listeners = new Set<(event: common.Event) => unknown>();

  constructor(client: Starkeeper, options: Omit<FollowOptions, "signal">) {
    this.client = client;
    this.#options = { ...options, signal: this.#closer.signal };
    this.#keepFollowing();
  }

  /** Call `listener` for each new event, after the views have been updated. Return a function that stops this. */
  onEvent(listener: (event: common.Event) => unknown): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  close(): void {
    this.#closer.abort();
  }

  async #keepFollowing(): Promise<void> {
    while (!this.#closer.signal.aborted) {
      try {
        await this.#follow();
      } catch (error) {
        if (this.#closer.signal.aborted) return;
        if (error instanceof StarkeeperError && SEAT_IS_GONE.includes(error.reason)) return this.#signOut();
        if (!(error instanceof StarkeeperError)) console.error(error);
        this.status.value = "lost";
        await new Promise((resume) => setTimeout(resume, RETRY_PAUSE));
      }
    }
  }

  async #follow(): Promise<void> {
    for await (const { views, opened, connected, event } of followViews(this.client, this.#options)) {
      const hasCaughtUp = connected && !event;
      const isAboutTheTable = event !== undefined && ABOUT_THE_TABLE.includes(event.kind);
      if (hasCaughtUp || isAboutTheTable) await this.#fetchTable();
      batch(() => {
        this.views.value = views;
        this.opened.value = opened;
        this.status.value = connected ? "live" : "lost";
        if (event) this.#remember(event);
        if (hasCaughtUp || isAboutTheTable || (event && changesThings(event))) this.version.value++;
      });
      if (event) for (const listener of this.#listeners) tell(listener, event);
    }
  }

  /**
   * Fetch the table, the member and the latest events. An undo or a restore can change events that are already held.
   */
  async #fetchTable(): Promise<void> {
    const { asSpectator, signal } = this.#options;
    const patiently = { signal, retries: Infinity };
    const { table, member } = await this.client.get("tables/{tableId}", {}, patiently);
    const latest = {
      after: Math.max(0, table.lastEvent - MOST_EVENTS),
      pageSize: MOST_EVENTS,
      brief: true,
      asSpectator,
    };
    const { events } = await this.client.get("tables/{tableId}/events", latest, patiently);
    batch(() => {
      this.table.value = table;
      this.member.value = member;
      this.events.value = events;
    });
  }

  #remember(event: common.Event): void {
    const held = this.events.value;
    if (event.number > (held.at(-1)?.number ?? 0)) this.events.value = [...held, event].slice(-MOST_EVENTS);
  }

  #signOut(): void {
    batch(() => {
      this.status.value = "signed out";
      this.views.value = new Map();
      this.opened.value = new Map();
      this.events.value = [];
    });
  }
}

/** Call a listener. Its failure is only logged, so that it cannot stop the feed. */
async function tell(listener: (event: common.Event) => unknown, event: common.Event): Promise<void> {
  try {
    await listener(event);
  } catch (error) {
    console.error(error);
  }
}

export function changesThings({ changes, brief }: common.Event): boolean {
  return changes.length > 0 || (brief !== undefined && (brief.refetch || brief.changes.length > 0));
}
