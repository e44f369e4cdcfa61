// The placeholder that a browser's game shows for a thing when the server has given no view of it.
import { type common, StarkeeperError } from "/client/starkeeper.js";
import type { Value } from "./references.ts";
import type { Thing } from "./saved-games.ts";

/** Whether the server refused the request itself, as opposed to being down, being busy or wanting a key. */
export function isRefusal(error: unknown): error is StarkeeperError {
  return error instanceof StarkeeperError && !error.retryable && error.code !== 401 && error.reason !== "BAD_REPLY";
}

export function nameIn({ name, title }: Value): string {
  return String(name || title || "Something unnamed");
}

export function standIn({ id, kind, value }: Thing, notice: string): common.View {
  const piece: common.Piece = {
    id,
    recordId: id,
    externalId: "",
    name: nameIn(value),
    subtitle: "",
    side: "",
    concealed: false,
    hidden: false,
    down: false,
    controllers: [],
    links: [],
    bars: [],
    conditions: [],
    facts: [],
    commands: [],
  };
  return { recordId: id, kind, notice, piece, warnings: [] };
}
