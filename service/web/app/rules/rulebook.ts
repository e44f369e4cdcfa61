// One game's house rules and homebrew at one desk: what can be changed, and how a change is saved.
import { type common, StarkeeperError } from "/client/starkeeper.js";
import type { Outcome } from "../../kit/notify.ts";
import { Refusal, wordsFor } from "../../kit/problems.tsx";
import { api, once } from "../api.ts";
import { type Desk, type OptionsOf, pack } from "../desk/desk.ts";
import { GameDesk } from "../desk/game-desk.ts";
import type { Value } from "../desk/references.ts";
import type { GameKey } from "../games/games.ts";

export interface Rulebook extends common.DescribeOptionsResponse {
  desk: Desk;
  game: GameKey;
}

/** A change that would leave something in the cast unplayable. */
export class Unplayable extends Refusal {}

export const describeOptions = (system: GameKey) =>
  once(`${system}/options`, () => api.get("{system}/options", { system }));

export const mayChange = ({ desk }: Rulebook): boolean => desk.mayManage;

export const optionsIn = ({ desk, game }: Rulebook): Value => desk.options(game);

export const addressIn = ({ desk, game }: Rulebook, ...parts: string[]): string => desk.to("rules", game, ...parts);

let lastSave: Promise<unknown> = Promise.resolve();

/** Each change waits for the one before, and starts from the latest that any device has saved. */
export function changeOptions(book: Rulebook, change: (before: Value) => Value): Promise<Outcome> {
  const saving = lastSave.then(() => save(book, change));
  lastSave = saving.catch(() => undefined);
  return saving;
}

async function save(book: Rulebook, change: (before: Value) => Value): Promise<Outcome> {
  const { desk, game } = book;
  const isInBrowser = desk instanceof GameDesk;
  // A table checks the options as it saves them, but a browser's game must ask.
  if (isInBrowser) await api.call("options:check", { options: pack(`${game}.Options`, change(optionsIn(book))) });
  try {
    return await desk.setOptions(game, (before) => change(before) as OptionsOf<GameKey>);
  } catch (error) {
    if (!(error instanceof StarkeeperError) || error.retryable) throw error;
    if (isInBrowser) throw new Unplayable(`That would leave one of the cast unplayable. ${refusalWords(error)}`);
    throw error.reason === "RECORD_IN_USE" ? new Unplayable(error.message) : error;
  }
}

/** Return an error's message without the field's path, to show beside that field. */
export function refusalWords(error: unknown): string {
  const [first] = error instanceof StarkeeperError ? error.violations : [];
  return first ? faultWords(first) : wordsFor(error);
}

export function faultWords({ description }: { description: string }): string {
  return description.replace(/^[a-z]\S* /, "This ");
}
