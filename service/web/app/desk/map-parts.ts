// Reading a table's maps. Only the clusters or systems that have changed since the last read are sent.
import type { Packed, Starkeeper } from "/client/starkeeper.js";
import { unpacked } from "./desk.ts";

export const MAP_KINDS = ["onedice.StarSector", "onedice.StarCluster"] as const;
export type MapKind = (typeof MAP_KINDS)[number];

export const isMapKind = (kind: string | undefined): boolean => MAP_KINDS.some((one) => one === kind);

export class MapReader {
  readonly #client: Starkeeper;
  /** Each map's parts as they were last read, by their digests. */
  readonly #held = new Map<string, ReadonlyMap<string, Packed | undefined>>();

  constructor(client: Starkeeper) {
    this.#client = client;
  }

  async read<T>(recordId: string, signal?: AbortSignal): Promise<T> {
    const before = this.#held.get(recordId) ?? new Map<string, Packed>();
    const request = { recordId, held: [...before.keys()] };
    const { stored, parts } = await this.#client.get("tables/{tableId}/records/{recordId}:parts", request, { signal });
    const now = new Map(parts.map(({ digest, value }) => [digest, value ?? before.get(digest)]));
    this.#held.set(recordId, now);
    const map = unpacked<Record<string, unknown[]>>(stored?.value);
    // The parts are cloned, because the caller may change the map.
    for (const { list, digest } of parts) {
      map[list] ??= [];
      map[list].push(structuredClone(unpacked(now.get(digest))));
    }
    return map as T;
  }
}
