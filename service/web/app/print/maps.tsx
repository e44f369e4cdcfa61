// Star maps as an atlas, a picture or a poster.
import { useState } from "preact/hooks";
import type { common, onedice } from "/client/starkeeper.js";
import { Choices, Select } from "../../kit/choices.tsx";
import { Toggle } from "../../kit/fields.tsx";
import { useLoad } from "../../kit/load.tsx";
import { Problem } from "../../kit/problems.tsx";
import { type Desk, nameOf, ref } from "../desk/desk.ts";
import { MAP_KINDS } from "../desk/map-parts.ts";
import { type CastProps, refsTo } from "./chosen.tsx";
import { job } from "./job.ts";
import { chartEdition, type Edition, Press, useEdition } from "./press.tsx";

const SECTOR = "onedice.StarSector";
const MOST_SHIPS = 50;
const FORMS = [
  { value: "ATLAS_FORM_FULL", label: "Maps, tables and every system", help: "A whole sector takes over 100 pages." },
  { value: "ATLAS_FORM_MAPS", label: "Maps alone" },
  { value: "ATLAS_FORM_LISTING", label: "Tables of systems alone" },
  { value: "ATLAS_FORM_BLANK", label: "Empty grids to fill in" },
] as const;
const FORMATS = [
  { value: "STAR_MAP_FORMAT_PNG", label: "PNG, for a chat or a virtual tabletop" },
  {
    value: "STAR_MAP_FORMAT_TILED_PDF",
    label: "PDF, a poster over several sheets",
    help: "Each sheet says where it goes, and has marks to cut and join it by.",
  },
  { value: "STAR_MAP_FORMAT_PDF", label: "PDF, a poster on one large page" },
  { value: "STAR_MAP_FORMAT_SVG", label: "SVG, sharp at any size" },
] as const;
/** In points. */
const CELL_SIZES = [
  { value: "36", label: "13 mm (half an inch)", help: "Stars, without their names." },
  { value: "72", label: "25 mm (an inch)" },
  { value: "108", label: "38 mm (an inch and a half)" },
  { value: "144", label: "51 mm (two inches)" },
] as const;

/** Which map is printed, and how much of it. The players' edition has none that is hidden. */
export function useMap(desk: Desk, { hasSecrets }: Edition) {
  const all = desk.all(...MAP_KINDS).filter(({ setAside }) => !setAside);
  const offered = all.filter(({ piece }) => hasSecrets || !piece?.hidden);
  const [choice, setChoice] = useState<{ id?: string; clusters?: string[]; form?: onedice.AtlasForm }>({});
  const view = offered.find(({ recordId }) => recordId === choice.id) ?? offered.at(-1);
  const isSector = view?.kind === SECTOR;
  const { clusters = [], form = isSector && !clusters.length ? "ATLAS_FORM_MAPS" : "ATLAS_FORM_FULL" } =
    view?.recordId === choice.id ? choice : {};
  return {
    offered,
    view,
    clusters,
    form,
    isWithheld: offered.length < all.length,
    inCall: view && { [isSector ? "sector" : "cluster"]: ref(view.recordId), clusters: clusters.map(Number) },
    change: (part: typeof choice) =>
      setChoice({ ...(view?.recordId === choice.id && choice), id: view?.recordId, ...part }),
    open: (id: string) => setChoice({ id }),
  };
}

type ChosenMap = ReturnType<typeof useMap>;

const HIDDEN_MAP = "A map that is hidden from players is only in the Gamekeeper's edition.";

function MapFields({ desk, map, hasForms = true }: { desk: Desk; map: ChosenMap; hasForms?: boolean }) {
  const { offered, view, form, change, open } = map;
  if (!view) return null;
  const maps = offered.map((one) => ({ value: one.recordId, label: nameOf(one) }));
  return (
    <>
      {maps.length > 1 && <Select label="Map" options={maps} value={view.recordId} onChange={open} />}
      {hasForms && (
        <Select label="How much of it" options={FORMS} value={form} onChange={(to) => change({ form: to })} />
      )}
      {view.kind === SECTOR && <Clusters key={view.recordId} desk={desk} view={view} map={map} />}
    </>
  );
}

