// Copying a game to a table. Each copy has its original's id as its `externalId`, so that copying again skips it.
import { type common, type onedice, type Packed, Starkeeper } from "/client/starkeeper.js";
import { wordsFor } from "../../kit/problems.tsx";
import { withHomebrew } from "../api.ts";
import { allRecords } from "../club/records.ts";
import { kindIn, pack, unpacked } from "../desk/desk.ts";
import { withKeptPictures } from "../desk/pictures.ts";
import type { Value } from "../desk/references.ts";
import { isFields } from "../desk/references.ts";
import { RECORD } from "../desk/routes.ts";
import type { SavedGame, Thing } from "../desk/saved-games.ts";
import { isRefusal, nameIn } from "../desk/stand-ins.ts";
import { SCENE_KINDS } from "../encounters/kinds.ts";
import { hasCatalogueFoes, withFoesConcealed } from "../encounters/lineup.ts";
import type { Seat } from "../seats.ts";

/** Whose house rule or homebrew entry is used where both have one. With `none`, the game's are not copied. */
export type Precedence = "table" | "game" | "none";

export interface Copied {
  added: number;
  /** How many were there already. */
  skipped: number;
  refused: { name: string; why: string }[];
}

/** A table refuses to hide a campaign, because everyone knows the date. */
export const canBeHidden = ({ kind }: Thing) => !kind.endsWith(".Campaign");

export async function copyGame(game: SavedGame, seat: Seat, shown: string[], rules: Precedence, signal: AbortSignal) {
  const client = new Starkeeper({ key: seat.key, table: seat.tableId });
  if (rules !== "none") await addRules(client, game, rules, signal);
  const records = await allRecords(client, "", signal);
  const copies = copiesOf(game.things, records);
  const fresh = inOrder(await withKeptPictures(game.id, game.things)).filter(({ id }) => !copies.has(id));
  const copied: Copied = { added: 0, skipped: game.things.length - fresh.length, refused: [] };
  const copyOf = (thing: Thing) => {
    const prepared = withSceneConcealed(withCrewKept(withoutSecretMarkets(thing, game.things), shown));
    const { secrecy, ...value } = withIds(prepared, (id) => copies.get(id));
    const isPartlyShown = shown.includes(thing.id) && isFields(secrecy) && !secrecy.hidden;
    return pack(thing.kind, { ...value, secrecy: isPartlyShown ? secrecy : undefined, externalId: thing.id });
  };
  const stored: { thing: Thing; recordId: string; value: Packed }[] = [];
  for (const thing of fresh) {
    const value = copyOf(thing);
    const visibility = shown.includes(thing.id) || !canBeHidden(thing) ? "VISIBILITY_PUBLIC" : "VISIBILITY_GAMEKEEPER";
    try {
      const { id } = await client.call("tables/{tableId}/records", { value, visibility }, { signal });
      copies.set(thing.id, id);
      stored.push({ thing, recordId: id, value });
      copied.added++;
    } catch (error) {
      if (!isRefusal(error) || ["FORBIDDEN", "TABLE_ARCHIVED"].includes(error.reason)) throw error;
      const why = error.reason === "RECORD_NOT_FOUND" ? "It needs something that was not copied." : wordsFor(error);
      copied.refused.push({ name: nameIn(thing.value), why });
    }
  }
  for (const { thing, recordId, value } of stored) {
    // Where two things mention each other, the first was stored before the second had an id there.
    const linked = copyOf(thing);
    if (JSON.stringify(linked) !== JSON.stringify(value)) await client.update(RECORD, { recordId, value: linked });
    if (game.setAside?.includes(thing.id)) await client.update(RECORD, { recordId, setAside: true });
  }
  return copied;
}

/**
 * Map each thing that a table already has to its record's id. Other records are left out, or else any text that matched
 * their `externalId`, even an empty one, would be swapped for an id.
 */
function copiesOf(things: Thing[], records: common.StoredRecord[]): Map<string, string> {
  const ids = new Set(things.map(({ id }) => id));
  const pairs = records.map(({ id, value }) => [String(value?.externalId), id] as const);
  return new Map(pairs.filter(([original]) => ids.has(original)));
}

