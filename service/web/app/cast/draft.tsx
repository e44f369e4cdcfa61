// Drafts. Half-finished work stays in this browser through Back, a reload or a closed tab, until it is kept or thrown
// away.
import "./making.css";
import { RotateCcw } from "lucide";
import { useEffect, useMemo, useState } from "preact/hooks";
import { newRequestId } from "/client/starkeeper.js";
import { Button } from "../../kit/button.tsx";
import { notify } from "../../kit/notify.ts";
import type { Desk } from "../desk/desk.ts";
import { draftName, type Remembered, remembered } from "../remembered.ts";

export interface Draft<T> {
  /** The same object for as long as it is unchanged, so it can be one of `useLoad`'s inputs. */
  value: T;
  isStarted: boolean;
  change(part: Partial<T>): void;
  clear(): void;
}

const stores = new Map<string, Remembered<object | null>>();

/** Return the desk's draft with this name, such as `onedice/build`. Its value must be plain JSON. */
export function useDraft<T extends object>(desk: Desk, name: string, blank: T): Draft<T> {
  const key = draftName(desk.to(name));
  const store = stores.get(key) ?? remembered<object | null>(key, null);
  stores.set(key, store);
  const saved = store.value;
  return {
    value: useMemo(() => ({ ...blank, ...saved }), [key, saved]),
    isStarted: saved !== null,
    change: (part) => store.update((before) => ({ ...before, ...part })),
    clear: () => store.update(() => null),
  };
}

/** A draft with a seed. Give its `dice` to the generator, so that a reload shows the same roll. */
export function useRolledDraft<T extends object>(desk: Desk, name: string, blank: T) {
  const [first] = useState(newRequestId);
  const draft = useDraft<T & { seed: string }>(desk, name, { ...blank, seed: first });
  const setSeed = (seed: string) => draft.change({ seed } as Partial<T & { seed: string }>);
  useEffect(() => setSeed(draft.value.seed), []);
  return { ...draft, dice: { seed: draft.value.seed }, rollAgain: () => setSeed(newRequestId()) };
}

/** Throw a draft away, with an Undo. */
export function discard<T>(draft: Draft<T>, words: string): void {
  const { value } = draft;
  draft.clear();
  notify(words, { undo: { isOpen: () => true, run: async () => draft.change(value) } });
}

export function StartAgain<T>({ draft }: { draft: Draft<T> }) {
  return (
    <Button
      look="quiet"
      icon={RotateCcw}
      label="Start again"
      disabled={!draft.isStarted}
      onPress={() => discard(draft, "Started again.")}
    >
      <span class="start-again-words">Start again</span>
    </Button>
  );
}
