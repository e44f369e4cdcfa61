// Small values that are kept in `localStorage`. Every tab sees the others' changes.
import { type ReadonlySignal, signal } from "@preact/signals";
import { report } from "../kit/notify.ts";
import { Refusal } from "../kit/problems.tsx";

export interface Remembered<T> extends Pick<ReadonlySignal<T>, "value"> {
  /** Change the value, starting from what is stored now, which another tab may have written. */
  update(change: (before: T) => T): void;
}

/**
 * Call this only once for each name. Release 0.1.0 stored `seats`, `page`, `address` and `game`, so their formats must
 * not change.
 */
export function remembered<T>(name: string, otherwise: T): Remembered<T> {
  const key = `starkeeper.${name}`;
  const read = (fallback: T): T => {
    try {
      return JSON.parse(localStorage.getItem(key) ?? "null") ?? fallback;
    } catch {
      return fallback;
    }
  };
  const held = signal(read(otherwise));
  let isUnsaved = false;
  addEventListener("storage", (event) => {
    if (event.key === key) held.value = read(otherwise);
  });
  return {
    get value() {
      return held.value;
    },
    update(change) {
      // After a write has failed, what is stored is older than what is held.
      const value = change(isUnsaved ? held.peek() : read(held.peek()));
      held.value = value;
      try {
        if (value === null) localStorage.removeItem(key);
        else localStorage.setItem(key, JSON.stringify(value));
        isUnsaved = false;
      } catch {
        isUnsaved = true;
        report(new Refusal("This browser's storage is full or switched off, so it will forget this when you leave."));
      }
    },
  };
}

/** Return the name under which the draft at an address is remembered. */
export const draftName = (address: string): string => `draft.${address}`;

/** Remove the drafts of a game or a seat that is gone, given its address. They may hold its secrets. */
export function forgetDrafts(address: string): void {
  const prefix = `starkeeper.${draftName(address)}/`;
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(prefix)) localStorage.removeItem(key);
  } catch {
    // Storage is switched off, so it holds no drafts.
  }
}

/** The browser would not store a game or a picture. */
export class NotSaved extends Refusal {
  constructor(cause: unknown) {
    super("This browser's storage is full or switched off, so that was not saved.", { cause });
  }
}

/** Ask the browser not to clear the page's storage. A page on plain HTTP cannot ask. */
export function askToKeep(): void {
  navigator.storage?.persist?.();
}
