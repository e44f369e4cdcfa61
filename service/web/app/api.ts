import { Starkeeper } from "/client/starkeeper.js";
import { adminKey } from "./admin-key.ts";
import { askForDie } from "./real-dice.tsx";
import { seats } from "./seats.ts";

/** Fetch with no key. If the server requires one, try each key that this device has. */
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

/** The client for calls that are not made at a table. */
export const api = new Starkeeper({ fetch: fetchWithAnyKey, askForDie });

const fetched = new Map<string, Promise<unknown>>();

/**
 * Load something that never changes, such as a catalogue, and keep it under `name`. A failed load is tried again next
 * time.
 */
export function once<T>(name: string, load: () => Promise<T>): Promise<T> {
  const earlier = fetched.get(name) as Promise<T> | undefined;
  if (earlier) return earlier;
  const loading = load();
  fetched.set(name, loading);
  loading.catch(() => fetched.delete(name));
  return loading;
}

/** Return the homebrew entries, and then the book's entries that they do not replace. */
export function withHomebrew<Entry extends { name: string }>(
  book: readonly Entry[],
  own: readonly Entry[] = [],
): Entry[] {
  const replaced = new Set(own.map(({ name }) => name.toLowerCase()));
  return [...own, ...book.filter(({ name }) => !replaced.has(name.toLowerCase()))];
}
