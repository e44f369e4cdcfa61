import { confirm } from "../../kit/dialog.tsx";
import { notify } from "../../kit/notify.ts";
import { withKeptPictures } from "../desk/pictures.ts";
import { addGame, deleteGame, listGames, noteFiled, type SavedGame } from "../desk/saved-games.ts";
import { gameInFile } from "./game-files.ts";
import { filedWords } from "./save-to-file.tsx";

async function unusedTitle(wanted: string): Promise<string> {
  const taken = new Set((await listGames()).map(({ title }) => title));
  let title = wanted;
  for (let number = 2; taken.has(title); number++) title = `${wanted} (${number})`;
  return title;
}

/** A file always opens as a new game, so that it replaces nothing. */
export async function openFile(file: File): Promise<SavedGame> {
  const contents = await gameInFile(file);
  const { id } = await addGame({ ...contents, title: await unusedTitle(contents.title) });
  const game = await noteFiled(id);
  notify(`Opened ${game.title}, as a new game in this browser.`);
  return game;
}

export async function duplicate(original: SavedGame): Promise<SavedGame> {
  const { id, title, game, setAside, alone, options, log } = original;
  const things = await withKeptPictures(id, original.things);
  const copy = await addGame({
    title: await unusedTitle(`${title} (copy)`),
    game,
    things,
    setAside,
    alone,
    options,
    log,
  });
  notify(`Made ${copy.title}.`);
  return copy;
}

/** Ask, and return whether the game was deleted. */
export async function askToDelete(game: SavedGame): Promise<boolean> {
  const consequence = `Everything in it goes from this browser, and cannot be brought back. ${filedWords(game)}`;
  if (!(await confirm(`Delete ${game.title}?`, consequence, "Delete the game"))) return false;
  await deleteGame(game.id);
  notify(`Deleted ${game.title}.`);
  return true;
}
