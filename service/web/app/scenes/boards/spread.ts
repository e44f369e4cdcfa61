import { forceCollide, forceSimulation, forceX, forceY } from "d3-force";
import type { Place } from "../aiming.ts";

const TICKS = 30;
const MOST_PASSES = 100;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** Return, for each point, how many of those before it are at the same place. */
export function placesInPiles(points: Place[]): number[] {
  const piles = new Map<string, number>();
  return points.map(({ x, y }) => {
    const below = piles.get(`${x} ${y}`) ?? 0;
    piles.set(`${x} ${y}`, below + 1);
    return below;
  });
}

/**
 * Return how far to draw each point from where it is, so that no two are nearer than `room`. With a `height`, each is a
 * box that is `room` wide, and their corners are kept apart too. All are in pixels.
 */
export function spread(points: Place[], room: number, height?: number): Place[] {
  // A pile starts as a small spiral. Otherwise it is pushed apart into a line.
  const below = placesInPiles(points);
  const nodes = points.map((home, place) => {
    const depth = below[place] ?? 0;
    const angle = depth * GOLDEN_ANGLE;
    const radius = (Math.sqrt(depth) * room) / 2;
    return { x: home.x + radius * Math.sin(angle), y: home.y - radius * Math.cos(angle), home };
  });
  type Node = (typeof nodes)[number];
  forceSimulation(nodes)
    .alphaDecay(0.15)
    .force("across", forceX<Node>(({ home }) => home.x).strength(0.2))
    .force("down", forceY<Node>(({ home }) => home.y).strength(0.2))
    .force("apart", forceCollide(room / 2))
    .stop()
    .tick(TICKS);
  if (height) separateBoxes(nodes, room, height);
  return nodes.map(({ x, y, home }) => ({ x: x - home.x, y: y - home.y }));
}

/** Push apart each pair of boxes that overlap, along whichever axis needs less. d3-force knows only circles. */
function separateBoxes(centres: Place[], width: number, height: number): void {
  const separate = (one: Place, other: Place): boolean => {
    const overlap = { x: width - Math.abs(one.x - other.x), y: height - Math.abs(one.y - other.y) };
    const axis = overlap.x < overlap.y ? "x" : "y";
    if (overlap[axis] < 0.5) return false;
    const push = (one[axis] < other[axis] ? -overlap[axis] : overlap[axis]) / 2;
    one[axis] += push;
    other[axis] -= push;
    return true;
  };
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    let hasMoved = false;
    for (const [place, one] of centres.entries()) {
      for (const other of centres.slice(place + 1)) hasMoved = separate(one, other) || hasMoved;
    }
    if (!hasMoved) return;
  }
}
