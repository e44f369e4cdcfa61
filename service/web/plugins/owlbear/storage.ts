// This browser's private storage. None of it may go in Owlbear's metadata, which reaches everyone in the room.
import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { Seating } from "../shared/seat.ts";

/** `obrref` names the embedding site and the room, so no other site or room can read what is stored here. */
const PREFIX = `starkeeper.owlbear/${new URLSearchParams(location.search).get("obrref")}`;

/** A counter of changes to the storage. The popover and the background page are separate frames, and both write. */
const changes = signal(0);
addEventListener("storage", () => changes.value++);

function read(name: string): string | null {
  return localStorage.getItem(`${PREFIX}/${name}`);
}

function write(name: string, text: string): void {
  localStorage.setItem(`${PREFIX}/${name}`, text);
  changes.value = changes.peek() + 1;
}

export interface Kept<Value> {
  readonly now: ReadonlySignal<Value>;
  set(value: Value): void;
}

/** Return a stored value that both frames can watch and set. `usual` is its value until it is set. */
export function kept<Value>(name: string, usual: Value): Kept<Value> {
  const text = computed(() => {
    changes.value;
    try {
      return read(name);
    } catch {
      return null;
    }
  });
  return {
    now: computed(() => (text.value ? JSON.parse(text.value) : usual)),
    set: (value) => write(name, JSON.stringify(value)),
  };
}

/**
 * The id of the token whose context menu opened the popover. It is stored, because the popover may not have loaded yet.
 */
export const askedToken = kept("token", "");
export const showsResults = kept("results", true);

export function openSeating(): Seating {
  const storage = { read: () => read("seat"), write: (text: string) => write("seat", text) };
  const seating = new Seating(storage, { device: "Owlbear Rodeo", url: new URL("../..", location.href).href });
  effect(() => {
    changes.value;
    seating.reload();
  });
  return seating;
}
