// Fetching star maps. They have OneDice's own calls, so this is the only file in the plugins that names a game.
import type { common, onedice } from "/client/starkeeper.js";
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

export function hasClusters({ kind }: common.View): boolean {
  return kind === SECTOR;
}

/** Fetch the players' edition, with the party's ships on it. `clusters` chooses a sector's clusters by number. */
export async function fetchStarMap(connection: Connection, view: common.View, clusters?: number[]): Promise<StarMap> {
  const stored = ({ recordId }: common.View) => ({ record: { id: recordId } });
  const isPartysShip = ({ kind, piece }: common.View) => kind === SHIP && piece?.party && !piece.concealed;
  const request: onedice.RenderStarMapRequest = {
    ...(hasClusters(view) ? { sector: stored(view), clusters } : { cluster: stored(view) }),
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
