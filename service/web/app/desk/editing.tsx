// Saving an edit of a thing that someone else may have changed meanwhile. Both sets of changes are kept.
import { useState } from "preact/hooks";
import { StarkeeperError } from "/client/starkeeper.js";
import { Choice } from "../../kit/choices.tsx";
import { ask, Dialog } from "../../kit/dialog.tsx";
import type { Outcome } from "../../kit/notify.ts";
import { fieldWords, listing } from "../../kit/words.ts";
import type { Desk, Kind } from "./desk.ts";
import { type Clash, merged } from "./merging.ts";
import { Overtaken } from "./saved-games.ts";

const MOST_TRIES = 3;

const keyOf = ({ path }: Clash) => path.join("/");

/** Save the differences between `before`, which `desk.read` returned, and `mine`. Ask the user about each clash. */
export async function saveEdit(desk: Desk, kind: Kind, id: string, before: object, mine: object): Promise<Outcome> {
  for (let tries = 1; ; tries++) {
    const theirs = await desk.read(kind, id);
    const clashes: Clash[] = [];
    merged(before, mine, theirs, (clash) => clashes.push(clash));
    const yielded = clashes.length
      ? await ask<string[]>((answer) => <Clashes clashes={clashes} answer={answer} />)
      : [];
    if (!yielded) throw new DOMException("The edit was not saved.", "AbortError");
    const value = merged(before, mine, theirs, (clash) => (yielded.includes(keyOf(clash)) ? clash.theirs : clash.mine));
    try {
      return await desk.replace(kind, id, value as object);
    } catch (error) {
      const isStale = error instanceof Overtaken || (error instanceof StarkeeperError && error.reason === "STALE_ETAG");
      if (!isStale || tries === MOST_TRIES) throw error;
    }
  }
}

function shown(value: unknown): string {
  if (Array.isArray(value)) return listing(value.map(shown)) || "Nothing";
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (typeof value !== "object" || value === null) return String(value ?? "") || "Nothing";
  return "name" in value ? String(value.name) : shown(Object.values(value)[0]);
}

function Clashes({ clashes, answer }: { clashes: Clash[]; answer(yielded?: string[]): void }) {
  const [yielded, setYielded] = useState<string[]>([]);
  return (
    <Dialog
      title="This changed while you were editing"
      verb="Save"
      onSubmit={() => answer(yielded)}
      onClose={() => answer()}
    >
      <p class="muted">Everything else is kept from both. Choose which to keep of these.</p>
      {clashes.map((clash) => {
        const key = keyOf(clash);
        const others = yielded.filter((other) => other !== key);
        return (
          <Choice
            key={key}
            label={clash.path.map(fieldWords).join(": ")}
            options={[
              { value: "mine", label: "Yours", help: shown(clash.mine) },
              { value: "theirs", label: "As it is now", help: shown(clash.theirs) },
            ]}
            value={yielded.includes(key) ? "theirs" : "mine"}
            onChange={(side) => setYielded(side === "theirs" ? [...others, key] : others)}
          />
        );
      })}
    </Dialog>
  );
}
