// Panning and zooming. A gesture moves one SVG group, and the drawing is redone only when its `shot` changes.
import { signal } from "@preact/signals";
import { select } from "d3-selection";
import { type D3ZoomEvent, ZoomTransform, zoom } from "d3-zoom";
import { type Box, CELL, isInside, type Point } from "../grid.ts";

/** The least scale, in pixels to a map unit, at which cells can be tapped and each kind of detail is drawn. */
export const SCALES = { taps: 0.24, names: 0.5, codes: 0.84, starCodes: 1.4, orbits: 2.8, greatest: 10 };
const STEPS_IN_A_DOUBLING = 4;
/** In pixels: the search box lies over the top of the map, and the zoom buttons over its foot. */
const HEADROOM = 56;
const FOOTROOM = 48;
const MARGIN = 6;
const GLIDE_TIME = 350;

/**
 * The area and scale to draw. The area is a little larger than the view, and the scale is rounded down, so that a small
 * movement needs no new drawing.
 */
export interface Shot {
  scale: number;
  box: Box;
}

const clamped = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

export class Camera {
  readonly shot = signal<Shot | undefined>(undefined);
  /** The edges of the map. */
  bounds: Box = { left: 0, top: 0, right: 1, bottom: 1 };
  readonly #zoom = zoom<SVGSVGElement, unknown>().clickDistance(8).touchable(true);
  #svg: SVGSVGElement | undefined;
  #size = { width: 0, height: 0 };
  #now = new ZoomTransform(1, 0, 0);
  /** Gives the view that the page last asked for. It is applied again after a resize, until the user moves the map. */
  #wish: (() => ZoomTransform) | undefined = () => this.#fitting(this.bounds);
  #glide = 0;

  /** Start panning and zooming `world`, which is a group inside `svg`. Return a function that stops this. */
  attach(svg: SVGSVGElement, world: SVGGElement): () => void {
    this.#svg = svg;
    this.#zoom.constrain((transform) => this.#withinBounds(transform));
    this.#zoom.on("zoom", ({ transform, sourceEvent }: D3ZoomEvent<SVGSVGElement, unknown>) => {
      if (sourceEvent) this.#letGo();
      this.#now = transform;
      world.setAttribute("transform", transform.toString());
      this.#takeShot();
    });
    select(svg).call(this.#zoom).on("dblclick.zoom", null);
    const observer = new ResizeObserver(() => this.#resized(svg));
    observer.observe(svg);
    return () => {
      observer.disconnect();
      cancelAnimationFrame(this.#glide);
      this.#svg = undefined;
    };
  }

  fit(box: Box, greatestScale = SCALES.greatest): void {
    this.#ask(() => this.#fitting(box, greatestScale));
  }

  /** Bring a point into view at a scale of `least` or more, moving only if that is needed. */
  show(point: Point, least = 0): void {
    this.#ask(() => {
      const { k } = this.#now;
      const [x, y] = this.#now.apply([point.x, point.y]);
      const { width, height } = this.#size;
      const room = (CELL / 2) * k;
      const clear = { left: room, top: HEADROOM + room, right: width - room, bottom: height - FOOTROOM - room };
      if (k >= least && isInside({ x, y }, clear)) return this.#now;
      return this.#centredOn(point, k >= least ? k : Math.max(least, SCALES.codes + 0.02));
    });
  }

  centre(point: Point, scale: number): void {
    this.#ask(() => this.#centredOn(point, clamped(scale, ...this.#zoom.scaleExtent())));
  }

  zoomBy(factor: number, towards = this.middle): void {
    this.centre(towards, this.#now.k * factor);
  }

  get scale(): number {
    return this.#now.k;
  }

  get middle(): Point {
    return this.#middleOf(this.#now);
  }

  pointUnder({ clientX, clientY }: MouseEvent): Point {
    const { left = 0, top = 0 } = this.#svg?.getBoundingClientRect() ?? {};
    const [x, y] = this.#now.invert([clientX - left, clientY - top]);
    return { x, y };
  }

  #letGo(): void {
    this.#wish = undefined;
    cancelAnimationFrame(this.#glide);
  }

  #ask(wish: () => ZoomTransform): void {
    this.#letGo();
    this.#wish = wish;
    if (!this.#size.width) return;
    const from = this.#now;
    const to = wish();
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) this.#move(to);
    else if (to !== from) this.#glideBetween(from, to);
  }

  #glideBetween(from: ZoomTransform, to: ZoomTransform): void {
    const began = performance.now();
    const step = () => {
      const share = 1 - (1 - Math.min((performance.now() - began) / GLIDE_TIME, 1)) ** 2;
      const between = (part: "k" | "x" | "y") => from[part] * (1 - share) + to[part] * share;
      this.#move(new ZoomTransform(between("k"), between("x"), between("y")));
      if (share < 1) this.#glide = requestAnimationFrame(step);
    };
    this.#glide = requestAnimationFrame(step);
  }

  #move(to: ZoomTransform): void {
    if (this.#svg) this.#zoom.transform(select(this.#svg), to);
  }

  #resized(svg: SVGSVGElement): void {
    const { width, height } = svg.getBoundingClientRect();
    if (width <= 2 * MARGIN || height <= HEADROOM + 2 * MARGIN) return;
    this.#size = { width, height };
    this.#zoom.scaleExtent([this.#fitting(this.bounds).k * 0.8, SCALES.greatest]);
    cancelAnimationFrame(this.#glide);
    this.#move(this.#wish?.() ?? this.#now);
  }

  #fitting({ left, top, right, bottom }: Box, greatestScale = SCALES.greatest): ZoomTransform {
    const { width, height } = this.#size;
    const scale = Math.min((width - 2 * MARGIN) / (right - left), (height - HEADROOM - 2 * MARGIN) / (bottom - top));
    return this.#centredOn({ x: (left + right) / 2, y: (top + bottom) / 2 }, Math.min(scale, greatestScale));
  }

  #centredOn({ x, y }: Point, scale: number): ZoomTransform {
    const { width, height } = this.#size;
    return new ZoomTransform(scale, width / 2 - x * scale, (height + HEADROOM) / 2 - y * scale);
  }

  #middleOf(transform: ZoomTransform): Point {
    const [x, y] = transform.invert([this.#size.width / 2, (this.#size.height + HEADROOM) / 2]);
    return { x, y };
  }

  #withinBounds(transform: ZoomTransform): ZoomTransform {
    const { x, y } = this.#middleOf(transform);
    const { left, top, right, bottom } = this.bounds;
    return this.#centredOn({ x: clamped(x, left, right), y: clamped(y, top, bottom) }, transform.k);
  }

  #takeShot(): void {
    const scale = 2 ** (Math.floor(Math.log2(this.#now.k) * STEPS_IN_A_DOUBLING) / STEPS_IN_A_DOUBLING);
    const [left, top] = this.#now.invert([0, 0]);
    const [right, bottom] = this.#now.invert([this.#size.width, this.#size.height]);
    const down = (edge: number) => (Math.floor(edge / CELL) - 1) * CELL;
    const up = (edge: number) => (Math.ceil(edge / CELL) + 1) * CELL;
    const inView = { left: down(left), top: down(top), right: up(right), bottom: up(bottom) };
    const shot = { scale, box: scale < SCALES.names ? this.bounds : inView };
    if (JSON.stringify(shot) !== JSON.stringify(this.shot.peek())) this.shot.value = shot;
  }
}