/**
 * Keep a ship's crew at full strength. A table does not count hidden officers, so ordinary hands stand in until they
 * are shown.
 */
function withCrewKept(thing: Thing, shown: string[]): Thing {
  if (thing.kind !== "onedice.Ship") return thing;
  const { crew, officers = [] } = thing.value as onedice.ShipInput;
  const ids = officers.map(({ character }) => character?.record?.id);
  if (!crew?.officers || ids.every((id) => !id || shown.includes(id))) return thing;
  const { officers: _, officersDown = 0, health = 0, ...uncounted } = crew;
  return { ...thing, value: { ...thing.value, crew: { ...uncounted, health: health + officersDown } } };
}

/** Take the worlds that have been hidden since a ship arrived out of its runs and jobs. */
function withoutSecretMarkets(thing: Thing, things: Thing[]): Thing {
  if (thing.kind !== "onedice.Ship") return thing;
  const { position, visit } = thing.value as onedice.ShipInput;
  const map = things.find(({ id }) => id === position?.mapId);
  if (!map || !visit?.neighbours) return thing;
  const chart = map.value as onedice.StarSectorInput & onedice.StarClusterInput;
  const open = chart.clusters?.filter(({ secrecy }) => !secrecy) ?? [chart];
  const known = open.flatMap(({ systems = [] }) => systems).filter(({ secrecy }) => !secrecy);
  const neighbours = visit.neighbours.filter(({ system }) => known.some(({ id }) => id === system?.id));
  return { ...thing, value: { ...thing.value, visit: { ...visit, neighbours } } };
}

/** Conceal the figures of a scene's catalogue foes, as starting it at a table does. */
function withSceneConcealed(thing: Thing): Thing {
  const isScene = SCENE_KINDS.some(({ kind }) => kind === thing.kind);
  return isScene && hasCatalogueFoes(thing.value) ? { ...thing, value: withFoesConcealed(thing.value) } : thing;
}

/** Return a thing's value with its ids swapped, both in references and in plain fields such as a ship's map. */
function withIds({ value: { record: _, ...value } }: Thing, swap: (text: string) => string | undefined): Value {
  return JSON.parse(JSON.stringify(value), (_, part) => (typeof part === "string" ? (swap(part) ?? part) : part));
}

/** Sort things so that each comes after the things that it mentions. */
function inOrder(things: Thing[]): Thing[] {
  const waiting = new Map(things.map((thing) => [thing.id, thing]));
  const ordered: Thing[] = [];
  const place = (id: string): undefined => {
    const thing = waiting.get(id);
    if (!thing) return;
    waiting.delete(id);
    withIds(thing, place);
    ordered.push(thing);
  };
  for (const { id } of things) place(id);
  return ordered;
}

async function addRules(client: Starkeeper, game: SavedGame, rules: Precedence, signal: AbortSignal): Promise<void> {
  const { table } = await client.get("tables/{tableId}", {}, { signal });
  const options = Object.entries(game.options).flatMap(([key, own]): Packed[] => {
    const kind = `${key}.Options`;
    const present = unpacked<Value>(table.options.find((packed) => kindIn(packed) === kind));
    const both = (rules === "table" ? combined(own, present) : combined(present, own)) as Value;
    return JSON.stringify(combined(present, both)) === JSON.stringify(present) ? [] : [pack(kind, both)];
  });
  if (options.length) await client.update("tables/{tableId}", { options }, { signal });
}

const isCatalogue = (list: unknown): list is { name: string }[] =>
  Array.isArray(list) && list.every((entry) => isFields(entry) && typeof entry.name === "string");

/** Merge two sets of options. Where both have the same rule, or an entry of the same name, `over` wins. */
function combined(under: unknown, over: unknown): unknown {
  if (isCatalogue(under) && isCatalogue(over)) return withHomebrew(under, over);
  if (Array.isArray(over) && !over.length) return under ?? over;
  if (!isFields(under) || !isFields(over)) return over ?? under;
  const fields = Object.keys({ ...under, ...over });
  return Object.fromEntries(fields.map((field) => [field, combined(under[field], over[field])]));
}
