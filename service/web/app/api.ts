import { Starkeeper } from "/client/starkeeper.js";
import { adminKey } from "./admin-key.ts";
import { askForDie } from "./real-dice.tsx";
import { seats } from "./seats.ts";

/** A server may be set to want a key for everything. Then any key on this device will do. */
export async function fetchWithAnyKey(address: RequestInfo | URL, init: RequestInit = {}): Promise<Response> {
  let response = await fetch(address, init);
  const headers = new Headers(init.headers);
  if (response.status !== 401 || headers.has("Authorization")) return response;
  for (const key of [...seats.value.map((seat) => seat.key), adminKey()]) {
    if (!key || response.status !== 401) continue;
    headers.set("Authorization", `Bearer ${key}`);
    response = await fetch(address, { ...init, headers });
  }
  return response;
}

/** The client for calls that no table remembers. */
export const api = new Starkeeper({ fetch: fetchWithAnyKey, askForDie });

const fetched = new Map<string, Promise<unknown>>();

/** Fetch something that never changes, such as a catalogue. A failure is not kept. */
export function once<T>(name: string, load: () => Promise<T>): Promise<T> {
  const earlier = fetched.get(name) as Promise<T> | undefined;
  if (earlier) return earlier;
  const loading = load();
  fetched.set(name, loading);
  loading.catch(() => fetched.delete(name));
  return loading;
}

/** Return a catalogue's entries, with any homebrew first and in place of those of the same name. */
export function withHomebrew<Entry extends { name: string }>(
  book: readonly Entry[],
  own: readonly Entry[] = [],
): Entry[] {
  const replaced = new Set(own.map(({ name }) => name.toLowerCase()));
  return [...own, ...book.filter(({ name }) => !replaced.has(name.toLowerCase()))];
}
