import { Download, EyeOff, Layers, ListChecks, Printer, Trash2 } from "lucide";
import { useState } from "preact/hooks";
import type { onedice } from "/client/starkeeper.js";
import { Button, LinkButton } from "../../../kit/button.tsx";
import { Choice, type Option } from "../../../kit/choices.tsx";
import { ask, confirm, Dialog } from "../../../kit/dialog.tsx";
import { Toggle } from "../../../kit/fields.tsx";
import { saveFile } from "../../../kit/files.tsx";
import { notify } from "../../../kit/notify.ts";
import { counted } from "../../../kit/words.ts";
import { goInstead } from "../../address.ts";
import { MAP_KINDS } from "../../desk/map-parts.ts";
import { cellWords, type Knowledge } from "../chart.ts";
import { knowledgeWords } from "../codes.ts";
import { Legend } from "../drawing/legend.tsx";
import { positionOf } from "../grid.ts";
import type { MapProps } from "../stage.ts";
import { PlaceLinks } from "./cluster.tsx";
import { MarkButtons, ShowMap, tally } from "./knowledge.tsx";
import { PrivateNotes, Relabel } from "./relabel.tsx";
import { SidePanel } from "./side-panel.tsx";

const FORMATS: Option<onedice.SectorFileFormat>[] = [
  { value: "SECTOR_FILE_FORMAT_JSON", label: "Everything", help: "A JSON file, to keep or to import again." },
  { value: "SECTOR_FILE_FORMAT_CSV", label: "A spreadsheet", help: "A CSV file, with a row for each place." },
  {
    value: "SECTOR_FILE_FORMAT_SIR",
    label: "Plain text",
    help: "A line of codes (a SIR) for each place, with no orbits.",
  },
];

export function AboutMap(props: MapProps & { isOpen: boolean }) {
  const { map, chart, mayEdit, isOpen } = props;
  const { desk } = map;
  const systems = chart.places.filter(({ system }) => system).length;
  const about = `${counted(systems, "system")} and ${counted(chart.places.length - systems, "special location")}`;
  const unplaced = chart.places.filter(({ position }) => !chart.cells.has(position));
  const remove = async () => {
    if (!(await confirm(`Delete ${chart.name}?`, "Every place on it goes too, with its private notes.", "Delete")))
      return;
    notify(`Deleted ${chart.name}.`, await desk.remove(map.id));
    goInstead(desk.to("map", "all"));
  };
  return (
    <SidePanel title="This map" about={about} closeTo={isOpen ? map.to() : undefined}>
      <p class="muted">
        {mayEdit ? "Tap a place to read, edit or reveal it, or an empty cell to add one." : "Tap a place to read it."}
      </p>
      <PrivateNotes notes={chart.notes} />
      <ShipList {...props} />
      {mayEdit && <PlayersKnowledge {...props} />}
      {unplaced.length > 0 && (
        <div>
          <h3 class="caption">In no cell</h3>
          <PlaceLinks map={map} places={unplaced} />
        </div>
      )}
      <h3 class="caption">The whole map</h3>
      <div class="row">
        {mayEdit && <Relabel map={map} of={chart} />}
        <LinkButton icon={Printer} to={desk.to("print")}>
          Print
        </LinkButton>
        <Button icon={Download} onPress={() => void ask((close) => <Export {...props} onClose={close} />)}>
          Export
        </Button>
        {(mayEdit || desk.all(...MAP_KINDS).length > 1) && (
          <LinkButton icon={Layers} to={desk.to("map", "all")}>
            {mayEdit ? "Other maps, or a new one" : "Other maps"}
          </LinkButton>
        )}
        {mayEdit && <Button icon={Trash2} label={`Delete ${chart.name}`} onPress={remove} />}
      </div>
      {chart.clusters.length > 1 && (
        <details>
          <summary>Clusters</summary>
          <ul class="map-links">
            {chart.clusters.map(({ number, name }) => (
              <li key={number}>
                <a href={map.to("cluster", String(number))}>{name}</a>
              </li>
            ))}
          </ul>
        </details>
      )}
      <details>
        <summary>What the symbols mean</summary>
        <Legend {...props} />
      </details>
    </SidePanel>
  );
}

function ShipList({ map, chart, ships, mayEdit }: MapProps) {
  const found = ships.flatMap((ship) => {
    const cell = ship.position && chart.cells.get(positionOf(ship.position));
    return cell ? [{ ...ship, cell }] : [];
  });
  if (!found.length) {
    const advice = ships.length ? "To put one on it, tap where it should start." : "Add one in the Cast.";
    return mayEdit ? <p class="muted">No ship is on this map. {advice}</p> : null;
  }
  return (
    <div>
      <h3 class="caption">Ships</h3>
      <ul class="map-links one-column">
        {found.map(({ id, name, cell }) => (
          <li key={id}>
            <a href={map.to("cell", cell.position)}>
              {name}, at {cellWords(cell)}
            </a>
          </li>
        ))}
      </ul>
    </div>
  );
}

function PlayersKnowledge({ map, chart }: MapProps) {
  const markAll = async (knowledge: Knowledge) => {
    const words = knowledgeWords(knowledge);
    const warning = "This replaces what players know of every place, even those that they have visited.";
    if (!(await confirm(`Make every place ${words}?`, warning, "Mark them all"))) return;
    await map.reveal({ everything: true, knowledge }, `Every place is now ${words}.`);
  };
  const hide = () =>
    map.reveal({ map: true, knowledge: "CHART_KNOWLEDGE_HIDDEN" }, "The map is now hidden from players.");
  return (
    <>
      <div>
        <h3 class="caption">What players know</h3>
        <p>
          {chart.isHidden && "They cannot see this map yet. "}
          {tally(chart.places)}
        </p>
      </div>
      <div class="row">
        {chart.isHidden ? (
          <ShowMap map={map} />
        ) : (
          <Button icon={EyeOff} onPress={hide}>
            Hide the map
          </Button>
        )}
        <LinkButton icon={ListChecks} to={map.to("mark")}>
          Mark many
        </LinkButton>
      </div>
      <MarkButtons label="Make every place" onMark={markAll} />
    </>
  );
}

function Export({ map, chart, showsSecrets, onClose }: MapProps & { onClose(): void }) {
  const [format, setFormat] = useState<onedice.SectorFileFormat>("SECTOR_FILE_FORMAT_JSON");
  const [isForPlayers, setForPlayers] = useState(!showsSecrets);
  const save = async (signal: AbortSignal) => {
    const edition = isForPlayers ? "CHART_EDITION_PLAYER" : undefined;
    const { reply } = await map.desk.call("onedice/sectors:export", { ...map.inCall, format, edition }, signal);
    saveFile(reply.blob, reply.fileName);
  };
  return (
    <Dialog title="Export the map" verb="Save the file" onSubmit={save} onClose={onClose}>
      <Choice label="What to save" options={FORMATS} value={format} onChange={setFormat} />
      {showsSecrets && !chart.isHidden && (
        <Toggle
          label="Only what players know"
          help="Otherwise it has your notes and every hidden place."
          value={isForPlayers}
          onChange={setForPlayers}
        />
      )}
    </Dialog>
  );
}
