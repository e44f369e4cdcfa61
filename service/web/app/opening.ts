// Opening a file to import. The server turns a workbook into text, and recognises other tools' files.
import { type common, StarkeeperError } from "/client/starkeeper.js";
import { base64Of } from "../kit/files.tsx";
import { Refusal } from "../kit/problems.tsx";
import { askForReading, plainTextOf } from "../kit/text-files.tsx";
import { api } from "./api.ts";

export const SPREADSHEETS = ".xlsx,.xlsm,.xls,.ods,.csv,.tsv,.txt";
export const UNSAFE = "A line that may hide something was not read. Nothing can be added until it is mended.";
const MEGABYTE = 1_000_000;
const MOST_MEGABYTES = 8;

function isRefusedAs(error: unknown, reason: string): boolean {
  return error instanceof StarkeeperError && error.reason === reason;
}

/** Sort an import's problems: those that stop it, then the lines that were left out, then the warnings. */
export function gravestFirst(problems: readonly common.Problem[]): common.Problem[] {
  const gravity = ({ aboutSecrecy, warning }: common.Problem) => Number(aboutSecrecy) + Number(!warning);
  return [...problems].sort((one, other) => gravity(other) - gravity(one));
}

export function requireRoom(file: File, megabytes = MOST_MEGABYTES): void {
  if (file.size <= megabytes * MEGABYTE) return;
  throw new Refusal(`${file.name} is over ${megabytes} MB. Split it, and open one part at a time.`);
}

/**
 * Return a file's text, or `undefined` if the user cancels. `megabytes` is the limit for a file that is not a workbook.
 */
export async function textOf(file: File, megabytes = MOST_MEGABYTES): Promise<string | undefined> {
  requireRoom(file);
  const bytes = await file.arrayBuffer();
  const text = plainTextOf(bytes);
  if (text === undefined) {
    try {
      return (await api.call("files:read", { data: await base64Of(file) })).text;
    } catch (error) {
      if (!isRefusedAs(error, "NOT_TEXT")) throw error;
    }
  }
  requireRoom(file, megabytes);
  return text ?? askForReading(file.name, bytes);
}

/** Throw if the server recognises a file as another tool's. Call this for a file that could not be read. */
export async function refuseOtherFormat(file: Blob): Promise<void> {
  if (file.size > MOST_MEGABYTES * MEGABYTE) return;
  try {
    await api.call("files:read", { data: await base64Of(file) });
  } catch (error) {
    if (isRefusedAs(error, "OTHER_FORMAT")) throw error;
  }
}
