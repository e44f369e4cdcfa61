// The map itself: its layers, its gestures and its keys.
import { Maximize, Minus, Plus } from "lucide";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Button } from "../../../kit/button.tsx";
import { isSecondTap, noteAct } from "../../../kit/taps.ts";
import { type Cell, type Chart, cellWords, type Knowledge } from "../chart.ts";
import { CELL, isInside, nearest } from "../grid.ts";
import type { MapProps } from "../stage.ts";
import { SCALES, type Shot } from "./camera.ts";
import { CellCloseUp } from "./cell.tsx";
import { ClusterNames, Overview } from "./overview.tsx";
import { Course, Ships, shipsIn, Trails } from "./travels.tsx";

const ZOOM_STEP = 1.8;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface StarChartProps extends MapProps {
  selected: Cell | undefined;
  onTap(cell: Cell): void;
}

export function StarChart(props: StarChartProps) {
  const { chart, stage, selected, onTap } = props;
  const { camera } = stage;
  const svg = useRef<SVGSVGElement>(null);
  const world = useRef<SVGGElement>(null);
  const [cursorAt, setCursorAt] = useState("");
  const cursor = chart.cells.get(cursorAt);
  camera.bounds = chart.box;
  useLayoutEffect(() => camera.attach(svg.current as SVGSVGElement, world.current as SVGGElement), [camera]);
  useLayoutEffect(() => setCursorAt(""), [selected?.position]);

  const tap = (event: MouseEvent) => {
    const cell = nearest(chart.cells.values(), camera.pointUnder(event), CELL * 0.72);
    if (!cell || isSecondTap(event)) return;
    noteAct(event);
    const cluster = chart.clusters.find(({ number }) => number === cell.cluster);
    if (cluster && camera.scale < SCALES.taps && chart.clusters.length > 1) camera.fit(cluster.box, SCALES.codes);
    else onTap(cell);
  };
  const zoomIn = () => camera.zoomBy(ZOOM_STEP, cursor ?? selected);
  const zoomOut = () => camera.zoomBy(1 / ZOOM_STEP);
  const showAll = () => camera.fit(chart.box);
  const step = ([across, down]: [number, number], stride: number) => {
    const from = cursor ?? selected;
    const isNext = ({ column, row }: Cell) =>
      from && column === from.column + across * stride && row === from.row + down * stride;
    const next = from ? [...chart.cells.values()].find(isNext) : nearest(chart.cells.values(), camera.middle, Infinity);
    if (!next) return;
    setCursorAt(next.position);
    camera.show(next);
  };
  const press = (event: KeyboardEvent) => {
    const arrow = ARROWS[event.key];
    const open = () => cursor && onTap(cursor);
    const deeds: Record<string, () => unknown> = { "+": zoomIn, "=": zoomIn, "-": zoomOut, 0: showAll, Enter: open };
    const deed = arrow ? () => step(arrow, event.shiftKey ? chart.grid.side : 1) : deeds[event.key];
    if (!deed || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    deed();
  };

  const shot = camera.shot.value;
  return (
    <>
      <div
        class="star-chart"
        role="application"
        aria-label="Star map. Arrows move from cell to cell, Enter opens one, and plus and minus zoom."
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it has keys of its own.
        tabIndex={0}
        data-keeps-focus
        onKeyDown={press}
        onClick={tap}
      >
        <svg ref={svg} class="sky" aria-hidden="true">
          <g ref={world}>{shot && <Layers {...props} shot={shot} cursor={cursor} />}</g>
        </svg>
      </div>
      <p class="map-cursor" role="status">
        {cursor && (cursor.places.length ? `${cellWords(cursor)}, ${cursor.position}` : cellWords(cursor))}
      </p>
      <div class="map-zoom">
        <Button icon={Plus} label="Zoom in" onPress={zoomIn} />
        <Button icon={Minus} label="Zoom out" onPress={zoomOut} />
        <Button icon={Maximize} label="Show the whole map" onPress={showAll} />
      </div>
    </>
  );
}

function Layers(props: StarChartProps & { shot: Shot; cursor: Cell | undefined }) {
  const { chart, codes, ships, stage, selected, cursor, showsSecrets, shot } = props;
  const { scale, box } = shot;
  const isClose = scale >= SCALES.names;
  const inView = isClose ? [...chart.cells.values()].filter((cell) => isInside(cell, box)) : [];
  const numbers = new Set(inView.map(({ cluster }) => cluster));
  const clusters = chart.clusters.filter(({ number }) => !isClose || numbers.has(number));
  const outline = (cells: readonly Cell[]) => cells.map((cell) => chart.grid.outline(cell, 0.97)).join("");
  const ruled = scale > 0.14 ? clusters : [];
  return (
    <>
      {showsSecrets && <Secrets chart={chart} cells={isClose ? inView : undefined} scale={scale} />}
      <path class="cell-edges" d={ruled.map(({ edges }) => edges.inner).join("")} stroke-width={1 / scale} />
      <path class="cluster-edges" d={clusters.map(({ edges }) => edges.border).join("")} stroke-width={1.2 / scale} />
      <path class="picked" d={outline(stage.picked.value)} stroke-width={2 / scale} />
      {selected && <path class="picked" d={outline([selected])} stroke-width={2 / scale} />}
      <Trails chart={chart} ships={ships} scale={scale} />
      <Course stops={stage.course.value} scale={scale} />
      <g stroke-width={3 / scale}>
        {inView.map((cell) => (
          <CellCloseUp
            key={cell.position}
            cell={cell}
            scale={scale}
            codes={codes}
            hasShip={shipsIn(cell, ships).length > 0}
          />
        ))}
      </g>
      {!isClose && <Overview chart={chart} codes={codes} />}
      {!isClose && chart.clusters.length > 1 && <ClusterNames chart={chart} scale={scale} />}
      <Ships chart={chart} ships={ships} scale={scale} />
      {cursor && <path class="cursor" d={outline([cursor])} stroke-width={2.5 / scale} />}
    </>
  );
}

/** Marks the places that players do not know. Close up it marks only `cells`, and without them the whole map. */
function Secrets({ chart, cells, scale }: { chart: Chart; cells: Cell[] | undefined; scale: number }) {
  const outlines = (among: Iterable<Cell>) => {
    const marked = (knowledge: Knowledge) =>
      [...among]
        .filter(({ places }) => places.some((place) => place.knowledge === knowledge))
        .map((cell) => chart.grid.outline(cell, 0.92))
        .join("");
    return { hidden: marked("CHART_KNOWLEDGE_HIDDEN"), glimpsed: marked("CHART_KNOWLEDGE_POSITION_ONLY") };
  };
  const fromAfar = useMemo(() => outlines([...chart.cells.values()]), [chart]);
  const { hidden, glimpsed } = cells ? outlines(cells) : fromAfar;
  const uncharted = chart.clusters.filter(({ isHidden }) => isHidden).flatMap((cluster) => cluster.cells);
  return (
    <g class={cells ? "secrets" : "secrets afar"} stroke-width={1 / scale}>
      <path class="uncharted" d={uncharted.map((cell) => chart.grid.outline(cell)).join("")} />
      <path class="hidden" d={hidden} />
      <path class="glimpsed" d={glimpsed} stroke-dasharray={cells && `${4 / scale} ${4 / scale}`} />
    </g>
  );
}
