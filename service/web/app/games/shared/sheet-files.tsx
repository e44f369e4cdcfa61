// Importing and exporting for a game whose sheets have no text form but the API's own JSON.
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

const MOST_SHEETS = 100;
/** The fields under which the API's replies hold sheets. */
const HOLDERS = ["character", "characters", "ship", "ships", "vehicle", "vehicles", "records", "value"];

type Fields = Record<string, unknown>;

export interface Format {
  game: GameKey;
  person: Kind;
  craft: Kind;
  /** Fields that mark a sheet with no type as a craft's. */
  craftFields: string[];
  example: string;
}

function sheetsIn(json: unknown): Fields[] {
  if (Array.isArray(json)) return json.flatMap(sheetsIn);
  if (typeof json !== "object" || json === null) throw new Refusal("Something in this is not a sheet.");
  const held = HOLDERS.filter((field) => field in json).map((field) => (json as Fields)[field]);
  return held.length ? held.flatMap(sheetsIn) : [json as Fields];
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Refusal("This is not a whole file of sheets. Paste all of it, from its first bracket to its last.", {
      cause,
    });
  }
}

function kindOf(sheet: Fields, { person, craft, craftFields }: Format): Kind {
  if (typeof sheet["@type"] === "string") return kindIn(sheet as Packed);
  return craftFields.some((field) => field in sheet) ? craft : person;
}

/** Where a sheet was kept, and who could see it there, do not travel with it. */
function loose({ record: _, secrecy: __, ...sheet }: Fields): Fields {
  return sheet;
}

async function readSheets(desk: Desk, format: Format, text: string, signal: AbortSignal): Promise<Reading> {
  const sheets = sheetsIn(parsed(text));
  if (sheets.length > MOST_SHEETS) throw new Refusal(`Import ${MOST_SHEETS} sheets at most at a time.`);
  const lines = text.split(/\r\n|\r|\n/);
  const rows: Reading["rows"] = [];
  const problems: common.Problem[] = [];
  for (const sheet of sheets) {
    const kind = kindOf(sheet, format);
    const name = String(sheet.name || "No name");
    const line = lines.findIndex((words) => words.includes(JSON.stringify(name))) + 1 || 1;
    const refuse = (why: string) => problems.push({ line, message: `${name}: ${why}` } as common.Problem);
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
  const read = useCallback((text: string, signal: AbortSignal) => readSheets(desk, format, text, signal), [desk]);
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
        help="The Gamekeeper's notes are left out."
        options={cast.map((view) => ({ value: view.recordId, label: nameOf(view) }))}
        values={ids}
        onChange={setIds}
      />
    </Dialog>
  );
}
