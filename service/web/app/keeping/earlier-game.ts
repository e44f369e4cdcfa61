// The one game that release 0.1.0 kept in this browser. The original in `localStorage` is never changed.
import { report } from "../../kit/notify.ts";
import { Refusal, wordsFor } from "../../kit/problems.tsx";
import { addGame } from "../desk/saved-games.ts";
import { remembered } from "../remembered.ts";
import { gameInText } from "./game-files.ts";

const EARLIER_GAME = "earlier";

const earlier = remembered<{ things?: unknown[]; options?: object } | undefined>("game", undefined);
const isAdopted = remembered("gameAdopted", false);

/**
 * Add the earlier game to this browser's games, once. Its id is fixed, so two tabs that do this at once add only one
 * game.
 */
export async function adoptEarlierGame(): Promise<void> {
  const { things = [], options = {} } = earlier.value ?? {};
  if (isAdopted.value || (!things?.length && !Object.keys(options ?? {}).length)) return;
  try {
    await addGame({ ...gameInText(JSON.stringify(earlier.value)), id: EARLIER_GAME });
    isAdopted.update(() => true);
  } catch (error) {
    report(new Refusal(`The game that you prepared before did not open, and is left as it was. ${wordsFor(error)}`));
  }
}
