// A map as the screens use it: clusters of cells, and the places in each cell.
import type { onedice } from "/client/starkeeper.js";
import { enumWords } from "../../kit/words.ts";
import type { MapKind } from "../desk/map-parts.ts";
import { type Box, boxAround, CELL, Grid, positionOf, type Spot } from "./grid.ts";

export type Knowledge = Exclude<onedice.ChartKnowledge, "CHART_KNOWLEDGE_UNSPECIFIED">;
export type Whole = Partial<onedice.StarSector & onedice.StarCluster>;

/** A star system or a special location. */
export interface Place {
  id: string;
  /** Its name, or else what it is. */
  label: string;
  system?: onedice.StarSystem;
  location?: onedice.SpecialLocation;
  notes: string;
  knowledge: Knowledge;
  position: string;
}

export interface Cell extends Spot {
  cluster: number;
  cell: number;
  position: string;
  /** Its system comes first. */
  places: Place[];
}

export interface Cluster {
  number: number;
  name: string;
  notes: string;
  isHidden: boolean;
  cells: Cell[];
  box: Box;
  edges: { inner: string; border: string };
}

export interface Chart {
  name: string;
  notes: string;
  isHidden: boolean;
  grid: Grid;
  box: Box;
  clusters: Cluster[];
  /** By position. */
  cells: Map<string, Cell>;
  places: Place[];
}

export function kindWords(kind: onedice.LocationKind | undefined): string {
  return kind && kind !== "LOCATION_KIND_UNSPECIFIED" ? enumWords(kind, "LOCATION_KIND") : "Unknown location";
}

export const cellWords = (cell: Cell) => cell.places[0]?.label ?? `Cell ${cell.position}`;

/**
 * Return a cell's name in a request. It has a space, so that it is never taken for the id of a system that was once
 * there.
 */
export const cellInCall = ({ cluster, cell }: Cell) => `${cluster} ${cell}`;

function knowledgeOf({ secrecy }: onedice.StarSystem | onedice.SpecialLocation): Knowledge {
  if (!secrecy) return "CHART_KNOWLEDGE_KNOWN";
  return secrecy.hidden ? "CHART_KNOWLEDGE_HIDDEN" : "CHART_KNOWLEDGE_POSITION_ONLY";
}

function placesIn({ number: cluster, systems = [], specialLocations = [] }: Whole): Place[] {
  const placeOf = (thing: onedice.StarSystem | onedice.SpecialLocation, otherwise: string): Place => ({
    id: thing.id,
    label: thing.name || otherwise,
    notes: thing.notes ?? "",
    knowledge: knowledgeOf(thing),
    position: positionOf({ cluster, cell: thing.cell }),
  });
  return [
    ...systems.map((system) => ({
      ...placeOf(system, system.stars?.length ? "Unnamed system" : "Unsurveyed system"),
      system,
    })),
    ...specialLocations.map((location) => ({ ...placeOf(location, kindWords(location.kind)), location })),
  ];
}

function clusterOf(part: Whole, grid: Grid): Cluster {
  const { number = 0 } = part;
  const cells = Array.from({ length: grid.side ** 2 }, (_, place): Cell => {
    const address = { cluster: number, cell: place + 1 };
    return { ...address, ...grid.spot(number, address.cell), position: positionOf(address), places: [] };
  });
  return {
    number,
    name: part.name || (number ? `Cluster ${number}` : "Cluster"),
    notes: part.notes ?? "",
    isHidden: Boolean(part.secrecy),
    cells,
    box: boxAround(cells, CELL * (grid.hexes ? 0.58 : 0.5)),
    edges: grid.edges(cells),
  };
}

export function chartOf(kind: MapKind, whole: Whole): Chart {
  const parts: Whole[] = kind === "onedice.StarSector" ? (whole.clusters ?? []) : [{ ...whole, secrecy: undefined }];
  const grid = new Grid([whole, ...parts].some((part) => part.grid === "CLUSTER_GRID_HEX"));
  const clusters = parts.map((part) => clusterOf(part, grid));
  const cells = new Map(clusters.flatMap(({ cells }) => cells.map((cell) => [cell.position, cell] as const)));
  const places = parts.flatMap(placesIn);
  for (const place of places) cells.get(place.position)?.places.push(place);
  return {
    name: whole.name || parts[0]?.name || "Map",
    notes: whole.notes ?? "",
    isHidden: Boolean(whole.secrecy),
    grid,
    box: boxAround(cells.size ? [...cells.values()] : [{ x: 0, y: 0 }], CELL * 0.58),
    clusters,
    cells,
    places,
  };
}
