// What this browser remembers.
import { notify } from "./ui/notices.js";

const PREFIX = "starkeeper.";
const unsaved = new Map();

export function recall(name, otherwise) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
    notify("This browser's storage is full or switched off. Save your work to a file before you leave the page.", {
      alarm: true,
    });
  }
}

/** Call back when another tab changes something. */
export function onChangeElsewhere(name, callback) {
  addEventListener("storage", (event) => event.key === PREFIX + name && callback());
}
