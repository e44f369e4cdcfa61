// Where cells lie, in the units of the printed map, in which a cell is 100 high.
export const CELL = 100;
const HEX_RADIUS = CELL / Math.sqrt(3);
/** `first` is the angle of the first corner, as a share of the angle between two. */
const HEX_CORNERS = { count: 6, radius: HEX_RADIUS, first: 0 };
const SQUARE_CORNERS = { count: 4, radius: CELL / Math.SQRT2, first: 0.5 };
export const CLUSTERS_ACROSS = 6;

export interface Point {
  x: number;
  y: number;
}

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Spot extends Point {
  column: number;
  row: number;
}

export function boxAround(points: readonly Point[], margin: number): Box {
  const xs = points.map(({ x }) => x);
  const ys = points.map(({ y }) => y);
  return {
    left: Math.min(...xs) - margin,
    top: Math.min(...ys) - margin,
    right: Math.max(...xs) + margin,
    bottom: Math.max(...ys) + margin,
  };
}

export const isInside = ({ x, y }: Point, box: Box) =>
  x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

export function nearest<T extends Point>(points: Iterable<T>, to: Point, within: number): T | undefined {
  let best: T | undefined;
  let least = within;
  for (const point of points) {
    const distance = Math.hypot(point.x - to.x, point.y - to.y);
    if (distance >= least) continue;
    best = point;
    least = distance;
  }
  return best;
}

/** Return a cell's position as a SIR has it, such as `07-024`. */
export function positionOf({ cluster = 0, cell = 0 }: { cluster?: number; cell?: number }): string {
  const number = String(cell).padStart(3, "0");
  return cluster ? `${String(cluster).padStart(2, "0")}-${number}` : number;
}

const written = ({ x, y }: Point) => `${Math.round(x)} ${Math.round(y)}`;

export const pathThrough = (points: readonly Point[]) => `M${points.map(written).join("L")}`;

/** Squares, or flat-topped hexes with every second column half a cell lower. */
export class Grid {
  /** The cells across a cluster. */
  readonly side: number;

  constructor(readonly hexes: boolean) {
    this.side = hexes ? 7 : 6;
  }

  /** Return where a cell lies. A lone cluster has number 0, and lies where a sector's first cluster does. */
  spot(cluster: number, cell: number): Spot {
    const place = Math.max(cluster - 1, 0);
    const column = (place % CLUSTERS_ACROSS) * this.side + ((cell - 1) % this.side);
    const row = Math.floor(place / CLUSTERS_ACROSS) * this.side + Math.floor((cell - 1) / this.side);
    if (!this.hexes) return { column, row, x: column * CELL, y: row * CELL };
    return { column, row, x: column * HEX_RADIUS * 1.5, y: (row + (column % 2) / 2) * CELL };
  }

  outline(centre: Point, scale = 1): string {
    return `${pathThrough(this.#corners(centre, scale))}Z`;
  }

  /** Return the edges between some cells, and the edges round them. */
  edges(centres: readonly Point[]): { inner: string; border: string } {
    const once = new Set<string>();
    let inner = "";
    for (const centre of centres) {
      const corners = this.#corners(centre, 1).map(written);
      corners.forEach((corner, place) => {
        const edge = `M${[corner, corners.at(place - 1)].sort().join("L")}`;
        if (once.delete(edge)) inner += edge;
        else once.add(edge);
      });
    }
    return { inner, border: [...once].join("") };
  }

  #corners({ x, y }: Point, scale: number): Point[] {
    const { count, radius, first } = this.hexes ? HEX_CORNERS : SQUARE_CORNERS;
    return Array.from({ length: count }, (_, place) => {
      const angle = (2 * Math.PI * (place + first)) / count;
      return { x: x + radius * scale * Math.cos(angle), y: y + radius * scale * Math.sin(angle) };
    });
  }
}
