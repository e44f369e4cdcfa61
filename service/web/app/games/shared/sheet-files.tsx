// The import and export screen for a game whose only text form for sheets is the API's JSON.
import { Download } from "lucide";
import { useCallback, useState } from "preact/hooks";
import { type common, type Packed, StarkeeperError } from "/client/starkeeper.js";
import { Button } from "../../../kit/button.tsx";
import { Choices } from "../../../kit/choices.tsx";
import { Dialog } from "../../../kit/dialog.tsx";
import { saveFile } from "../../../kit/files.tsx";
import { Screen } from "../../../kit/layout.tsx";
import { Refusal, wordsFor } from "../../../kit/problems.tsx";
import { api } from "../../api.ts";
import { backToMakers } from "../../cast/adding.tsx";
import { Importer, type Reading } from "../../cast/importing.tsx";
import { type Desk, type Kind, kindIn, nameOf, pack, unpacked } from "../../desk/desk.ts";
import { GAMES, type GameKey } from "../games.ts";
import { isTheirs } from "./access.ts";
import { type Fields, problemWith, readJson } from "./sheet-json.ts";

const MOST_SHEETS = 100;

export interface Format {
  game: GameKey;
  person: Kind;
  craft: Kind;
  /** Fields that mark a sheet with no type as a craft's. */
  craftFields: string[];
  example: string;
}

function kindOf(sheet: Fields, { person, craft, craftFields }: Format): Kind {
  if (typeof sheet["@type"] === "string") return kindIn(sheet as Packed);
  return craftFields.some((field) => field in sheet) ? craft : person;
}

/** Where a sheet was kept does not travel with it. Its secrecy does. */
function loose({ record: _, ...sheet }: Fields): Fields {
  return sheet;
}

async function readSheets(
  desk: Desk,
  format: Format,
  text: string,
  sheets: Fields[],
  signal: AbortSignal,
): Promise<Reading> {
  if (sheets.length > MOST_SHEETS) throw new Refusal(`Import ${MOST_SHEETS} sheets at most at a time.`);
  const rows: Reading["rows"] = [];
  const problems: common.Problem[] = [];
  for (const sheet of sheets) {
    const kind = kindOf(sheet, format);
    const name = String(sheet.name || "No name");
    const refuse = (why: string) => problems.push(problemWith(text, name, `${name}: ${why}`));
    if (kind !== format.person && kind !== format.craft) {
      refuse(`This is not a sheet of ${GAMES[format.game].name}.`);
      continue;
    }
    try {
      const request = { value: pack(kind, loose(sheet)), options: desk.packedOptions(kind) };
      const value = unpacked<Fields>((await api.call("edits:apply", request, { signal })).value);
      rows.push({ kind, value, name, about: value.npc ? "The Gamekeeper's." : `${kind.replace(/.*\./, "")}.` });
    } catch (error) {
      if (!(error instanceof StarkeeperError) || error.code !== 400) throw error;
      refuse(wordsFor(error));
    }
  }
  return { rows, problems };
}

export function SheetFiles({ desk, format }: { desk: Desk; format: Format }) {
  const [isExporting, setExporting] = useState(false);
  const read = useCallback(
    (text: string, signal: AbortSignal) => readJson(text, (sheets) => readSheets(desk, format, text, sheets, signal)),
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
      const { gamekeeperNotes: _, ...sheet } = loose({ ...(await desk.read(kind as Kind, recordId, signal)) });
      return pack(kind, await desk.withPictures(sheet));
    };
    const text = JSON.stringify(await Promise.all(chosen.map(read)), undefined, 2);
    saveFile(new Blob([text], { type: "application/json" }), `${game}-sheets.json`);
  };
  return (
    <Dialog title="Export" verb="Save the file" isIncomplete={!chosen.length} onSubmit={save} onClose={onClose}>
      <Choices
        label="Whose sheets"
        help="The Gamekeeper's notes are left out. Whoever is hidden stays hidden when the file is imported."
        options={cast.map((view) => ({ value: view.recordId, label: nameOf(view) }))}
        values={ids}
        onChange={setIds}
      />
    </Dialog>
  );
}
