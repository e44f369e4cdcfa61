import { useLayoutEffect, useRef } from "preact/hooks";
import { placeOf } from "../../../kit/places.ts";
import { beginDrag } from "./dragging.ts";
import type { ShapeProps } from "./stage.ts";
import { spaceLooks, tapSpace } from "./stage.ts";
import { Token } from "./token.tsx";

const SHORT_LABEL = 2;

/** A row of bands. On a narrow screen the empty ones shrink, to make room for those with pieces. */
export function Bands({ stage, board }: ShapeProps) {
  const row = useRef<HTMLDivElement>(null);
  const focusAt = placeOf(stage.scene.pieces.find(({ id }) => id === stage.focus))?.x;
  useLayoutEffect(() => {
    const token = row.current?.querySelector("[data-focus]");
    if (!stage.isAiming) token?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [focusAt]);
  const bandUnder = ({ clientX }: PointerEvent) => {
    const edges = [...(row.current?.children ?? [])].map((band) => band.getBoundingClientRect());
    return placeOf(board.spaces[edges.findIndex(({ left, right }) => left <= clientX && clientX <= right)]);
  };
  const canDrag = stage.scene.pieces.some(({ id }) => stage.canDrag?.(id));
  return (
    <div
      class={["bands", canDrag && "draggable", stage.isAiming && "aiming"].filter(Boolean).join(" ")}
      ref={row}
      onPointerDown={(down) => beginDrag(stage, down, bandUnder)}
    >
      {board.spaces.map((space) => {
        const pieces = stage.scene.pieces
          .filter((piece) => piece.place && placeOf(piece)?.x === placeOf(space)?.x)
          .sort((one, other) => (one.place?.y ?? 0) - (other.place?.y ?? 0));
        const looks = ["band space", pieces.length ? "held" : "", space.label.length > SHORT_LABEL ? "worded" : ""];
        return (
          <div key={space.id} class={looks.join(" ")} {...spaceLooks(stage, space)}>
            <button type="button" class="band-label" title={space.detail} onClick={() => tapSpace(stage, space)}>
              <span>{space.label}</span>
            </button>
            {pieces.map((piece) => (
              <Token key={piece.id} stage={stage} piece={piece} />
            ))}
          </div>
        );
      })}
    </div>
  );
}
