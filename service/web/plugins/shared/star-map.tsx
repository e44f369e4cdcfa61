// Fetching star maps. They have OneDice's own calls, so this is the only file in the plugins that names a game.
import type { common, onedice } from "/client/starkeeper.js";
import { TextField } from "../../kit/fields.tsx";
import { Refusal } from "../../kit/problems.tsx";
import type { Connection } from "./connection.ts";

export interface StarMap {
  name: string;
  /** A PNG of what the players know. */
  picture: File;
  layout: onedice.LayOutStarMapResponse;
  isHexes: boolean;
}

const SECTOR = "onedice.StarSector";
const CLUSTER = "onedice.StarCluster";
const SHIP = "onedice.Ship";

export function starMapsIn(views: ReadonlyMap<string, common.View>): common.View[] {
  return [...views.values()].filter(({ kind }) => kind === SECTOR || kind === CLUSTER);
}

/** The field for choosing which of a sector's clusters to draw. A lone cluster gets no field. */
export function ClustersField(props: { view: common.View; value: string; onChange(text: string): void }) {
  const { view, ...field } = props;
  if (view.kind !== SECTOR) return null;
  return <TextField label="Clusters" help="Their numbers, such as 1, 2. Leave this empty for all." {...field} />;
}

function clustersIn(text: string): number[] {
  if (/[^\d\s,]/.test(text)) throw new Refusal("Give the clusters as numbers, such as 1, 2.");
  return text.match(/\d+/g)?.map(Number) ?? [];
}

/** Fetch the players' edition, with the party's ships on it. `clusters` is the text of a `ClustersField`. */
export async function fetchStarMap(connection: Connection, view: common.View, clusters: string): Promise<StarMap> {
  const stored = ({ recordId }: common.View) => ({ record: { id: recordId } });
  const isPartysShip = ({ kind, piece }: common.View) => kind === SHIP && piece?.party && !piece.concealed;
  const request: onedice.RenderStarMapRequest = {
    ...(view.kind === SECTOR ? { sector: stored(view), clusters: clustersIn(clusters) } : { cluster: stored(view) }),
    ships: [...connection.views.peek().values()].filter(isPartysShip).map(stored),
    edition: "CHART_EDITION_PLAYER",
    format: "STAR_MAP_FORMAT_PNG",
  };
  const layout = await connection.client.call("onedice/maps:layout", request);
  const { blob, fileName } = await connection.client.call("onedice/maps:render", request);
  return {
    name: (!view.piece?.hidden && view.piece?.name) || "Star map",
    picture: new File([blob], fileName, { type: blob.type }),
    layout,
    isHexes: layout.grid === "CLUSTER_GRID_HEX",
  };
}
