import { forceCollide, forceSimulation, forceX, forceY } from "d3-force";
import type { Place } from "../aiming.ts";

const TICKS = 30;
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

/** Return how far to draw each point from where it is, so that no two are nearer than `room`. All are in pixels. */
export function spread(points: Place[], room: number): Place[] {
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
  return nodes.map(({ x, y, home }) => ({ x: x - home.x, y: y - home.y }));
}
