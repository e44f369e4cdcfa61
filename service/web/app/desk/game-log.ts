// The entries of a browser's game's log. At a table, the server writes the log.
import { newRequestId } from "/client/starkeeper.js";
import type { Outcome } from "../../kit/notify.ts";
import { counted, listing } from "../../kit/words.ts";
import type { Change, Entry, SavedGame } from "./saved-games.ts";
import { nameIn } from "./stand-ins.ts";

const MOST_LINES = 60;
const MOST_ROLLS = 100;
const MOST_TOLD = 3;

export function entryFor(from: SavedGame, change: Change, trace: Outcome["trace"], told?: string): Entry {
  const entry = { step: newRequestId(), time: Date.now(), changed: change.things?.map(({ id }) => id) };
  const { lines = [], rolls = [] } = trace ?? {};
  if (!lines.length) return { ...entry, summary: changeWords(from, change) };
  const summary = told || ends(lines, MOST_TOLD).join(" ");
  return { ...entry, summary, trace: { lines: ends(lines, MOST_LINES), rolls: rolls.slice(0, MOST_ROLLS) } };
}

/** Shorten a long list of lines to its first line and its last few. */
function ends(lines: string[], most: number): string[] {
  return lines.length > most ? [...lines.slice(0, 1), "…", ...lines.slice(1 - most)] : lines;
}

function changeWords(from: SavedGame, { things = [], options, setAside, title }: Change): string {
  if (setAside) return "Changed what is put away.";
  if (title !== undefined) return `Renamed the game ${title}.`;
  if (options) return "Changed the house rules or the homebrew.";
  const before = new Map(from.things.map((thing) => [thing.id, thing]));
  const names = things.map(({ id, value }) => nameIn(value ?? before.get(id)?.value ?? {}));
  const what = names.length > MOST_TOLD ? `${names[0]} and ${counted(names.length - 1, "other")}` : listing(names);
  if (!things.length) return "Rolled dice.";
  if (things.every(({ value }) => !value)) return `Deleted ${what}.`;
  return things.some(({ id }) => before.has(id)) ? `Changed ${what}.` : `Added ${what}.`;
}
