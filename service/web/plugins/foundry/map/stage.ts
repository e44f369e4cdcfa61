// A stage is the map on which one of the table's scenes is played. "Map" here means what Foundry calls a scene.
import type { Grid, Point } from "../../shared/scale.ts";
import { idFor } from "../ids.ts";

/** A stage is stored as a flag on the scene's encounter. */
export type Stage = {
  mapId: string;
  /** The map's pixel for the board's place (0, 0). */
  origin: { x: number; y: number };
  /** The ids of the actors that have been given tokens. If such a token is deleted, it is not made again. */
  placed: string[];
};

export function combatIdOf(recordId: string): string {
  return idFor("combat", recordId);
}

export function stageOf(recordId: string): (Stage & { map: Scene.Stored }) | undefined {
  const stage = game.combats.get(combatIdOf(recordId))?.getFlag("starkeeper", "stage");
  const map = stage && game.scenes.get(stage.mapId);
  return map && { ...stage, map };
}

export async function setStage(recordId: string, { mapId, origin, placed }: Stage): Promise<void> {
  await game.combats.get(combatIdOf(recordId))?.setFlag("starkeeper", "stage", { mapId, origin, placed });
}

export function gridOf({ grid }: Scene.Implementation): Grid {
  return { pixels: grid.size, distance: grid.distance, unit: grid.units };
}

/** Return an actor's token. If it has several on the map, the first one stands for its piece. */
export function tokenOn(map: Scene.Implementation, actorId: string): TokenDocument.Implementation | undefined {
  return map.tokens.find((token) => token.actorId === actorId);
}

export function plus(one: Point, other: Point): Point {
  return { x: one.x + other.x, y: one.y + other.y };
}

export function minus(one: Point, other: Point): Point {
  return { x: one.x - other.x, y: one.y - other.y };
}

export function withinMap({ dimensions, grid }: Scene.Stored, { x, y }: Point): Point {
  const within = (pixels: number, most: number) => Math.min(Math.max(pixels, grid.size / 2), most - grid.size / 2);
  return { x: within(x, dimensions.width), y: within(y, dimensions.height) };
}

/** Return a token's centre. It reads `_source`, which has the final position while the token is still sliding. */
export function centreOf(token: TokenDocument.Implementation): Point {
  const { width, height } = token.getSize();
  return { x: token._source.x + width / 2, y: token._source.y + height / 2 };
}

export function cornerFor(token: TokenDocument.Implementation, centre: Point): Point {
  const { width, height } = token.getSize();
  return { x: Math.round(centre.x - width / 2), y: Math.round(centre.y - height / 2) };
}

/** Move a token through any walls, because the rules have allowed the move and know nothing of walls. */
export function moveTo(token: TokenDocument.Implementation, centre: Point): Promise<boolean> {
  const constrainOptions = { ignoreWalls: true, ignoreCost: true };
  return token.move(cornerFor(token, centre), { method: "api", constrainOptions });
}
