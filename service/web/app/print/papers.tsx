// Choosing the notes and places that become handouts.
import { useState } from "preact/hooks";
import type { common } from "/client/starkeeper.js";
import { Choices, Select } from "../../kit/choices.tsx";
import { Tag } from "../../kit/layout.tsx";
import { useLoad } from "../../kit/load.tsx";
import { Problem } from "../../kit/problems.tsx";
import { byName } from "../../kit/words.ts";
import { type Desk, nameOf, pack, ref } from "../desk/desk.ts";
import type { MapKind } from "../desk/map-parts.ts";
import { chartOf } from "../map/chart.ts";
import { useMap } from "./maps.tsx";
import type { Edition } from "./press.tsx";

const MOST_HANDOUTS = 200;

interface Paper {
  id: string;
  name: string;
  about?: string;
  isSecret: boolean;
}

export const packedRef = ({ kind, recordId }: common.View) => pack(kind, ref(recordId));

/** The notes, and the places on one map, that an edition may print. Only what is ticked becomes a handout. */
export function usePapers(desk: Desk, edition: Edition, hasMaps: boolean, first: { map?: string; ticked: string[] }) {
  const maps = useMap(desk, edition);
  const [mapId, setMapId] = useState(first.map);
  const offeredMaps = hasMaps ? maps.offered : [];
  const map = offeredMaps.find(({ recordId }) => recordId === mapId) ?? offeredMaps.at(-1);
  const loading = useLoad(
    async (signal) => (map ? { id: map.recordId, places: await placesOn(desk, map, signal) } : undefined),
    [map?.recordId, map && desk.versionOf(map.recordId)],
  );
  const isOffered = ({ isSecret }: Paper) => edition.hasSecrets || !isSecret;
  const noteViews = desk.all("Note");
  const notes = noteViews.map((view) => paperOf(desk, view)).filter(isOffered);
  const places = loading.value?.id === map?.recordId ? (loading.value?.places ?? []).filter(isOffered) : [];
  const [ticked, setTicked] = useState(first.ticked);
  const chosen = [...notes, ...places].map(({ id }) => id).filter((id) => ticked.includes(id));
  return {
    map,
    offeredMaps,
    setMapId,
    noteViews,
    notes,
    places,
    chosen,
    error: loading.error,
    tick: (among: Paper[], ids: string[]) =>
      setTicked([...ticked.filter((id) => !among.some((paper) => paper.id === id)), ...ids]),
  };
}

export type Papers = ReturnType<typeof usePapers>;

function paperOf(desk: Desk, view: common.View): Paper {
  return { id: view.recordId, name: nameOf(view), isSecret: desk.isGamekeeper && view.piece?.hidden === true };
}

async function placesOn(desk: Desk, map: common.View, signal: AbortSignal): Promise<Paper[]> {
  const kind = map.kind as MapKind;
  const chart = chartOf(kind, await desk.read(kind, map.recordId, signal));
  const papers = chart.clusters.flatMap((cluster) =>
    cluster.cells
      .flatMap(({ places }) => places)
      .map(({ id, label, position, knowledge }) => ({
        id,
        name: label,
        about: position,
        isSecret: chart.isHidden || cluster.isHidden || knowledge !== "CHART_KNOWLEDGE_KNOWN",
      })),
  );
  return papers.sort((one, other) => byName(one.name, other.name));
}

export function MapChoice({ papers: { map, offeredMaps, setMapId } }: { papers: Papers }) {
  if (!map || offeredMaps.length < 2) return null;
  const options = offeredMaps.map((view) => ({ value: view.recordId, label: nameOf(view) }));
  return <Select label="Map" options={options} value={map.recordId} onChange={setMapId} />;
}

export function PaperChoices({ papers }: { papers: Papers }) {
  const { notes, places, chosen, tick, error } = papers;
  const list = (label: string, among: Paper[]) => {
    const values = chosen.filter((id) => among.some((paper) => paper.id === id));
    const options = among.map(({ id, name, about, isSecret }) => ({
      value: id,
      label: name,
      help: about,
      aside: isSecret && <Tag tone="alert">Secret</Tag>,
    }));
    const most = MOST_HANDOUTS - chosen.length + values.length;
    return (
      among.length > 0 && (
        <Choices label={label} options={options} values={values} most={most} onChange={(ids) => tick(among, ids)} />
      )
    );
  };
  return (
    <>
      {list("Notes to hand out", notes)}
      {list("Places to hand out", places)}
      {error !== undefined && <Problem error={error} />}
    </>
  );
}
