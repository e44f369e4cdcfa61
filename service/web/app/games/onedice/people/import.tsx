import { useCallback } from "preact/hooks";
import type { onedice } from "/client/starkeeper.js";
import { Select } from "../../../../kit/choices.tsx";
import { Screen, Tabs } from "../../../../kit/layout.tsx";
import { backToMakers } from "../../../cast/adding.tsx";
import { useDraft } from "../../../cast/draft.tsx";
import { Importer, type Reading, type Row } from "../../../cast/importing.tsx";
import type { Desk, Kind } from "../../../desk/desk.ts";
import type { MakerProps } from "../../things.ts";
import { Export } from "./export.tsx";
import { figuresOf, ranks, sentences } from "./words.ts";

const EXAMPLE = `Miner S 2, C 2, Q 2, H 6, D 6, Mv 10, Sk Bludgeon 1, Craft (Mining) 2 X 25

or

Name,Job,Strong,Clever,Quick,Skills,Weapons
Grey Asher,Bodyguard,3,1,2,Bruiser 2; Security 1,Laser Rifle`;

const SIDES = [
  {
    value: "",
    label: "As the text suggests",
    help: "Stat blocks are the Gamekeeper's, and a spreadsheet's rows are Adventurers.",
  },
  { value: "players", label: "Adventurers", help: "They have Stunt Points, and can be saved at 0 Health." },
  { value: "gamekeeper", label: "The Gamekeeper's", help: "They have no Stunt Points, and die at 0 Health." },
];

export default function Transfer({ desk, path: [part] }: MakerProps) {
  const isExport = part === "export";
  const tabs = [
    { to: desk.to("cast", "add", "onedice", "import"), label: "Import", isCurrent: !isExport },
    { to: desk.to("cast", "add", "onedice", "import", "export"), label: "Export", isCurrent: isExport },
  ];
  return (
    <Screen title="Import or export" back={backToMakers(desk, "onedice")}>
      <Tabs label="Import or export" tabs={tabs} />
      {isExport ? <Export desk={desk} /> : <Import desk={desk} />}
    </Screen>
  );
}

function row(kind: Kind, value: Parameters<typeof figuresOf>[0] & { name?: string }, what: string, more = ""): Row {
  return {
    kind,
    value,
    name: value.name || "No name",
    about: sentences(`${what}.`, figuresOf(value), more && `${more}.`),
  };
}

function characterRow(one: onedice.Character): Row {
  return row("onedice.Character", one, one.npc ? "The Gamekeeper's" : "Adventurer", ranks(one.skills));
}

function Import({ desk }: { desk: Desk }) {
  const draft = useDraft(desk, "onedice/import-side", { side: "" });
  const side = desk.isGamekeeper ? draft.value.side : "players";
  const read = useCallback(
    async (text: string, signal: AbortSignal): Promise<Reading> => {
      const npc = side ? side === "gamekeeper" : undefined;
      const { characters, ships, vehicles, problems } = await desk.tryOut(
        "onedice/statBlocks:parse",
        { text, npc },
        signal,
      );
      const rows = [
        ...characters.map(characterRow),
        ...ships.map((one) => row("onedice.Ship", one, "Ship")),
        ...vehicles.map((one) => row("onedice.Vehicle", one, "Vehicle")),
      ];
      return { rows, problems };
    },
    [desk, side],
  );
  const readPdf = useCallback(
    async (pdf: string, signal: AbortSignal): Promise<Reading> => {
      const reply = await desk.tryOut("onedice/sheets:read", { pdf, npc: side === "gamekeeper" }, signal);
      return { rows: reply.characters.map(characterRow), problems: reply.problems };
    },
    [desk, side],
  );
  return (
    <Importer
      desk={desk}
      name="onedice/import"
      help="Stat blocks of characters, ships and vehicles, as the book prints them. Or a spreadsheet's cells, under a row of headings with Strong, Clever and Quick among them. A workbook or a filled-in PDF sheet opens too."
      example={EXAMPLE}
      read={read}
      readPdf={readPdf}
    >
      {desk.isGamekeeper && (
        <Select label="Whose they are" options={SIDES} value={side} onChange={(side) => draft.change({ side })} />
      )}
    </Importer>
  );
}
