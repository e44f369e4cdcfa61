import { FileUp } from "lucide";
import { useState } from "preact/hooks";
import type { common, onedice } from "/client/starkeeper.js";
import { Choice, type Option } from "../../kit/choices.tsx";
import { TextField } from "../../kit/fields.tsx";
import { OpenFile } from "../../kit/files.tsx";
import { Panel, Screen } from "../../kit/layout.tsx";
import { useLoad } from "../../kit/load.tsx";
import { Alert, Problem } from "../../kit/problems.tsx";
import { counted } from "../../kit/words.ts";
import { useDraft } from "../cast/draft.tsx";
import type { Desk } from "../desk/desk.ts";
import { gravestFirst, SPREADSHEETS, textOf, UNSAFE } from "../opening.ts";
import { type Chart, chartOf, type Knowledge } from "./chart.ts";
import { backToMaps, KeepMap, type NewMap } from "./keeping.tsx";
import { SHORT_KNOWLEDGE } from "./panels/knowledge.tsx";

const LONGEST_DRAFT = 200_000;
const MOST_PROBLEMS = 50;
const MOST_NAMES = 40;
const EXAMPLE = "Sector: Logres\n013 - The Maw - Black Hole [hidden]\n024 - Excalibur - F-V / M-VII 440A-1-3443";
const GRIDS: Option<onedice.ClusterGrid>[] = [
  { value: "CLUSTER_GRID_UNSPECIFIED", label: "As it says" },
  { value: "CLUSTER_GRID_SQUARE", label: "Squares" },
  { value: "CLUSTER_GRID_HEX", label: "Hexes" },
];

export default function Importing({ desk }: { desk: Desk }) {
  const draft = useDraft(desk, "map/import", { text: "" });
  const [text, setText] = useState(draft.value.text);
  const [grid, setGrid] = useState<onedice.ClusterGrid>("CLUSTER_GRID_UNSPECIFIED");
  const [knowledge, setKnowledge] = useState<Knowledge>("CHART_KNOWLEDGE_KNOWN");
  const type = (typed: string) => {
    setText(typed);
    if (typed && typed.length <= LONGEST_DRAFT) draft.change({ text: typed });
    else draft.clear();
  };
  const open = async (file: File) => {
    const opened = await textOf(file);
    if (opened !== undefined) type(opened);
  };
  const read = async (signal: AbortSignal) => {
    if (!text.trim()) return undefined;
    const { sector = {}, problems } = await desk.tryOut("onedice/sectors:import", { text, grid, knowledge }, signal);
    return { sector, problems, lines: text.split(/\r\n|[\r\n]/), chart: chartOf("onedice.StarSector", sector) };
  };
  const reading = useLoad(read, [text, grid, knowledge], 400);
  const found = reading.error ? undefined : reading.value;
  const unread = found?.problems.filter(({ warning }) => !warning).length;
  const isUnsafe = found?.problems.some(({ aboutSecrecy }) => aboutSecrecy);
  const isReady = found && reading.isCurrent && found.chart.places.length > 0;
  const make = async (): Promise<NewMap> => ({
    kind: "onedice.StarSector",
    value: { ...found?.sector, name: found?.chart.name },
  });
  return (
    <Screen title="Import a map" back={backToMaps(desk)}>
      <div class="columns">
        <Panel title="The map">
          <div>
            <OpenFile icon={FileUp} accept={`${SPREADSHEETS},.json`} onOpen={open}>
              Open a file
            </OpenFile>
          </div>
          <TextField
            label="Or paste it here"
            help="A line of codes (a SIR) for each place, a spreadsheet's cells, or an exported map."
            placeholder={EXAMPLE}
            rows={8}
            value={text}
            onChange={type}
          />
          <Choice label="Cells" options={GRIDS} value={grid} onChange={setGrid} />
          <Choice
            label="To players, an unmarked place is"
            options={SHORT_KNOWLEDGE}
            value={knowledge}
            onChange={setKnowledge}
          />
        </Panel>
        <Panel title="What was read">
          <Problem error={reading.error} />
          {isUnsafe && <Alert text={UNSAFE} />}
          <p role="status" aria-busy={!reading.isCurrent}>
            {found && !isUnsafe && found.chart.places.length > 0 && summaryOf(found.chart, found.sector)}
            {!text.trim() && "Nothing yet. Open a file, or paste some lines."}
          </p>
          {found && !isUnsafe && <WhoSeesWhat sector={found.sector} />}
          {found && <LineProblems problems={found.problems} lines={found.lines} />}
        </Panel>
      </div>
      <KeepMap
        desk={desk}
        verb={unread && isReady ? `Import, leaving out ${counted(unread, "line")}` : "Import the map"}
        make={isReady ? make : undefined}
        onKept={() => type("")}
      />
    </Screen>
  );
}

function placesIn(sector: onedice.StarSectorInput) {
  return (sector.clusters ?? []).flatMap(({ secrecy, systems = [], specialLocations = [] }) =>
    [...systems, ...specialLocations].map((place) => ({
      name: place.name || `cell ${place.cell ?? 0}`,
      isHidden: Boolean(sector.secrecy || secrecy || place.secrecy?.hidden),
      isKnown: !(sector.secrecy || secrecy || place.secrecy),
    })),
  );
}

/** With the names in front of them, the Gamekeeper can spot a secret whose mark was not understood. */
function WhoSeesWhat({ sector }: { sector: onedice.StarSectorInput }) {
  const places = placesIn(sector);
  return (
    <>
      <Names label="Known to players" places={places.filter(({ isKnown }) => isKnown)} />
      <Names label="Position only" places={places.filter(({ isKnown, isHidden }) => !isKnown && !isHidden)} />
      <Names label="Hidden" places={places.filter(({ isHidden }) => isHidden)} />
    </>
  );
}

function Names({ label, places }: { label: string; places: { name: string }[] }) {
  if (!places.length) return null;
  const names = places.slice(0, MOST_NAMES).map(({ name }) => name);
  if (places.length > MOST_NAMES) names.push(`and ${places.length - MOST_NAMES} more`);
  return (
    <p>
      <strong>{label}:</strong> {names.join(", ")}
    </p>
  );
}

function summaryOf(chart: Chart, sector: onedice.StarSectorInput): string {
  const hidden = placesIn(sector).filter(({ isHidden }) => isHidden);
  const all = `${counted(chart.places.length, "place")} in ${counted(chart.clusters.length, "cluster")}.`;
  return hidden.length ? `${all} ${hidden.length} hidden from players.` : all;
}

function LineProblems({ problems, lines }: { problems: common.Problem[]; lines: string[] }) {
  return (
    <ul class="stack" aria-label="Problems">
      {gravestFirst(problems)
        .slice(0, MOST_PROBLEMS)
        .map(({ line, message, warning }, place) => (
          <li key={place}>
            <p class="small">
              <strong>Line {line}:</strong> {lines[line - 1]?.slice(0, 200)}
            </p>
            <p class={warning ? "help" : "problem"}>{message}</p>
          </li>
        ))}
      {problems.length > MOST_PROBLEMS && <li class="muted">And {problems.length - MOST_PROBLEMS} more.</li>}
    </ul>
  );
}
