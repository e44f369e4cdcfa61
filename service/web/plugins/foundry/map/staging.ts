// Putting a scene's pieces on a map. This uses a spectator's view, because Foundry sends tokens to every browser.
import { Refusal } from "../../../kit/problems.tsx";
import type { SceneView } from "../../../kit/turns.ts";
import { type Connection, VIEW } from "../../shared/connection.ts";
import { groundOf, type Point } from "../../shared/scale.ts";
import { boundsOf, layoutOf, spotsOn } from "./layout.ts";
import { createMap } from "./maps.ts";
import { centreOf, minus, plus, setStage, tokenOn } from "./stage.ts";

const CELL = 100;
const MARGIN_CELLS = 8;
const MOST_CELLS = 200;
const TOO_SMALL =
  "The tokens would be too far apart for this map. Make a new map, or give this one's grid a longer distance.";

async function shownView(connection: Connection, recordId: string): Promise<SceneView> {
  const view = await connection.client.get(VIEW, { recordId, asSpectator: true });
  if (!view.scene?.pieces.length) throw new Refusal("The players can see nobody in this scene yet.");
  return { ...view, scene: view.scene };
}

/** Play a scene on this map. Tokens that are already there stay, and the rest are laid out around one of them. */
export async function stageOn(connection: Connection, recordId: string, map: Scene.Stored): Promise<void> {
  const view = await shownView(connection, recordId);
  const spots = spotsOn(map, view);
  const isOnMap = ({ x, y }: Point) => x >= 0 && y >= 0 && x <= map.dimensions.width && y <= map.dimensions.height;
  const missing = spots.filter(({ actorId }) => !tokenOn(map, actorId));
  const anchored = spots.flatMap(({ actorId, spot }) => {
    const token = tokenOn(map, actorId);
    return token && groundOf(view.scene) ? minus(centreOf(token), spot) : [];
  });
  const origins = [...anchored, centredOrigin(map, spots)];
  const origin = origins.find((one) => missing.every(({ spot }) => isOnMap(plus(one, spot))));
  if (!origin) throw new Refusal(TOO_SMALL);
  await setStage(recordId, { mapId: map.id, origin, placed: [] });
}

/**
 * Return an origin that centres the pieces on the map. It is the middle of a cell, so that a piece a whole number of
 * squares away is in the middle of a cell too.
 */
function centredOrigin(map: Scene.Stored, spots: { spot: Point }[]): Point {
  const { middle } = boundsOf(spots.map(({ spot }) => spot));
  const { size } = map.grid;
  const inCell = (pixels: number) => (Math.floor(pixels / size) + 0.5) * size;
  return { x: inCell(map.dimensions.width / 2 - middle.x), y: inCell(map.dimensions.height / 2 - middle.y) };
}

/** Make a plain map with the board's own scale, play the scene on it, and bring everyone there. */
export async function stageOnNewMap(connection: Connection, recordId: string): Promise<void> {
  const { scene } = await shownView(connection, recordId);
  const ground = groundOf(scene);
  const step = ground?.step ?? 1;
  const units = ground?.unit ?? "";
  const spaces = scene.board?.spaces.length ?? 0;
  const { width, height } = boundsOf([...layoutOf(scene, { pixels: 1, distance: step, unit: units }).values()]);
  const squaresInACell = Math.ceil(Math.max(width, height, 1) / MOST_CELLS);
  const pixelsFor = (squares: number) => (Math.ceil(squares / squaresInACell) + 2 * MARGIN_CELLS) * CELL;
  const map = await createMap({
    name: scene.title,
    width: pixelsFor(width + 2 * spaces),
    height: pixelsFor(height),
    grid: { type: CONST.GRID_TYPES.SQUARE, size: CELL, distance: step * squaresInACell, units, color: "#8fdce8" },
  });
  await stageOn(connection, recordId, map);
  await map.activate();
}
