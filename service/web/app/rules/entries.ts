// Homebrew entries, and the book's that they are copied from.
import type { common } from "/client/starkeeper.js";
import type { Outcome } from "../../kit/notify.ts";
import { Refusal } from "../../kit/problems.tsx";
import { listing } from "../../kit/words.ts";
import { api, once, withHomebrew } from "../api.ts";
import { type Kind, nameOf } from "../desk/desk.ts";
import type { Value } from "../desk/references.ts";
import { gameOf } from "../games/games.ts";
import { remembered } from "../remembered.ts";
import { changeOptions, optionsIn, type Rulebook, Unplayable } from "./rulebook.ts";
import { type Setting, summary, valueAt, valueIn, withValue } from "./settings.ts";

export type Entry = Value & { name: string };

/** One kind of homebrew in one rulebook. */
export interface Shelf {
  book: Rulebook;
  kind: common.HomebrewKind;
}

/** A refusal that belongs beside the entry's name. */
export class BadName extends Refusal {}

const MOST_SUMMED_UP = 4;

export const isSameName = (one: string, other: string): boolean => one.toLowerCase() === other.toLowerCase();

export function ownEntries({ book, kind }: Shelf, options = optionsIn(book)): Entry[] {
  return (valueAt(options, kind.field) ?? []) as Entry[];
}

export function booksEntries({ game }: Rulebook, catalog: string): Promise<Entry[]> {
  const route = `${game}/catalog/${catalog}`;
  const get = api.get.bind(api) as (route: string) => Promise<Record<string, Entry[]>>;
  return once(`rules/${route}`, async () => (await get(route))[catalog] ?? []);
}

/** Return the names in each catalogue that an entry's figures choose from, with this game's homebrew. */
export async function namesFor({ book, kind }: Shelf): Promise<Record<string, string[]>> {
  const settings = kind.settings.flatMap((setting) => [setting, ...setting.parts]);
  const used = book.homebrew.filter((other) => settings.some(({ catalog }) => catalog === other.catalog));
  const list = async (other: common.HomebrewKind) => {
    const entries = withHomebrew(await booksEntries(book, other.catalog), ownEntries({ book, kind: other }));
    return [other.catalog, entries.map(({ name }) => name)];
  };
  return Object.fromEntries(await Promise.all(used.map(list)));
}

export function copyOf({ settings, copied }: common.HomebrewKind, source: Entry): Entry {
  let copy: Value = {};
  for (const setting of settings) copy = withValue(copy, setting.field, valueIn(source, setting));
  for (const field of copied) copy = withValue(copy, field, source[field]);
  return { ...copy, name: `My ${source.name}` };
}

/** Return an entry's first few figures. */
export function figuresOf({ settings }: common.HomebrewKind, entry: Entry): string {
  const isFigure = (setting: Setting) =>
    setting.kind !== "SETTING_KIND_ROWS" && (setting.kind !== "SETTING_KIND_TEXT" || setting.pattern);
  const held = settings.filter((setting) => isFigure(setting) && valueIn(entry, setting));
  return summary(held.slice(0, MOST_SUMMED_UP), entry, " · ");
}

/**
 * For each homebrew entry, the name of the book's entry that it was copied from. Only the browser that made it knows
 * this.
 */
const sources = remembered<Record<string, string>>("homebrewSources", {});
const sourceKey = ({ book, kind }: Shelf, name: string) => book.desk.to(book.game, kind.catalog, name);

export function noteSource(shelf: Shelf, name: string, source: string): void {
  sources.update((before) => ({ ...before, [sourceKey(shelf, name)]: source }));
}

/**
 * Return the book's entry that a homebrew entry was copied from. If that is not known, guess the one with the longest
 * name that is part of `name`.
 */
export function sourceOf(shelf: Shelf, name: string, entries: readonly Entry[]): Entry | undefined {
  const noted = entries.find((entry) => entry.name === sources.value[sourceKey(shelf, name)]);
  const alike = entries.filter((entry) => name.toLowerCase().includes(entry.name.toLowerCase()));
  return noted ?? alike.sort((one, other) => other.name.length - one.name.length)[0];
}

/**
 * Add an entry, or change the one that is called `name`. `change` gets the entry as last saved, and deletes it by
 * returning `undefined`.
 */
export async function changeEntry(
  shelf: Shelf,
  name: string | undefined,
  change: (latest?: Entry) => Entry | undefined,
): Promise<Outcome> {
  const { book, kind } = shelf;
  const inBook = await booksEntries(book, kind.catalog);
  let lostName: string | undefined;
  const changed = (options: Value) => {
    const entries = ownEntries(shelf, options);
    const before = entries.find((entry) => entry.name === name);
    const after = change(before);
    if (after && entries.some((other) => other !== before && isSameName(other.name, after.name))) {
      throw new BadName(`Another ${kind.noun} of yours has that name. Choose another.`);
    }
    const edited = before ? entries.map((entry) => (entry === before ? after : entry)) : [...entries, after];
    const list = edited.filter((entry) => entry !== undefined);
    if (list.length > kind.maxItems) throw new Refusal(`There is room for only ${kind.maxItems}. Delete one first.`);
    const isLost = name !== undefined && ![...list, ...inBook].some((entry) => isSameName(entry.name, name));
    lostName = isLost ? name : undefined;
    const result = withValue(options, kind.field, list);
    if (isLost) refuseIfUsed(name, homebrewThatNames(shelf, name, result));
    return result;
  };
  try {
    return await changeOptions(book, changed);
  } catch (error) {
    if (error instanceof Unplayable && lostName) refuseIfUsed(lostName, await castThatNames(shelf, lostName));
    throw error;
  }
}

function refuseIfUsed(name: string, users: string[]): void {
  if (users.length) throw new BadName(`${name} is needed by ${listing(users)}. Take it off there first.`);
}

function homebrewThatNames(shelf: Shelf, name: string, options: Value): string[] {
  const { book } = shelf;
  const entries = book.homebrew.flatMap((kind) => ownEntries({ book, kind }, options));
  return entries.filter((entry) => mentions(entry, shelf.kind.namedIn, name)).map((entry) => entry.name);
}

async function castThatNames({ book: { desk, game }, kind }: Shelf, name: string): Promise<string[]> {
  const cast = desk.everything.filter((view) => view.piece && gameOf(view.kind) === game);
  const things = await Promise.all(cast.map((view) => desk.read(view.kind as Kind, view.recordId)));
  return cast.filter((_, place) => mentions(things[place], kind.namedIn, name)).map(nameOf);
}

/**
 * Whether one of these fields, at any depth, holds a name. It may be the field's value, an item of a list, a key, or an
 * object's `name`.
 */
function mentions(value: unknown, fields: readonly string[], name: string): boolean {
  if (typeof value !== "object" || value === null) return false;
  const holds = (part: unknown): boolean => {
    if (Array.isArray(part)) return part.some(holds);
    if (typeof part === "object" && part !== null) return holds("name" in part ? part.name : Object.keys(part));
    return typeof part === "string" && isSameName(part, name);
  };
  return Object.entries(value).some(
    ([field, part]) => (fields.includes(field) && holds(part)) || mentions(part, fields, name),
  );
}
