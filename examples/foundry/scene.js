/** @import { Starkeeper, onedice } from "./starkeeper.js" */

/**
 * Make a scene of what the players know of a stored sector, or of some of its clusters, with a note on each system.
 * @param {Starkeeper} starkeeper @param {string} id @param {number[]} [clusters]
 */
export async function createStarMapScene(starkeeper, id, clusters) {
  /** @type {onedice.RenderStarMapRequest} */
  const request = { sector: { record: { id } }, clusters, edition: "CHART_EDITION_PLAYER", format: "STAR_MAP_FORMAT_PNG" };
  const layout = await starkeeper.call("onedice/maps:layout", request);
  const { blob } = await starkeeper.call("onedice/maps:render", request);
  const file = new File([blob], `${id}-${Date.now()}.png`, { type: blob.type });
  const upload = await foundry.applications.apps.FilePicker.implementation.uploadPersistent("starkeeper", "", file);
  if (!upload || !("path" in upload)) throw new Error("Foundry did not store the map.");
  return Scene.create({
    name: "Star map",
    width: layout.width,
    height: layout.height,
    padding: 0,
    tokenVision: false,
    background: { src: upload.path },
    grid: { type: gridType(layout), size: layout.cellSize, distance: 1, units: "cells" },
    notes: layout.systems.map(({ x, y, name, position }) => ({ x: Math.round(x), y: Math.round(y), text: name || position })),
  });
}

/**
 * Foundry's two flat-topped grids lie half a cell apart. Take the one that has a centre in the map's first cell.
 * @param {onedice.LayOutStarMapResponse} layout
 */
function gridType({ grid, cellSize, offsetX, offsetY, hexOffset }) {
  if (grid === "CLUSTER_GRID_SQUARE") return CONST.GRID_TYPES.SQUARE;
  const first = { x: offsetX + cellSize / Math.sqrt(3), y: offsetY + cellSize * (hexOffset === "HEX_OFFSET_ODD_Q" ? 0.5 : 1) };
  const centre = new foundry.grid.HexagonalGrid({ size: cellSize, columns: true, even: true }).getCenterPoint(first);
  return Math.hypot(centre.x - first.x, centre.y - first.y) < 2 ? CONST.GRID_TYPES.HEXEVENQ : CONST.GRID_TYPES.HEXODDQ;
}
