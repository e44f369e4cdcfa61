// The games that this browser keeps. Each change is one transaction on the latest copy, so tabs never overwrite each other.
import { createStore, del, get, update, values } from "idb-keyval";
import { type common, newRequestId } from "/client/starkeeper.js";
import { Refusal } from "../../kit/problems.tsx";
import { addressOf } from "../address.ts";
import type { GameKey } from "../games/games.ts";
import { askToKeep, forgetDrafts, NotSaved } from "../remembered.ts";
import type { Kind } from "./desk.ts";
import { dropPictures, keepPictures, withoutPictures } from "./pictures.ts";
import { keptIn, type Value } from "./references.ts";

export const FORMAT = "starkeeper-game-2";
const MOST_UNDOS = 20;
const MOST_ENTRIES = 300;

export interface Thing {
  id: string;
  kind: Kind;
  /** Its `record` holds its id, and an `etag` that changes whenever the thing does. */
  value: Value;
  /** True if it came from a file or an earlier release, and this server has not yet accepted it. */
  isUnchecked?: boolean;
}

/** One result in a game's log. */
export interface Entry {
  /** The ids of the things that it changed. */
  changed?: string[] | undefined;
  step: string;
  time: number;
  summary: string;
  trace?: Pick<common.Trace, "lines" | "rolls"> | undefined;
  isUndone?: boolean;
}

/** The changes of one step. A thing with no `value` is deleted. */
export interface Change {
  things?: (Omit<Thing, "value"> & { value?: Value | undefined })[];
  options?: SavedGame["options"];
  title?: string;
  setAside?: { id: string; isAside: boolean } | undefined;
}

export interface SavedGame {
  format: typeof FORMAT;
  id: string;
  title: string;
  /** The rules that it was started with. It may hold things of any game. */
  game: GameKey;
  /** When it last changed, in milliseconds since 1970. */
  changed: number;
  things: Thing[];
  /** The ids of the things that have been put away. */
  setAside?: string[];
  /** The ids of the scenes that its owner plays alone, with the Gamekeeper's secrets kept from them. */
  alone?: string[];
  options: { [Game in GameKey]?: object };
  /** How to take back each of the latest steps, the newest last. */
  undos: { step: string; change: Change }[];
  /** The latest results, the newest last. */
  log: Entry[];
  /** When it was last saved to a file. */
  filed?: number;
}

export type NewGame = Pick<SavedGame, "title" | "game"> & Partial<SavedGame>;

/** A change was based on something that has since been changed, by another tab or by a quicker action in this one. */
export class Overtaken extends Refusal {
  constructor() {
    super("This has just been changed, perhaps in another tab. Try again.");
  }
}

const store = createStore("starkeeper", "games");
const channel = new BroadcastChannel("starkeeper.games");

export const listGames = (): Promise<SavedGame[]> => values(store);

export const readGame = (id: string): Promise<SavedGame | undefined> => get(id, store);

/** Call back with a game's id whenever another tab changes it. */
export function watchGames(changed: (id: string) => void, signal: AbortSignal): void {
  channel.addEventListener("message", ({ data }) => changed(data), { signal });
}

/** Save a new game, and store its pictures separately. If a game with its `id` exists, that game is left as it is. */
export async function addGame(contents: NewGame): Promise<SavedGame> {
  const empty = { id: newRequestId(), options: {}, undos: [], log: [] };
  const [things, images] = withoutPictures(contents.things ?? []);
  const game: SavedGame = { ...empty, ...contents, things, format: FORMAT, changed: Date.now() };
  askToKeep();
  await keepPictures(game, images);
  return write(game.id, (already) => already ?? game);
}

export function noteFiled(id: string): Promise<SavedGame> {
  return write(id, (found) => ({ ...existing(found), filed: Date.now() }));
}

export function noteAlone(id: string, sceneId: string, isAlone: boolean): Promise<SavedGame> {
  return write(id, (found) => {
    const others = (existing(found).alone ?? []).filter((one) => one !== sceneId);
    return { ...existing(found), alone: isAlone ? [...others, sceneId] : others };
  });
}

