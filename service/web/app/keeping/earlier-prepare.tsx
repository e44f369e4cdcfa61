// Release 0.1.0 showed its one game at `#/prepare`. A bookmark of it leads to that game, or else home.
import { useLoad, Waiting } from "../../kit/load.tsx";
import { addressOf, goInstead } from "../address.ts";
import { readGame } from "../desk/saved-games.ts";
import type { PageProps } from "../pages.ts";
import { adoptEarlierGame, EARLIER_GAME } from "./earlier-game.ts";

/** The section that each of its tabs became. Any other tab leads to the cast. */
const MOVED = new Map([
  ["map", "map"],
  ["forecast", "scenes"],
  ["rules", "rules"],
  ["homebrew", "rules"],
  ["print", "print"],
]);

export default function EarlierPrepare({ path: [tab = ""] }: PageProps) {
  useLoad(async (signal) => {
    await adoptEarlierGame();
    const game = await readGame(EARLIER_GAME).catch(() => undefined);
    if (!signal.aborted) goInstead(game ? addressOf("game", game.id, MOVED.get(tab) ?? "cast") : "#/");
  }, []);
  return <Waiting />;
}
