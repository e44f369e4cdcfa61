import type { common } from "/client/starkeeper.js";
import { placeOf } from "../../../kit/places.ts";
import type { SceneView } from "../../../kit/turns.ts";
import { linkTo } from "../../shared/links.ts";
import { type Grid, groundOf, type Point, toPixels } from "../../shared/scale.ts";
import { actorIdOf } from "../documents/cast.ts";
import { gridOf } from "./stage.ts";

/** How many cells apart to put tokens on a board that has no distances, such as one of bands or cards. */
const SPACING = 2;

/** Return the centre of each piece's token, by the piece's id, in pixels from the board's origin. */
export function layoutOf(scene: common.Scene, grid: Grid): Map<string, Point> {
  const ground = groundOf(scene);
  const sides = [...new Set(scene.pieces.map(({ side }) => side))];
  const taken = new Set<string>();
  const layout = new Map<string, Point>();
  for (const piece of scene.pieces) {
    const place = placeOf(piece);
    if (ground && place) {
      layout.set(piece.id, toPixels(place, grid, ground));
      continue;
    }
    const column = Math.round(place?.x ?? -1 - sides.indexOf(piece.side));
    let row = Math.round(place?.y ?? 0);
    while (taken.has(`${column} ${row}`)) row++;
    taken.add(`${column} ${row}`);
    layout.set(piece.id, { x: column * SPACING * grid.pixels, y: row * SPACING * grid.pixels });
  }
  return layout;
}

export function spotsOn(map: Scene.Stored, view: SceneView): { actorId: string; spot: Point }[] {
  const layout = layoutOf(view.scene, gridOf(map));
  return view.scene.pieces.flatMap((piece) => {
    const spot = layout.get(piece.id);
    return spot ? { actorId: actorIdOf(linkTo(view, piece)), spot } : [];
  });
}

export function boundsOf(points: Point[]): { middle: Point; width: number; height: number } {
  const xs = points.map(({ x }) => x);
  const ys = points.map(({ y }) => y);
  const left = Math.min(...xs);
  const top = Math.min(...ys);
  const width = Math.max(...xs) - left;
  const height = Math.max(...ys) - top;
  return { middle: { x: left + width / 2, y: top + height / 2 }, width, height };
}
