// Everything on the page shares one fetch of a scene's view for each change.
import type { common } from "/client/starkeeper.js";
import type { Desk } from "../desk/desk.ts";
import { currentView } from "../desk/running.ts";
import { TableDesk } from "../desk/table-desk.ts";

interface Fetch {
  version: unknown;
  /** The number of the newest event that was known when the fetch began. */
  after: number;
  view: Promise<common.View>;
}

const fetches = new WeakMap<Desk, Map<string, Fetch>>();

/**
 * Return a scene's view, with `focus` as the piece in focus if it is given. `ownEvent` is the number of the event that
 * the user's last command logged. Both the reply and the log announce that event, and it must cause only one fetch.
 */
export function sceneView(desk: Desk, id: string, focus = "", ownEvent = 0): Promise<common.View> {
  const held = fetches.get(desk) ?? new Map<string, Fetch>();
  fetches.set(desk, held);
  const key = `${id} ${focus}`;
  const version = desk.version.peek();
  const logged = desk instanceof TableDesk ? (desk.recent.peek().at(-1)?.number ?? 0) : 0;
  const last = held.get(key);
  const isCurrent = last?.version === version || (logged > 0 && last?.after === logged);
  if (last && isCurrent && last.after >= ownEvent) return last.view;
  const view = currentView(desk, id, focus || undefined);
  held.set(key, { version, after: Math.max(logged, ownEvent), view });
  view.catch(() => held.delete(key));
  return view;
}

export function forgetViews(desk: Desk): void {
  fetches.delete(desk);
}
