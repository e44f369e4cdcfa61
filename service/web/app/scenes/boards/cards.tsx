import "./cards.css";
import type { common } from "/client/starkeeper.js";
import { placeOf } from "../../../kit/places.ts";
import type { ShapeProps } from "./stage.ts";
import { spaceLooks, tapSpace } from "./stage.ts";
import { Token } from "./token.tsx";

function layoutOf({ spaces }: common.Board): string {
  if (spaces.some(({ neighbours }) => neighbours.length)) return "cards path";
  return spaces.every(({ label, detail }) => label.length === 1 && !detail) ? "cards letters" : "cards";
}

/** Return the direction of the next card, if the two are joined. */
function onward(space: common.Space, next: common.Space | undefined): string | undefined {
  if (!next || !space.neighbours.includes(next.id)) return undefined;
  const across = (placeOf(next)?.x ?? 0) - (placeOf(space)?.x ?? 0);
  if (!across) return "down";
  return across > 0 ? "right" : "left";
}

export function Cards({ stage, board }: ShapeProps) {
  return (
    <div class={layoutOf(board)}>
      {board.spaces.map((space, place) => {
        const { x = 0, y = 0 } = placeOf(space) ?? {};
        const on = stage.scene.pieces.filter((piece) => placeOf(piece)?.x === x && placeOf(piece)?.y === y);
        return (
          <div
            key={space.id}
            class="space"
            data-onward={onward(space, board.spaces[place + 1])}
            style={{ gridArea: `${y + 1} / ${x + 1}` }}
            {...spaceLooks(stage, space)}
          >
            <button type="button" onClick={() => tapSpace(stage, space)}>
              <strong>{space.label}</strong>
              <span>{space.detail}</span>
            </button>
            {on.map((piece) => (
              <Token key={piece.id} stage={stage} piece={piece} />
            ))}
          </div>
        );
      })}
    </div>
  );
}
