// Reading sheets from a text in the API's JSON, with the line of each sheet that is refused.
import type { common, Packed } from "/client/starkeeper.js";
import { Refusal, wordsFor } from "../../../kit/problems.tsx";
import { api } from "../../api.ts";
import type { Reading, Row } from "../../cast/importing.tsx";
import { type Desk, type Kind, kindIn, pack, unpacked } from "../../desk/desk.ts";
import { isRefusal } from "../../desk/stand-ins.ts";
import { refuseOtherFormat } from "../../opening.ts";
import { GAMES, type GameKey } from "../games.ts";

/** The fields under which the API's replies hold sheets. */
const HOLDERS = ["character", "characters", "ship", "ships", "vehicle", "vehicles", "records", "value"];
const ABOUT_SECRECY = /hid(e|den)|secre|visib|reveal|conceal|private|public|gm.?only/i;

export type Fields = Record<string, unknown>;

/** How one game's sheets are read. */
export interface SheetReader {
  game: GameKey;
  /** The kinds of sheet that can be imported. */
  kinds: Kind[];
  /** The most sheets that one text may have. */
  most: number;
  /** Return the kind of a sheet that has no `@type`. */
  guessKind(sheet: Fields): Kind;
  /** Return a sheet without whatever ties it to the table that it came from. */
  detached(sheet: Fields): Fields;
  /** Describe a sheet, for the list of what was read. */
  about(sheet: Fields, kind: Kind): string;
}

function sheetsIn(json: unknown): Fields[] {
  if (Array.isArray(json)) return json.flatMap(sheetsIn);
  if (typeof json !== "object" || json === null) throw new Refusal("Something in this is not a sheet.");
  const fields = json as Fields;
  const held = HOLDERS.filter((field) => field in fields).map((field) => fields[field]);
  if (!held.length) return [fields];
  const { secrecy, ...others } = fields;
  const stray = Object.keys(others).find((field) => ABOUT_SECRECY.test(field));
  if (stray) throw new Refusal(`"${stray}" would hide nothing there. Give each sheet "secrecy": {"hidden": true}.`);
  return held.flatMap(sheetsIn).map((sheet) => (secrecy ? { ...sheet, secrecy } : sheet));
}

function parsed(text: string): unknown {
  if (text.startsWith("=== Sheet:")) throw new Refusal("This is a workbook. This game's sheets are read from JSON.");
  try {
    return JSON.parse(text.trim());
  } catch (cause) {
    const why = cause instanceof Error ? cause.message : "";
    const advice = "Paste all of the file, from its first bracket to its last.";
    throw new Refusal(`This is not whole JSON (${why}). ${advice}`, { cause });
  }
}

/** Read the sheets in a JSON text. If it has none and is in another tool's format, the refusal says only that. */
export async function readSheets(desk: Desk, reader: SheetReader, text: string, signal: AbortSignal): Promise<Reading> {
  let reading: Reading;
  try {
    reading = await checkSheets(desk, reader, text, signal);
  } catch (error) {
    if (error instanceof Refusal) await refuseOtherFormat(new Blob([text]));
    throw error;
  }
  if (!reading.rows.length) await refuseOtherFormat(new Blob([text]));
  return reading;
}

/** Have the server check each sheet and work out its figures. */
async function checkSheets(desk: Desk, reader: SheetReader, text: string, signal: AbortSignal): Promise<Reading> {
  const sheets = sheetsIn(parsed(text));
  if (sheets.length > reader.most) throw new Refusal(`Import at most ${reader.most} sheets at a time.`);
  const rows: Row[] = [];
  const problems: common.Problem[] = [];
  for (const [place, sheet] of sheets.entries()) {
    const kind = typeof sheet["@type"] === "string" ? kindIn(sheet as Packed) : reader.guessKind(sheet);
    const title = sheet.name ? String(sheet.name) : `Sheet ${place + 1}`;
    const refuse = (why: string) => problems.push(problemWith(text, sheet.name, `${title}: ${why}`));
    if (!reader.kinds.includes(kind)) {
      refuse(`This is not a sheet of ${GAMES[reader.game].name}.`);
      continue;
    }
    const given = reader.detached(sheet);
    // Only the Gamekeeper may write private notes.
    const allowed = desk.isGamekeeper ? given : { ...given, gamekeeperNotes: undefined };
    try {
      const request = { value: pack(kind, allowed), options: desk.packedOptions(kind) };
      const value = unpacked<Fields>((await api.call("edits:apply", request, { signal })).value);
      rows.push({ kind, value, name: String(value.name || "No name"), about: reader.about(value, kind) });
    } catch (error) {
      if (!isRefusal(error)) throw error;
      refuse(wordsFor(error));
    }
  }
  return { rows, problems };
}

/** Return a problem, placed on the first line that has this name, or else on line 1. */
function problemWith(text: string, name: unknown, message: string): common.Problem {
  const place = name ? text.split(/\r\n|\r|\n/).findIndex((line) => line.includes(JSON.stringify(name))) : 0;
  return { line: Math.max(place, 0) + 1, message, warning: false, sheet: "", aboutSecrecy: false };
}
