// Panning and zooming a board. A pan only moves one element, and a zoom redraws the board.
import { signal } from "@preact/signals";
import { select } from "d3-selection";
import { type D3ZoomEvent, ZoomTransform, zoom } from "d3-zoom";
import type { Place } from "../aiming.ts";

export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** What to bring into view. */
export interface Framing {
  bounds: Bounds;
  /** In pixels, across and down: room for what is drawn round a place. */
  margin: [number, number];
  /** How much wider than high a unit may be drawn. It is 1 where distances matter. */
  mostStretch: number;
  /** If the whole would be too small to tap, the view keeps near this place. */
  near?: Place | undefined;
}

/** In pixels to a unit. */
const LEAST_TO_TAP = 42;

export class Lens {
  /** Pixels to a unit, across and down. It is absent until the board has a size. */
  readonly scale = signal<{ x: number; y: number } | undefined>(undefined);
  /** Whether the user has moved the view since it was last fitted. */
  isMoved = false;
  framing: Framing = { bounds: { left: 0, top: 0, right: 1, bottom: 1 }, margin: [0, 0], mostStretch: 1 };
  /** Whether a gesture is for something on the board, and not for the board itself. */
  isClaimed = (_: Event) => false;
  readonly #zoom = zoom<HTMLElement, unknown>().clickDistance(8);
  #frame: HTMLElement | undefined;
  #now = new ZoomTransform(1, 0, 0);
  #stretch = 1;

  /** Start panning and zooming `world`, which is inside `frame`. Return a function that stops this. */
  attach(frame: HTMLElement, world: HTMLElement): () => void {
    this.#frame = frame;
    this.#zoom.filter((event) => !event.button && (event.type === "wheel" || !this.isClaimed(event)));
    this.#zoom.on("zoom", ({ transform, sourceEvent }: D3ZoomEvent<HTMLElement, unknown>) => {
      if (sourceEvent) this.isMoved = true;
      const { x, y, k } = transform;
      this.#now = transform;
      world.style.translate = `${x}px ${y}px`;
      frame.style.backgroundPosition = `${x}px ${y}px`;
      const before = this.scale.peek();
      if (before?.y !== k || before.x !== k * this.#stretch) this.scale.value = { x: k * this.#stretch, y: k };
    });
    select(frame).call(this.#zoom).on("dblclick.zoom", null);
    const observer = new ResizeObserver(() => this.isMoved || this.fit());
    observer.observe(frame);
    return () => observer.disconnect();
  }

  fit(): void {
    this.#show(this.#closeUp());
    this.isMoved = false;
  }

  /** Show the whole board. If that is in view already, go back to the close-up. */
  showAll(): void {
    const isShowing = this.#now.k === this.#fitted()?.k;
    if (isShowing || !this.#closeUp()) {
      this.fit();
    } else {
      this.#show(undefined);
      this.isMoved = true;
    }
  }

  /** Fit again if the user has not moved the view, and these places have left it or would fit in half of it. */
  follow(places: Place[]): void {
    const frame = this.#frame;
    if (!frame || this.isMoved) return;
    const isOut = ({ x, y }: Place) => {
      const [across, down] = this.#now.apply([x * this.#stretch, y]);
      const [wide, high] = this.framing.margin.map((margin) => margin / 2) as [number, number];
      return across < wide || across > frame.clientWidth - wide || down < high || down > frame.clientHeight - high;
    };
    if (this.#closeUp() || places.some(isOut) || (this.#fitted()?.k ?? 0) > 2 * this.#now.k) this.fit();
  }

  #closeUp(): Place | undefined {
    return (this.#fitted()?.k ?? Infinity) < LEAST_TO_TAP * 0.75 ? this.framing.near : undefined;
  }

  #show(near: Place | undefined): void {
    const fitted = this.#fitted();
    if (!this.#frame || !fitted) return;
    const { k, stretch } = near ? { k: LEAST_TO_TAP, stretch: 1.25 } : fitted;
    const { left, top, right, bottom } = this.framing.bounds;
    // The view stops at the board's edge, and a board that is narrower than the view is centred.
    const offset = (room: number, scale: number, low: number, high: number, middle = (low + high) / 2) => {
      const half = Math.min(room / scale, high - low) / 2;
      return room / 2 - Math.min(Math.max(middle, low + half), high - half) * scale;
    };
    const x = offset(this.#frame.clientWidth, k * stretch, left, right, near?.x);
    const y = offset(this.#frame.clientHeight, k, top, bottom, near?.y);
    this.#stretch = stretch;
    const extent: [number, number] = [fitted.k / 8, Math.max(k * 16, 200)];
    this.#zoom.scaleExtent(extent).transform(select(this.#frame), new ZoomTransform(k, x, y));
  }

  zoomBy(factor: number): void {
    this.isMoved = true;
    if (this.#frame) this.#zoom.scaleBy(select(this.#frame), factor);
  }

  placeUnder({ clientX, clientY }: MouseEvent): Place {
    const { left = 0, top = 0 } = this.#frame?.getBoundingClientRect() ?? {};
    const [x, y] = this.#now.invert([clientX - left, clientY - top]);
    return { x: x / this.#stretch, y };
  }

  #fitted(): { k: number; stretch: number } | undefined {
    const { bounds, margin, mostStretch } = this.framing;
    const across = ((this.#frame?.clientWidth ?? 0) - 2 * margin[0]) / (bounds.right - bounds.left);
    const down = ((this.#frame?.clientHeight ?? 0) - 2 * margin[1]) / (bounds.bottom - bounds.top);
    const k = Math.min(across, down);
    return k > 0 ? { k, stretch: Math.min(across / k, mostStretch) } : undefined;
  }
}