export async function deleteGame(id: string): Promise<void> {
  await del(id, store);
  await dropPictures(id);
  forgetDrafts(addressOf("game", id));
  channel.postMessage(id);
}

async function write(id: string, next: (latest: SavedGame | undefined) => SavedGame): Promise<SavedGame> {
  let saved: SavedGame | undefined;
  const keep = (latest: SavedGame | undefined) => {
    saved = next(latest);
    return saved;
  };
  try {
    await update(id, keep, store);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new NotSaved(error);
  }
  channel.postMessage(id);
  return saved as SavedGame;
}

function existing(game: SavedGame | undefined): SavedGame {
  if (!game) throw new Refusal("This game has been deleted, in another tab.");
  return game;
}

export const etagOf = (thing: Thing | undefined) => (thing?.value.record as { etag?: string } | undefined)?.etag;

export function isEmpty({ things, options, setAside, title }: Change): boolean {
  return !things?.length && !options && !setAside && title === undefined;
}

/**
 * Make a change, log it and record how to undo it. Throw `Overtaken` if anything that it changes is no longer as in
 * `from`.
 */
export function changeGame(from: SavedGame, change: Change, entry: Entry): Promise<SavedGame> {
  return write(from.id, (found) => {
    const latest = existing(found);
    const log = [...latest.log, entry].slice(-MOST_ENTRIES);
    if (isEmpty(change)) return { ...latest, log };
    const thingIn = (game: SavedGame, id: string) => game.things.find((thing) => thing.id === id);
    const hasMoved = ({ id }: { id: string }) => etagOf(thingIn(from, id)) !== etagOf(thingIn(latest, id));
    const rulesHaveMoved = change.options && JSON.stringify(from.options) !== JSON.stringify(latest.options);
    if (rulesHaveMoved || change.things?.some(hasMoved)) throw new Overtaken();
    const reverse: Change = {
      things: change.things?.map(({ id, kind }) => ({ id, kind, ...thingIn(latest, id) })),
      options: change.options && latest.options,
      title: change.title && latest.title,
      setAside: change.setAside && { ...change.setAside, isAside: !change.setAside.isAside },
    };
    const undos = [...latest.undos, { step: entry.step, change: reverse }].slice(-MOST_UNDOS);
    const next = applied(latest, change);
    if (lacksWhatItHolds(next)) throw new Overtaken();
    return { ...next, undos, log };
  });
}

/**
 * Whether a thing refers to one that is gone, as when one tab deletes someone while another puts them aboard a ship.
 */
function lacksWhatItHolds({ things }: SavedGame): boolean {
  const ids = new Set(things.map(({ id }) => id));
  return [...keptIn(things.map(({ value }) => value)).keys()].some((id) => !ids.has(id));
}

export function undoStep(id: string, step: string): Promise<SavedGame> {
  return write(id, (found) => {
    const latest = existing(found);
    const last = latest.undos.at(-1);
    if (last?.step !== step) throw new Refusal("That cannot be taken back, because something else has changed since.");
    const log = latest.log.map((entry) => (entry.step === step ? { ...entry, isUndone: true } : entry));
    return { ...applied(latest, last.change), undos: latest.undos.slice(0, -1), log };
  });
}

function applied(game: SavedGame, change: Change): SavedGame {
  const things = new Map(game.things.map((thing) => [thing.id, thing]));
  for (const { id, value, ...rest } of change.things ?? []) {
    if (value) things.set(id, { ...rest, id, value: { ...value, record: { id, etag: newRequestId() } } });
    else things.delete(id);
  }
  const { title = game.title, options = game.options } = change;
  const setAside = (game.setAside ?? []).filter((id) => id !== change.setAside?.id);
  if (change.setAside?.isAside) setAside.push(change.setAside.id);
  return { ...game, title, options, setAside, things: [...things.values()], changed: Date.now() };
}
