// Reading a saved game. Only its outline is checked here: a thing that the server refuses is kept, to be mended.
import { newRequestId } from "/client/starkeeper.js";
import { Refusal } from "../../kit/problems.tsx";
import { isFields, keptIn, type Value } from "../desk/references.ts";
import { type Entry, FORMAT, type NewGame, type Thing } from "../desk/saved-games.ts";
import { GAME_KEYS } from "../games/games.ts";
import { refuseOtherFormat, SPREADSHEETS } from "../opening.ts";
import { withOfficersLinked } from "./officers.ts";

/** The format of release 0.1.0: one OneDice game, whose ships held copies of their officers. */
const FIRST_FORMAT = "starkeeper-game-1";
const MOST_MEGABYTES = 50;
const MOST_THINGS = 2000;
const LONGEST_TITLE = 100;
const FOR_IMPORT = [...SPREADSHEETS.split(","), ".pdf"];
const IMPORT_IT =
  "That file is not a saved game. If it holds characters or a map, start a game or open a table, and import it under Cast or Map.";

/** The file is not a saved game, though it may be another tool's file. */
class NotAGame extends Refusal {}

function damaged(what: string): Refusal {
  return new Refusal(`That saved game is damaged: ${what}. Try an earlier copy.`);
}

export async function gameInFile(file: File): Promise<NewGame> {
  try {
    return gameInText(await textIn(file));
  } catch (error) {
    if (!(error instanceof NotAGame)) throw error;
    if (FOR_IMPORT.some((ending) => file.name.toLowerCase().endsWith(ending))) throw new Refusal(IMPORT_IT);
    await refuseOtherFormat(file);
    throw error;
  }
}

async function textIn(file: File): Promise<string> {
  if (file.size > MOST_MEGABYTES * 2 ** 20)
    throw new Refusal(`A saved game is under ${MOST_MEGABYTES} MB. That file is larger.`);
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new NotAGame("That file is not a saved game, or an editor has changed its encoding. Save it as UTF-8.");
  }
}

export function gameInText(text: string): NewGame {
  const saved = parsed(text);
  const { options = {}, setAside, alone, log } = saved;
  if (!Array.isArray(saved.things)) throw damaged("its characters, ships and maps are missing");
  if (saved.things.length > MOST_THINGS) throw damaged(`it holds over ${MOST_THINGS} things`);
  const things = saved.things.map(thingIn);
  if (new Set(things.map(({ id }) => id)).size < things.length) throw damaged("something is in it twice");
  const rules = saved.format === FIRST_FORMAT ? { onedice: options } : options;
  if (!isFields(rules) || !Object.values(rules).every(isFields)) throw damaged("its house rules cannot be read");
  const whole = saved.format === FIRST_FORMAT ? withOfficersLinked(things) : things;
  checkReferences(whole);
  const idsAmong = (listed: unknown) =>
    whole.map(({ id }) => id).filter((id) => Array.isArray(listed) && listed.includes(id));
  return {
    title: String(saved.title || "Tonight's game").slice(0, LONGEST_TITLE),
    game: GAME_KEYS.find((key) => key === saved.game) ?? "onedice",
    things: whole,
    setAside: idsAmong(setAside),
    alone: idsAmong(alone),
    options: rules,
    log: Array.isArray(log) ? log.filter(isEntry) : [],
  };
}

function parsed(text: string): Value {
  let saved: unknown;
  try {
    saved = JSON.parse(text);
  } catch (cause) {
    if (text.includes("starkeeper-game-") && cause instanceof Error) {
      throw damaged(`it is cut short, or an edit has broken its JSON (${cause.message})`);
    }
    throw new NotAGame("That file is not a saved game, or it is cut short.");
  }
  if (isFields(saved) && (saved.format === FORMAT || saved.format === FIRST_FORMAT)) return saved;
  if (isFields(saved) && String(saved.format).startsWith("starkeeper-game-")) {
    throw new Refusal("A newer Starkeeper saved that game. Ask whoever runs this server to upgrade it.");
  }
  if (isFields(saved) && "table" in saved && "events" in saved) {
    throw new Refusal("That file is the record of a table. Only a game that was kept in a browser opens here.");
  }
  throw new NotAGame("That file is not a game saved from Starkeeper.");
}

function thingIn(given: unknown, place: number): Thing {
  if (!isFields(given) || typeof given.kind !== "string" || !isFields(given.value)) {
    throw damaged(`entry ${place + 1} cannot be read`);
  }
  const id = typeof given.id === "string" && given.id ? given.id : newRequestId();
  const value = { ...given.value, record: { id, etag: newRequestId() } };
  return { id, kind: given.kind as Thing["kind"], value, isUnchecked: true };
}

/** Refuse a game in which a thing refers to one that is missing, or in the end to itself. */
function checkReferences(things: Thing[]): void {
  const inside = new Map(things.map(({ id, value: { record: _, ...parts } }) => [id, [...keptIn(parts).keys()]]));
  const sound = new Set<string>();
  const check = (id: string, holders: string[]) => {
    if (sound.has(id)) return;
    const held = inside.get(id);
    if (!held) throw damaged("something that is part of another thing is missing");
    if (holders.includes(id)) throw damaged("something in it is part of itself");
    for (const inner of held) check(inner, [...holders, id]);
    sound.add(id);
  };
  for (const { id } of things) check(id, []);
}

function isEntry(entry: unknown): entry is Entry {
  if (!isFields(entry) || typeof entry.summary !== "string") return false;
  const { time, trace = { lines: [], rolls: [] } } = entry;
  if (typeof time !== "number" || Number.isNaN(new Date(time).getTime()) || !isFields(trace)) return false;
  const hasLines = Array.isArray(trace.lines) && trace.lines.every((line) => typeof line === "string");
  return hasLines && Array.isArray(trace.rolls) && trace.rolls.every(isFields);
}
