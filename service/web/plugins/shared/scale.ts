// Converting between a host's pixels and a board's unit. Pixel (0, 0) is the board's place (0, 0).
import type { common } from "/client/starkeeper.js";

export interface Point {
  x: number;
  y: number;
}

/** The size of one cell of the host's map, both in pixels and as a distance such as 5 `ft`. */
export interface Grid {
  pixels: number;
  distance: number;
  unit: string;
}

const LENGTHS: [RegExp, number][] = [
  [/^(m|met(re|er)s?)$/, 1],
  [/^(ft|feet|foot|')$/, 0.3048],
  [/^(yds?|yards?)$/, 0.9144],
  [/^(km|kilomet(re|er)s?)$/, 1000],
  [/^(mi|miles?)$/, 1609.344],
];

function metresIn(unit: string): number | undefined {
  const plain = unit.trim().toLowerCase().replace(/\.$/, "");
  return LENGTHS.find(([names]) => names.test(plain))?.[1];
}

/**
 * Return a cell's width in the board's unit. If either unit is not a known length, a cell is one of the board's
 * squares.
 */
export function unitsInACell(grid: Grid, board: common.Board): number {
  const theirs = metresIn(grid.unit);
  const ours = metresIn(board.unit);
  return theirs && ours && grid.distance > 0 ? (grid.distance * theirs) / ours : board.step;
}

export function toPlace(at: Point, grid: Grid, board: common.Board): Point {
  const inUnits = (pixels: number) => Math.round((100 * pixels * unitsInACell(grid, board)) / grid.pixels) / 100;
  return { x: inUnits(at.x), y: inUnits(at.y) };
}

export function toPixels(place: Point, grid: Grid, board: common.Board): Point {
  const inPixels = (units: number) => Math.round((units * grid.pixels) / unitsInACell(grid, board));
  return { x: inPixels(place.x), y: inPixels(place.y) };
}

/** Whether two places are within a fifth of a square. They need not be equal, because a game may round a place. */
export function isSamePlace(one: Point, other: Point, board: common.Board): boolean {
  return Math.hypot(one.x - other.x, one.y - other.y) <= board.step / 5;
}

/** Return the scene's board if it is open ground, which is the only kind whose distances a map can give. */
export function groundOf({ board }: common.Scene): common.Board | undefined {
  return board?.shape === "BOARD_SHAPE_PLANE" ? board : undefined;
}
