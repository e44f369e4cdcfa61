import { Download } from "lucide";
import { Button } from "../../kit/button.tsx";
import { saveFile } from "../../kit/files.tsx";
import { useLoad } from "../../kit/load.tsx";
import { notify } from "../../kit/notify.ts";
import { dayOf } from "../../kit/words.ts";
import { withKeptPictures } from "../desk/pictures.ts";
import { noteFiled, type SavedGame } from "../desk/saved-games.ts";

const LONGEST_STEM = 60;

export function saveJson(title: string, contents: object): void {
  const words = title
    .toLowerCase()
    .replace(/['’]/g, "")
    .match(/[\p{L}\p{N}]+/gu) ?? ["game"];
  const fileName = `${words.join("-").slice(0, LONGEST_STEM)}.starkeeper.json`;
  saveFile(new Blob([JSON.stringify(contents)], { type: "application/json" }), fileName);
  notify(`Saved ${fileName} with your downloads.`);
}

export function SaveToFile({ game, onSaved, isBare }: { game: SavedGame; onSaved(): unknown; isBare?: boolean }) {
  const save = async () => {
    const { format, title, setAside, alone, options, log } = game;
    const things = await withKeptPictures(game.id, game.things);
    saveJson(title, { format, title, game: game.game, things, setAside, alone, options, log });
    // The file has been saved, so it is no failure if the game has meanwhile been deleted from the browser.
    await noteFiled(game.id).then(onSaved, () => undefined);
  };
  if (isBare) return <Button look="quiet" icon={Download} label={`Save ${game.title} to a file`} onPress={save} />;
  return (
    <Button icon={Download} onPress={save}>
      Save to a file
    </Button>
  );
}

/** Whether the browser has promised not to clear the page's storage. It cannot on plain HTTP. */
export function useIsKept(): boolean {
  return useLoad(async () => navigator.storage?.persisted?.(), []).value === true;
}

export function filedWords({ filed, changed }: SavedGame): string {
  if (!filed) return "Never saved to a file.";
  return `Last saved to a file on ${dayOf(filed)}${changed > filed ? ", and changed since" : ""}.`;
}
