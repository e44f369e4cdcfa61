// The pieces on a board that pans and zooms, and what is measured between them.
import { useMemo } from "preact/hooks";
import { placeOf } from "../../../kit/places.ts";
import { figure } from "../../../kit/words.ts";
import { distance, type Place } from "../aiming.ts";
import { spread } from "./spread.ts";
import type { ShapeProps } from "./stage.ts";
import { Token } from "./token.tsx";

/** In pixels: the room that a token needs without its name. */
const SMALL_TOKEN = 24;
/** A space this wide, in pixels, has room for a token beside its label. */
export const WIDE_SPACE = 70;
/** A board with no more pieces or spaces than this can be read without zooming. */
export const FEW = 12;

/** Pixels to a unit, across and down. */
type Scale = { x: number; y: number };
export type LayerProps = ShapeProps & { scale: Scale };

export const pixels = (place: Place, scale: Scale): Place => ({ x: place.x * scale.x, y: place.y * scale.y });
export const at = ({ x, y }: Place) => ({ translate: `${x}px ${y}px` });

/** Return in pixels one of two lengths in rem. The styles make a token bigger on a large screen. */
function forTheScreen(small: number, large: number): number {
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  return rem * (matchMedia("(width >= 64rem)").matches ? large : small);
}

/** Return the width of a token with its name, in pixels. */
export const roomForAName = () => forTheScreen(3.5, 6);
const heightWithAName = () => forTheScreen(3.3, 4);

/** Tokens that would overlap are moved apart, each with a line to where it really is. */
export function Pieces({ stage, board, scale }: LayerProps) {
  const isPlane = !board.spaces.length;
  const pieces = useMemo(
    () => stage.scene.pieces.filter(({ place }) => place).sort((one, other) => (one.id < other.id ? -1 : 1)),
    [stage.scene.pieces],
  );
  const named = useMemo(roomForAName, [innerWidth]);
  const isNamed = isPlane && (pieces.length <= FEW || scale.x * board.step >= named);
  const beside = !isPlane && scale.x >= WIDE_SPACE ? scale.x * 0.4 : 0;
  const homes = pieces.map((piece) => pixels(placeOf(piece) as Place, scale));
  // Spreading many tokens is slow, so it is redone only three times for each doubling of the scale.
  const notch = pieces.length <= FEW ? scale.x : Math.round(Math.log2(scale.x) * 3);
  const shifts = useMemo(
    () => (isNamed ? spread(homes, named, heightWithAName()) : spread(homes, SMALL_TOKEN)),
    [pieces, notch, isNamed, named],
  );
  const drawn = homes.map(({ x, y }, place) => ({
    x: x + beside + (shifts[place]?.x ?? 0),
    y: y + (shifts[place]?.y ?? 0),
  }));
  // A zoom only moves the tokens, so they are not drawn again.
  const tokens = useMemo(() => pieces.map((piece) => <Token key={piece.id} {...{ stage, piece }} />), [stage, pieces]);
  const leads = homes.map(({ x, y }, place) => `M${x} ${y}L${drawn[place]?.x} ${drawn[place]?.y}`);
  const drawnAt = (id: string | undefined) => drawn[pieces.findIndex((piece) => piece.id === id)];
  return (
    <div class={isNamed ? "tokens" : "tokens unnamed"}>
      {isPlane && (
        <svg aria-hidden="true">
          <path class="lead" d={leads.join("")} />
          <path class="home" d={homes.map(({ x, y }) => `M${x} ${y}h0`).join("")} />
        </svg>
      )}
      {isPlane && <Measures {...{ stage, board, scale, drawnAt }} />}
      {pieces.map((piece, place) => (
        <div key={piece.id} class="pinned" style={at(drawn[place] as Place)}>
          {tokens[place]}
        </div>
      ))}
    </div>
  );
}

/** Draws the reach and range of the piece in focus, and its distance from the chosen target or place. */
function Measures({ stage, board, scale, drawnAt }: LayerProps & { drawnAt(id?: string): Place | undefined }) {
  const pieceWith = (wanted?: string) => stage.scene.pieces.find(({ id }) => id === wanted);
  const ring = (look: string, centre: Place | undefined, radius: number | undefined) =>
    centre && radius ? (
      <circle class={look} cx={centre.x * scale.x} cy={centre.y * scale.y} r={radius * scale.x} />
    ) : null;
  const from = placeOf(pieceWith(stage.focus));
  const to = stage.spot ?? placeOf(pieceWith(stage.chosen[0]));
  const start = drawnAt(stage.focus);
  const end = stage.spot ? pixels(stage.spot, scale) : drawnAt(stage.chosen[0]);
  // A piece that has only been tapped shows its own range.
  const armed = pieceWith((!stage.isAiming && stage.chosen[0]) || stage.focus);
  const length = from && to ? Math.round(distance(from, to) * 10) / 10 : 0;
  return (
    <>
      <svg aria-hidden="true">
        {ring("reach", from, stage.reach)}
        {!armed?.down && ring("range", placeOf(armed), armed?.range)}
        {start && end && <path class="sight" d={`M${start.x} ${start.y}L${end.x} ${end.y}`} />}
        {end && stage.spot && <circle class="spot" cx={end.x} cy={end.y} r={7} />}
      </svg>
      {start && end && distance(start, end) > 4 * SMALL_TOKEN && (
        <div class="pinned measure" style={at({ x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 })}>
          <span>
            {figure(length)} {board.unit}
          </span>
        </div>
      )}
    </>
  );
}
