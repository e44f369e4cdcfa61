// Joining and leaving a table. The user's key stays in their own browser, in a storage that the host supplies.
import { signal } from "@preact/signals";
import { type common, Starkeeper, StarkeeperError } from "/client/starkeeper.js";
import { Refusal } from "../../kit/problems.tsx";
import { Connection, type Seat } from "./connection.ts";

/** Stores one string where no other user's browser can read it. Either method may throw. */
export interface SeatStorage {
  read(): string | null | undefined;
  write(text: string): unknown;
}

export interface Invitation {
  url: string;
  code: string;
  tableName: string;
  tableRole: common.Role;
  /** The guest's name, if the Gamekeeper gave it. */
  name: string;
}

export interface SeatingOptions {
  /** This browser's name in the table's list of devices. */
  device: string;
  /** The server's address, if the host can reach only one. Otherwise the address comes from the invitation's link. */
  url?: string | undefined;
}

const LINK = /^(https?:\/\/[^\s#?]+?)\/*(?:\?[^\s#]*)?#\/join\/([^\s/]+)$/i;
const NOT_A_LINK = "That is not an invitation. Paste the whole link, which has #/join/ near its end.";
const SPENT = "This invitation has been used, has expired, or is for another server. Ask the Gamekeeper for a new one.";
const NO_STORAGE =
  "This browser will not let Starkeeper remember you here. Allow site data, also in frames, and try again. Your invitation has not been used.";

export class Seating {
  /** Absent until this browser has joined a table. */
  readonly connection = signal<Connection | undefined>(undefined);
  readonly #storage: SeatStorage;
  readonly #options: SeatingOptions;
  #held = "";

  constructor(storage: SeatStorage, options: SeatingOptions) {
    this.#storage = storage;
    this.#options = options;
    this.reload();
  }

  /** Connect with the stored seat, if it has changed. Call this when another window may have joined or left. */
  reload(): void {
    const seat = this.#stored();
    const held = JSON.stringify(seat ?? null);
    if (held === this.#held) return;
    this.#held = held;
    this.connection.peek()?.close();
    this.connection.value = seat && new Connection(seat);
  }

  /** Look at a pasted link without using it up. */
  async preview(link: string): Promise<Invitation> {
    const [, linked, code] = LINK.exec(link.trim()) ?? [];
    if (!linked || !code) throw new Refusal(NOT_A_LINK);
    const url = this.#options.url ?? linked;
    const looking = new Starkeeper({ url, retries: 1 }).call("invitations:preview", { code });
    const { tableName, invitation } = await looking.catch(explain);
    return { url, code, tableName, tableRole: invitation.role, name: invitation.name };
  }

  async join({ url, code }: Invitation, name: string): Promise<void> {
    await this.#tryStorage();
    const guest = { code, name: name.trim(), device: this.#options.device };
    const { key, table } = await new Starkeeper({ url }).call("invitations:accept", guest).catch(explain);
    await this.#storage.write(JSON.stringify({ url, key, table: table.id } satisfies Seat));
    this.reload();
  }

  /** Forget the seat in this browser. The member stays at the table. */
  async leave(): Promise<void> {
    await this.#storage.write("");
    this.reload();
  }

  /** Refuse if the storage does not work. An invitation works only once, so losing its key would waste it. */
  async #tryStorage(): Promise<void> {
    const trial = JSON.stringify({ ...this.#stored(), triedAt: Date.now() });
    try {
      await this.#storage.write(trial);
      if (this.#storage.read() === trial) return;
    } catch {
      // The refusal below covers this, and also a storage that silently keeps nothing.
    }
    throw new Refusal(NO_STORAGE);
  }

  #stored(): Seat | undefined {
    try {
      const { url, key, table } = JSON.parse(this.#storage.read() || "{}");
      const isWhole = [url, key, table].every((part) => typeof part === "string") && /^https?:\/\/[^/]/i.test(url);
      return isWhole ? { url, key, table } : undefined;
    } catch {
      return undefined;
    }
  }
}

function explain(error: unknown): never {
  if (!(error instanceof StarkeeperError)) throw error;
  if (error.reason === "INVITATION_NOT_FOUND") throw new Refusal(SPENT);
  // Keep the client's message, which names the address and says whether it needs HTTPS.
  throw error.reason === "UNREACHABLE" ? new Refusal(error.message) : error;
}
