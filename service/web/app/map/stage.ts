// What the drawing and the panel beside it share.
import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { goInstead } from "../address.ts";
import type { Cell } from "./chart.ts";
import type { Codes } from "./codes.ts";
import { Camera } from "./drawing/camera.ts";
import { boxAround, CELL } from "./grid.ts";
import type { KeptMap, Seen } from "./kept-map.ts";

export class Stage {
  readonly camera = new Camera();
  /** Where a planned voyage starts, and the end of each jump. */
  readonly course = signal<readonly Cell[]>([]);
  /** The cells that have been picked out. */
  readonly picked = signal<readonly Cell[]>([]);
  /** What a tap does while a panel is asking for a cell. */
  onTap: ((cell: Cell) => void) | undefined;
}

export interface MapProps extends Seen {
  map: KeptMap;
  codes: Codes;
  stage: Stage;
  /** This is the Gamekeeper's view, in which what players do not know is marked. */
  showsSecrets: boolean;
  mayEdit: boolean;
  /** The Gamekeeper is looking at the players' view. */
  asPlayers: boolean;
}

/** Draw a course on the map and bring it into view, while the calling component is mounted. */
export function useCourse({ stage, chart }: MapProps, positions: readonly string[]): void {
  useLayoutEffect(() => {
    const cells = positions.flatMap((position) => chart.cells.get(position) ?? []);
    stage.course.value = cells;
    if (cells.length > 1) stage.camera.fit(boxAround(cells, CELL * 0.6), 1.2);
    return () => {
      stage.course.value = [];
    };
  }, [positions.join()]);
}

/** Go to an address once some work is done, unless the user has gone elsewhere meanwhile. */
export async function goAfter(work: Promise<unknown>, address: string): Promise<void> {
  const here = location.hash;
  await work;
  if (location.hash === here) goInstead(address);
}

/** Send the map's taps to `onTap`, while the calling component is mounted. */
export function useTaps({ stage }: MapProps, onTap: (cell: Cell) => void): void {
  useLayoutEffect(() => {
    stage.onTap = onTap;
    return () => {
      stage.onTap = undefined;
    };
  });
}
