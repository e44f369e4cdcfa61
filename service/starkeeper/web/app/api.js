import { Starkeeper } from "../client/starkeeper.js";
import { recall } from "./storage.js";

export { newRequestId } from "../client/starkeeper.js";

/** Where the admin's key is, in this tab's session storage. */
export const ADMIN_KEY = "starkeeper.admin";

/** A server may be set to want a key for everything. Then any key on this device will do. */
async function fetchWithAnyKey(address, init) {
  let response = await fetch(address, init);
  if (response.status !== 401 || init.headers.Authorization) return response;
  for (const key of [...recall("seats", []).map(({ key }) => key), sessionStorage.getItem(ADMIN_KEY)]) {
    if (key && response.status === 401)
      response = await fetch(address, { ...init, headers: { ...init.headers, Authorization: `Bearer ${key}` } });
  }
  return response;
}

/** The client for calls that no table remembers. */
export const api = new Starkeeper({ fetch: fetchWithAnyKey });

const kept = new Map();

/** Fetch something that never changes. A failure is not kept. */
export function once(name, load) {
  if (!kept.has(name)) {
    kept.set(name, load());
    kept.get(name).catch(() => kept.delete(name));
  }
  return kept.get(name);
}

/** Return a catalogue's entries, with any homebrew first and in place of those of the same name. */
export async function catalogue(system, kind, options) {
  const route = `${system}/catalog/${kind}`;
  const own = options?.homebrew?.[kind] ?? [];
  const book = (await once(route, () => api.get(route)))[kind];
  return [...own, ...book.filter((entry) => !own.some(({ name }) => name.toLowerCase() === entry.name.toLowerCase()))];
}
