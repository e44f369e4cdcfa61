// A board that pans and zooms: open ground with a scale, or spaces joined to their neighbours.
import { Maximize, Minus, Plus } from "lucide";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { common } from "/client/starkeeper.js";
import { Button } from "../../../kit/button.tsx";
import { placeOf } from "../../../kit/places.ts";
import { figure } from "../../../kit/words.ts";
import type { Place } from "../aiming.ts";
import { beginDrag, draggable } from "./dragging.ts";
import { type Framing, Lens } from "./lens.ts";
import { at, FEW, type LayerProps, Pieces, pixels, roomForAName, WIDE_SPACE } from "./pieces.tsx";
import { placesInPiles } from "./spread.ts";
import type { ShapeProps } from "./stage.ts";
import { spaceLooks, tapSpace } from "./stage.ts";

/** In pixels. */
const LEAST_SQUARE = 20;

function framingOf(board: common.Board, places: Place[]): Framing {
  const isPlane = !board.spaces.length;
  const edges = (values: number[], least: number) => {
    const low = values.length ? Math.min(...values) : 0;
    const high = values.length ? Math.max(...values) : 0;
    const more = Math.max(least - (high - low), isPlane ? 0 : 1) / 2;
    return [low - more, high + more] as const;
  };
  const [left, right] = edges(
    places.map(({ x }) => x),
    isPlane ? 8 * board.step : 0,
  );
  const [top, bottom] = edges(
    places.map(({ y }) => y),
    isPlane ? 4 * board.step : 0,
  );
  const bounds = { left, top, right, bottom };
  if (!isPlane) return { bounds, margin: [4, 8], mostStretch: 2 };
  const widestPile = Math.min(Math.sqrt(Math.max(0, ...placesInPiles(places))), 2.5) * (roomForAName() / 2);
  return { bounds, margin: [roomForAName() * 0.65 + Math.max(widestPile, 26), roomForAName() * 0.8], mostStretch: 1 };
}

export function Ground({ stage, board }: ShapeProps) {
  const [lens] = useState(() => new Lens());
  const frame = useRef<HTMLDivElement>(null);
  const world = useRef<HTMLDivElement>(null);
  const isPlane = !board.spaces.length;
  const places = (isPlane ? stage.scene.pieces : board.spaces).flatMap((thing) => placeOf(thing) ?? []);
  const first = stage.scene.pieces.find(({ place }) => place);
  lens.framing = { ...framingOf(board, places), near: isPlane ? undefined : placeOf(first) };
  lens.isClaimed = (event) => draggable(stage, event) !== undefined;
  useLayoutEffect(() => lens.attach(frame.current as HTMLElement, world.current as HTMLElement), []);
  useLayoutEffect(() => {
    if (!stage.isAiming) lens.follow(places);
  }, [stage.scene.pieces, stage.isAiming]);

  const scale = lens.scale.value;
  const grain = board.step < 4 ? 0.5 : 1;
  const placeUnder = (event: MouseEvent) => {
    const { x, y } = lens.placeUnder(event);
    return { x: Math.round(x / grain) * grain, y: Math.round(y / grain) * grain };
  };
  const tapGround = (event: MouseEvent) => {
    if (isPlane && event.target === frame.current) stage.onTap?.({ place: placeUnder(event) });
  };
  const doublings = Math.ceil(Math.log2(LEAST_SQUARE / (board.step * (scale?.x ?? 1))));
  const square = board.step * 2 ** Math.max(0, doublings);
  return (
    <div class="ground">
      {/* biome-ignore lint/a11y: the keyboard gives a place in the command's form. */}
      <div
        class={isPlane ? "ground-frame squared" : "ground-frame"}
        style={{ "--square": `${square * (scale?.x ?? 1)}px` }}
        ref={frame}
        onClick={tapGround}
        onPointerDown={(down) => beginDrag(stage, down, placeUnder)}
      >
        <div class="ground-world" ref={world}>
          {scale && !isPlane && <Spaces {...{ stage, board, scale }} />}
          {scale && <Pieces {...{ stage, board, scale }} />}
        </div>
      </div>
      {isPlane && (
        <p class="ground-scale">
          A square is {figure(square)} {board.unit}
        </p>
      )}
      <div class="ground-buttons" hidden={!isPlane && board.spaces.length <= FEW}>
        <Button icon={Plus} label="Zoom in" onPress={() => lens.zoomBy(1.6)} />
        <Button icon={Minus} label="Zoom out" onPress={() => lens.zoomBy(1 / 1.6)} />
        <Button icon={Maximize} label="Show everything" onPress={() => lens.showAll()} />
      </div>
    </div>
  );
}

function Spaces({ stage, board, scale }: LayerProps) {
  const points = new Map(board.spaces.map((space) => [space.id, pixels(placeOf(space) ?? { x: 0, y: 0 }, scale)]));
  const way = (from?: Place, to?: Place) => (from && to ? `M${from.x} ${from.y}L${to.x} ${to.y}` : "");
  const ways = board.spaces.flatMap(({ id, neighbours }) =>
    neighbours.map((to) => way(points.get(id), points.get(to))),
  );
  return (
    <div class="spaces" style={{ "--wide": `${scale.x}px`, "--high": `${scale.y}px` }}>
      <svg aria-hidden="true">
        <path class="way" d={ways.join("")} />
      </svg>
      {board.spaces.map((space) => (
        <div key={space.id} class="pinned" style={at(points.get(space.id) as Place)}>
          <button type="button" class="space" {...spaceLooks(stage, space)} onClick={() => tapSpace(stage, space)}>
            {space.label}
            {space.detail && scale.x >= WIDE_SPACE && space.detail.length < 20 && <span>{space.detail}</span>}
          </button>
        </div>
      ))}
    </div>
  );
}
