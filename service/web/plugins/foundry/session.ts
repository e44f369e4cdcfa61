// This user's seat at the table, and the choice of the one browser that writes to the world.
import { computed, effect, signal } from "@preact/signals";
import type { Connection } from "../shared/connection.ts";
import type { Feed } from "../shared/feed.ts";
import { Seating } from "../shared/seat.ts";
import { chore } from "./chores.ts";

/** A user's seat, without its key. It is stored on the Foundry user, where every browser can read it. */
export type Presence = { table: string; member: string; isLive: boolean };

/** A counter that rises whenever a relevant Foundry document changes. Read it in an effect to run again on a change. */
export const worldVersion = signal(0);

export function noteWorldChange(): void {
  worldVersion.value = worldVersion.peek() + 1;
}

const seating = signal<Seating | undefined>(undefined);

/** This user's seating. It is absent until Foundry is ready, because there is no user before then. */
export const currentSeating = computed(() => seating.value);

/** The id of the table at which this world plays. It is empty until a Gamemaster has joined one. */
export const worldsTable = computed(() => {
  worldVersion.value;
  return seating.value ? game.settings.get("starkeeper", "table") : "";
});

/** This user's connection, if it is live and is to the world's table. */
export const liveConnection = computed((): Connection | undefined => {
  const connection = seating.value?.connection.value;
  const isLive = connection?.status.value === "live" && connection.table.value?.id === worldsTable.value;
  return isLive ? connection : undefined;
});

/** Whether this user writes to the world. One connected user does: a Gamemaster if there is one, or else a player. */
const isWriter = computed(() => {
  worldVersion.value;
  if (!liveConnection.value) return false;
  const connected = game.users.filter((user) => user.active && presenceOf(user)?.isLive === true);
  connected.sort((one, other) => Number(other.isGM) - Number(one.isGM) || (one.id < other.id ? -1 : 1));
  return connected[0]?.isSelf === true;
});

/** A spectator's feed, in the one browser that writes to the world. Documents are written only from this feed. */
export const publicFeed = computed((): Feed | undefined => {
  const feed = isWriter.value ? liveConnection.value?.spectate() : undefined;
  return feed?.status.value === "live" ? feed : undefined;
});

export function presenceOf(user: User.Implementation): Presence | undefined {
  const presence = user.getFlag("starkeeper", "presence");
  return presence?.table === worldsTable.peek() ? presence : undefined;
}

export function playAt(tableId: string): Promise<unknown> {
  return game.settings.set("starkeeper", "table", tableId);
}

export function registerSettings(): void {
  const table = { scope: "world", config: false, type: String, default: "", onChange: noteWorldChange } as const;
  game.settings.register("starkeeper", "table", table);
}

export function takeSeat(): void {
  // The key goes in localStorage, because a `client` setting is shared by every world and user in this browser.
  const name = `starkeeper.seat.${game.world.id}.${game.user.id}`;
  const storage = { read: () => localStorage.getItem(name), write: (text: string) => localStorage.setItem(name, text) };
  seating.value = new Seating(storage, { device: "Foundry VTT" });
  addEventListener("storage", () => seating.value?.reload());

  const announce = chore(announceSeat);
  effect(() => {
    seating.value?.connection.value?.status.value;
    announce();
  });
}

async function announceSeat(): Promise<void> {
  const connection = seating.value?.connection.value;
  const table = connection?.table.value?.id;
  const member = connection?.member.value?.id;
  const isLive = connection?.status.value === "live";
  // While disconnected, keep the last seat, so that the user still owns their actors.
  const seat = table && member ? { table, member } : game.user.getFlag("starkeeper", "presence");
  if (seat) await game.user.setFlag("starkeeper", "presence", { ...seat, isLive });
  if (table && isLive && game.user.isGM && !worldsTable.value) await playAt(table);
}