function Clusters({ desk, view: { recordId }, map }: { desk: Desk; view: common.View; map: ChosenMap }) {
  const sector = useLoad((signal) => desk.read(SECTOR, recordId, signal), [desk.versionOf(recordId)]);
  const options = (sector.value?.clusters ?? []).map(({ number, name = "" }) => ({
    value: String(number),
    label: `${number} ${name}`,
  }));
  return (
    <>
      <Problem error={sector.error} />
      <Choices
        label="Clusters"
        help="Tick none to print them all."
        options={options}
        values={map.clusters}
        onChange={(clusters) => map.change({ clusters })}
      />
    </>
  );
}

/** The ships that may be drawn on a map, and the box that says whether they are. */
function useShips({ cast }: CastProps, { hasSecrets }: Edition) {
  const [isDrawn, setDrawn] = useState(true);
  const offered = cast.filter(({ kind, known }) => kind === "onedice.Ship" && (hasSecrets || known === "all"));
  return {
    ships: isDrawn ? refsTo(offered.slice(0, MOST_SHIPS)) : [],
    box: offered.length > 0 && <Toggle label="Ships and their trails" value={isDrawn} onChange={setDrawn} />,
  };
}

export function Atlas(props: CastProps) {
  const { desk } = props;
  const edition = useEdition(desk);
  const map = useMap(desk, edition);
  const { ships, box } = useShips(props, edition);
  const [isHex, setHex] = useState(false);
  if (!map.inCall) {
    const grid = isHex ? "CLUSTER_GRID_HEX" : "CLUSTER_GRID_SQUARE";
    return (
      <Press desk={desk} edition={edition} job={job("onedice/sirs:print", { form: "ATLAS_FORM_BLANK", grid })}>
        <p class="muted">{map.isWithheld ? HIDDEN_MAP : "There is no map yet."} This is an empty grid to fill in.</p>
        <Toggle label="Hexes, not squares" value={isHex} onChange={setHex} />
      </Press>
    );
  }
  const request = { ...map.inCall, form: map.form, ships, edition: chartEdition(edition) } as const;
  return (
    <Press desk={desk} edition={edition} job={job("onedice/sirs:print", request)}>
      <MapFields desk={desk} map={map} />
      {box}
    </Press>
  );
}

export function MapPicture(props: CastProps) {
  const { desk } = props;
  const edition = useEdition(desk);
  const map = useMap(desk, edition);
  const { ships, box } = useShips(props, edition);
  const [format, setFormat] = useState<onedice.StarMapFormat>("STAR_MAP_FORMAT_PNG");
  const [margins, setMargins] = useState(true);
  const [gridLines, setGridLines] = useState(true);
  const [chosenSize, setSize] = useState<(typeof CELL_SIZES)[number]["value"]>();
  const isOneCluster = map.view?.kind !== SECTOR || map.clusters.length === 1;
  const size = chosenSize ?? (isOneCluster ? "144" : "72");
  const isTiled = format === "STAR_MAP_FORMAT_TILED_PDF";
  const hasPages = isTiled || format === "STAR_MAP_FORMAT_PDF";
  const onScreen = { ...map.inCall, ships, margins, gridLines, edition: chartEdition(edition) } as const;
  const file = job("onedice/maps:render", { ...onScreen, format, ...(isTiled && { cellSize: Number(size) }) });
  const picture = map.inCall && (hasPages ? file : { ...file, onScreen });
  return (
    <Press
      desk={desk}
      edition={edition}
      job={picture}
      advice={map.isWithheld ? HIDDEN_MAP : "Make a map first, under Map."}
    >
      <Select label="Kind of file" options={FORMATS} value={format} onChange={setFormat} />
      {isTiled && <Select label="Size of a cell" options={CELL_SIZES} value={size} onChange={setSize} />}
      <MapFields desk={desk} map={map} hasForms={false} />
      <Toggle label="Title and key" value={margins} onChange={setMargins} />
      <Toggle label="Cells and their numbers" value={gridLines} onChange={setGridLines} />
      {box}
    </Press>
  );
}
