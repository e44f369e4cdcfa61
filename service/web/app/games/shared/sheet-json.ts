// Finding the sheets in a text of JSON, and the lines that they are on.
import type { common } from "/client/starkeeper.js";
import { Refusal } from "../../../kit/problems.tsx";
import type { Reading } from "../../cast/importing.tsx";
import { refuseOtherFormat } from "../../opening.ts";

/** The fields under which the API's replies hold sheets. */
const HOLDERS = ["character", "characters", "ship", "ships", "vehicle", "vehicles", "records", "value"];
const ABOUT_SECRECY = /hid(e|den)|secre|visib|reveal|conceal|private|public|gm.?only/i;

export type Fields = Record<string, unknown>;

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

/**
 * Read the sheets in a JSON text. If there are none and the text is another tool's format, refuse with only that fact.
 */
export async function readJson(text: string, read: (sheets: Fields[]) => Promise<Reading>): Promise<Reading> {
  let reading: Reading;
  try {
    reading = await read(sheetsIn(parsed(text)));
  } catch (error) {
    if (error instanceof Refusal) await refuseOtherFormat(new Blob([text]));
    throw error;
  }
  if (!reading.rows.length) await refuseOtherFormat(new Blob([text]));
  return reading;
}

/** Return a problem, placed on the first line of the text that has this name. */
export function problemWith(text: string, name: unknown, message: string): common.Problem {
  const line = text.split(/\r\n|\r|\n/).findIndex((words) => words.includes(JSON.stringify(name))) + 1 || 1;
  return { line, message, warning: false, sheet: "", aboutSecrecy: false };
}
