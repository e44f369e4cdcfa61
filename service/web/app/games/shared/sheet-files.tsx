// The import and export screen for a game whose only text form for sheets is the API's JSON.
import { Download } from "lucide";
import { useCallback, useState } from "preact/hooks";
import type { common } from "/client/starkeeper.js";
import { Button } from "../../../kit/button.tsx";
import { Choices } from "../../../kit/choices.tsx";
import { Dialog } from "../../../kit/dialog.tsx";
import { saveFile } from "../../../kit/files.tsx";
import { Screen } from "../../../kit/layout.tsx";
import { backToMakers } from "../../cast/adding.tsx";
import { Importer } from "../../cast/importing.tsx";
import { type Desk, type Kind, nameOf, pack } from "../../desk/desk.ts";
import type { GameKey } from "../games.ts";
import { isTheirs } from "./access.ts";
import { type Fields, readSheets, type SheetReader } from "./sheet-json.ts";

const MOST_SHEETS = 100;

export interface Format {
  game: GameKey;
  person: Kind;
  craft: Kind;
  /** A sheet with no `@type` is a craft's if it has any of these fields. */
  craftFields: string[];
  example: string;
}

/** Return a sheet without its record's id. Its secrecy stays. */
function detached({ record: _, ...sheet }: Fields): Fields {
  return sheet;
}

function readerFor({ game, person, craft, craftFields }: Format): SheetReader {
  return {
    game,
    kinds: [person, craft],
    most: MOST_SHEETS,
    guessKind: (sheet) => (craftFields.some((field) => field in sheet) ? craft : person),
    detached,
    about: ({ npc }, kind) => (npc ? "The Gamekeeper's." : `${kind.replace(/.*\./, "")}.`),
  };
}

export function SheetFiles({ desk, format }: { desk: Desk; format: Format }) {
  const [isExporting, setExporting] = useState(false);
  const read = useCallback(
    (text: string, signal: AbortSignal) => readSheets(desk, readerFor(format), text, signal),
    [desk],
  );
  const cast = desk.all(format.person, format.craft).filter((view) => isTheirs(view, desk));
  const button = cast.length > 0 && (
    <Button icon={Download} onPress={() => setExporting(true)}>
      Export
    </Button>
  );
  return (
    <Screen title="Import or export" back={backToMakers(desk, format.game)} actions={button}>
      <Importer
        desk={desk}
        name={`${format.game}/import`}
        help="A file that Starkeeper exported, or sheets in JSON from a program that uses it."
        example={format.example}
        accept=".json,.txt"
        read={read}
      />
      {isExporting && <Export desk={desk} game={format.game} cast={cast} onClose={() => setExporting(false)} />}
    </Screen>
  );
}

function Export({ desk, game, cast, onClose }: { desk: Desk; game: GameKey; cast: common.View[]; onClose(): void }) {
  const [ids, setIds] = useState(cast.filter(({ piece }) => !piece?.concealed).map(({ recordId }) => recordId));
  const chosen = cast.filter(({ recordId }) => ids.includes(recordId));
  const save = async (signal: AbortSignal) => {
    const read = async ({ kind, recordId }: common.View) => {
      const { gamekeeperNotes: _, ...sheet } = detached({ ...(await desk.read(kind as Kind, recordId, signal)) });
      return pack(kind, await desk.withPictures(sheet));
    };
    const text = JSON.stringify(await Promise.all(chosen.map(read)), undefined, 2);
    saveFile(new Blob([text], { type: "application/json" }), `${game}-sheets.json`);
  };
  return (
    <Dialog title="Export" verb="Save the file" isIncomplete={!chosen.length} onSubmit={save} onClose={onClose}>
      <Choices
        label="Whose sheets"
        help="Private notes are left out. A hidden sheet stays hidden when the file is imported."
        options={cast.map((view) => ({ value: view.recordId, label: nameOf(view) }))}
        values={ids}
        onChange={setIds}
      />
    </Dialog>
  );
}
