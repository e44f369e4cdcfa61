// Creating maps, which Foundry calls scenes.
import { Refusal } from "../../../kit/problems.tsx";
import type { StarMap } from "../../shared/star-map.tsx";
import { iconPath } from "../documents/icons.ts";

const NIGHT_SKY = "#0a1120";
const FIRST_LEVEL = "defaultLevel0000";
const SMALLEST_CELL = 20;

type MapData = Scene.CreateData & { name: string };

export async function createMap(data: MapData, src: string | null = null): Promise<Scene.Stored> {
  // Version 14 keeps a scene's picture in its levels, and drops 13's `background`.
  const backdrop =
    game.release.generation >= 14
      ? { levels: [{ _id: FIRST_LEVEL, name: data.name, background: { src, color: NIGHT_SKY } }] }
      : { background: { src }, backgroundColor: NIGHT_SKY };
  const map = await Scene.create({ padding: 0, tokenVision: false, ...data, ...backdrop });
  if (!map) throw new Refusal("Foundry did not make the scene.");
  return map;
}

export async function createStarMap({ name, picture, layout, isHexes }: StarMap): Promise<Scene.Stored> {
  // The file gets a new name each time, because browsers cache pictures and the map may have changed.
  const file = new File([picture], `star-map-${Date.now()}.png`, { type: picture.type });
  const { implementation: files } = foundry.applications.apps.FilePicker;
  const upload = await files.upload("data", `worlds/${game.world.id}`, file, {}, { notify: false });
  if (!upload || !("path" in upload))
    throw new Refusal("Foundry did not store the picture. Check that you have permission to upload files.");
  const { width, height, cellSize, systems } = layout;
  const type = isHexes ? hexesFor(layout) : CONST.GRID_TYPES.SQUARE;
  const grid = { type, size: Math.max(cellSize, SMALLEST_CELL), distance: 1, units: "cells", alpha: 0 };
  const notes = systems.map(({ x, y, name, position }) => ({
    x: Math.round(x),
    y: Math.round(y),
    text: name || position,
    texture: { src: iconPath("star") },
  }));
  return createMap({ name, width, height, grid, notes }, upload.path);
}

/**
 * Return the hex grid that has a centre in the picture's first cell. Foundry has two flat-topped grids, half a cell
 * apart.
 */
function hexesFor({ cellSize, offsetX, offsetY, hexOffset }: StarMap["layout"]) {
  const x = offsetX + cellSize / Math.sqrt(3);
  const y = offsetY + (hexOffset === "HEX_OFFSET_ODD_Q" ? cellSize / 2 : cellSize);
  const centre = new foundry.grid.HexagonalGrid({ size: cellSize, columns: true, even: true }).getCenterPoint({ x, y });
  const fitsEven = Math.hypot(centre.x - x, centre.y - y) < cellSize / 4;
  return fitsEven ? CONST.GRID_TYPES.HEXEVENQ : CONST.GRID_TYPES.HEXODDQ;
}
