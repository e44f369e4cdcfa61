import type { ComponentType } from "preact";
import { Loaded, useLoad } from "../kit/load.tsx";
import { report } from "../kit/notify.ts";
import { Refusal } from "../kit/problems.tsx";

export type Loader<Props> = () => Promise<{ default: ComponentType<Props> }>;

function unreachable(cause?: unknown): never {
  throw new Refusal("This screen could not be fetched from Starkeeper. Check your connection.", { cause });
}

/**
 * Reload the page, because a browser never fetches a failed module again. Check the server first, since a reload with
 * no server would leave a blank tab.
 */
async function reload(): Promise<void> {
  const { ok } = await fetch(location.pathname, { cache: "no-store" }).catch(unreachable);
  if (!ok) unreachable();
  location.reload();
}

/** Draw a component whose code is fetched when it is first needed. Give each `load` its own `key`. */
export function Lazy<Props extends object>({ load, props }: { load: Loader<Props>; props: Props }) {
  const loading = { ...useLoad(() => load().catch(unreachable), []), retry: () => reload().catch(report) };
  return <Loaded from={loading}>{({ default: Component }) => <Component {...props} />}</Loaded>;
}
