import "./cards.css";
import type { common } from "/client/starkeeper.js";
import { placeOf } from "../../../kit/places.ts";
import { type Stage, spaceLooks, toneOf } from "./stage.ts";
import { Token } from "./token.tsx";

export interface ShapeProps {
  stage: Stage;
  board: common.Board;
}

export function tapSpace(stage: Stage, space: common.Space): void {
  stage.onTap?.({ id: space.id, place: placeOf(space) });
}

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

/** Rows that are used up go to the foot, so that those still open stay in sight. */
export function MarkedTable({ stage, board: { columns, spaces } }: ShapeProps) {
  const isSpent = (space: common.Space) => Number(space.tone === "TONE_SPENT");
  return (
    <div class="marked">
      <table>
        <thead>
          <tr>
            <td />
            {columns.map((column) => (
              <th key={column.id} scope="col" data-tone={toneOf(column)}>
                {column.label}
                <span>{column.detail}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {spaces
            .toSorted((one, other) => isSpent(one) - isSpent(other))
            .map((space) => (
              <tr key={space.id} {...spaceLooks(stage, space)}>
                <th scope="row">
                  <button type="button" onClick={() => tapSpace(stage, space)}>
                    {space.label}
                  </button>
                </th>
                {columns.map((column) => (
                  <td key={column.id} data-tone={toneOf(column)}>
                    {space.neighbours.includes(column.id) && <span class="mark" role="img" aria-label="Yes" />}
                  </td>
                ))}
              </tr>
            ))}
        </tbody>
      </table>
    </div>
  );
}
